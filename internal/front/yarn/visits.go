package yarn

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

func aboveZero(e tree.Expr) *tree.Binary {
	return &tree.Binary{Span: e.Where(), Op: value.Greater, Left: e, Right: &tree.Literal{Span: e.Where(), Value: value.Int(0)}}
}

// spelledTitle returns the title that a call's argument spells out, and whether it does.
// It warns of one that no node has, since the call then quietly gives 0 or false.
func (s *script) spelledTitle(all *project, call *tree.Call) (string, bool) {
	title, isSpelled := tree.Word(call.Args[0])
	if at := call.Args[0].Where(); isSpelled && all.titles[title] == nil {
		d := s.Warnf(at, "jump-unknown-node", "no node has the title `%s`", title)
		suggest(all, d, "", title, all.titles)
		d.Replacement = ""
	}
	return title, isSpelled
}

func (s *script) noteTitle(call *tree.Call) {
	if title, isSpelled := tree.Word(call.Args[0]); isSpelled {
		s.titles = append(s.titles, title)
	}
}

// countVisits makes a call one of visited_count. That takes first the nodes whose visits never count, if its own may be one.
func (s *script) countVisits(call *tree.Call) {
	call.Name = "visited_count"
	s.noteTitle(call)
	s.later(func(all *project) {
		title, isSpelled := s.spelledTitle(all, call)
		if target, found := all.target(s, title, call.Args[0].Where()); found {
			call.Visited = &target
		}
		for _, untracked := range all.untracked {
			if !isSpelled || untracked == title {
				call.Args = slices.Insert(call.Args, 0, tree.Expr(&tree.Literal{Span: call.Span, Value: value.String(untracked)}))
			}
		}
	})
}

// anyContent returns what has_any_content stands for: whether a group's pool has a storylet that takes part, or a plain node exists.
func (s *script) anyContent(call *tree.Call) tree.Expr {
	s.noteTitle(call)
	at, name := call.Span, call.Args[0]
	test := aboveZero(&tree.Call{Span: at, Name: "storylets", Args: call.Args})
	s.later(func(all *project) {
		title, isSpelled := s.spelledTitle(all, call)
		switch n := all.titles[title]; {
		case !isSpelled:
			inPool := &tree.Binary{Span: at, Op: value.And, Left: all.isAmong(name, true), Right: new(*test)}
			*test = tree.Binary{Span: at, Op: value.Or, Left: inPool, Right: all.isAmong(name, false)}
		case n == nil:
			test.Left = &tree.Literal{Span: at, Value: value.Int(0)}
		case n.members == nil: // always true, and still a mention of the node, which a rename must find
			visits := libraryCall(at, "visited_count", name)
			target, _ := all.target(s, title, name.Where())
			visits.Visited = &target
			test.Op, test.Left = value.GreaterOrEqual, visits
		}
	})
	return test
}

// isAmong returns the test that a computed title is that of a group, or of a node that is none.
func (p *project) isAmong(title tree.Expr, groups bool) tree.Expr {
	if p.titleLists == nil {
		entries := map[bool][]value.Entry{}
		for _, name := range slices.Sorted(maps.Keys(p.titles)) {
			isGroup := p.titles[name].members != nil
			entries[isGroup] = append(entries[isGroup], value.Entry{Key: name, Value: value.Bool(true)})
		}
		p.titleLists = map[bool]value.Value{false: value.NewDict(entries[false]), true: value.NewDict(entries[true])}
	}
	return &tree.Binary{Span: title.Where(), Op: value.Has, Left: &tree.Literal{Span: title.Where(), Value: p.titleLists[groups]}, Right: title}
}
