package compile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Project is what [Link] joins.
type Project struct {
	// Units may jump only to each other's nodes.
	Units []*Unit
	// Broken gives the errors of each script that has no unit, by its path.
	Broken map[string][]diag.Diagnostic
	// BrokenPhrases gives the path of each phrase that is in one of those, by its key.
	BrokenPhrases map[string]string
	// Variables are those that the schema and the scripts declare. Of two with one name, the first counts.
	Variables []value.Variable
	// Renamed is the schema's table of that name.
	Renamed map[string]string
	// Enums gives the words that some variables are held to.
	Enums map[string][]string
	// Schema, if set, holds the schema's computed variables. It is no file of the program.
	Schema *Unit
	// Language is "en" if empty.
	Language    string
	Diagnostics []diag.Diagnostic
	// Resolve gives the path of the script that from means by a jump's target.
	Resolve func(from, target string) string
}

// Link returns the program of a project. It fails past [program.MaxNames], and the program is then of no use.
func Link(project Project) (*program.Program, error) {
	l := linker{Program: &program.Program{Language: cmp.Or(project.Language, "en"), Diagnostics: project.Diagnostics}}
	l.SharedNodes = map[string]int32{}
	l.BrokenPhrases = project.BrokenPhrases
	l.Renamed = project.Renamed
	l.listFiles(project)
	l.placeVariables(project)
	l.reserve(project.Units)
	// The other tables follow the order of the files.
	units := slices.SortedFunc(slices.Values(project.Units), func(a, b *Unit) int { return strings.Compare(a.path, b.path) })
	starts := make([]int32, len(units))
	for i, unit := range units {
		starts[i] = int32(len(l.Stmts))
		l.addFile(unit)
	}
	if project.Schema != nil {
		l.merge(project.Schema)
	}
	l.placePools()
	for i, unit := range units {
		if err := l.resolve(l.FindFile(unit.path), starts[i], unit.targets, project.Resolve); err != nil {
			return nil, err
		}
	}
	l.IndexStmts()
	return l.Program, l.finish()
}

// listFiles fills in the sorted table of files.
func (l *linker) listFiles(project Project) {
	l.Files = make([]program.File, 0, len(project.Units)+len(project.Broken))
	for _, unit := range project.Units {
		l.Files = append(l.Files, program.File{Path: unit.path})
	}
	for broken, errors := range project.Broken {
		l.Files = append(l.Files, program.File{Path: broken, Errors: errors, Entry: program.None})
	}
	slices.SortFunc(l.Files, func(a, b program.File) int { return strings.Compare(a.Path, b.Path) })
}

// placeVariables gives the first slots, which a frame holds, to the runner variables used most.
func (l *linker) placeVariables(project Project) {
	type counted struct {
		value.Variable
		uses int
	}
	all := make([]counted, 0, len(project.Variables))
	places := make(index[string], len(project.Variables))
	for _, declared := range project.Variables {
		place(&places, declared.Name, &all, func(string) counted { return counted{Variable: declared} })
	}
	named := func(name string) *counted {
		at := place(&places, name, &all, func(name string) counted { return counted{Variable: value.Variable{Name: name}} })
		return &all[at]
	}
	for _, unit := range append([]*Unit{cmp.Or(project.Schema, &Unit{})}, project.Units...) {
		for _, used := range unit.variables {
			named(used.name).uses += used.uses
		}
		for name := range unit.tables.Computed {
			named(name).Computed = true
		}
	}
	for name, words := range project.Enums {
		named(name).Enum = words
	}
	for i := range all {
		// Shared ones live in the story. The others are kept out of the frame, whose reads and writes are not checked.
		if all[i].Shared || all[i].Computed || all[i].Enum != nil {
			all[i].uses = -1
		}
	}
	slices.SortFunc(all, func(a, b counted) int { return cmp.Or(b.uses-a.uses, strings.Compare(a.Name, b.Name)) })
	l.Slots = make(map[string]int32, len(all))
	l.Variables = make([]value.Variable, 0, len(all))
	l.Frame = make([]value.Value, program.Temps, program.MaxFrame)
	for _, variable := range all {
		l.slot(variable.Variable)
		if variable.uses >= 0 && len(l.Frame) < program.MaxFrame {
			l.Frame = append(l.Frame, variable.Default)
		}
	}
}

func (l *linker) addFile(unit *Unit) {
	index, _ := slices.BinarySearchFunc(l.Files, unit.path, func(f program.File, path string) int { return strings.Compare(f.Path, path) })
	file := &l.Files[index]
	file.Nodes.Start, file.Sites.Start = int32(len(l.Nodes)), int32(len(l.Sites))
	locals := int32(len(l.Locals))
	moved := l.merge(unit)
	l.addStorylets(unit, file.Nodes.Start, moved)
	l.addPhrases(int32(index), unit, moved)
	file.ByName = make(map[string]int32, len(unit.tables.Nodes))
	for _, node := range unit.tables.Nodes {
		file.ByName[node.Name] = int32(len(l.Nodes))
		node.File = int32(index)
		node.Stmt += moved.shifts[program.StmtIndex]
		node.Cell += moved.shifts[program.CellIndex]
		node.Locals = shift(node.Locals, locals)
		l.Nodes = append(l.Nodes, node)
	}
	file.Nodes.End, file.Sites.End = int32(len(l.Nodes)), int32(len(l.Sites))
	file.Entry = shiftIndex(unit.entry, file.Nodes.Start)
	file.SharesNodes = unit.sharesNodes
	if file.SharesNodes {
		maps.Copy(l.SharedNodes, file.ByName)
	}
}

// resolve gives the jumps of a file, whose statements begin at start, their destinations.
func (l *linker) resolve(from *program.File, start int32, targets []target, locate func(from, target string) string) error {
	for _, target := range targets {
		stmt, file := &l.Stmts[start+target.stmt], from
		if target.file != "" {
			file = l.FindFile(locate(from.Path, target.file))
		}
		var node *program.Node
		if file != nil {
			node = l.FindNode(file, target.node)
		}
		if node == nil {
			return fmt.Errorf("%s:%d: the jump to `%s#%s` leads nowhere", from.Path, stmt.Line, target.file, target.node)
		}
		stmt.Target = node.Stmt
		in := &l.Code[stmt.Stop]
		in.C = l.Stmts[node.Stmt].Start
		switch {
		case in.B > 0 || node.Params > 0:
			in.Op = program.OpJumpWith
		case stmt.Kind == program.StmtDetour:
			in.Op = program.OpDetour
		default:
			in.Op = program.OpJump
		}
	}
	return nil
}
