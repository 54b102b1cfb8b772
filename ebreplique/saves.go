package ebreplique

import (
	"bytes"
	"iter"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/runner"
)

// Resumed says how well a runner's place was found in today's scripts.
type Resumed = runner.Resumed

// The outcomes of a load or a reload, for one runner.
const (
	Exact  = runner.Exact
	Nearby = runner.Nearby
	Lost   = runner.Lost
)

// Resumption tells of a runner that a load or a reload did not simply leave at its stop.
type Resumption struct {
	Envelope
	runner.Resumption
}

// Resumptions yields the reports of the last update.
func (p *Plugin) Resumptions() iter.Seq[Resumption] { return each(&p.queues.resumptions) }

// loads counts the calls of [Plugin.Load].
type loads struct {
	// Loads are numbered from 1. applied is the last that took effect, and pending counts those that wait.
	asked, applied, pending int
	// last is the save of the last that waits.
	last []byte
	// writes holds the variables that the game has set since that load, while there is no story.
	writes []earlyWrite
}

type earlyWrite struct {
	writtenKey
	value Value
}

// Save returns the story and every runner that is not transient, as JSON for
// the game to keep. It works at any moment, in a callback too. It holds all
// registered [State], and a start that no update has served, but no such answer.
//
// While the project loads, the save holds any load that waits for it, and the
// runners and variables that the game has set up. It fails if two runners have one key.
func (p *Plugin) Save() ([]byte, error) {
	if p.story != nil {
		return p.story.Save()
	}
	data, err := p.saveWhileLoading()
	return data, bridge.Error(err)
}

func (p *Plugin) saveWhileLoading() ([]byte, error) {
	draft, err := save.NewDraft(p.loads.last)
	if err != nil {
		return nil, err
	}
	for _, r := range p.runners {
		if !r.options.Transient {
			if err := draft.AddRunner(r.Key(), r.options.Seed); err != nil {
				return nil, err
			}
		}
	}
	for _, write := range p.loads.writes {
		if r := write.runner; r == nil {
			draft.SetVariable("", write.name, value.Value(write.value))
		} else if !r.options.Transient && (r.index != detached || r.options.Key != "") {
			draft.KeepRunner(r.Key(), r.options.Seed)
			draft.SetVariable(r.Key(), write.name, value.Value(write.value))
		}
	}
	if err := p.state.Record(draft.Story()); err != nil {
		return nil, err
	}
	return save.Write(draft.Story())
}

// Load replaces the story's state with a save's, which may be of older scripts.
// The next update shows each saved stop again, and posts a [Resumption] for each
// runner that was not simply found. Starts and answers from before are dropped.
//
// A runner whose key the save lacks is reset, and a saved runner waits for an
// [Plugin.Attach] under its key. A save that is refused changes nothing.
//
// While the project loads, and from a callback, the load is pending (see
// [Plugin.LoadPending]). Then only invalid-save is returned, and broken-script comes as a message.
func (p *Plugin) Load(data []byte) error {
	if p.story != nil && p.stepping == nil {
		p.loads.asked++
		return p.load(data, p.loads.asked)
	}
	if _, err := save.Decode(data); err != nil {
		return bridge.Error(save.Refuse(err))
	}
	data = bytes.Clone(data)
	p.loads.asked++
	p.loads.pending++
	p.loads.last, p.loads.writes = data, nil
	number := p.loads.asked
	p.whenLoaded(func() {
		p.afterStep(func() {
			p.loads.pending--
			if p.loads.pending == 0 {
				p.loads.last = nil
			}
			p.reportLater(nil, p.load(data, number))
		})
	})
	return nil
}

// Caption says where a dialogue stands in a save: the Key of its runner, and
// the Speaker, SpeakerName and Text of the line on the stage.
type Caption = runner.Caption

// Describe returns a caption for each dialogue that was playing in a save, as
// for a menu of slots, in today's wording and language. It loads nothing. It
// fails as [Plugin.Load] would, and with not-loaded until the project is.
func (p *Plugin) Describe(data []byte) ([]Caption, error) {
	if p.story == nil {
		return nil, &Error{Code: dialogue.CodeNotLoaded, Message: "the project has not loaded; wait for it before describing a save"}
	}
	return p.story.Describe(data)
}

// Reset starts a new game. It is a [Plugin.Load] of a story at its beginning:
// dialogues stop, variables and registered [State] go back to how they began, and all
// memory and all state under keys is dropped. Runners stay attached, and the
// language and the read marks stay as they are.
func (p *Plugin) Reset() { p.reportLater(nil, p.Load(save.Blank())) }

// LoadPending reports whether a [Plugin.Load] has still to take effect.
func (p *Plugin) LoadPending() bool { return p.loads.pending > 0 }

func (p *Plugin) load(data []byte, number int) error {
	if _, err := p.story.Load(data); err != nil {
		return err
	}
	p.loads.applied = number
	p.logAdjustments()
	for r := range p.Runners() {
		r.takeLoaded()
	}
	p.state.tellRestored()
	return nil
}

// takeLoaded makes the runner follow its core, which a load or its key has given a state, or none.
func (r *Runner) takeLoaded() {
	if r.core == nil {
		return // it opens later in the work that waited for the project
	}
	start := r.inner.Start
	asLoaded := r.inner.AsLoaded()
	unseen := r.unseen || !r.Running()
	r.inner.Start, r.suspended = nil, false
	r.resume(Loaded, false)
	if r.nextStart() != nil { // the game has started it since it asked for the load
		asLoaded = false
	} else if start != nil {
		r.startAsSaved(start)
	}
	r.asLoaded, r.unseen = asLoaded, unseen
	if r.suspendAfter != 0 && r.suspendAfter == r.plugin.loads.applied {
		r.suspended, r.suspendAfter = r.Running(), 0
	}
}

// reportLater has the next update post an error, unless that is nil.
func (p *Plugin) reportLater(r *Runner, err error) {
	if err != nil {
		p.announce(func() { p.report(r, err, false) })
	}
}

// resume posts the core's report, if it has one, and shows its stop again.
func (r *Runner) resume(cause Cause, keepToken bool) {
	if r.core == nil {
		return
	}
	p := r.plugin
	report, eventful := r.core.Resumption()
	if eventful {
		p.announce(func() {
			*post(&p.queues, ResumptionMessage, &p.queues.resumptions) = Resumption{Envelope{Runner: r, Cause: cause}, report}
		})
	}
	switch {
	case report.Err != nil:
		p.announce(func() { p.report(r, report.Err, true) })
		r.interrupt(Failed, cause)
	case report.Resumed == Lost:
		r.interrupt(Stopped, cause)
	default:
		r.showAgain(cause, keepToken)
	}
}

func hostProgress(core *runner.Runner) runner.Progress {
	switch r := ownerOf(core); r.phase {
	case atAnswer:
		return runner.Waiting
	case inHandler:
		// A battle's handler may save as it begins, which must not load at its end.
		command := core.Command()
		if c := r.plugin.commands[command.Name]; c.is(Resumable) && !c.is(repeatable) && command.Await && !r.answered && !r.skipping {
			return runner.Waiting
		}
		return runner.Done
	case atExit:
		return runner.Done
	}
	return runner.Due
}

// CanRewind reports whether [Runner.Rewind] would succeed.
func (r *Runner) CanRewind() bool { return r.core != nil && r.core.CanRewind() }

// Rewind goes back to the line or the choices before this stop, which the next
// update shows again. It takes back what the runner has written, remembered and
// drawn since, and puts back registered [State]. It needs [RunnerOptions.Rewind].
//
// It is refused with cannot-rewind where it would cross a command that is neither
// [Reversible] nor a [Plugin.RepeatableCommand], or undo another's write. From a
// callback it waits until the step ends, and a refusal comes as a message.
func (r *Runner) Rewind() error {
	if r.plugin.stepping == nil {
		return r.rewind()
	}
	r.plugin.afterStep(func() { r.plugin.reportLater(r, r.rewind()) })
	return nil
}

func (r *Runner) rewind() error {
	if r.core == nil {
		return &Error{Code: dialogue.CodeCannotRewind, Message: "no dialogue is playing", File: r.file}
	}
	err := r.core.Rewind()
	if err == nil || !r.core.Running() {
		r.showAgain(Rewound, false)
	}
	r.plugin.state.tellRestored()
	return err
}
