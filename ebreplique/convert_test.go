package ebreplique

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/ebreplique/replique/dialogue"
)

type (
	Side  int
	Gold  uint16
	Stats struct {
		HP     int8
		MaxHP  int    `replique:"top"`
		Cached []byte `replique:"-"`
	}
	Hero struct {
		FirstName string
		Stats     Stats
	}
	Seconds struct {
		Count float64 `replique:",wrap"`
	}
	Chain struct{ Next *Chain }
	Boss  struct {
		Hero
		Side Side
	}
)

func registerSides(p *Plugin) { Enum(p, map[Side][]string{1: {"left", "l"}, 2: {"right", "côté"}}) }

func TestArgumentsConvertStrictly(t *testing.T) {
	var got string
	note := func(values ...any) { got = fmt.Sprintf("%v", values) }
	optional := func(a int, b *float32) {
		note(a)
		if b != nil {
			note(a, *b)
		}
	}
	shapes := Shapes{"shake": func(f float64) { note("shake", f) }, "move": func(_ Call, x, y int8) { note("move", x, y) }}
	for _, c := range []struct {
		handler    any
		args, want string
	}{
		{func(s string, n int) { note(s, n) }, `apple, 2`, "[apple 2]"},
		{func(s string, f float64) { note(s, f) }, `apple, 2`, "[apple 2]"},
		{func(n int) { note(n) }, `4 / 2`, "[2]"},
		{func(n uint8, f float32) { note(n, f) }, `2.0, 3`, "[2 3]"},
		{func(n int) { note(n) }, `0.1 * 3 * 10`, "argument 0: expected int, got 3.0000000000000004, which no int equals; use `round`"},
		{func(f float64) { note(f) }, `9007199254740993`, "argument 0: expected float, got 9007199254740993, which no float equals; use `float`"},
		{func(f float32) { note(f) }, `16777217`, "argument 0: 16777217 is out of range"},
		{func(b bool) { note(b) }, `"true"`, "argument 0: expected bool, got string"},
		{func(a, b, c int) { note(a, b, c) }, `1, 2`, "argument 2: missing"},
		{func(a, b int) { note(a, b) }, `1, 2, 3`, "expected at most 2 argument(s), got 3"},
		{func(n uint8) { note(n) }, `300`, "argument 0: 300 is out of range"},
		{func(n uint64) { note(n) }, `-1`, "argument 0: -1 is out of range"},
		{func(n Gold) { note(n) }, `300`, "[300]"},
		{func(v Value, d dialogue.Dict) { note(v, d.Len()) }, `1.5, {a: 1}`, "[1.5 1]"},
		{optional, `1`, "[1]"},
		{optional, `1, 0.5`, "[1 0.5]"},
		{func(s string, rest ...int) { note(s, rest) }, `a`, "[a []]"},
		{func(s string, rest ...int) { note(s, rest) }, `a, 1, 2`, "[a [1 2]]"},
		{func(s string, rest ...int) { note(s, rest) }, `a, 1, b`, "argument 2: expected int, got string"},
		{func(a, b Side) { note(a, b) }, "l, \"co\u0302te\u0301\"", "[1 2]"},
		{func(s Side) { note(s) }, `up`, "argument 0: `up` is not a `Side`"},
		{func(s Side) { note(s) }, `rihgt`, "argument 0: `rihgt` is not a `Side`; did you mean `right`?"},
		{func(s Stats) { note(s) }, `{hp: 1, top: 2, other: 3}`, "[{1 2 []}]"},
		{func(s Stats) { note(s) }, `{top: 2}`, "argument 0: key `hp`: missing"},
		{func(h Hero) { note(h) }, `{first_name: Ana, stats: {hp: a}}`, "argument 0: key `stats`: key `hp`: expected int, got string"},
		{func(m map[string]Side) { note(m) }, `{a: left}`, "[map[a:1]]"},
		{func(s Seconds) { note(s) }, `0.5`, "[{0.5}]"},
		{shapes, `shake, 0.5`, "[shake 0.5]"},
		{shapes, `move, 1, 2`, "[move 1 2]"},
		{shapes, `move, 1`, "argument 2: missing"},
		{shapes, `zoom`, "argument 0: `zoom` is not a `do`"},
		{shapes, ``, "argument 0: missing"},
	} {
		t.Run(c.want, func(t *testing.T) {
			g := startedGame(t, ">> do("+c.args+")")
			g.Command("do", c.handler)
			registerSides(g.Plugin)
			g.Update()
			for failure := range g.Errors() {
				got = failure.Err.Message[len("`do`: "):]
			}
			equal(t, got, c.want)
		})
	}
}

func TestAHandlerMayKeepItsArguments(t *testing.T) {
	g := startedGame(t, ">> keep(1, 2)", ">> keep(3, 4)")
	var kept []any
	g.Command("keep", func(first *int, rest ...int) { kept = append(kept, first, rest) })
	g.Update()
	equal(t, fmt.Sprint(*kept[0].(*int), kept[1]), "1 [2]")
}

func TestResultsConvertBack(t *testing.T) {
	loop := &Chain{}
	loop.Next = loop
	for _, c := range []struct {
		fn         any
		call, want string
	}{
		{func(n int) int { return n + 1 }, "f(1)", "2"},
		{func(n int) int { return n + 1 }, "f(1.0)", "2"},
		{func(a, b string) string { return a + b }, "f(x, y)", "xy"},
		{func() bool { return true }, "ff()", "unknown-function: the game has no function `ff`; did you mean `f`?"},
		{func() bool { return true }, "f(1)", "function-failed: `f`: expected at most 0 argument(s), got 1"},
		{func(string) (int, error) { return 0, errors.New("sold out") }, "f(x)", "function-failed: `f`: sold out"},
		{func(r *Runner) (string, error) { return r.File(), nil }, "f()", "main.rep"},
		{func() float32 { return 0.1 }, "f()", "0.1"},
		{math.NaN, "f()", "overflow: the result is not a finite number"},
		{func() uint64 { return math.MaxUint64 }, "f()", "function-failed: `f`: 18446744073709551615 is out of range"},
		{func() Side { return 2 }, "f()", "right"},
		{func() Side { return 9 }, "f()", "function-failed: `f`: 9 is not a `Side`"},
		{func() Seconds { return Seconds{1.5} }, "f()", "1.5"},
		{func() *Boss { return &Boss{Hero{Stats: Stats{MaxHP: 9}}, 1} }, "f().stats.top", "9"},
		{func() map[string]Gold { return map[string]Gold{"a": 3} }, "f().a", "3"},
		{func() *Chain { return loop }, "f()", "function-failed: `f`: " + errTooDeep.Error()},
	} {
		t.Run(c.want, func(t *testing.T) {
			g := startedGame(t, "["+c.call+"]")
			registerSides(g.Plugin)
			g.Function("f", c.fn)
			g.Update()
			if current, ok := g.main.Current(); ok {
				equal(t, current.Line.Text, c.want)
			} else {
				equal(t, string(g.failure().Code)+": "+g.failure().Message, c.want)
			}
		})
	}
}

func TestRegisteringAnImpossibleShapePanics(t *testing.T) {
	g := startedGame(t, "Hi.")
	for want, register := range map[string]func(){
		"expected a func":          func() { g.Command("c", 3) },
		"that is not nil":          func() { g.Command("c", (func())(nil)) },
		"no value like chan int":   func() { g.Command("c", func(chan int) {}) },
		"must be a pointer too":    func() { g.Command("c", func(*int, int) {}) },
		"no value like func()":     func() { g.Command("c", func() func() { return nil }) },
		"one value at most":        func() { g.Function("f", func() (int, int) { return 0, 0 }) },
		"returns a value":          func() { g.Function("f", func() error { return nil }) },
		"the builtin":              func() { g.Function("max", func() int { return 0 }) },
		"field List":               func() { g.Function("f", func(struct{ List []func() }) int { return 0 }) },
		"no value like chan bool":  func() { FeatureValue(g.Plugin, "F", func(int) (chan bool, bool) { return nil, false }) },
		"stands for two values":    func() { Enum(g.Plugin, map[Side][]string{1: {"a"}, 2: {"a"}}) },
		"needs a type of its own,": func() { Enum(g.Plugin, map[int][]string{1: {"a"}}) },
	} {
		panics(t, want, register)
	}
}

func TestAGamesFunctionReplacesALaterBuiltinEvenInMidPlay(t *testing.T) {
	g := startedGame(t, "[random(1, 1)]", "=> start")
	g.expect("1")
	g.Function("random", func(_, _ int) int { return 4 })
	g.next("4")
}

func TestKeysOfFields(t *testing.T) {
	for name, want := range map[string]string{"HP": "hp", "MaxHP": "max_hp", "HPLeft": "hp_left", "X2": "x2", "Max_HP": "max_hp", "Été": "été"} {
		equal(t, snakeCase(name), want)
	}
}
