package yarn

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/jsonc"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
)

// Project is what counts of a .yarnproject file.
type Project struct {
	// SourceFiles and ExcludeFiles are patterns, which start from the file's folder and ignore letter case and how accents are stored.
	SourceFiles, ExcludeFiles []string
	BaseLanguage              string
	// Localisation gives the path of each language's string table.
	Localisation map[string]struct{ Strings string }

	folder string
}

// ParseProject reads a .yarnproject: JSON, in which Yarn allows comments and trailing commas.
// With diagnostics, which are all errors, it has the defaults.
func ParseProject(name string, data []byte) (*Project, []diag.Diagnostic) {
	defaults := Project{SourceFiles: []string{"**/*.yarn"}, folder: path.Dir(name)}
	src, problems := source.Decode(name, data)
	if len(problems) > 0 {
		return &defaults, problems
	}
	report := source.Report{File: src}
	refuse := func(at int, format string, args ...any) (*Project, []diag.Diagnostic) {
		report.Errorf(source.SpanOf(max(at, 0), max(at, 0)), "config-invalid", format, args...)
		return &defaults, report.Diagnostics
	}
	if strings.HasPrefix(strings.TrimSpace(src.Text), "title:") {
		return refuse(0, "this is a script, as an early Yarn Spinner 2 wrote its projects; rename it to end in `.yarn`, which keeps its declarations, and add an empty %s", schema.FileName)
	}
	project := defaults
	project.SourceFiles = slices.Clone(defaults.SourceFiles)
	err := json.Unmarshal(jsonc.ToJSON([]byte(src.Text)), &project) // comments turn into blanks, so offsets stay true
	if wrong, found := errors.AsType[*json.SyntaxError](err); found {
		return refuse(int(wrong.Offset)-1, "this is not JSON: %v; look for a missing comma, quote or bracket", wrong)
	}
	if wrong, found := errors.AsType[*json.UnmarshalTypeError](err); found {
		return refuse(int(wrong.Offset)-1, "this cannot be a JSON %s; write `{\"sourceFiles\": [\"**/*.yarn\"], \"excludeFiles\": [], \"baseLanguage\": \"en\"}`", wrong.Value)
	}
	if _, err := language.Parse(project.BaseLanguage); err != nil && project.BaseLanguage != "" {
		return refuse(strings.Index(src.Text, `"baseLanguage"`), "%q is not a language; write a BCP 47 tag such as \"fr\" or \"pt-BR\"", project.BaseLanguage)
	}
	return &project, nil
}

// literally escapes what means something to doublestar, and nothing to Yarn. That has only * and **, and takes \ for /.
var literally = strings.NewReplacer(`\`, "/", "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, "?", `\?`)

// Includes reports whether a script, by its path in the game's project, is one of the Yarn project's.
func (p *Project) Includes(script string) bool {
	plain := func(path string) string { return norm.NFC.String(strings.ToLower(path)) }
	script = plain(script)
	matches := func(pattern string) bool {
		pattern = plain(path.Join(literally.Replace(p.folder), literally.Replace(pattern)))
		pattern = strings.ReplaceAll(pattern, "**.", "**/*.")
		return doublestar.MatchUnvalidated(pattern, script) || doublestar.MatchUnvalidated(pattern+"/**", script) // a folder stands for all in it
	}
	return slices.ContainsFunc(p.SourceFiles, matches) && !slices.ContainsFunc(p.ExcludeFiles, matches)
}

// LanguagesOf returns the languages whose string table has a base name.
func (p *Project) LanguagesOf(table string) (tags []string) {
	for tag, files := range p.Localisation {
		if strings.EqualFold(path.Base(strings.ReplaceAll(files.Strings, `\`, "/")), table) {
			tags = append(tags, tag)
		}
	}
	return tags
}
