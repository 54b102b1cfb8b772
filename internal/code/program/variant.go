package program

import (
	"math"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
)

// Variant numbers the way that a text went through its branches and its selects,
// from 1, or is 0 if it has none. Recordings are named by it: this must never change.
//
// Each decision that is reached is a digit, the first the lowest: 0 for a
// condition that holds and 1 for one that fails, or the place of a select's entry.
// So the branches of `[if a]…[elif b]…[else]…[/if]` are 1, 2 and 4.
func (p *Program) Variant(t *Template, values []value.Value) uint16 {
	number, weight := 0, 1
	for i, inserts := t.Extra.FirstOfText(), p.InsertsOf(t); i < len(inserts); i++ {
		if insert := &inserts[i]; insert.Decides != 0 && values[i].IsSet() {
			digit, base := p.outcome(insert, values[i])
			number += digit * weight
			weight *= base
		}
		if weight > math.MaxUint16 {
			return 0
		}
	}
	if weight == 1 {
		return 0
	}
	return uint16(number + 1)
}

func (p *Program) outcome(insert *Expr, v value.Value) (digit, base int) {
	if insert.Tests {
		if holds, _ := v.AsBool(); holds {
			return 0, 2
		}
		return 1, 2
	}
	entries, shown := p.LiteralsOf(insert), v.String()
	digit = slices.IndexFunc(entries, func(entry value.Value) bool { return entry.IsSet() && strings.EqualFold(entry.String(), shown) })
	if digit < 0 {
		digit = slices.IndexFunc(entries, func(entry value.Value) bool { return !entry.IsSet() })
	}
	return max(digit, 0), max(len(entries), 1)
}

// Recording returns which clip speaks a line in a language: whether each speaker
// has their own, and which variant, given those of the script's text and of the one shown.
func Recording(o Origin, language string, ofScript, ofShown uint16) (bySpeaker bool, variant uint16) {
	p := o.program
	if p == nil {
		return false, 0
	}
	script := p.TemplateAt(o.pc)
	bySpeaker = script.Extra.SpeakerInserts > 0 || script.Extra.Continues
	voice, err := p.Locale.Translate(language)
	if err != nil || voice.WordingAt(o.pc) == nil {
		return bySpeaker, ofScript
	}
	// Only the script's text and the one shown have been evaluated. A third has the variant of one that decides alike.
	spoken := voice.decisions(&voice.WordingAt(o.pc).Template)
	if shown := p.WordingAt(o.pc); shown != nil && slices.Equal(spoken, p.decisions(&shown.Template)) {
		return bySpeaker, ofShown
	}
	if slices.Equal(spoken, p.decisions(&script)) {
		return bySpeaker, ofScript
	}
	return bySpeaker, 0
}

func (p *Program) decisions(t *Template) (hashes []uint32) {
	for _, insert := range p.InsertsOf(t)[t.Extra.FirstOfText():] {
		if insert.Decides != 0 {
			hashes = append(hashes, insert.Decides)
		}
	}
	return hashes
}
