// Package retrace carries the way that play has taken into edited scripts. Say that
// play has passed these, and a writer then saves the script on the right:
//
//	>> background(harbor)      >> background(cellar)
//	Ida: Come in.              >> show(Ida)
//	                           Ida: Come in.
//
// The way is now all three. The first stands in for the old background, which
// it replaced. The second is fresh: it has no counterpart, and lies between two
// statements that were played.
//
// No condition is tested and nothing runs, so a fresh statement counts only in a block that play was in.
package retrace

import (
	"slices"

	"znkr.io/diff"

	"github.com/ebreplique/replique/internal/code/program"
)

// Step is a line, a command or a group on the way.
type Step struct {
	// Stmt is its statement in the new program, or [program.None] if its node is not there by that name.
	Stmt int32
	// From is the index of the origin that it stands for, or -1 if it is fresh.
	From int
	// Edited is true unless it is written as it was, tags apart.
	Edited bool
}

type tracer struct {
	now *program.Program
	// counterparts holds, for each old node that has been compared, where its statements went.
	counterparts map[*program.Node]map[int32]Step
	fresh        map[int32]bool
}

// Follow returns the way through a program that stands for one through older ones.
func Follow(played []program.Origin, now *program.Program) (way []Step) {
	t := tracer{now, map[*program.Node]map[int32]Step{}, map[int32]bool{}}
	last := int32(program.None)
	for i, origin := range played {
		step, kept := t.counterpart(origin)
		if kept {
			step.From = i
			way = append(append(way, t.between(last, step.Stmt)...), step)
			last = step.Stmt
		}
	}
	return way
}

func (t *tracer) counterpart(origin program.Origin) (step Step, kept bool) {
	old, stmt := origin.Statement()
	if stmt == program.None {
		return Step{Stmt: program.None}, true
	}
	node := old.NodeOf(stmt)
	pairs, compared := t.counterparts[node]
	if !compared {
		if file := t.now.FindFile(old.Files[node.File].Path); file != nil {
			if namesake := t.now.FindNode(file, node.Name); namesake != nil {
				pairs = t.compare(old, node.Stmt, namesake.Stmt)
			}
		}
		t.counterparts[node] = pairs
	}
	if pairs == nil {
		return Step{Stmt: program.None}, true
	}
	step, kept = pairs[stmt]
	return step, kept
}

// writing is what a statement is compared by. Two of one role may be an edit of each other.
type writing struct {
	role
	hash          uint32
	speaker, text string
}

type role struct {
	kind    program.StmtKind
	depth   int
	command string
}

func writings(p *program.Program, node int32) (all []writing) {
	for stmt, end := node, p.After(node); stmt < end; stmt++ {
		s := &p.Stmts[stmt]
		w := writing{role: role{kind: s.Kind}, hash: s.Hash}
		if stmt != node {
			w.depth = all[s.Parent-node].depth + 1
		}
		if s.Kind == program.StmtCommand {
			w.command = p.CommandName(stmt)
		} else if pc := p.SpeechPC(stmt); pc != program.None {
			w.speaker, w.text = p.Speech(pc)
		}
		all = append(all, w)
	}
	return all
}

// compare pairs the statements of two versions of a node, and notes the fresh ones.
func (t *tracer) compare(old *program.Program, oldNode, newNode int32) map[int32]Step {
	pairs := map[int32]Step{}
	var deleted, inserted []diff.Edit[writing]
	pairEdits := func() {
		for _, in := range inserted {
			at := slices.IndexFunc(deleted, func(out diff.Edit[writing]) bool { return out.X.role == in.Y.role })
			if at < 0 {
				t.fresh[newNode+int32(in.PosY)] = true
				continue
			}
			pairs[oldNode+int32(deleted[at].PosX)] = Step{Stmt: newNode + int32(in.PosY), Edited: true}
			deleted = deleted[at+1:]
		}
		deleted, inserted = nil, nil
	}
	for _, edit := range diff.Edits(writings(old, oldNode), writings(t.now, newNode)) {
		switch edit.Op {
		case diff.Delete:
			deleted = append(deleted, edit)
		case diff.Insert:
			inserted = append(inserted, edit)
		default:
			pairEdits()
			pairs[oldNode+int32(edit.PosX)] = Step{Stmt: newNode + int32(edit.PosY)}
		}
	}
	pairEdits()
	return pairs
}

// between returns the fresh statements that play would have passed between two
// that it reached in turn: those after the first, and then those before the second.
func (t *tracer) between(from, to int32) (passed []Step) {
	if to == program.None {
		return nil
	}
	p := t.now
	first := p.NodeOf(to).Stmt
	if from != program.None {
		stmt := from + 1
		for ; stmt != to && int(stmt) < len(p.Stmts) && p.Stmts[stmt].Kind != program.StmtNode; stmt++ {
			if t.leadsTo(stmt, to) || t.isBeside(stmt, from) && t.bars(stmt) {
				break
			}
			passed = t.pass(passed, stmt, from)
		}
		if first <= from && from < to {
			first = from
		}
	}
	start := to
	for start > first+1 && (!t.isBeside(start-1, to) || t.holds(start-1, to) || !t.bars(start-1)) {
		start--
	}
	for stmt := start; stmt < to; stmt++ {
		passed = t.pass(passed, stmt, to)
	}
	return passed
}

// pass adds a statement, once, if it is a fresh line or command in a block that holds one which was played.
func (t *tracer) pass(passed []Step, stmt, played int32) []Step {
	kind, step := t.now.Stmts[stmt].Kind, Step{Stmt: stmt, From: -1, Edited: true}
	if t.fresh[stmt] && (kind == program.StmtLine || kind == program.StmtCommand) && t.isBeside(stmt, played) && !slices.Contains(passed, step) {
		return append(passed, step)
	}
	return passed
}

// bars reports whether play cannot have gone straight past a statement: it leaves, or it would have been noted.
func (t *tracer) bars(stmt int32) bool {
	switch t.now.Stmts[stmt].Kind {
	case program.StmtJump, program.StmtDetour, program.StmtExit:
		return true
	case program.StmtLine:
		return !t.fresh[stmt]
	}
	return false
}

// leadsTo reports whether a statement jumps to the node of another.
func (t *tracer) leadsTo(stmt, other int32) bool {
	s := &t.now.Stmts[stmt]
	return (s.Kind == program.StmtJump || s.Kind == program.StmtDetour) && s.Target == t.now.NodeOf(other).Stmt
}

// isBeside reports whether a statement's block holds another, at any depth.
func (t *tracer) isBeside(stmt, other int32) bool { return t.holds(t.now.Stmts[stmt].Parent, other) }

func (t *tracer) holds(outer, stmt int32) bool {
	for stmt > outer {
		stmt = t.now.Stmts[stmt].Parent
	}
	return stmt == outer
}
