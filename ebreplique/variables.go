package ebreplique

import (
	"fmt"
	"iter"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// writtenKey names a variable that was set before the project had loaded. A shared one has no runner.
type writtenKey struct {
	runner *Runner
	name   string
}

// Change tells of a variable whose value has changed.
type Change struct {
	Name string
	// Runner owns the variable. It is nil for a shared one.
	Runner   *Runner
	Old, New Value
}

// Variable returns a variable of replique.toml's [variables], named without its
// $. It is unset if there is none. Until the project has loaded, only those
// that the game has set are there. One of [computed] is evaluated as by a new runner
// with no entity; if it reads a runner's variables or subjects, use [Runner.Variable].
func (p *Plugin) Variable(name string) Value {
	if p.story == nil {
		return p.written[writtenKey{nil, norm.NFC.String(name)}]
	}
	if p.inner.Program.Computed[norm.NFC.String(name)] == nil {
		return p.story.Variable(name)
	}
	reader := p.Attach(nil, "", &RunnerOptions{Transient: true}) // the game's functions may take a runner
	defer reader.Detach()
	return reader.Variable(name)
}

// SetVariable writes a variable of replique.toml's [variables], converting v as
// a function's result is. Before the project has loaded the write is kept, and
// a name that turns out not to be declared gives an error message.
func (p *Plugin) SetVariable(name string, v any) error { return p.setVariable(nil, name, v) }

// Variable returns the variable that the runner's scripts know by a name: its
// own, a shared one or a computed one. See [Plugin.Variable].
func (r *Runner) Variable(name string) Value {
	if r.core != nil {
		return r.core.Variable(name)
	}
	if v, ok := r.plugin.written[writtenKey{r, norm.NFC.String(name)}]; ok {
		return v
	}
	return r.plugin.Variable(name)
}

// SetVariable writes the variable that [Runner.Variable] reads. A name that is
// not shared becomes the runner's own. See [Plugin.SetVariable].
func (r *Runner) SetVariable(name string, v any) error { return r.plugin.setVariable(r, name, v) }

// Variables yields every variable that the runner can read, sorted by name. It
// yields nothing until the project has loaded.
func (r *Runner) Variables() iter.Seq2[string, Value] {
	if r.core == nil {
		return func(func(string, Value) bool) {}
	}
	return r.core.Variables()
}

func (p *Plugin) setVariable(r *Runner, name string, from any) error {
	v, err := p.admit(from)
	switch {
	case err != nil:
		return &Error{Code: dialogue.CodeInvalidValue, Message: fmt.Sprintf("`%s`: %v", name, err)}
	case p.story != nil:
		return p.write(r, name, v)
	}
	key := writtenKey{r, norm.NFC.String(name)}
	p.written[key], p.loads.writes = v, append(p.loads.writes, earlyWrite{key, v})
	p.whenLoaded(func() { p.reportLater(r, p.write(r, name, v)) })
	return nil
}

func (p *Plugin) write(r *Runner, name string, v Value) error {
	if r == nil {
		return p.story.SetVariable(name, v)
	}
	return r.core.SetVariable(name, v)
}

// Observe has updates call notify for each variable that changes, shared or
// not, until cancel is called. What a script changes is told when its runner
// reaches the next stop, once however often it was written.
func (p *Plugin) Observe(notify func(Change)) (cancel func()) {
	cancelled, unsubscribe := false, func() {}
	p.whenLoaded(func() {
		if cancelled {
			return
		}
		unsubscribe = p.story.Observe(func(c runner.Change) {
			change := Change{Name: c.Name, Old: c.Old, New: c.New}
			if c.Runner != nil {
				change.Runner = ownerOf(c.Runner)
			}
			p.chores.push(func() {
				if !cancelled {
					notify(change)
				}
			})
		})
	})
	return func() {
		cancelled = true
		unsubscribe()
	}
}
