package main

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/tools/world"
)

// standIn registers a world file's answers, as a game would its own. A subject's entity is its name.
func standIn(talk *ebreplique.Plugin, game *world.World) {
	host := game.Host()
	for name := range game.Functions() {
		if !builtin.IsFixed(name) {
			talk.Function(name, func(args ...dialogue.Value) (dialogue.Value, error) { return host.Function(name)(nil, args) })
		}
	}
	talk.Query(func(_ *ebreplique.Runner, key string) (dialogue.Value, error) { return host.Query(nil, key) })
	for name, noun := range game.Nouns {
		talk.AddSubject(ebreplique.RepliqueSubject{Name: name, Entity: name, Noun: noun})
	}
	hasValue := map[string]bool{}
	for name, features := range game.Subjects {
		talk.AddSubject(ebreplique.RepliqueSubject{Name: name, Entity: name, Noun: game.Nouns[name]})
		for feature, v := range features {
			hasValue[feature] = hasValue[feature] || v.Kind() != value.KindBool
		}
	}
	for feature, valued := range hasValue {
		holds := func(subject string) bool {
			held, _ := host.Has(nil, subject, feature)
			return held
		}
		if !valued {
			ebreplique.Feature(talk, feature, holds)
			continue
		}
		ebreplique.FeatureValue(talk, feature, func(subject string) (dialogue.Value, bool) {
			return dialogue.Value(game.Subjects[subject][feature]), holds(subject)
		})
	}
}

// acceptCommands makes each command of a project one that is over at once, and that a rewind may cross.
// Where a script assigns its result, that comes from the world file.
func acceptCommands(talk *ebreplique.Plugin, project *dialogue.Project, game *world.World) {
	for _, callee := range bridge.Program(project).Callees {
		if callee.Kind == program.CallsCommand {
			talk.RepeatableCommand(callee.Name, func(args ...dialogue.Value) dialogue.Value { return game.Answer(callee.Name, args) })
		}
	}
}
