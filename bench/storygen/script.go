package storygen

import (
	"fmt"
	"strings"
)

// form holds the format strings of one syntax. Empty ones print nothing.
type form struct {
	open, jump, end, close     string
	variable, let, play        string
	ifs, elif, els, endif      string
	insert, choice, condChoice string
	random                     string
}

var repForm = form{
	open: ":= %s", jump: "=> %s", end: "=> END", close: "---\n",
	variable: "$", let: "[let $%s = %s]", play: `>> play("%s", %s)`,
	ifs: "[if %s]", elif: "[elif %s]", els: "[else]",
	insert: "[%s]", choice: "-> %s", condChoice: "-> %s [if %s]", random: "random",
}

var yarnForm = form{
	open: "title: %s\n---", jump: "<<jump %s>>", end: "<<stop>>", close: "===",
	variable: "$", let: "<<set $%s to %s>>", play: "<<play %s {%s}>>",
	ifs: "<<if %s>>", elif: "<<elseif %s>>", els: "<<else>>", endif: "<<endif>>",
	insert: "{%s}", choice: "-> %s", condChoice: "-> %s <<if %s>>", random: "random_range",
}

// Each Lua chunk is given one table, and adds its nodes to it. Run the table's
// start as a coroutine, with an empty table for the variables.
// It yields (1, speaker, text), or (2, three
// texts, whether the third is available) and takes 1..3, or (3, "play", sound, n).
var luaForm = form{
	open: "function N.%s(v)", jump: "return N.%s(v)", close: "end\n",
	variable: "v.", let: "v.%s = %s", play: `yield(3, "play", "%s", %s)`,
	ifs: "if %s then", elif: "elseif %s then", els: "else", endif: "end", random: "random",
}

type emitter struct {
	out  strings.Builder
	form *form
}

// scripts returns the text of each file.
func scripts(nodes []node, files int, f *form) (texts []string) {
	for file := range files {
		m := &emitter{form: f}
		if f == &luaForm {
			m.p(0, "local N, yield, roll, random = ..., coroutine.yield, roll, random")
		}
		for _, n := range nodes {
			if n.file == file {
				m.node(n)
			}
		}
		texts = append(texts, m.out.String())
	}
	return texts
}

func (m *emitter) node(n node) {
	m.p(0, m.form.open, n.name)
	m.block(n.body, 0)
	switch {
	case n.next == nil:
		m.p(0, m.form.end)
	case m.form != &repForm || n.next.file == n.file:
		m.p(0, m.form.jump, n.next.name)
	default:
		m.p(0, m.form.jump, RepName(n.next.file)+"#"+n.next.name)
	}
	m.p(0, m.form.close)
}

func (m *emitter) p(depth int, format string, args ...any) {
	if format != "" {
		fmt.Fprintf(&m.out, strings.Repeat("    ", depth)+format+"\n", args...)
	}
}

// x spells an expression. Nested operators always get parentheses.
func (m *emitter) x(e *expr) string {
	sub := func(e *expr) string {
		if e.a != nil && e.op != "roll" {
			return "(" + m.x(e) + ")"
		}
		return m.x(e)
	}
	switch {
	case e.op == "var":
		return m.form.variable + e.s
	case e.a == nil:
		return e.s
	case e.op == "roll":
		return "roll(" + m.x(e.a) + ")"
	case e.op == "random":
		return m.form.random + "(" + m.x(e.a) + ", " + m.x(e.b) + ")"
	case e.b == nil:
		return e.op + " " + sub(e.a)
	}
	return sub(e.a) + " " + e.op + " " + sub(e.b)
}

func (m *emitter) block(b []stmt, d int) {
	f, lua := m.form, m.form == &luaForm
	for _, s := range b {
		switch {
		case s.kind == "let":
			m.p(d, f.let, s.name, m.x(s.e))
		case s.kind == "play":
			m.p(d, f.play, s.name, m.x(s.e))
		case s.kind == "line" && lua && s.e == nil:
			m.p(d, "yield(1, %q, %q)", s.name, s.text)
		case s.kind == "line" && lua:
			m.p(d, "yield(1, %q, %q .. (%s) .. %q)", s.name, s.text, m.x(s.e), s.tail)
		case s.kind == "line" && s.e == nil:
			m.p(d, "%s: %s", s.name, s.text)
		case s.kind == "line":
			m.p(d, "%s: %s"+f.insert+"%s", s.name, s.text, m.x(s.e), s.tail)
		case s.kind == "if":
			for i, a := range s.arms {
				switch {
				case i == 0:
					m.p(d, f.ifs, m.x(a.cond))
				case a.cond != nil:
					m.p(d, f.elif, m.x(a.cond))
				default:
					m.p(d, f.els)
				}
				m.block(a.body, d+1)
			}
			m.p(d, f.endif)
		case s.kind == "pick" && lua:
			m.p(d, "local c = random(1, 3)")
			m.luaSwitch(s.arms, d)
		case s.kind == "pick" && f == &yarnForm:
			for _, a := range s.arms {
				m.out.WriteString("=> ") // a pick is never nested
				m.block(a.body, 0)
			}
			m.out.WriteString("\n") // it keeps the next group apart
		case s.kind == "pick":
			m.p(d, "[pick]")
			for _, a := range s.arms {
				m.block(a.body, d+1)
			}
		case lua:
			m.p(d, "local c = yield(2, %q, %q, %q, %s)", s.arms[0].text, s.arms[1].text, s.arms[2].text, m.x(s.arms[2].cond))
			m.luaSwitch(s.arms, d)
		default:
			for _, a := range s.arms {
				if a.cond == nil {
					m.p(d, f.choice, a.text)
				} else {
					m.p(d, f.condChoice, a.text, m.x(a.cond))
				}
				m.block(a.body, d+1)
			}
		}
	}
}

// luaSwitch plays the one of three arms that the local c names.
func (m *emitter) luaSwitch(arms []arm, d int) {
	for i, head := range []string{"if c == 1 then", "elseif c == 2 then", "else"} {
		m.p(d, "%s", head)
		m.block(arms[i].body, d+1)
	}
	m.p(d, "end")
}
