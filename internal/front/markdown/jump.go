package markdown

import (
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

const arrow = "=>"

var (
	jumpCodes = &tree.JumpCodes{
		UnknownNode: "DLG2009", UnknownFile: "DLG2011", UnknownNodeElsewhere: "DLG2012", OutsideProject: "DLG2013", IntoBroken: "DLG2014",
	}
	scheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)
)

type jump struct {
	// stmt is nil for a jump that goes nowhere.
	stmt tree.Stmt
	text words
}

// cutJump returns the first jump of a speech, if any, and the atoms that precede it.
func (r *reader) cutJump(atoms []atom) ([]atom, *jump) {
	brackets := 0
	for i := range atoms {
		switch a := &atoms[i]; {
		case !a.isBracket():
		case a.kind == atomClose:
			brackets--
		default:
			if brackets == 0 && a.style == styleLink && i > 0 {
				if at := r.arrowBefore(&atoms[i-1], a); at >= 0 {
					return r.jumpAt(atoms, i, at)
				}
			}
			brackets++
		}
	}
	return atoms, nil
}

// arrowBefore returns the offset in text of the arrow that makes a jump of link, or -1.
func (r *reader) arrowBefore(text, link *atom) int {
	before, found := strings.CutSuffix(strings.TrimRightFunc(text.text, isGap), arrow)
	if text.kind != atomText || !found || isEscaped(before, len(before)) ||
		strings.Contains(r.report.File.Text[int(text.Start)+len(before):link.End], "\n") {
		return -1
	}
	return len(before)
}

// jumpAt reads the jump whose link is atoms[link], and whose arrow is at that offset of the text before.
func (r *reader) jumpAt(atoms []atom, link, offset int) ([]atom, *jump) {
	end := link
	for depth := 1; depth > 0; {
		end++
		switch atoms[end].kind {
		case atomOpen:
			depth++
		case atomClose:
			depth--
		}
	}
	if dropped := firstContent(atoms[end+1:]); dropped != nil {
		r.report.Warnf(tree.Span{Start: dropped.Start, End: atoms[len(atoms)-1].End}, "DLG1003",
			"what follows a jump in its speech never plays; move it before the arrow, or to a paragraph of its own")
	}

	j := &jump{text: words{reader: r, inJump: true}}
	j.text.add(atoms[link+1 : end])
	j.text.finish()
	lead := &atoms[link-1]
	span := tree.Span{Start: lead.Start + int32(offset), End: atoms[link].End}
	j.stmt = r.jumpTo(span, atoms[link].text, j.text.plainText())

	lead.text, lead.End = lead.text[:offset], span.Start
	before := atoms[:link]
	if link >= 2 && atoms[link-2].is(codeCondition) && gapAt(lead.text, 0) == len(lead.text) {
		before = atoms[:link-2]
		if j.stmt != nil {
			j.stmt = guarded(&atoms[link-2], span.End, []tree.Stmt{j.stmt})
		}
	}
	return before, j
}

func (r *reader) jumpTo(span tree.Span, target, title string) tree.Stmt {
	path, anchor, _ := strings.Cut(target, "#")
	switch {
	case path == "" && anchor == "":
		r.report.Errorf(span, jumpCodes.UnknownNode, "this jump has no target; name a scene, as in `(#the-quay)`, or write `(#END)`")
		return nil
	case path == "" && anchor == "END":
		return &tree.End{Span: span, Title: title}
	case path != "" && scheme.MatchString(path):
		r.report.Warnf(span, "DLG2016", "a jump cannot leave the story for a URL, so play goes on past it; drop the arrow to show a link")
		return nil
	}
	to := tree.Target{File: percentDecoded(path), Node: norm.NFC.String(percentDecoded(anchor)), FileSpan: span, NodeSpan: span, Codes: jumpCodes}
	// The target of a reference link stands elsewhere, and one with escapes is spelled otherwise.
	if at := strings.LastIndex(r.report.File.Slice(span), target); at >= 0 {
		at += int(span.Start)
		to.FileSpan, to.NodeSpan = source.SpanOf(at, at+len(path)), source.SpanOf(at+len(target)-len(anchor), at+len(target))
	}
	return &tree.Jump{Span: span, Target: to, Title: title}
}

// percentDecoded leaves a text as it is if a % in it starts no escape, as browsers do.
func percentDecoded(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}
