package runner

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Change tells of a variable whose value has changed.
type Change struct {
	Name string
	// Runner owns the variable. It is nil for a shared one.
	Runner   *Runner
	Old, New dialogue.Value
}

type observer struct{ notify func(Change) }

// changes holds the variables written since observers were last told, each
// once, with what it held before.
type changes struct {
	list       []Change
	listed     map[variableKey]struct{}
	announcing bool
	// mover is the runner whose move is being announced.
	mover *Runner
}

type variableKey struct {
	owner *Runner
	name  string
}

// Observe calls notify for each variable that changes, until cancel is called.
// What a script changes is told when its runner reaches the next stop, once a
// variable however often it was written.
func (s *Story) Observe(notify func(Change)) (cancel func()) {
	added := &observer{notify}
	s.observers = append(s.observers, added)
	s.watch()
	return func() {
		added.notify = nil
		s.observers = slices.DeleteFunc(slices.Clone(s.observers), func(o *observer) bool { return o == added })
		s.watch()
	}
}

// watch sends every write to a variable through [Runner.write], if anything needs to know of it.
func (s *Story) watch() {
	s.unwatched = len(s.program.Frame)
	if len(s.observers) > 0 || s.recording != nil {
		s.unwatched = program.Temps
	}
}

// note hears of each write to a variable, before it happens.
func (s *Story) note(owner *Runner, name string, old value.Value) {
	if s.recording != nil {
		s.recording.journalVariable(variableKey{owner, name}, old)
	}
	if len(s.observers) == 0 || value.IsHidden(name) {
		return
	}
	key := variableKey{owner, name}
	if _, ok := s.changes.listed[key]; ok {
		return
	}
	if s.changes.listed == nil {
		s.changes.listed = map[variableKey]struct{}{}
	}
	s.changes.listed[key] = struct{}{}
	s.changes.list = append(s.changes.list, Change{Name: name, Runner: owner, Old: dialogue.Value(old)})
}

// announce tells the observers. What they change in turn is told after the rest.
func (s *Story) announce() {
	c := &s.changes
	if c.announcing {
		return
	}
	c.announcing = true
	defer func() {
		clear(c.list)
		clear(c.listed)
		c.list, c.announcing = c.list[:0], false
	}()
	for i := 0; i < len(c.list); i++ {
		change := c.list[i]
		delete(c.listed, variableKey{change.Runner, change.Name})
		if change.New = s.Variable(change.Name); change.Runner != nil {
			change.New = change.Runner.Variable(change.Name)
		}
		for _, o := range s.observers {
			if o.notify != nil && !change.New.Equal(change.Old) {
				o.notify(change)
			}
		}
	}
}
