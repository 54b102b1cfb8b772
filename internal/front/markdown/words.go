package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// piece is one step in the words of a speech, once spacing and tags are settled.
type piece struct {
	kind pieceKind
	text string
	// atom is the query, the command or the style.
	atom  *atom
	attrs []value.Tag
}

type pieceKind uint8

const (
	pieceText pieceKind = iota
	pieceSpace
	pieceQuery
	pieceCommand
	pieceOpen
	pieceClose
)

// words turns atoms into pieces.
type words struct {
	*reader
	pieces []piece
	tags   []tree.Tag
	// inTitle keeps every space of a heading, and inJump marks the text of a jump's link.
	inTitle, inJump bool

	// visible says that there is something to see, and tagged that a tag was written.
	visible, tagged bool
	// lastSpace indexes the space that no visible thing follows yet, or is 0.
	lastSpace int
	// doubled is the first run of typed spaces since the last visible thing.
	doubled tree.Span
	// atAltStart drops the spaces that open an image's alt text.
	atAltStart bool
	// brackets indexes the links and images that are open.
	brackets []int
}

func (w *words) add(atoms []atom) {
	for i := range atoms {
		switch a := &atoms[i]; a.kind {
		case atomText:
			w.scan(a)
		case atomKept:
			w.show(piece{text: a.text})
		case atomCode:
			w.code(a)
			if a.is(codeMarker) { // the misplaced marker is reported, so its condition need not be
				if rest := skipSpace(atoms[i+1:]); len(rest) > 0 && rest[0].is(codeCondition) {
					rest[0].code.kind = codeInvalid
				}
			}
		case atomOpen:
			w.open(a)
		case atomClose:
			w.close(a)
		case atomBreak:
			w.show(piece{text: " "})
		}
	}
}

// finish drops the space at the end.
func (w *words) finish() {
	if w.lastSpace > 0 {
		w.pieces, w.lastSpace = slices.Delete(w.pieces, w.lastSpace, w.lastSpace+1), 0
	}
}

func (w *words) show(p piece) {
	if w.doubled != (tree.Span{}) {
		w.note(w.doubled, "DLG1116", "these spaces are shown as one; write `&nbsp;` for each one that should stay").Replacement = " "
	}
	w.pieces = append(w.pieces, p)
	w.visible, w.lastSpace, w.doubled, w.atAltStart = true, 0, tree.Span{}, false
}

func (w *words) open(a *atom) {
	if a.isBracket() {
		w.brackets = append(w.brackets, len(w.pieces))
	}
	if a.style != styleImage {
		w.pieces = append(w.pieces, piece{kind: pieceOpen, atom: a})
		return
	}
	w.show(piece{kind: pieceOpen, atom: a})
	w.atAltStart = true
}

func (w *words) close(a *atom) {
	if a.style == styleImage {
		w.finish()
		w.doubled, w.atAltStart = tree.Span{}, false
	}
	if a.isBracket() {
		w.brackets = w.brackets[:len(w.brackets)-1]
	}
	w.pieces = append(w.pieces, piece{kind: pieceClose})
}

func (w *words) code(a *atom) {
	switch kind := a.code.kind; {
	case kind == codeCondition:
		w.strayCondition(a)
	case kind == codeMarker:
		w.strayMarker(a)
	case kind == codeCommand && (w.inJump || len(w.brackets) > 0):
		w.report.Errorf(a.Span, "DLG1103", "a command cannot run between the brackets of a link, a jump or an image; move it before them")
	case w.inTitle:
	case kind == codeCommand:
		w.pieces = append(w.pieces, piece{kind: pieceCommand, atom: a})
	case kind == codeQuery:
		w.show(piece{kind: pieceQuery, atom: a})
	default:
		w.show(piece{text: a.code.content})
	}
}

// signs marks the bytes that may begin something other than plain text.
var signs = [256]bool{' ': true, '\t': true, '\n': true, '\r': true, filler: true, '\\': true, '&': true, '#': true, '=': true}

// webAddress matches a URL, whose #fragment is no tag.
var webAddress = regexp.MustCompile(`(?:[A-Za-z]://|\bwww\.|\.[a-z]{2,6}/)[^\s\p{Zs}]+`)

func (w *words) scan(a *atom) {
	s, start := a.text, 0
	span := func(from, to int) tree.Span { return tree.Span{Start: a.Start + int32(from), End: a.Start + int32(to)} }
	// skip shows the plain text before at, and goes on at end.
	skip := func(at, end int) {
		if at > start {
			w.show(piece{text: s[start:at]})
		}
		start = end
	}
	// Up to escapedTo, a backslash has made text of a whole tag.
	escapedTo := 0
	var urls [][]int
	if strings.Contains(s, "#") && (strings.Contains(s, "/") || strings.Contains(s, "www.")) {
		urls = webAddress.FindAllStringIndex(s, -1)
	}
	for at := 0; at < len(s); at = max(at+1, start) {
		c := s[at]
		if !signs[c] || c == ' ' && at > start && at+1 < len(s) && !signs[s[at+1]] {
			continue
		}
		switch c {
		case '\\', '&':
			if text, end := escapeAt(s, at); end > at {
				skip(at, end)
				w.show(piece{text: text})
				if tag, ok := tagAt(s, at+1); ok && c == '\\' {
					escapedTo = tag.end
				}
			}
		case '#':
			for len(urls) > 0 && urls[0][1] <= at {
				urls = urls[1:]
			}
			inURL := len(urls) > 0 && urls[0][0] < at
			if tag, ok := tagAt(s, at); ok && at >= escapedTo && !inURL {
				skip(at, tag.end)
				w.tag(tag, span(at, tag.end))
			}
		case '=':
			if strings.HasPrefix(s[at:], arrow) && !w.inTitle {
				w.report.Warnf(span(at, at+len(arrow)), "DLG1113",
					"this arrow is spoken, because no link follows it on its line; write `=> [text](#scene)` to jump, or `\\=>` for the sign")
			}
		default:
			end := spaceAt(s, at)
			skip(at, end)
			w.space(s[at:end], span(at, end))
		}
	}
	skip(len(s), len(s))
}

func (w *words) space(run string, at tree.Span) {
	switch width := len(run) - strings.Count(run, "\x00"); {
	case width == 0 || w.atAltStart:
	case w.inTitle:
		if strings.Contains(run, "\n") {
			width = 1
		}
		w.show(piece{text: strings.Repeat(" ", width)})
	case w.visible:
		if i := strings.Index(run, "  "); i >= 0 {
			end := len(run) - len(strings.TrimLeft(run[i:], " "))
			w.doubled = cmp.Or(w.doubled, tree.Span{Start: at.Start + int32(i), End: at.Start + int32(end)})
		}
		if w.lastSpace == 0 {
			w.lastSpace = len(w.pieces)
			w.pieces = append(w.pieces, piece{kind: pieceSpace, text: " "})
		}
	}
}

func (w *words) tag(tag writtenTag, at tree.Span) {
	w.tagged = true
	switch {
	case tag.reserved:
		w.isDefaultTag(tag, at)
	case len(w.brackets) > 0:
		bracket := &w.pieces[w.brackets[len(w.brackets)-1]]
		bracket.attrs = append(bracket.attrs, value.Tag{Name: tag.Name, Value: cmp.Or(tag.Value, "true")})
	default:
		w.tags = append(w.tags, tree.Tag{Span: at, Tag: tag.Tag})
	}
}

// plainText returns the words without their styles, and each query as its key in braces.
func (w *words) plainText() string {
	var out strings.Builder
	for _, p := range w.pieces {
		out.WriteString(p.text)
		if p.kind == pieceQuery {
			out.WriteString("{" + p.atom.code.name + "}")
		}
	}
	return out.String()
}
