package ebreplique

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ebreplique/replique/internal/vm/resume"
	"github.com/ebreplique/replique/runner"
)

// RunnerOptions configures a [Runner]. The zero value works.
type RunnerOptions struct {
	// Key finds the runner again in a save. The default is its file's path. State
	// under a key that is given here outlives the runner, until [Plugin.Forget].
	Key string
	// Transient leaves the runner out of saves, as suits a bark.
	Transient bool
	// Seed makes random draws the same on every run and platform. Without it each run differs.
	Seed *uint64
	// Rewind is how many stops are kept for [Runner.Rewind], commands included. With 0 nothing is recorded.
	Rewind int
}

// Runner plays one dialogue at a time for an entity, and has variables of its own.
type Runner struct {
	plugin *Plugin
	// core steps the dialogue. It is nil until the project has loaded.
	core *runner.Runner
	// inner is what is behind core.
	inner   *resume.Runner
	entity  any
	file    string
	options RunnerOptions
	// index is the runner's place in plugin.runners, or detached.
	index    int
	subjects subjectsByName

	// playing says that a dialogue has begun whose end has not been told.
	playing, suspended bool
	// suspendAfter is the number of a load that was pending when the game suspended the runner, or 0.
	suspendAfter int
	// asLoaded says that the game has not started, stopped or answered the runner since a save gave it its state.
	asLoaded bool
	// unseen says that the game has heard nothing of the dialogue that this state has, nor started one.
	unseen bool
	// skipping says that it is being fast-forwarded, and dropped that this has passed over a line.
	skipping, dropped bool
	// starting counts the starts that wait. Each holds the epoch at which it was asked for, and is dropped if that has changed.
	starting, epoch uint32

	stop
	timer
	budget
}

const detached = -1

// entity holds what the game has attached to one of its values.
type entity struct {
	runners  []*Runner
	subjects map[string]*subject
}

// Attach returns an idle runner for the script at a path in the project. The
// entity is any comparable value of the game's, or nil, and may have several
// runners. The options may be nil. The plugin keeps the runner until it is detached.
func (p *Plugin) Attach(entity any, file string, options *RunnerOptions) *Runner {
	var settings RunnerOptions
	if options != nil {
		settings = *options
	}
	if settings.Seed != nil {
		settings.Seed = new(*settings.Seed)
	}
	r := &Runner{plugin: p, entity: entity, file: file, options: settings, index: len(p.runners)}
	if entity != nil {
		held := p.hold(entity)
		held.runners = append(held.runners, r)
	}
	p.runners = append(p.runners, r)
	if settings.Rewind > 0 {
		p.state.rewinders[r] = true
	}
	p.whenLoaded(r.open)
	return r
}

// open makes the runner's counterpart in the story.
func (r *Runner) open() {
	options := &r.options
	r.core = r.plugin.story.NewRunner(r.file, &runner.Options{
		Key: options.Key, Transient: options.Transient, Seed: options.Seed, Rewind: options.Rewind, Owner: r,
	})
	r.inner = resume.RunnerOf(r.core)
	r.inner.Plugin = r
	if r.index != detached {
		r.takeLoaded() // a state may have been waiting under its key
	}
}

// close gives the runner's state back to its key, and so to any other runner of that key.
func (r *Runner) close() {
	if heir := r.inner.Close(); heir != nil {
		heir.Plugin.(*Runner).takeLoaded()
	}
}

// Detach stops the runner, as [Runner.Stop] does, and removes it for good. Its
// variables stay under its [RunnerOptions.Key], if it has one.
//
// If a load gave it its state, and the game has not started, stopped or answered it
// since, that state waits for the next runner of its key, dialogue and all.
func (r *Runner) Detach() {
	if r.index == detached {
		return
	}
	p := r.plugin
	if r.asLoaded {
		r.inner.LoadedAt, r.inner.Start = r.inner.Moves, r.nextStart().record()
	} else {
		r.Stop()
	}
	p.whenLoaded(r.close)
	if r.asLoaded && r.unseen { // the dialogue has only passed through, and its next runner will tell of its end
		r.dropStarts()
		r.abandon()
		r.playing = false
	}
	r.Stop()
	delete(p.state.rewinders, r)
	last := len(p.runners) - 1
	p.runners[r.index], p.runners[last].index = p.runners[last], r.index
	p.runners[last] = nil
	p.runners, r.index = p.runners[:last], detached
	r.forgetSubjects()
	if held := p.entities[r.entity]; held != nil {
		held.runners = slices.DeleteFunc(held.runners, func(other *Runner) bool { return other == r })
		p.release(r.entity)
	}
}

// Forget drops the state of a key, as for a character who is gone for good. A
// runner that has the key is stopped, and starts afresh.
func (p *Plugin) Forget(key string) {
	for r := range p.Runners() {
		if r.Key() == key && !r.options.Transient {
			r.Stop()
		}
	}
	p.whenLoaded(func() { p.story.Forget(key) })
}

// RemoveEntity detaches an entity's runners and removes its subjects. Call it
// when the entity leaves the game.
func (p *Plugin) RemoveEntity(entity any) {
	held := p.entities[entity]
	if held == nil {
		return
	}
	runners := held.runners
	held.runners = nil
	for _, r := range runners {
		r.Detach()
	}
	for name := range held.subjects {
		p.RemoveSubject(name, entity)
	}
}

func (p *Plugin) hold(value any) *entity {
	held := p.entities[value]
	if held == nil {
		held = &entity{}
		p.entities[value] = held
	}
	return held
}

// release forgets an entity that has nothing left.
func (p *Plugin) release(value any) {
	if held := p.entities[value]; len(held.runners)+len(held.subjects) == 0 {
		delete(p.entities, value)
	}
}

// Runners yields the runners that were attached when the loop began.
func (p *Plugin) Runners() iter.Seq[*Runner] {
	return func(yield func(*Runner) bool) { slices.Values(slices.Clone(p.runners))(yield) }
}

// RunnersOf returns an entity's runners, in the order that they were attached.
func (p *Plugin) RunnersOf(entity any) []*Runner {
	if held := p.entities[entity]; held != nil {
		return slices.Clone(held.runners)
	}
	return nil
}

// Entity returns what the runner was attached to.
func (r *Runner) Entity() any { return r.entity }

// File returns the path of the script that the runner starts in. It follows a script that a reload has moved.
func (r *Runner) File() string {
	if r.core == nil {
		return r.file
	}
	return r.core.File()
}

// Key returns the runner's name in saves.
func (r *Runner) Key() string { return cmp.Or(r.options.Key, r.File()) }

// Running reports whether a dialogue is playing, or waits to start.
func (r *Runner) Running() bool { return r.playing || r.starting > 0 }
