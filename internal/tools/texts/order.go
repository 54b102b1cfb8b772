package texts

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/front/tree"
)

// mostNeighbours keeps the context of a text short, and the reach of an edit with it.
const mostNeighbours = 3

// order walks the scripts in written order, and carries along the texts that
// can have played last. In
//
//	Ida: Tea?
//	-> Yes
//	    Ida: Good.
//	-> No
//	Ida: Sit down.
//
// both choices come after "Tea?", and the last line after "Good." or "No".
type order struct {
	lines []Line
	// speeches holds that of each line that has been reached.
	speeches []*tree.Speech
	node     *tree.Node
	// offered holds the ends of the choices that wait for a menu.
	offered []int
	// cleared is how many lines had been reached at the latest clear.
	cleared int
}

// block takes the texts that can come before it, and returns those that it can end with.
func (o *order) block(body []tree.Stmt, last []int) []int {
	for _, stmt := range body {
		last = o.statement(stmt, last)
	}
	return last
}

func (o *order) statement(stmt tree.Stmt, last []int) (ends []int) {
	switch s := stmt.(type) {
	case *tree.Line:
		ends = o.speech(&s.Speech, last)
		if s.Append {
			o.lines[ends[0]].Heads = o.staged(last)
		}
		return ends
	case *tree.Clear:
		o.cleared = len(o.speeches)
	case *tree.If:
		for _, branch := range s.Branches {
			ends = union(ends, o.block(branch.Body, last))
		}
		if final := s.Branches[len(s.Branches)-1]; final.Cond != nil || final.Once {
			ends = union(ends, last)
		}
		return ends
	case *tree.Group:
		for _, choice := range s.Choices {
			ends = union(ends, o.choice(choice, last))
		}
		return union(ends, o.fallback(s.Else, last))
	case *tree.Pick:
		if s.Pool != "" {
			ends = last
		}
		for _, option := range s.Options {
			ends = union(ends, o.block(option.Body, last))
		}
		return union(ends, o.fallback(s.Else, last))
	case *tree.Offer:
		end := o.choice(&s.Choice, last)
		o.offered = union(o.offered, end)
	case *tree.Choose:
		ends, o.offered = o.offered, nil
		return ends
	case *tree.While:
		return union(last, o.block(s.Body, last))
	case *tree.For:
		return union(last, o.block(s.Body, last))
	case *tree.Label:
		return o.block(s.Body, last)
	case *tree.Jump:
		return keptIf(s.Detour, last)
	case *tree.Goto:
		return keptIf(s.Call, last)
	case *tree.End, *tree.Return, *tree.Break, *tree.Continue:
		return nil
	}
	return last
}

// staged returns the lines that are on the stage after some texts. A choice leaves its question there.
func (o *order) staged(last []int) (lines []int) {
	for _, i := range last {
		switch line := &o.lines[i]; {
		case i < o.cleared:
		case line.Choice:
			lines = union(lines, line.Heads)
		default:
			lines = union(lines, []int{i})
		}
	}
	return lines
}

func keptIf(comesBack bool, last []int) []int {
	if comesBack {
		return last
	}
	return nil
}

func (o *order) choice(choice *tree.Choice, last []int) []int {
	own := o.speech(&choice.Speech, last)
	o.lines[own[0]].Heads = o.staged(last)
	return o.block(choice.Body, own)
}

func (o *order) fallback(branch *tree.Branch, last []int) []int {
	if branch == nil {
		return nil
	}
	return o.block(branch.Body, last)
}

func (o *order) speech(speech *tree.Speech, last []int) []int {
	index := len(o.speeches)
	o.speeches = append(o.speeches, speech)
	line := &o.lines[index]
	line.Before = last
	for note := range strings.Lines(o.node.Note + "\n" + speech.Note) {
		if note := strings.TrimSpace(note); note != "" {
			line.Notes = append(line.Notes, note)
		}
	}
	for _, before := range last {
		if after := &o.lines[before].After; len(*after) < mostNeighbours {
			*after = append(*after, index)
		}
	}
	return []int{index}
}

// union keeps only the latest [mostNeighbours] texts.
func union(a, b []int) []int {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
	return all[max(len(all)-mostNeighbours, 0):]
}
