// Package world reads a world file, which stands in for the game when a tool
// plays a script.
package world

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/tomldoc"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/runner"
)

// ErrNoAnswer is wrapped by a function's failure on arguments that the file does not list.
var ErrNoAnswer = errors.New("the world file has no answer")

// World is a game that never changes. The zero World knows nothing.
type World struct {
	Variables map[string]value.Value
	// Subjects gives each subject's features. The value false means that it does not hold that one.
	Subjects map[string]map[string]value.Value
	Nouns    dialogue.Nouns

	queries   map[string]value.Value
	functions map[string]*function
	features  map[string]bool
}

// Read reads the world file at a path on disk. The path "" gives the zero World.
func Read(path string) (*World, error) {
	if path == "" {
		return &World{}, nil
	}
	data, err := disk.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a world file. It fails with a [*dialogue.Error].
func Parse(path string, data []byte) (*World, error) {
	w, doc := &World{}, tomldoc.Read(path, data, "invalid-world")
	doc.Root().Fields(map[string]func(tomldoc.Item){
		"vars":      func(table tomldoc.Item) { w.Variables = readValues(table, tomldoc.Item.Value) },
		"functions": w.readFunctions,
		"subjects":  w.readSubjects,
		"nouns":     w.readNouns,
		// A game can answer with an infinity, which it is the runner's job to refuse.
		"queries": func(table tomldoc.Item) { w.queries = readValues(table, tomldoc.Item.Unvetted) },
	})
	if refusals := doc.Refusals(); len(refusals) > 0 {
		return nil, &dialogue.Error{Code: "invalid-world", Message: "the world file is refused", File: path, Diagnostics: bridge.Diagnostics(refusals)}
	}
	return w, nil
}

// ParseValue reads what would stand after the = of a key, and reports whether scripts can hold that.
func ParseValue(text string) (v value.Value, ok bool) {
	doc := tomldoc.Read("", []byte("value = "+text), "invalid-world")
	doc.Root().Fields(map[string]func(tomldoc.Item){"value": func(item tomldoc.Item) { v = item.Value() }})
	return v, len(doc.Refusals()) == 0
}

func readValues(table tomldoc.Item, read func(tomldoc.Item) value.Value) map[string]value.Value {
	values := map[string]value.Value{}
	for name, item := range table.Table() {
		values[name] = read(item)
	}
	return values
}

func (w *World) readSubjects(table tomldoc.Item) {
	w.Subjects, w.features = map[string]map[string]value.Value{}, map[string]bool{}
	for name, features := range table.Table() {
		w.Subjects[name] = readValues(features, tomldoc.Item.Unvetted)
		for feature := range w.Subjects[name] {
			w.features[feature] = true
		}
	}
}

// Host returns the world's answers to a story.
func (w *World) Host() runner.Host {
	return runner.Host{Function: w.function, Has: w.has, Read: w.read, Query: w.query, Noun: w.noun}
}

// SetVariables gives a runner the file's [vars].
func (w *World) SetVariables(r *runner.Runner) error {
	for name, v := range w.Variables {
		if err := r.SetVariable(name, dialogue.Value(v)); err != nil {
			return err
		}
	}
	return nil
}

// query finds the key Bob.Affection whether the file quotes it or not. Unquoted, TOML reads it as a table.
func (w *World) query(_ *runner.Runner, key string) (dialogue.Value, error) {
	if answer, ok := w.queries[key]; ok {
		return dialogue.Value(answer), nil
	}
	path := strings.Split(key, ".")
	answer := w.queries[path[0]]
	for _, name := range path[1:] {
		dict, _ := answer.AsDict()
		answer, _ = dict.Get(name)
	}
	return dialogue.Value(answer), nil
}

func (w *World) has(_ *runner.Runner, subject, feature string) (bool, error) {
	features, known := w.Subjects[subject]
	switch {
	case !w.features[feature]:
		return false, failuref(dialogue.CodeUnknownFeature, "no subject of the world file has the feature `%s`; set it, to false if need be, under [subjects.%s]%s",
			feature, subject, diag.DidYouMean(feature, slices.Collect(maps.Keys(w.features))))
	case !known:
		return false, failuref(dialogue.CodeUnknownSubject, "the world file has no [subjects.%s]%s", subject, diag.DidYouMean(subject, slices.Collect(maps.Keys(w.Subjects))))
	}
	return features[feature].IsSet() && !features[feature].Equal(value.Bool(false)), nil
}

func (w *World) read(r *runner.Runner, subject, feature string) (dialogue.Value, error) {
	held, err := w.has(r, subject, feature)
	v := dialogue.Value(w.Subjects[subject][feature])
	switch {
	case err != nil:
		return v, err
	case !held:
		return v, failuref(dialogue.CodeFeatureNotHeld, "`%s` does not hold `%s`; test `%[1]s has %[2]s` first", subject, feature)
	case v.Kind() == dialogue.KindBool:
		return v, failuref(dialogue.CodeFeatureHasNoValue, "`%s` is a feature with no value; write `%s has %[1]s`", feature, subject)
	}
	return v, nil
}

func failuref(code dialogue.Code, format string, args ...any) error {
	return &dialogue.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
