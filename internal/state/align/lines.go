package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/code/program"
)

// Line is a line or a choice, known by no more than a list of strings records.
type Line struct {
	File, Node    string
	Choice        bool
	Speaker, Text string
	// Pinned is the id that the script gives it, if any.
	Pinned string
}

// The [Similarity] below which a text is another line: in the same place, and elsewhere.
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
	a := newAlignment(old.outline, now.outline)
	a.least, a.movedLeast, a.renamed = leastRelated, leastMoved, func(uint32) bool { return true }
	a.likeness = func(i, j int32) float64 {
		likeness := beyondChance(old.trigrams(i), now.trigrams(j))
		if likeness > 0 && likeness < leastMoved && !inSameOrder(before[old.line[i]].Text, after[now.line[j]].Text) {
			return 0
		}
		return likeness
	}
	a.align()
	match := make([]int32, len(before))
	for i, line := range old.line {
		if j := a.New[i]; line != None {
			if match[line] = None; j != None {
				match[line] = now.line[j]
			}
		}
	}
	return match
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
	var longest [compared + 1]int16
	for i := range a {
		var diagonal int16
		for j := range b {
			above := longest[j+1]
			if longest[j+1] = max(above, longest[j]); a[i] == b[j] {
				longest[j+1] = diagonal + 1
			}
			diagonal = above
		}
	}
	return 2*float64(longest[len(b)]) >= least*float64(len(a)+len(b))
}

// lineList is a whole project as one outline, in which a node is a block pinned by its name.
type lineList struct {
	lines   []Line
	outline Outline
	// line gives each statement's index in lines, or [None].
	line []int32
	sets [][]uint32
}

func listLines(lines []Line) *lineList {
	l := &lineList{lines: lines, outline: make(Outline, 1, 2*len(lines)+1), line: []int32{None}}
	for i, line := range lines {
		pace.Tick()
		if i == 0 || line.File != lines[i-1].File || line.Node != lines[i-1].Node {
			name := mix(hashOf(line.File), hashOf(line.Node))
			l.outline, l.line = append(l.outline, Stmt{Kind: program.StmtLabel, Depth: 1, ID: name}), append(l.line, None)
		}
		stmt := Stmt{Kind: program.StmtLine, Depth: 2, Who: hashOf(line.Speaker), ID: hashOf(line.Pinned), Words: WordsOf(line.Text)}
		if stmt.Hash = mix(stmt.Who, hashOf(line.Text)); line.Choice {
			stmt.Kind = program.StmtChoice
		}
		l.outline, l.line = append(l.outline, stmt), append(l.line, int32(i))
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
