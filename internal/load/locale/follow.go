package locale

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/state/align"
)

// pair is a record of story.pot, and the line that it has become.
type pair struct {
	record *Record
	line   *Line
}

// follow gives each line the id of the record of story.pot that it aligns with.
// After a merge there may be two versions of the file, and two records with one id.
func (n *naming) follow() {
	pairs := n.align(false)
	if slices.ContainsFunc(n.records, func(r Record) bool { return r.Theirs }) {
		pairs = append(pairs, n.align(true)...)
	}
	for _, exact := range [...]bool{true, false} {
		for _, p := range pairs {
			if (p.record.Text == p.line.Source) == exact {
				n.join(p, exact)
			}
		}
	}
}

func (n *naming) join(p pair, exact bool) {
	switch id := p.record.ID; {
	case n.taken[id] && p.line.ID == "":
		n.twins[p.line] = strings.Clone(id)
	case n.taken[id]:
	case p.line.ID == "":
		n.give(p.line, id)
	case exact || n.pinned[p.line.ID] == p.line:
		n.former[p.line.ID] = strings.Clone(id)
		n.taken[id] = true
	}
}

// align pairs today's lines with the records of one side of a merge.
func (n *naming) align(theirs bool) (pairs []pair) {
	// A story.pot that another tool made has the texts alone.
	textsOnly := slices.ContainsFunc(n.records, func(r Record) bool { return !r.Removed && r.File == "" })
	known := func(line align.Line) align.Line {
		if textsOnly {
			return align.Line{Text: line.Text, Pinned: line.Pinned}
		}
		return line
	}
	before, records := make([]align.Line, 0, len(n.records)), make([]*Record, 0, len(n.records))
	for i, r := range n.records {
		if n.pinned[r.ID] != nil {
			r.Pinned = r.ID
		}
		if r.Theirs == theirs && !r.Removed && !n.isBroken(r.File) {
			before = append(before, known(r.Line))
			records = append(records, &n.records[i])
		}
	}
	after, lines := make([]align.Line, 0, len(n.lines)), make([]*Line, 0, len(n.lines))
	for i := range n.lines {
		if line := &n.lines[i]; line.Source != "" && (line.ID == "" || n.pinned[line.ID] == line) {
			after = append(after, known(line.Recorded()))
			lines = append(lines, line)
		}
	}
	match := align.Lines(before, after)
	matchByWords(before, after, match)
	pairs = make([]pair, 0, len(match))
	for i, j := range match {
		if j != align.None {
			pairs = append(pairs, pair{records[i], lines[j]})
		}
	}
	return pairs
}

// matchByWords adds the lines that new markup has made look too different, as it does a short one: "No." and "<shake>No.</shake>".
func matchByWords(before, after []align.Line, match []int32) {
	contentOf := func(line align.Line) content { return content{line.Choice, line.Speaker, shapeOf(line.Text).words} }
	left, matched := map[content][]int{}, make([]bool, len(after))
	for i, j := range match {
		if j != align.None {
			matched[j] = true
		} else if before[i].Pinned == "" {
			key := contentOf(before[i])
			left[key] = append(left[key], i)
		}
	}
	for j := 0; j < len(after) && len(left) > 0; j++ {
		if matched[j] {
			continue
		}
		if key := contentOf(after[j]); len(left[key]) > 0 {
			match[left[key][0]] = int32(j)
			left[key] = left[key][1:]
		}
	}
}
