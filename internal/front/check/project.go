package check

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
)

// Paths says what the paths written in scripts stand for.
type Paths interface {
	// Resolve returns the file that the script from means by target, which need
	// not exist, and whether it lies in the project.
	Resolve(from, target string) (name string, inside bool)
	// Spell is the reverse: how the script from would name a file.
	Spell(from, name string) string
	// Near returns the scripts that may be meant by a name that does not exist.
	Near(name string) []string
}

// Script is one script, with all that has been found in it alone.
type Script struct {
	*Facts
	Diagnostics []diag.Diagnostic
}

type script struct {
	*Facts
	report source.Report
	// cause is the error, here or in a file that this one leads to, that keeps it from loading.
	cause   *diag.Diagnostic
	callers []*script
}

type pass struct {
	speller
	scripts []*script
	// pools gives the scripts that have a storylet in each.
	pools map[string][]*script
}

// Project checks scripts, sorted by path, against each other. It returns what
// it adds to the diagnostics of each.
func Project(scripts []Script, declared *schema.Schema, paths Paths) [][]diag.Diagnostic {
	p := &pass{scripts: make([]*script, len(scripts))}
	for i, s := range scripts {
		p.scripts[i] = &script{Facts: s.Facts, report: source.Report{File: s.source}, cause: firstError(s.Diagnostics)}
	}
	p.checkIDs()
	p.checkPhrases(declared)
	p.checkJumps(paths)
	p.checkVariables(declared)
	found := make([][]diag.Diagnostic, len(scripts))
	for i, s := range p.scripts {
		found[i] = distinct(s.report.Diagnostics)
	}
	return found
}

func firstError(list []diag.Diagnostic) *diag.Diagnostic {
	if i := slices.IndexFunc(list, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
		return new(list[i])
	}
	return nil
}

func (p *pass) checkIDs() {
	type pin struct {
		in *source.File
		at source.Span
	}
	first := map[string]pin{}
	for _, s := range p.scripts {
		for _, id := range s.ids {
			here := pin{s.source, id.Span}
			if other, taken := first[id.name]; !taken {
				first[id.name] = here
			} else if other != here { // a choice that is then spoken has its tags twice
				s.report.Errorf(id.Span, "duplicate-line-id", "another line already has the id `%s`, which names its translation and its recording; give this one its own", id.name).
					Related = []diag.Note{{Place: other.in.Place(other.at), Message: "the other one is here"}}
			}
		}
	}
}
