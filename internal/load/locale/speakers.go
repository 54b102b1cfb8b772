package locale

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// speakerSlots returns the variables that the speaker of the speech at pc is computed from.
func speakerSlots(p *program.Program, pc int32) (slots []int32) {
	for _, code := range p.Inserts(&program.Template{Extra: p.TemplateAt(pc).Extra}) {
		for _, in := range p.Code[code.Start:code.End] {
			for i, operand := range [...]int32{in.B, in.C} {
				if program.Formats[in.Op][i+1] == program.Operand && operand >= program.Temps {
					slots = append(slots, operand)
				}
			}
		}
	}
	return slots
}

// computedSpeaker returns what stands for a speaker that is computed: its first variable, as in $guide, or "".
func computedSpeaker(p *program.Program, pc int32) string {
	for _, slot := range speakerSlots(p, pc) {
		if name := p.Variables[slot-program.Temps].Name; !value.IsHidden(name) {
			return "$" + name
		}
	}
	return ""
}

// speakers returns, sorted, the names that a line may have: those in the scripts
// and in the schema, and those that scripts put in a variable that is a speaker.
func (l *Locale) speakers() []string {
	p := l.base
	names := slices.AppendSeq(slices.Clone(p.Speakers), maps.Keys(l.schema.Speakers))
	isSpeaker := make([]bool, program.Temps+len(p.Variables))
	for pc, in := range p.Code {
		if in.Op == program.OpText || in.Op == program.OpOffer {
			for _, slot := range speakerSlots(p, int32(pc)) {
				isSpeaker[slot] = true
			}
		}
	}
	for i, variable := range p.Variables {
		if name, isText := variable.Default.AsString(); isText && isSpeaker[program.Temps+i] {
			names = append(names, name)
		}
	}
	for _, in := range p.Code {
		if in.Op == program.OpMove && in.B < 0 && isSpeaker[in.A] {
			name, _ := p.Constants[^in.B].AsString()
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}
