package machine

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// LookUp returns what an operand holds, which may be nothing.
func (r *Runner) LookUp(operand int32) value.Value {
	if int(operand) < len(r.frame) {
		return r.peek(operand)
	}
	variable := &r.Story.Program.Variables[operand-program.Temps]
	if variable.Shared || variable.Computed {
		return r.peek(operand)
	}
	if v, written := r.far[variable.Name]; written {
		return v
	}
	return variable.Default
}

// read is fetch, but an unset variable is an error.
func (r *Runner) read(operand int32) (value.Value, error) {
	v, err := r.fetch(operand)
	if v.IsSet() || err != nil || operand < program.Temps || r.Story.Program.Variables[operand-program.Temps].Computed {
		return v, err
	}
	var known []string
	for name := range r.Variables() {
		known = append(known, name)
	}
	name := r.Story.Program.Variables[operand-program.Temps].Name
	return v, value.Faultf("unknown-variable", "`$%s` has no value yet: assign it first, or declare it in replique.toml%s", name, diag.DidYouMean(name, known))
}

// assign is Write, but refuses what the variable may not hold. run does the
// first test itself, and skips the call if nobody need be told.
func (r *Runner) assign(slot int32, v value.Value) error {
	if int(slot) < r.Story.unwatched {
		r.frame[slot] = v
		return nil
	}
	if variable := &r.Story.Program.Variables[slot-program.Temps]; variable.Enum != nil || variable.Computed {
		if err := variable.Admit(v); err != nil {
			return err
		}
	}
	r.Write(slot, v)
	return nil
}

// Write is the one place where a slot is written that somebody may be watching.
func (r *Runner) Write(slot int32, v value.Value) {
	s := r.Story
	if int(slot) < s.unwatched {
		r.frame[slot] = v
		return
	}
	variable := &s.Program.Variables[slot-program.Temps]
	switch {
	case variable.Shared:
		s.writeShared(slot, v)
	case int(slot) < len(r.frame):
		s.Note(r, variable.Name, r.frame[slot])
		r.frame[slot] = v
	default:
		s.Note(r, variable.Name, r.LookUp(slot))
		r.SetOwn(variable.Name, v)
	}
}

// Shared returns where a shared variable is kept. Nobody is told of a write through it.
func (s *Story) Shared(slot int32) *value.Value { return &s.table[s.origin+int(slot)] }

func (s *Story) writeShared(slot int32, v value.Value) {
	held := s.Shared(slot)
	s.Note(nil, s.Program.Variables[slot-program.Temps].Name, *held)
	*held = v
}

// SetOwn writes a variable of the runner's own, and tells nobody.
func (r *Runner) SetOwn(name string, v value.Value) {
	switch slot, known := r.Story.Program.Slots[name]; {
	case known && int(slot) < len(r.frame):
		r.frame[slot] = v
	case r.far == nil:
		r.far = map[string]value.Value{name: v}
	default:
		r.far[name] = v
	}
}

// ResetOwn gives the runner's own variables the defaults of the story's program, and tells nobody.
func (r *Runner) ResetOwn() {
	r.frame = append(r.frame[:0], r.Story.Program.Frame...)
	r.far = nil
}

// EachOwn visits those of the runner's own variables that may have been written.
func (r *Runner) EachOwn(visit func(name string, v value.Value)) {
	for i, v := range r.frame[program.Temps:] {
		visit(r.Story.Program.Variables[i].Name, v)
	}
	for name, v := range r.far {
		visit(name, v)
	}
}

// Variable returns the variable that the runner's scripts know by a name,
// without its $: its own, a shared one or a computed one. It is unset if there is none.
func (r *Runner) Variable(name string) value.Value {
	name = norm.NFC.String(name)
	if r.Story.Program.Computed[name] != nil {
		return r.readForGame(name)
	}
	v, _ := r.fetchNamed(name) // only a computed variable can fail
	return v
}

func (r *Runner) fetchNamed(name string) (value.Value, error) {
	name = norm.NFC.String(name)
	if slot, ok := r.Story.Program.Slots[name]; ok {
		return r.fetch(slot)
	}
	return r.far[name], nil
}

// admit refuses a value that the game may not give a variable.
func (s *Story) admit(name string, v value.Value) error {
	err := value.Admit(v)
	if slot, ok := s.Program.Slots[norm.NFC.String(name)]; ok && err == nil {
		err = s.Program.Variables[slot-program.Temps].Admit(v)
	}
	if err != nil {
		return Coded(err)
	}
	return nil
}

// SetVariable writes the variable that [Runner.Variable] reads. It refuses a
// value that no script may hold, such as a NaN.
func (r *Runner) SetVariable(name string, v value.Value) error {
	if err := r.Story.admit(name, v); err != nil {
		return err
	}
	r.WriteNamed(norm.NFC.String(name), v)
	if r.State != Stepping {
		r.Story.Announce()
	}
	return nil
}

// WriteNamed is Write by name. Observers hear of it at the next [Story.Announce].
func (r *Runner) WriteNamed(name string, v value.Value) {
	if slot, ok := r.Story.Program.Slots[name]; ok {
		r.Write(slot, v)
	} else {
		r.Story.Note(r, name, r.far[name])
		r.SetOwn(name, v)
	}
}

// Variables yields every variable that the runner can read and that is not computed, sorted by name.
func (r *Runner) Variables() iter.Seq2[string, value.Value] {
	return func(yield func(string, value.Value) bool) {
		names := slices.AppendSeq(slices.Collect(maps.Keys(r.Story.Program.Slots)), maps.Keys(r.far))
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			if value.IsHidden(name) || r.Story.Program.Computed[name] != nil {
				continue
			}
			if v := r.Variable(name); v.IsSet() && !yield(name, v) {
				return
			}
		}
	}
}

func (s *Story) sharedSlot(name string) (int32, bool) {
	slot, ok := s.Program.Slots[norm.NFC.String(name)]
	return slot, ok && s.Program.Variables[slot-program.Temps].Shared
}

// Variable returns a variable of replique.toml's [variables]. It is unset if there is none.
func (s *Story) Variable(name string) value.Value {
	if slot, ok := s.sharedSlot(name); ok {
		return *s.Shared(slot)
	}
	return value.Value{}
}

// SetVariable writes a variable of replique.toml's [variables]. It refuses any
// other name, and a value that no script may hold.
func (s *Story) SetVariable(name string, v value.Value) error {
	if err := s.admit(name, v); err != nil {
		return err
	}
	slot, ok := s.sharedSlot(name)
	if !ok {
		var known []string
		for _, variable := range s.Program.Variables {
			if variable.Shared {
				known = append(known, variable.Name)
			}
		}
		return &diag.Failure{Code: "unknown-variable", Message: fmt.Sprintf(
			"`%s` is not shared: declare it under [variables] in replique.toml, or set it on a runner%s", name, diag.DidYouMean(name, known))}
	}
	s.writeShared(slot, v)
	s.Announce()
	return nil
}
