package explore

import "github.com/ebreplique/replique/internal/vm/translate"

// proofreader translates each stop of a search whose project plays in another
// language. A translation that fails stops no game, so play goes on past its fault.
type proofreader struct {
	*translate.Translator
	// failures holds those of the run under way.
	failures []translate.Failure
}

// Leaving keeps no stage, since a search jumps from one stop to another.
func (*proofreader) Leaving() {}

func (s *search) proofread() {
	for i, follower := range s.probe.Followers {
		if translator, ok := follower.(*translate.Translator); ok {
			s.proofreader.Translator = translator
			translator.Failed = func(f translate.Failure) { s.proofreader.failures = append(s.proofreader.failures, f) }
			s.probe.Followers[i] = &s.proofreader
		}
	}
}

// withMistranslations adds an edge, and one like it to each fault of a translation that its run met.
func (s *search) withMistranslations(edges []edge, e edge) []edge {
	edges = append(edges, e)
	for _, failure := range s.proofreader.failures {
		if s.guessed && failure.Cause != "unknown-variable" { // the guess may be at fault
			continue
		}
		e.to = s.faultFor(Fault{Place: Place{failure.File, failure.Line}, Code: "broken-translation", Message: failure.Message})
		edges = append(edges, e)
	}
	return edges
}
