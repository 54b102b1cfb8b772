package randstory

import (
	"fmt"
	"slices"
	"strings"
)

// Change is a kind of [Edit].
type Change uint8

// The changes. Reorder moves a statement within its node, or a choice within its group.
const (
	Insert Change = iota
	Delete
	Reword
	Reorder
	RenameNode
	MoveNode
	changes
	// Transfer moves a command to another node. Only [Story.Transfer] makes one.
	Transfer
	// The rest are made by [Story.Patch]. Rebalance changes a command's amount, and DeleteFirst deletes the first statement of a node.
	Rebalance
	RebalanceAndMove
	DeleteFirst
	// NewLet gives a node a Price, and NewOnce writes one at the top of the first node.
	NewLet
	NewOnce
	// ExtractOnce moves a once's body to a new node, InlineOnce moves one back, and RenameTarget renames one.
	ExtractOnce
	InlineOnce
	RenameTarget
	CutOnce
	// RenameVariable writes [renamed], and ReplaceVariable forgets to. Share moves one to the other table.
	RenameVariable
	ReplaceVariable
	Retype
	Share
	// Changes is above all of them.
	Changes
)

func (c Change) String() string {
	return [...]string{
		"insert", "delete", "reword", "reorder", "rename node", "move node", Transfer: "transfer",
		"rebalance", "rebalance and move", "delete first", "new let", "new once", "extract once", "inline once", "rename target", "cut once",
		"rename variable", "replace variable", "retype", "share",
	}[c]
}

// Edit tells what [Story.Edit] did, and to which statement of which node.
type Edit struct {
	Change Change
	Node   *Node
	Stmt   *Stmt
}

// Edit makes one random change.
func (s *Story) Edit() Edit {
	for {
		edit := Edit{Change: Change(s.random.IntN(int(changes))), Node: s.Nodes[s.random.IntN(len(s.Nodes))]}
		if s.apply(&edit) {
			return edit
		}
	}
}

// Transfer moves a command out of a node and into another. It has no Stmt if it finds none to move.
func (s *Story) Transfer() Edit {
	for range 100 {
		node, other := s.Nodes[s.random.IntN(len(s.Nodes))], s.Nodes[s.random.IntN(len(s.Nodes))]
		from, index := s.somewhere(node)
		to, at := s.somewhere(other)
		if stmt := (*from.stmts)[index]; stmt.Kind == Command && node != other && len(*from.stmts) > 1 && to.isBlock() {
			*from.stmts, *to.stmts = slices.Delete(*from.stmts, index, index+1), slices.Insert(*to.stmts, at, stmt)
			return Edit{Transfer, node, stmt}
		}
	}
	return Edit{Change: Transfer}
}

// list is the statements of a block, or the arms of an if, a group or a pick. A node's has no owner.
type list struct {
	stmts *[]*Stmt
	owner *Stmt
}

func (l list) isBlock() bool { return l.owner == nil || l.owner.Kind == Arm || l.owner.Kind == While }

func (n *Node) lists() []list {
	lists := []list{{stmts: &n.Body}}
	walk(n.Body, func(stmt *Stmt) bool {
		if len(stmt.Body) > 0 {
			lists = append(lists, list{&stmt.Body, stmt})
		}
		return true
	})
	return lists
}

// somewhere draws one of the node's statements, and returns its list and its index there.
func (s *Story) somewhere(node *Node) (in list, index int) {
	seen := 0
	for _, l := range node.lists() {
		seen += len(*l.stmts)
		if s.random.IntN(seen) < len(*l.stmts) {
			in = l
		}
	}
	return in, s.random.IntN(len(*in.stmts))
}

func (s *Story) apply(edit *Edit) bool {
	node := edit.Node
	in, index := s.somewhere(node)
	stmt, canChange := (*in.stmts)[index], in.isBlock() || in.owner.Kind == Group
	insert := func(in list, stmt *Stmt) {
		*in.stmts = slices.Insert(*in.stmts, s.random.IntN(len(*in.stmts)+1), stmt)
	}
	switch change := edit.Change; {
	case change == Insert && canChange:
		stmt = s.armed(Group, 1, 1).Body[0]
		if in.isBlock() {
			stmt = s.stmt(1)
		}
		insert(in, stmt)
	case change == Delete && canChange && len(*in.stmts) > 1:
		*in.stmts = slices.Delete(*in.stmts, index, index+1)
	case change == Reword && stmt.Text != "":
		s.Reword(stmt)
	case change == Reorder && canChange && len(*in.stmts) > 1:
		*in.stmts = slices.Delete(*in.stmts, index, index+1)
		if other, _ := s.somewhere(node); in.isBlock() && other.isBlock() && s.random.IntN(3) == 0 {
			in = other
		}
		insert(in, stmt)
	case change == RenameNode && node != s.Nodes[0]:
		node.Name, stmt = fmt.Sprint("renamed", s.next()), nil
	case change == MoveNode && node != s.Nodes[0] && s.Syntax != Rumor:
		node.File, stmt = fmt.Sprint("other", s.next(), s.Syntax), nil
	default:
		return false
	}
	edit.Stmt = stmt
	return true
}

// Reword changes a line's or a choice's text: by a typo, by a few words or, one time in five, wholly.
func (s *Story) Reword(stmt *Stmt) {
	for old := stmt.Text; stmt.Text == old; {
		parts := strings.Fields(strings.TrimSuffix(old, "."))
		at := s.random.IntN(len(parts))
		switch s.random.IntN(5) {
		case 0:
			parts[at] += "s"
		case 1:
			parts[at] = s.oneOf(words)
		case 2:
			parts = slices.Insert(parts, at, s.oneOf(words), s.oneOf(words))
		case 3:
			for range 1 + len(parts)/3 {
				parts[s.random.IntN(len(parts))] = s.oneOf(words)
			}
		default:
			parts = strings.Fields(strings.TrimSuffix(s.sentence(), "."))
		}
		stmt.Text = strings.Join(parts, " ") + "."
	}
}
