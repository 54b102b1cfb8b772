package align

import (
	"slices"
	"sync"

	"github.com/ebreplique/replique/internal/code/program"
)

const (
	// likeInPlace is the likeness that tells which of several speeches in its place is the reworded one.
	likeInPlace = 0.15
	// likeMoved is what a speech needs that has moved too. A wrong match would take play elsewhere.
	likeMoved = 0.8
	// likeTarget is what two detours' targets need, anywhere.
	likeTarget = 0.3
)

// Alignment matches the statements of an old outline with those of a new one.
type Alignment struct {
	Pairing
	before, after side
	same          bool
	// likeness compares two speeches. Even one for one they must reach least, and movedLeast if they have moved.
	likeness          func(i, j int32) float64
	least, movedLeast float64
	// renamed reports whether an old speaker may now go by another name.
	renamed func(who uint32) bool
	// These are made by [Alignment.findMoves].
	anchored  []bool
	displaced []int32
	all       []int32
	standIns  map[int32]int32
	// left is made by [Alignment.leftovers].
	left *[2][]int32
}

// side is an outline, with what follows from it.
type side struct {
	Outline
	// end is the index after all that a statement holds.
	parent, end []int32
	// whole hashes a statement with all that it holds, and shape does so without their words.
	whole, shape []uint32
	// menu gives, for an offer, the next menu written in its block or around it. For anything else it is [None].
	menu      []int32
	hasOffers bool
	// byHash is made by [side.only].
	byHash map[uint32]int32
}

func newSide(o Outline) side {
	n := len(o)
	s := side{o, make([]int32, n), make([]int32, n), make([]uint32, n), make([]uint32, n), slices.Repeat([]int32{None}, n), false, nil}
	for i := range int32(n) {
		parent := i - 1
		for parent != None && o[parent].Depth >= o[i].Depth {
			parent = s.parent[parent]
		}
		s.parent[i], s.end[i] = parent, i+1
	}
	for i := int32(n) - 1; i >= 0; i-- {
		kind, header := uint32(o[i].Kind), o[i].Hash
		if speaks(o[i].Kind) {
			header = o[i].Who
		}
		s.whole[i], s.shape[i] = mix(s.whole[i]+kind, o[i].Hash), mix(s.shape[i]+kind, header)
		if parent := s.parent[i]; parent != None {
			s.whole[parent], s.shape[parent] = mix(s.whole[parent], s.whole[i]), mix(s.shape[parent], s.shape[i])
			s.end[parent] = max(s.end[parent], s.end[i])
		}
	}
	var piled []int32
	for i := range int32(n) {
		switch o[i].Kind {
		case program.StmtOffer:
			piled, s.hasOffers = append(piled, i), true
		case program.StmtMenu:
			for ; len(piled) > 0 && !s.holds(piled[len(piled)-1], i) && s.holds(s.parent[i], piled[len(piled)-1]); piled = piled[:len(piled)-1] {
				s.menu[piled[len(piled)-1]] = i
			}
		}
	}
	return s
}

func (s *side) children(parent int32) (list []int32) {
	for i := parent + 1; i < s.end[parent]; i = s.end[i] {
		list = append(list, i)
	}
	return list
}

func (s *side) isBlock(i int32) bool { return s.end[i] > i+1 }

// holds reports whether i is outer, or inside it.
func (s *side) holds(outer, i int32) bool { return outer <= i && i < s.end[outer] }

// Align matches the statements of two outlines: by pinned id, then by equal
// content, blocks by what they hold, then by alike words, and last one for one
// between the same matched neighbours.
func Align(before, after Outline) *Alignment {
	a := newAlignment(before, after)
	a.align()
	return a
}

func newAlignment(before, after Outline) *Alignment {
	speakers := sync.OnceValue(func() map[uint32]bool {
		speakers := map[uint32]bool{}
		for _, stmt := range after {
			speakers[stmt.Who] = true
		}
		return speakers
	})
	return &Alignment{
		Pairing: newPairing(len(before), len(after)), before: newSide(before), after: newSide(after),
		likeness: func(i, j int32) float64 { return before[i].Words.likeness(after[j].Words) }, movedLeast: likeMoved,
		renamed: func(who uint32) bool { return !speakers()[who] },
	}
}

func (a *Alignment) align() {
	if a.same = slices.Equal(a.before.Outline, a.after.Outline); a.same {
		a.Pairing = Pairing{indexes(len(a.New)), indexes(len(a.Old))}
		return
	}
	for _, i := range a.matchPinned() {
		a.matchInside(i)
	}
	a.matchContent(unmatched(a.New), unmatched(a.Old))
	a.eachBlock(a.matchReworded)
	a.matchAlike(unmatched(a.New), unmatched(a.Old))
	a.eachBlock(a.matchOneForOne)
}

// matchPinned returns the old statements that it matched: the node, and those with an id.
func (a *Alignment) matchPinned() []int32 {
	a.pair(0, 0)
	matched, byID := []int32{0}, map[uint32]int32{}
	for j, stmt := range a.after.Outline {
		if stmt.ID != 0 {
			byID[stmt.ID] = int32(j)
		}
	}
	for i, stmt := range a.before.Outline {
		if j, ok := byID[stmt.ID]; ok && stmt.Kind == a.after.Outline[j].Kind && a.Old[j] == None {
			a.pair(int32(i), j)
			matched = append(matched, int32(i))
		}
	}
	return matched
}

// matchInside recurses as deep as the new script nests.
func (a *Alignment) matchInside(i int32) {
	if j := a.New[i]; j != None && a.before.isBlock(i) && a.after.isBlock(j) {
		a.matchContent(a.before.children(i), a.after.children(j))
	}
}

// matchContent matches statements that are equal, then blocks that hold much the same.
func (a *Alignment) matchContent(olds, news []int32) {
	oldKeys, newKeys := make([]uint32, len(olds)), make([]uint32, len(news))
	for x, i := range olds {
		if oldKeys[x] = a.before.whole[i]; a.New[i] != None {
			oldKeys[x] = uint32(i) // a match made earlier still tells its neighbours apart
		}
	}
	for y, j := range news {
		if newKeys[y] = a.after.whole[j]; a.Old[j] != None {
			newKeys[y] = uint32(a.Old[j])
		}
	}
	equalPairs(oldKeys, newKeys, func(x, y int32) bool { return a.sameClass(olds[x], news[y]) },
		func(x, y int32) { a.pairEqual(olds[x], news[y]) })

	a.matchChoices(olds, news)
	olds, oldSketches := a.before.blocksLeft(olds, a.New)
	if len(olds) == 0 {
		return
	}
	news, newSketches := a.after.blocksLeft(news, a.Old)
	for x, y := range Near.Match(oldSketches, newSketches) {
		if y != None && a.New[olds[x]] == None && a.Old[news[y]] == None {
			a.pair(olds[x], news[y])
			a.matchInside(olds[x])
		}
	}
}

// matchChoices matches a choice that reads as it did and still holds something
// that no other statement says, even if most of its body has gone to another.
func (a *Alignment) matchChoices(olds, news []int32) {
	isLeft := func(s *side, match []int32, i int32) bool {
		return match[i] == None && s.isBlock(i) && speaks(s.Outline[i].Kind)
	}
	for _, i := range olds {
		if !isLeft(&a.before, a.New, i) {
			continue
		}
		old := &a.before.Outline[i]
		j := a.after.only(old.Hash)
		if _, isAmong := slices.BinarySearch(news, j); !isAmong || !isLeft(&a.after, a.Old, j) || !a.sameClass(i, j) {
			continue
		}
		if slices.ContainsFunc(a.before.Outline[i+1:a.before.end[i]], func(held Stmt) bool {
			return held.tells() && a.before.only(held.Hash) != None && a.after.holds(j, a.after.only(held.Hash))
		}) {
			a.pair(i, j)
			a.matchInside(i)
		}
	}
}

// only returns the one statement with a hash, or [None] if there are several or none.
func (s *side) only(hash uint32) int32 {
	if s.byHash == nil {
		s.byHash = make(map[uint32]int32, len(s.Outline))
		for i := range int32(len(s.Outline)) {
			at := i
			if _, seen := s.byHash[s.Outline[i].Hash]; seen {
				at = None
			}
			s.byHash[s.Outline[i].Hash] = at
		}
	}
	if i, ok := s.byHash[hash]; ok {
		return i
	}
	return None
}

// pairEqual matches two equal statements, and all that they hold.
func (a *Alignment) pairEqual(i, j int32) {
	size := a.before.end[i] - i
	if a.New[i] != None || a.Old[j] != None || size != a.after.end[j]-j {
		return
	}
	for k := range size {
		// An empty block has nothing to be known by, outside its own header.
		kind := a.before.Outline[i+k].Kind
		if kind == a.after.Outline[j+k].Kind && (kind != program.StmtEmpty || a.New[a.before.parent[i+k]] == a.after.parent[j+k]) {
			a.pair(i+k, j+k)
		}
	}
}

func (s *side) blocksLeft(list, match []int32) (left []int32, sketches []Sketch) {
	for _, i := range list {
		if match[i] == None && s.isBlock(i) {
			left, sketches = append(left, i), append(sketches, s.Sketch(i))
		}
	}
	return left, sketches
}

// eachBlock visits the matched blocks that hold a statement with no match, outer ones first.
func (a *Alignment) eachBlock(visit func(block int32, olds, news []int32)) {
	for i := range int32(len(a.New)) {
		if j := a.New[i]; j != None && a.before.isBlock(i) {
			if olds := a.before.children(i); slices.ContainsFunc(olds, func(i int32) bool { return a.New[i] == None }) {
				visit(i, olds, a.after.children(j))
			}
		}
	}
}

// sameClass reports whether two statements have one kind and one speaker, and no ids that differ.
func (a *Alignment) sameClass(i, j int32) bool {
	old, now := &a.before.Outline[i], &a.after.Outline[j]
	return old.Kind == now.Kind && old.Who == now.Who && (old.ID == 0 || now.ID == 0 || old.ID == now.ID)
}

func (a *Alignment) matchReworded(_ int32, olds, news []int32) {
	for olds, news := range a.gaps(olds, news) {
		orderedPairs(olds, news, func(i, j int32) float64 {
			if !a.sameClass(i, j) {
				return 0
			}
			return 0.35 + a.likeness(i, j) // so that a chance likeness does not break up two pairs
		}, func(i, j int32) {
			if a.likeness(i, j) >= likeInPlace {
				a.pair(i, j)
			}
		})
	}
	a.matchAlike(olds, news)
}

// matchAlike matches what has both moved and changed: a reworded speech, or a detour to a renamed node.
func (a *Alignment) matchAlike(olds, news []int32) {
	left := func(list, match []int32, o Outline) []int32 {
		return slices.DeleteFunc(slices.Clone(list), func(i int32) bool { return match[i] != None || o[i].Words == Words{} })
	}
	before, after := a.before.Outline, a.after.Outline
	olds, news = left(olds, a.New, before), left(news, a.Old, after)
	crowded := len(olds)*len(news) > 16
	bestPairs(olds, news, ranking{
		score: func(i, j int32) float64 {
			least := a.movedLeast
			if before[i].Kind == program.StmtDetour {
				if least = likeTarget; crowded && before[i].Words.size() < 3 {
					return 0 // among many, so small a signature would match one by chance
				}
			}
			if a.sameClass(i, j) && before[i].Words.likeness(after[j].Words) >= least/2 {
				if likeness := a.likeness(i, j); likeness >= least {
					return likeness
				}
			}
			return 0
		},
		oldKeys: func(i int32, keys []uint32) []uint32 { return before[i].Words.keys(keys) },
		newKeys: func(j int32, keys []uint32) []uint32 { return after[j].Words.keys(keys) },
	}, a.pair)
}

// matchOneForOne matches, in each gap, the statements of a class that has as
// many on both sides. The classes widen from round to round.
func (a *Alignment) matchOneForOne(block int32, olds, news []int32) {
	type class struct {
		kind program.StmtKind
		who  uint32
	}
	before, after := a.before.Outline, a.after.Outline
	if !holdsArms(before[block].Kind) && !a.survives(block) && a.before.shape[block] != a.after.shape[a.New[block]] {
		return // it would match by its header alone
	}
	for _, byName := range [...]bool{true, false} {
		classOf := func(stmt *Stmt) class {
			if byName || speaks(stmt.Kind) {
				return class{stmt.Kind, stmt.Who}
			}
			return class{kind: stmt.Kind}
		}
		for olds, news := range a.gaps(olds, news) {
			surplus := map[class]int{}
			for _, i := range olds {
				surplus[classOf(&before[i])]++
			}
			for _, j := range news {
				surplus[classOf(&after[j])]--
			}
			orderedPairs(olds, news, func(i, j int32) float64 {
				switch old, now := &before[i], &after[j]; {
				case old.Kind != now.Kind:
				case !speaks(old.Kind):
					if classOf(old) == classOf(now) && surplus[classOf(old)] == 0 {
						return 1
					}
				case a.sameClass(i, j) && surplus[classOf(old)] == 0 && (a.least == 0 || a.likeness(i, j) >= a.least):
					return 1
				case old.Who != now.Who && old.Words == now.Words && old.Words != (Words{}) && a.renamed(old.Who):
					return 1
				}
				return 0
			}, a.pair)
		}
	}
}

// survives reports whether an old block has a match that holds something it held.
func (a *Alignment) survives(block int32) bool {
	match := a.New[block]
	return block == 0 || match != None &&
		slices.ContainsFunc(a.New[block+1:a.before.end[block]], func(j int32) bool { return a.after.holds(match, j) })
}
