// Package syntax lists the syntaxes that a project's files may be written in.
//
// To add one, write a package that turns a file's text into a [tree.File], and
// give it a row in [All]. Loading, watching, jumps between files, the command
// line and the language server all find it there.
package syntax

import (
	"path"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/markdown"
	"github.com/ebreplique/replique/internal/front/phrase"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/rumor"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/front/yarn"
)

// Parser turns a file's text into a tree, which after errors holds what survived. Several run at once.
type Parser func(*source.File, *schema.Schema) (*tree.File, []diag.Diagnostic)

// Syntax is one row of the table.
type Syntax struct {
	// Extensions match in any letter case. Tools know the syntax by the first.
	Extensions []string
	Parse      Parser
	// ParseAll stands in for Parse where the files share their names, and must be read together.
	// With no project, Reached tells which other files of a folder those read so far need.
	ParseAll func([]*source.File, *schema.Schema) ([]*tree.File, [][]diag.Diagnostic)
	Reached  func(read, others []*source.File) []*source.File
	// MaxMarks, if set, lowers the limit on a file's lines and punctuation marks, for a parser that needs more memory for each.
	MaxMarks int
	// PhrasesOnly says that its files have no nodes, so none can be played or jumped to.
	PhrasesOnly bool
	// Marker, if set, is a pattern in lower case for the name of a file that marks
	// a project's folder as replique.toml does. Configure reads one.
	Marker    string
	Configure func(path string, data []byte) (Config, []diag.Diagnostic)
}

// Config is what a marker file says of the scripts in and below its folder. Each part may be missing.
type Config struct {
	// Parse stands in for that of the syntax.
	Parse Parser
	// Includes tells by a script's path whether it belongs to the project.
	Includes func(script string) bool
	Language string
	// LanguagesOf tells by the base name of a file of translations which languages it is listed for.
	LanguagesOf func(file string) []string
}

// All is the table, in the order in which messages list it.
var All []*Syntax

// The table is filled in here because the .rep parser asks it what a jump may name.
func init() {
	All = []*Syntax{
		{Extensions: []string{".rep", ".replique"}, Parse: parseRep},
		{Extensions: []string{".dialogue.md"}, Parse: markdownWith(nil), Marker: "dialogue.toml", Configure: configureMarkdown, MaxMarks: 1_000_000},
		{Extensions: []string{".rumor"}, Parse: textOnly(rumor.Parse)},
		{Extensions: []string{".yarn"}, ParseAll: yarn.Parse, Reached: yarn.Reached, Marker: "[^.]*.yarnproject", Configure: configureYarn},
		{Extensions: []string{".phrases"}, Parse: textOnly(phrase.Parse), PhrasesOnly: true},
	}
}

// textOnly adapts a parser that has no use for the schema.
func textOnly(parse func(*source.File) (*tree.File, []diag.Diagnostic)) Parser {
	return func(src *source.File, _ *schema.Schema) (*tree.File, []diag.Diagnostic) { return parse(src) }
}

func parseRep(src *source.File, declared *schema.Schema) (*tree.File, []diag.Diagnostic) {
	return rep.Parse(src, rep.Project{IsScript: IsScript, Speakers: declared.Speakers})
}

func markdownWith(config *markdown.Config) Parser {
	return func(src *source.File, declared *schema.Schema) (*tree.File, []diag.Diagnostic) {
		return markdown.Parse(src, config, declared.Speakers)
	}
}

func configureMarkdown(path string, data []byte) (Config, []diag.Diagnostic) {
	config, problems := markdown.ParseConfig(path, data)
	return Config{Parse: markdownWith(config)}, problems
}

// Of returns the syntax that a file's extension stands for, or nil.
func Of(name string) *Syntax {
	for _, s := range All {
		for _, extension := range s.Extensions {
			if at := len(name) - len(extension); at >= 0 && strings.EqualFold(name[at:], extension) {
				return s
			}
		}
	}
	return nil
}

// MarkedBy returns the syntax whose marker file has this base name, in any letter case, or nil.
func MarkedBy(name string) *Syntax {
	for _, s := range All {
		if matches, _ := path.Match(s.Marker, strings.ToLower(name)); matches && s.Marker != "" {
			return s
		}
	}
	return nil
}

// MarksProject reports whether a file with this base name makes its folder a project.
func MarksProject(name string) bool {
	return strings.EqualFold(name, schema.FileName) || MarkedBy(name) != nil
}

// IsScript reports whether a file is in a syntax that has nodes.
func IsScript(name string) bool {
	s := Of(name)
	return s != nil && !s.PhrasesOnly
}

// Extensions returns those of every syntax.
func Extensions() (extensions []string) {
	for _, s := range All {
		extensions = append(extensions, s.Extensions...)
	}
	return extensions
}

// ScriptExtensions returns those of the syntaxes that have nodes.
func ScriptExtensions() []string {
	return slices.DeleteFunc(Extensions(), func(extension string) bool { return !IsScript(extension) })
}

// OneOf lists extensions for a message: ".a, .b or .c".
func OneOf(extensions []string) string {
	last := len(extensions) - 1
	return strings.Join(extensions[:last], ", ") + " or " + extensions[last]
}

func configureYarn(path string, data []byte) (Config, []diag.Diagnostic) {
	project, problems := yarn.ParseProject(path, data)
	return Config{Includes: project.Includes, Language: project.BaseLanguage, LanguagesOf: project.LanguagesOf}, problems
}
