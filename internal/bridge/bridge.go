// Package bridge converts between package dialogue's types and the internal ones.
//
// The public types are defined, not aliased, so that go doc shows their fields
// and methods. Most share their layout with an internal type, and convert for
// free: dialogue.Value(v) and value.Value(v), and likewise Dict, Tags, Markup
// and Origin. This package has the rest. An error goes inwards by [errors.As].
package bridge

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/english"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Project returns the handle that games hold on a program.
func Project(p *program.Program) *dialogue.Project { return (*dialogue.Project)(program.NewProject(p)) }

// Program returns the program behind a handle.
func Program(p *dialogue.Project) *program.Program { return program.Of((*program.Project)(p)) }

// Diagnostics returns findings as games see them. Package dialogue exports that conversion only on a project.
func Diagnostics(findings []diag.Diagnostic) []dialogue.Diagnostic {
	return Project(&program.Program{Diagnostics: findings}).Diagnostics()
}

// Failure returns f as games see it.
func Failure(f *diag.Failure) *dialogue.Error {
	return &dialogue.Error{Code: dialogue.Code(f.Code), Message: f.Message, File: f.File, Line: f.Line, Diagnostics: Diagnostics(f.Diagnostics), Err: f.Err}
}

// Error is [Failure] for an error that may be one. Any other, and nil, is returned as it is.
func Error(err error) error {
	if f, ok := err.(*diag.Failure); ok { //nolint:errorlint // whoever has wrapped it has made it their own
		return Failure(f)
	}
	return err
}

// Noun returns a game's noun as the grammar takes it.
func Noun(n *dialogue.Noun) english.Noun {
	return english.Noun{Name: n.Name, Pronoun: english.Pronoun(n.Pronoun), Proper: n.Proper, Unknown: n.Unknown, Number: english.Number(n.Number)}
}

// Values returns a copy of a game's values, as scripts hold them.
func Values(public []dialogue.Value) []value.Value {
	values := make([]value.Value, len(public))
	for i, v := range public {
		values[i] = value.Value(v)
	}
	return values
}
