package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// atom is one element of a flattened paragraph.
type atom struct {
	tree.Span
	kind atomKind
	// text is the source of an atomText, byte for byte; the words of an
	// atomKept; or the target of a link or image that an atomOpen opens.
	text string
	// style is the markup that an atomOpen or atomClose stands for.
	style string
	code  *code
}

type atomKind uint8

const (
	// atomText is plain text, which may hold escapes, tags, a prefix and arrows.
	atomText atomKind = iota
	// atomKept is Markdown that is spoken as it stands.
	atomKept
	atomCode
	atomOpen
	atomClose
	atomBreak
)

const (
	styleLink  = "link"
	styleImage = "image"
)

func (a *atom) isBracket() bool { return a.style == styleLink || a.style == styleImage }

func (a *atom) is(kind codeKind) bool { return a.kind == atomCode && a.code.kind == kind }

func (a *atom) isBlank() bool { return a.kind == atomText && spaceAt(a.text, 0) == len(a.text) }

// from returns the part of an atomText that starts at its byte n.
func (a atom) from(n int) atom {
	a.Start, a.text = a.Start+int32(n), a.text[n:]
	return a
}

// skipSpace drops the blank text that opens atoms.
func skipSpace(atoms []atom) []atom {
	for len(atoms) > 0 && atoms[0].kind == atomText {
		if n := spaceAt(atoms[0].text, 0); n < len(atoms[0].text) {
			atoms[0] = atoms[0].from(n)
			break
		}
		atoms = atoms[1:]
	}
	return atoms
}

// firstContent returns the first atom that is more than space, a break or the end of a style.
func firstContent(atoms []atom) *atom {
	for atoms = skipSpace(atoms); len(atoms) > 0; atoms = skipSpace(atoms[1:]) {
		if atoms[0].kind != atomClose && atoms[0].kind != atomBreak {
			return &atoms[0]
		}
	}
	return nil
}

// flatten returns the atoms of a paragraph or heading. They last until the next call.
func (r *reader) flatten(block ast.Node) []atom {
	lines := block.Lines()
	if lines.Len() == 0 {
		return nil
	}
	for i := range lines.Len() {
		r.warnOfUnreadMarker(lines.At(i).Start, lines.At(i).Stop)
		if i > 0 {
			r.erase(lines.At(i-1).Stop, lines.At(i).Start) // the indents and the > of quotes
		}
	}
	r.atoms = r.atoms[:0]
	r.inlines(block, 0)

	start, end := int32(lines.At(0).Start), int32(lines.At(lines.Len()-1).Stop)
	text := r.report.File.Text[start:end]
	if text != string(r.bytes[start:end]) {
		text = string(r.bytes[start:end])
	}
	for i := range r.atoms {
		switch a := &r.atoms[i]; a.kind {
		case atomText:
			a.text = text[a.Start-start : a.End-start]
		case atomKept:
			a.text = verbatim(text[a.Start-start : a.End-start])
		case atomCode:
			a.code = parseCode(oneLine(text[a.Start-start : a.End-start]))
			if a.is(codeInvalid) {
				r.invalidCode(a)
			}
		}
	}
	return r.atoms
}

// warnOfUnreadMarker finds a line that would be a heading or an item, but for a non-breaking space.
func (r *reader) warnOfUnreadMarker(start, end int) {
	const nonBreaking = "\u00a0"
	line := r.report.File.Text[start:end]
	if at := strings.Index(line, nonBreaking); at < 0 || at > len("######") {
		return
	}
	if marker := blockMarker.FindString(line); strings.Contains(marker, nonBreaking) {
		r.report.Warnf(source.SpanOf(start, start+len(marker)), "non-breaking-space",
			"a non-breaking space here makes words of what looks like a heading or a choice; type a plain space",
		).Replacement = strings.ReplaceAll(marker, nonBreaking, " ")
	}
}

var blockMarker = regexp.MustCompile(`^[ \x{a0}]*(#{1,6}|[-+*]|\d{1,3}[.)])[ \x{a0}]`)

func (r *reader) erase(from, to int) {
	for at := from; at < to; at++ {
		r.bytes[at] = filler
	}
}

func (r *reader) inlines(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if text, ok := node.(*ast.Text); ok {
			r.plain(text)
			continue
		}
		span := source.SpanOf(node.Pos(), max(r.ends[node], node.Pos()+1))
		open := atom{Span: span, kind: atomOpen}
		switch node := node.(type) {
		case *ast.CodeSpan:
			r.atoms = append(r.atoms, atom{Span: span, kind: atomCode})
		case *ast.AutoLink:
			r.unmodeledInline(span, autolink)
		case *ast.RawHTML:
			r.unmodeledInline(span, rawHTML)
		case *ast.Emphasis:
			open.style = [...]string{1: "i", 2: "b"}[node.Level]
		case *extended.Strikethrough:
			open.style = "s"
		case *ast.Link:
			open.style, open.text = styleLink, unescape(string(node.Destination))
		case *ast.Image:
			open.style, open.text = styleImage, unescape(string(node.Destination))
		}
		switch {
		case open.style == "":
		case depth == source.MaxNesting:
			panic(refusalf(node.Pos(), tooDeep, "styles nest more than %d deep; close some before opening more", source.MaxNesting))
		default:
			r.composer.left.spend(span, open.style, open.text)
			r.atoms = append(r.atoms, open)
			r.inlines(node, depth+1)
			end := max(span.End, r.atoms[len(r.atoms)-1].End)
			r.atoms = append(r.atoms, atom{Span: tree.Span{Start: end, End: end}, kind: atomClose, style: open.style})
		}
	}
}

// plain adds a text, and the line break that ends it. The source says which
// kind that is: goldmark has seen no CR, and miscounts runs of backslashes.
func (r *reader) plain(node *ast.Text) {
	start, end := node.Segment.Start, node.Segment.Stop
	if !node.SoftLineBreak() && !node.HardLineBreak() {
		r.addText(source.SpanOf(start, end))
		return
	}
	script := r.report.File.Text
	next := end + strings.IndexByte(script[end:], '\n') + 1
	switch line := strings.TrimSuffix(script[:next-1], "\r"); {
	case isEscaped(line, len(line)):
		end = len(line) - 1
	case !strings.HasSuffix(line, "  "):
		for r.bytes[next] == filler {
			next++
		}
		r.addText(source.SpanOf(start, next))
		return
	}
	r.addText(source.SpanOf(min(start, end), end))
	r.atoms = append(r.atoms, atom{Span: source.SpanOf(end, end), kind: atomBreak})
}

func (r *reader) addText(span tree.Span) {
	if last := len(r.atoms) - 1; last >= 0 && r.atoms[last].kind == atomText && r.atoms[last].End >= span.Start {
		r.atoms[last].End = span.End
	} else if span.End > span.Start {
		r.atoms = append(r.atoms, atom{Span: span})
	}
}

func (r *reader) unmodeledInline(span tree.Span, kind construct) {
	if isComment := kind == rawHTML && strings.HasPrefix(r.report.File.Slice(span), "<!--"); !isComment && r.keeps(span, kind) {
		r.atoms = append(r.atoms, atom{Span: span, kind: atomKept})
		return
	}
	r.erase(int(span.Start), int(span.End))
	r.addText(span)
}
