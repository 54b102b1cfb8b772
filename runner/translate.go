package runner

import (
	"errors"
	"fmt"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
)

// Language returns the BCP 47 tag of the language that the story plays in.
func (s *Story) Language() string { return s.Project().Language() }

// SetLanguage makes the story play in a language, such as "pt-BR", or in the
// one that it falls back to. Each runner stays at its stop, which now reads in
// that language. Nothing runs twice, and play is the same in every language.
//
// The language's files are read now, unless [dialogue.Project.Translate] has
// read them. It fails with unknown-language, and then nothing has changed.
func (s *Story) SetLanguage(language string) error {
	p, err := s.program.Locale.Translate(language)
	if err != nil || p == s.program {
		return bridge.Error(err)
	}
	if _, err = s.reload(p, dialogue.Translated); err == nil {
		s.warnOfBrokenEntries()
	}
	return err
}

// inLanguage returns another version of the scripts in the story's language, if it still has that.
func (s *Story) inLanguage(p *program.Program) *program.Program {
	if t := s.program.Translation; t != nil && p.Translation == nil {
		if translated, err := p.Locale.Translate(t.Language); err == nil {
			return translated
		}
	}
	return p
}

func (s *Story) warnOfBrokenEntries() {
	const most = 20 // `replique check` lists them all
	if t := s.program.Translation; t != nil {
		for _, d := range t.Errors[:min(len(t.Errors), most)] {
			s.logger().Warn("ebreplique: " + d.String())
		}
	}
}

// translation is a runner's stop in the story's language. The scripts' own text
// is evaluated all the same, so that play does not depend on the language.
type translation struct {
	// speeches holds the line, or each choice.
	speeches []reworded
	// evaluated holds what the translations computed for themselves, for a save. A stop never reuses another's.
	evaluated []save.Insert

	// These are set while the stop is translated: what a save had evaluated, and
	// the language and the source's values of the text at hand.
	kept     map[uint32][]value.Value
	language string
	held     []value.Value
	// values is memory for one text's inserts.
	values []value.Value
}

// reworded is what differs from the script in a speech.
type reworded struct {
	name, text       string
	markup           value.Markup
	hasName, hasText bool
}

// translateStop translates the line or the choices that the runner has come to, if any.
func (r *Runner) translateStop(kept []save.Insert) {
	if r.state != AtLine && r.state != AtChoices {
		return
	}
	if r.record().translation == nil {
		r.records.translation = &translation{}
	}
	t, random, budget := r.records.translation, r.random, r.budget
	t.speeches, t.evaluated, t.kept = t.speeches[:0], nil, nil
	if len(kept) > 0 {
		t.kept = map[uint32][]value.Value{}
		for _, insert := range kept {
			t.kept[insert.Expression] = append(t.kept[insert.Expression], insert.Value.Value)
		}
	}
	defer func() { r.random, r.budget, t.language, t.held = random, budget, "", nil }()
	if r.state == AtLine {
		t.speeches = append(t.speeches, r.translateSpeech(offer{pc: r.pc, values: r.stack}))
		return
	}
	for _, o := range r.stage.offered() {
		if r.state == AtChoices { // a function of the game may stop the runner
			t.speeches = append(t.speeches, r.translateSpeech(o))
		}
	}
}

func (r *Runner) translateSpeech(o offer) (speech reworded) {
	if o.blank {
		return speech
	}
	s, p, state := r.story, r.story.program, r.state
	template := p.TemplateAt(o.pc)
	speaker := p.Speakers[template.Speaker]
	if template.Extra.SpeakerParts.Len() > 0 {
		speaker = s.printAlone(&template, o.values).Speaker
	}
	if wording := p.WordingAt(o.pc); wording != nil {
		speech.text, speech.markup, speech.hasText = r.word(wording, o)
	}
	if wording := p.Translation.Names[speaker]; wording != nil && r.state == state {
		speech.name, _, speech.hasName = r.word(wording, o)
	}
	return speech
}

// word prints a translation. If that fails it says why in the log, and the script's text stays.
func (r *Runner) word(wording *program.Wording, o offer) (text string, markup value.Markup, ok bool) {
	values, err := r.valuesOf(wording, o.values)
	if err == nil {
		speech := r.story.printAlone(&wording.Template, values)
		return speech.Text, value.Markup(speech.Markup), true
	}
	if !errors.Is(err, errInterrupted) {
		origin, failure := program.OriginAt(r.story.program, o.pc), coded(err)
		file, _, line := origin.Position()
		r.story.logger().Warn(fmt.Sprintf("ebreplique: %s:%d: broken-translation: the line `%s` fails in `%s`, and is shown as the script has it: %s: %s",
			file, line, origin.ID(), wording.Language, failure.Code, failure.Message))
	}
	return "", markup, false
}

func (r *Runner) valuesOf(wording *program.Wording, held []value.Value) ([]value.Value, error) {
	if wording.Template.Inserts == 0 {
		return nil, nil
	}
	p, t := r.story.program, r.records.translation
	t.language, t.held, t.values = wording.Language, held, t.values[:0]
	for _, part := range p.Parts[wording.Template.Parts.Start:wording.Template.Parts.End] {
		code, isInsert := part.Insert()
		if !isInsert {
			continue
		}
		if index := wording.Held[len(t.values)]; index != program.None {
			t.values = append(t.values, held[index])
			continue
		}
		v, err := r.evaluateOnce(code)
		if err != nil {
			return nil, err
		}
		t.values = append(t.values, v)
	}
	return t.values, checkPrinted(value.Size(t.values))
}

// evaluateOnce gives an insert of a translation the value that it had when the stop was saved, if it had one.
func (r *Runner) evaluateOnce(code program.Range) (v value.Value, err error) {
	t, expression := r.records.translation, r.story.program.ExpressionOf(code)
	if kept := t.kept[expression]; len(kept) > 0 {
		v, t.kept[expression] = kept[0], kept[1:]
	} else if v, err = r.evaluate(code); err != nil {
		return v, err
	}
	t.evaluated = append(t.evaluated, save.Insert{Expression: expression, Value: save.Value{Value: v}})
	return v, nil
}

// held is [program.HeldFunction].
func (r *Runner) held(args []value.Value) (value.Value, error) {
	index, _ := args[0].AsInt()
	return r.records.translation.held[index], nil
}

// writtenIn returns the language of the text being evaluated.
func (r *Runner) writtenIn() string {
	if r.records != nil && r.records.translation != nil && r.records.translation.language != "" {
		return r.records.translation.language
	}
	return r.story.program.Language
}

// translated returns the translation of the line, or of the choice with an index.
func (r *Runner) translated(index int) reworded {
	if r.records == nil || r.records.translation == nil || index >= len(r.records.translation.speeches) {
		return reworded{}
	}
	return r.records.translation.speeches[index]
}

// reword turns the speech at pc into its translation.
func (s *Story) reword(speech *dialogue.Speech, translated reworded, pc int32) {
	if translated.hasName {
		speech.SpeakerName = translated.name
	}
	if translated.hasText {
		speech.Text, speech.Markup = translated.text, dialogue.Markup(translated.markup)
	} else {
		speech.Origin = dialogue.Origin(program.OriginAt(s.program.Base(), pc))
	}
}

// evaluatedByTranslation returns what the stop's translations computed for themselves.
func (r *Runner) evaluatedByTranslation() []save.Insert {
	if r.story.program.Translation == nil || r.records == nil || r.records.translation == nil {
		return nil
	}
	return r.records.translation.evaluated
}
