package ebreplique

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ebreplique/replique/runner"
)

// RunnerOptions configures a [Runner]. The zero value works.
type RunnerOptions struct {
	// Key finds the runner again in a save. The default is its file's path.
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
	core      *runner.Runner
	entity    any
	file, key string
	options   RunnerOptions
	// index is the runner's place in plugin.runners, or detached.
	index    int
	subjects subjectsByName

	// playing says that a dialogue has begun whose end has not been told.
	playing bool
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
	r := &Runner{plugin: p, entity: entity, file: file, key: cmp.Or(settings.Key, file), options: settings, index: len(p.runners)}
	if entity != nil {
		held := p.hold(entity)
		held.runners = append(held.runners, r)
	}
	p.runners = append(p.runners, r)
	p.whenLoaded(r.open)
	return r
}

// open makes the runner's counterpart in the story.
func (r *Runner) open() {
	if r.index == detached {
		return
	}
	options := &r.options
	r.core = r.plugin.story.NewRunner(r.file, &runner.Options{
		Key: options.Key, Transient: options.Transient, Seed: options.Seed, Rewind: options.Rewind, Owner: r,
	})
	r.resume(Loaded, false) // a save may have had a runner waiting under its key
}

// Detach stops the runner, as [Runner.Stop] does, and removes it for good.
func (r *Runner) Detach() {
	if r.index == detached {
		return
	}
	r.Stop()
	if r.core != nil {
		r.core.Close()
	}
	p := r.plugin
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

// File returns the path of the script that the runner starts in.
func (r *Runner) File() string { return r.file }

// Key returns the runner's name in saves.
func (r *Runner) Key() string { return r.key }

// Running reports whether a dialogue is playing, or waits to start.
func (r *Runner) Running() bool { return r.playing || r.starting > 0 }
