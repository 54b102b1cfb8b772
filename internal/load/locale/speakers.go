package locale

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// speakerVariables returns those that a template's speaker is computed from.
func speakerVariables(p *program.Program, template *program.Template) (names []string) {
	for _, insert := range p.InsertsOf(template)[:template.Extra.SpeakerInserts] {
		for kind, name := range p.ReadsOf(&insert) {
			if kind == program.ReadsVariable {
				names = append(names, name)
			}
		}
	}
	return names
}

// computedSpeaker returns what stands for a speaker that is computed: its first variable, as in $guide, or "".
func computedSpeaker(p *program.Program, pc int32) string {
	template := p.TemplateAt(pc)
	for _, name := range speakerVariables(p, &template) {
		if !value.IsHidden(name) {
			return "$" + name
		}
	}
	return ""
}
