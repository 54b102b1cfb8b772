package runner

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Line returns the line that the runner waits at. In another state it is empty.
func (r *Runner) Line() (line dialogue.Line) {
	if r.state != AtLine {
		return line
	}
	p := r.story.program
	in := &p.Code[r.pc]
	line.Origin = dialogue.Origin(program.OriginAt(p, r.pc))
	if in.Op == program.OpLine {
		speaker := p.Speakers[in.A]
		line.Speaker, line.SpeakerName, line.Text = speaker, speaker, p.Text[in.B:in.B+in.C]
	} else {
		template := &p.Templates[in.B]
		r.story.printer.fill(&line.Speech, p, template, r.stack)
		if extra := template.Extra; extra != program.Bare {
			line.Append, line.Spaced, line.NoWait = extra.Append, extra.Spaced, extra.NoWait
		}
	}
	if p.Translation != nil {
		r.story.reword(&line.Speech, r.translated(0), r.pc)
	}
	return line
}

// Choices returns the group that the runner waits at. In another state it is empty.
func (r *Runner) Choices() (group dialogue.Group) {
	if r.state != AtChoices {
		return group
	}
	p, offers, printer := r.story.program, r.stage.offered(), &r.story.printer
	group.Choices = printer.choices.Cut(len(offers))
	for i := range offers {
		o, choice := &offers[i], &group.Choices[i]
		choice.Index, choice.Available, choice.Hidden, choice.Origin = i, o.available, o.hidden, dialogue.Origin(program.OriginAt(p, o.pc))
		if template := &p.Templates[p.Code[o.pc].B]; o.blank {
			choice.Tags = dialogue.Tags(template.Extra.Tags)
		} else {
			printer.fill(&choice.Speech, p, template, o.values)
		}
		if p.Translation != nil {
			r.story.reword(&choice.Speech, r.translated(i), o.pc)
		}
	}
	group.Shuffle = p.Code[r.pc].Alt()
	if menu := r.stage.menu; menu != nil {
		group.Seconds, group.Default = menu.seconds, min(menu.fallback, len(offers)-1)
	}
	return group
}

// Command returns the command that the runner waits at. In another state it is empty.
func (r *Runner) Command() dialogue.Command {
	if r.state != AtCommand {
		return dialogue.Command{}
	}
	p := r.story.program
	in := &p.Code[r.pc]
	return dialogue.Command{Name: p.Callees[in.C].Name, Args: r.story.printer.copyOf(r.stack), Await: in.Alt(), Origin: dialogue.Origin(program.OriginAt(p, r.pc))}
}

// Pause returns the pause that the runner waits at. In another state it is empty.
func (r *Runner) Pause() dialogue.Pause {
	if r.state != AtPause {
		return dialogue.Pause{}
	}
	seconds, _ := r.stack[0].AsNumber()
	return dialogue.Pause{Seconds: max(seconds, 0), Unskippable: seconds > 0 && r.story.program.Code[r.pc].Alt()}
}

// Cleared returns what the clear that the runner waits at empties. In another state it is 0.
func (r *Runner) Cleared() dialogue.Stage {
	if r.state != AtClear {
		return 0
	}
	return dialogue.Stage(value.Stage(r.story.program.Code[r.pc].A))
}
