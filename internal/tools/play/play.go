// Package play drives a runner with no game: every command is accepted, and
// every wait ends at once. It turns stops into events, as JSON or as text.
package play

import (
	"fmt"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// MaxCommands bounds the commands, pauses and clears with no line or group between them.
const MaxCommands = 100_000

// Player watches and answers a play.
type Player struct {
	// Show is told of each event but an error. Its own error ends the play.
	Show func(Event) error
	// Choose returns the index of a choice in the group just shown, or false to stop there.
	Choose func(group Event) (index int, ok bool)
}

// Play shows the stop that a runner waits at, and goes on until the dialogue
// ends or Choose stops it. It returns a run-time error or a refused choice as a
// [*dialogue.Error].
func (p Player) Play(r *runner.Runner) error {
	for commands := 0; ; {
		event := Current(r)
		commands++
		if event.Kind == Line || event.Kind == Choices || event.Kind == Finished {
			commands = 0
		} else if commands > MaxCommands {
			return TooManyCommands(r)
		}
		err := p.Show(event)
		switch {
		case err != nil || event.Kind == Finished:
			return err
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

// TooManyCommands returns the error for a runner that has passed [MaxCommands].
func TooManyCommands(r *runner.Runner) *dialogue.Error {
	file, _, line := r.Command().Position()
	return &dialogue.Error{Code: "step-limit", File: file, Line: line,
		Message: fmt.Sprintf("the script gave %d commands without a line or a choice; look for a loop that never ends", MaxCommands)}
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
