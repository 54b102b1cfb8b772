package repo

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// An alias of an internal type shows no fields or methods in go doc, and a
// function that takes or gives one is of no use to a game.
func TestPublicAPINamesNoInternalType(t *testing.T) {
	for folder, names := range list(t, "GoFiles") {
		if strings.Contains(folder, "internal") || under(folder, "cmd") {
			continue
		}
		for _, name := range names {
			positions := token.NewFileSet()
			file, err := parser.ParseFile(positions, filepath.Join(root, folder, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for _, use := range internalTypesShown(file) {
				t.Errorf("%s shows an internal type", positions.Position(use.Pos()))
			}
		}
	}
}

func internalTypesShown(file *ast.File) (uses []*ast.SelectorExpr) {
	isInternal := map[string]bool{}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		isInternal[path.Base(imported)] = strings.Contains(imported, "/internal/")
	}
	ast.FileExports(file)
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil || isExportedReceiver(node.Recv.List[0].Type) {
				ast.Inspect(node.Type, visit)
			}
			return false
		case *ast.TypeSpec: // "type Value value.Value" is a type of its own, with its own methods
			_, named := node.Type.(*ast.SelectorExpr)
			return node.Assign.IsValid() || !named
		case *ast.ValueSpec:
			return false
		case *ast.SelectorExpr:
			if from, ok := node.X.(*ast.Ident); ok && isInternal[from.Name] {
				uses = append(uses, node)
			}
		}
		return true
	}
	ast.Inspect(file, visit)
	return uses
}

func isExportedReceiver(receiver ast.Expr) bool {
	return ast.IsExported(strings.TrimPrefix(types.ExprString(receiver), "*"))
}
