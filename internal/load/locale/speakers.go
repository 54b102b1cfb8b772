package locale

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// unwrittenSpeaker returns what stands for the speaker of a text that names none: the one
// above if it goes on with :>, the first variable of one that is computed, as in $guide, or "".
func unwrittenSpeaker(p *program.Program, pc int32, above string) string {
	template := p.TemplateAt(pc)
	if template.Extra.Continues {
		return above
	}
	for _, insert := range p.InsertsOf(&template)[:template.Extra.SpeakerInserts] {
		for kind, name := range p.ReadsOf(&insert) {
			if kind == program.ReadsVariable && !value.IsHidden(name) {
				return "$" + name
			}
		}
	}
	return ""
}

// speakersAbove holds who spoke last in each block that is still open, the innermost last.
// Here it gives the last line to Ida, since Bo's block has ended:
//
//	Ida: Well?
//	-> Yes
//	    Bo: Good.
//	-> No
//	    :> A pity.
type speakersAbove []speakerIn

type speakerIn struct {
	name string
	// end is where the code of the block ends.
	end int32
}

func (s *speakersAbove) add(p *program.Program, stmt *program.Stmt, name string) {
	end := p.Stmts[stmt.Parent].End
	for len(*s) > 0 && (*s)[len(*s)-1].end <= end { // that block is this one, or is over
		*s = (*s)[:len(*s)-1]
	}
	*s = append(*s, speakerIn{name, end})
}

func (s speakersAbove) of(stmt *program.Stmt) string {
	for _, speaker := range slices.Backward(s) {
		if stmt.Start < speaker.end {
			return speaker.name
		}
	}
	return ""
}
