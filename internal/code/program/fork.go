package program

import (
	"iter"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/value"
)

// branches yields what each part of a forked text prints, and whether the branch
// that is open just before that part is taken. The parts' first insert is values[next].
func (p *Program) branches(parts Range, values []value.Value, next int, show func(value.Value) string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		taken := true
		for _, part := range p.Parts[parts.Start:parts.End] {
			text, before := "", taken
			switch {
			case part.IsInsert():
				text = show(values[next])
			case part == Silent:
			case !part.IsText():
				taken = Guard(part.End).Holds(values)
			case taken:
				text = p.Slice(Range(part))
			}
			if part.IsInsert() || part == Silent || part.Start == forkWithCondition {
				next++
			}
			if !yield(text, before) {
				return
			}
		}
	}
}

// IsEmpty reports whether a text has branches, and those that are taken hold only blanks. Such a text is not shown.
func (p *Program) IsEmpty(t *Template, values []value.Value) bool {
	if !t.Extra.Forked {
		return false
	}
	for text := range p.branches(t.Parts, values, t.Extra.FirstOfText(), value.Value.String) {
		if strings.TrimSpace(text) != "" {
			return false
		}
	}
	return true
}

// forked is [Printer.join] for the branches that are taken, without blanks at either end. It also returns their marks.
func (w *Printer) forked(p *Program, parts Range, values []value.Value, first int, marks []value.Span) (string, []value.Span) {
	var whole strings.Builder
	var open []bool
	w.insertedWords = true
	w.offsets = append(w.offsets[:0], 0)
	for text, taken := range p.branches(parts, values, first, func(v value.Value) string { return w.print(p, v) }) {
		whole.WriteString(text)
		w.offsets = append(w.offsets, whole.Len())
		open = append(open, taken)
	}
	text := strings.TrimLeftFunc(whole.String(), unicode.IsSpace)
	dropped := whole.Len() - len(text)
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	for i, offset := range w.offsets {
		w.offsets[i] = min(max(offset-dropped, 0), len(text))
	}
	var shown []value.Span
	for _, mark := range marks {
		if mark.Start == len(open) || open[mark.Start] {
			shown = append(shown, mark)
		}
	}
	return text, shown
}
