package compile

import (
	"cmp"
	"fmt"
	"path"
	"sort"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Project is what [Link] joins.
type Project struct {
	// Units may jump only to each other's nodes.
	Units []*Unit
	// Broken gives the errors of each script that has no unit, by its path.
	Broken map[string][]diag.Diagnostic
	// BrokenPhrases gives the path of each phrase that is in one of those, by its key.
	BrokenPhrases map[string]string
	// Variables are those that the schema declares.
	Variables []program.Variable
	// Language is "en" if empty.
	Language    string
	Diagnostics []diag.Diagnostic
	// Resolve, if set, gives the path of the script that from means by a jump's
	// target. Otherwise the two are joined.
	Resolve func(from, target string) string
}

// Link returns the program of a project. It fails past [program.MaxNames].
func Link(project Project) (*program.Program, error) {
	l := linker{Program: &program.Program{Language: cmp.Or(project.Language, "en"), Diagnostics: project.Diagnostics}}
	l.BrokenPhrases = project.BrokenPhrases
	units := l.listFiles(project)
	l.placeVariables(project)
	l.reserve(project.Units)
	starts := make([]int32, len(units))
	for i, unit := range units {
		if starts[i] = int32(len(l.Code)); unit != nil {
			l.addFile(int32(i), unit)
		}
	}
	l.joinText()
	if err := l.checkLimits(); err != nil {
		return nil, err
	}
	locate := project.Resolve
	if locate == nil {
		locate = func(from, target string) string { return path.Join(path.Dir(from), target) }
	}
	for i, unit := range units {
		if unit != nil {
			if err := l.resolve(&l.Files[i], starts[i], unit.targets, locate); err != nil {
				return nil, err
			}
		}
	}
	return l.Program, nil
}

// listFiles fills in the sorted table of files, and returns the unit of each, or nil.
func (l *linker) listFiles(project Project) []*Unit {
	byPath := make(map[string]*Unit, len(project.Units))
	for _, unit := range project.Units {
		byPath[unit.path] = unit
		l.Files = append(l.Files, program.File{Path: unit.path})
	}
	for broken, errors := range project.Broken {
		l.Files = append(l.Files, program.File{Path: broken, Errors: errors, Entry: program.None})
	}
	sort.Slice(l.Files, func(a, b int) bool { return l.Files[a].Path < l.Files[b].Path })
	units := make([]*Unit, len(l.Files))
	for i := range l.Files {
		units[i] = byPath[l.Files[i].Path]
	}
	return units
}

// placeVariables gives the first slots, which a frame holds, to the runner variables used most.
func (l *linker) placeVariables(project Project) {
	type counted struct {
		*program.Variable
		uses int
	}
	least := len(project.Variables)
	for _, unit := range project.Units {
		least = max(least, len(unit.tables.Variables))
	}
	all, places := make([]counted, 0, least), make(index[string], least)
	find := func(variable *program.Variable) *counted {
		at := place(&places, variable.Name, &all, func(string) counted { return counted{Variable: variable} })
		return &all[at]
	}
	for i := range project.Variables {
		if found := find(&project.Variables[i]); found.Shared {
			found.uses = -1
		}
	}
	for _, unit := range project.Units {
		for i := range unit.tables.Variables {
			if found := find(&unit.tables.Variables[i]); !found.Shared {
				found.uses += unit.uses[i]
			}
		}
	}
	sort.Slice(all, func(a, b int) bool {
		return all[a].uses > all[b].uses || all[a].uses == all[b].uses && all[a].Name < all[b].Name
	})
	l.Slots, l.Variables = make(map[string]int32, len(all)), make([]program.Variable, 0, len(all))
	l.Frame = make([]value.Value, program.Temps, program.MaxFrame)
	for _, variable := range all {
		l.slot(*variable.Variable)
		if !variable.Shared && len(l.Frame) < program.MaxFrame {
			l.Frame = append(l.Frame, variable.Default)
		}
	}
}

func (l *linker) addFile(index int32, unit *Unit) {
	file := &l.Files[index]
	file.Nodes.Start, file.Sites.Start = int32(len(l.Nodes)), int32(len(l.Sites))
	moved := l.merge(unit)
	l.addPhrases(index, unit, moved)
	file.ByName = make(map[string]int32, len(unit.tables.Nodes))
	for _, node := range unit.tables.Nodes {
		file.ByName[node.Name] = int32(len(l.Nodes))
		l.Nodes = append(l.Nodes, program.Node{
			Name: node.Name, File: index, Stmt: moved.by(program.StmtIndex, node.Stmt), Cell: moved.by(program.CellIndex, node.Cell),
		})
	}
	file.Nodes.End, file.Sites.End = int32(len(l.Nodes)), int32(len(l.Sites))
	if file.Entry = unit.entry; unit.entry != program.None {
		file.Entry += file.Nodes.Start
	}
}

// resolve gives the jumps of a file, whose code begins at start, their destinations.
func (l *linker) resolve(from *program.File, start int32, targets []target, locate func(from, target string) string) error {
	for _, target := range targets {
		pc, file := start+target.pc, from
		if target.file != "" {
			file = l.FindFile(locate(from.Path, target.file))
		}
		var node *program.Node
		if file != nil {
			node = l.FindNode(file, target.node)
		}
		if node == nil {
			return fmt.Errorf("%s:%d: the jump to `%s#%s` leads nowhere", from.Path, l.Stmts[l.StmtAt(pc)].Line, target.file, target.node)
		}
		in := &l.Code[pc]
		if in.Op, in.C = program.OpJump, l.Stmts[node.Stmt].Start; in.Alt() {
			in.Op = program.OpDetour
		}
	}
	return nil
}
