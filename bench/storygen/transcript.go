package storygen

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

func transcript(nodes []node) string {
	var out strings.Builder
	p := &player{w: &out, vars: map[string]any{}}
	p.dice.Reset()
	for n := &nodes[0]; n != nil; n = n.next {
		p.block(n.body)
	}
	return out.String()
}

// player is the reference interpreter.
type player struct {
	w      io.Writer
	vars   map[string]any
	groups int
	dice   Dice
}

func (p *player) eval(e *expr) any {
	switch e.op {
	case "int":
		n, _ := strconv.Atoi(e.s)
		return n
	case "bool":
		return e.s == "true"
	case "str":
		return strings.Trim(e.s, `"`)
	case "var":
		return p.vars[e.s]
	case "roll":
		return Roll(p.eval(e.a).(int))
	case "not":
		return !p.holds(e.a)
	case "and":
		return p.holds(e.a) && p.holds(e.b)
	case "or":
		return p.holds(e.a) || p.holds(e.b)
	}
	a, b := p.eval(e.a).(int), p.eval(e.b).(int)
	switch e.op {
	case "random":
		return p.dice.Between(a, b)
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "<":
		return a < b
	case ">":
		return a > b
	}
	return a >= b
}

func (p *player) holds(e *expr) bool { return e == nil || p.eval(e).(bool) }

func (p *player) block(b []stmt) {
	for _, s := range b {
		switch s.kind {
		case "let":
			p.vars[s.name] = p.eval(s.e)
		case "play":
			fmt.Fprintln(p.w, "! play", s.name, p.eval(s.e))
		case "line":
			var value any = ""
			if s.e != nil {
				value = p.eval(s.e)
			}
			fmt.Fprintf(p.w, "%s: %s%v%s\n", s.name, s.text, value, s.tail)
		case "if":
			for _, a := range s.arms {
				if p.holds(a.cond) {
					p.block(a.body)
					break
				}
			}
		case "pick":
			p.block(s.arms[p.dice.Between(0, len(s.arms)-1)].body)
		case "choice":
			var texts []string
			for _, a := range s.arms {
				if p.holds(a.cond) { // only the last one has a condition
					texts = append(texts, a.text)
				}
			}
			fmt.Fprintln(p.w, "?", strings.Join(texts, "|"))
			pick := p.groups % len(texts)
			p.groups++
			p.block(s.arms[pick].body)
		}
	}
}
