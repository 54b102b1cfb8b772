package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// This file follows a spent once further than [Reach.Match] can, which gives each one match that is much like it:
//
//	[once]                     [once]
//	    >> give(sword)             >> give(sword)
//	    >> give(gold, 100)     Bob: And your pay.
//	                           [once]
//	                               >> give(gold, 150)
//
// The first new once is the old one's match. That has lost a deed, the gold, and the second new
// once has its like. So the second is an heir, and stays spent too. Where that is a wrong guess
// a player misses something, and the game is told. The other guess would pay twice, with nobody told.

// likeDeeds is how alike the words of two onces must be for one to be taken for the other.
const likeDeeds = 0.3

// OldOnce is a once of an old script.
type OldOnce struct {
	Sketch *Sketch
	// Deeds is nil unless it is Spent, and in saves of version 1.
	Deeds Deeds
	Spent bool
	// Node is what its node has become, or nil. Match is what [Reach.Match] has made of it, or [None].
	Node  *program.Node
	Match int32
}

// Fate is what has become of a spent once. The numbers are those of the program's statements.
type Fate struct {
	// Heirs lists the onces, other than its match, that are to be spent in its place.
	Heirs []int32
	// Doubtful lists the heirs, and its match if that may give what the player has not had.
	Doubtful []int32
	// Again is where what it played, or what has been written in its place, will play though it is spent; or [None].
	Again int32
	// Rewards lists, by hash or by stem, the commands and assignments that it alone had, and that another once has now.
	Rewards []uint32
}

// FollowOnces returns the fate of each old once. They come node by node, in written order, with those
// that are not spent. taken reports whether one of today's has a match, and so is not new.
func (x *Index) FollowOnces(olds []OldOnce, taken func(stmt int32) bool) []Fate {
	fates, was := make([]Fate, 0, len(olds)), make(map[int32]*Sketch, len(olds))
	for _, old := range olds {
		was[old.Match] = old.Sketch
	}
	for len(olds) > 0 {
		count := 1
		for count < len(olds) && olds[count].Node == olds[0].Node {
			count++
		}
		f := onceFollower{Index: x, olds: olds[:count], taken: taken, was: was}
		for i := range count {
			fates = append(fates, f.follow(i))
		}
		olds = olds[count:]
	}
	return fates
}

// onceFollower follows the onces of one node.
type onceFollower struct {
	*Index
	olds  []OldOnce
	taken func(stmt int32) bool
	// was gives the old sketch of each once that has a match, in any node.
	was map[int32]*Sketch
	// fresh lists the node's onces that have no match, and inPlace gives the one that stands where
	// each old one stood, or [None]. Both are made by [onceFollower.findFresh].
	fresh, inPlace []int32
	// unguarded is made by [onceFollower.findUnguarded].
	unguarded map[uint32]int32
}

func (f *onceFollower) follow(i int) Fate {
	old, fate := &f.olds[i], Fate{Again: None}
	if !old.Spent || old.Match != None && old.Deeds == nil && f.Sketch(old.Match).Hash == old.Sketch.Hash {
		return fate
	}
	deeds := old.Deeds
	if deeds == nil {
		deeds = f.guessDeeds(old.Sketch)
	}
	successor := old.Match
	if successor == None {
		f.findFresh()
		if now := f.inPlace[i]; now != None && (deeds.resembles(f.Deeds(now)) || f.cannotTell(i, deeds, now)) {
			successor = now
			fate.Heirs = append(fate.Heirs, now)
		}
	} else if f.mayGiveMore(old) {
		fate.Doubtful = append(fate.Doubtful, old.Match)
	}
	lost := deeds
	if successor != None {
		lost = deeds.without(f.Deeds(successor))
	}
	if len(lost) == 0 {
		fate.Doubtful = append(fate.Doubtful, fate.Heirs...)
		return fate
	}
	f.findFresh()
	fate.Heirs = append(fate.Heirs, f.heirsAnywhere(lost)...)
	for _, now := range f.fresh {
		if lost.resembles(f.Deeds(now)) {
			fate.Heirs = append(fate.Heirs, now)
		}
	}
	fate.Again, fate.Rewards = f.whereabouts(lost)
	if successor == None && len(fate.Heirs) == 0 && fate.Again == None {
		fate.Heirs, fate.Again = f.lastResort(i, deeds)
	}
	fate.Doubtful = append(fate.Doubtful, fate.Heirs...)
	return fate
}

func (f *onceFollower) findFresh() {
	if f.inPlace != nil {
		return
	}
	f.inPlace = nones(len(f.olds))
	node, all := f.olds[0].Node, f.onces().all
	if node == nil {
		return
	}
	first, _ := slices.BinarySearch(all, node.Stmt)
	end, _ := slices.BinarySearch(all, f.Program.After(node.Stmt))
	onces := all[first:end]
	match := newPairing(len(f.olds), len(onces))
	for i, old := range f.olds {
		if j, found := slices.BinarySearch(onces, old.Match); found {
			match.pair(int32(i), int32(j))
		}
	}
	f.fresh = slices.DeleteFunc(slices.Clone(onces), f.taken)
	for olds, news := range match.gaps(indexes(len(f.olds)), indexes(len(onces))) {
		olds = slices.DeleteFunc(olds, func(i int32) bool { return f.olds[i].Match != None })
		news = slices.DeleteFunc(news, func(j int32) bool { return f.taken(onces[j]) })
		for k := 0; k < len(olds) && len(olds) == len(news); k++ {
			f.inPlace[olds[k]] = onces[news[k]]
		}
	}
	f.fresh = f.fresh[:min(len(f.fresh), maxCompared/len(f.olds)+1)] // the rest are found by their places, or by sole deeds
}

// findUnguarded returns, by their hashes, the node's distinctive statements that stand in no once.
func (f *onceFollower) findUnguarded() map[uint32]int32 {
	if f.unguarded != nil {
		return f.unguarded
	}
	f.unguarded = map[uint32]int32{}
	node := f.olds[0].Node
	outline := f.Outline(node)
	for k := int32(0); int(k) < len(outline); k++ {
		if stmt := node.Stmt + k; has(f.onces().all, stmt) {
			k += f.Program.Extent(stmt) - 1
		} else if outline[k].isDistinctive() {
			f.unguarded[outline[k].Hash] = stmt
		}
	}
	return f.unguarded
}

// mayGiveMore reports whether a once's match has a command that it did not, or is only its twin in another node.
func (f *onceFollower) mayGiveMore(old *OldOnce) bool {
	if old.Deeds == nil {
		return f.Sketch(old.Match).Commands != old.Sketch.Commands
	}
	isTwin := f.Program.NodeOf(old.Match) != old.Node && !slices.ContainsFunc(old.Deeds, func(deed Deed) bool { return deed.SoleHash })
	return isTwin || slices.ContainsFunc(f.Deeds(old.Match), func(deed Deed) bool {
		return deed.Kind == program.StmtCommand && !old.Deeds.hasHash(deed.Hash)
	})
}

// resembles reports whether a new once of the same node has one of these effects, or much these words.
func (d Deeds) resembles(now Deeds) bool {
	likeness, _ := now.likeness(d)
	return likeness >= likeDeeds || d.areSaidIn(now) ||
		slices.ContainsFunc(now, func(deed Deed) bool { return hasEffect(deed.Kind) && (d.hasHash(deed.Hash) || d.hasStem(deed.Stem)) })
}

// areSaidIn reports whether two of a once's speeches, or else half of them, are among these.
func (d Deeds) areSaidIn(now Deeds) bool {
	var speeches, shared int
	for _, deed := range now {
		if isSpeech(deed.Kind) {
			speeches++
			if d.hasHash(deed.Hash) {
				shared++
			}
		}
	}
	return shared >= 2 || shared == 1 && speeches <= 2
}

// cannotTell reports whether two onces that have nothing in common may yet be one, with another
// reward: both do something, and their words cannot show that it is another occasion.
func (f *onceFollower) cannotTell(i int, deeds Deeds, once int32) bool {
	now := f.Deeds(once)
	_, wordsTell := now.likeness(deeds)
	bothDo := deeds.hasKind(hasEffect) && now.hasKind(hasEffect)
	if f.olds[i].Deeds != nil {
		return bothDo && !wordsTell
	}
	// A sketch knows neither what a detour led to, nor whether only an amount has changed.
	return deeds.hasKind(func(kind program.StmtKind) bool { return kind == program.StmtDetour }) ||
		bothDo && (!wordsTell || once == f.inPlace[i] || f.Sketch(once).sharedNeighbours(f.olds[i].Sketch) > 0)
}

func (s *Sketch) sharedNeighbours(t *Sketch) (count int) {
	for side := range s.Around {
		if s.Around[side] == t.Around[side] {
			count++
		}
	}
	return count
}

// heirsAnywhere returns the onces of the project that have got what one alone had.
func (f *onceFollower) heirsAnywhere(lost Deeds) (heirs []int32) {
	sole := slices.DeleteFunc(slices.Clone(lost), func(deed Deed) bool { return !deed.SoleHash })
	for _, deed := range lost {
		holders := f.onces().holders[deed.Hash]
		if deed.SoleHash && len(holders) > 0 {
			for _, once := range holders {
				if was := f.was[once]; was != nil && f.guessDeeds(was).hasHash(deed.Hash) {
					continue // it was only guessed to be sole
				}
				isEffect := slices.ContainsFunc(f.Deeds(once), func(now Deed) bool { return now.Hash == deed.Hash && hasEffect(now.Kind) })
				if isEffect || sole.areSaidIn(f.Deeds(once)) {
					heirs = append(heirs, once)
				}
			}
		} else if deed.SoleStem {
			for _, once := range f.onces().holders[deed.Stem] {
				if likeness, tells := f.Deeds(once).likeness(lost); !tells || likeness >= likeInPlace {
					heirs = append(heirs, once)
				}
			}
		}
	}
	return heirs
}

// whereabouts finds the commands and assignments that one once alone had. It returns the
// first that no once holds now, or [None], and the keys of those that one does.
func (x *Index) whereabouts(lost Deeds) (freed int32, held []uint32) {
	freed = None
	for _, deed := range lost {
		key, isSole := deed.Hash, deed.SoleHash
		if x.allEffects()[key].count == 0 {
			key, isSole = deed.Stem, deed.SoleStem
		}
		switch found := x.allEffects()[key]; {
		case !isSole || found.count == 0:
		case len(x.onces().holders[key]) > 0:
			held = append(held, key)
		case freed == None:
			freed = found.first
		}
	}
	return freed, held
}

// lastResort is for a once of which no other has anything. Either most of it stands in its node
// with no once around it; or a new once may be it all the same; or a plainly new one has its place.
func (f *onceFollower) lastResort(i int, deeds Deeds) (heirs []int32, again int32) {
	old := &f.olds[i]
	if old.Node == nil {
		return nil, None
	}
	var unguarded []int32
	for _, deed := range deeds {
		if stmt, found := f.findUnguarded()[deed.Hash]; found {
			unguarded = append(unguarded, stmt)
		}
	}
	if 2*len(unguarded) >= len(deeds) && len(unguarded) > 0 {
		return nil, unguarded[0]
	}
	best := 0 // those with the most of its neighbours, and then of its make
	for _, now := range f.fresh {
		sketch := f.Sketch(now)
		score := 2 * sketch.sharedNeighbours(old.Sketch)
		if len(sampled(sketch.Commands[:])) == len(sampled(old.Sketch.Commands[:])) {
			score++
		}
		if score < best || !f.cannotTell(i, deeds, now) {
			continue
		}
		if score > best {
			heirs = nil
		}
		best = score
		heirs = append(heirs, now)
	}
	if len(heirs) > 0 {
		return heirs, None
	}
	return nil, f.inPlace[i]
}
