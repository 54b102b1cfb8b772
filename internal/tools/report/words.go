package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/tools/texts"
)

// speaker is one row of the word count.
type speaker struct {
	role
	Lines int `json:"lines"`
	Words int `json:"words"`
	// order numbers the speakers as they first appear, and breaks ties.
	order int
}

// role says whose words a row counts: a named speaker's, the choices' or, with neither set, the narration's.
type role struct {
	Name    string `json:"name"`
	Choices bool   `json:"choices,omitempty"`
}

type tally map[role]*speaker

func (t tally) count(f *file, n *node) {
	add := func(who role, text tree.Text, lines int) {
		if t[who] == nil {
			t[who] = &speaker{role: who, order: len(t)}
		}
		words := texts.CountWords(text)
		t[who].Lines += lines
		t[who].Words += words
		n.Words += words
	}
	var name string // of the last speaker, whose line the next may continue
	tree.Walk(n.tree.Body, func(element tree.Element) bool {
		switch e := element.(type) {
		case *tree.Line:
			if !e.Continues {
				name = f.speakerOf(&e.Speech)
			}
			lines := 1
			if e.Append {
				lines = 0
			}
			add(role{Name: name}, e.Text, lines)
			if n.Opening == "" && e.Text.Source != "" {
				n.Opening = shorten(strings.TrimPrefix(name+": "+f.words(e.Text), ": "))
			}
		case *tree.Choice:
			if !f.isSpoken(e) {
				add(role{Choices: true}, e.Text, 1)
			}
		}
		return true
	})
}

func (t tally) sorted() []*speaker {
	list := slices.AppendSeq([]*speaker{}, maps.Values(t))
	slices.SortFunc(list, func(a, b *speaker) int { return cmp.Or(b.Words-a.Words, a.order-b.order) })
	return list
}

// isSpoken reports whether a choice's text is also its first line, which is where it is counted.
func (f *file) isSpoken(choice *tree.Choice) bool {
	if len(choice.Body) == 0 {
		return false
	}
	line, ok := choice.Body[0].(*tree.Line)
	return ok && f.lineOf(line.Span) == f.lineOf(choice.Span)
}

// speakerOf gives a computed speaker as it is written.
func (f *file) speakerOf(speech *tree.Speech) string {
	if speech.ComputedSpeaker != nil {
		return f.source.Slice(speech.SpeakerSpan)
	}
	return speech.Speaker
}

func (f *file) spellAll(list []tree.Expr) (spelled []string) {
	for _, expr := range list {
		spelled = append(spelled, f.spell(expr))
	}
	return spelled
}

// spell returns an expression as it is written, and a query as its key.
func (f *file) spell(expr tree.Expr) string {
	switch e := expr.(type) {
	case nil:
		return ""
	case *tree.Query:
		return e.Key
	}
	return balanced(strings.Join(strings.Fields(strings.Trim(f.source.Slice(expr.Where()), "`")), " "))
}

// balanced turns `a + b) * c` into `(a + b) * c`. An expression's span leaves out the
// outer parentheses of its first and last operands.
func balanced(expr string) string {
	depth, lowest, quoted := 0, 0, false
	for at := 0; at < len(expr); at++ {
		switch c := expr[at]; {
		case c == '\\':
			at++
		case c == '"':
			quoted = !quoted
		case c == '(' && !quoted:
			depth++
		case c == ')' && !quoted:
			depth--
			lowest = min(lowest, depth)
		}
	}
	return strings.Repeat("(", -lowest) + expr + strings.Repeat(")", depth-lowest)
}
