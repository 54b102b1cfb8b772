package runner

import (
	"cmp"
	"log/slog"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
)

// StoryOptions configures a [Story]. The zero value works.
type StoryOptions struct {
	Host Host
	// StepLimit bounds the assignments, tests, jumps and returns between two
	// stops. The default is 100,000.
	StepLimit int
	// DepthLimit bounds the detours and calls that wait. The default is 10,000.
	DepthLimit int
	// Logger takes warnings. The default is [slog.Default].
	Logger *slog.Logger
}

// Story is one playthrough of a project: its shared variables, what it
// remembers, and its runners.
type Story struct {
	program *program.Program
	options StoryOptions
	runners []*Runner

	// table holds the constants, then by slot the shared variables, so that
	// table[origin+operand] reads either.
	table  []value.Value
	origin int
	// unwatched is how many of a frame's slots can be written with nobody told.
	unwatched int
	// cells is the memory of visits, onces and picks.
	cells     []int64
	functions []function
	// arguments holds those of the game's functions that are running.
	arguments []dialogue.Value

	observers []*observer
	changes   changes
	printer   printer

	// index is made by the first save or load.
	index *align.Index
	kept  kept
	// restoring is set while runners are put back, and recording while one with a history moves.
	restoring bool
	recording *Runner
}

// NewStory returns a story at its beginning. The options may be nil.
func NewStory(project *dialogue.Project, options *StoryOptions) *Story {
	s := &Story{}
	if options != nil {
		s.options = *options
	}
	s.options.StepLimit = cmp.Or(max(s.options.StepLimit, 0), 100_000)
	s.options.DepthLimit = cmp.Or(max(s.options.DepthLimit, 0), 10_000)
	s.reset(bridge.Program(project))
	s.warnOfBrokenEntries()
	return s
}

// reset gives the story a program, with that program's defaults and no memory.
func (s *Story) reset(p *program.Program) {
	s.program, s.origin = p, len(p.Constants)
	s.table = make([]value.Value, s.origin+program.Temps+len(p.Variables))
	for i, constant := range p.Constants {
		s.table[s.origin+^i] = constant
	}
	for i, variable := range p.Variables {
		if variable.Shared {
			s.table[s.origin+program.Temps+i] = variable.Default
		}
	}
	s.cells = make([]int64, len(p.Cells))
	s.functions = make([]function, len(p.Callees))
	s.printer = printer{} // its blocks would keep the old program alive
	s.watch()
}

// Project returns the project that the story plays.
func (s *Story) Project() *dialogue.Project { return bridge.Project(s.program) }

// remember is the one place where memory is written.
func (s *Story) remember(cell int32, content int64) {
	if s.recording != nil {
		s.recording.journalCell(cell)
	}
	s.cells[cell] = content
}

func (s *Story) logger() *slog.Logger { return cmp.Or(s.options.Logger, slog.Default()) }
