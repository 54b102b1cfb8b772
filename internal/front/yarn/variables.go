package yarn

import (
	"strings"

	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// variable is one as a file knows it, from where it first names it. The
// first file to name it keeps what is true of it in the whole project.
type variable struct {
	place
	name        string
	typ         *typ
	writes      []place
	declaration *declaration
}

// declaration is a <<declare>>. Its place is that of the variable's name.
type declaration struct {
	place
	name  string
	value tree.Expr
	// isSmart says that the value is no constant, and so is computed at each read.
	isSmart bool
}

// variable reads a $name.
func (p *parser) variable() (typed, *variable) {
	start := p.at
	p.at++
	name, _ := p.name()
	at := p.since(start)
	if name == "" {
		p.fail(at, "empty-variable-name", "a name must follow the `$`, with no blank")
		return typed{&tree.Var{Span: at}, faultyType}, &variable{}
	}
	v := p.variablesByName[name]
	if v == nil {
		v = &variable{place: place{p.script, at}, name: name, typ: &typ{}}
		p.variablesByName[name] = v
		p.variables = append(p.variables, v)
	}
	return typed{keep(&p.made.variables, tree.Var{Span: at, Name: name}), v.typ}, v
}

func (p *parser) declare(start int) {
	p.openCommand("declare")
	const usage = "write `<<declare $name = value>>`"
	if !p.sees("$") {
		p.fail(p.next(), "expected-assignment", "expected a variable; "+usage)
		return
	}
	declared, v := p.variable()
	if !p.takeAssignment() {
		p.fail(p.next(), "expected-assignment", "a variable needs a first value; "+usage)
	}
	isBare := !strings.HasPrefix(strings.TrimLeft(p.rest(), "- \t"), "(") // parentheses make even a constant smart
	initial := p.expression()
	p.need(declares, initial, declared.typ)
	if p.takeWord("as") {
		p.declaredType(initial)
	}
	p.closeCommand(start)
	if v.name != "" {
		p.declarations = append(p.declarations, &declaration{place{p.script, declared.Where()}, v.name, initial.Expr, !isBare || !isConstant(initial.Expr)})
	}
}

func isConstant(e tree.Expr) bool {
	switch e := e.(type) {
	case *tree.Literal, *tree.Bad:
		return true
	case *tree.Unary:
		literal, ofLiteral := e.Of.(*tree.Literal)
		return ofLiteral && typeOf(literal.Value) == numberType
	}
	return false
}

// declaredType reads the name after `as`.
func (p *parser) declaredType(initial typed) {
	p.skipBlanks()
	name, at := p.name()
	if name == "" {
		p.fail(p.next(), "unknown-type", "a type must follow `as`: `number`, `string`, `bool` or an enum")
		return
	}
	named := &typeUse{at, name, &typ{}}
	p.typeUses = append(p.typeUses, named)
	p.need(declares, initial, named.typ)
}

// gatherVariables makes each file's variables the project's.
func (p *project) gatherVariables() {
	p.variables = map[string]*variable{}
	for _, s := range p.scripts {
		for _, v := range s.variables {
			if first := p.variables[v.name]; first != nil {
				unify(v.typ, first.typ)
				first.writes = append(first.writes, v.writes...)
			} else {
				p.variables[v.name] = v
			}
		}
		for _, d := range s.declarations {
			if v := p.variables[d.name]; v.declaration != nil {
				d.clash(v.declaration.place, "duplicate-declaration", "`$%s` is declared twice; keep one, and change its value with `<<set>>`", d.name)
			} else {
				v.declaration = d
			}
		}
	}
	// A declaration has its own type, which may be an enum, and is compared with the schema's later.
	for name, v := range p.variables {
		if inSchema, found := p.schema.Variables[name]; found && v.declaration == nil {
			unify(v.typ, typeOf(inSchema.Default))
		}
	}
}

// settleVariables puts the variables in the trees, once their types are known.
func (p *project) settleVariables() {
	for _, s := range p.scripts {
		p.settleCases(s)
	}
	for _, s := range p.scripts {
		for _, v := range s.variables {
			switch {
			case v != p.variables[v.name]:
			case v.declaration == nil:
				p.settleUndeclared(v)
			default:
				p.settleDeclared(v)
			}
		}
	}
	var smart []*tree.Computed
	for _, s := range p.scripts {
		smart = append(smart, s.file.Computed...)
	}
	for _, culprit := range schema.Cycles(smart) {
		d := p.variables[smart[culprit].Name].declaration
		d.in.Errorf(d.at, "smart-variable-cycle", "`$%s` depends on itself; give it, or a smart variable that it reads, a constant value", d.name)
	}
}

func (p *project) settleDeclared(v *variable) {
	d := v.declaration
	inSchema, isInSchema := p.schema.Variables[v.name]
	switch own, other := v.typ.raw(), typeOf(inSchema.Default); {
	case p.schema.Formulas[v.name] != nil, isInSchema && d.isSmart:
		d.in.Errorf(d.at, "duplicate-declaration", "%s declares `$%s` too, and a computed variable can have one definition; keep one", schema.FileName, v.name)
	case isInSchema && own != other && own != faultyType:
		d.in.Errorf(d.at, "type-mismatch", "`$%s` is %s here, and %s in %s; make them agree", v.name, own.name, other.name, schema.FileName)
	case d.isSmart:
		d.in.file.Computed = append(d.in.file.Computed, &tree.Computed{Span: d.at, Name: v.name, Value: d.value})
		for _, write := range v.writes {
			if write.in != d.in { // the check of a single file finds those
				write.in.Errorf(write.at, "read-only-variable", "`$%s` is a smart variable, so nothing can set it; set the variables that it reads", v.name)
			}
		}
	default:
		initial, _ := tree.Constant(d.value)
		d.in.file.Variables = append(d.in.file.Variables, &tree.Declared{Span: d.at, Name: v.name, Default: initial})
	}
}

func (p *project) settleUndeclared(v *variable) {
	if _, isInSchema := p.schema.Variables[v.name]; isInSchema || p.schema.Formulas[v.name] != nil || v.typ.found() == faultyType {
		return
	}
	if !v.typ.found().zero.IsSet() {
		d := v.in.Errorf(v.at, "unknown-type", "nothing tells whether `$%s` is a number, a string or a bool; give it a first value with `<<declare>>`", v.name)
		suggest(p, d, "$", v.name, p.variables)
		return
	}
	if len(v.writes) == 0 {
		d := v.in.Warnf(v.at, "never-assigned", "`$%s` is read, but no Yarn script sets or declares it", v.name)
		suggest(p, d, "$", v.name, p.variables)
	}
	v.in.file.Variables = append(v.in.file.Variables, &tree.Declared{Span: v.at, Name: v.name, Default: v.typ.found().zero, Inferred: true})
}
