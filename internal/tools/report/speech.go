package report

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/front/tree"
)

// speech is a line or a choice as the player reads it, which is what a writer searches for.
type speech struct {
	// Parts has fixed words at even indexes, and between them what play fills in:
	// "Ana: You have ", "[$gold]", " coins."
	Parts []string `json:"parts"`
	// Readings is set for a text with conditions in it. It has the parts for each way through its branches.
	Readings [][]string `json:"readings,omitempty"`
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
	start := slices.Clone(s.Parts)
	for _, part := range text.Rich.Parts {
		s.addPart(f, part)
	}
	if !slices.ContainsFunc(text.Rich.Parts, func(part tree.Part) bool { return part.Fork != tree.NoFork }) {
		return
	}
	ways, _ := waysThrough(text.Rich.Parts)
	for _, way := range ways {
		reading := speech{Parts: slices.Clone(start)}
		for _, part := range way {
			reading.addPart(f, part)
		}
		s.Readings = append(s.Readings, reading.Parts)
	}
}

var forkNames = [...]string{tree.ForkIf: "if", tree.ForkElif: "elif", tree.ForkElse: "else", tree.ForkEnd: "/if"}

func (s *speech) addPart(f *file, part tree.Part) {
	s.addWords(part.Plain)
	if part.Fork != tree.NoFork || part.Expr != nil && !part.Silent {
		s.addValue("[" + joinWords(forkNames[part.Fork], f.spell(part.Expr)) + "]")
	}
}

// maxReadings bounds those of one text, which double with each condition. The words of any one branch are still found in the source.
const maxReadings = 64

// waysThrough returns the ways through a branch, as parts with no forks, and the parts from the fork that ends it.
func waysThrough(parts []tree.Part) (ways [][]tree.Part, rest []tree.Part) {
	ways = [][]tree.Part{nil}
	for len(parts) > 0 && (parts[0].Fork == tree.NoFork || parts[0].Fork == tree.ForkIf) {
		var next [][]tree.Part
		next, parts = alternatives(parts)
		var longer [][]tree.Part
		for _, way := range ways {
			for _, more := range next[:min(len(next), maxReadings-len(longer))] {
				longer = append(longer, slices.Concat(way, more))
			}
		}
		ways = longer
	}
	return ways, parts
}

// alternatives returns the ways through the first part or, if that opens a condition, through all its branches.
func alternatives(parts []tree.Part) (ways [][]tree.Part, rest []tree.Part) {
	if parts[0].Fork == tree.NoFork {
		plain := slices.IndexFunc(parts, func(part tree.Part) bool { return part.Fork != tree.NoFork })
		if plain < 0 {
			plain = len(parts)
		}
		return [][]tree.Part{parts[:plain]}, parts[plain:]
	}
	hasElse := false
	for len(parts) > 0 && parts[0].Fork != tree.ForkEnd {
		hasElse = parts[0].Fork == tree.ForkElse
		var branch [][]tree.Part
		branch, parts = waysThrough(parts[1:])
		ways = append(ways, branch...)
	}
	if !hasElse {
		ways = append(ways, nil)
	}
	return ways, parts[min(len(parts), 1):]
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
