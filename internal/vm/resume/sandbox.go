package resume

import (
	"slices"
	"strconv"

	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// SaveDialogues returns the runners that are playing, transient ones included,
// and a save of them alone. In that, each one's key is its index in the list.
func (s *Story) SaveDialogues() (playing []*machine.Runner, data []byte, err error) {
	saved, w := s.snapshot(), s.newRecorder(s.fingerprints())
	saved.Runners = nil
	for _, r := range s.runners {
		if r.Running() {
			recorded := r.snapshot(w, r.progress(), saved.Variables)
			recorded.Key = save.TextOf(strconv.Itoa(len(playing)))
			playing, saved.Runners = append(playing, r.Runner), append(saved.Runners, recorded)
		}
	}
	data, err = save.Write(saved)
	return playing, data, err
}

// WaitingDialogues returns, sorted, the keys under which a dialogue waits for a runner.
func (s *Story) WaitingDialogues() (keys []string) {
	for key, saved := range s.kept.runners {
		if saved.At != nil {
			keys = append(keys, key.String())
		}
	}
	slices.Sort(keys)
	return keys
}
