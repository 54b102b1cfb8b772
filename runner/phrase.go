package runner

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/english"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
)

// Round is a run of phrases that are read together, such as one turn of a
// combat log. Once it has named a noun, it goes on with a pronoun.
type Round struct {
	runner  *Runner
	grammar english.Round
	// named gives each of the host's nouns one identity.
	named map[string]*dialogue.Noun
	// taken holds each noun as the grammar takes it.
	taken map[*dialogue.Noun]*english.Noun
}

// NewRound starts a round. Its phrases read the runner's variables and draw
// from its generator. The runner need not be playing, nor have a script.
func (r *Runner) NewRound() *Round { return &Round{runner: r} }

// Render returns the phrase with this key, from any of the project's .phrases
// files. A key that nouns lacks is asked of [Host.Noun]. Any error is a
// [*dialogue.Error], and leaves the runner's dialogue as it was.
func (round *Round) Render(key string, nouns dialogue.Nouns) (string, error) {
	r := round.runner
	state, nested, height := r.state, r.nested, len(r.stack)
	defer func() {
		if r.nested > nested { // the host has panicked in a condition
			r.state, r.nested, r.stack = state, nested, r.stack[:height]
		}
	}()
	text, err := round.render(key, &lexicon{round: round, nouns: nouns})
	if errors.Is(err, errInterrupted) {
		return "", &dialogue.Error{Code: "not-running", Message: "the runner was stopped while it rendered `" + key + "`"}
	} else if err != nil {
		return "", coded(err)
	}
	return text, nil
}

func (round *Round) render(key string, names *lexicon) (string, error) {
	r := round.runner
	if r.rendering {
		return "", &dialogue.Error{Code: "builtin-failed", Message: "a phrase's condition cannot render a phrase; link to it with `@" + key + "`"}
	}
	r.rendering = true
	defer func() { r.rendering = false }()
	e := expansion{runner: r, program: r.story.program, text: make([]byte, 0, 128)}
	if err := e.phrase(key, 0); err != nil {
		return "", err
	}
	text, err := round.grammar.Render(string(e.text), names)
	if mistake, ok := errors.AsType[*english.Error](err); ok {
		err = e.blame(e.phraseAt(mistake.Offset), value.Faultf(mistake.Code, "%s", mistake.Message))
	}
	return text, err
}

// lineRound is a round that goes on through the calls of one statement.
type lineRound struct {
	Round
	stmt, pc int32
}

// currentRound returns the round of the statement being run.
func (r *Runner) currentRound() *Round {
	stmt := r.story.program.StmtAt(r.pc)
	// A loop comes back to the same call; so does each insert that is evaluated at a stop.
	if last := r.round; last == nil || last.stmt != stmt || last.pc >= r.pc && r.nested == 0 {
		r.round = &lineRound{Round: Round{runner: r}, stmt: stmt}
	}
	r.round.pc = r.pc
	return &r.round.Round
}

// phrase is the builtin. Its errors are placed at the call, and name the phrase's place.
func (r *Runner) phrase(args []value.Value) (value.Value, error) {
	key, ok := args[0].AsString()
	if !ok {
		return value.Value{}, builtin.Expected("a phrase's key", args[0])
	}
	names := &lexicon{round: r.currentRound()}
	if len(args) > 1 {
		if names.cast, ok = args[1].AsDict(); !ok {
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
	failure := coded(err)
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
	nouns dialogue.Nouns
	cast  value.Dict
}

func (l *lexicon) Variable(name string) (string, bool) {
	v := l.round.runner.Variable(name)
	return v.String(), v.IsSet()
}

func (l *lexicon) Noun(key string) (*english.Noun, error) {
	noun, err := l.find(key)
	if noun == nil {
		return nil, err
	}
	round := l.round
	if round.taken == nil {
		round.taken = map[*dialogue.Noun]*english.Noun{}
	}
	if round.taken[noun] == nil {
		round.taken[noun] = new(english.Noun)
	}
	*round.taken[noun] = bridge.Noun(noun)
	return round.taken[noun], nil
}

func (l *lexicon) find(key string) (*dialogue.Noun, error) {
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
	for name := range l.round.runner.Variables() {
		names = append(names, name)
	}
	return names
}

func (round *Round) hostNoun(name string) (*dialogue.Noun, error) {
	ask := round.runner.story.options.Host.Noun
	if ask == nil {
		return nil, nil
	}
	noun, err := ask(round.runner, name)
	if noun == nil || err != nil {
		return nil, err
	}
	if round.named == nil {
		round.named = map[string]*dialogue.Noun{}
	}
	known := round.named[name]
	if known == nil {
		known = new(dialogue.Noun)
		round.named[name] = known
	}
	*known = *noun
	return known, nil
}
