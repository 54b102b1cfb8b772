package program

import (
	"github.com/ebreplique/replique/internal/base/value"
)

// Project hides a [Program] from games, which hold it as a dialogue.Project.
type Project struct{ program *Program }

// NewProject returns a handle on p.
func NewProject(p *Program) *Project { return &Project{p} }

// Of returns the program behind a handle.
func Of(project *Project) *Program { return project.program }

// ScriptPaths returns the paths of the project's scripts, sorted, broken ones included.
func (p *Program) ScriptPaths() []string {
	paths := make([]string, 0, len(p.Files))
	for i := range p.Files {
		if path := p.Files[i].Path; !p.Files[i].PhrasesOnly {
			paths = append(paths, path)
		}
	}
	return paths
}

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

// FormOf returns what the arguments are of the command at an origin, which may be the zero one.
func FormOf(o Origin) value.CommandForm {
	if o.program == nil {
		return value.AsValues
	}
	return o.program.Callees[o.program.Code[o.pc].C].Form
}
