package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// tree is an outline with its nesting worked out. Each slice has an entry for each statement.
type tree struct {
	Outline
	// end is the index after all that a statement holds.
	parent, end []int32
	// whole hashes a statement with all that it holds, and shape does so without the text of speeches.
	whole, shape []uint32
	// menu gives, for an offer, the next menu written in its block or around it. For anything else it is [None].
	menu      []int32
	hasOffers bool
	// byHash is made by [tree.unique].
	byHash map[uint32]int32
}

func newTree(o Outline) tree {
	n := len(o)
	t := tree{Outline: o, parent: make([]int32, n), end: make([]int32, n), whole: make([]uint32, n), shape: make([]uint32, n), menu: nones(n)}
	var pending []int32 // offers with no menu yet
	for i := range int32(n) {
		parent := i - 1
		for parent != None && o[parent].Depth >= o[i].Depth {
			parent = t.parent[parent]
		}
		t.parent[i] = parent
	}
	for i := int32(n) - 1; i >= 0; i-- { // backwards, so that a block comes after all that it holds
		kind, header := uint32(o[i].Kind), o[i].Hash
		if isSpeech(o[i].Kind) {
			header = o[i].Who
		}
		t.whole[i] = mix(t.whole[i]+kind, o[i].Hash)
		t.shape[i] = mix(t.shape[i]+kind, header)
		t.end[i] = max(t.end[i], i+1)
		if parent := t.parent[i]; parent != None {
			t.whole[parent] = mix(t.whole[parent], t.whole[i])
			t.shape[parent] = mix(t.shape[parent], t.shape[i])
			t.end[parent] = max(t.end[parent], t.end[i])
		}
	}
	for i := range int32(n) {
		if o[i].Kind == program.StmtOffer {
			pending = append(pending, i)
			t.hasOffers = true
		}
		for o[i].Kind == program.StmtMenu && len(pending) > 0 {
			offer := pending[len(pending)-1]
			if t.holds(offer, i) || !t.holds(t.parent[i], offer) {
				break
			}
			t.menu[offer] = i
			pending = pending[:len(pending)-1]
		}
	}
	return t
}

func (t *tree) children(parent int32) (list []int32) {
	for i := parent + 1; i < t.end[parent]; i = t.end[i] {
		list = append(list, i)
	}
	return list
}

func (t *tree) isBlock(i int32) bool { return t.end[i] > i+1 }

// holds reports whether i is outer, or inside it.
func (t *tree) holds(outer, i int32) bool { return outer <= i && i < t.end[outer] }

// last returns the last statement of the node's own block.
func (t *tree) last() int32 {
	last := int32(len(t.Outline) - 1)
	for t.parent[last] > 0 {
		last = t.parent[last]
	}
	return last
}

// offerAround returns the innermost offer that holds a statement, or 0.
func (t *tree) offerAround(i int32) int32 {
	i = t.parent[i]
	for i != 0 && t.Outline[i].Kind != program.StmtOffer {
		i = t.parent[i]
	}
	return i
}

// unique returns the one statement with a hash, or [None] if there are several or none.
func (t *tree) unique(hash uint32) int32 {
	if t.byHash == nil {
		t.byHash = make(map[uint32]int32, len(t.Outline))
		for i := range int32(len(t.Outline)) {
			at := i
			if _, seen := t.byHash[t.Outline[i].Hash]; seen {
				at = None
			}
			t.byHash[t.Outline[i].Hash] = at
		}
	}
	if i, ok := t.byHash[hash]; ok {
		return i
	}
	return None
}

// unmatchedBlocks returns the blocks of a list that have no match yet, with their sketches.
func (t *tree) unmatchedBlocks(list, match []int32) (blocks []int32, sketches []Sketch) {
	for _, i := range list {
		if match[i] == None && t.isBlock(i) {
			blocks = append(blocks, i)
			sketches = append(sketches, t.Sketch(i))
		}
	}
	return blocks, sketches
}

// has reports whether an ascending list holds a statement.
func has(list []int32, stmt int32) bool {
	_, found := slices.BinarySearch(list, stmt)
	return found
}
