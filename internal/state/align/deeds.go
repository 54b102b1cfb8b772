package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// Deed is a speech or an effect that playing a once leads to, in its block or in a node that it detours to.
// A save lists those of each spent once, so that it is known by them wherever an edit puts them.
type Deed struct {
	Stmt
	// SoleHash says that no other once has this statement, nor any other place if it is a command
	// or an assignment. So whatever has it after an edit has got it from here. SoleStem says that of its stem.
	SoleHash, SoleStem bool
}

// Deeds is those of one once.
type Deeds []Deed

// The limits of one once: on its deeds, on the speeches among them, and on the statements read to find them.
const (
	maxDeeds    = 96
	maxSpeeches = 32
	maxRead     = 2048
)

// onceIndex knows all the onces of a program.
type onceIndex struct {
	// all ascends.
	all []int32
	// holders gives the onces that have a deed, by its hash and by its stem.
	holders map[uint32][]int32
	// waysIn counts the jumps and detours to each node's statement.
	waysIn map[int32]int
	// deeds is filled by [Index.Deeds].
	deeds map[int32]Deeds
}

func (x *Index) onces() *onceIndex {
	if x.onceIndex != nil {
		return x.onceIndex
	}
	p := x.Program
	o := &onceIndex{holders: map[uint32][]int32{}, waysIn: map[int32]int{}, deeds: map[int32]Deeds{}}
	x.onceIndex = o
	for i := range p.Stmts {
		if stmt := &p.Stmts[i]; stmt.Kind == program.StmtJump || stmt.Kind == program.StmtDetour {
			o.waysIn[stmt.Target]++
		}
	}
	for _, file := range p.Files {
		if file.Entry != None {
			o.waysIn[p.Nodes[file.Entry].Stmt]++ // the game starts there
		}
	}
	o.all = slices.DeleteFunc(slices.Clone(p.Cells), func(stmt int32) bool { return !p.IsOnce(stmt) })
	slices.Sort(o.all)
	for _, once := range o.all {
		for _, stmt := range x.leadsTo(once) {
			made, _ := x.fingerprint(stmt)
			for _, key := range [...]uint32{made.Hash, made.Stem} {
				if key != 0 && !has(o.holders[key], once) {
					o.holders[key] = append(o.holders[key], once)
				}
			}
		}
	}
	return o
}

// leadsTo lists the statements of a once's deeds. A once inside it has its own. A jump is followed only
// to a node with no other way in, since most lead back to where all of a conversation's topics meet.
func (x *Index) leadsTo(once int32) (stmts []int32) {
	p, o := x.Program, x.onces()
	blocks := []int32{p.NodeOf(once).Stmt, once} // its own node is never followed
	var speeches, read int
	for k := 1; k < len(blocks); k++ {
		block := blocks[k]
		for i := block; int(i) < len(p.Stmts) && (i == block || p.Stmts[i].Parent >= block); i++ {
			read++
			stmt := &p.Stmts[i]
			switch {
			case read > maxRead || len(stmts) == maxDeeds:
				return stmts
			case i != once && IsArm(stmt.Kind) && has(o.all, i):
				i += p.Extent(i) - 1
			case isSpeech(stmt.Kind) && speeches < maxSpeeches:
				speeches++
				stmts = append(stmts, i)
			case hasEffect(stmt.Kind):
				stmts = append(stmts, i)
			}
			follows := stmt.Kind == program.StmtDetour || stmt.Kind == program.StmtJump && o.waysIn[stmt.Target] == 1
			if follows && stmt.Target != None && !slices.Contains(blocks, stmt.Target) {
				blocks = append(blocks, stmt.Target)
			}
		}
	}
	return stmts
}

// Deeds returns those of a once.
func (x *Index) Deeds(once int32) Deeds {
	o := x.onces()
	deeds, known := o.deeds[once]
	if known {
		return deeds
	}
	for _, stmt := range x.leadsTo(once) {
		made, text := x.fingerprint(stmt)
		made.Words = wordsOf(text)
		isSole := func(key uint32) bool {
			return len(o.holders[key]) == 1 && (!isDirectEffect(made.Kind) || x.allEffects()[key].count == 1)
		}
		deeds = append(deeds, Deed{made, isSole(made.Hash), isSole(made.Stem)})
	}
	o.deeds[once] = deeds
	return deeds
}

// guessDeeds stands in for the deeds that a save of version 1 lacks, with what its sketch has sampled.
// It takes one for sole if a single once has it today.
func (x *Index) guessDeeds(sketch *Sketch) (deeds Deeds) {
	add := func(kind program.StmtKind, sample []uint32) {
		for _, hash := range sampled(sample) {
			deeds = append(deeds, Deed{Stmt: Stmt{Kind: kind, Hash: hash}, SoleHash: len(x.onces().holders[hash]) == 1})
		}
	}
	add(program.StmtCommand, sketch.Commands[:])
	if sketch.Words[0] == (Words{}) {
		add(program.StmtDetour, sketch.Others[:]) // or assignments
		return deeds
	}
	add(program.StmtLine, sketch.Others[:])
	for _, words := range sketch.Words {
		if words != (Words{}) {
			deeds = append(deeds, Deed{Stmt: Stmt{Kind: program.StmtLine, Words: words}})
		}
	}
	return deeds
}

func (d Deeds) hasHash(hash uint32) bool {
	return slices.ContainsFunc(d, func(deed Deed) bool { return deed.Hash == hash })
}

func (d Deeds) hasStem(stem uint32) bool {
	return stem != 0 && slices.ContainsFunc(d, func(deed Deed) bool { return deed.Stem == stem })
}

func (d Deeds) hasKind(is func(program.StmtKind) bool) bool {
	return slices.ContainsFunc(d, func(deed Deed) bool { return is(deed.Kind) })
}

// closest returns the likeness of some words to the speech that is most like them.
func (d Deeds) closest(words Words) (likeness float64) {
	for i := range d {
		likeness = max(likeness, d[i].Words.likeness(words))
	}
	return likeness
}

// likeness averages, over these speeches, the likeness of each to its closest among the others.
// It returns false if either has none, so that words tell nothing.
func (d Deeds) likeness(others Deeds) (likeness float64, tells bool) {
	if !d.hasKind(isSpeech) || !others.hasKind(isSpeech) {
		return 0, false
	}
	speeches := 0
	for i := range d {
		if isSpeech(d[i].Kind) {
			likeness += others.closest(d[i].Words)
			speeches++
		}
	}
	return likeness / float64(speeches), true
}

// without returns the deeds that a once's successor has not kept, even reworded or rebalanced.
func (d Deeds) without(successor Deeds) Deeds {
	changed := slices.DeleteFunc(slices.Clone(successor), func(deed Deed) bool { return d.hasHash(deed.Hash) })
	return slices.DeleteFunc(slices.Clone(d), func(deed Deed) bool {
		if deed.Hash == 0 { // only its words were sampled
			return successor.closest(deed.Words) >= likeDeeds
		}
		return successor.hasHash(deed.Hash) || changed.hasStem(deed.Stem) || changed.closest(deed.Words) >= likeDeeds
	})
}
