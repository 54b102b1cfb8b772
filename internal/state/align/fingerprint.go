package align

import (
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/ebreplique/replique/internal/code/program"
)

// None is the match of what has none.
const None = program.None

// Index holds the fingerprints of a program, each made when it is first needed.
// It belongs to one goroutine at a time.
type Index struct {
	Program  *program.Program
	sketches map[int32]*Sketch
	outlines map[*program.Node]Outline
	keys     map[*program.Node]nodeKeys
	// These are filled by [Index.contentOf], [Index.exits], [Index.holderOf], [Index.allEffects], [Index.onlyEffectIn] and [Index.onces].
	contents   map[int32]Words
	exitsOf    map[*program.Node][]exit
	pinned     map[uint32]*program.Node
	effects    map[uint32]effects
	byNameHash map[uint32]*program.Node
	onceIndex  *onceIndex
	// formerly is [program.Program.Renamed], backwards.
	formerly map[string]string
}

// NewIndex returns an index of a program.
func NewIndex(p *program.Program) *Index {
	formerly := map[string]string{}
	for old, now := range p.Renamed {
		formerly[now] = max(formerly[now], old)
	}
	return &Index{
		Program: p, formerly: formerly, sketches: map[int32]*Sketch{}, outlines: map[*program.Node]Outline{},
		keys: map[*program.Node]nodeKeys{}, contents: map[int32]Words{}, exitsOf: map[*program.Node][]exit{},
	}
}

// Stmt is the fingerprint of one statement, without what it holds.
type Stmt struct {
	Kind program.StmtKind
	// Depth is 0 for the node, and one more than its parent's for any other.
	Depth uint16
	// Hash covers all that the statement says.
	Hash uint32
	// Who is the hash of a line's speaker or a command's name, and ID that of an
	// `#id:`. Each is 0 where there is none.
	Who, ID uint32
	// Words stands for a speech's text. For a detour it stands for what the target holds, so that the target may be renamed.
	Words Words
	// Stem stands for a command or an assignment whatever its amounts: give(gold, 100) and give(gold, 150)
	// have one, and so have all assignments to $gold. It is 0 for others, and in saves of version 1.
	Stem uint32
}

// Outline is a node and its statements, in written order.
type Outline []Stmt

// Outline returns the outline of a node. Its statement i is node.Stmt+i in the program.
func (x *Index) Outline(node *program.Node) Outline {
	if outline := x.outlines[node]; outline != nil {
		return outline
	}
	p := x.Program
	outline := make(Outline, p.Extent(node.Stmt))
	for i := range outline {
		stmt := node.Stmt + int32(i)
		made, text := x.fingerprint(stmt)
		made.Words = wordsOf(text)
		if made.Kind == program.StmtDetour {
			made.Words = x.contentOf(p.Stmts[stmt].Target)
		}
		if i > 0 {
			made.Depth = outline[p.Stmts[stmt].Parent-node.Stmt].Depth + 1
		}
		outline[i] = made
	}
	x.outlines[node] = outline
	return outline
}

// contentOf returns the [Outline.content] of a node or a label.
func (x *Index) contentOf(block int32) Words {
	words, known := x.contents[block]
	if known || block == None {
		return words
	}
	held := make(Outline, x.Program.Extent(block))
	for k := range held {
		held[k], _ = x.fingerprint(block + int32(k))
	}
	x.contents[block] = held.content()
	return x.contents[block]
}

// content sums up the distinctive statements, as [Words] does the letters of a text.
func (o Outline) content() Words {
	var highest bins
	for i := range o {
		if o[i].isDistinctive() {
			highest.add(mix(0, o[i].Hash))
		}
	}
	return highest.words()
}

// shares reports whether two outlines have a distinctive statement in common.
func (o Outline) shares(other Outline) bool {
	hashes := map[uint32]bool{}
	for i := range o {
		hashes[o[i].Hash] = o[i].isDistinctive()
	}
	return slices.ContainsFunc(other, func(stmt Stmt) bool { return hashes[stmt.Hash] })
}

// fingerprint returns a statement without its Depth and Words, and the text that those Words, which are dear, are made from.
func (x *Index) fingerprint(stmt int32) (Stmt, string) {
	p := x.Program
	written := &p.Stmts[stmt]
	made := Stmt{Kind: written.Kind, Hash: written.Hash, Stem: x.stemOf(written)}
	if written.Kind == program.StmtCommand {
		made.Who = hashOf(p.CommandName(stmt))
	}
	pc := p.SpeechPC(stmt)
	if pc == None {
		return made, ""
	}
	template := p.TemplateAt(pc)
	text := p.Slice(template.Source)
	made.Who = hashOf(p.Speakers[template.Speaker])
	for _, insert := range p.InsertsOf(&template)[:template.Extra.SpeakerInserts] {
		made.Who = mix(made.Who, insert.Hash)
	}
	if id := template.Extra.Pin; id != "" {
		made.ID = hashOf(id)
	}
	made.Hash = mix(mix(made.Hash, made.Who), hashOf(text))
	return made, text
}

// stemOf knows a variable by its first name, so that renaming it changes no stem.
func (x *Index) stemOf(stmt *program.Stmt) uint32 {
	if stmt.Assigns < program.Temps {
		return stmt.Stem
	}
	name := x.Program.Variables[stmt.Assigns-program.Temps].Name
	for x.formerly[name] != "" {
		name = x.formerly[name]
	}
	return mix(hashOf(name), stmt.Stem)
}

func hashOf(text string) uint32 {
	if text == "" {
		return 0
	}
	return uint32(xxhash.Sum64String(text))
}

// mix hashes two hashes into one. Their order counts.
func mix(a, b uint32) uint32 {
	high, low := bits.Mul64(uint64(a)<<32|uint64(b)^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return uint32(high ^ low ^ low>>32)
}

func isSpeech(kind program.StmtKind) bool {
	return kind == program.StmtLine || kind == program.StmtChoice || kind == program.StmtOffer
}

// isDistinctive reports whether a node can be known again by this statement. Jumps and headers are much the same everywhere.
func (s *Stmt) isDistinctive() bool { return isSpeech(s.Kind) || hasEffect(s.Kind) }

func (o Outline) countDistinctive() (count int) {
	for i := range o {
		if o[i].isDistinctive() {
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

func hasEffect(kind program.StmtKind) bool { return isDirectEffect(kind) || kind == program.StmtDetour }

// isDirectEffect reports whether a statement is a command or an assignment, which does the same in whatever node it stands.
func isDirectEffect(kind program.StmtKind) bool {
	return kind == program.StmtCommand || kind == program.StmtLet
}
