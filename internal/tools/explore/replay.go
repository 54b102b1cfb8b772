package explore

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/runner"
)

// Replay makes draws and invented answers come out as in [Fault.Outcomes].
type Replay struct{ oracle *oracle }

// NewReplay returns one that leaves to the game what that answers.
func NewReplay(project *dialogue.Project, game runner.Host, outcomes []int) Replay {
	o := newOracle(study(bridge.Program(project), game, false), game, false)
	for _, outcome := range outcomes {
		o.forks = append(o.forks, fork{outcome: uint32(max(outcome-1, 0))})
	}
	return Replay{o}
}

// Host returns the host for the story.
func (p Replay) Host() runner.Host { return p.oracle.host() }

// Steer is to be called on the story's one runner, before it starts.
func (p Replay) Steer(r *runner.Runner) { p.oracle.attach(r, p.oracle) }

// Answer returns the result of the command that the runner waits at.
func (p Replay) Answer(r *runner.Runner, _ dialogue.Command) (dialogue.Value, error) {
	return p.oracle.answerCommand(r), nil
}
