package randstory

import (
	"fmt"
	"slices"
)

// Variable is one that the schema declares.
type Variable struct {
	Name string
	// Default is written as TOML.
	Default string
	Shared  bool
	// Renamed holds the entries of [renamed] that renaming it has written.
	Renamed []string
}

// declared returns the variables that scripts name, as the writers spell them.
func declared() []*Variable {
	return []*Variable{{Name: "score", Default: "0", Shared: true}, {Name: "mood", Default: "0"}}
}

// Purses declares some variables that no script names, for a game to set, and returns them.
func (s *Story) Purses() []*Variable {
	purses := []*Variable{{Name: "gold", Default: "0", Shared: true}, {Name: "trust", Default: "0"}, {Name: "debt", Default: "0"}}
	s.Variables = append(s.Variables, purses...)
	return purses
}

// Patch makes one change of a kind from [Rebalance] on, and reports whether the story had a place for it.
func (s *Story) Patch(change Change) (edit Edit, made bool) {
	for range 200 {
		edit = Edit{Change: change, Node: s.Nodes[s.random.IntN(len(s.Nodes))]}
		if s.patchVariable(change) || s.patchStmt(&edit) {
			return edit, true
		}
	}
	return edit, false
}

func (s *Story) patchVariable(change Change) bool {
	at := s.random.IntN(len(s.Variables))
	v, isPurse := s.Variables[at], at >= len(declared())
	switch {
	case change == RenameVariable, change == ReplaceVariable && isPurse:
		old := v.Name
		v.Name = fmt.Sprint("variable", s.next())
		if change == RenameVariable {
			v.Renamed = append(v.Renamed, fmt.Sprintf("%s = %q", old, v.Name))
		}
	case change == Retype && isPurse:
		v.Default = s.oneOf([]string{"0", "0.0", "false", `"none"`})
	case change == Share && isPurse:
		v.Shared = !v.Shared
	default:
		return false
	}
	return true
}

func (s *Story) patchStmt(edit *Edit) bool {
	node := edit.Node
	in, index := s.somewhere(node)
	stmt := (*in.stmts)[index]
	edit.Stmt = stmt
	once := slices.IndexFunc(stmt.Body, func(arm *Stmt) bool { return s.IsOnce(stmt, arm) })
	switch change := edit.Change; {
	case change == Rebalance && stmt.Kind == Command:
		stmt.Amount = s.next()
	case change == RebalanceAndMove && stmt.Kind == Command && len(*in.stmts) > 1:
		stmt.Amount = s.next()
		*in.stmts = slices.Delete(*in.stmts, index, index+1)
		*in.stmts = slices.Insert(*in.stmts, s.random.IntN(len(*in.stmts)+1), stmt)
	case change == DeleteFirst && len(node.Body) > 1:
		edit.Stmt, node.Body = node.Body[0], node.Body[1:]
	case change == NewLet && node.Price == 0 && s.Syntax != Markdown:
		node.Price = s.next()
	case change == NewOnce && s.hasOnce():
		edit.Stmt = s.once([]*Stmt{s.line(), s.newStmt(Command)})
		s.Nodes[0].Body = slices.Insert(s.Nodes[0].Body, 0, edit.Stmt)
	case once < 0:
		return false
	default:
		return s.patchOnce(change, stmt.Body[once], in, index)
	}
	return true
}

// patchOnce changes an arm of the statement at an index.
func (s *Story) patchOnce(change Change, once *Stmt, in list, index int) bool {
	detour := slices.IndexFunc(once.Body, func(stmt *Stmt) bool { return stmt.Kind == Detour })
	switch {
	case change == ExtractOnce:
		way := s.newStmt(Detour)
		way.Target = s.newNode()
		way.Target.Body, once.Body = once.Body, []*Stmt{way}
	case change == InlineOnce && detour >= 0:
		target := once.Body[detour].Target
		once.Body = slices.Replace(once.Body, detour, detour+1, target.Body...)
		s.Nodes = slices.DeleteFunc(s.Nodes, func(node *Node) bool { return node == target })
	case change == RenameTarget && detour >= 0:
		once.Body[detour].Target.Name = fmt.Sprint("renamed", s.next())
	case change == CutOnce && len(once.Body) > 1:
		at := 1 + s.random.IntN(len(once.Body)-1)
		rest := s.once(slices.Clone(once.Body[at:]))
		once.Body = once.Body[:at]
		*in.stmts = slices.Insert(*in.stmts, index+1, rest)
	default:
		return false
	}
	return true
}

// once returns a chain of one branch, which is a once whose condition holds.
func (s *Story) once(body []*Stmt) *Stmt {
	chain, branch := s.newStmt(If), s.newStmt(Arm)
	chain.Variant, branch.Variant = 0, 0
	chain.Body, branch.Body = []*Stmt{branch}, body
	return chain
}

func (s *Story) hasOnce() bool { return s.Syntax == Rep || s.Syntax == Yarn }

// IsOnce reports whether an arm of a statement is written as a once, in a story that is Steady.
func (s *Story) IsOnce(stmt, arm *Stmt) bool {
	switch {
	case !s.hasOnce() || arm.Kind != Arm:
		return false
	case stmt.Kind == If:
		return arm == stmt.Body[0] && stmt.Variant%3 == 0
	}
	return arm.Variant%2 == 1
}
