// Package align finds the statements, blocks and nodes of an old script in a
// new one. Of the old script it needs only fingerprints: an [Outline] where
// every statement counts, and a [Sketch] where only the whole does.
//
// Saves hold both, so whatever goes into a fingerprint must never change.
package align

import (
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/ebreplique/replique/internal/code/program"
)

// None is the match of what has none.
const None = program.None

// Stmt is the fingerprint of one statement, without what it holds.
type Stmt struct {
	Kind program.StmtKind
	// Depth is 0 for the node, and one more than its parent's for any other.
	Depth uint16
	// Hash covers all that the statement says.
	Hash uint32
	// Who stands for a line's speaker or a command's name, and ID for a pinned
	// id. Each is 0 where there is none.
	Who, ID uint32
	// Words stands for a speech's text, or for what a detour leads to, which a renaming does not change.
	Words Words
}

// Outline is a node and its statements, in written order.
type Outline []Stmt

// outlineOf takes the words of an unchanged speech from an earlier outline, if that has it in about the same place.
func (x *Index) outlineOf(node *program.Node, earlier Outline) Outline {
	const lookAhead = 8
	p := x.Program
	outline := make(Outline, Extent(p, node.Stmt))
	for i := range outline {
		stmt := node.Stmt + int32(i)
		var text string
		outline[i], text = x.fingerprint(stmt)
		isSame := func(old Stmt) bool { return old.Hash == outline[i].Hash && old.Kind == outline[i].Kind }
		if outline[i].Kind == program.StmtDetour {
			outline[i].Words = x.contentOf(Destination(p, stmt))
		} else if at := slices.IndexFunc(earlier[:min(len(earlier), lookAhead)], isSame); at >= 0 {
			outline[i].Words, earlier = earlier[at].Words, earlier[at+1:]
		} else {
			outline[i].Words = WordsOf(text)
		}
		if i > 0 {
			outline[i].Depth = outline[p.Stmts[stmt].Parent-node.Stmt].Depth + 1
		}
	}
	return outline
}

// Destination returns the node or the label that a jump or a detour leads to, or [None] if that is computed.
func Destination(p *program.Program, stmt int32) int32 {
	switch in := p.Code[p.Stmts[stmt].End-1]; in.Op {
	case program.OpGoto:
		return p.Labels[in.B].Stmt
	case program.OpGotoNamed:
		return None
	default:
		return p.StmtAt(in.C)
	}
}

// contentOf returns the [Outline.content] of a node or a label.
func (x *Index) contentOf(block int32) Words {
	words, known := x.contents[block]
	if known || block == None {
		return words
	}
	held := make(Outline, Extent(x.Program, block))
	for k := range held {
		held[k], _ = x.fingerprint(block + int32(k))
	}
	x.contents[block] = held.content()
	return x.contents[block]
}

// content returns a signature of the statements that tell.
func (o Outline) content() Words {
	var highest bins
	for i := range o {
		if o[i].tells() {
			highest.add(mix(0, o[i].Hash))
		}
	}
	return highest.words()
}

// shares reports whether two outlines have a statement in common that tells.
func (o Outline) shares(other Outline) bool {
	hashes := map[uint32]bool{}
	for i := range o {
		hashes[o[i].Hash] = o[i].tells()
	}
	return slices.ContainsFunc(other, func(stmt Stmt) bool { return hashes[stmt.Hash] })
}

// Extent counts a statement and all that it holds.
func Extent(p *program.Program, stmt int32) int32 {
	end := stmt + 1
	for int(end) < len(p.Stmts) && p.Stmts[end].Parent >= stmt {
		end++
	}
	return end - stmt
}

// fingerprint leaves out the depth, and gives the text in place of its words.
func (x *Index) fingerprint(stmt int32) (Stmt, string) {
	p := x.Program
	written := &p.Stmts[stmt]
	made := Stmt{Kind: written.Kind, Hash: written.Hash}
	if written.Kind == program.StmtCommand {
		made.Who = hashOf(p.Callees[p.Code[written.End-1].C].Name)
	}
	pc := p.SpeechPC(stmt)
	if pc == None {
		return made, ""
	}
	template := p.TemplateAt(pc)
	text := p.Slice(template.Source)
	made.Who = x.speakers[template.Speaker]
	if extra := template.Extra; extra != program.Bare {
		for _, part := range p.Parts[extra.SpeakerParts.Start:extra.SpeakerParts.End] {
			if code, ok := part.Insert(); ok {
				made.Who = mix(made.Who, uint32(p.Code[code.End-1].C))
			}
		}
		if id, ok := extra.Tags.Get("id"); ok {
			made.ID = hashOf(id)
		}
	}
	made.Hash = mix(mix(made.Hash, made.Who), hashOf(text))
	return made, text
}

func hashOf(text string) uint32 {
	if text == "" {
		return 0
	}
	return uint32(xxhash.Sum64String(text))
}

// mix hashes a, then b.
func mix(a, b uint32) uint32 {
	high, low := bits.Mul64(uint64(a)<<32|uint64(b)^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return uint32(high ^ low ^ low>>32)
}

func speaks(kind program.StmtKind) bool {
	return kind == program.StmtLine || kind == program.StmtChoice || kind == program.StmtOffer
}

// tells reports whether a statement tells one node from another, as a jump or a header seldom does.
func (s *Stmt) tells() bool { return speaks(s.Kind) || hasEffect(s.Kind) }

// substance counts the statements that tell.
func (o Outline) substance() (count int) {
	for i := range o {
		if o[i].tells() {
			count++
		}
	}
	return count
}

func holdsArms(kind program.StmtKind) bool {
	return kind == program.StmtIf || kind == program.StmtGroup || kind == program.StmtPick
}

// IsArm reports whether a statement of this kind is a branch, a choice or an
// option: a part of a statement, and no step of a block.
func IsArm(kind program.StmtKind) bool {
	return kind == program.StmtBranch || kind == program.StmtChoice || kind == program.StmtOption
}

// Sketch returns the sketch of the statement at an index, with all that it holds.
func (o Outline) Sketch(index int32) Sketch {
	var s sketcher
	for i := index; int(i) < len(o) && (i == index || o[i].Depth > o[index].Depth); i++ {
		if words := s.add(&o[i]); words != nil {
			*words = o[i].Words
		}
	}
	return s.Sketch
}
