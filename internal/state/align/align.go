package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// How alike two [Words] must be, from 0 to 1.
const (
	// likeInPlace tells which of several speeches between the same neighbours is the reworded one.
	likeInPlace = 0.15
	// likeInOrder is for one that has kept its order among the speeches, but that a command or an assignment has crossed.
	likeInOrder = 0.4
	// likeMoved is for a speech that has moved too. It is high, since a wrong match would take play elsewhere.
	likeMoved = 0.8
	// likeTarget is for what two detours lead to, wherever they stand.
	likeTarget = 0.3
)

// Alignment matches the statements of an old outline with those of a new one.
// Throughout, i is the index of an old statement, and j that of a new one.
type Alignment struct {
	Pairing
	rules
	before, after tree
	// same says that the outlines are equal.
	same bool
	// order is made by [Alignment.findOrder].
	order *order
	// changedOld and changedNew list the commands and assignments that have no equal match.
	changedOld, changedNew []int32
}

// rules is where line ids differ from saves. A save would rather resume at a line
// that was written anew than lose its place, but a translation must not pass to it.
type rules struct {
	likeness func(i, j int32) float64
	// least is the likeness that two speeches need even if nothing else could match them, and leastMoved that if they have moved.
	least, leastMoved float64
	// mayBeRenamed reports whether an old speaker may now go by another name.
	mayBeRenamed func(who uint32) bool
}

// Align matches the statements of two outlines, the surest matches first.
func Align(before, after Outline) *Alignment {
	speakers := map[uint32]bool{}
	for _, stmt := range after {
		speakers[stmt.Who] = true
	}
	return alignBy(before, after, rules{
		likeness:     func(i, j int32) float64 { return before[i].Words.likeness(after[j].Words) },
		leastMoved:   likeMoved,
		mayBeRenamed: func(who uint32) bool { return !speakers[who] },
	})
}

func alignBy(before, after Outline, rules rules) *Alignment {
	a := &Alignment{rules: rules, before: newTree(before), after: newTree(after)}
	a.same = slices.EqualFunc(before, after, func(old, now Stmt) bool {
		old.Stem = now.Stem // the hash covers it, and an older save has none
		return old == now
	})
	if a.same {
		a.Pairing = Pairing{indexes(len(before)), indexes(len(after))}
		return a
	}
	a.Pairing = newPairing(len(before), len(after))
	for _, i := range a.matchPinned() {
		a.matchInside(i) // what is equal, in the same block
	}
	a.matchContent(unmatched(a.New), unmatched(a.Old)) // what is equal, anywhere
	a.eachBlock(a.matchReworded)                       // what is alike, in the same block
	a.matchAlike(unmatched(a.New), unmatched(a.Old))   // what is much alike, anywhere
	a.eachBlock(a.matchAcrossEffects)                  // what is alike, and has only been crossed by an effect
	a.eachBlock(a.matchRebalanced)                     // effects of one stem, between the same neighbours
	a.matchStems(unmatched(a.New), unmatched(a.Old))   // and then anywhere
	a.eachBlock(a.matchOneForOne)                      // what stands where another stood
	a.changedOld, a.changedNew = changedEffects(before, after, a.New), changedEffects(after, before, a.Old)
	return a
}

// Unchanged reports whether an old statement has a match that says the same, whatever it holds.
func (a *Alignment) Unchanged(stmt int32) bool {
	return a.New[stmt] != None && a.before.Outline[stmt].Hash == a.after.Outline[a.New[stmt]].Hash
}

// matchPinned matches the node itself, and the speeches that have one `#id:`. It returns the old ones.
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

// matchInside matches what an old block and its match hold. It recurses as deep as the new script nests.
func (a *Alignment) matchInside(i int32) {
	if j := a.New[i]; j != None && a.before.isBlock(i) && a.after.isBlock(j) {
		a.matchContent(a.before.children(i), a.after.children(j))
	}
}

// matchContent matches statements that are equal, then blocks that hold much the same.
func (a *Alignment) matchContent(olds, news []int32) {
	oldKeys, newKeys := make([]uint32, len(olds)), make([]uint32, len(news))
	for x, i := range olds {
		oldKeys[x] = a.before.whole[i]
		if a.New[i] != None {
			oldKeys[x] = uint32(i) // an earlier match gets one key on both sides, and so keeps its neighbours in order
		}
	}
	for y, j := range news {
		newKeys[y] = a.after.whole[j]
		if a.Old[j] != None {
			newKeys[y] = uint32(a.Old[j])
		}
	}
	equalPairs(oldKeys, newKeys, func(x, y int32) bool { return a.sameClass(olds[x], news[y]) },
		func(x, y int32) { a.pairEqual(olds[x], news[y]) })

	a.matchChoices(olds, news)
	olds, oldSketches := a.before.unmatchedBlocks(olds, a.New)
	if len(olds) == 0 {
		return
	}
	news, newSketches := a.after.unmatchedBlocks(news, a.Old)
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
	isFreeChoice := func(t *tree, match []int32, i int32) bool {
		return match[i] == None && t.isBlock(i) && isSpeech(t.Outline[i].Kind)
	}
	for _, i := range olds {
		if !isFreeChoice(&a.before, a.New, i) {
			continue
		}
		old := &a.before.Outline[i]
		j := a.after.unique(old.Hash)
		if !has(news, j) || !isFreeChoice(&a.after, a.Old, j) || !a.sameClass(i, j) {
			continue
		}
		if slices.ContainsFunc(a.before.Outline[i+1:a.before.end[i]], func(held Stmt) bool {
			return held.isDistinctive() && a.before.unique(held.Hash) != None && a.after.holds(j, a.after.unique(held.Hash))
		}) {
			a.pair(i, j)
			a.matchInside(i)
		}
	}
}

// pairEqual matches two equal statements, and all that they hold.
func (a *Alignment) pairEqual(i, j int32) {
	size := a.before.end[i] - i
	if a.New[i] != None || a.Old[j] != None || size != a.after.end[j]-j {
		return
	}
	for k := range size {
		// All empty blocks are equal, so two match only if their headers do.
		kind := a.before.Outline[i+k].Kind
		if kind == a.after.Outline[j+k].Kind && (kind != program.StmtEmpty || a.New[a.before.parent[i+k]] == a.after.parent[j+k]) {
			a.pair(i+k, j+k)
		}
	}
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

// matchReworded matches the speeches of a block by their words: first those between the same matched neighbours.
func (a *Alignment) matchReworded(_ int32, olds, news []int32) {
	a.matchInGaps(olds, news, likeInPlace)
	a.matchAlike(olds, news)
}

// matchAcrossEffects takes no command or assignment for a neighbour. When one swaps places
// with a line that is reworded too, it would otherwise seem to be the line that has moved.
func (a *Alignment) matchAcrossEffects(_ int32, olds, news []int32) {
	if a.least > 0 {
		return // these are line ids, whose outlines have no effects
	}
	without := func(list []int32, o Outline) []int32 {
		return slices.DeleteFunc(slices.Clone(list), func(i int32) bool { return isDirectEffect(o[i].Kind) })
	}
	a.matchInGaps(without(olds, a.before.Outline), without(news, a.after.Outline), likeInOrder)
}

// matchInGaps matches, in order, the speeches between the same matched neighbours that are at least so alike.
func (a *Alignment) matchInGaps(olds, news []int32, least float64) {
	for olds, news := range a.gaps(olds, news) {
		orderedPairs(olds, news, func(i, j int32) float64 {
			if !a.sameClass(i, j) {
				return 0
			}
			return 0.35 + a.likeness(i, j) // the constant makes two weak pairs outweigh one that is alike by chance
		}, func(i, j int32) {
			if a.likeness(i, j) >= least {
				a.pair(i, j)
			}
		})
	}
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
			least := a.leastMoved
			if before[i].Kind == program.StmtDetour {
				least = likeTarget
				if crowded && before[i].Words.size() < 3 {
					return 0 // a target of one or two statements would match one of many by chance
				}
			}
			// The estimate comes first, since the likeness that line ids use is dear.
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

func (a *Alignment) matchRebalanced(_ int32, olds, news []int32) {
	for olds, news := range a.gaps(olds, news) {
		a.matchStems(olds, news)
	}
}

// matchStems matches, in order, the commands and assignments that differ only in their amounts.
func (a *Alignment) matchStems(olds, news []int32) {
	byStem := map[uint32][]int32{}
	for _, j := range news {
		if stem := a.after.Outline[j].Stem; stem != 0 {
			byStem[stem] = append(byStem[stem], j)
		}
	}
	for _, i := range olds {
		stem := a.before.Outline[i].Stem
		if waiting := byStem[stem]; len(waiting) > 0 && a.sameClass(i, waiting[0]) {
			a.pair(i, waiting[0])
			byStem[stem] = waiting[1:]
		}
	}
}

// matchOneForOne matches statements by their place alone. If two lines of Tom's have
// gone from between two matched neighbours, and two new ones stand there, they match in order.
//
// Commands are counted by name first, and then all together. A speech passes to
// another speaker only if its words are the same.
func (a *Alignment) matchOneForOne(block int32, olds, news []int32) {
	type class struct {
		kind program.StmtKind
		who  uint32
	}
	before, after := a.before.Outline, a.after.Outline
	if !holdsArms(before[block].Kind) && !a.survives(block) && a.before.shape[block] != a.after.shape[a.New[block]] {
		return // the two blocks have only their header in common
	}
	for _, byName := range [...]bool{true, false} {
		classOf := func(stmt *Stmt) class {
			if byName || isSpeech(stmt.Kind) {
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
				case !isSpeech(old.Kind):
					if classOf(old) == classOf(now) && surplus[classOf(old)] == 0 {
						return 1
					}
				case a.sameClass(i, j) && surplus[classOf(old)] == 0 && (a.least == 0 || a.likeness(i, j) >= a.least):
					return 1
				case old.Who != now.Who && old.Words == now.Words && old.Words != (Words{}) && a.mayBeRenamed(old.Who):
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
