package dialogue

import (
	"errors"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/code/program"
)

// Project is a folder of compiled scripts. It never changes, so any number of
// stories and goroutines can share one.
type Project program.Project

func (p *Project) compiled() *program.Program { return program.Of((*program.Project)(p)) }

// Files returns the paths of the project's scripts, sorted, broken ones included.
func (p *Project) Files() []string { return p.compiled().ScriptPaths() }

// Nodes returns the names of a script's nodes, in written order.
func (p *Project) Nodes(file string) []string {
	if found := p.compiled().FindFile(file); found != nil {
		return p.compiled().NodeNames(found)
	}
	return nil
}

// Diagnostics returns the errors and warnings found on loading, sorted by place.
func (p *Project) Diagnostics() []Diagnostic { return diagnosticsOf(p.compiled().Diagnostics) }

// Language returns the BCP 47 tag of the language that the project plays in.
func (p *Project) Language() string { return p.compiled().PlayLanguage() }

// Languages returns the language of the scripts, then the translations that replique.toml lists.
func (p *Project) Languages() []string { return slices.Clone(p.compiled().Locale.Languages()) }

// Translate returns the project in a language, such as "pt-BR", or in the one
// that it falls back to. The first call for a language reads and compiles its
// files, so make it outside a frame. It fails with [CodeUnknownLanguage] if the
// project has neither, and with [CodeUnreadableFile]. Broken entries are only left out.
func (p *Project) Translate(language string) (*Project, error) {
	translated, err := p.compiled().Locale.Translate(language)
	if f, ok := errors.AsType[*diag.Failure](err); ok {
		err = &Error{Code(f.Code), f.Message, f.File, f.Line, diagnosticsOf(f.Diagnostics), f.Err}
	}
	if err != nil {
		return nil, err
	}
	return (*Project)(program.NewProject(translated)), nil
}
