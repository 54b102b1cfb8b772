package yarn

import (
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// enum is an <<enum>>. A case is no more than its raw value once the types are checked.
type enum struct {
	place
	name   string
	typ    *typ
	values map[string]value.Value
	// given holds the raw values that its cases write out, as they print.
	given map[string]bool
}

// caseUse is `Food.Apple` or, with no enum, `.Apple`. Its literal gets its value in the end.
type caseUse struct {
	literal    *tree.Literal
	enum, name string
	typ        *typ
}

// typeUse is the name after an `as`.
type typeUse struct {
	at   source.Span
	name string
	typ  *typ
}

func (p *parser) enum(start int) {
	p.openCommand("enum")
	p.skipBlanks()
	e := &enum{values: map[string]value.Value{}, given: map[string]bool{}}
	e.name, e.at = p.name()
	e.in = p.script
	e.typ = &typ{name: "a case of `" + e.name + "`", enum: e}
	if e.name == "" {
		p.fail(p.next(), "invalid-enum", "an enum needs a name; write `<<enum Name>>`")
	}
	opening := p.closeCommand(start)
	for p.peek() == command && p.keyword() == "case" {
		p.addCase(e)
	}
	if p.peek() == command && p.keyword() == "endenum" {
		end := p.at
		p.openCommand("endenum")
		p.closeCommand(end)
	} else {
		p.unclosed(opening, "enum")
	}
	if len(e.values) == 0 {
		p.Errorf(opening, "invalid-enum", "this enum has no case; add `<<case Name>>`")
		return
	}
	p.enums = append(p.enums, e)
}

func (p *parser) addCase(e *enum) {
	start := p.at
	p.openCommand("case")
	p.skipBlanks()
	name, at := p.name()
	raw, isGiven := value.Int(int64(len(e.values))), p.takeAssignment()
	if isGiven {
		raw = p.rawValue()
	}
	p.closeCommand(start)
	_, isTaken := e.values[name]
	switch {
	case name == "":
		p.fail(at, "invalid-enum", "a case needs a name; write `<<case Name>>`")
	case name == "true" || name == "false" || name == "null":
		p.fail(at, "invalid-enum", "`%s` is a word of Yarn's own; rename the case", name)
	case isTaken:
		p.fail(at, "invalid-enum", "`%s` has two cases `%s`; rename one", e.name, name)
	case len(e.values) == 0:
		e.typ.zero = raw
	case isGiven != (len(e.given) > 0):
		p.fail(at, "invalid-enum", "some cases of `%s` have a raw value, and some have none; give one to all, or to none", e.name)
	case raw.Kind() != e.typ.zero.Kind():
		p.fail(at, "invalid-enum", "the raw values of `%s` mix numbers and strings; use one kind", e.name)
	case e.given[raw.String()]:
		p.fail(at, "invalid-enum", "another case of `%s` has the raw value `%s`; give this one its own", e.name, raw)
	}
	e.values[name] = raw
	if isGiven {
		e.given[raw.String()] = true
	}
}

func (p *parser) rawValue() value.Value {
	inParentheses := p.sees("(")
	written := p.operand()
	raw, _ := tree.Constant(written.Expr)
	if inParentheses || raw.Kind() != value.KindInt && raw.Kind() != value.KindString {
		p.fail(written.Where(), "invalid-enum", "a raw value must be a whole number or a string, written out")
		return value.Int(0)
	}
	return raw
}

// enumCase reads from the dot on.
func (p *parser) enumCase(enum string, start int) typed {
	p.take(".")
	p.skipBlanks()
	name, _ := p.name()
	if name == "" {
		p.fail(p.next(), "expected-expression", "the name of an enum's case must follow the dot")
		return p.bad()
	}
	use := &caseUse{&tree.Literal{Span: p.since(start)}, enum, name, &typ{}}
	p.cases = append(p.cases, use)
	return typed{use.literal, use.typ}
}

// gatherEnums gives a type to each `as`, and to each case that only one enum can have.
func (p *project) gatherEnums() {
	p.enums = map[string]*enum{}
	types := map[string]*typ{"number": numberType, "string": stringType, "bool": boolType, "Number": numberType, "String": stringType, "Bool": boolType}
	holders := map[string][]*enum{}
	for _, s := range p.scripts {
		for _, e := range s.enums {
			if other := p.enums[e.name]; other != nil {
				e.clash(other.place, "duplicate-declaration", "two enums have the name `%s`; rename one", e.name)
				continue
			}
			if types[e.name] != nil {
				s.Errorf(e.at, "duplicate-declaration", "`%s` is a type of Yarn's own; rename the enum", e.name)
			}
			p.enums[e.name], types[e.name] = e, e.typ
			for name := range e.values {
				holders[name] = append(holders[name], e)
			}
		}
	}
	for _, s := range p.scripts {
		for _, use := range s.typeUses {
			use.typ.same = types[use.name]
			if use.typ.same == nil {
				use.typ.same = faultyType
				suggest(p, s.Errorf(use.at, "unknown-type", "`%s` is not `number`, `string`, `bool` or an enum", use.name), "", use.name, types)
			}
		}
		for _, use := range s.cases {
			use.typ.same = p.typeOfCase(s, use, holders)
		}
	}
}

// typeOfCase returns nil where the expression around the case has to tell.
func (p *project) typeOfCase(s *script, use *caseUse, holders map[string][]*enum) *typ {
	named, candidates := p.enums[use.enum], holders[use.name]
	switch {
	case named != nil:
		return named.typ
	case use.enum != "":
		d := s.Errorf(use.literal.Span, "unknown-type", "no enum has the name `%s`", use.enum)
		suggest(p, d, "", use.enum, p.enums)
		d.Replacement = ""
	case len(candidates) == 0:
		suggest(p, s.Errorf(use.literal.Span, "unknown-case", "no enum has the case `%s`", use.name), ".", use.name, holders)
	case len(candidates) == 1:
		return candidates[0].typ
	default:
		return nil
	}
	return faultyType
}

// settleCases gives each case that a file names its raw value.
func (p *project) settleCases(s *script) {
	for _, use := range s.cases {
		switch t := use.typ.found(); {
		case t == faultyType:
		case t.enum == nil:
			s.Errorf(use.literal.Span, "unknown-type", "several enums have the case `%s`; write the name of one before the dot", use.name)
			unify(t, faultyType)
		case !t.enum.values[use.name].IsSet():
			d := s.Errorf(use.literal.Span, "unknown-case", "`%s` has no case `%s`", t.enum.name, use.name)
			suggest(p, d, use.enum+".", use.name, t.enum.values)
		default:
			use.literal.Value = t.enum.values[use.name]
		}
	}
}
