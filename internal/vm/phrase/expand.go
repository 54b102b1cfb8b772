package phrase

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// Limits on one rendered phrase, whose text is also bounded by [value.MaxSize].
const (
	// maxPhraseWork bounds the fragments reached, and the instructions of the conditions tested.
	maxPhraseWork = 100_000
	// maxPhraseDepth bounds the links and selectors that are open at once.
	maxPhraseDepth = 1000
)

// workPerStep is how much of that work counts as one step of the script, so that a loop of phrases is bounded too.
const workPerStep = 16

// expansion resolves the selectors and links of a phrase. Its text still has the
// tags, such as $actor, which package english fills in.
type expansion struct {
	runner  *machine.Runner
	program *program.Program
	text    []byte
	// authors tells which phrase wrote the text from each offset on.
	authors []author
	work    int
}

type author struct {
	offset int
	phrase *program.Phrase
}

func (e *expansion) phrase(key string, depth int) error {
	if phrase := e.program.Phrases[key]; phrase != nil {
		return e.fragments(phrase, phrase.Body, depth)
	}
	if path, ok := e.program.BrokenPhrases[key]; ok {
		return machine.BrokenScript("", fmt.Sprintf("the phrase `%s` is in %s, which has errors", key, path), e.program.FindFile(path).Errors)
	}
	return &diag.Failure{Code: "phrase-unknown-key", Message: fmt.Sprintf("no .phrases file of the project has the key `%s`%s",
		key, diag.DidYouMean(key, slices.Collect(maps.Keys(e.program.Phrases))))}
}

func (e *expansion) fragments(of *program.Phrase, body []program.Fragment, depth int) (err error) {
	for i := 0; i < len(body) && err == nil; i++ {
		switch fragment := &body[i]; fragment.Kind {
		case program.Words:
			if len(e.authors) == 0 || e.authors[len(e.authors)-1].phrase != of {
				e.authors = append(e.authors, author{len(e.text), of})
			}
			e.text = append(e.text, fragment.Text...)
		case program.Link:
			err = e.spend(1, depth)
			if err == nil {
				err = e.phrase(fragment.Text, depth+1)
			}
		default:
			var chosen []program.Fragment
			chosen, err = e.choose(of, fragment, depth)
			if err == nil {
				err = e.fragments(of, chosen, depth+1)
			}
		}
		if err == nil {
			err = e.spend(1, depth)
		}
	}
	return e.blame(of, err)
}

func (e *expansion) spend(work, depth int) error {
	e.work += work
	switch {
	case depth > maxPhraseDepth:
		return value.Faultf("phrase-too-large", "links and selectors nest more than %d deep; shorten the chain", maxPhraseDepth)
	case e.work > maxPhraseWork || len(e.text) > value.MaxSize:
		return value.Faultf("phrase-too-large",
			"the phrase takes over %d steps or %d bytes; look for phrases that each link to the next more than once", maxPhraseWork, value.MaxSize)
	}
	return nil
}

func (e *expansion) choose(of *program.Phrase, selector *program.Fragment, depth int) ([]program.Fragment, error) {
	arms := selector.Arms
	if selector.Kind == program.AnyArm && len(arms) > 1 {
		return arms[e.runner.Draw(uint64(len(arms)-1), nil)].Body, nil
	}
	for _, arm := range arms {
		if arm.Test.Len() == 0 {
			return arm.Body, nil
		}
		if err := e.spend(arm.Test.Len(), depth); err != nil {
			return nil, err
		}
		result, err := e.runner.Evaluate(program.Range{Start: of.Code + arm.Test.Start, End: of.Code + arm.Test.End})
		if err != nil {
			return nil, err
		}
		if holds, isBool := result.AsBool(); !isBool {
			return nil, machine.NotACondition(result)
		} else if holds {
			return arm.Body, nil
		}
	}
	return nil, nil
}

func (e *expansion) phraseAt(offset int) (found *program.Phrase) {
	for _, a := range e.authors {
		if a.offset <= offset {
			found = a.phrase
		}
	}
	return found
}

// blame places an error at a phrase, unless it has a place.
func (e *expansion) blame(phrase *program.Phrase, err error) error {
	if err == nil || errors.Is(err, machine.ErrInterrupted) {
		return err
	}
	failure := machine.Coded(err)
	if failure.Line == 0 {
		failure.File, failure.Line = e.program.Files[phrase.File].Path, int(phrase.Line)
		failure.Message = fmt.Sprintf("in the phrase `%s`: %s", phrase.Key, failure.Message)
	}
	return failure
}
