package rumor

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (p *parser) label() *tree.Label {
	first := p.peekToken()
	at := tree.Span{Start: first.Start, End: first.Start}
	for p.peekToken().kind != colon && p.peekToken().kind != end {
		at.End = p.advance().End
	}
	label := &tree.Label{Span: p.span, Name: p.text[at.Start:at.End], NameSpan: at}
	key := labelKey{p.blockStart, label.Name}
	switch earlier := p.labels[key]; {
	case first.kind != word || !isName(label.Name):
		p.fail(at, "rumor-bad-label", "a label needs a name of ASCII letters, digits and `_` that does not start with a digit and is no operator")
	case earlier != nil:
		p.fail(at, "rumor-duplicate-label", "this block already has a label `%s`; rename one of them", label.Name).related =
			[]diag.Note{{Place: p.report.File.Place(earlier.NameSpan), Message: "the first is here"}}
	default:
		p.labels[key] = label
	}
	return label
}

// labelKey finds a label by its name and the offset where its block starts.
type labelKey struct {
	block int
	name  string
}

func (p *parser) goTo(isCall bool) *tree.Goto {
	first := p.peekToken()
	stmt := &tree.Goto{Span: p.span, Call: isCall, Name: p.expr().Expr}
	switch last := p.tokens[max(p.next-1, 0)]; {
	case p.fault != nil || p.peekToken().kind != end:
	case first == last && first.kind == word:
		stmt.LabelSpan = first.Span
		p.bareGotos = append(p.bareGotos, stmt)
	case first.kind == openString && last.kind == closeString:
		stmt.LabelSpan = tree.Span{Start: first.End, End: last.Start}
	}
	stmt.Spelled = p.report.File.Slice(stmt.LabelSpan)
	return stmt
}
