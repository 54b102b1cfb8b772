package runner

import (
	"errors"
	"slices"
	"sort"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
)

// maxRedeclared bounds the values that a load writes into runners because their defaults have changed.
const maxRedeclared = 1 << 22

// Load replaces the story's state with a save's, which may be of other scripts,
// and reports on each runner that did not simply resume [Exact].
//
// A runner takes the saved state of its key, or is reset if there is none. A
// saved runner with no taker waits for [Story.NewRunner]. No statement runs: a
// runner stands at its stop again, or is [Ready] to be advanced.
//
// The error is a [*dialogue.Error], invalid-save or broken-script, and then nothing has changed.
func (s *Story) Load(data []byte) ([]Resumption, error) {
	if err := s.checkAtRest("loaded"); err != nil {
		return nil, err
	}
	saved, err := save.Decode(data)
	if err == nil && (len(redeclared(saved, s.program))+unshared(saved, s.program))*len(saved.Runners) > maxRedeclared {
		err = errors.New("too many of its runners' variables are no longer declared as they were")
	}
	if err != nil {
		return nil, bridge.Error(save.Refuse(err))
	}
	byKey := make(map[save.Text]*save.Runner, len(saved.Runners))
	for _, runner := range saved.Runners {
		byKey[runner.Key] = runner
		for ref := range runner.Needs() {
			if file := s.program.FindFile(ref.Outline.File.String()); file != nil && len(file.Errors) > 0 {
				return nil, brokenScript(file.Path, "the save needs this script, which has errors", bridge.Diagnostics(file.Errors))
			}
		}
	}
	taken := make([]*save.Runner, len(s.runners))
	for i, r := range s.runners {
		if key := save.TextOf(r.key); !r.transient {
			taken[i] = byKey[key]
			delete(byKey, key)
		}
	}
	s.kept.runners = byKey
	return s.restore(s.program, saved, taken, dialogue.Loaded), nil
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

func brokenScript(file, message string, diagnostics []dialogue.Diagnostic) error {
	return &dialogue.Error{Code: "broken-script", Message: message, File: file, Diagnostics: slices.Clone(diagnostics)}
}

// Reload makes the story play another version of its project, as if it were
// saved and loaded there, transient runners included. A runner at a command
// stays there if it can, and the command is not to be issued again. Nothing
// from before can be rewound. The story keeps its language.
//
// If a script that had no errors has some, Reload fails with broken-script and
// changes nothing.
func (s *Story) Reload(project *dialogue.Project) ([]Resumption, error) {
	p := bridge.Program(project)
	var errs []dialogue.Diagnostic
	for _, file := range p.Files {
		if old := s.program.FindFile(file.Path); old != nil && len(old.Errors) == 0 {
			errs = append(errs, bridge.Diagnostics(file.Errors)...)
		}
	}
	if len(errs) > 0 {
		return nil, brokenScript(errs[0].File, "the edit has errors, so the old scripts play on", errs)
	}
	reports, err := s.reload(s.inLanguage(p), dialogue.Reloaded)
	if err == nil {
		s.warnOfBrokenEntries()
	}
	return reports, err
}

// reload swaps the program. For the cause Translated, its statements, cells and
// their code must be where they were: then nothing is aligned, and rewinding goes on.
// For any other cause it must be the scripts as they are written, which fingerprints are made from.
func (s *Story) reload(p *program.Program, cause dialogue.Cause) ([]Resumption, error) {
	if err := s.checkAtRest(cause.String()); err != nil {
		return nil, err
	}
	var saved *save.Story
	w := newRecorder(nil)
	if cause == dialogue.Translated {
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
	return s.restore(p, saved, taken, cause), nil
}

// restore gives the story a program and a saved state. Each runner takes the saved one at its index, or none.
func (s *Story) restore(p *program.Program, saved *save.Story, taken []*save.Runner, cause dialogue.Cause) (reports []Resumption) {
	runners, cells := slices.Clone(s.runners), s.cells
	tell := s.watchVariables(runners)
	if s.fingerprints(); cause == dialogue.Reloaded {
		s.index = align.NewIndex(p)
	}
	s.reset(p)
	s.loadVariables(saved)
	if cause == dialogue.Translated {
		copy(s.cells, cells)
	} else {
		match := s.matchNodes(saved)
		s.loadMemory(saved, match)
		s.kept.departures = s.fingerprints().Departures(sketchesOf(saved.Nodes), match)
	}
	for i, r := range runners {
		var own save.Variables
		if taken[i] != nil {
			own = taken[i].Variables
		}
		r.setOwnVariables(own)
		if r.empty(Idle); r.records != nil && cause != dialogue.Translated {
			r.forget()
		}
	}
	s.whileRestoring(func(l *locator) {
		for i, r := range runners {
			var report Resumption
			if taken[i] != nil && r.index != program.None {
				report = r.resume(l, taken[i], cause)
			}
			reports = r.setResumption(report, reports)
		}
	})
	tell()
	sort.SliceStable(reports, func(a, b int) bool { return reports[a].Key < reports[b].Key })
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
		for ref := range runner.Refs() {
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

// takeOver gives a new runner the state of the saved one that waits under its key, if any.
func (r *Runner) takeOver() {
	s, key := r.story, save.TextOf(r.key)
	saved := s.kept.runners[key]
	if saved == nil || r.transient {
		return
	}
	delete(s.kept.runners, key)
	r.setOwnVariables(saved.Variables)
	s.whileRestoring(func(l *locator) { r.setResumption(r.resume(l, saved, dialogue.Loaded), nil) })
}
