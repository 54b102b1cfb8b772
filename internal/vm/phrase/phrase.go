// Package phrase renders the sentence templates of .phrases files for a runner.
//
// It follows a phrase's links, draws or tests its selectors on the runner, and
// hands the text to package english, which puts in nouns and pronouns.
package phrase

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/english"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// Renderer renders one runner's phrases. Set its Runner before use.
type Renderer struct {
	Runner *machine.Runner
	// busy is set while a phrase is being rendered.
	busy bool
	// round is that of the builtin's last call, which was made at this move, statement and instruction.
	round    *Round
	move     int
	stmt, pc int32
}

// Round is a run of phrases that are read together. Once it has named a noun, it goes on with a pronoun.
type Round struct {
	renderer *Renderer
	grammar  english.Round
	// named gives each of the host's nouns one identity.
	named map[string]*english.Noun
}

// NewRound starts a round.
func (r *Renderer) NewRound() *Round { return &Round{renderer: r} }

// Render returns the phrase with this key. Its tags may name the nouns given, and the host's.
func (round *Round) Render(key string, nouns map[string]*english.Noun) (text string, err error) {
	round.renderer.Runner.Guard(func() { text, err = round.render(key, &lexicon{round: round, nouns: nouns}) })
	if errors.Is(err, machine.ErrInterrupted) {
		return "", &diag.Failure{Code: "not-running", Message: "the runner was stopped while it rendered `" + key + "`"}
	} else if err != nil {
		return "", machine.Coded(err)
	}
	return text, nil
}

func (round *Round) render(key string, names *lexicon) (string, error) {
	r := round.renderer
	if r.busy {
		return "", &diag.Failure{Code: "builtin-failed", Message: "a phrase's condition cannot render a phrase; link to it with `@" + key + "`"}
	}
	r.busy = true
	defer func() { r.busy = false }()
	e := expansion{runner: r.Runner, program: r.Runner.Story.Program, text: make([]byte, 0, 128)}
	err := e.phrase(key, 0)
	r.Runner.Spend(e.work / workPerStep)
	if err != nil {
		return "", err
	}
	text, err := round.grammar.Render(string(e.text), names)
	if mistake, ok := errors.AsType[*english.Error](err); ok {
		err = e.blame(e.phraseAt(mistake.Offset), value.Faultf(mistake.Code, "%s", mistake.Message))
	}
	return text, err
}

// currentRound returns the round that the calls of one statement share.
func (r *Renderer) currentRound() *Round {
	m := r.Runner
	stmt := m.Story.Program.StmtAt(m.PC)
	// Coming back to the same call is a new turn of a loop, unless inserts are
	// being evaluated at a stop: those all count as its one instruction.
	if r.round == nil || r.move != m.Moves || r.stmt != stmt || r.pc >= m.PC && !m.Evaluating() {
		r.round = r.NewRound()
	}
	r.move, r.stmt, r.pc = m.Moves, stmt, m.PC
	return r.round
}

// Builtin is what scripts call as phrase. Its errors are placed at the call, and name the phrase's place.
func (r *Renderer) Builtin(args []value.Value) (value.Value, error) {
	key, ok := args[0].AsString()
	if !ok {
		return value.Value{}, builtin.Expected("a phrase's key", args[0])
	}
	names := &lexicon{round: r.currentRound()}
	if len(args) > 1 {
		names.cast, ok = args[1].AsDict()
		if !ok {
			return value.Value{}, builtin.Expected("a dict of nouns", args[1])
		}
		for role, name := range names.cast.All() {
			if name.Kind() != value.KindString {
				return value.Value{}, builtin.Expected("the name of a noun for `"+role+"`", name)
			}
		}
	}
	text, err := names.round.render(key, names)
	if err == nil {
		return value.String(text), nil
	}
	failure := machine.Coded(err)
	if failure.Line > 0 {
		failure.Message += fmt.Sprintf(" (%s:%d)", failure.File, failure.Line)
	}
	failure.File, failure.Line = "", 0
	return value.Value{}, failure
}

// lexicon answers for the tags of one phrase.
type lexicon struct {
	round *Round
	// nouns binds keys to nouns, and cast binds them to the names of the host's.
	nouns map[string]*english.Noun
	cast  value.Dict
}

func (l *lexicon) Variable(name string) (string, bool) {
	v := l.round.renderer.Runner.Variable(name)
	return v.String(), v.IsSet()
}

func (l *lexicon) Noun(key string) (*english.Noun, error) {
	if noun := l.nouns[key]; noun != nil {
		return noun, nil
	}
	name, isCast := l.cast.Get(key)
	if !isCast {
		return l.round.hostNoun(key)
	}
	noun, err := l.round.hostNoun(name.String())
	if noun == nil && err == nil {
		err = value.Faultf("phrase-unknown-tag", "`$%s` stands for `%s`, and the game has no noun of that name; give it one", key, name)
	}
	return noun, err
}

func (l *lexicon) Names() []string {
	names := slices.Collect(maps.Keys(l.nouns))
	for key := range l.cast.All() {
		names = append(names, key)
	}
	for name := range l.round.renderer.Runner.Variables() {
		names = append(names, name)
	}
	return names
}

func (round *Round) hostNoun(name string) (*english.Noun, error) {
	noun, err := round.renderer.Runner.Host.Noun(name)
	if noun == nil || err != nil {
		return nil, err
	}
	if round.named == nil {
		round.named = map[string]*english.Noun{}
	}
	known := cmp.Or(round.named[name], noun)
	*known = *noun
	round.named[name] = known
	return known, nil
}
