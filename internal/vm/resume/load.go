package resume

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/internal/vm/translate"
)

// cause says why a story is put back, as a word for messages.
type cause string

const (
	loaded     cause = "loaded"
	reloaded   cause = "reloaded"
	translated cause = "translated"
	rewound    cause = "rewound"
)

// maxRedeclared bounds the values that a load writes into runners because their defaults have changed.
const maxRedeclared = 1 << 22

// Load replaces the story's state with a save's, and returns the runners' reports. An error changes nothing.
func (s *Story) Load(data []byte) ([]Report, error) {
	if err := s.checkAtRest(loaded); err != nil {
		return nil, err
	}
	saved, err := save.Decode(data)
	if err == nil && (len(redeclared(saved, s.Program))+unshared(saved, s.Program))*len(saved.Runners) > maxRedeclared {
		err = errors.New("too many of its runners' variables are no longer declared as they were")
	}
	if err != nil {
		return nil, save.Refuse(err)
	}
	byKey := make(map[save.Text]*save.Runner, len(saved.Runners))
	for _, runner := range saved.Runners {
		byKey[runner.Key] = runner
		for _, ref := range runner.Needs() {
			if file := s.Program.FindFile(ref.Outline.File.String()); file != nil && len(file.Errors) > 0 {
				return nil, machine.BrokenScript(file.Path, "the save needs this script, which has errors", file.Errors)
			}
		}
	}
	if err := s.openGame(saved); err != nil {
		return nil, err
	}
	taken := make([]*save.Runner, len(s.runners))
	for i, r := range s.runners {
		if key := save.TextOf(r.Key); !r.Transient {
			taken[i] = byKey[key]
			delete(byKey, key)
		}
	}
	s.kept.runners = byKey
	return s.restore(s.Program, saved, taken, loaded), nil
}

// unshared counts the saved shared variables that are now each runner's own.
func unshared(saved *save.Story, p *program.Program) (count int) {
	for name := range saved.Variables {
		if now := declarationOf(p, name.String()); now.Name != "" && !now.Shared {
			count++
		}
	}
	return count
}

// Reload makes the story play another version of its scripts, in its language if that version has it.
func (s *Story) Reload(p *program.Program) ([]Report, error) {
	if errs := p.NewErrors(s.Program); len(errs) > 0 {
		return nil, machine.BrokenScript(errs[0].File, "the edit has errors, so the old scripts play on", errs)
	}
	if t := s.Program.Translation; t != nil && p.Translation == nil {
		if inLanguage, err := p.Locale.Translate(t.Language); err == nil {
			p = inLanguage
		}
	}
	return s.swap(p, reloaded)
}

// Translate makes the story play a program that differs from its own only in language.
func (s *Story) Translate(p *program.Program) ([]Report, error) { return s.swap(p, translated) }

// swap saves the story in memory, transient runners included, and restores it
// with another program. A translation has the same statements and cells, so then
// nothing is aligned, and runners can still be rewound.
func (s *Story) swap(p *program.Program, why cause) ([]Report, error) {
	if err := s.checkAtRest(why); err != nil {
		return nil, err
	}
	var saved *save.Story
	w := s.newRecorder(nil)
	if why == translated {
		saved = &save.Story{}
		s.saveVariables(saved)
	} else {
		saved, w.index = s.snapshot(), s.fingerprints()
	}
	taken := make([]*save.Runner, len(s.runners))
	for i, r := range s.runners {
		taken[i] = r.snapshot(w, max(r.progress(), Waiting), saved.Variables)
	}
	saved.Runners = slices.Concat(taken, saved.Runners)
	reports := s.restore(p, saved, taken, why)
	translate.WarnOfBrokenEntries(s.Story)
	return reports, nil
}

// restore gives the story a program and a saved state. Each runner takes the saved one at its index, or none.
func (s *Story) restore(p *program.Program, saved *save.Story, taken []*save.Runner, why cause) (reports []Report) {
	runners, cells := slices.Clone(s.runners), s.Cells
	tell := s.watchVariables(runners)
	if why == reloaded {
		s.Index = align.NewIndex(p)
	}
	if why != translated {
		s.adjustments = nil
	}
	s.Reset(p)
	s.loadVariables(saved)
	if why == translated {
		copy(s.Cells, cells)
	} else {
		match := s.matchNodes(saved)
		s.followFiles(saved, match, why)
		s.followStarts(saved)
		s.loadMemory(saved, match)
		s.noteDepartures(saved, match)
	}
	for i, r := range runners {
		if taken[i] == nil {
			taken[i] = s.claim(r) // its script may have moved
		}
		var own save.Variables
		r.OwnCells = nil
		if taken[i] != nil {
			r.addOwnMemory(taken[i].Memory)
			own = taken[i].Variables
		} else {
			r.startAfresh()
		}
		r.setOwnVariables(own)
		r.Empty(machine.Idle)
		r.setFollowers()
		if r.history != nil && why != translated {
			r.history.count = 0
		}
	}
	s.whileRestoring(func(l *locator) {
		for i, r := range runners {
			var report Report
			if taken[i] != nil && !r.Closed() {
				report = r.resume(l, taken[i], why)
			}
			r.setReport(report)
			if r.Report != nil {
				reports = append(reports, report)
			}
		}
	})
	tell()
	slices.SortStableFunc(reports, func(a, b Report) int { return cmp.Compare(a.Key, b.Key) })
	return reports
}

// whileRestoring keeps the game's functions, which new expressions may call, from saving or loading half a state.
func (s *Story) whileRestoring(resume func(*locator)) {
	defer func(was bool) { s.restoring = was }(s.restoring)
	s.restoring = true
	resume(s.newLocator())
}

// matchNodes returns what each saved node has become, and gives the outlines today's names.
func (s *Story) matchNodes(saved *save.Story) []*program.Node {
	type name struct{ file, node save.Text }
	olds, indexes := make([]align.OldNode, len(saved.Nodes)), make(map[name]int, len(saved.Nodes))
	for i, node := range saved.Nodes {
		olds[i] = align.OldNode{File: node.File.String(), Name: node.Name.String(), Sketch: node.Sketch.Sketch}
		indexes[name{node.File, node.Name}] = i
	}
	outlines := map[*save.Outline]int{}
	for _, runner := range saved.Runners {
		for _, ref := range runner.Refs() {
			outline, statements := ref.Outline, align.Outline(ref.Outline.Statements)
			i, known := indexes[name{outline.File, outline.Name}]
			if !known {
				i = len(olds)
				olds = append(olds, align.OldNode{File: outline.File.String(), Name: outline.Name.String(), Sketch: new(statements.Sketch(0))})
				indexes[name{outline.File, outline.Name}] = i
			}
			olds[i].Outline, outlines[outline] = statements, i
		}
	}
	index := s.fingerprints()
	match := index.MatchNodes(olds)
	for outline, i := range outlines {
		if node := match[i]; node != nil {
			outline.File, outline.Name = save.TextOf(index.Program.Files[node.File].Path), save.TextOf(node.Name)
		}
	}
	return match
}

// noteDepartures tells each runner in mid-dialogue what has left the visited nodes. Later saves know those
// nodes only as they are today, so a runner that is absent carries this with it until it is resumed.
func (s *Story) noteDepartures(saved *save.Story, match []*program.Node) {
	if !slices.ContainsFunc(saved.Runners, func(r *save.Runner) bool { return r.At != nil }) {
		return
	}
	index, departures := s.fingerprints(), align.Departures{}
	olds := make([]align.OldNode, len(saved.Nodes))
	for i, node := range saved.Nodes {
		if _, broken := index.Named(node.File.String(), node.Name.String()); !broken {
			index.AddDepartures(departures, node.Sketch.Sketch, node.Marks, match[i])
			olds[i] = align.OldNode{File: node.File.String(), Name: node.Name.String()}
		}
	}
	for _, transfers := range index.Transfers(align.Census(saved.Census), olds, match) {
		maps.Copy(departures, transfers)
	}
	for _, runner := range saved.Runners {
		if runner.At != nil {
			runner.Departures = departures.With(runner.Departures)
		}
	}
}

func busy(done cause) error {
	return &diag.Failure{Code: "story-busy", Message: "the story cannot be " + string(done) + " while it evaluates this expression; do it once the call has returned"}
}

// checkAtRest refuses to replace the state under a runner that is using it.
func (s *Story) checkAtRest(why cause) error {
	if s.restoring || slices.ContainsFunc(s.runners, func(r *Runner) bool { return r.State == machine.Stepping }) {
		return busy(why)
	}
	return nil
}
