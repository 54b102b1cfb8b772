package project

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/check"
)

// CheckBeside checks texts that are in no script, such as translations, against what the scripts do. It returns the findings of each.
func (p *Project) CheckBeside(texts []*check.Facts) [][]diag.Diagnostic {
	var scripts []check.Script
	for _, file := range p.Files {
		scripts = append(scripts, check.Script{Facts: file.parsed.facts, Diagnostics: file.parsed.diagnostics})
	}
	for _, facts := range texts {
		scripts = append(scripts, check.Script{Facts: facts})
	}
	return check.Project(scripts, p.Schema, p.paths)[len(p.Files):]
}
