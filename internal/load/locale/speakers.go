package locale

import (
	"maps"
	"slices"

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

// Speakers returns, sorted, the names that a line may have: those in the scripts
// and in the schema, and those that scripts put in a variable that is a speaker.
func (l *Locale) Speakers() []string {
	p := l.Base
	names := slices.AppendSeq(slices.Clone(p.Speakers), maps.Keys(l.Schema.Speakers))
	isSpeaker := map[string]bool{}
	for i := range p.Templates {
		for _, variable := range speakerVariables(p, &p.Templates[i]) {
			isSpeaker[variable] = true
		}
	}
	for _, variable := range p.Variables {
		if name, isText := variable.Default.AsString(); isText && isSpeaker[variable.Name] {
			names = append(names, name)
		}
	}
	for _, assigned := range p.Assignments {
		if isSpeaker[assigned.Variable] {
			names = append(names, assigned.Text)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}
