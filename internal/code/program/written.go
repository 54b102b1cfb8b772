package program

import (
	"iter"
	"sort"

	"github.com/ebreplique/replique/internal/base/value"
)

// Statement returns the program in the scripts' own language, and the origin's
// statement in it, or [None]. That of a choice is its group.
func (o Origin) Statement() (*Program, int32) {
	if o.program == nil {
		return nil, None
	}
	stmt := o.program.StmtAt(o.pc)
	if stmt != None && o.program.Stmts[stmt].Kind == StmtChoice {
		stmt = o.program.Stmts[stmt].Parent
	}
	return o.program.Base(), stmt
}

// After returns the first statement that follows one and all that it holds. It may be past the table's end.
func (p *Program) After(stmt int32) int32 {
	after := stmt + 1
	for int(after) < len(p.Stmts) && p.Stmts[after].Parent >= stmt {
		after++
	}
	return after
}

// Extent counts a statement and all that it holds.
func (p *Program) Extent(stmt int32) int32 { return p.After(stmt) - stmt }

// SiteOf returns where a command statement is written.
func (p *Program) SiteOf(stmt int32) Site {
	s, earlier := &p.Stmts[stmt], 0
	for i := stmt - 1; p.Stmts[i].Kind != StmtNode && p.Stmts[i].Line == s.Line; i-- { // in Markdown a line holds several
		if p.Stmts[i].Kind == StmtCommand && p.Stmts[i].Target == s.Target {
			earlier++
		}
	}
	inFile := p.Files[p.NodeOf(stmt).File].Sites
	sites := p.Sites[inFile.Start:inFile.End]
	from := sort.Search(len(sites), func(i int) bool { return sites[i].Line >= s.Line })
	for _, site := range sites[from:] {
		if site.Callee != s.Target {
			continue
		}
		if earlier == 0 {
			return site
		}
		earlier--
	}
	return Site{Callee: s.Target, Line: s.Line, Column: 1, FirstArg: None}
}

// Literals returns the arguments at a site. Those that are computed are unset.
func (p *Program) Literals(site Site) []value.Value {
	args := make([]value.Value, p.Callees[site.Callee].Count)
	if site.FirstArg == None {
		return args
	}
	for i, operand := range p.SiteArgs[site.FirstArg:][:len(args)] {
		if operand < 0 {
			args[i] = p.Constants[^operand]
		}
	}
	return args
}

// Ahead yields the statements that play may reach from one, the nearest first. It
// takes every branch, and follows no computed jump, pool, or way back from a detour.
func (p *Program) Ahead(from int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		seen := map[int32]bool{from: true, None: true}
		for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
			for _, next := range p.successors(queue[0]) {
				if seen[next] {
					continue
				}
				if !yield(next) {
					return
				}
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
}

func (p *Program) successors(stmt int32) (next []int32) {
	switch s := &p.Stmts[stmt]; s.Kind {
	case StmtExit:
		return nil
	case StmtJump:
		return []int32{s.Target}
	case StmtDetour:
		next = append(next, s.Target)
	case StmtIf, StmtGroup, StmtPick:
		for arm, end := stmt+1, p.After(stmt); arm < end; arm = p.After(arm) {
			next = append(next, arm)
		}
	case StmtNode, StmtBranch, StmtChoice, StmtOption:
		return []int32{stmt + 1} // no block is empty
	case StmtWhile, StmtOffer, StmtLabel:
		next = append(next, stmt+1)
	}
	return append(next, p.following(stmt))
}

// following returns the statement where play goes on once one has ended, or [None].
func (p *Program) following(stmt int32) int32 {
	for ; ; stmt = p.Stmts[stmt].Parent {
		kind, after := p.Stmts[stmt].Kind, p.After(stmt)
		switch {
		case int(after) == len(p.Stmts) && kind == StmtNode, kind == StmtNode && !p.NodeOf(stmt).FallsThrough:
			return None
		case kind == StmtBranch || kind == StmtChoice || kind == StmtOption:
		case int(after) < len(p.Stmts) && p.Stmts[after].Parent == p.Stmts[stmt].Parent:
			return after
		}
	}
}
