package resume

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// State belongs to a key, and a runner only borrows it. While no runner has the
// key, its state waits in kept.runners, in the form that a save gives it.

// hold counts a runner among those that have its key.
func (s *Story) hold(r *Runner) {
	if r.Transient {
		return
	}
	if s.holders == nil {
		s.holders = map[string]int{}
	}
	s.holders[r.Key]++
	s.KeyClash = s.KeyClash || s.holders[r.Key] == 2
}

// SharedKeys returns, sorted, the keys that several runners have.
func (s *Story) SharedKeys() (keys []string) {
	for key, count := range s.holders {
		if count > 1 {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// claim takes the state that waits for a runner, or returns nil.
func (s *Story) claim(r *Runner) *save.Runner {
	if len(s.kept.runners) == 0 || r.Transient {
		return nil
	}
	key := save.TextOf(r.Key)
	if s.kept.runners[key] == nil && r.KeyGiven {
		key = cmp.Or(s.kept.formerKeys[key], key)
	}
	saved := s.kept.runners[key]
	delete(s.kept.runners, key)
	return saved
}

// takeOver gives an idle runner a state that has waited for it. What it has written itself stays.
func (r *Runner) takeOver(saved *save.Runner) {
	own := r.ownVariables()
	for name, v := range saved.Variables {
		if _, written := own[name]; !written {
			own[name] = v
		}
	}
	r.setOwnVariables(own)
	r.addOwnMemory(saved.Memory)
	r.story.whileRestoring(func(l *locator) { r.setReport(r.resume(l, saved, loaded)) })
}

// Close removes the runner from its story. Under a key that the game gave, it
// leaves its state behind. Under any key, a state that is still [Runner.AsLoaded]
// goes back, dialogue and all, as if the runner had left before the load.
//
// If an unused runner has the key already, that heir takes the state and is returned.
func (r *Runner) Close() (heir *Runner) {
	if r.Closed() {
		return nil
	}
	s, asLoaded := r.story, r.AsLoaded()
	last := len(s.runners) - 1
	s.runners[r.index], s.runners[last].index = s.runners[last], r.index
	s.runners[last] = nil
	s.runners = s.runners[:last]
	r.index = program.None
	defer r.Stop()
	if r.Transient {
		return nil
	}
	s.holders[r.Key]--
	if s.holders[r.Key] == 0 {
		delete(s.holders, r.Key)
	}
	if !asLoaded && !r.KeyGiven {
		return nil
	}
	if !asLoaded {
		r.Stop()
	}
	saved := r.snapshot(s.newRecorder(s.fingerprints()), r.progress(), save.Variables{})
	if s.holders[r.Key] == 0 {
		s.kept.wait(saved)
		return nil
	}
	for _, other := range s.runners {
		if other.Key == r.Key && !other.Transient && other.Moves == other.blankAt {
			other.takeOver(saved)
			return other
		}
	}
	return nil
}

func (k *kept) wait(saved *save.Runner) {
	if k.runners == nil {
		k.runners = map[save.Text]*save.Runner{}
	}
	k.runners[saved.Key] = saved
}

// AsLoaded reports whether the runner has not moved since a save gave it its state.
func (r *Runner) AsLoaded() bool { return r.LoadedAt == r.Moves }

// Forget drops the state of a key. A runner that has the key starts afresh.
func (s *Story) Forget(key string) {
	s.claim(&Runner{Key: key, KeyGiven: true})
	if s.holders[key] == 0 {
		return
	}
	runners := slices.DeleteFunc(slices.Clone(s.runners), func(r *Runner) bool { return r.Key != key || r.Transient })
	tell := s.watchVariables(runners)
	for _, r := range runners {
		r.Empty(machine.Idle)
		r.setOwnVariables(nil)
		r.startAfresh()
	}
	tell()
}

// startAfresh gives the runner the generator of a new one, and lets it take over a state as a new one may.
func (r *Runner) startAfresh() {
	r.Random = save.NewRandom(r.Seed)
	r.Start = nil
	r.OwnCells = nil
	r.LoadedAt, r.blankAt = never, r.Moves
}

// followFiles gives the keys that are paths of scripts the paths that those have
// moved to, and on a reload the runners too.
func (s *Story) followFiles(saved *save.Story, match []*program.Node, why cause) {
	moved := s.movedFiles(saved, match)
	s.kept.formerKeys = map[save.Text]save.Text{}
	for _, key := range slices.Sorted(maps.Keys(s.kept.runners)) {
		waiting := s.kept.runners[key]
		if to := save.TextOf(moved(key.String())); s.kept.runners[to] == nil {
			delete(s.kept.runners, key)
			if waiting.FormerKey == "" {
				waiting.FormerKey = key
			}
			waiting.Key = to
			s.kept.wait(waiting)
		}
		if waiting.FormerKey != "" {
			s.kept.formerKeys[waiting.FormerKey] = waiting.Key
		}
	}
	if why != reloaded {
		return
	}
	clear(s.holders)
	for _, r := range s.runners {
		r.File = moved(r.File)
		if !r.KeyGiven {
			r.Key = r.File
		}
		s.hold(r)
	}
}

// movedFiles returns a function that gives today's path for a script's saved
// one, and any other text as it is. A script that is gone has moved to the file
// that has most of its visited nodes or, failing that, to the only one of its
// name. A file that the save knows as a script of its own cannot be it.
func (s *Story) movedFiles(saved *save.Story, match []*program.Node) func(string) string {
	p := s.Program
	known, votes := map[string]bool{}, map[string]map[string]int{}
	for i, node := range saved.Nodes {
		from := node.File.String()
		known[from] = true
		if match[i] != nil && p.FindFile(from) == nil {
			if votes[from] == nil {
				votes[from] = map[string]int{}
			}
			votes[from][p.Files[match[i].File].Path]++
		}
	}
	for _, runner := range saved.Runners {
		known[runner.Key.String()] = true
	}
	byName := map[string][]string{}
	for _, script := range p.ScriptPaths() {
		byName[path.Base(script)] = append(byName[path.Base(script)], script)
	}
	return func(from string) string {
		to, most := from, 0
		if namesakes := byName[path.Base(from)]; len(namesakes) == 1 && !known[namesakes[0]] {
			to = namesakes[0]
		}
		for file, count := range votes[from] {
			if !known[file] && (count > most || count == most && file < to) {
				to, most = file, count
			}
		}
		return to
	}
}
