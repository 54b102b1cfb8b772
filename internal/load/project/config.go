package project

import (
	"bytes"
	"path"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/markdown"
)

// config is a dialogue.toml as it was last read. Its problems disable the scripts that it configures.
type config struct {
	data     []byte
	markdown *markdown.Config
	problems []diag.Diagnostic
}

// noConfig stands in where no dialogue.toml applies.
var noConfig = &config{}

// readConfigs keeps the same pointer for as long as a file stays the same.
func (l *Loader) readConfigs(names []string) (problems []diag.Diagnostic) {
	configs := make(map[string]*config, len(names))
	for _, name := range names {
		data, err := l.read(name)
		c := l.configs[path.Dir(name)]
		if err != nil {
			c = &config{problems: []diag.Diagnostic{unreadable(name, err)}}
		} else if c == nil || c.markdown == nil || !bytes.Equal(c.data, data) {
			c = &config{data: bytes.Clone(data)}
			c.markdown, c.problems = markdown.ParseConfig(name, data)
		}
		configs[path.Dir(name)], problems = c, append(problems, c.problems...)
	}
	l.configs = configs
	return problems
}

// configOf returns the dialogue.toml nearest above a Markdown script.
func (l *Loader) configOf(name string) *config {
	if source.KindOf(name) != source.Markdown {
		return noConfig
	}
	for dir := path.Dir(name); dir != name; name, dir = dir, path.Dir(dir) {
		if c := l.configs[dir]; c != nil {
			return c
		}
	}
	return noConfig
}
