package explore

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/runner"
)

// A draw with more than maxOutcomes is tried at spreadOutcomes even steps.
const (
	maxOutcomes    = 10_000
	spreadOutcomes = 65
)

// topic is a function, a feature, a key or a command that scripts ask the game about. A feature whose name is computed has the name "".
type topic struct {
	kind topicKind
	name string
}

type topicKind uint8

const (
	called topicKind = iota
	featured
	queried
	awaited
)

// question is something that the game has not answered.
type question struct {
	candidates
	// askedDownTo is the height below which it cannot come up.
	askedDownTo height
}

// answer says which of a question's values this path has assumed.
type answer struct {
	question, candidate uint32
	// aged says that play has stopped since, which gave the game time to change.
	aged bool
}

// fork is a point where play could go count ways, and went the way outcome.
type fork struct{ outcome, count uint32 }

// oracle stands between a runner and the game, and decides what the game and the script leave open.
type oracle struct {
	*code
	game runner.Host
	// strict takes what the game lacks for a fault, and not for an open question.
	strict bool
	probe  *probe

	// forks says which way a run is to go at each fork, and passed how many it has met. At a
	// fork beyond the list it goes the first way or, if chance is set, one drawn from that.
	forks  []fork
	passed int
	chance *rand.Rand

	questions []question
	numbers   map[string]uint32
	// invented keeps the answers to try for each set of sites.
	invented map[string]candidates
	// held lists the answers invented so far, sorted by question.
	held []answer
	// forgot says that the run under way has dropped some, and guessed that it has taken one that was a guess.
	forgot, guessed bool
	// doubted marks the instructions that take an answer of a guessed type. If one fails, the guess may be at fault and not the script.
	// doubtsElsewhere says that one is in no node.
	doubted         map[int32]bool
	doubtsElsewhere bool
	// gaps says why the search cannot be complete.
	gaps  []Gap
	noted map[string]bool
	// assume, if set, is told of each decision.
	assume func(string)
}

func newOracle(c *code, game runner.Host, strict bool) *oracle {
	return &oracle{
		code: c, game: game, strict: strict, numbers: map[string]uint32{},
		invented: map[string]candidates{}, doubted: map[int32]bool{}, noted: map[string]bool{},
	}
}

func (o *oracle) host() runner.Host {
	host := o.game
	host.Function, host.Has, host.Read, host.Query, host.Noun = o.function, o.has, o.read, o.query, o.noun
	return host
}

func (o *oracle) decide(count int) uint32 {
	if o.passed == len(o.forks) {
		o.forks = append(o.forks, fork{})
		if o.chance != nil {
			o.forks[o.passed].outcome = o.chance.Uint32N(uint32(count))
		}
	}
	at := &o.forks[o.passed]
	o.passed++
	*at = fork{min(at.outcome, uint32(count-1)), uint32(count)}
	return at.outcome
}

func (o *oracle) gap(format string, args ...any) {
	if reason := fmt.Sprintf(format, args...); !o.noted[reason] {
		o.noted[reason] = true
		o.gaps = append(o.gaps, Gap{o.place(o.probe.here()), reason})
	}
}

// attach puts a runner under a driver, which is the oracle or holds it.
func (o *oracle) attach(r *runner.Runner, driver machine.Driver) {
	o.probe = newProbe(o.code, r, driver)
	o.probe.Followers = append(o.probe.Followers, o)
}

// Step implements [machine.Driver]. A loop that stops and then asks again is waiting
// for the game to change, as in `[while not door_open()]`, so it gets new answers.
func (o *oracle) Step(pc int32) bool {
	if o.startsLap[pc] {
		o.forget(func(a answer) bool { return a.aged })
	}
	if in := o.Code[pc]; in.Op == program.OpDrawPool && o.recalls[pc] != nil && o.recalls[pc].isTwofold() {
		o.gap("the pool `%s` is picked from both with and without `per runner`, and one memory stood for the two", constantText(o.Program, in.B))
	}
	return false
}

// Leaving implements [machine.Follower].
func (o *oracle) Leaving() {}

// Moved implements [machine.Follower]. A command may change the game, and so may the time between two talks.
func (o *oracle) Moved() {
	switch o.probe.State {
	case machine.Ready:
	case machine.AtCommand, machine.Finished:
		o.forget(func(answer) bool { return true })
	default:
		for i := range o.held {
			o.held[i].aged = true
		}
	}
}

func (o *oracle) forget(which func(answer) bool) {
	before := len(o.held)
	o.held = slices.DeleteFunc(o.held, which)
	o.forgot = o.forgot || len(o.held) < before
}

// Draw implements [machine.Driver].
func (o *oracle) Draw(last uint64) (outcome uint64) {
	if last == 0 {
		return 0
	}
	if last < maxOutcomes {
		outcome = uint64(o.decide(int(last + 1)))
	} else {
		o.guessed = true
		o.gap("a draw has over %d outcomes, of which %d were tried", maxOutcomes, spreadOutcomes)
		high, low := bits.Mul64(last, uint64(o.decide(spreadOutcomes)))
		outcome, _ = bits.Div64(high, low, spreadOutcomes-1)
	}
	if o.assume != nil {
		o.assume(fmt.Sprintf("the draw at %s gives its outcome number %d", o.place(o.probe.here()), min(outcome, math.MaxUint64-1)+1))
	}
	return outcome
}

// ask returns the answer that holds for a question, after inventing one if there is none.
func (o *oracle) ask(text string, about topic, values func() candidates) value.Value {
	number := o.number(text, about, values)
	at, found := o.find(number)
	q := &o.questions[number]
	o.guessed = o.guessed || q.guessed
	if !found {
		o.held = slices.Insert(o.held, at, answer{question: number, candidate: o.decide(len(q.values))})
		if o.assume != nil {
			o.assume(text + " is " + world.Spell(q.values[o.held[at].candidate]))
		}
	}
	return q.values[o.held[at].candidate]
}

func (o *oracle) find(question uint32) (int, bool) {
	return slices.BinarySearchFunc(o.held, question, func(a answer, question uint32) int { return int(a.question) - int(question) })
}

func (o *oracle) number(text string, about topic, values func() candidates) uint32 {
	number, known := o.numbers[text]
	if !known {
		number = uint32(len(o.questions))
		o.numbers[text] = number
		o.questions = append(o.questions, question{values(), o.askedDownTo(about)})
	}
	return number
}

func (o *oracle) askAbout(text string, about topic, args ...value.Value) value.Value {
	return o.ask(text, about, func() candidates { return o.answersAt(o.flows.askers(about, args), about) })
}

// answersAt returns the answers to try for a question that these sites may ask.
func (o *oracle) answersAt(sites []*site, about topic) candidates {
	var key []byte
	for _, at := range sites {
		key = binary.AppendUvarint(key, uint64(at.pcs[0]))
	}
	if found, known := o.invented[string(key)]; known && len(sites) > 0 {
		return found
	}
	var pcs []int32
	for _, at := range sites {
		pcs = append(pcs, at.pcs...)
	}
	found := o.flows.invent(pcs, 0)
	o.invented[string(key)] = found
	if found.guessed {
		o.gap("no constants tell which answers to `%s` matter; have the game, or a world file, give them", about.name)
	}
	for _, pc := range found.doubted {
		o.doubted[pc] = true
		o.doubtsElsewhere = o.doubtsElsewhere || o.nodeAt[pc] == program.None
	}
	return found
}

// isBuiltin reports whether a name, for which the game is asked first, has a builtin to answer it.
func (o *oracle) isBuiltin(name string) bool {
	return slices.ContainsFunc(o.Callees, func(c program.Callee) bool {
		return c.Kind == program.CallsFunction && c.Name == name && c.Builtin() != nil && c.Builtin().Replaceable
	})
}

func (o *oracle) function(name string) runner.Function {
	var games runner.Function
	if o.game.Function != nil {
		games = o.game.Function(name)
	}
	if games == nil && (o.strict || o.isBuiltin(name)) {
		return nil
	}
	return func(r *runner.Runner, args []dialogue.Value) (dialogue.Value, error) {
		if games != nil {
			if result, err := games(r, args); !errors.Is(err, world.ErrNoAnswer) {
				return result, err
			}
		}
		values := bridge.Values(args)
		return dialogue.Value(o.askAbout(world.SpellCall(name, values), topic{called, name}, values...)), nil
	}
}

// answerCommand returns the result of the command that the runner waits at, if the script wants one. A world
// file may give it, as a function's. A real game is not asked, since no command is run. Each time may differ.
func (o *oracle) answerCommand(r *runner.Runner) dialogue.Value {
	if !o.probe.WantsAnswer() {
		return dialogue.Value{}
	}
	command := r.Command()
	if !o.strict && o.game.Function != nil && o.game.Function(command.Name) != nil {
		if result, err := o.game.Function(command.Name)(r, command.Args); err == nil {
			return result
		}
	}
	found := o.answersAt([]*site{{pcs: []int32{o.probe.PC + 1}}}, topic{awaited, command.Name})
	result := found.values[o.decide(len(found.values))]
	o.guessed = o.guessed || found.guessed
	if o.assume != nil {
		o.assume(world.SpellCall(command.Name, bridge.Values(command.Args)) + " answers " + world.Spell(result))
	}
	return dialogue.Value(result)
}

func (o *oracle) unanswered(err error) bool {
	failure, ok := errors.AsType[*dialogue.Error](err)
	return errors.Is(err, world.ErrNoAnswer) || !o.strict && ok && (failure.Code == dialogue.CodeUnknownFeature || failure.Code == dialogue.CodeUnknownSubject)
}

func bothTruthValues() candidates { return candidates{values: truthValues} }

func (o *oracle) has(r *runner.Runner, subject, feature string) (bool, error) {
	if o.game.Has != nil {
		if held, err := o.game.Has(r, subject, feature); !o.unanswered(err) {
			return held, err
		}
	}
	held, _ := o.ask(subject+" has "+feature, topic{featured, feature}, bothTruthValues).AsBool()
	return held, nil
}

// read takes a feature to be held, unless this path has assumed that it is not.
func (o *oracle) read(r *runner.Runner, subject, feature string) (dialogue.Value, error) {
	if o.game.Read != nil {
		if v, err := o.game.Read(r, subject, feature); !o.unanswered(err) {
			return v, err
		}
	}
	about := topic{featured, feature}
	holds := o.number(subject+" has "+feature, about, bothTruthValues)
	if at, found := o.find(holds); !found {
		o.held = slices.Insert(o.held, at, answer{question: holds})
	} else if o.held[at].candidate != 0 {
		return dialogue.Value{}, &dialogue.Error{Code: dialogue.CodeFeatureNotHeld, Message: fmt.Sprintf("`%s` does not hold `%s` on this path", subject, feature)}
	}
	return dialogue.Value(o.askAbout(subject+"."+feature, about, value.String(subject))), nil
}

// query returns no value for a key that is a variable, or a feature that the game has. The runner then looks those up itself.
func (o *oracle) query(r *runner.Runner, key string) (dialogue.Value, error) {
	if o.game.Query != nil {
		if v, err := o.game.Query(r, key); (err != nil || v.IsSet() || o.strict) && !o.unanswered(err) {
			return v, err
		}
	}
	path := strings.Split(key, ".")
	if o.Computed[path[0]] != nil || r.Variable(key).IsSet() || r.Variable(path[0]).IsSet() {
		return dialogue.Value{}, nil
	}
	if len(path) > 1 && o.game.Read != nil && !o.strict {
		if _, err := o.game.Read(r, path[0], path[1]); !o.unanswered(err) {
			return dialogue.Value{}, nil
		}
	}
	return dialogue.Value(o.askAbout(`"`+key+`"`, topic{queried, key})), nil
}

func (o *oracle) noun(r *runner.Runner, name string) (*dialogue.Noun, error) {
	if o.game.Noun != nil {
		if noun, err := o.game.Noun(r, name); noun != nil || err != nil || o.strict {
			return noun, err
		}
	}
	o.gap("the noun `%s` was made up; have the game, or a world file, name it", name)
	o.decide(1) // with no outcome on its path, a replay would make nothing up
	if o.assume != nil {
		o.assume("the game has a noun `" + name + "`")
	}
	return &dialogue.Noun{Name: name}, nil
}
