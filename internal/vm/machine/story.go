package machine

import (
	"cmp"
	"log/slog"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Options configures a [Story]. The zero value works.
type Options struct {
	// StepLimit bounds the steps of one move, and DepthLimit the calls that wait.
	StepLimit, DepthLimit int
	Logger                *slog.Logger
}

// Story is what the runners of one playthrough share.
type Story struct {
	Program *program.Program
	// Cells is the memory of visits, onces and picks. Play writes it through [Runner.Remember].
	Cells   []int64
	Printer program.Printer

	options Options
	// table holds the constants, then by slot the shared variables, so that
	// table[origin+operand] reads either.
	table  []value.Value
	origin int
	// functions holds each callee's function, from its first call on.
	functions []Function
	// warnedOf holds the computed variables whose failure has been logged.
	warnedOf map[string]bool
	watchers
}

// NewStory returns a story at its beginning.
func NewStory(p *program.Program, options Options) *Story {
	options.StepLimit = cmp.Or(max(options.StepLimit, 0), 100_000)
	options.DepthLimit = cmp.Or(max(options.DepthLimit, 0), 10_000)
	s := &Story{options: options}
	s.Reset(p)
	return s
}

// Reset gives the story a program, with that program's defaults and no memory.
func (s *Story) Reset(p *program.Program) {
	s.Program = p
	s.origin = len(p.Constants)
	s.table = make([]value.Value, s.origin+program.Temps+len(p.Variables))
	for i, constant := range p.Constants {
		s.table[s.origin+^i] = constant
	}
	for i, variable := range p.Variables {
		if variable.Shared {
			s.table[s.origin+program.Temps+i] = variable.Default
		}
	}
	s.Cells = make([]int64, len(p.Cells))
	s.functions = make([]Function, len(p.Callees))
	s.Printer = program.Printer{} // its blocks would keep the old program alive
	s.warnedOf = map[string]bool{}
	s.watch()
}

// Logger returns where warnings go.
func (s *Story) Logger() *slog.Logger { return cmp.Or(s.options.Logger, slog.Default()) }
