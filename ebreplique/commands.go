package ebreplique

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
)

// Flow is a handler's answer to whether its command is over.
type Flow uint8

const (
	// Done lets the dialogue go on.
	Done Flow = iota
	// Blocking makes a script that says `await` wait for [Plugin.Advance], or [Plugin.Answer], with the call's token.
	Blocking
)

// Call tells a handler about the command that it serves.
type Call struct {
	Envelope
	// Await says that the script is willing to wait.
	Await bool
	// Skipping says that the dialogue is being fast-forwarded and will not
	// wait: bring about the command's result at once, with no show.
	Skipping bool
	// Resumed says that the handler had this call before a save, and that a
	// load has issued it again. See [Resumable].
	Resumed bool
	// WantsAnswer says that the script assigns the command's result: return it, or
	// block and give it to [Plugin.Answer]. A load always issues such a call again,
	// and a fast-forward stops before it.
	WantsAnswer bool
}

// Trait tells the plugin how a command bears on loads and rewinds.
type Trait uint8

const (
	// Resumable makes a load issue the command again if it was being waited
	// for, as suits a battle: a save made during it must not load at "You won!".
	Resumable Trait = 1 << iota
	// NotResumable makes such a command count as over, as suits one that has
	// given its reward by then. So does saying neither, but then [Plugin.Check]
	// names the command if its handler can block.
	NotResumable
	// Reversible says that all that the command changes is registered [State]. A rewind may cross it.
	Reversible

	// repeatable is that of [Plugin.RepeatableCommand].
	repeatable
)

// OnCancel has an update call cancel if the command is abandoned before it is
// over: by a stop, a load or a rewind, or by a fast-forward if there is no [Call.OnSkip].
func (c Call) OnCancel(cancel func()) {
	switch r := c.Runner; {
	case c.Token.Valid():
		r.onCancel = append(r.onCancel, cancel)
	case r != nil && r.cancelled == c.Token.serial:
		r.plugin.chores.push(cancel)
	}
}

// OnSkip has an update call skip if a fast-forward passes the command while it
// blocks, so that it can jump to its result.
func (c Call) OnSkip(skip func()) {
	if c.Token.Valid() {
		c.Runner.onSkip = append(c.Runner.onSkip, skip)
	} else if c.Cause == Rewound {
		c.Runner.plugin.chores.push(skip)
	}
}

// Shapes is a command whose first word selects one of several handlers, which
// takes the arguments after it.
type Shapes map[string]any

// command is a registered command: one handler, or one for each shape.
type command struct {
	name   string
	only   *handler
	shapes map[string]*handler
	traits Trait
}

type handler struct {
	signature
	direct directCommand
	// output is set if the handler returns an answer.
	output *codec
	// repeats says that a rewind issues its latest earlier call again: it is
	// repeatable, and has not been seen to change registered state.
	repeats bool
}

// Command registers a command. The last registration of a name wins.
//
// The handler is a func, or [Shapes] of them. It may take a [Call] first, then
// the script's arguments, converted as the package's documentation says. It
// may return a [Flow] or else the answer to `[let $x = await name()]`, and then
// an error. Command panics if the handler has any other form.
//
// With a handler that returns a Flow, say [Resumable] or [NotResumable].
func (p *Plugin) Command(name string, handler any, traits ...Trait) {
	c := &command{name: norm.NFC.String(name)}
	for _, trait := range traits {
		c.traits |= trait
	}
	if c.is(Resumable) && c.is(NotResumable) {
		panic(fmt.Sprintf("ebreplique: command %q: it cannot be both Resumable and NotResumable", name))
	}
	if shapes, ok := handler.(Shapes); ok && len(shapes) > 0 {
		c.shapes = c.newShapes(p, shapes)
	} else {
		c.only = p.newHandler(c, handler, 0)
	}
	p.commands[c.name] = c
}

// RepeatableCommand is [Plugin.Command] for a command that does no harm when it
// runs twice, such as showing a portrait. It is [Resumable], and a rewind may
// cross it. Unless the handler changes registered [State], the rewind then
// issues its latest earlier call again, with [Call.Skipping].
func (p *Plugin) RepeatableCommand(name string, handler any) {
	p.Command(name, handler, repeatable, Resumable)
}

// is reports whether the command has any of some traits.
func (c *command) is(traits Trait) bool { return c != nil && c.traits&traits != 0 }

func (p *Plugin) hasTrait(traits Trait) func(command string) bool {
	return func(name string) bool { return p.commands[name].is(traits) }
}

// canBlock reports whether a handler of the command returns a [Flow].
func (c *command) canBlock() bool {
	for _, h := range c.shapes {
		if h.returnsFlow() {
			return true
		}
	}
	return c.only != nil && c.only.returnsFlow()
}

func (h *handler) returnsFlow() bool { return h.result == reflect.TypeFor[Flow]() }

func (c *command) newShapes(p *Plugin, shapes Shapes) map[string]*handler {
	handlers := map[string]*handler{}
	for word, fn := range shapes {
		handlers[norm.NFC.String(word)] = p.newHandler(c, fn, 1)
	}
	return handlers
}

func (p *Plugin) newHandler(c *command, fn any, first int) *handler {
	s, err := p.newSignature(fn, reflect.TypeFor[Call](), first)
	h := &handler{signature: s, direct: bindCommand(fn), repeats: c.is(repeatable)}
	if err == nil && s.result != nil && !h.returnsFlow() {
		h.output, err = p.codecFor(s.result)
	}
	if err != nil {
		panic(fmt.Sprintf("ebreplique: command %q: %v", c.name, err))
	}
	return h
}

// handlerFor returns the handler that takes these arguments.
func (c *command) handlerFor(args []Value) (*handler, error) {
	if c.only != nil {
		return c.only, nil
	}
	if len(args) == 0 {
		return nil, atArgument(0, errMissing)
	}
	h, err := chooseWord(args[0], c.shapes, c.name)
	return h, atArgument(0, err)
}

// runCommand posts the command that the runner has reached, and calls its handler.
func (r *Runner) runCommand() {
	p := r.plugin
	if r.skipping && r.inner.WantsAnswer() {
		r.clearDropped(r.cause)
		r.skipping = false
	}
	m := post(&p.queues, CommandMessage, &p.queues.commands)
	m.Envelope, m.Command = r.envelope(), r.core.Command()
	call, name, origin := Call{m.Envelope, m.Await, r.skipping, r.inner.Resumes(), m.WantsAnswer}, m.Name, m.Origin

	r.phase, r.answered, p.stepping = inHandler, false, r
	var flow Flow
	var failure *Error
	if len(p.state.rewinders) == 0 {
		flow, failure = p.handle(call, &m.Command)
	} else {
		flow, failure = r.handleRewindably(call, m.Command)
	}
	if call.WantsAnswer {
		r.skipping = false // the handler may have asked for that
		if failure != nil {
			r.result = Value{}
		}
	}
	blocks := flow == Blocking && failure == nil && !r.answered
	switch {
	case !call.Token.Valid(): // the handler has stopped it
	case blocks && call.Await && !r.skipping:
		r.phase = atAnswer
	case blocks && r.skipping:
		r.tell(r.onSkip)
		r.goOn()
	case blocks:
		file, _, line := origin.Position()
		p.Logger().Warn(fmt.Sprintf("ebreplique: %s:%d: blocking-without-await: the dialogue goes on without `%s`; write `>> await %[3]s(…)` to wait for it", file, line, name))
		r.goOn()
	default:
		r.goOn()
	}
	if failure != nil {
		failure.File, _, failure.Line = origin.Position()
		p.report(r, failure, false)
	}
	p.endStep()
}

func (p *Plugin) handle(call Call, command *dialogue.Command) (Flow, *Error) {
	name, args := command.Name, command.Args
	c := p.commands[name]
	if c == nil {
		return Done, &Error{Code: dialogue.CodeUnknownCommand, Message: unregistered("command", name, p.commands)}
	}
	h, err := c.handlerFor(args)
	if err == nil && h.direct != nil {
		if flow, fits, err := h.direct(call, args[h.first:]); fits {
			return outcome(name, flow, err)
		}
	}
	if err == nil {
		err = h.convert(args, conversion{words: command.Words})
	}
	if err != nil {
		return Done, &Error{Code: dialogue.CodeInvalidArguments, Message: fmt.Sprintf("`%s`: %v", name, err)}
	}
	if h.hasContext {
		set(h.in[0], call)
	}
	result, err := h.call()
	switch {
	case h.output != nil && err == nil && call.WantsAnswer && call.Token.Valid():
		call.Runner.result, err = h.output.encode(result, 0)
	case h.output == nil && result.IsValid():
		return outcome(name, Flow(result.Uint()), err)
	}
	return outcome(name, Done, err)
}

// outcome reads what a command's handler returned.
func outcome(name string, flow Flow, err error) (Flow, *Error) {
	if err != nil {
		return Done, &Error{Code: dialogue.CodeCommandFailed, Message: fmt.Sprintf("`%s`: %v", name, err), Err: err}
	}
	return flow, nil
}

// unregistered says that the game has nothing of this name.
func unregistered[T any](what, name string, known map[string]T) string {
	return fmt.Sprintf("the game has no %s `%s`%s", what, name, diag.DidYouMean(name, slices.Collect(maps.Keys(known))))
}

// byName finds a name that a script may have spelled in another normal form.
func byName[T any](known map[string]T, name string) (T, bool) {
	found, ok := known[name]
	if !ok && len(known) > 0 {
		if normal := norm.NFC.String(name); normal != name {
			found, ok = known[normal]
		}
	}
	return found, ok
}
