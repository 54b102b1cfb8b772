package runner

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// lookUp returns what an operand holds, which may be nothing.
func (r *Runner) lookUp(operand int32) value.Value {
	if int(operand) < len(r.frame) {
		return r.peek(operand)
	}
	variable := &r.story.program.Variables[operand-program.Temps]
	if variable.Shared {
		return r.peek(operand)
	}
	if v, written := r.far[variable.Name]; written {
		return v
	}
	return variable.Default
}

// read is lookUp, but an unset variable is an error.
func (r *Runner) read(operand int32) (value.Value, error) {
	v := r.lookUp(operand)
	if v.IsSet() || operand < program.Temps {
		return v, nil
	}
	var known []string
	for name := range r.Variables() {
		known = append(known, name)
	}
	name := r.story.program.Variables[operand-program.Temps].Name
	return v, value.Faultf("unknown-variable", "`$%s` has no value yet: assign it first, or declare it in replique.toml%s", name, diag.DidYouMean(name, known))
}

// write is the one place where a slot is written. run skips it only for the
// slots that [Story.watch] leaves unwatched.
func (r *Runner) write(slot int32, v value.Value) {
	s := r.story
	if int(slot) < s.unwatched {
		r.frame[slot] = v
		return
	}
	variable := &s.program.Variables[slot-program.Temps]
	switch {
	case variable.Shared:
		s.writeShared(slot, v)
	case int(slot) < len(r.frame):
		s.note(r, variable.Name, r.frame[slot])
		r.frame[slot] = v
	default:
		r.writeFar(variable.Name, r.lookUp(slot), v)
	}
}

func (s *Story) writeShared(slot int32, v value.Value) {
	held := &s.table[s.origin+int(slot)]
	s.note(nil, s.program.Variables[slot-program.Temps].Name, *held)
	*held = v
}

func (r *Runner) writeFar(name string, old, v value.Value) {
	r.story.note(r, name, old)
	if r.far == nil {
		r.far = map[string]value.Value{}
	}
	r.far[name] = v
}

// Variable returns the variable that the runner's scripts know by a name,
// without its $: its own, or a shared one. It is unset if there is none.
func (r *Runner) Variable(name string) dialogue.Value {
	name = norm.NFC.String(name)
	if slot, ok := r.story.program.Slots[name]; ok {
		return dialogue.Value(r.lookUp(slot))
	}
	return dialogue.Value(r.far[name])
}

// SetVariable writes the variable that [Runner.Variable] reads. It refuses a
// value that no script may hold, such as a NaN.
func (r *Runner) SetVariable(name string, v dialogue.Value) error {
	if err := value.Admit(value.Value(v)); err != nil {
		return coded(err)
	}
	r.writeNamed(norm.NFC.String(name), value.Value(v))
	if r.state != Stepping {
		r.story.announce()
	}
	return nil
}

func (r *Runner) writeNamed(name string, v value.Value) {
	if slot, ok := r.story.program.Slots[name]; ok {
		r.write(slot, v)
	} else {
		r.writeFar(name, r.far[name], v)
	}
}

// Variables yields every variable that the runner can read, sorted by name.
func (r *Runner) Variables() iter.Seq2[string, dialogue.Value] {
	return func(yield func(string, dialogue.Value) bool) {
		names := slices.AppendSeq(slices.Collect(maps.Keys(r.story.program.Slots)), maps.Keys(r.far))
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			if v := r.Variable(name); v.IsSet() && !value.IsHidden(name) && !yield(name, v) {
				return
			}
		}
	}
}

func (s *Story) sharedSlot(name string) (int32, bool) {
	slot, ok := s.program.Slots[norm.NFC.String(name)]
	return slot, ok && s.program.Variables[slot-program.Temps].Shared
}

// Variable returns a variable of replique.toml's [variables]. It is unset if there is none.
func (s *Story) Variable(name string) dialogue.Value {
	if slot, ok := s.sharedSlot(name); ok {
		return dialogue.Value(s.table[s.origin+int(slot)])
	}
	return dialogue.Value{}
}

// SetVariable writes a variable of replique.toml's [variables]. It refuses any
// other name, and a value that no script may hold.
func (s *Story) SetVariable(name string, v dialogue.Value) error {
	slot, ok := s.sharedSlot(name)
	if !ok {
		var known []string
		for _, variable := range s.program.Variables {
			if variable.Shared {
				known = append(known, variable.Name)
			}
		}
		return &dialogue.Error{Code: "unknown-variable", Message: fmt.Sprintf(
			"`%s` is not shared: declare it under [variables] in replique.toml, or set it on a runner%s", name, diag.DidYouMean(name, known))}
	}
	if err := value.Admit(value.Value(v)); err != nil {
		return coded(err)
	}
	s.writeShared(slot, value.Value(v))
	s.announce()
	return nil
}
