package yarn

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// marker reads from just after a [, and returns the text after what it has read.
func (r *reader) marker(text string) (rest string, err error) {
	m, rest, err := scanMarker(text)
	switch {
	case err != nil:
		return "", err
	case m.closes:
		return rest, r.close(m.name)
	case m.name == "select" || m.name == "plural" || m.name == "ordinal":
		m.isPoint, rest = closesAtOnce(m, rest)
		return rest, r.forms(m)
	case m.name == "nomarkup" && m.isPoint:
		r.trims = trimsAfter(m.attrs, true)
		return rest, nil
	case m.name == "nomarkup":
		return r.verbatim(rest)
	case m.name == "character" && !r.hasSpeaker && len(r.parts) == 0:
		return r.character(m, rest)
	case len(r.open) == source.MaxNesting:
		return "", fmt.Errorf("its markup nests over %d deep", source.MaxNesting)
	}
	added := tree.Markup{Span: r.at, Name: m.name, Attrs: m.attrs, From: len(r.parts), To: len(r.parts)}
	if m.name == "pause" {
		added.Value = r.pauseLength(m.value)
	} else {
		added.Value = r.attribute(m.value, shown)
	}
	for i, attr := range m.attrs {
		added.Attrs[i].Value = r.attribute(attr.Value, shown)
	}
	if m.isPoint {
		r.trims = trimsAfter(added.Attrs, true)
	} else {
		r.open = append(r.open, len(r.markup))
	}
	r.markup = append(r.markup, added)
	return rest, nil
}

// closesAtOnce reports whether a marker covers nothing, as `[a/]` and `[a][/a]` do, and returns the text after its end.
func closesAtOnce(m marker, text string) (closes bool, rest string) {
	if m.isPoint {
		return true, text
	}
	rest, closes = strings.CutPrefix(text, "[/"+m.name+"]")
	return closes, rest
}

func trimsAfter(attrs []value.Tag, byDefault bool) bool {
	if at := findAttr(attrs, "trimwhitespace"); at >= 0 {
		return strings.EqualFold(attrs[at].Value, "true")
	}
	return byDefault
}

// attribute returns a markup's value, with each hole spelled as the value that is kept for it.
func (r *reader) attribute(text string, convert func(typed) tree.Expr) string {
	text = strings.ReplaceAll(text, `\%`, "%")
	for strings.Contains(text, hole) {
		r.needsKeeping = true
		_, spelling := r.take(convert)
		text = strings.Replace(text, hole, "{"+spelling+"}", 1)
	}
	return text
}

// pauseLength returns seconds. In Yarn a whole number counts milliseconds.
func (r *reader) pauseLength(text string) string {
	if milliseconds, err := strconv.Atoi(text); err == nil {
		return value.Number(float64(milliseconds) / 1000).String()
	}
	return r.attribute(text, func(e typed) tree.Expr { return libraryCall(e.Where(), builtin.YarnSeconds, e.Expr) })
}

// close ends the newest markup of a name or, for "", all. Ranges may overlap.
func (r *reader) close(name string) error {
	for i, at := range slices.Backward(r.open) {
		if m := &r.markup[at]; name == "" || m.Name == name {
			m.To = len(r.parts)
			r.trims = trimsAfter(m.Attrs, false)
			r.open = slices.Delete(r.open, i, i+1)
			if name != "" {
				return nil
			}
		}
	}
	if name != "" {
		return fmt.Errorf("`[/%s]` closes nothing", name)
	}
	return nil
}

var markupUnescaper = strings.NewReplacer(`\[`, `[`, `\]`, `]`, `\:`, `:`)

// verbatim reads what a [nomarkup] covers.
func (r *reader) verbatim(text string) (rest string, err error) {
	covered, rest, isClosed := strings.Cut(text, "[/nomarkup]")
	if !isClosed {
		return "", errors.New("`[nomarkup]` is never closed")
	}
	r.addText(markupUnescaper.Replace(covered))
	return rest, nil
}

func (r *reader) addText(text string) {
	for i, words := range strings.Split(text, hole) {
		if i > 0 {
			r.addInsert(r.take(shown))
		}
		r.addWords(words)
	}
}

// character reads `[character name="Ida"]Ida: [/character]`, which names the speaker and covers what is then left out.
func (r *reader) character(m marker, text string) (rest string, err error) {
	for _, attr := range append([]value.Tag{{Value: m.value}}, m.attrs...) {
		if attr.Name == "name" {
			r.addText(attr.Value)
		} else {
			r.inserts = r.inserts[strings.Count(attr.Value, hole):]
		}
	}
	r.endSpeaker()
	if m.isPoint {
		r.trims = true
		return text, nil
	}
	covered, rest, isClosed := strings.Cut(text, "[/character]")
	if !isClosed {
		return "", errors.New("`[character]` is never closed")
	}
	r.inserts = r.inserts[strings.Count(covered, hole):]
	return strings.TrimLeftFunc(rest, unicode.IsSpace), nil
}
