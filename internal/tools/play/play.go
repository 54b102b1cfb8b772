// Package play drives a runner with no game: every command is accepted, and
// every wait ends at once. It turns stops into events, as JSON or as text.
package play

import (
	"fmt"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/runner"
)

// maxRepeats bounds how often play comes to a stop again with no choice in between.
const maxRepeats = 100_000

// Player watches and answers a play.
type Player struct {
	// Show is told of each event but an error. Its own error ends the play.
	Show func(Event) error
	// Choose returns the index of a choice in the group just shown, or false to stop there.
	Choose func(group Event) (index int, ok bool)
	// Answer gives the result of a command that wants one. If it is nil, or its result is unset, that is the error no-answer.
	Answer func(r *runner.Runner, command dialogue.Command) (dialogue.Value, error)
	// Talks, if above 1, is how often the dialogue is played in a row. Each further talk starts at Node.
	Talks int
	Node  string
}

// Play shows the stop that a runner waits at, and goes on until the dialogue
// ends or Choose stops it. It returns a run-time error or a refused choice as a
// [*dialogue.Error].
func (p Player) Play(r *runner.Runner) error {
	passed, repeats := map[int32]bool{}, 0
	for talk := 1; ; {
		event := Current(r)
		pc := machine.Of(r).PC
		if event.Kind == Choices {
			passed, repeats = map[int32]bool{}, 0
		} else if passed[pc] {
			repeats++
		}
		passed[pc] = true
		if repeats == maxRepeats {
			return endless(r)
		}
		err := p.Show(event)
		switch {
		case err != nil || event.Kind == Finished && talk >= p.Talks:
			return err
		case event.Kind == Finished:
			talk++
			err = r.Start(p.Node)
		case event.Kind == Command && p.Answer != nil && r.Command().WantsAnswer:
			err = p.answer(r)
		case event.Kind != Choices:
			err = r.Advance()
		default:
			index, ok := p.Choose(event)
			if !ok {
				return nil
			}
			err = countFromOne(r.Select(index), index, event)
		}
		if err != nil {
			return err
		}
	}
}

func (p Player) answer(r *runner.Runner) error {
	result, err := p.Answer(r, r.Command())
	if err != nil {
		return err
	}
	return r.Answer(result)
}

// countFromOne words a refused choice for someone who typed its number.
func countFromOne(err error, index int, group Event) error {
	if refusal, ok := err.(*dialogue.Error); ok { //nolint:errorlint // a runner wraps nothing
		switch refusal.Code {
		case dialogue.CodeChoiceOutOfRange:
			refusal.Message = fmt.Sprintf("there is no choice %d: this group's go from 1 to %d", index+1, len(group.Choices))
		case dialogue.CodeChoiceNotAvailable:
			refusal.Message = fmt.Sprintf("choice %d is not available", index+1)
		}
	}
	return err
}

func endless(r *runner.Runner) *dialogue.Error {
	m := machine.Of(r)
	file, _, line := program.OriginAt(m.Story.Program, m.PC).Position()
	return &dialogue.Error{Code: "step-limit", File: file, Line: line,
		Message: fmt.Sprintf("the script repeated %d lines and commands without a choice; look for a loop that never ends", maxRepeats)}
}

// Answers returns a [Player.Choose] that gives these numbers, counted from 1,
// and then asks another, which may be nil.
func Answers(numbers []int, then func(Event) (int, bool)) func(Event) (int, bool) {
	return func(group Event) (int, bool) {
		if len(numbers) > 0 {
			number := numbers[0]
			numbers = numbers[1:]
			return number - 1, true
		}
		if then == nil {
			return 0, false
		}
		return then(group)
	}
}
