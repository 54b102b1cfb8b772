package ebreplique

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// Round is a run of phrases that are read together, such as one turn of a
// combat log. Once it has named a noun, it goes on with a pronoun.
type Round struct {
	runner *Runner
	core   *runner.Round
}

// NewRound starts a round. Its phrases read the runner's variables and
// subjects, and draw from its generator. The runner need not be playing, and
// its file may be "".
func (r *Runner) NewRound() *Round { return &Round{runner: r} }

// Render returns the phrase with this key, from any of the project's .phrases
// files. A key that nouns lacks stands for the subject of that name. Any error
// is an [*Error]: not-loaded until the project is (see [Plugin.Wait]).
func (round *Round) Render(key string, nouns Nouns) (string, error) {
	switch r := round.runner; {
	case r.index == detached:
		return "", &Error{Code: dialogue.CodeRunnerClosed, Message: "the runner was detached; attach another"}
	case r.core == nil:
		return "", &Error{Code: dialogue.CodeNotLoaded, Message: "the project has not loaded; wait for it before rendering a phrase"}
	case round.core == nil:
		round.core = r.core.NewRound()
	}
	return round.core.Render(key, nouns)
}

func hostNoun(core *runner.Runner, name string) (*Noun, error) {
	r := ownerOf(core)
	switch namesakes := r.namesakes(name); len(namesakes) {
	case 0:
		return nil, nil
	case 1:
		return namesakes[0].noun, nil
	}
	_, ambiguous := r.Subject(name)
	return nil, ambiguous
}
