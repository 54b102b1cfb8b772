package program

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
)

// Project is the public handle on a [Program].
type Project struct{ program *Program }

// NewProject returns a handle on p.
func NewProject(p *Program) *Project { return &Project{p} }

// Of returns the program behind a handle.
func Of(project *Project) *Program { return project.program }

// Files returns the paths of the project's scripts, sorted, broken ones included.
func (p *Project) Files() []string {
	paths := make([]string, 0, len(p.program.Files))
	for i := range p.program.Files {
		if path := p.program.Files[i].Path; source.KindOf(path) != source.Phrases {
			paths = append(paths, path)
		}
	}
	return paths
}

// Nodes returns the names of a script's nodes, in written order.
func (p *Project) Nodes(file string) []string {
	if found := p.program.FindFile(file); found != nil {
		return p.program.NodeNames(found)
	}
	return nil
}

// Diagnostics returns the errors and warnings found on loading, sorted by place.
func (p *Project) Diagnostics() []diag.Diagnostic { return slices.Clone(p.program.Diagnostics) }

// Origin tells where a line, a choice or a command was written.
type Origin struct {
	program *Program
	pc      int32
}

// OriginAt returns the origin of the instruction at pc.
func OriginAt(p *Program, pc int32) Origin { return Origin{p, pc} }

// Position returns the script's path, the node's name and the line, from 1.
func (o Origin) Position() (file, node string, line int) {
	if o.program == nil {
		return "", "", 0
	}
	stmt := o.program.StmtAt(o.pc)
	if stmt == None {
		return "", "", 0
	}
	in := o.program.NodeOf(stmt)
	return o.program.Files[in.File].Path, in.Name, int(o.program.Stmts[stmt].Line)
}

// Language returns the BCP 47 tag of the language that the text is written in.
func (o Origin) Language() string {
	if o.program == nil {
		return ""
	}
	if wording := o.program.WordingAt(o.pc); wording != nil {
		return wording.Language
	}
	return o.program.Language
}
