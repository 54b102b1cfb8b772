package align

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"znkr.io/diff"
)

// Past these numbers of pairs, not every old thing is tried against every new
// one, which keeps the whole near-linear.
const (
	maxOrdered  = 1 << 12
	maxCompared = 1 << 16
)

// Pairing matches old things with new ones, by their indexes.
type Pairing struct {
	// New gives the match of each old thing, and Old that of each new one, or [None].
	New, Old []int32
}

func newPairing(olds, news int) Pairing { return Pairing{nones(olds), nones(news)} }

func nones(count int) []int32 { return slices.Repeat([]int32{None}, count) }

// pair matches two things, unless either has a match.
func (p Pairing) pair(i, j int32) {
	if p.New[i] == None && p.Old[j] == None {
		p.New[i], p.Old[j] = j, i
	}
}

func indexes(count int) []int32 {
	list := make([]int32, count)
	for i := range list {
		list[i] = int32(i)
	}
	return list
}

func unmatched(match []int32) (list []int32) {
	for i, other := range match {
		if other == None {
			list = append(list, int32(i))
		}
	}
	return list
}

// anchors returns as many olds as can be whose matches stand in the same order in
// news. The others count as moved: from A B C D to A C D B, the anchors are A, C and D.
// Both lists ascend. It is the search for a longest increasing subsequence.
func (p Pairing) anchors(olds, news []int32) []int32 {
	var tails []int // for each length, where the run of that length ends whose last match is lowest
	previous := make([]int, len(olds))
	for k, i := range olds {
		if !has(news, p.New[i]) {
			continue
		}
		length := sort.Search(len(tails), func(n int) bool { return p.New[olds[tails[n]]] > p.New[i] })
		if length > 0 {
			previous[k] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, k)
		}
		tails[length] = k
	}
	run := make([]int32, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		if n+1 < len(tails) {
			tails[n] = previous[tails[n+1]]
		}
		run[n] = olds[tails[n]]
	}
	return run
}

// gaps yields, for each stretch between two anchors, the olds and the news there that
// have no match yet. It leaves out a stretch where either are none.
func (p Pairing) gaps(olds, news []int32) iter.Seq2[[]int32, []int32] {
	upTo := func(list *[]int32, end int32, match []int32) (left []int32) {
		for ; len(*list) > 0 && (*list)[0] < end; *list = (*list)[1:] {
			if match[(*list)[0]] == None {
				left = append(left, (*list)[0])
			}
		}
		return left
	}
	return func(yield func([]int32, []int32) bool) {
		for _, i := range append(p.anchors(olds, news), int32(len(p.New))) {
			j := int32(len(p.Old))
			if int(i) < len(p.New) {
				j = p.New[i]
			}
			before, after := upTo(&olds, i, p.New), upTo(&news, j, p.Old)
			if len(before) > 0 && len(after) > 0 && !yield(before, after) {
				return
			}
		}
	}
}

// orderedPairs visits the pairs that keep their order and have the highest total score.
func orderedPairs(olds, news []int32, score func(i, j int32) float64, visit func(i, j int32)) {
	n, m := len(olds), len(news)
	if n*m > maxOrdered && min(n, m) > 32 { // too long to try every pair: match half with half
		orderedPairs(olds[:n/2], news[:m/2], score, visit)
		orderedPairs(olds[n/2:], news[m/2:], score, visit)
		return
	}
	width := m + 1
	best := make([]float64, (n+1)*width) // at x*width+y, the best total for olds[x:] and news[y:]
	for x := n - 1; x >= 0; x-- {
		for y := m - 1; y >= 0; y-- {
			at := x*width + y
			best[at] = max(best[at+1], best[at+width], best[at+width+1]+score(olds[x], news[y]))
		}
	}
	for x, y := 0, 0; x < n && y < m; {
		at := x*width + y
		switch gain := score(olds[x], news[y]); {
		case gain > 0 && best[at] == best[at+width+1]+gain:
			visit(olds[x], news[y])
			x, y = x+1, y+1
		case best[at] == best[at+width]:
			x++
		default:
			y++
		}
	}
}

// equalPairs visits pairs of equal keys: those that keep their order, then those that moved.
//
// Where equal keys could pair in several ways, it takes the one that leaves the most
// others opposite something alike. From "Yes. Yes." to "Yes, indeed. Yes.", the second
// line is the one that stayed, since then the first was reworded and nothing was deleted.
func equalPairs(before, after []uint32, alike func(i, j int32) bool, visit func(i, j int32)) {
	match := newPairing(len(before), len(after))
	olds, news := indexes(len(before)), indexes(len(after))
	var x, y int
	unchangedUpTo := func(end int) {
		for ; x < end; x, y = x+1, y+1 {
			match.pair(olds[x], news[y])
		}
	}
	for _, hunk := range diff.Hunks(before, after, diff.Context(8)) {
		unchangedUpTo(hunk.PosX)
		x, y = hunk.EndX, hunk.EndY
		if (x-hunk.PosX)*(y-hunk.PosY) > maxOrdered {
			for _, edit := range hunk.Edits {
				if edit.Op == diff.Match {
					match.pair(olds[edit.PosX], news[edit.PosY])
				}
			}
			continue
		}
		orderedPairs(olds[hunk.PosX:x], news[hunk.PosY:y], func(i, j int32) float64 {
			if before[i] == after[j] {
				return 1
			} else if alike(i, j) {
				return 1.0 / 8
			}
			return 0
		}, func(i, j int32) {
			if before[i] == after[j] {
				match.pair(i, j)
			}
		})
	}
	unchangedUpTo(len(before))

	moved := map[uint32][]int32{}
	for _, j := range unmatched(match.Old) {
		moved[after[j]] = append(moved[after[j]], j)
	}
	for i, j := range match.New {
		if waiting := moved[before[i]]; j == None && len(waiting) > 0 {
			j = waiting[0]
			moved[before[i]] = waiting[1:]
		}
		if j != None {
			visit(int32(i), j)
		}
	}
}

// ranking says how to score a pair, wherever the two stand. Where there are too many
// pairs, only those are tried that share a key which few things have.
type ranking struct {
	score            func(i, j int32) float64
	oldKeys, newKeys func(index int32, keys []uint32) []uint32
}

// bestPairs visits the pairs that score above 0, the highest first. It is for visit to refuse a thing that is taken.
func bestPairs(olds, news []int32, rank ranking, visit func(i, j int32)) {
	type scored struct {
		i, j  int32
		score float64
	}
	candidates := func(int32) []int32 { return news }
	if len(olds)*len(news) > maxCompared {
		candidates = rank.index(news)
	}
	var pairs []scored
	for _, i := range olds {
		for _, j := range candidates(i) {
			if score := rank.score(i, j); score > 0 {
				pairs = append(pairs, scored{i, j, score})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.i, b.i), cmp.Compare(a.j, b.j))
	})
	for _, pair := range pairs {
		visit(pair.i, pair.j)
	}
}

// index returns a function that lists the news which share a rare key with an old thing.
func (rank ranking) index(news []int32) (candidates func(old int32) []int32) {
	const common = 32
	holders := map[uint32][]int32{}
	var keys []uint32
	for _, j := range news {
		keys = rank.newKeys(j, keys[:0])
		for _, key := range keys {
			if list := holders[key]; len(list) <= common {
				holders[key] = append(list, j)
			}
		}
	}
	var found []int32
	return func(i int32) []int32 {
		keys = rank.oldKeys(i, keys[:0])
		found = found[:0]
		for _, key := range keys {
			if list := holders[key]; len(list) <= common {
				found = append(found, list...)
			}
		}
		slices.Sort(found)
		return slices.Compact(found)
	}
}
