package runner

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
)

// kept is what a save held and today's story has no place for. Later saves hold it too.
type kept struct {
	variables save.Variables
	nodes     []save.Node
	blocks    []save.Block
	// departures tells the runners of the save which commands have left a visited node.
	departures *align.Departures
	// runners wait for a runner to be made under their key.
	runners map[save.Text]*save.Runner
}

// fingerprints returns those of the scripts as they are written.
func (s *Story) fingerprints() *align.Index {
	if s.index == nil {
		s.index = align.NewIndex(s.program)
	}
	return s.index
}

// Save returns the story and its runners as JSON, but for transient runners. It
// works at any moment: a runner inside a function is saved at the start of its
// statement. It fails if two runners have one key.
func (s *Story) Save() ([]byte, error) {
	if s.restoring {
		return nil, busy("saved")
	}
	saved := s.snapshot()
	w := newRecorder(s.fingerprints())
	for _, r := range s.runners {
		if !r.transient {
			saved.Runners = append(saved.Runners, r.snapshot(w, r.progress(), saved.Variables))
		}
	}
	data, err := save.Write(saved)
	return data, bridge.Error(err)
}

// snapshot records all of the story but the runners that it has.
func (s *Story) snapshot() *save.Story {
	saved := &save.Story{Nodes: s.saveMemory(), Unplaced: s.kept.blocks, Runners: slices.Collect(maps.Values(s.kept.runners))}
	s.saveVariables(saved)
	return saved
}

// snapshot records the runner. In the middle of a statement it takes back what that has done, in shared too.
func (r *Runner) snapshot(w *recorder, progress Progress, shared save.Variables) *save.Runner {
	now, own := r.now(), r.ownVariables()
	if now.state == Stepping {
		if own == nil {
			own = save.Variables{}
		}
		for _, e := range r.effectsSoFar() {
			if now.random = e.random; e.slot == 0 {
				continue
			}
			variable, holder := &r.story.program.Variables[e.slot-program.Temps], own
			if variable.Shared {
				holder = shared
			}
			holder[save.TextOf(variable.Name)] = save.Value{Value: e.old}
		}
	}
	saved := w.runner(now, progress)
	saved.Key, saved.Variables = save.TextOf(r.key), own
	return saved
}

func busy(done string) error {
	return &dialogue.Error{Code: "story-busy", Message: "the story cannot be " + done + " while it evaluates this expression; do it once the call has returned"}
}

// checkAtRest refuses to replace the state under a runner that is using it.
func (s *Story) checkAtRest(done string) error {
	if s.restoring || slices.ContainsFunc(s.runners, func(r *Runner) bool { return r.state == Stepping }) {
		return busy(done)
	}
	return nil
}
