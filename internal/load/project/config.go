package project

import (
	"bytes"
	"path"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/syntax"
)

// config is a syntax's marker file, such as dialogue.toml, as it was last read.
// Its problems disable the scripts that it configures.
type config struct {
	data []byte
	// parse is nil if the file could not be read.
	parse    syntax.Parser
	problems []diag.Diagnostic
}

type configKey struct {
	syntax *syntax.Syntax
	folder string
}

// readConfigs keeps the same pointer for as long as a file stays the same.
func (l *Loader) readConfigs(names []string) (problems []diag.Diagnostic) {
	configs := make(map[configKey]*config, len(names))
	for _, name := range names {
		key := configKey{syntax.MarkedBy(path.Base(name)), path.Dir(name)}
		c := l.configs[key]
		if data, err := l.read(name); err != nil {
			c = &config{problems: []diag.Diagnostic{unreadable(name, err)}}
		} else if c == nil || c.parse == nil || !bytes.Equal(c.data, data) {
			c = &config{data: bytes.Clone(data)}
			c.parse, c.problems = key.syntax.Configure(name, data)
		}
		configs[key] = c
		problems = append(problems, c.problems...)
	}
	l.configs = configs
	return problems
}

// noConfig stands in where no marker file applies.
var noConfig = &config{}

// configOf returns the nearest marker file of a script's syntax, in its folder or above.
func (l *Loader) configOf(name string) *config {
	own := syntax.Of(name)
	for dir := path.Dir(name); dir != name; name, dir = dir, path.Dir(dir) {
		if c := l.configs[configKey{own, dir}]; c != nil {
			return c
		}
	}
	return noConfig
}
