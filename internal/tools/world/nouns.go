package world

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/tomldoc"
	"github.com/ebreplique/replique/runner"
)

func (w *World) readNouns(table tomldoc.Item) {
	w.Nouns = dialogue.Nouns{}
	for key, fields := range table.Table() {
		w.Nouns[key] = readNoun(key, fields)
	}
}

func readNoun(key string, fields tomldoc.Item) *dialogue.Noun {
	noun, named := &dialogue.Noun{}, false
	fields.Fields(map[string]func(tomldoc.Item){
		"name": func(item tomldoc.Item) {
			noun.Name, _ = item.Text()
			named = true
		},
		"proper": func(item tomldoc.Item) { noun.Proper = item.Bool() },
		"known":  func(item tomldoc.Item) { noun.Unknown = !item.Bool() },
		"plural": func(item tomldoc.Item) {
			noun.Number = dialogue.NumberSingular
			if item.Bool() {
				noun.Number = dialogue.NumberPlural
			}
		},
		"pronoun": func(item tomldoc.Item) {
			if text, ok := item.Text(); ok {
				if err := noun.Pronoun.UnmarshalText([]byte(text)); err != nil {
					item.Refusef("%v", err)
				}
			}
		},
	})
	if fields.IsTable() && !named {
		fields.Refusef("the noun `%s` has no `name`; give it one, with no article", key)
	}
	return noun
}

func (w *World) noun(_ *runner.Runner, name string) (*dialogue.Noun, error) {
	return w.Nouns[name], nil
}
