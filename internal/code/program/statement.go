package program

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
)

// StmtKind is the kind of a [Stmt].
type StmtKind uint8

// The kinds. An if, a group and a pick hold only arms: branches, choices and
// options. Those, nodes, loops, offers and labels hold a block.
const (
	StmtNode StmtKind = iota
	StmtLine
	StmtCommand
	StmtLet // or any other expression that runs for its effect
	StmtJump
	StmtDetour // or a call of a label
	StmtExit   // end, return, break or continue
	StmtPause
	StmtClear
	StmtMenu
	StmtIf
	StmtGroup
	StmtPick
	StmtBranch
	StmtChoice
	StmtOption
	StmtWhile
	StmtOffer
	StmtLabel
	// StmtEmpty stands in a block that holds nothing, so that every block has a start.
	StmtEmpty
)

// Stmt is a statement. The table is in written order, a parent before what it holds.
type Stmt struct {
	// Start and End bound the code of the statement and of all that it holds.
	Start, End int32
	// Stop is the instruction that the statement leads up to: where a line, a
	// command, a pause, a clear, a group or a menu waits, where a choice or an
	// offer registers its text, and where a jump or a detour leaves. Others have [None].
	Stop int32
	// Target is the [Callee] of a command, or the statement of the node or the label that
	// a jump or a detour leads to. It is [None] where that is computed, and for other kinds.
	Target int32
	// Parent is [None] for a node.
	Parent int32
	Line   int32
	// Hash covers the statement's own names and expressions, but neither a
	// speech, which [Program.Speech] gives, nor what the statement holds.
	Hash uint32
	// Stem covers what stays when a reward is rebalanced: a command's name and its
	// written-out strings, or the keys that an assignment writes. Others have 0.
	Stem uint32
	// Assigns is the slot that an assignment or an answer is written to. It is 0 for a local, and for other statements.
	Assigns uint16
	Kind    StmtKind
	// Await says that play waits for a command to end.
	Await bool
}

// stmtStride is how many instructions share an entry of [Program.stmtsBefore].
const stmtStride = 8

// IndexStmts prepares [Program.StmtAt], once the statements are final. A search
// of them all, at each draw and pick, costs a story of 100,000 lines 8% of its time.
func (p *Program) IndexStmts() {
	p.stmtsBefore = make([]int32, 1, len(p.Code)/stmtStride+2)
	for i := range p.Stmts {
		for int32(len(p.stmtsBefore))*stmtStride <= p.Stmts[i].Start {
			p.stmtsBefore = append(p.stmtsBefore, int32(i))
		}
	}
}

// StmtAt returns the innermost statement whose code holds pc, or [None].
func (p *Program) StmtAt(pc int32) int32 {
	next := p.stmtsBefore[min(int(pc)/stmtStride, len(p.stmtsBefore)-1)]
	for int(next) < len(p.Stmts) && p.Stmts[next].Start <= pc {
		next++
	}
	stmt := next - 1
	for stmt != None && p.Stmts[stmt].End <= pc {
		stmt = p.Stmts[stmt].Parent
	}
	return stmt
}

// NodeOf returns the node that holds a statement.
func (p *Program) NodeOf(stmt int32) *Node {
	return &p.Nodes[sort.Search(len(p.Nodes), func(i int) bool { return p.Nodes[i].Stmt > stmt })-1]
}

// FindFile returns the file with this path, or nil.
func (p *Program) FindFile(path string) *File {
	i, ok := slices.BinarySearchFunc(p.Files, path, func(f File, path string) int { return strings.Compare(f.Path, path) })
	if !ok {
		return nil
	}
	return &p.Files[i]
}

// FindNode returns the node of a file with this name, or its entry for "", or nil.
func (p *Program) FindNode(file *File, name string) *Node {
	index, ok := file.ByName[name]
	if !ok && file.SharesNodes {
		index, ok = p.SharedNodes[name]
	}
	if name == "" {
		index, ok = file.Entry, file.Entry != None
	}
	if !ok {
		return nil
	}
	return &p.Nodes[index]
}

// NodeNamed returns the node that a script in the node from means by `name` or `file#name`.
func (p *Program) NodeNamed(from *Node, target string) (*Node, error) {
	return p.NodeNamedIn(&p.Files[from.File], target)
}

// NodeNamedIn is [Program.NodeNamed] for a name that a file holds outside its nodes.
func (p *Program) NodeNamedIn(file *File, target string) (*Node, error) {
	name := target
	if before, after, _ := strings.Cut(target, "#"); strings.Contains(before, ".") && p.FindNode(file, target) == nil {
		file, name = p.FindFile(path.Join(path.Dir(file.Path), before)), after
	}
	if file == nil {
		return nil, fmt.Errorf("`%s` names no script of the project", target)
	}
	if len(file.Errors) > 0 {
		return nil, fmt.Errorf("`%s` is in a script that has errors; mend them", target)
	}
	node := p.FindNode(file, name)
	if node == nil {
		return nil, fmt.Errorf("there is no node `%s`%s", target, p.SuggestNode(file, name))
	}
	return node, nil
}

// SuggestNode returns "; did you mean" and the closest name that a file can reach, or "".
func (p *Program) SuggestNode(file *File, name string) string {
	if file.SharesNodes {
		return diag.DidYouMean(name, slices.Collect(maps.Keys(p.SharedNodes)))
	}
	return diag.DidYouMean(name, p.NodeNames(file))
}

// NodeNames returns the names of a file's nodes, in written order.
func (p *Program) NodeNames(file *File) []string {
	names := make([]string, 0, file.Nodes.Len())
	for _, node := range p.Nodes[file.Nodes.Start:file.Nodes.End] {
		names = append(names, node.Name)
	}
	return names
}

// IsOnce reports whether a statement is a branch, a choice or an option that plays only once.
func (p *Program) IsOnce(stmt int32) bool { return p.OnceCell(stmt) != None }

// OnceCell returns the cell that marks a once as spent, or [None] for any other statement. A once begins by testing it.
func (p *Program) OnceCell(stmt int32) int32 {
	if s := &p.Stmts[stmt]; s.Start < s.End {
		if in := &p.Code[s.Start]; in.Op == OpJumpIfSpent && p.Cells[in.B] == stmt {
			return in.B
		}
	}
	return None
}

// CommandName returns the name of the command that a statement issues.
func (p *Program) CommandName(stmt int32) string { return p.Callees[p.Stmts[stmt].Target].Name }

// TakesAnswer reports whether a statement is a command whose result the script assigns.
func (p *Program) TakesAnswer(stmt int32) bool {
	s := &p.Stmts[stmt]
	return s.Kind == StmtCommand && s.Stop+1 < s.End
}

// OncePerRunner reports whether a statement is a branch or a choice that each runner may play once.
func (p *Program) OncePerRunner(stmt int32) bool {
	s := &p.Stmts[stmt]
	return (s.Kind == StmtBranch || s.Kind == StmtChoice) && s.Start < s.End && p.Code[s.Start].Op == OpJumpIfSpent && p.Code[s.Start].Own()
}

// NewErrors returns the errors of the scripts that had none in an older version
// of the project. An edit that has any would break what players can play now.
func (p *Program) NewErrors(old *Program) (errors []diag.Diagnostic) {
	for i := range p.Files {
		if before := old.FindFile(p.Files[i].Path); before != nil && len(before.Errors) == 0 {
			errors = append(errors, p.Files[i].Errors...)
		}
	}
	return errors
}

// SpeechPC returns the instruction that gives the text of a line, a choice or
// an offer, or [None] for any other statement.
func (p *Program) SpeechPC(stmt int32) int32 {
	switch p.Stmts[stmt].Kind {
	case StmtLine, StmtChoice, StmtOffer:
		return p.Stmts[stmt].Stop
	}
	return None
}

// Speech returns the speaker, and the text as written, of the instruction at pc,
// which [Program.SpeechPC] gave.
func (p *Program) Speech(pc int32) (speaker, source string) {
	template := p.TemplateAt(pc)
	return p.Speakers[template.Speaker], p.Slice(template.Source)
}
