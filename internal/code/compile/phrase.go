package compile

import (
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// phrase compiles a phrase. The code of its conditions belongs to no statement.
func (c *compiler) phrase(phrase *tree.Phrase) {
	pace.Tick()
	c.phrases = append(c.phrases, program.Phrase{Key: own(phrase.Key), Line: int32(c.source.LineOf(phrase.Start)), Body: c.fragments(phrase.Body)})
}

func (c *compiler) fragments(body []tree.Fragment) []program.Fragment {
	compiled := make([]program.Fragment, len(body))
	for i, fragment := range body {
		switch fragment := fragment.(type) {
		case *tree.Words:
			compiled[i] = program.Fragment{Kind: program.Words, Text: own(fragment.Text)}
		case *tree.Link:
			compiled[i] = program.Fragment{Kind: program.Link, Text: own(fragment.Key)}
		case *tree.Selector:
			compiled[i] = c.selector(fragment)
		}
	}
	return compiled
}

func (c *compiler) selector(selector *tree.Selector) program.Fragment {
	compiled := program.Fragment{Kind: program.FirstArm, Arms: make([]program.Arm, len(selector.Arms))}
	if selector.Random {
		compiled.Kind = program.AnyArm
	}
	for i, arm := range selector.Arms {
		if arm.Cond != nil {
			compiled.Arms[i].Test = c.standalone(arm.Cond)
		}
		compiled.Arms[i].Body = c.fragments(arm.Body)
	}
	return compiled
}

// addPhrases adds a file's phrases. Of two with one key, the later wins.
func (l *linker) addPhrases(file int32, unit *Unit, moved *relocation) {
	if l.Phrases == nil && len(unit.phrases) > 0 {
		l.Phrases = make(map[string]*program.Phrase, len(unit.phrases))
	}
	for _, phrase := range unit.phrases {
		phrase.File, phrase.Code = file, moved.by(program.PC, 0)
		l.Phrases[phrase.Key] = &phrase
	}
}
