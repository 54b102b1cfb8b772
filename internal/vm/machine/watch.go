package machine

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Change tells of a variable whose value has changed.
type Change struct {
	Variable
	Old, New value.Value
}

// Variable names a variable. Owner is nil for a shared one.
type Variable struct {
	Owner *Runner
	Name  string
}

// Journal hears of each write before it happens, so that it can be taken back.
type Journal interface {
	WritingVariable(v Variable, old value.Value)
	WritingCell(cell int32)
}

type observer struct{ notify func(Change) }

// watchers is who hears of a story's writes, and what they have still to be told.
type watchers struct {
	journal   Journal
	observers []*observer
	// unwatched is how many of a frame's slots can be written with nobody told.
	unwatched int
	// changes holds the variables written since observers were last told, with
	// what each held before. listed keeps one from being there twice.
	changes    []Change
	listed     map[Variable]bool
	announcing bool
	// mover is the runner whose move is being announced.
	mover *Runner
}

// Observe calls notify for each variable that changes, until cancel is called.
func (s *Story) Observe(notify func(Change)) (cancel func()) {
	added := &observer{notify}
	s.observers = append(s.observers, added)
	if s.listed == nil {
		s.listed = map[Variable]bool{}
	}
	s.watch()
	return func() {
		added.notify = nil
		s.observers = slices.DeleteFunc(slices.Clone(s.observers), func(o *observer) bool { return o == added })
		s.watch()
	}
}

// Observed reports whether the story has an observer.
func (s *Story) Observed() bool { return len(s.observers) > 0 }

// Journal returns the story's journal, or nil.
func (s *Story) Journal() Journal { return s.journal }

// SetJournal gives the story a journal or, with nil, none.
func (s *Story) SetJournal(journal Journal) {
	s.journal = journal
	s.watch()
}

// watch sends every write to a variable through [Story.Note], if anyone needs to know of it.
func (s *Story) watch() {
	s.unwatched = len(s.Program.Frame)
	if s.Observed() || s.journal != nil {
		s.unwatched = program.Temps
	}
}

// Note is called before each write to a variable, with what it holds.
func (s *Story) Note(owner *Runner, name string, old value.Value) {
	v := Variable{owner, name}
	if s.journal != nil {
		s.journal.WritingVariable(v, old)
	}
	if s.Observed() && !value.IsHidden(name) && !s.listed[v] {
		s.listed[v] = true
		s.changes = append(s.changes, Change{Variable: v, Old: old})
	}
}

// Announce tells the observers. What they change in turn is told after the rest.
func (s *Story) Announce() {
	if s.announcing {
		return
	}
	s.announcing = true
	defer func() {
		clear(s.changes)
		clear(s.listed)
		s.changes = s.changes[:0]
		s.announcing = false
	}()
	for i := 0; i < len(s.changes); i++ {
		change := s.changes[i]
		delete(s.listed, change.Variable)
		change.New = s.Variable(change.Name)
		if change.Owner != nil {
			change.New = change.Owner.Variable(change.Name)
		}
		for _, o := range s.observers {
			if o.notify != nil && !change.New.Equal(change.Old) {
				o.notify(change)
			}
		}
	}
}

func (r *Runner) announceMove() {
	s := r.Story
	defer func(outer *Runner) { s.mover = outer }(s.mover)
	s.mover = r
	s.Announce()
}

// StopIsUnseen reports whether observers are being told of the runner's move, which comes before the game sees its stop.
func (r *Runner) StopIsUnseen() bool { return r.Story.mover == r }
