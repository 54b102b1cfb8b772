package yarn

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// reader turns a text with holes into a speaker, parts and markup.
type reader struct {
	at source.Span
	// inserts holds the expressions of the holes not yet reached.
	inserts []typed
	// isRaw reads brackets as text. isTable says that the inserts are variables with the names to spell.
	isRaw, isTable bool
	// keeps is set if a marker holds an insert, or stands for one: see take.
	keeps, needsKeeping bool
	kept                []tree.Part

	speaker []tree.Part
	// inSpeaker is known on a second reading: all that is read until endSpeaker belongs to the speaker.
	hasSpeaker, inSpeaker bool
	parts                 []tree.Part
	// spellings says how a translator is shown each inserted part.
	spellings []string
	markup    []tree.Markup
	// open holds places in markup.
	open []int
	// trims drops a blank at the start of the next words.
	trims bool
}

// fillSpeech gives a line or a choice its speaker and its text.
func (s *script) fillSpeech(speech *tree.Speech, at source.Span, text string, inserts []typed) {
	speaker, said, hasColon := strings.Cut(text, ":")
	if !strings.Contains(text, "[") && !strings.Contains(text, `\`) && (!hasColon || !strings.Contains(speaker, hole)) {
		if hasColon {
			speech.Speaker, text = strings.TrimSpace(speaker), strings.TrimSpace(said)
		}
		speech.Text = plainText(text, inserts)
	} else {
		r, err := readText(at, text, inserts)
		if err != nil {
			s.Warnf(at, "malformed-markup", "this line is shown as it is written, with no markup, because %v; write `\\[` to show a bracket", err)
		}
		speech.Text = r.text()
		if len(r.speaker) == 1 && r.speaker[0].Expr == nil {
			speech.Speaker = r.speaker[0].Plain
		} else if len(r.speaker) > 0 {
			speech.ComputedSpeaker = &tree.Rich{Parts: r.speaker}
		}
	}
	if strings.HasPrefix(s.File.Slice(at), speech.Speaker) {
		speech.SpeakerSpan = source.Span{Start: at.Start, End: at.Start + int32(len(speech.Speaker))}
	}
}

// plainText is [readText] for most lines, which have no markup, escape or computed speaker.
func plainText(text string, inserts []typed) tree.Text {
	if len(inserts) == 0 && !strings.Contains(text, "<") {
		return tree.Text{Source: text}
	}
	r := reader{parts: make([]tree.Part, 0, 2*len(inserts)+1)}
	for _, insert := range inserts {
		var words string
		words, text, _ = strings.Cut(text, hole)
		r.addWords(words)
		r.addInsert(shown(insert), "")
	}
	r.addWords(text)
	return r.text()
}

// readText reads a text. If its markup has a mistake, it reads the brackets as text, as Yarn does.
func readText(at source.Span, text string, inserts []typed) (*reader, error) {
	r := &reader{at: at, inserts: inserts}
	err := r.read(text)
	if err != nil || r.needsKeeping {
		r = &reader{at: at, inserts: inserts, isRaw: err != nil, keeps: err == nil, inSpeaker: r.hasSpeaker}
		_ = r.read(text) // the first reading has found any mistake
	}
	return r, err
}

func (r *reader) text() tree.Text {
	if len(r.parts) == 0 {
		r.parts = []tree.Part{{}}
	}
	if !r.keeps {
		return tree.Compose(r.parts, r.markup)
	}
	for i := range r.markup {
		r.markup[i].From += len(r.kept)
		r.markup[i].To += len(r.kept)
	}
	return tree.ComposeSpelled(append(r.kept, r.parts...), r.markup, r.spellings)
}

func (r *reader) read(text string) (err error) {
	const signs = `\[:` + hole
	var plain string
	for text != "" {
		size := strings.IndexAny(text, signs)
		if size < 0 {
			plain += text
			break
		}
		plain += text[:size]
		sign := text[size]
		text = text[size+1:]
		switch {
		case sign == '\\' && text != "" && strings.IndexByte("[]:", text[0]) >= 0:
			plain += text[:1]
			text = text[1:]
			continue
		case sign == '\\', sign == ':' && r.hasSpeaker, sign == '[' && r.isRaw:
			plain += string(sign)
			continue
		}
		r.addWords(plain)
		plain = ""
		switch sign {
		case ':':
			r.endSpeaker()
			text = strings.TrimLeftFunc(text, unicode.IsSpace)
		case '[':
			text, err = r.marker(text)
			if err != nil {
				return err
			}
		default:
			r.addInsert(r.take(shown))
		}
	}
	r.addWords(plain)
	if len(r.open) > 0 {
		return fmt.Errorf("`[%s]` is never closed", r.markup[r.open[0]].Name)
	}
	return nil
}

func (r *reader) addWords(words string) {
	if words == "" {
		return
	}
	if first, size := utf8.DecodeRuneInString(words); r.trims && unicode.IsSpace(first) {
		words = words[size:]
	}
	r.trims = false
	r.parts = append(r.parts, tree.Part{Plain: words})
}

func (r *reader) addInsert(e tree.Expr, spelling string) {
	r.trims = false
	r.parts = append(r.parts, tree.Part{Expr: e})
	if r.keeps {
		r.spellings = append(r.spellings, spelling)
	}
}

// shown returns an expression whose value prints as in Yarn.
func shown(e typed) tree.Expr {
	if e.typ.raw() == stringType {
		return e.Expr
	}
	return &tree.Unary{Span: e.Where(), Op: value.Brief, Of: e.Expr}
}

// take returns the expression of the next hole, and how a translator names its value.
//
// A translation reads the values that its source has computed, as $_1 and so on.
// In `[plural value={$n} …/]` the text shows a form and not $n. So where a marker
// is involved, all of the script's expressions are kept ahead of the text, which reads them again.
func (r *reader) take(convert func(typed) tree.Expr) (e tree.Expr, spelling string) {
	next := r.inserts[0]
	r.inserts = r.inserts[1:]
	if r.isTable {
		return next.Expr, next.Expr.(*tree.Var).Name
	}
	e = convert(next)
	if !r.keeps || r.inSpeaker {
		return e, ""
	}
	spelling = "$_" + strconv.Itoa(len(r.kept)+1)
	if !hasCall(e) {
		r.kept = append(r.kept, tree.Part{Expr: e, Silent: true})
		return e, spelling
	}
	holder := tree.Var{Span: e.Where(), Name: "@" + spelling} // a call may not give the same again
	r.kept = append(r.kept, tree.Part{Expr: &tree.Assign{Span: e.Where(), Var: new(holder), Value: e}, Silent: true})
	return &holder, spelling
}

func hasCall(e tree.Expr) (found bool) {
	tree.WalkElement(e, func(element tree.Element) bool {
		call, isCall := element.(*tree.Call)
		found = found || isCall && call.NameSpan != source.Span{} // others are our own, and give the same each time
		return !found
	})
	return found
}

// endSpeaker makes the parts so far the speaker, and starts the text afresh. Markup that is open goes on over the text.
func (r *reader) endSpeaker() {
	r.hasSpeaker, r.inSpeaker = true, false
	for _, part := range r.parts {
		if last := len(r.speaker) - 1; last >= 0 && part.Expr == nil && r.speaker[last].Expr == nil {
			r.speaker[last].Plain += part.Plain
		} else {
			r.speaker = append(r.speaker, part)
		}
	}
	if last := len(r.speaker) - 1; last >= 0 {
		r.speaker[last].Plain = strings.TrimRightFunc(r.speaker[last].Plain, unicode.IsSpace)
	}
	var open []tree.Markup
	for i, at := range r.open {
		r.markup[at].From = 0
		open = append(open, r.markup[at])
		r.open[i] = i
	}
	r.markup = open
	r.parts, r.spellings = nil, nil
}
