package yarn

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tailscale/hujson"
	"golang.org/x/text/language"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
)

// Project is what counts of a .yarnproject file.
type Project struct {
	// SourceFiles and ExcludeFiles are patterns, which start from the file's folder and ignore letter case.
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
	if strings.Count(src.Text, "[")+strings.Count(src.Text, "{") > maxBrackets {
		return refuse(0, "this has over %d lists and objects, and is no Yarn project; restore it", maxBrackets)
	}
	plain, err := hujson.Standardize([]byte(src.Text + "\n")) // it turns comments into blanks, so offsets stay true
	if err != nil {
		return refuse(0, "this is not JSON; correct it at %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	project := defaults
	project.SourceFiles = slices.Clone(defaults.SourceFiles)
	if wrong, found := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(plain, &project)); found {
		return refuse(int(wrong.Offset)-1, "this cannot be a JSON %s; write `{\"sourceFiles\": [\"**/*.yarn\"], \"excludeFiles\": [], \"baseLanguage\": \"en\"}`", wrong.Value)
	}
	if _, err := language.Parse(project.BaseLanguage); err != nil && project.BaseLanguage != "" {
		return refuse(strings.Index(src.Text, `"baseLanguage"`), "%q is not a language; write a BCP 47 tag such as \"fr\" or \"pt-BR\"", project.BaseLanguage)
	}
	return &project, nil
}

// maxBrackets keeps the reader of JSON, which recurses, from running out of stack.
const maxBrackets = 10_000

// literally escapes what means something to doublestar, and nothing to Yarn. That has only * and **, and takes \ for /.
var literally = strings.NewReplacer(`\`, "/", "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, "?", `\?`)

// Includes reports whether a script, by its path in the game's project, is one of the Yarn project's.
func (p *Project) Includes(script string) bool {
	script = strings.ToLower(script)
	matches := func(pattern string) bool {
		pattern = strings.ToLower(path.Join(literally.Replace(p.folder), literally.Replace(pattern)))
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
