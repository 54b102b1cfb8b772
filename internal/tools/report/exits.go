package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// exit is a way out of a node.
type exit struct {
	way
	Box box `json:"box"`
	// Line is that of the first jump that goes this way, or 0 for running on into the next node.
	Line int `json:"line,omitempty"`
	// Far says that the target is not drawn right below, so the label names it.
	Far bool `json:"far,omitempty"`
	// More is set where a hub's label stands for that many storylets. The others have no label, and are folded into it.
	More       int `json:"more,omitempty"`
	foldedInto *exit
}

// way is what an exit's label says. Exits with the same way are drawn once.
type way struct {
	Kind exitKind `json:"kind"`
	To   int      `json:"to"`
	// Target names where an exit leads, and Title is what the writer called the jump.
	Target string `json:"target"`
	Title  string `json:"title,omitempty"`
	// Choice is the innermost choice that holds the exit, Outer the choice that
	// holds that one, and Condition all the conditions around the exit.
	Outer     string `json:"outer,omitempty"`
	Choice    string `json:"choice,omitempty"`
	Condition string `json:"condition,omitempty"`
}

type exitKind string

const (
	exitJump     exitKind = "jump"
	exitDetour   exitKind = "detour"
	exitNext     exitKind = "next"
	exitEnd      exitKind = "end"
	exitComputed exitKind = "computed"
	exitBroken   exitKind = "broken"
)

// longestLabel bounds the characters of a label. Each exit repeats all the conditions
// around it, so deep nesting would otherwise make a huge page.
const longestLabel = 160

type exitFinder struct {
	*graph
	file *file
	node *node
	seen map[way]*exit
	// hasExit says that the choice being read has an exit outside any choice that it holds.
	hasExit bool
}

func (g *graph) findExits(f *file, n *node) {
	finder := exitFinder{graph: g, file: f, node: n, seen: map[way]*exit{}}
	if leaves := finder.block(n.tree.Body, way{}); !leaves && n.next != nil {
		finder.add(way{}, exitNext, n.next, tree.Span{Start: nowhere})
	}
}

// block adds the exits of a block. It reports whether every path through the block
// jumps away or returns, so that none reaches what is written after it.
func (e *exitFinder) block(body []tree.Stmt, on way) (leaves bool) {
	offered, offersLeave := false, true
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *tree.Label: // a goto can enter it, even after a statement that leaves
			leaves = e.block(s.Body, on)
		case *tree.Offer:
			offered = true
			offersLeave = e.choice(&s.Choice, on) && offersLeave
		case *tree.Choose:
			leaves = leaves || offered && offersLeave && (s.Seconds == nil || s.Default != nil)
		default:
			leaves = e.stmt(stmt, on) || leaves
		}
	}
	return leaves
}

func (e *exitFinder) stmt(stmt tree.Stmt, on way) (leaves bool) {
	switch s := stmt.(type) {
	case *tree.Jump:
		on.Title, on.Target = s.Title, strings.TrimPrefix(s.Target.File+"#"+s.Target.Node, "#")
		if len(s.Args) > 0 {
			on.Title = inParentheses(e.file.spellAll(s.Args))
		}
		if s.Computed != nil {
			on.Target = e.file.spell(s.Computed)
			e.add(on, exitComputed, nil, s.Span)
		} else {
			e.add(on, jumpKind(s.Detour), e.target(e.file, s.Target), s.Span)
		}
		return !s.Detour
	case *tree.Goto:
		on.Target = e.file.spell(s.Name)
		if s.Label == nil {
			e.add(on, exitComputed, nil, s.Span)
			return !s.Call
		}
		to := e.file.nodeAt(e.file.source.LineOf(s.Label.Start))
		if to.Name != s.Label.Name {
			on.Title = s.Label.Name
		}
		e.add(on, jumpKind(s.Call), to, s.Span)
		return !s.Call
	case *tree.End:
		on.Title, on.Target = s.Title, "END"
		e.add(on, exitEnd, nil, s.Span)
		return true
	case *tree.Return:
		return true
	case *tree.While:
		e.block(s.Body, on.when("while "+e.file.spell(s.Cond)))
	case *tree.For:
		e.block(s.Body, on.when(e.file.each(&s.Each)))
	case *tree.If:
		leaves = true
		for _, branch := range s.Branches {
			leaves = e.branch(branch, on) && leaves
		}
		return leaves && slices.ContainsFunc(s.Branches, isElse)
	case *tree.Group:
		leaves = true
		sure := s.Else == nil // with no else and no choice available, play stops with an error
		for _, choice := range s.Choices {
			leaves = e.choice(choice, on) && leaves
			sure = sure || choice.Cond == nil && !choice.Once && choice.Each == nil
		}
		return (e.branch(s.Else, on) || sure) && leaves
	case *tree.Pick:
		if s.Pool != "" {
			from := on.when(pickWords(s))
			from.Target = s.Pool
			e.add(from, exitDetour, e.hubs[s.Pool], s.Span)
			e.branch(s.Else, on)
			return false
		}
		leaves = true
		sure := false
		for _, option := range s.Options {
			odds := on.when(e.file.guard(option.Once, option.PerRunner, option.Cond)).when(e.file.odds(s, option))
			leaves = e.block(option.Body, odds) && leaves
			sure = sure || option.Cond == nil && !option.Once
		}
		return (e.branch(s.Else, on) || sure) && leaves
	}
	return false
}

func jumpKind(comesBack bool) exitKind {
	if comesBack {
		return exitDetour
	}
	return exitJump
}

func (e *exitFinder) branch(branch *tree.Branch, on way) (leaves bool) {
	if branch == nil {
		return false
	}
	leaves = e.block(branch.Body, on.when(cmp.Or(e.file.guard(branch.Once, branch.PerRunner, branch.Cond), "else")))
	e.file.leaving[branch] = leaves
	return leaves
}

// choice puts a choice on its node's card, unless the label of an exit of its own shows it.
func (e *exitFinder) choice(choice *tree.Choice, on way) (leaves bool) {
	guard := e.file.ending(choice)
	on.Outer, on.Choice = on.Choice, shorten(e.file.words(choice.Text))
	e.file.choiceAt[e.file.lineOf(choice.Span)] = on.Choice
	outerHasExit, place := e.hasExit, len(e.node.Choices)
	e.hasExit = false
	leaves = e.block(choice.Body, on.when(guard))
	if !e.hasExit {
		if guard != "" {
			guard = " [" + guard + "]"
		}
		e.node.Choices = slices.Insert(e.node.Choices, place, on.Choice+guard)
	}
	e.hasExit = outerHasExit
	return leaves
}

func (f *file) guard(once, perRunner bool, cond tree.Expr) string {
	var words []string
	if once {
		words = append(words, "once")
	}
	if perRunner {
		words = append(words, "per runner")
	}
	if cond != nil {
		words = append(words, "if", f.spell(cond))
	}
	return strings.Join(words, " ")
}

// ending says what follows the words of a choice.
func (f *file) ending(choice *tree.Choice) string {
	var timeout, each string
	if choice.Timeout != nil {
		timeout = "timeout " + f.spell(choice.Timeout)
	}
	if choice.Each != nil {
		each = f.each(choice.Each)
	}
	return joinWords(timeout, each, f.guard(choice.Once, choice.PerRunner, choice.Cond))
}

func (f *file) each(each *tree.Each) string {
	return "for $" + each.Var.Name + " in " + f.spell(each.List)
}

func pickWords(pick *tree.Pick) string {
	if pick.PerRunner {
		return "pick " + pick.Mode.String() + " per runner"
	}
	return "pick " + pick.Mode.String()
}

// joinWords leaves out those that are empty.
func joinWords(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func inParentheses(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return "(" + strings.Join(list, ", ") + ")"
}

func (f *file) odds(pick *tree.Pick, option *tree.Option) string {
	switch {
	case pick.Mode != value.PickPercent:
		return pickWords(pick)
	case option.Weight == nil:
		return "chance"
	}
	return "chance " + strings.TrimSuffix(f.spell(option.Weight), "%") + "%"
}

func (w way) when(condition string) way {
	if condition != "" {
		w.Condition = shorten(strings.TrimPrefix(w.Condition+", "+condition, ", "))
	}
	return w
}

func (e *exitFinder) add(on way, kind exitKind, to *node, at tree.Span) {
	on.Kind, on.To = kind, nowhere
	switch {
	case to != nil:
		on.To, on.Target = to.index, e.titleFrom(e.node, to)
		e.file.links[at.Start] = to.index
	case kind == exitJump || kind == exitDetour:
		on.Kind = exitBroken
	}
	on.Title = shorten(on.Title)
	if strings.EqualFold(on.Title, on.Choice) || strings.EqualFold(on.Title, on.Target) {
		on.Title = ""
	}
	e.hasExit = true
	if e.seen[on] == nil {
		e.seen[on] = &exit{way: on}
		e.node.Exits = append(e.node.Exits, e.seen[on])
	}
	if kind != exitNext {
		line := e.file.lineOf(at)
		e.seen[on].Line = cmp.Or(e.seen[on].Line, line)
		e.file.exitAt[line] = e.seen[on]
	}
}

func shorten(text string) string {
	if start := fmt.Sprintf("%.*s", longestLabel, text); len(start) < len(text) {
		return start + "…"
	}
	return text
}
