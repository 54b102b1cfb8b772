package runner

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/align"
	"github.com/ebreplique/replique/internal/program"
	"github.com/ebreplique/replique/internal/save"
)

// MaxSaveSize bounds the bytes of a save.
const MaxSaveSize = save.MaxSize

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
	return encode(saved)
}

func encode(saved *save.Story) ([]byte, error) {
	slices.SortFunc(saved.Runners, func(a, b *save.Runner) int { return cmp.Compare(a.Key, b.Key) })
	for i := 1; i < len(saved.Runners); i++ {
		if key := saved.Runners[i].Key; key == saved.Runners[i-1].Key {
			return nil, duplicateKey(key)
		}
	}
	data, err := save.Encode(saved)
	if err != nil {
		return nil, &dialogue.Error{Code: "save-too-large", Message: fmt.Sprintf("the save cannot be written: %v", err)}
	}
	return data, nil
}

func duplicateKey(key save.Text) error {
	return &dialogue.Error{Code: "duplicate-runner-key", Message: fmt.Sprintf(
		"two runners have the key `%s`; give each a key of its own, or mark one as transient", key)}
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
