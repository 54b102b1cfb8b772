package runner

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/english"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/vm/phrase"
)

// Round is a run of phrases that are read together, such as one turn of a
// combat log. Once it has named a noun, it goes on with a pronoun.
type Round struct {
	core *phrase.Round
	// nouns gives each of the game's nouns one identity in the grammar.
	nouns map[*dialogue.Noun]*english.Noun
}

// NewRound starts a round. Its phrases read the runner's variables and draw
// from its generator. The runner need not be playing, nor have a script.
func (r *Runner) NewRound() *Round {
	return &Round{r.phrases.NewRound(), map[*dialogue.Noun]*english.Noun{}}
}

// Render returns the phrase with this key, from any of the project's .phrases
// files. A key that nouns lacks is asked of [Host.Noun]. Any error is a
// [*dialogue.Error], and leaves the runner's dialogue as it was.
func (round *Round) Render(key string, nouns dialogue.Nouns) (string, error) {
	bound := make(map[string]*english.Noun, len(nouns))
	for tag, noun := range nouns {
		if noun != nil {
			if round.nouns[noun] == nil {
				round.nouns[noun] = new(english.Noun)
			}
			*round.nouns[noun] = bridge.Noun(noun)
		}
		bound[tag] = round.nouns[noun]
	}
	text, err := round.core.Render(key, bound)
	return text, bridge.Error(err)
}
