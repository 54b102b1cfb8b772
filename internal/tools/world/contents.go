package world

import "github.com/ebreplique/replique/internal/base/value"

// Variables returns the file's [vars].
func (w *World) Variables() map[string]value.Value { return w.vars }

// Subjects returns what the file says of each subject's features.
func (w *World) Subjects() map[string]map[string]value.Value { return w.subjects }

// Functions returns the names under the file's [functions].
func (w *World) Functions() (names []string) {
	for name := range w.functions {
		names = append(names, name)
	}
	return names
}
