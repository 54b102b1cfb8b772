package yarn

import (
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
)

// Yarn infers types. The parser gives each variable and function a type that is
// not known yet, and notes what each expression demands. For
//
//	<<set $price to $gold>>
//	<<if $gold > 5>>
//
// the demands are that $gold converts to $price, and that 5 matches $gold.
// Meeting a demand links an unknown type to the other one, so $gold becomes a
// number, and then $price. Only two known types can clash.

// typ is a type. With no name it is unknown, or else the same as another.
type typ struct {
	// name reads as in "this is a number".
	name string
	same *typ
	// zero is what a variable that nobody declares starts with.
	zero value.Value
	enum *enum
}

var (
	numberType = &typ{name: "a number", zero: value.Int(0)}
	stringType = &typ{name: "a string", zero: value.String("")}
	boolType   = &typ{name: "a bool", zero: value.Bool(false)}
	// faultyType is that of an expression with an error. It fits anywhere.
	faultyType = &typ{name: "faulty"}
	// foreignType is that of a list or a dict from replique.toml, which Yarn can only show and pass on.
	foreignType = &typ{name: "a list or a dict"}
)

func typeOf(v value.Value) *typ {
	switch v.Kind() {
	case value.KindInt, value.KindFloat:
		return numberType
	case value.KindString:
		return stringType
	case value.KindBool:
		return boolType
	}
	return foreignType
}

// found returns the type at the end of the links, and shortens them.
func (t *typ) found() *typ {
	for t.same != nil {
		if t.same.same != nil {
			t.same = t.same.same
		}
		t = t.same
	}
	return t
}

func (t *typ) isKnown() bool { return t.found().name != "" }

// raw returns the type of an enum's values, and any other type as it is.
func (t *typ) raw() *typ {
	if t := t.found(); t.enum != nil {
		return typeOf(t.zero)
	}
	return t.found()
}

// isOneWord reports whether a value of the type prints with no blank or quote.
func (t *typ) isOneWord() bool { return t.raw() == numberType || t.raw() == boolType }

// unify makes two types the same, and reports whether they can be.
func unify(a, b *typ) bool {
	a, b = a.found(), b.found()
	switch {
	case a == b:
	case a.name == "":
		a.same = b
	case b.name == "":
		b.same = a
	default:
		return a == faultyType || b == faultyType
	}
	return true
}

// rule is a kind of demand. They are met in this order, the surest first.
type rule uint8

const (
	declares rule = iota
	isCondition
	equals
	matches
	// converts also lets an enum stand for its raw type.
	converts
	// hints only informs: the game's function may take values of several types.
	hints
	// adds and hasOrder only check.
	adds
	hasOrder
	rules
)

// demand is a rule between the type that an expression has, and another.
type demand struct {
	at        source.Span
	rule      rule
	got, want *typ
}

func (s *script) need(r rule, e typed, want *typ) {
	if e.typ != want {
		s.demands = append(s.demands, demand{e.Where(), r, e.typ, want})
	}
}

func (p *project) inferTypes() {
	p.gatherFunctions()
	for r := range rules {
		for _, s := range p.scripts {
			pace.Tick()
			for i := range s.demands {
				if d := &s.demands[i]; d.rule == r && !d.meet() {
					s.reportDemand(d)
				}
			}
		}
	}
}

func (p *project) gatherFunctions() {
	first := map[string]*function{}
	for _, s := range p.scripts {
		for _, f := range s.functions {
			other := first[f.name]
			if other == nil {
				first[f.name] = f
				continue
			}
			other.checkCount(f.place, len(f.params))
			unify(f.result, other.result)
			for i := range min(len(f.params), len(other.params)) {
				unify(f.params[i], other.params[i])
			}
		}
	}
}

func (d *demand) meet() bool {
	got := d.got.found()
	switch d.rule {
	case converts:
		return got.raw() == d.want.found() || unify(got, d.want)
	case hints:
		if got.isKnown() || d.want.isKnown() {
			unify(got, d.want)
		}
		return true
	case adds, hasOrder:
		return !got.isKnown() || got == numberType || got == faultyType || d.rule == adds && got == stringType
	}
	return unify(got, d.want)
}

func (s *script) reportDemand(d *demand) {
	got, want := d.got.found().name, d.want.found().name
	switch d.rule {
	case isCondition:
		s.Errorf(d.at, "condition-not-a-bool", "a condition must be true or false, and this is %s; compare it with something", got)
	case matches:
		s.Errorf(d.at, "type-mismatch", "this is %s, and the other side is %s; convert one with `string()` or `number()`", got, want)
	case adds:
		s.Errorf(d.at, "type-mismatch", "this is %s, and only numbers and strings can be added; convert it with `string()` or `number()`", got)
	case hasOrder:
		s.Errorf(d.at, "type-mismatch", "this is %s, and only numbers have an order; compare it with `==`, or convert it with `number()`", got)
	default:
		s.Errorf(d.at, "type-mismatch", "this is %s, where %s is needed; a variable or a function keeps one type, so convert it with `string()`, `number()` or `bool()`", got, want)
	}
}
