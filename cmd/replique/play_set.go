package main

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/runner"
)

// setting is one --set.
type setting struct {
	name  string
	value dialogue.Value
}

// UnmarshalText reads NAME=VALUE.
func (s *setting) UnmarshalText(text []byte) error {
	name, written, found := strings.Cut(string(text), "=")
	s.name = norm.NFC.String(strings.TrimPrefix(strings.TrimSpace(name), "$"))
	if !found || !tree.IsName(s.name) {
		return fmt.Errorf("%q is not NAME=VALUE, such as gold=500", text)
	}
	v, ok := world.ParseValue(written)
	if !ok {
		return fmt.Errorf(`%q is no TOML value; a string needs its quotes, as in '%s="words"'`, written, s.name)
	}
	s.value = dialogue.Value(v)
	return nil
}

func applySettings(r *runner.Runner, settings []setting) error {
	for _, s := range settings {
		if err := r.SetVariable(s.name, s.value); err != nil {
			return err
		}
	}
	return nil
}
