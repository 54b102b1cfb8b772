package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// Sketch sums up a node or a block in a fixed size, from which it can be known again after an edit.
type Sketch struct {
	Kind program.StmtKind
	// Hash covers the block's header and what it holds, but for the text in the
	// middle of a long one. Header covers the header alone.
	Hash, Header uint32
	// ID is the hash of the first `#id:` in it.
	ID uint32
	// Commands and Others are samples of its distinctive statements: those with the highest hashes,
	// so that an edit to the rest leaves the sample alone. They ascend, and 0 marks an unused entry.
	Commands [4]uint32
	Others   [5]uint32
	// Words stands for its first speeches, which is how a short block survives rewording.
	Words [2]Words
	// Around holds the hashes of what is written before and after a block, which tell equal blocks apart.
	Around [2]uint32
}

// readAtEachEnd is how many of a block's first and last statements have their
// text hashed. With no such limit, the first save would hash all that the player has seen.
const readAtEachEnd = 8

// Sketch returns the sketch of a statement, with all that it holds.
func (x *Index) Sketch(stmt int32) *Sketch {
	if sketch := x.sketches[stmt]; sketch != nil {
		return sketch
	}
	p := x.Program
	var s sketcher
	end := p.After(stmt)
	for i := stmt; i < end; i++ {
		if written := &p.Stmts[i]; i-stmt >= readAtEachEnd && end-i > readAtEachEnd {
			s.hashIn(written.Kind, written.Hash)
			if !isSpeech(written.Kind) {
				s.sample(written.Kind, written.Hash)
			}
			continue
		}
		made, text := x.fingerprint(i)
		if words := s.add(&made); words != nil {
			*words = wordsOf(text)
		}
	}
	if s.Kind != program.StmtNode {
		s.Around = [2]uint32{x.neighbour(stmt-1, -1), x.neighbour(end, 1)}
	}
	x.sketches[stmt] = &s.Sketch
	return &s.Sketch
}

// Sketch is [Index.Sketch] for a statement of an outline, but knows nothing of what is around it.
func (o Outline) Sketch(index int32) Sketch {
	var s sketcher
	for i := index; int(i) < len(o) && (i == index || o[i].Depth > o[index].Depth); i++ {
		if words := s.add(&o[i]); words != nil {
			*words = o[i].Words
		}
	}
	return s.Sketch
}

// neighbour returns the first hash that is not 0, going one way from stmt, or 0 at the node's edge.
func (x *Index) neighbour(stmt, step int32) uint32 {
	p := x.Program
	for ; int(stmt) < len(p.Stmts) && p.Stmts[stmt].Kind != program.StmtNode; stmt += step {
		if made, _ := x.fingerprint(stmt); made.Hash != 0 {
			return made.Hash
		}
	}
	return 0
}

// sketcher makes a sketch from a block's header, and then each statement that the block holds.
type sketcher struct {
	Sketch
	begun    bool
	speeches int
}

// add takes the next statement, and returns where its words go if they are wanted.
func (s *sketcher) add(stmt *Stmt) *Words {
	s.hashIn(stmt.Kind, stmt.Hash)
	if s.ID == 0 {
		s.ID = stmt.ID
	}
	if s.begun {
		s.sample(stmt.Kind, stmt.Hash)
	} else {
		s.Kind, s.Header = stmt.Kind, stmt.Hash
		s.begun = true
	}
	if !isSpeech(stmt.Kind) || s.speeches == len(s.Words) {
		return nil
	}
	s.speeches++
	return &s.Words[s.speeches-1]
}

func (s *sketcher) hashIn(kind program.StmtKind, hash uint32) {
	s.Hash = mix(s.Hash+uint32(kindLetters[kind]), hash)
}

// sample puts a hash in its sample, in order, if it is higher than the lowest there.
func (s *sketcher) sample(kind program.StmtKind, hash uint32) {
	highest := s.Others[:]
	if kind == program.StmtCommand {
		highest = s.Commands[:]
	}
	if hash <= highest[0] || !isSpeech(kind) && !hasEffect(kind) {
		return
	}
	if at, found := slices.BinarySearch(highest, hash); !found {
		copy(highest, highest[1:at])
		highest[at-1] = hash
	}
}

// sampled returns a sample without its unused entries.
func sampled(highest []uint32) []uint32 {
	for len(highest) > 0 && highest[0] == 0 {
		highest = highest[1:]
	}
	return highest
}

// Reach says how much evidence a match needs.
type Reach bool

const (
	// Near is for a few likely candidates, such as the blocks of one node.
	Near Reach = false
	// Far is for candidates from all over a project.
	Far Reach = true
)

// score says how likely it is that s has become t, and is 0 where that is not believable.
// Commands count most: a once that gives the same sword is the same once, whatever is said in it.
func (s *Sketch) score(t *Sketch, reach Reach) float64 {
	if s.Kind != t.Kind {
		return 0
	}
	oldCommands, newCommands := sampled(s.Commands[:]), sampled(t.Commands[:])
	oldOthers, newOthers := sampled(s.Others[:]), sampled(t.Others[:])
	commands, others := dice(oldCommands, newCommands), dice(oldOthers, newOthers)
	words, speeches := s.wordLikeness(t)
	said := max(others, words)
	saidWeight := float64(max(len(oldOthers)+len(newOthers), speeches))
	commandWeight := 2 * float64(len(oldCommands)+len(newCommands))
	if len(oldCommands) == 0 || len(newCommands) == 0 {
		commandWeight /= 8 // adding a block's first command, or removing its last, does not make it another block
	}
	alike := (commands*commandWeight + said*saidWeight) / max(commandWeight+saidWeight, 0.5)

	var sameHeader float64
	if s.Header == t.Header {
		sameHeader = 1
	}
	switch pinned := s.ID != 0 && s.ID == t.ID; {
	case s.Hash == t.Hash, pinned && (s.Kind != program.StmtNode || alike > 0.25):
		return 8 + alike
	case reach == Far && alike < 0.52, s.Kind == program.StmtNode && reach == Far && said < 0.3 && saidWeight > 0:
		return 0
	case alike < 0.3 && commands < 0.5 && (sameHeader == 0 || !isSpeech(s.Kind)):
		return 0
	}
	return 2*commands + alike + sameHeader/16
}

// dice returns the share of two sorted sets that is in both: the Dice coefficient.
func dice(a, b []uint32) float64 { return 2 * float64(shared(a, b)) / float64(max(len(a)+len(b), 1)) }

// wordLikeness averages, over the speeches of both sketches, the likeness of each to its closest in the other.
func (s *Sketch) wordLikeness(t *Sketch) (likeness float64, speeches int) {
	for _, sides := range [...][2]*Sketch{{s, t}, {t, s}} {
		for _, words := range sides[0].Words {
			if words != (Words{}) {
				likeness += max(words.likeness(sides[1].Words[0]), words.likeness(sides[1].Words[1]))
				speeches++
			}
		}
	}
	return likeness / float64(max(speeches, 1)), speeches
}

// keys appends the keys of a [ranking].
func (s *Sketch) keys(keys []uint32) []uint32 {
	keys = append(append(keys, sampled(s.Commands[:])...), sampled(s.Others[:])...)
	if s.ID != 0 {
		keys = append(keys, s.ID)
	}
	return s.Words[0].keys(append(keys, s.Header))
}

// Match returns, for each old sketch, the index of the new one that it has
// become, or [None]. No new one is given twice.
func (reach Reach) Match(before, after []Sketch) []int32 {
	if slices.Equal(before, after) {
		return indexes(len(before))
	}
	match := newPairing(len(before), len(after))
	// Equal blocks go first by both their neighbours, then by either, then by their order alone.
	for _, counts := range [...][2]uint32{{1, 1}, {1, 0}, {0, 1}, {0, 0}} {
		olds, news := unmatched(match.New), unmatched(match.Old)
		keys := func(sketches []Sketch, list []int32) []uint32 {
			keys := make([]uint32, len(list))
			for k, i := range list {
				s := &sketches[i]
				keys[k] = mix(mix(s.Hash, s.Around[0]*counts[0]), s.Around[1]*counts[1])
			}
			return keys
		}
		alike := func(x, y int32) bool { return before[olds[x]].Kind == after[news[y]].Kind }
		equalPairs(keys(before, olds), keys(after, news), alike, func(x, y int32) {
			if alike(x, y) {
				match.pair(olds[x], news[y])
			}
		})
	}
	bestPairs(unmatched(match.New), unmatched(match.Old), ranking{
		score:   func(i, j int32) float64 { return before[i].score(&after[j], reach) },
		oldKeys: func(i int32, keys []uint32) []uint32 { return before[i].keys(keys) },
		newKeys: func(j int32, keys []uint32) []uint32 { return after[j].keys(keys) },
	}, match.pair)
	return match.New
}

// MatchArms is [Reach.Match] for the arms of two statements that match. Those that
// are left go one for one between the same matched neighbours.
func MatchArms(before, after []Sketch) []int32 {
	match := newPairing(len(before), len(after))
	for i, j := range Near.Match(before, after) {
		if j != None {
			match.pair(int32(i), j)
		}
	}
	for olds, news := range match.gaps(indexes(len(before)), indexes(len(after))) {
		if len(olds) == len(news) {
			for k := range olds {
				match.pair(olds[k], news[k])
			}
		}
	}
	return match.New
}
