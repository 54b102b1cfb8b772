// Package storygen writes one seeded benchmark story as .rep, as Yarn and as Lua, with
// the transcript that both must give.
//
// One pass from the node "start", in the first file, visits every node once, in
// shuffled order. The host's side of the contract:
//
//	function roll(x) returns (x*37 + 11) % 1000
//	draws    are those of a runner with the seed [DrawSeed], which [Dice] repeats
//	command  play(sound, n) is a stop and does nothing
//	at the k-th choice group (from 0), pick available choice k % available
//
// The transcript has one row per stop:
//
//	Speaker: text
//	? first|second|third    (available choices only)
//	! play sound n
package storygen

import (
	"fmt"
	"strconv"
	"strings"
)

// Story is one story in each form.
type Story struct {
	// Rep, Yarn and Lua hold the text of each file.
	Rep, Yarn, Lua []string
	Transcript     string
}

// Lines counts the lines of the .rep files.
func (s Story) Lines() int { return strings.Count(strings.Join(s.Rep, ""), "\n") }

// RepName returns the name by which jumps know a file of [Story.Rep].
func RepName(file int) string { return "part" + strconv.Itoa(file) + ".rep" }

// Size is about how many lines a story's .rep form has, and in how many files.
type Size struct{ Lines, Files int }

// Roll is the host's function.
func Roll(x int) int { return (x*37 + 11) % 1000 }

// New returns a story. The workloads are lines (plain speaker lines), story (a
// realistic mix, with draws) and logic (arithmetic and conditions, one line per node).
func New(workload string, size Size, seed uint64) (Story, error) {
	nodes, err := generate(workload, size, seed)
	if err != nil {
		return Story{}, err
	}
	return Story{scripts(nodes, size.Files, &repForm), scripts(nodes, size.Files, &yarnForm), scripts(nodes, size.Files, &luaForm), transcript(nodes)}, nil
}

const (
	nodeLines = 40 // with the header, the jump, "---" and a blank line
	numInts   = 16 // $v0...: always in 0..999
	numFlags  = 4  // $f0...
)

var (
	speakers = strings.Fields("Alice Bob Caroline Merchant Guard Innkeeper")
	sounds   = strings.Fields("bell door steps thunder")
	words    = strings.Fields(`the a you we they never always maybe lantern road gold river
		tower king letter winter market stranger bring find remember leave keep open before
		after under beyond old quiet broken bright tonight again here with from café ship door`)
)

// expr is a leaf (op is int, bool, str or var; s is its spelling), a call of
// roll or random, a not, or a binary operator.
type expr struct {
	op, s string
	a, b  *expr
}

func num(n int) *expr                       { return &expr{op: "int", s: strconv.Itoa(n)} }
func ref(name string) *expr                 { return &expr{op: "var", s: name} }
func un(op string, a *expr) *expr           { return &expr{op: op, a: a} }
func bin(a *expr, op string, b *expr) *expr { return &expr{op: op, a: a, b: b} }

type stmt struct {
	kind       string // line, let, play, if, choice, pick
	name       string // speaker, variable or sound
	text, tail string // line: before and after the inserted value
	e          *expr
	arms       []arm
}

// arm is a branch of an if, a choice, or the one line of a pick's option. cond may be nil.
type arm struct {
	text string
	cond *expr
	body []stmt
}

type node struct {
	name string
	file int
	body []stmt
	next *node // nil in the last node
}

func let(name string, e *expr) stmt { return stmt{kind: "let", name: name, e: e} }
func cond(arms ...arm) stmt         { return stmt{kind: "if", arms: arms} }
func when(c *expr, b ...stmt) arm   { return arm{cond: c, body: b} }

// length is the number of .rep lines of a block.
func length(b []stmt) (n int) {
	for _, s := range b {
		if s.kind == "if" || s.kind == "choice" {
			n += len(s.arms)
		} else {
			n++
		}
		for _, a := range s.arms {
			n += length(a.body)
		}
	}
	return n
}

// gen is SplitMix64, so that the output does not depend on the Go version.
type gen struct{ state uint64 }

func (g *gen) n(n int) int {
	g.state += 0x9e3779b97f4a7c15
	z := g.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return int((z ^ z>>31) % uint64(n))
}

func (g *gen) pick(s []string) string { return s[g.n(len(s))] }
func (g *gen) v() *expr               { return ref("v" + strconv.Itoa(g.n(numInts))) }
func (g *gen) f() *expr               { return ref("f" + strconv.Itoa(g.n(numFlags))) }

func (g *gen) phrase(lo, hi int) string {
	w := make([]string, lo+g.n(hi-lo+1))
	for i := range w {
		w[i] = g.pick(words)
	}
	return strings.Join(w, " ")
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

func (g *gen) plain() stmt {
	return stmt{kind: "line", name: g.pick(speakers), text: capital(g.phrase(5, 14)) + "."}
}

func (g *gen) insert(e *expr) stmt {
	return stmt{kind: "line", name: g.pick(speakers), e: e,
		text: capital(g.phrase(2, 7)) + " ", tail: " " + g.phrase(2, 6) + "."}
}

// line inserts a variable one time in four: a number, or sometimes a string.
func (g *gen) line() stmt {
	switch k := g.n(16); {
	case k == 0:
		return g.insert(ref("hero"))
	case k < 4:
		return g.insert(g.v())
	}
	return g.plain()
}

func (g *gen) compare() *expr {
	return bin(g.v(), g.pick([]string{"<", ">", ">="}), num(200+g.n(600)))
}

func (g *gen) assign() stmt {
	switch g.n(3) {
	case 0:
		return let(g.f().s, g.compare())
	case 1:
		return let(g.v().s, bin(num(999), "-", g.v()))
	}
	return let(g.v().s, un("roll", bin(g.v(), "+", num(1+g.n(99)))))
}

func (g *gen) play() stmt { return stmt{kind: "play", name: g.pick(sounds), e: g.v()} }

func (g *gen) story() []stmt {
	switch k := g.n(100); {
	case k < 57:
		return []stmt{g.line()}
	case k < 60:
		return []stmt{{kind: "pick", arms: []arm{when(nil, g.line()), when(nil, g.line()), when(nil, g.line())}}}
	case k < 63:
		return []stmt{let(g.v().s, bin(num(0), "random", num(999)))}
	case k < 72:
		return []stmt{g.assign()}
	case k < 80:
		return []stmt{g.play()}
	case k < 90:
		c := g.compare()
		if g.n(3) == 0 {
			c = bin(bin(un("roll", g.v()), ">", num(300)), "and", g.f())
		}
		return []stmt{cond(when(c, g.line(), g.assign()), when(nil, g.line()))}
	}
	label := func() string { return capital(g.phrase(2, 5)) }
	return []stmt{g.line(), {kind: "choice", arms: []arm{
		{label(), nil, []stmt{g.line(), g.assign()}},
		{label(), nil, []stmt{g.line()}},
		{label(), g.compare(), []stmt{g.line(), g.play()}},
	}}}
}

func (g *gen) logic() []stmt {
	v, t := g.v(), ref("t")
	switch g.n(4) {
	case 0:
		return []stmt{
			let(v.s, bin(v, "+", g.v())),
			cond(when(bin(v, ">", num(999)), let(v.s, bin(v, "-", num(1000))))),
		}
	case 1:
		f := g.f()
		return []stmt{
			let("t", bin(bin(bin(g.v(), "*", num(3)), "+", g.v()), "-", bin(g.v(), "*", num(2)))),
			cond(
				when(bin(bin(t, ">", num(1200)), "and", g.compare()), let(v.s, bin(num(999), "-", v))),
				when(bin(bin(t, "<", num(300)), "or", g.f()), let(v.s, num(g.n(1000)))),
				when(nil, let(f.s, un("not", f)))),
		}
	case 2:
		return []stmt{let(g.f().s, bin(bin(bin(v, "+", g.v()), ">", num(900)), "and", un("not", g.f())))}
	}
	return []stmt{g.assign()}
}

func generate(workload string, size Size, seed uint64) ([]node, error) {
	g := &gen{seed}
	var next func() []stmt
	var pad, last func() stmt
	switch workload {
	case "lines":
		next, pad, last = func() []stmt { return []stmt{g.plain()} }, g.plain, g.plain
	case "story":
		next, pad, last = g.story, g.line, g.line
	case "logic":
		next, pad = g.logic, g.assign
		last = func() stmt { return g.insert(bin(bin(g.v(), "+", g.v()), "+", g.v())) }
	default:
		return nil, fmt.Errorf("unknown workload %q", workload)
	}
	if size.Files < 1 || size.Lines < size.Files*nodeLines {
		return nil, fmt.Errorf("a story needs a file, and at least %d lines for each", nodeLines)
	}
	nodes := make([]node, size.Lines/nodeLines)
	order := make([]int, len(nodes))
	for i := range nodes {
		n := &nodes[i]
		*n = node{name: "n" + strconv.Itoa(i), file: i * size.Files / len(nodes)}
		order[i] = i
		if i == 0 {
			n.name = "start"
			if workload != "lines" {
				n.body = []stmt{let("hero", &expr{op: "str", s: `"Morgan"`}), let("t", num(0))}
				for k := 0; k < numInts; k++ {
					n.body = append(n.body, let("v"+strconv.Itoa(k), num(g.n(1000))))
				}
				for k := 0; k < numFlags; k++ {
					n.body = append(n.body, let("f"+strconv.Itoa(k), &expr{op: "bool", s: strconv.FormatBool(k%2 == 0)}))
				}
			}
		}
		for room := nodeLines - 5 - length(n.body); room > 0; {
			b := next()
			if length(b) > room {
				b = []stmt{pad()}
			}
			n.body = append(n.body, b...)
			room -= length(b)
		}
		n.body = append(n.body, last())
	}
	for i := len(order) - 1; i > 1; i-- {
		j := 1 + g.n(i)
		order[i], order[j] = order[j], order[i]
	}
	for i := 1; i < len(order); i++ {
		nodes[order[i-1]].next = &nodes[order[i]]
	}
	return nodes, nil
}
