// Package translate puts a runner's stops into the story's language.
//
// The machine always evaluates the script's own text, so that play does not
// depend on the language. The translation is made afterwards. For
//
//	script        You have [$gold] coins.
//	translation   Tu as [$gold] [plural($gold, {one: pièce, other: pièces})].
//
// it takes $gold from the values that the stop already holds, and evaluates
// only the call of plural. A translation that fails leaves the script's text.
package translate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// Speech is what a translation changes in a line or a choice.
type Speech struct {
	// Name and Text count only with HasName and HasText. Otherwise the script's own stay.
	Name, Text       string
	Markup           value.Markup
	HasName, HasText bool
	// Variant is the [program.Program.Variant] of Text.
	Variant uint16
	// Evaluated holds the values that the translation computed for itself, for a save.
	Evaluated []save.Insert
}

// Failure tells of a translation that failed, at the place of its line.
type Failure struct {
	File    string
	Line    int
	Cause   diag.Code
	Message string
}

// Translator follows one runner.
type Translator struct {
	// Stop holds the line of the stop, or each of its choices.
	Stop []Speech
	// Stage holds one for each line on the runner's stage, and may go on past them.
	Stage []Speech

	// Failed, if set, is told of each failure in place of the log.
	Failed func(Failure)

	runner *machine.Runner
	// kept holds what a save had evaluated for the stop at hand, by expression.
	kept map[uint32][]value.Value
	// held holds the script's own inserts for the text at hand, and values is memory for the translation's.
	held, values []value.Value
	// source holds the expressions of held, and evaluated is the [Speech.Evaluated] at hand.
	source    []program.Expr
	evaluated []save.Insert
}

// New returns a translator for a runner whose program has a translation. Make it one of the runner's followers.
func New(r *machine.Runner) *Translator { return &Translator{runner: r} }

// Leaving puts the translation of a line on the stage, as the runner is about to do with the line.
func (t *Translator) Leaving() {
	if t.runner.State == machine.AtLine {
		t.Stage = append(t.Stage[:t.runner.LinesKept()], t.Stop[0])
	}
}

// Moved translates the new stop.
func (t *Translator) Moved() { t.Translate(nil) }

// Translate translates the line or the choices that the runner is at, if any.
// An expression that has a kept value is not evaluated again.
func (t *Translator) Translate(kept []save.Insert) {
	r := t.runner
	if r.State != machine.AtLine && r.State != machine.AtChoices {
		return
	}
	t.Stop, t.kept = t.Stop[:0], nil
	if len(kept) > 0 {
		t.kept = map[uint32][]value.Value{}
	}
	for _, insert := range kept {
		t.kept[insert.Expression] = append(t.kept[insert.Expression], insert.Value.Value)
	}
	random := r.Random // a translation's draws must not change the story's
	defer func() { r.Random, r.Language = random, "" }()
	if r.State == machine.AtLine {
		t.add(&machine.Offer{PC: r.PC, Values: r.Stack})
		return
	}
	for _, o := range r.Offers() {
		if r.State == machine.AtChoices { // a function of the game may stop the runner
			t.add(&o)
		}
	}
}

// add translates a choice, or a line in the form of one.
func (t *Translator) add(o *machine.Offer) {
	var speech Speech
	if o.Blank {
		t.Stop = append(t.Stop, speech)
		return
	}
	r := t.runner
	p, state := r.Story.Program, r.State
	template := p.TemplateAt(o.PC)
	wording, name := p.WordingAt(o.PC), p.Translation.Speakers[template.Speaker]
	if template.Extra.SpeakerInserts > 0 || template.Extra.Continues {
		name = p.Translation.Names[r.Story.Speaker(&template, o.Values, r.Stage)]
	}
	r.Focus(o)
	t.held, t.source, t.evaluated = o.Values, p.InsertsOf(&template), nil
	if wording != nil {
		speech.Text, speech.Markup, speech.HasText = t.print(wording, o.PC)
		if speech.HasText && wording.Template.Extra.Varies {
			speech.Variant = p.Variant(&wording.Template, t.values)
		}
	}
	if name != nil && r.State == state {
		speech.Name, _, speech.HasName = t.print(name, o.PC)
	}
	speech.Evaluated = t.evaluated
	t.Stop = append(t.Stop, speech)
}

// print prints a wording. If that fails, it says why in the log.
func (t *Translator) print(wording *program.Wording, pc int32) (text string, markup value.Markup, ok bool) {
	s := t.runner.Story
	if wording.Template.Inserts == 0 { // it has nothing to evaluate, and cannot fail
		text, markup = s.Printer.Text(s.Program, &wording.Template, nil)
		return text, markup, true
	}
	t.runner.Language = wording.Language
	err := t.fill(wording)
	if err == nil && s.Program.IsEmpty(&wording.Template, t.values) {
		err = value.Faultf("broken-translation", "its branches leave it no words, where the script's text has some")
	}
	if err == nil {
		text, markup = s.Printer.Wording(s.Program, wording, t.values)
	} else if !errors.Is(err, machine.ErrInterrupted) {
		t.report(program.OriginAt(s.Program, pc), wording, machine.Coded(err))
	}
	return text, markup, err == nil
}

func (t *Translator) report(origin program.Origin, wording *program.Wording, cause *diag.Failure) {
	f := Failure{Cause: cause.Code}
	f.File, _, f.Line = origin.Position()
	f.Message = fmt.Sprintf("the line `%s` fails in `%s`, and is shown as the script has it: %s: %s", origin.ID(), wording.Language, cause.Code, cause.Message)
	if t.Failed != nil {
		t.Failed(f)
	} else {
		t.runner.Story.Logger().Warn(fmt.Sprintf("ebreplique: %s:%d: broken-translation: %s", f.File, f.Line, f.Message))
	}
}

// fill leaves a wording's inserts in t.values.
func (t *Translator) fill(wording *program.Wording) (err error) {
	t.values = t.values[:0]
	inserts := t.runner.Story.Program.InsertsOf(&wording.Template)
	for i := range inserts {
		insert := &inserts[i]
		var v value.Value
		switch {
		case !insert.Guard.Holds(t.values):
		case wording.Held[i] != program.None:
			v, err = t.heldValue(wording.Held[i])
			v = t.runner.Words().Translated(v)
		default:
			v, err = t.evaluate(insert)
		}
		if err == nil && insert.Tests && v.IsSet() && v.Kind() != value.KindBool {
			err = machine.NotACondition(v)
		}
		if err != nil {
			return err
		}
		t.values = append(t.values, v)
	}
	return machine.CheckPrinted(value.Size(t.values))
}

// evaluate returns the value of an expression that the script's text did not give, and notes it for a save.
func (t *Translator) evaluate(insert *program.Expr) (v value.Value, err error) {
	if kept := t.kept[insert.Hash]; len(kept) > 0 {
		v, t.kept[insert.Hash] = kept[0], kept[1:]
	} else {
		v, err = t.runner.Evaluate(insert.Code)
	}
	if err == nil {
		t.evaluated = append(t.evaluated, save.Insert{Expression: insert.Hash, Value: save.Value{Value: v}})
	}
	return v, err
}

// heldValue returns an insert of the script's text. If its branch was not taken there,
// the same expression in one that was stands in. Failing that, it is evaluated now, and once.
func (t *Translator) heldValue(index int32) (value.Value, error) {
	if t.held[index].IsSet() {
		return t.held[index], nil
	}
	for i, v := range t.held {
		if v.IsSet() && t.source[i].Hash == t.source[index].Hash {
			return v, nil
		}
	}
	v, err := t.evaluate(&t.source[index])
	t.held = slices.Clone(t.held)
	t.held[index] = v
	return v, err
}

// Held is [program.HeldFunction].
func (t *Translator) Held(args []value.Value) (value.Value, error) {
	index, _ := args[0].AsInt()
	return t.heldValue(int32(index))
}

// WarnOfBrokenEntries logs the entries that the story's translation had to leave out.
func WarnOfBrokenEntries(s *machine.Story) {
	const most = 20 // `replique check` lists them all
	if t := s.Program.Translation; t != nil {
		for _, d := range t.Errors[:min(len(t.Errors), most)] {
			s.Logger().Warn("ebreplique: " + d.String())
		}
	}
}
