package report

import (
	"strings"

	"github.com/ebreplique/replique/internal/front/tree"
)

// speech is a line or a choice as the player reads it, which is what a writer searches for.
type speech struct {
	// Parts has fixed words at even indexes, and between them what play fills in:
	// "Ana: You have ", "[$gold]", " coins."
	Parts []string `json:"parts"`
	// Adds says that it goes on from the line before, in the same box.
	Adds bool `json:"adds,omitempty"`
}

func (s *speech) addWords(words string) { s.Parts[len(s.Parts)-1] += words }

func (s *speech) addValue(spelled string) { s.Parts = append(s.Parts, spelled, "") }

func (s *speech) addText(f *file, text tree.Text) {
	if text.Rich == nil {
		s.addWords(text.Source)
		return
	}
	for _, part := range text.Rich.Parts {
		s.addWords(part.Plain)
		if part.Expr != nil {
			s.addValue("[" + f.spell(part.Expr) + "]")
		}
	}
}

// speechOf puts the speaker, if there is one, before the words of a speech that adds to no other.
func (f *file) speechOf(said *tree.Speech, adds bool) *speech {
	s := &speech{Parts: []string{""}, Adds: adds}
	switch {
	case adds:
	case said.ComputedSpeaker != nil:
		s.addValue(f.speakerOf(said))
		s.addWords(": ")
	case said.Speaker != "":
		s.addWords(said.Speaker + ": ")
	}
	s.addText(f, said.Text)
	return s
}

// words returns what the player reads, with each expression in brackets.
func (f *file) words(text tree.Text) string {
	s := speech{Parts: []string{""}}
	s.addText(f, text)
	return strings.Join(s.Parts, "")
}

// addSpeeches gives the rows of a node what they say.
func (f *file) addSpeeches(n *node) {
	var last *speech
	var lastEnd int32
	add := func(at tree.Span, s *speech) {
		if r := f.rowAt[f.lineOf(at)]; r != nil {
			r.Says = append(r.Says, s)
			r.Continues = 0
		}
	}
	tree.Walk(n.tree.Body, func(element tree.Element) bool {
		switch e := element.(type) {
		case *tree.Choice:
			add(e.Span, f.speechOf(&e.Speech, false))
		case *tree.Line:
			if e.Append && last != nil && e.Start < lastEnd { // a command has cut one Markdown speech in two
				last.addText(f, e.Text)
				break
			}
			last, lastEnd = f.speechOf(&e.Speech, e.Append), e.End
			add(e.Span, last)
			f.joinWrapped(e.Span)
		}
		return true
	})
}

// joinWrapped makes the later rows of a speech continue its first.
func (f *file) joinWrapped(speech tree.Span) {
	first := f.lineOf(speech)
	for line := first + 1; line <= f.source.Lines() && f.source.LineSpan(line).Start < speech.End; line++ {
		if r := f.rowAt[line]; r != nil {
			r.Continues = first
		}
	}
}
