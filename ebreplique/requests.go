package ebreplique

import (
	"fmt"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/runner"
)

type start struct {
	runner *Runner
	node   string
	args   []Value
	// refusal is set if an argument is no value.
	refusal error
	epoch   uint32
	// loads counts the calls of Load before this start. A later load drops the start.
	loads int
	// skipping says that a fast-forward was asked for before the start was served.
	skipping bool
}

type answer struct {
	token Token
	kind  answerKind
	index int
	// timely says that the token was valid when the answer was given.
	timely bool
	// result is what [Plugin.Answer] gave.
	result Value
}

type answerKind uint8

const (
	advancing answerKind = iota
	selecting
	fastForwarding
)

// Start asks the next update to enter a node of the runner's script, or for ""
// its usual entry. The arguments are for the node's parameters, and are converted
// now, as a function's result is. Variables keep their values.
//
// Until the project has loaded the start is pending, and a later one replaces
// it. While a dialogue plays it is refused with the error still-running. Any
// other start leads to exactly one [Finished].
func (r *Runner) Start(node string, args ...any) {
	if r.plugin.story == nil {
		r.dropStarts()
	}
	r.starting++
	r.asLoaded, r.unseen = false, false
	s := start{runner: r, node: node, epoch: r.epoch, loads: r.plugin.loads.asked}
	for i, arg := range args {
		v, err := r.plugin.admit(arg)
		if err != nil {
			s.refusal = &Error{Code: dialogue.CodeInvalidValue, Message: fmt.Sprintf("the start of `%s`: %v", node, atArgument(i, err)), File: r.File()}
			break
		}
		s.args = append(s.args, v)
	}
	r.plugin.starts.push(s)
}

// nextStart returns the first of the runner's starts that an update will play, or nil.
func (r *Runner) nextStart() *start {
	waiting := r.plugin.starts.waiting()
	for i := 0; r.starting > 0 && i < len(waiting); i++ {
		if s := &waiting[i]; s.runner == r && s.willPlay() {
			return s
		}
	}
	return nil
}

// willPlay reports whether the start has not been dropped, and will not be refused as still-running.
func (s *start) willPlay() bool {
	r, loads := s.runner, &s.runner.plugin.loads
	dropped := s.epoch != r.epoch || s.loads < loads.applied || loads.pending > 0 && s.loads < loads.asked
	return !dropped && !r.playing
}

// record returns the start as a save holds it.
func (s *start) record() *save.Start {
	if s == nil || s.refusal != nil {
		return nil
	}
	saved := &save.Start{Node: save.TextOf(s.node)}
	for _, arg := range s.args {
		saved.Args = append(saved.Args, save.Value{Value: value.Value(arg)})
	}
	return saved
}

// startAsSaved undoes [start.record].
func (r *Runner) startAsSaved(saved *save.Start) {
	var args []any
	for _, arg := range saved.Args {
		args = append(args, Value(arg.Value))
	}
	r.Start(saved.Node.String(), args...)
}

// recordStarts adds to a save the starts that no update has served.
func (p *Plugin) recordStarts(saved *save.Story) {
	starts := map[save.Text]*save.Start{}
	for _, s := range slices.Backward(p.starts.waiting()) {
		if r := s.runner; s.willPlay() && !r.options.Transient && r.index != detached {
			starts[save.TextOf(r.Key())] = s.record()
		}
	}
	for _, runner := range saved.Runners {
		if start := starts[runner.Key]; start != nil && runner.At == nil {
			runner.Start = start
		}
	}
}

func (r *Runner) dropStarts() {
	r.epoch++
	r.starting = 0
}

// Stop ends the dialogue at once, or drops a start that has not been served.
// The runner's token is void from now on. The next update tells a command that
// was waited for (see [Call.OnCancel]) and posts a [Finished]. Stopping an
// idle runner does nothing.
func (r *Runner) Stop() {
	r.asLoaded = false
	if r.Running() {
		r.dropStarts()
		r.interrupt(Stopped, Played)
	}
}

// Restart is [Runner.Stop], then [Runner.Start].
func (r *Runner) Restart(node string, args ...any) {
	r.Stop()
	r.Start(node, args...)
}

// FastForward runs the dialogue to its next choices, a command that wants an
// answer, or its end, as to skip a cutscene.
// Lines and pauses are dropped. Every command still runs, is told
// that it is being skipped, and is not waited for. Choices after a dropped line
// come with a [Clear], so that no older line stays on as their question.
func (r *Runner) FastForward() {
	r.asLoaded = false
	if s := r.nextStart(); s != nil {
		s.skipping = true
	} else if r.playing && !r.skipping {
		r.skipping, r.dropped = true, false
		r.plugin.answers.push(answer{token: Token{runner: r}, kind: fastForwarding})
	}
}

// Advance asks the next update to go on from a line, a pause, or a command
// that is waited for. A token that is no longer valid by then is dropped with
// a warning, so a double press skips nothing, or quietly if the game stopped
// the dialogue after answering. An unskippable pause ignores it.
func (p *Plugin) Advance(token Token) { p.advance(token, Value{}) }

// Answer is [Plugin.Advance] for a command whose result the script assigns, as in
// `[let $won = await battle()]`. The result is converted as a function's is. If
// that fails with invalid-value, the command still waits. Any other stop ignores the result.
func (p *Plugin) Answer(token Token, result any) error {
	v, err := p.admit(result)
	if err != nil {
		return &Error{Code: dialogue.CodeInvalidValue, Message: fmt.Sprintf("the answer: %v", err)}
	}
	p.advance(token, v)
	return nil
}

func (p *Plugin) advance(token Token, result Value) {
	if r := token.runner; r != nil && r.phase == inHandler && token.Valid() && !r.answered {
		r.answered, r.result = true, result
		return
	}
	p.answers.push(answer{token: token, timely: token.Valid(), result: result})
}

// Select asks the next update to pick the choice with this Index. If that is
// refused, there is an error message and the token stays valid. If the choice's
// condition no longer holds, the group comes again, as after [Runner.Refresh].
func (p *Plugin) Select(token Token, index int) {
	p.answers.push(answer{token: token, kind: selecting, index: index, timely: token.Valid()})
}

// serveStart reports whether the start is done with.
func (p *Plugin) serveStart(s start) bool {
	r := s.runner
	switch {
	case s.epoch != r.epoch:
		return true
	case r.spent(), r.suspended && !r.playing && s.willPlay():
		p.starts.push(s)
		return false
	}
	r.starting--
	r.unseen = false
	switch {
	case s.loads < p.loads.applied:
		if !r.playing {
			r.postEnd(Stopped, Loaded)
		}
	case p.story == nil:
		r.fail(p.result.Err)
	case r.index == detached:
		r.fail(&Error{Code: dialogue.CodeRunnerClosed, Message: "the runner was detached; attach a new one", File: r.file})
	case r.playing:
		p.report(r, &Error{Code: dialogue.CodeStillRunning, Message: "the dialogue has not ended; stop it first, or use Restart", File: r.file}, false)
	case s.refusal != nil:
		r.fail(s.refusal)
	default:
		p.checkAtStart()
		r.playing, p.stepping = true, r
		r.skipping, r.dropped = s.skipping, false
		r.moved(r.core.Start(s.node, s.args...))
		r.queueTurn()
	}
	return true
}

// serveAnswer reports whether the answer is done with.
func (p *Plugin) serveAnswer(a answer) bool {
	r := a.token.runner
	switch {
	case r != nil && r.suspended:
		p.answers.push(a)
		return false
	case a.kind == fastForwarding:
		r.cutShort()
	case a.timely && r.plugin == p && r.cancelled == a.token.serial:
		// The game has since stopped, loaded or rewound, which is no mistake of the answer's.
	case a.token.serial == repeatedStop:
	case !a.token.Valid() || r.plugin != p:
		p.warnStale(r)
	case a.kind == selecting:
		r.answer(a)
	case r.core.State() != runner.AtPause || !r.core.Pause().Unskippable:
		r.answer(a)
	}
	return true
}

func (p *Plugin) warnStale(r *Runner) {
	whose := "no runner"
	if r != nil {
		whose = fmt.Sprintf("an earlier stop of `%s`", r.Key())
	}
	p.Logger().Warn("ebreplique: stale-token: an answer was dropped, since its token is that of " + whose)
}

// answer moves on from the stop, unless the story refuses.
func (r *Runner) answer(a answer) {
	p := r.plugin
	p.stepping, r.asLoaded = r, false
	// No token is valid between two stops.
	r.phase = atNothing
	var err error
	if a.kind == selecting {
		err = r.pick(a.index)
		if r.showIfRefreshed() {
			return
		}
	} else {
		if p.marks != nil && r.core.State() == runner.AtLine {
			p.marks.Add(r.speechAt(r.inner.PC))
		}
		r.result = a.result
		err = r.advance()
	}
	if err != nil && r.core.Running() {
		r.phase, p.stepping = atAnswer, nil
		p.report(r, err, false)
		return
	}
	r.moved(err)
	r.queueTurn()
}

// pick selects a choice, and marks it as read unless it is refused or no longer holds.
func (r *Runner) pick(index int) error {
	marks, offers := r.plugin.marks, r.inner.Offers()
	if marks == nil || r.core.State() != runner.AtChoices || index < 0 || index >= len(offers) || !offers[index].Available {
		return r.core.Select(index)
	}
	picked := r.speechAt(offers[index].PC)
	err := r.core.Select(index)
	if !r.core.Refreshed() {
		marks.Add(picked)
	}
	return err
}

// speechAt returns as much of a line or a choice as its read mark needs.
func (r *Runner) speechAt(pc int32) dialogue.Speech {
	return dialogue.Speech{Origin: dialogue.Origin(program.OriginAt(r.inner.Story.Program, pc))}
}

// cutShort begins a fast-forward by leaving the current stop.
func (r *Runner) cutShort() {
	switch {
	case !r.skipping || r.phase != atAnswer:
	case r.core.State() == runner.AtChoices || r.inner.WantsAnswer():
		r.skipping = false
	default:
		if len(r.onSkip) == 0 {
			r.tell(r.onCancel)
		}
		r.tell(r.onSkip)
		r.goOn()
		r.queueTurn()
		r.plugin.endStep()
	}
}
