package ebreplique

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/resume"
)

// StateOptions configures a piece of [State]. The zero value works.
type StateOptions struct {
	// NoRewind leaves the piece alone in a rewind, so that it costs nothing between saves.
	NoRewind bool
	// Restored is called by the update after a load, a reset or a rewind has
	// replaced the value, even if that is paused. It comes after any
	// [Call.OnCancel], and before any stop is shown again.
	Restored func(Cause)
}

// State makes a variable of the game's follow the story. The game changes it as
// it likes; the plugin saves it under the name, and replaces it on a load and
// on a rewind. [Plugin.Reset], and a save that lacks it, give it the value that
// it has now. If a save that holds it has been loaded already, it takes that
// value at once. The options may be nil. The last registration of a name wins.
//
// It is saved by [encoding/json]. State panics if a T would not come back
// whole from that: if it has an unexported field or an interface, say.
func State[T any](p *Plugin, name string, variable *T, options *StateOptions) {
	added, err := newPiece(variable)
	if err != nil {
		panic(fmt.Sprintf("ebreplique: state %q: %v", name, err))
	}
	entry := registered{piece: added, name: save.TextOf(name)}
	if options != nil {
		entry.StateOptions = *options
	}
	s := &p.state
	s.mark = nil
	if i := slices.IndexFunc(s.pieces, func(old registered) bool { return old.name == entry.name }); i >= 0 {
		s.pieces[i] = entry
		return
	}
	s.pieces = append(s.pieces, entry)
	if _, waits := s.loaded[entry.name]; !waits {
		return
	}
	v, err := entry.read(s.loaded)
	if err != nil {
		p.reportLater(nil, &Error{Code: dialogue.CodeInvalidSave, Message: err.Error(), Err: err})
		return
	}
	s.restore(entry, v, Loaded)
	s.tellRestored()
}

// gameState is what follows the story on the game's side. It is the story's [resume.Game].
type gameState struct {
	plugin *Plugin
	pieces []registered
	// loaded is the last save's, for pieces that are registered after it.
	loaded map[save.Text]save.Text
	// untold holds the calls of Restored that the load or the rewind in progress has led to.
	untold []func()
	// latest is nil until a repeatable command has run in a game that rewinds.
	latest *latestCalls
	// mark is the last one made, or nil if a piece has changed since.
	mark []any
	// rewinders holds the runners that keep stops.
	rewinders map[*Runner]bool
}

type registered struct {
	piece
	StateOptions
	name save.Text
}

// read returns the piece's value in a save.
func (r registered) read(state map[save.Text]save.Text) (any, error) {
	data, saved := state[r.name]
	if !saved {
		return r.initial(), nil
	}
	v, err := r.decode([]byte(data))
	if err != nil {
		return nil, fmt.Errorf("the saved state `%s` does not fit its type; give the type an UnmarshalJSON that reads the old form, or the state a new name (%w)", r.name, err)
	}
	return v, nil
}

func (s *gameState) restore(r registered, v any, cause Cause) {
	r.set(v)
	s.mark = nil
	if r.Restored != nil {
		s.untold = append(s.untold, func() { r.Restored(cause) })
	}
}

// tellRestored is called once a load or a rewind has queued its cancellations.
func (s *gameState) tellRestored() {
	for _, call := range s.untold {
		s.plugin.chores.push(call)
	}
	s.untold = nil
}

// Record implements [resume.Game].
func (s *gameState) Record(saved *save.Story) error {
	s.plugin.recordStarts(saved)
	if s.plugin.story == nil && s.plugin.LoadPending() {
		return nil // the save has its own, which the game's variables have yet to take
	}
	state := map[save.Text]save.Text{}
	maps.Copy(state, saved.State)
	for _, r := range s.pieces {
		data, err := r.encode()
		if err != nil {
			return &Error{Code: dialogue.CodeInvalidValue, Message: fmt.Sprintf("the state `%s` cannot be saved: %v", r.name, err), Err: err}
		}
		state[r.name] = save.Text(data)
	}
	saved.State, saved.Repeatable = state, s.latest.record()
	return nil
}

// Open implements [resume.Game].
func (s *gameState) Open(saved *save.Story) (apply func(), err error) {
	values := make([]any, len(s.pieces))
	for i, r := range s.pieces {
		values[i], err = r.read(saved.State)
		if err != nil {
			return nil, err
		}
	}
	return func() {
		s.loaded, s.latest = saved.State, savedCalls(saved.Repeatable)
		for i, r := range s.pieces {
			s.restore(r, values[i], Loaded)
		}
	}, nil
}

// Mark implements [resume.Game]. A mark is the latest calls, and then each piece or nil.
// Stops share one for as long as nothing changes.
func (s *gameState) Mark() []any {
	s.changed()
	if len(s.mark) == 0 || s.mark[0] != any(s.latest) {
		s.mark = make([]any, 1+len(s.pieces))
		s.mark[0] = s.latest
		for i, r := range s.pieces {
			if !r.NoRewind {
				s.mark[1+i], _ = r.snapshot()
			}
		}
	}
	return s.mark
}

// Rewind implements [resume.Game].
func (s *gameState) Rewind(rewound *resume.Runner, mark []any) {
	for i, then := range mark[1:] {
		if r := s.pieces[i]; !r.NoRewind && r.differs(then) {
			s.restore(r, then, Rewound)
		}
	}
	rewound.Plugin.(*Runner).repeatCalls(mark[0].(*latestCalls))
}

// changed reports whether a piece that rewinds has changed since the last call, or the last mark.
func (s *gameState) changed() (changed bool) {
	for i := range s.pieces {
		if r := &s.pieces[i]; !r.NoRewind {
			_, fresh := r.snapshot()
			changed = changed || fresh
		}
	}
	if changed {
		s.mark = nil
	}
	return changed
}

// piece is a variable of the game's, of any type. The values that it deals in never change.
type piece interface {
	// snapshot returns the value. It is fresh unless it is the one returned last.
	snapshot() (v any, fresh bool)
	initial() any
	// differs reports whether set would change the variable.
	differs(v any) bool
	set(v any)
	encode() ([]byte, error)
	decode(data []byte) (any, error)
}

type pieceOf[T any] struct {
	variable    *T
	first, last *T
	// flat says that an assignment copies a T whole, and == compares it.
	flat bool
}

func newPiece[T any](variable *T) (piece, error) {
	flat, err := inspect(reflect.TypeFor[T](), map[reflect.Type]bool{})
	if err != nil {
		return nil, err
	}
	if variable == nil {
		return nil, fmt.Errorf("the %T is nil", variable)
	}
	p := &pieceOf[T]{variable: variable, flat: flat}
	if _, err := p.encode(); err != nil {
		return nil, err
	}
	p.first = p.clone(variable)
	p.last = p.first
	return p, nil
}

func (p *pieceOf[T]) holds(v *T) bool {
	if p.flat {
		return any(*p.variable) == any(*v)
	}
	return same(reflect.ValueOf(p.variable).Elem(), reflect.ValueOf(v).Elem())
}

func (p *pieceOf[T]) clone(v *T) *T {
	if p.flat {
		return new(*v)
	}
	clone := new(T)
	deepCopy(reflect.ValueOf(clone).Elem(), reflect.ValueOf(v).Elem())
	return clone
}

func (p *pieceOf[T]) snapshot() (v any, fresh bool) {
	if p.holds(p.last) {
		return p.last, false
	}
	p.last = p.clone(p.variable)
	return p.last, true
}

func (p *pieceOf[T]) initial() any { return p.first }

func (p *pieceOf[T]) differs(v any) bool {
	other, fits := v.(*T) // the name may have had another type
	return fits && !p.holds(other)
}

func (p *pieceOf[T]) set(v any) {
	p.last = v.(*T)
	*p.variable = *p.clone(p.last)
}

func (p *pieceOf[T]) encode() ([]byte, error) { return json.Marshal(p.variable) }

func (p *pieceOf[T]) decode(data []byte) (any, error) {
	loaded, over := new(T), p.clone(p.first)
	if err := cmp.Or(json.Unmarshal(data, loaded), json.Unmarshal(data, over)); err != nil {
		return nil, err
	}
	keepNewFields(reflect.ValueOf(loaded).Elem(), reflect.ValueOf(over).Elem())
	return loaded, nil
}
