package report

import (
	"slices"

	"github.com/ebreplique/replique/internal/front/tree"
)

// condition is something that must hold for play to get from the top of a node
// to a line of it. For the last line here, "if $gold > 5" has the outer condition "unless $shut":
//
//	[if $shut]
//	    => END
//	[if $gold > 5]
//	    Come in.
type condition struct {
	Text string `json:"text"`
	Line int    `json:"line"`
	// Outer is the index of the condition that is tested before it, or nowhere.
	Outer int `json:"outer"`
}

// conditionFinder gives each line of a file its innermost condition.
type conditionFinder struct {
	*graph
	file *file
	// spoken marks the lines that have the condition of a speech.
	spoken map[int]bool
}

// findConditions needs the file's exits to have been found.
func (g *graph) findConditions(f *file) {
	finder := conditionFinder{g, f, map[int]bool{}}
	for _, n := range f.nodes {
		n.endCondition = finder.block(n.tree.Body, nowhere)
	}
}

// add returns the index of a new condition or, for an empty text, outer.
func (c conditionFinder) add(text string, at tree.Span, outer int) int {
	if text == "" {
		return outer
	}
	c.conditions = append(c.conditions, condition{shorten(text), c.file.lineOf(at), outer})
	return len(c.conditions) - 1
}

// note gives a line the condition of its first speech or, if it has none, of its first statement.
func (c conditionFinder) note(at tree.Span, held int, isSpeech bool) {
	line := c.file.lineOf(at)
	if _, noted := c.file.conditionAt[line]; !noted || isSpeech && !c.spoken[line] {
		c.file.conditionAt[line], c.spoken[line] = held, isSpeech
	}
}

// block takes the condition that holds at its start, and returns the one that holds at its end.
func (c conditionFinder) block(body []tree.Stmt, held int) int {
	for _, stmt := range body {
		if _, isLabel := stmt.(*tree.Label); isLabel {
			held = nowhere // a goto can enter it from anywhere
		}
		c.note(stmt.Where(), held, false)
		switch s := stmt.(type) {
		case *tree.Line:
			c.note(s.Span, held, true)
		case *tree.Jump, *tree.Goto:
			c.file.jumpCondition[c.file.lineOf(s.Where())] = held
		case *tree.Label:
			held = c.block(s.Body, held)
		case *tree.While:
			c.block(s.Body, c.add("while "+c.file.spell(s.Cond), s.Span, held))
		case *tree.For:
			c.block(s.Body, c.add(c.file.each(&s.Each), s.Span, held))
		case *tree.If:
			held = c.branches(s.Branches, held)
		case *tree.Offer:
			c.choice(&s.Choice, held)
		case *tree.Group:
			for _, choice := range s.Choices {
				c.choice(choice, held)
			}
			c.fallback(s.Else, "if no choice is available", held)
		case *tree.Pick:
			c.file.jumpCondition[c.file.lineOf(s.Span)] = held // to its pool
			for _, option := range s.Options {
				inside := c.add(c.file.guard(option.Once, option.PerRunner, option.Cond), option.Span, held)
				c.block(option.Body, c.add(c.file.odds(s, option), option.Span, inside))
			}
			c.fallback(s.Else, "if no option is available", held)
		}
	}
	return held
}

func (c conditionFinder) choice(choice *tree.Choice, held int) {
	held = c.add(c.file.ending(choice), choice.Span, held)
	c.note(choice.Span, held, true)
	c.block(choice.Body, held)
}

func (c conditionFinder) fallback(branch *tree.Branch, text string, held int) {
	if branch != nil && len(branch.Body) > 0 {
		c.block(branch.Body, c.add(text, branch.Span, held))
	}
}

// branches returns the condition for getting past an if. That asks something
// new only where branches jump away.
func (c conditionFinder) branches(branches []*tree.Branch, held int) int {
	var beforeWays, afterWays []int // of each way that goes on after the if
	hasElse := slices.ContainsFunc(branches, isElse)
	for _, branch := range branches {
		c.note(branch.Span, held, false)
		atEnd := c.block(branch.Body, c.add(c.file.guard(branch.Once, branch.PerRunner, branch.Cond), branch.Span, held))
		if !c.file.leaving[branch] {
			beforeWays, afterWays = append(beforeWays, held), append(afterWays, atEnd)
		}
		held = c.add(c.opposite(branch), branch.Span, held)
	}
	if !hasElse {
		beforeWays, afterWays = append(beforeWays, held), append(afterWays, held)
	}
	switch len(afterWays) {
	case 0:
		return held
	case 1:
		return afterWays[0]
	}
	return beforeWays[0]
}

func isElse(branch *tree.Branch) bool { return branch.Cond == nil && !branch.Once }

// opposite says what holds if a branch is passed over.
func (c conditionFinder) opposite(branch *tree.Branch) string {
	switch {
	case isElse(branch):
		return ""
	case branch.Cond == nil:
		return "not the first time"
	case branch.Once:
		return "not the first time that " + c.file.spell(branch.Cond)
	}
	return "unless " + c.file.spell(branch.Cond)
}
