package compile

import (
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// A translation applies plural, upper and their like afresh, and select to its
// own dict. It must do so to the very arguments that the script's text gave them:
//
//	script        You find [amount(random(1000, 9999))] coins.
//	translation   Du findest [amount(random(1000, 9999))] Münzen.
//
// So a text has an insert for each such argument, which prints nothing. It
// starts with no value, and is filled in if the call is reached.

func isStandard(call *tree.Call) bool {
	return call.Builtin != nil && (call.Library == builtin.Standard || call.Builtin == builtin.Lookup(call.Name))
}

func dependsOnLanguage(e tree.Expr) (depends bool) {
	tree.WalkElement(e, func(element tree.Element) bool {
		call, isCall := element.(*tree.Call)
		depends = depends || isCall && isStandard(call) && builtin.Worded[call.Name] != nil
		return !depends
	})
	return depends
}

// reserveArguments adds those inserts to a template, and returns their number.
func (c *compiler) reserveArguments(rich *tree.Rich, template *program.Template) (count uint16) {
	for _, part := range rich.Parts {
		if _, isVariable := part.Expr.(*tree.Var); isVariable || part.Expr == nil {
			continue
		}
		tree.WalkElement(part.Expr, func(element tree.Element) bool {
			call, isCall := element.(*tree.Call)
			if !isCall || !isStandard(call) || builtin.Worded[call.Name] == nil && call.Name != "select" {
				return true
			}
			for _, arg := range call.Args {
				if !tree.IsWrittenOut(arg) && !dependsOnLanguage(arg) {
					c.reserve(arg, template)
					count++
				}
			}
			return true
		})
	}
	return count
}

// reservation is the insert of an argument, by its place in the template and among all the expressions.
type reservation struct{ insert, expr int32 }

func (c *compiler) reserve(arg tree.Expr, template *program.Template) {
	if c.reserved == nil {
		c.reserved = map[tree.Expr]reservation{}
	}
	c.reserved[arg] = reservation{int32(template.Inserts), int32(len(c.tables.Exprs))}
	c.emit(program.Instr{Op: program.OpInsert, B: c.constant(value.Value{})})
	c.record(arg, program.Expr{Argument: true})
	template.Inserts++
}

// argument is [compiler.operand] for an argument of a call, which it copies to its insert if it has one.
func (c *compiler) argument(arg tree.Expr, temp int32) int32 {
	start := c.pc()
	operand := c.operand(arg, temp)
	if to, isReserved := c.reserved[arg]; isReserved {
		delete(c.reserved, arg)
		c.emit(program.Instr{Op: program.OpInsert, B: operand})
		c.tables.Exprs[to.expr].Code = program.Range{Start: start, End: c.pc()}
		c.emit(program.Instr{Op: program.OpRetain, B: to.insert})
	}
	return operand
}

// withTerms makes an inserted expression show the translation of each term that
// it reads. What only decides, as the key of a select does, stays untranslated.
// The translator's own words are never looked up: French "pain" is not English.
func withTerms(e tree.Expr) tree.Expr {
	switch e := e.(type) {
	case *tree.Literal:
		return e
	case *tree.Binary:
		if e.Op == value.Add {
			e.Left, e.Right = withTerms(e.Left), withTerms(e.Right)
			return e
		}
	case *tree.Call:
		if _, forms := Chooser(e); forms != nil {
			for i, entry := range forms.Entries {
				forms.Entries[i].Value = withTerms(entry.Value)
			}
			return e
		}
		if isStandard(e) && builtin.Worded[e.Name] != nil {
			if len(e.Args) > 0 && e.Name != "term" {
				e.Args[0] = withTerms(e.Args[0])
			}
			return e
		}
	}
	return &tree.Call{Name: program.TermsFunction, Args: []tree.Expr{e}}
}

// decision returns [program.Expr.Decides].
func decision(part tree.Part) uint32 {
	if part.Fork != tree.NoFork {
		return uint32(newHash.expr(part.Expr)) | 1
	}
	call, forms := Chooser(part.Expr)
	if call == nil {
		return 0
	}
	h := newHash.text(call.Name).expr(call.Args[0])
	for _, entry := range forms.Entries {
		h = h.text(entry.Key.Name)
	}
	return uint32(h) | 1
}

// Chooser returns the call of select, plural or ordinal that gives an expression
// its words, and the dict that it chooses from, if that is written out. It looks through a change of case.
func Chooser(e tree.Expr) (*tree.Call, *tree.Dict) {
	call, isCall := e.(*tree.Call)
	if !isCall || !isStandard(call) || call.Builtin.CheckCount(len(call.Args)) != nil {
		return nil, nil
	}
	switch call.Name {
	case "upper", "lower", "capitalize":
		return Chooser(call.Args[0])
	case "select", "plural", "ordinal":
		if forms, isWritten := call.Args[1].(*tree.Dict); isWritten {
			return call, forms
		}
	}
	return nil, nil
}
