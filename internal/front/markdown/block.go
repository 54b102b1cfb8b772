package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// flow gathers the statements of a scene, an option or a branch.
type flow struct {
	body        []tree.Stmt
	opensScenes bool
	// item is the list item being read, until its first speech has given it a text.
	item *item
}

func (r *reader) blocks(parent ast.Node, f *flow) {
	for block := parent.FirstChild(); block != nil; block = block.NextSibling() {
		r.block(block, f)
	}
}

func (r *reader) block(block ast.Node, f *flow) {
	switch block := block.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		r.paragraph(block, f)
	case *ast.Heading:
		r.heading(block, f)
	case *ast.List:
		f.body, f.item = append(f.body, r.list(block)), nil
	case *ast.Blockquote:
		r.quote(block, f)
	default:
		r.unmodeled(block, f)
	}
}

// quote reads a conditional block, or else plays the quote's content as if it were unquoted.
func (r *reader) quote(quote *ast.Blockquote, f *flow) {
	first := quote.FirstChild()
	for first != nil && r.vanishes(first) {
		first = first.NextSibling()
	}
	if first == nil || !r.opensWithMarker(first) {
		r.blocks(quote, f)
		return
	}
	chain := &tree.If{Span: r.firstLine(first)}
	var branch *tree.Branch
	var inner flow
	afterElse := false
	for block := quote.FirstChild(); block != nil; block = block.NextSibling() {
		if !r.opensWithMarker(block) {
			r.block(block, &inner)
			if branch != nil {
				branch.Body = inner.body
			}
			continue
		}
		atoms := r.flatten(block)
		switch marker := atoms[0].code.content; {
		case branch == nil && marker != "if":
			r.report.Errorf(atoms[0].Span, "DLG1108",
				"this `%s` has no `if` in its quote; if a blank line parts it from the quote above, start that line with `>`", marker)
		case branch != nil && marker == "if":
			r.report.Errorf(atoms[0].Span, "DLG1109", "a block has one `if`; write `elseif`, end the quote with a blank line, or nest this one with `> >`")
		case afterElse:
			r.report.Errorf(atoms[0].Span, "DLG1109", "`else` is the last branch of its block; move this `%s` above it, or remove one of them", marker)
		}
		afterElse = afterElse || atoms[0].code.content == "else"
		branch, inner = r.branch(atoms), flow{}
		chain.Branches = append(chain.Branches, branch)
	}
	f.body, f.item = append(f.body, chain), nil
}

func (r *reader) opensWithMarker(block ast.Node) bool {
	span, ok := block.FirstChild().(*ast.CodeSpan)
	return ok && ast.IsParagraph(block) && isMarker(strings.Trim(r.report.File.Text[span.Pos():r.ends[span]], "` "))
}

// branch reads a marker's paragraph.
func (r *reader) branch(atoms []atom) *tree.Branch {
	marker, rest := &atoms[0], skipSpace(atoms[1:])
	branch := &tree.Branch{Span: tree.Span{Start: marker.Start, End: atoms[len(atoms)-1].End}}
	hasCondition := len(rest) > 0 && rest[0].is(codeCondition)
	switch isElse := marker.code.content == "else"; {
	case isElse && hasCondition:
		r.report.Errorf(rest[0].Span, "DLG1112", "`else` takes no condition; write `elseif`, or remove the condition")
	case hasCondition:
		branch.Cond = rest[0].query(value.WantBool)
	case !isElse:
		branch.Cond = &tree.Bad{Span: marker.Span}
		r.report.Errorf(marker.Span, "DLG1111", "`%s` needs a condition after it, as in `%[1]s` `Storm?`", marker.code.content)
	}
	if hasCondition {
		rest = rest[1:]
	}
	if content := firstContent(rest); content != nil && !content.is(codeInvalid) {
		r.report.Errorf(content.Span, "DLG1110", "a marker is a paragraph of its own; put a bare `>` line between it and what plays")
	}
	return branch
}
