package runner

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/internal/vm/resume"
	"github.com/ebreplique/replique/internal/vm/translate"
)

// blocks is where the slices of stops are cut from, so that most frames of a game allocate nothing.
type blocks struct {
	arguments block.Of[dialogue.Value]
	choices   block.Of[dialogue.Choice]
	words     value.Words
}

// Line returns the line that the runner waits at. In another state it is empty.
func (r *Runner) Line() (line dialogue.Line) {
	r.readLine(&line)
	return line
}

// readLine is apart so that Line is inlined, which saves the small benchmark story about 5% of its time.
func (r *Runner) readLine(line *dialogue.Line) {
	m := r.core.Runner
	if m.State != machine.AtLine {
		return
	}
	p := m.Story.Program
	if speaker, text, ok := machine.PlainLineAt(p, m.PC); ok {
		line.Speaker, line.SpeakerName, line.Text = speaker, speaker, text
		line.Origin = dialogue.Origin(program.OriginAt(p, m.PC))
		if r.core.Translator == nil {
			return
		}
	} else {
		r.story.fillLine(line, m.PC, m.Stack, r.translation(0))
	}
	if r.core.Translator != nil {
		line.Variants.Shown = r.story.reword(&line.Speech, m.PC, r.translation(0))
	}
	if line.Append {
		r.story.continueLine(line, m.PC, m.Stage)
	}
}

// Staged returns the lines from before this stop that are still on the stage,
// the oldest first: the question above choices, or the earlier parts of a line
// that appends. They keep their values through a save, a reload, a rewind and a
// change of language, and have today's wording.
func (r *Runner) Staged() (lines []dialogue.Line) {
	now := r.core.Now()
	stage := now.OnStage(r.story.core.Program)
	for i, staged := range stage {
		lines = append(lines, dialogue.Line{})
		r.story.fillLine(&lines[i], staged.PC, staged.Values, untranslated)
		if t := r.core.Translator; t != nil {
			lines[i].Variants.Shown = r.story.reword(&lines[i].Speech, staged.PC, translationAt(t.Stage, i))
		}
		r.story.continueLine(&lines[i], staged.PC, stage[:i])
	}
	return lines
}

// Choices returns the group that the runner waits at. In another state it is empty.
func (r *Runner) Choices() (group dialogue.Group) {
	m, s := r.core.Runner, r.story
	if m.State != machine.AtChoices {
		return group
	}
	p, offers := s.core.Program, m.Offers()
	timed := m.Menu != nil
	group.Choices = s.blocks.choices.Cut(len(offers))
	for i := range offers {
		o, choice := &offers[i], &group.Choices[i]
		template := p.TemplateAt(o.PC)
		timed = timed || template.Extra.Timed
		choice.Index, choice.Available, choice.Hidden = i, o.Available, o.Hidden
		choice.Origin, choice.Tags = dialogue.Origin(program.OriginAt(p, o.PC)), dialogue.Tags(template.Extra.Tags)
		if !o.Blank {
			s.print(&choice.Speech, &template, o.Values, r.translation(i))
		}
		if t := r.core.Translator; t != nil {
			s.reword(&choice.Speech, o.PC, translationAt(t.Stop, i))
		}
	}
	group.Shuffle = m.Shuffles()
	if timed {
		group.Seconds, group.Default = m.TimeLimit()
	}
	return group
}

// Command returns the command that the runner waits at. In another state it is empty.
func (r *Runner) Command() (command dialogue.Command) {
	m := r.core.Runner
	if m.State != machine.AtCommand {
		return command
	}
	name, await := machine.CommandAt(m.Story.Program, m.PC)
	command = r.story.command(resume.Command{Name: name, Args: m.Stack, Await: await, Origin: program.OriginAt(m.Story.Program, m.PC)})
	command.WantsAnswer = await && m.WantsAnswer()
	return command
}

// Pause returns the pause that the runner waits at. In another state it is empty.
func (r *Runner) Pause() (pause dialogue.Pause) {
	if r.core.State == machine.AtPause {
		pause.Seconds, pause.Unskippable = r.core.Pause()
	}
	return pause
}

// Cleared returns what the clear that the runner waits at empties. In another state it is 0.
func (r *Runner) Cleared() dialogue.Stage {
	if r.core.State != machine.AtClear {
		return 0
	}
	return dialogue.Stage(r.core.Cleared())
}

func (s *Story) fillLine(line *dialogue.Line, pc int32, values []value.Value, translated *translate.Speech) {
	p := s.core.Program
	line.Origin = dialogue.Origin(program.OriginAt(p, pc))
	template := p.TemplateAt(pc)
	extra := template.Extra
	line.Tags = dialogue.Tags(extra.Tags)
	line.Append, line.Spaced, line.NoWait = extra.Append, extra.Spaced, extra.NoWait
	s.print(&line.Speech, &template, values, translated)
	if extra.Varies {
		line.Variants.Script = p.Variant(&template, values)
	}
}

// continueLine gives words that continue a line the speaker on the stage, and drops
// the space before them if they start with closing punctuation. Any other line stays as it is.
func (s *Story) continueLine(line *dialogue.Line, pc int32, stage []machine.Line) {
	template := s.core.Program.TemplateAt(pc)
	if !template.Extra.Continues {
		return
	}
	line.Speaker = s.core.Speaker(&template, nil, stage)
	line.SpeakerName = cmp.Or(line.SpeakerName, line.Speaker)
	first, _ := utf8.DecodeRuneInString(line.Text)
	if unicode.In(first, unicode.Pe, unicode.Pf, unicode.Terminal_Punctuation) || first == '…' {
		line.Spaced = false
	}
}

// print gives a speech its speaker, and the script's words unless its translation is to replace them.
func (s *Story) print(speech *dialogue.Speech, template *program.Template, values []value.Value, translated *translate.Speech) {
	p, printer := s.core.Program, &s.core.Printer
	speaker := printer.Speaker(p, template, values)
	speech.Speaker, speech.SpeakerName = speaker, speaker
	if !translated.HasText {
		text, markup := printer.Text(p, template, values)
		speech.Text, speech.Markup = text, dialogue.Markup(markup)
	}
}

var untranslated = &translate.Speech{}

// translation returns that of the stop's line, or of one of its choices.
func (r *Runner) translation(index int) *translate.Speech {
	if t := r.core.Translator; t != nil {
		return translationAt(t.Stop, index)
	}
	return untranslated
}

func translationAt(translations []translate.Speech, index int) *translate.Speech {
	if index < len(translations) {
		return &translations[index]
	}
	return untranslated
}

// reword gives the speech at pc its translation, and returns its variant. Without one, its origin tells the scripts' own language.
func (s *Story) reword(speech *dialogue.Speech, pc int32, translated *translate.Speech) (variant uint16) {
	if translated.HasName {
		speech.SpeakerName = translated.Name
	}
	if translated.HasText {
		speech.Text, speech.Markup = translated.Text, dialogue.Markup(translated.Markup)
	} else {
		speech.Origin = dialogue.Origin(program.OriginAt(s.core.Program.Base(), pc))
	}
	return translated.Variant
}

func (s *Story) command(c resume.Command) dialogue.Command {
	form := program.FormOf(c.Origin)
	if form == value.AsText && len(c.Args) == 1 {
		c.Name, c.Args = value.SplitCommand(c.Args[0].String())
	}
	args := s.blocks.arguments.Cut(len(c.Args))
	for i, arg := range c.Args {
		if form == value.AsWords {
			arg = s.blocks.words.Of(arg)
		}
		args[i] = dialogue.Value(arg)
	}
	return dialogue.Command{Name: c.Name, Args: args, Words: form != value.AsValues, Await: c.Await, Origin: dialogue.Origin(c.Origin)}
}
