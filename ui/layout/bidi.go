package layout

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// mayReorder reports whether a character can change the order of a left-to-right text.
func mayReorder(r rune) bool {
	const hebrew = 0x0590 // the first script that runs from right to left
	if r < hebrew {
		return false
	}
	class := classOf(r)
	return class == classes.R || class == classes.AL || class == classes.AN || class >= classes.Control
}

// resolveLevels gives each cluster its embedding level, a paragraph at a time.
func (s *Shaper) resolveLevels() {
	direction := bidi.LeftToRight
	if s.block.RightToLeft {
		direction = bidi.RightToLeft
	} else if !slices.ContainsFunc(s.runes, mayReorder) {
		return
	}
	for first, end := 0, 0; first < len(s.items); first = end {
		end = s.stretchEnd(first)
		offset := s.items[first].first
		runs := s.bidi.Segment(s.runes[offset:s.items[end-1].end], direction)
		for i := range runs.NumRuns() {
			run := runs.Run(i)
			items := s.items[s.clusterOf[offset+run.Start] : s.clusterOf[offset+run.End-1]+1]
			for j := range items {
				items[j].level = run.Level
			}
			if !s.block.RightToLeft && run.Level%2 == 0 && runs.NumRuns() > 1 {
				s.separateNumbers(items, run.Level)
			}
		}
	}
}

// stretchEnd returns where the paragraph that goes on from a cluster ends. The
// bidi package takes quadratic time, so a long paragraph is handled in pieces. A cut between two
// letters, outside brackets and embeddings, changes no level. With no such place, it is cut anywhere.
func (s *Shaper) stretchEnd(first int) int {
	const long, longest = 1024, 8192
	depth, afterLetter := 0, false
	for i := first; i < len(s.items); i++ {
		if i > first && s.items[i].mustBreak || i-first == longest {
			return i
		}
		if len(s.items)-first <= long {
			continue
		}
		r := s.runes[s.items[i].first]
		class := classOf(r)
		isLetter := class == classes.L || class == classes.R || class == classes.AL
		switch {
		case isLetter && afterLetter && depth == 0 && i-first >= long:
			return i
		case class == classes.PDF, class == classes.PDI, class == classes.ON && unicode.Is(unicode.Pe, r):
			depth = max(depth-1, 0)
		case class >= classes.LRO, class == classes.ON && unicode.Is(unicode.Ps, r):
			depth++
		}
		afterLetter = isLetter
	}
	return len(s.items)
}

// separateNumbers restores levels that the bidi package merges. In a
// left-to-right paragraph a number beside Arabic is at level 2, and the Latin
// text on its other side at 0, yet both come as one run with its first level.
func (s *Shaper) separateNumbers(items []item, level bidi.Level) {
	class := func(i int) classes.Class { return classOf(s.runes[items[i].first]) }
	numeric := func(i int) bool { return class(i) == classes.EN || class(i) == classes.AN || class(i) == classes.ET }
	inNumber := func(i int) bool {
		separator := class(i) == classes.CS || class(i) == classes.ES
		return numeric(i) || separator && i > 0 && i+1 < len(items) && numeric(i-1) && numeric(i+1)
	}
	if level == 2 && numeric(0) {
		end := 0
		for end < len(items) && inNumber(end) {
			end++
		}
		for i := end; i < len(items); i++ {
			items[i].level = 0
		}
	}
	if last := len(items) - 1; class(last) == classes.AN {
		for i := last; i >= 0 && inNumber(i); i-- {
			items[i].level = max(items[i].level, 2)
		}
	}
}

// visualOrder returns a row's clusters from left to right (rule L2 of the bidi algorithm).
func (s *Shaper) visualOrder(first, end int) []int {
	order, highest := s.order[:0], bidi.Level(0)
	for i := first; i < end; i++ {
		order, highest = append(order, i), max(highest, s.items[i].level)
	}
	for level := highest; level > 0; level-- {
		for from := 0; from < len(order); from++ {
			to := from
			for to < len(order) && s.items[order[to]].level >= level {
				to++
			}
			slices.Reverse(order[from:to])
			from = to
		}
	}
	s.order = order
	return order
}
