package rumor

import (
	"fmt"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Looking for the closest name reads every label, so only the first mistakes get one.
const maxSuggestions = 100

// scope holds the labels of one block.
type scope struct {
	tree.Scope
	byName map[string]*tree.Label
	outer  *scope
	level  int
}

func newScope(outer *scope) *scope {
	if outer == nil {
		return &scope{}
	}
	return &scope{Scope: tree.Scope{Outer: &outer.Scope}, outer: outer, level: outer.level + 1}
}

func (s *scope) find(name string) *tree.Label {
	for ; s != nil; s = s.outer {
		if label := s.byName[name]; label != nil {
			return label
		}
	}
	return nil
}

func (s *scope) visible() (names []string) {
	for ; s != nil; s = s.outer {
		for _, label := range s.Labels {
			names = append(names, label.Name)
		}
	}
	return names
}

func (p *parser) label() *tree.Label {
	first := p.peekToken()
	at := tree.Span{Start: first.Start, End: first.Start}
	for p.peekToken().kind != colon && p.peekToken().kind != end {
		at.End = p.advance().End
	}
	label := &tree.Label{Span: p.span, Name: p.text[at.Start:at.End], NameSpan: at}
	switch earlier := p.scope.byName[label.Name]; {
	case first.kind != word || !isName(label.Name):
		p.fail(at, "rumor-bad-label", "a label needs a name of ASCII letters, digits and `_` that does not start with a digit and is no operator")
	case earlier != nil:
		p.fail(at, "rumor-duplicate-label", "this block already has a label `%s`; rename one of them", label.Name).related =
			[]diag.Note{{Place: p.report.File.Place(earlier.NameSpan), Message: "the first is here"}}
	default:
		if p.scope.byName == nil {
			p.scope.byName = map[string]*tree.Label{}
		}
		p.scope.byName[label.Name], p.labels[label.Name] = label, label
		p.scope.Labels = append(p.scope.Labels, label)
	}
	return label
}

// pendingGoto is a jump or a call to a name that is written out, whose label may stand further down.
type pendingGoto struct {
	stmt  *tree.Goto
	scope *scope
	name  string
	// bare is false for a name in quotes.
	bare bool
}

func (p *parser) goTo(isCall bool) *tree.Goto {
	first := p.peekToken()
	stmt := &tree.Goto{Span: p.span, Call: isCall, Name: p.expr().Expr, Scope: &p.scope.Scope}
	switch last := p.tokens[max(p.next-1, 0)]; {
	case p.fault != nil || p.peekToken().kind != end:
	case first == last && first.kind == word:
		stmt.LabelSpan = first.Span
		p.gotos = append(p.gotos, pendingGoto{stmt, p.scope, p.spelling(first), true})
	case first.kind == openString && last.kind == closeString:
		stmt.LabelSpan = tree.Span{Start: first.End, End: last.Start}
		p.gotos = append(p.gotos, pendingGoto{stmt, p.scope, p.text[first.End:last.Start], false})
	}
	return stmt
}

func (p *parser) resolveGotos() {
	for _, g := range p.gotos {
		if label := g.scope.find(g.name); label != nil {
			g.stmt.Label, g.stmt.Name, g.stmt.Scope = label, nil, nil
		} else if g.bare && !p.assigned[g.name] && !p.excused[g.name] {
			p.publish(p.unknownLabel(g), g.stmt.Span)
		}
	}
}

func (p *parser) unknownLabel(g pendingGoto) *fault {
	found := &fault{at: g.stmt.LabelSpan, code: "jump-unknown-node", message: fmt.Sprintf("no label `%s` can be seen from here", g.name)}
	if nested := p.labels[g.name]; nested != nil {
		found.message += "; move it out of the block that hides it"
		found.related = []diag.Note{{Place: p.report.File.Place(nested.NameSpan), Message: "this one is in another block"}}
		return found
	}
	if len(p.report.Diagnostics) < maxSuggestions {
		found.suggest(g.name, g.scope.visible()...)
	}
	if found.replacement == "" {
		found.message += fmt.Sprintf("; add it, or write `(%s)` for a variable that the game sets", g.name)
	}
	return found
}
