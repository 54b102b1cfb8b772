package runner_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebreplique/replique/runner"
)

// sample is an expression with its value, worked out apart from the machine.
type sample struct {
	text     string
	number   *big.Int
	holds    bool
	overflow bool
}

type sampler struct{ *rand.Rand }

var sampleVariables = map[string]int64{"$a": 7, "$b": -3, "$big": 1 << 62, "$shared": 40_000_000_000}

func (s sampler) number(depth int) sample {
	if depth == 0 || s.IntN(6) == 0 {
		if name := []string{"$a", "$b", "$big", "$shared", "", "", ""}[s.IntN(7)]; name != "" {
			return sample{text: name, number: big.NewInt(sampleVariables[name])}
		}
		n := s.Int64N(20) << (s.IntN(10) / 9 * 31)
		return sample{text: fmt.Sprint(n), number: big.NewInt(n)}
	}
	a, b, n := s.number(s.IntN(depth)), s.number(depth-1), new(big.Int)
	form := s.IntN(5)
	switch {
	case form == 0:
		n.Add(a.number, b.number)
	case form == 1:
		n.Sub(a.number, b.number)
	case form == 2:
		n.Mul(a.number, b.number)
	case form == 3 && a.number.Cmp(b.number) > 0:
		n = a.number
	default:
		n = b.number
	}
	text := fmt.Sprintf([]string{"(%s + %s)", "(%s - %s)", "(%s * %s)", "max(%s, %s)", "select(k, {other: %s, k: %s})"}[form], a.text, b.text)
	return sample{text: text, number: n, overflow: a.overflow || b.overflow || !n.IsInt64()}
}

func (s sampler) condition(depth int) sample {
	if depth == 0 {
		a, b, form := s.number(s.IntN(7)), s.number(s.IntN(7)), s.IntN(6)
		order := a.number.Cmp(b.number)
		return sample{
			text:     fmt.Sprintf("(%s %s %s)", a.text, []string{"<", "<=", "==", "!=", ">", ">="}[form], b.text),
			holds:    []bool{order < 0, order <= 0, order == 0, order != 0, order > 0, order >= 0}[form],
			overflow: a.overflow || b.overflow,
		}
	}
	a, b := s.condition(s.IntN(depth)), s.condition(depth-1)
	switch s.IntN(4) {
	case 0:
		return sample{text: "(not " + b.text + ")", holds: !b.holds, overflow: b.overflow}
	case 1:
		return sample{text: "(" + a.text + " and " + b.text + ")", holds: a.holds && b.holds, overflow: a.overflow || a.holds && b.overflow}
	case 2:
		return sample{text: "(" + a.text + " or " + b.text + ")", holds: a.holds || b.holds, overflow: a.overflow || !a.holds && b.overflow}
	}
	return sample{text: "(" + a.text + " == " + b.text + ")", holds: a.holds == b.holds, overflow: a.overflow || b.overflow}
}

// The shortcuts of the machine, its temporaries and its fused jumps must agree with plain arithmetic.
func TestExpressionsAgreeWithBigInts(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(1, 2))}
	for range 1500 {
		condition, number := s.condition(s.IntN(4)), s.number(s.IntN(9))
		script := fmt.Sprintf(":= start\n[if %s]\n    true\n[else]\n    false\n[%[1]s]\n[let $a = %s]\n[$a]\n---\n", condition.text, number.text)
		want := fmt.Sprintf("%t|%[1]t|%s", condition.holds, number.number)
		if condition.overflow {
			want = "overflow@2"
		} else if number.overflow {
			want = want[:strings.LastIndex(want, "|")] + "|overflow@7"
		}
		schema := "[variables]\nshared = 40000000000\n[runner_variables]\na = 7\nb = -3\nbig = 4611686018427387904\n"
		r := runner.NewStory(projectOf(t, "main.rep", script, "replique.toml", schema), nil).NewRunner("main.rep", nil)
		if got := transcriptOf(r); got != want {
			t.Fatalf("%s\ngot  %s\nwant %s", script, got, want)
		}
	}
}
