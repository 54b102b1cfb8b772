package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/code/program"
)

// Line is a line or a choice, as far as the template for translators records it.
type Line struct {
	File, Node    string
	Choice        bool
	Speaker, Text string
	// Pinned is the id that the script gives it, if any.
	Pinned string
}

// The [overlap] of trigrams below which a text is another line: in the same place, and elsewhere.
const (
	leastRelated = 0.1
	leastMoved   = 0.6
)

// Lines returns, for each old line, the index of the new line that it has
// become, or [None]. Both lists are in written order. A line is followed through
// rewording and moving, to other nodes and files too, but never to unrelated text.
func Lines(before, after []Line) []int32 {
	if slices.Equal(before, after) {
		return indexes(len(before))
	}
	old, now := listLines(before), listLines(after)
	likeness := func(i, j int32) float64 {
		likeness := beyondChance(old.trigrams(i), now.trigrams(j))
		if likeness > 0 && likeness < leastMoved && !inSameOrder(before[old.line[i]].Text, after[now.line[j]].Text) {
			return 0
		}
		return likeness
	}
	a := alignBy(old.outline, now.outline, rules{likeness, leastRelated, leastMoved, func(uint32) bool { return true }})
	match := nones(len(before))
	for i, j := range a.New {
		if old.line[i] != None && j != None {
			match[old.line[i]] = now.line[j]
		}
	}
	return match
}

func trigramSet(text string) []uint32 {
	set := trigrams(make([]uint32, 0, len(text)), text)
	slices.Sort(set)
	return slices.Compact(set)
}

// overlap returns the share of two sorted sets that is in both: the Jaccard index.
func overlap(a, b []uint32) float64 {
	both := shared(a, b)
	return float64(both) / float64(max(len(a)+len(b)-both, 1))
}

// beyondChance returns the overlap of two texts' trigrams, or 0 if unrelated
// texts often have as much. The longer they are, the more small words they share.
func beyondChance(a, b []uint32) float64 {
	const long, leastWhenLong = 100, 0.3
	likeness := overlap(a, b)
	length := min(float64(len(a)+len(b))/(1+likeness)/long, 1)
	if likeness < leastRelated+(leastWhenLong-leastRelated)*length {
		return 0
	}
	return likeness
}

// inSameOrder reports whether enough of two texts' trigrams come in one order, as those shared by chance do not.
func inSameOrder(x, y string) bool {
	const least, compared = 0.28, 256
	a, b := trigrams(nil, x), trigrams(nil, y)
	a, b = a[:min(len(a), compared)], b[:min(len(b), compared)]
	var longest [compared + 1]int16 // one row of the table for the longest common subsequence; the diff library made matching 70% slower
	for i := range a {
		var diagonal int16
		for j := range b {
			above := longest[j+1]
			longest[j+1] = max(above, longest[j])
			if a[i] == b[j] {
				longest[j+1] = diagonal + 1
			}
			diagonal = above
		}
	}
	return 2*float64(longest[len(b)]) >= least*float64(len(a)+len(b))
}

// lineList is a whole project as one outline, in which a node is a block with its name for an id.
// So a line may move between nodes as it would between blocks.
type lineList struct {
	lines   []Line
	outline Outline
	// line gives each statement's index in lines, or [None].
	line []int32
	// sets is filled by [lineList.trigrams].
	sets [][]uint32
}

func listLines(lines []Line) *lineList {
	l := &lineList{lines: lines, outline: make(Outline, 1, 2*len(lines)+1), line: []int32{None}}
	for i, line := range lines {
		pace.Tick()
		if i == 0 || line.File != lines[i-1].File || line.Node != lines[i-1].Node {
			name := hashOfName(line.File, line.Node)
			l.outline = append(l.outline, Stmt{Kind: program.StmtLabel, Depth: 1, ID: name})
			l.line = append(l.line, None)
		}
		stmt := Stmt{Kind: program.StmtLine, Depth: 2, Who: hashOf(line.Speaker), ID: hashOf(line.Pinned), Words: wordsOf(line.Text)}
		stmt.Hash = mix(stmt.Who, hashOf(line.Text))
		if line.Choice {
			stmt.Kind = program.StmtChoice
		}
		l.outline = append(l.outline, stmt)
		l.line = append(l.line, int32(i))
	}
	l.sets = make([][]uint32, len(l.outline))
	return l
}

func (l *lineList) trigrams(stmt int32) []uint32 {
	if l.sets[stmt] == nil && l.line[stmt] != None {
		l.sets[stmt] = trigramSet(l.lines[l.line[stmt]].Text)
	}
	return l.sets[stmt]
}
