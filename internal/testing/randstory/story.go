// Package randstory makes seeded random stories for tests, writes them in any
// script syntax, and edits them as a writer would. Every story passes the
// checker, ends, and needs nothing of a game but, unless it is Steady, any value
// as the answer to a command that wants one.
package randstory

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
)

// Syntax is a script syntax, as the extension of its files.
type Syntax string

// The syntaxes.
const (
	Rep      Syntax = ".rep"
	Markdown Syntax = ".dialogue.md"
	Rumor    Syntax = ".rumor"
	Yarn     Syntax = ".yarn"
)

// Syntaxes lists them all.
var Syntaxes = []Syntax{Rep, Markdown, Rumor, Yarn}

// Options says what kind of story to make.
type Options struct {
	Syntax Syntax
	// Nodes is about how many nodes there are. The default is 4.
	Nodes int
	// Steady leaves out loops, chance and conditions that change. Then a statement
	// plays at most once, and its path depends on the answers alone.
	Steady bool
}

// Kind is the kind of a [Stmt].
type Kind uint8

// The kinds. An If, a Group and a Pick hold arms. Those and a While hold a block.
const (
	Line Kind = iota
	Command
	Let
	Detour
	// Stage is a pause or a clear.
	Stage
	If
	Group
	Pick
	While
	Arm
)

// Stmt is a statement. Its address identifies it across edits.
type Stmt struct {
	Kind Kind
	// Serial is a number that no other statement has. A command has it as its argument.
	Serial int
	// Amount, unless it is 0, is a command's second argument.
	Amount int
	// Speaker belongs to a line, and Text to a line or a group's arm.
	Speaker, Text string
	// Variant selects among the ways to write a statement of this kind.
	Variant int
	Target  *Node
	Body    []*Stmt
	// File and Line tell where [Story.Files] last wrote it.
	File string
	Line int
}

// A [Stmt.Variant] is below variants. Every line with a stock text has stockVariant, so that they all read alike.
const (
	variants     = 60
	stockVariant = variants - 1
)

// Node is a node. It ends in a jump to Next or, if that is nil, in a return.
type Node struct {
	File, Name string
	Body       []*Stmt
	Next       *Node
	// Price, unless it is 0, is assigned at the node's top to a variable of its own, and said at its end.
	Price int
}

// Story is a project. Play starts at the top of the file [Story.Main].
type Story struct {
	Options
	Nodes     []*Node
	Variables []*Variable
	random    *rand.Rand
	serial    int
	// rich makes a .rep story use every form of that syntax.
	rich bool
}

// New returns the story of a seed.
func New(seed uint64, options Options) *Story {
	s := &Story{Options: options, Variables: declared(), random: rand.New(rand.NewPCG(seed, 0)), rich: seed%2 == 1}
	if s.Options.Nodes == 0 {
		s.Options.Nodes = 4
	}
	for node := s.newNode(); node != nil; node = node.Next {
		node.Body = s.block(0)
		if len(s.Nodes) < s.Options.Nodes {
			node.Next = s.newNode()
		}
	}
	s.Nodes[0].Name = "start"
	return s
}

// Main returns the path of the file where play starts.
func (s *Story) Main() string { return "main" + string(s.Syntax) }

// All yields the node's statements, in written order.
func (n *Node) All() iter.Seq[*Stmt] {
	return func(yield func(*Stmt) bool) { walk(n.Body, yield) }
}

// All yields the statement and all that it holds.
func (s *Stmt) All() iter.Seq[*Stmt] {
	return func(yield func(*Stmt) bool) { walk([]*Stmt{s}, yield) }
}

func walk(body []*Stmt, yield func(*Stmt) bool) bool {
	for _, stmt := range body {
		if !yield(stmt) || !walk(stmt.Body, yield) {
			return false
		}
	}
	return true
}

func (s *Story) next() int {
	s.serial++
	return s.serial
}

func (s *Story) newNode() *Node {
	node := &Node{File: s.Main(), Name: fmt.Sprint("node", s.next())}
	s.Nodes = append(s.Nodes, node)
	return node
}

func (s *Story) newStmt(kind Kind) *Stmt {
	return &Stmt{Kind: kind, Serial: s.next(), Variant: s.random.IntN(variants)}
}

func (s *Story) block(depth int) []*Stmt {
	body := make([]*Stmt, 1+s.random.IntN(3))
	if depth == 0 {
		body = make([]*Stmt, 4+s.random.IntN(7))
	}
	for i := range body {
		body[i] = s.stmt(depth)
	}
	return body
}

func (s *Story) stmt(depth int) *Stmt {
	roll := s.random.IntN(100)
	switch nests := depth < 2; {
	case roll < 18:
		return s.newStmt(Command)
	case roll < 24 && s.Syntax != Markdown:
		return s.newStmt(Let)
	case roll < 27 && s.Syntax == Rumor:
		return s.newStmt(Stage)
	case roll < 33 && s.Syntax != Markdown && len(s.Nodes) < 2*s.Options.Nodes:
		stmt := s.newStmt(Detour)
		stmt.Target = s.newNode()
		stmt.Target.Body = s.block(0)
		return stmt
	case roll < 41 && nests:
		return s.armed(If, 1+s.random.IntN(3), depth)
	case roll < 50 && nests:
		return s.armed(Group, 2+s.random.IntN(2), depth)
	case roll < 56 && nests && (s.Syntax == Rep || s.Syntax != Rumor && !s.Steady):
		return s.armed(Pick, 2+s.random.IntN(3), depth)
	case roll < 59 && nests && s.Syntax == Rep && !s.Steady:
		stmt := s.newStmt(While)
		stmt.Body = s.block(depth + 1)
		return stmt
	}
	return s.line()
}

func (s *Story) armed(kind Kind, arms, depth int) *Stmt {
	stmt := s.newStmt(kind)
	for range arms {
		arm := s.newStmt(Arm)
		arm.Body = s.block(depth + 1)
		if kind == Group {
			arm.Text = s.sentence()
		}
		stmt.Body = append(stmt.Body, arm)
	}
	return stmt
}

var (
	speakers = []string{"Mara", "Tom", "Odile"}
	// stock holds the texts that many lines share.
	stock = []string{"Yes.", "No.", "I see.", "Go on."}
	words = strings.Fields(`the a your my this that old dark quiet broken golden northern lamp gate river tower letter
		harbour stranger captain winter bridge garden secret coin road storm bell forest key oath market sister map
		keeps hides carries remembers guards follows wants fears opens burns finds owes crosses sells watches
		never always perhaps tonight tomorrow again still only under behind beyond without before with and but`)
)

func (s *Story) line() *Stmt {
	stmt := s.newStmt(Line)
	stmt.Speaker, stmt.Text = s.oneOf(speakers), s.sentence()
	if s.random.IntN(5) == 0 {
		stmt.Speaker, stmt.Text, stmt.Variant = speakers[0], s.oneOf(stock), stockVariant
	}
	return stmt
}

func (s *Story) oneOf(list []string) string { return list[s.random.IntN(len(list))] }

func (s *Story) sentence() string {
	sentence := make([]string, 3+s.random.IntN(9))
	for i := range sentence {
		sentence[i] = s.oneOf(words)
	}
	return strings.Join(sentence, " ") + "."
}
