package project

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
)

// config is a syntax's marker file, such as dialogue.toml, as it was last read.
// Its problems disable the scripts that it configures.
type config struct {
	syntax.Config
	name string
	// data is nil if the file could not be read.
	data     []byte
	problems []diag.Diagnostic
}

// readConfigs keeps the same pointer for as long as a file stays the same.
func (l *Loader) readConfigs(names []string) (problems []diag.Diagnostic) {
	configs := make([]*config, len(names))
	for i, name := range names {
		c := &config{name: name}
		data, err := l.read(name)
		same := slices.IndexFunc(l.configs, func(old *config) bool { return old.name == name && old.data != nil && bytes.Equal(old.data, data) })
		switch {
		case err != nil:
			c.problems = []diag.Diagnostic{unreadable(name, err)}
		case same >= 0:
			c = l.configs[same]
		default:
			c.data = append([]byte{}, data...)
			c.Config, c.problems = syntax.MarkedBy(path.Base(name)).Configure(name, data)
		}
		configs[i] = c
		problems = append(problems, c.problems...)
	}
	slices.SortStableFunc(configs, func(a, b *config) int { return strings.Count(b.name, "/") - strings.Count(a.name, "/") })
	l.configs = configs
	return problems
}

// covers reports whether a script is of the marker's syntax, and in its folder or below.
func (c *config) covers(script string) bool {
	folder, base := path.Split(c.name)
	return strings.HasPrefix(script, folder) && syntax.MarkedBy(base) == syntax.Of(script)
}

// noConfig stands in where no marker file applies.
var noConfig = &config{}

// configOf returns the nearest marker file that covers a script.
func (l *Loader) configOf(script string) *config {
	for _, c := range l.configs { // the deepest first
		if c.covers(script) {
			return c
		}
	}
	return noConfig
}

// isLeftOut reports whether a script's marker file lists the files that count, and none lists this one.
func (l *Loader) isLeftOut(script string) bool {
	return l.configOf(script).Includes != nil && !slices.ContainsFunc(l.configs, func(c *config) bool { return c.Includes != nil && c.Includes(script) })
}

// withMarkedLanguage gives a schema that names no language that of the outermost marker file that does.
func (l *Loader) withMarkedLanguage(declared *schema.Schema) *schema.Schema {
	for _, c := range slices.Backward(l.configs) {
		if declared.Language == "" && c.Language != "" {
			declared = new(*declared)
			declared.Language = c.Language
		}
	}
	return declared
}

// LanguagesOf returns, sorted, the languages for which marker files list a file of translations with this base name.
func (p *Project) LanguagesOf(file string) (tags []string) {
	for _, c := range p.configs {
		if c.LanguagesOf != nil {
			tags = append(tags, c.LanguagesOf(file)...)
		}
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}
