package rumor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/internal/testing/scripttest"
	"github.com/ebreplique/replique/runner"
)

// game is a runner and its story.
type game struct {
	*runner.Runner
	story *runner.Story
}

func newRunner(tb testing.TB, script string) game {
	tb.Helper()
	file, found := scripttest.Parse(source.New("a.rumor", script))
	if len(found) > 0 {
		tb.Fatalf("%q: %v", script, found)
	}
	linked, err := compile.Link(compile.Project{Units: []*compile.Unit{compile.File(file)}})
	if err != nil {
		tb.Fatal(err)
	}
	host := runner.Host{Function: func(name string) runner.Function {
		if name != "first" {
			return nil
		}
		return func(_ *runner.Runner, args []dialogue.Value) (dialogue.Value, error) {
			return append(args, dialogue.Value{})[0], nil
		}
	}}
	story := runner.NewStory(bridge.Project(linked), &runner.StoryOptions{Host: host, StepLimit: 5000, DepthLimit: 100})
	r := game{story.NewRunner("a.rumor", nil), story}
	for name, v := range map[string]dialogue.Value{
		"door": dialogue.String("yard"),
		"hero": dialogue.DictOf(map[string]dialogue.Value{"bag": dialogue.DictOf(map[string]dialogue.Value{"kg": dialogue.Float(1.0 / 3)})}),
	} {
		if err := r.SetVariable(name, v); err != nil {
			tb.Fatal(err)
		}
	}
	return r
}

const mostStops = 200

// transcript plays until the picks run out, and returns the stops between bars.
func transcript(r game, node string, picks ...int) string {
	return playtest.Transcript(r.Runner, playtest.Path{Node: node, Picks: picks, MostStops: mostStops, Spell: describe})
}

func describe(r *runner.Runner) string {
	mark := func(set bool, text string) string { return map[bool]string{true: text}[set] }
	switch r.State() {
	case runner.AtLine:
		line := r.Line()
		return mark(line.Append && line.Spaced, "+") + mark(line.Speaker != "", line.Speaker+":") + line.Text + mark(line.NoWait && line.Tags.Has("no_wait"), ">")
	case runner.AtChoices:
		group := r.Choices()
		var texts []string
		for _, choice := range group.Choices {
			texts = append(texts, choice.Text)
		}
		return fmt.Sprint(texts) + mark(group.Seconds > 0, fmt.Sprintf("%vs=%d", group.Seconds, group.Default))
	case runner.AtCommand:
		return fmt.Sprint(r.Command().Name, r.Command().Args, mark(r.Command().Await, " await"))
	case runner.AtPause:
		return fmt.Sprint("pause ", r.Pause().Seconds, mark(r.Pause().Unskippable, "!"))
	}
	return "clear " + r.Cleared().String()
}

type scene struct {
	name, script, want string
	picks              []int
}

// playAll plays each scene as written, as Windows saves it, and through a save at every stop.
func playAll(t *testing.T, scenes []scene) {
	t.Helper()
	for _, s := range scenes {
		r := newRunner(t, s.script)
		throughSave := func() *runner.Runner {
			saved, err := r.story.Save()
			r = newRunner(t, s.script)
			if err == nil {
				_, err = r.story.Load(saved)
			}
			if err != nil {
				t.Fatalf("%s: %v", s.name, err)
			}
			return r.Runner
		}
		if got := playtest.Transcript(r.Runner, playtest.Path{Picks: s.picks, MostStops: mostStops, Spell: describe, Restore: throughSave}); got != s.want {
			t.Errorf("%s, saved at every stop:\n got %s\nwant %s", s.name, got, s.want)
		}
		for _, script := range []string{s.script, strings.ReplaceAll(s.script+"\n", "\n", " \r\n")} {
			if got := transcript(newRunner(t, script), "", s.picks...); got != s.want {
				t.Errorf("%s: %q\n got %s\nwant %s", s.name, script, got, s.want)
			}
		}
	}
}

func TestLayout(t *testing.T) {
	playAll(t, []scene{
		{name: "empty"},
		{name: "comments", script: "# a\n   # b\nsay 1 # \"c (\n\n$x=2#d\nsay x", want: "1|2"},
		{name: "tab stops", script: "if 1:\n  \tsay 1\n    say 2\n\tif 1:\n\t \tsay 3\n        say 4", want: "1|2|3|4"},
		{name: "non-breaking spaces", script: "if\u00a01:\u00a0\n\u00a0\u00a0say \"a\u00a0!\"\n  say 2", want: "a\u00a0!|2"},
		{name: "empty blocks", script: "if 1:\nelif 2:\nelse:\nlabel a:\nchoice 1:\nsay 2", want: "2"},
		{name: "open parenthesis", script: "if 1:\n  say (1\n# c\n+ first(\n2,\n3)\n)\n  say 4", want: "3|4"},
		{name: "final operator", script: "if 1:\n  $ x =\n1 + # c\n\n2\n  say x", want: "3"},
		{name: "leading operator", script: "say 9\n  - 2\n# c\n* 3\nif 0\nor 1:\n  say 5", want: "3|5"},
		{name: "a word that only starts like an operator", script: "$ order = 1\nsay order", want: "1"},
		{name: "open string", script: "if 1:\n  say \"a\n\n# b {1\n+ 1}\"\n  say 3", want: "a # b 2|3"},
	})
}

func TestStatements(t *testing.T) {
	playAll(t, []scene{
		{name: "speakers", script: "$ a = \"Ivo\"\n$ n = 2.50\nsay a \"x\"\nadd n a\nsay n - 1\nsay a (n)\nsay a !0\nsay upper (a)", want: "Ivo:x|+2.5:Ivo|1.5|Ivo:2.5|Ivo:true|IVO"},
		{name: "default speaker", script: "$ _set_default_speaker(\"N\")\n$ e = \"\"\nsay 1\nsay who 2\nsay null 3\nsay e 4\n$ _set_default_speaker(null)\nsay 5", want: "N:1|N:2|N:3|4|5"},
		{name: "no_wait", script: "say door no_wait\nadd door 1 no_wait", want: "yard>|+yard:1>"},
		{name: "pauses", script: "pause\npause .5\npause -1\npause \"2\"\npause 2 cant_skip\npause cant_skip", want: "pause 0|pause 0.5|pause 0|pause 0|pause 2!|pause 0"},
		{name: "clears", script: "clear\nclear dialog\nclear choices", want: "clear all|clear dialog|clear choices"},
		{name: "commands", script: "$ ring(1, door, gone)\n$ max()\n$ (first(1))\n$ first(1) + 1\n$ _choice()\n$ 5", want: "ring[1 yard ]|max[]"},
		{name: "chains", script: "if 0:\n say 1\nelif \"\":\n say 2\nelif hero:\n say 3\nelse:\n say 4\nif 0.0:\n say 5\nelse:\n say 6", want: "3|6"},
	})
}

func TestChoices(t *testing.T) {
	const three = "choice \"a\":\n say 1\nchoice \"b\":\n say 2\nchoice \"c\":\n"
	playAll(t, []scene{
		{"none", "choose\nchoose 2\nsay _choice() == null", "true", nil},
		{"text is fixed when offered", "$ n = 1\nchoice n:\n say n\n$ n = 2\nchoose\nsay _choice() + n", "[1]|2|12", []int{0}},
		{"say and clear dialog keep them", three + "say 0\nclear dialog\nchoose", "0|clear dialog|[a b c]", nil},
		{"clears drop them", three + "clear choices\nchoose\n" + three + "clear\nchoose", "clear choices|clear all", nil},
		{"several", three + "choose 2\nsay 9", "[a b c]|2|[a c]|1|9", []int{1, 0}},
		{"until none is left", three + "choose 7\nsay 9", "[a b c]|[a b]|1|[b]|2|9", []int{2, 0, 0}},
		{"until a jump", three + " jump out\nchoose 3\nsay 8\nlabel out:\nsay 9\nchoose", "[a b c]|9", []int{2}},
		{"until a return", "call menu\nsay 9\nreturn\nlabel menu:\n choice 1:\n  return\n choice 2:\n choose 2\n say 8", "[1 2]|9", []int{0}},
		{"a jump inside the body", three + " jump on\n say 7\n label on:\nchoose 2\nsay 9", "[a b c]|[a b]|1|9", []int{2, 0}},
		{"a call inside the body", three + " call f\nchoose 2\nreturn\nlabel f:\n say 7", "[a b c]|7|[a b]|2", []int{2, 1}},
		{"nested", three + " choice \"d\":\n choose\nchoose 2", "[a b c]|[d]|[a b]", []int{2, 0}},
		{"offered by a body", three + " choice \"d\":\nchoose 2\nchoose", "[a b c]|[a b]|1|[d]", []int{2, 0}},
		{"the same one twice", "label a:\n choice n += 1:\n if n < 2:\n  jump a\nchoose", "[1 2]", nil},
		{"time limit", three + "choose 1 in 2.5\n" + three + "choose 1 in 1 + 2 default 2", "[a b c]2.5s=0|[a b c]3s=2", []int{2}},
	})
}

func TestEndDropsChoices(t *testing.T) {
	r := newRunner(t, "choose\nchoice 1:")
	if got := transcript(r, "") + transcript(r, ""); got != "" {
		t.Errorf("the second play showed %s", got)
	}
}

func TestFlow(t *testing.T) {
	playAll(t, []scene{
		{name: "falls in and out", script: "label a:\n say 1\n label b:\n  say 2\n say 3\nsay 4\nlabel c:\nsay 5", want: "1|2|3|4|5"},
		{name: "the innermost label", script: "if 1:\n jump a\n say 0\n label a:\n  say 1\nlabel a:\n say 2", want: "1|2"},
		{name: "case matters", script: "jump A\nlabel a:\n say 1\nlabel A:\n say 2", want: "2"},
		{name: "a label before a variable", script: "$ a = \"b\"\njump a\nlabel a:\n say 1\nlabel b:", want: "1"},
		{name: "a variable assigned further down", script: "jump door\nsay 1\nlabel yard:\n$ n = (door += 1)\nsay 2", want: "2"},
		{name: "a variable of the game", script: "jump (door)\nsay 1\nlabel yard:\nsay 2", want: "2"},
		{name: "a quoted name", script: "call \"a\"\njump \"b\"\nlabel a:\n say 1", want: "1|jump-unknown-node@2"},
		{name: "a computed name is not visible", script: "label a:\n label yard:\njump (door)", want: "jump-unknown-node@3"},
		{name: "a call runs only the block", script: "call a\nsay 3\nreturn\nlabel a:\n say 1\nsay 2", want: "1|3"},
		{name: "recursion", script: "call a\nreturn\nlabel a:\n if (n += 1) < 3:\n  call a\n say n\n $ n -= 1", want: "3|2|1"},
		{name: "endless recursion", script: "label a:\n call a", want: "call-depth-limit@2"},
		{name: "return from deep", script: "call a\nsay 2\nreturn\nlabel a:\n if 1:\n  label b:\n   return\n say 1", want: "2"},
		{name: "a jump to the called label drops the call", script: "call a\nsay 0\nlabel a:\n if (n += 1) < 2:\n  jump a\nsay n", want: "2"},
		{name: "a jump drops only the calls it leaves", script: "call a\nsay 3\nreturn\nlabel a:\n call b\n say 0\n label b:\n  jump c\n label c:\n  say 1\n say 2", want: "1|2|3"},
		{name: "a jump out of a branch", script: "if 1:\n label a:\n  say 1\nelse:\n say 0\nsay 2", want: "1|2"},
		{name: "visits", script: "label a:\n if visits() < 3:\n  jump a\nsay visits(\"a\")", want: "3"},
	})
	if got := transcript(newRunner(t, "say 1\nlabel a:\n say 2\nsay 3\nlabel b:\n say 4"), "a"); got != "2|3|4" {
		t.Errorf("starting at a label gave %s", got)
	}
}

func TestExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		`20 - 4 - 3 + 1`: "14", `24 / 4 * 2`: "12", `1 + 2 * -3`: "-5", `- -2`: "2", `-(1 + 1)`: "-2", `007`: "7",
		`-9 / 4`: "-2", `9 / 4.0`: "2.25", `2.0 / 3`: "0.6666667", `3.0`: "3", `.5 * 1`: "0.5", `1234567.89`: "1234568",
		`1 / 0`: "division-by-zero@1", `1.5 / 0.0`: "division-by-zero@1", `9223372036854775807 + 1`: "overflow@1",
		`1 + 2 + "a" + 1 + 2`: "3a12", `"a" + x + true + 2.0`: "atrue2", `len(1 + "é")`: "2", `"a" + (1 + 2)`: "a3",
		`x`: "", `x + 2`: "2", `2 - x`: "2", `2 * x`: "0", `2 / x`: "0", `x / 2`: "0", `x * y == null`: "true", `-x`: "0",
		`true + 1`: "type-mismatch@1", `x + true`: "type-mismatch@1", `"a" * 2`: "type-mismatch@1", `-"a"`: "type-mismatch@1",
		`x < 1`: "type-mismatch@1", `"a" <= "b"`: "type-mismatch@1", `1 < 1.5`: "true", `1 < 2 == 2 >= 3`: "false",
		`1 == 1.0`: "true", `1 == "1"`: "false", `x == 0`: "false", `x == y`: "true", `x != false`: "true", `hero == hero`: "true",
		`!x`: "true", `!"0"`: "false", `!1 == 0`: "false", `1 == !0`: "false", `!!2`: "true", `!-1`: "false",
		`2 and "a"`: "true", `x or 0.0`: "false", `1 xor "a"`: "false", `0 and 1 / 0`: "false", `1 or 1 / 0`: "true",
		`1 xor 1 and 0`: "true", `1 or 1 xor 1`: "true", `1 xor 1 xor 1`: "true",
		`(a = b = 3) + a + b`: "9", `(a = 2) + (a *= 1 + 2) + a`: "14", `(a += 2) + (a /= 2)`: "3", `a = 0 or 2`: "true", `a + (a = 1)`: "1",
		`hero.bag.kg`: "0.3333333", `hero`: "{bag: {kg: 0.3333333}}", `-first(hero).bag.kg * 3`: "-1",
		`hero.hat`: "unknown-key@1", `door.x`: "not-a-dict@1", `x.y`: "not-a-dict@1",
		`first() == null`: "true", `max(1, 2) + first (3)`: "5", `nothing()`: "unknown-function@1",
		`""`: "", "\" a \t b \"": " a b ", `"\"\\\{}\n\t  \u00e9\uD83D\uDE00"`: "\"\\{}\n\t é😀", `"# // [$x] <b> } #tag"`: "# // [$x] <b> } #tag",
		`"{1}{2}"`: "12", `len("{1}{2}{3}{4}{5}")`: "5", `"{1}" == "1"`: "true", `"{x}" == ""`: "true", `"a{ "b{"}"}" }, (c)"`: "ab}, (c)",
	} {
		if got := transcript(newRunner(t, "say "+expression), ""); got != want {
			t.Errorf("%s gave %q, want %q", expression, got, want)
		}
	}
}

func TestManyInsertsAreNotNesting(t *testing.T) {
	text := `"` + strings.Repeat("{1}", 5000) + `"`
	if got := transcript(newRunner(t, "say len("+text+")\nsay "+text), ""); got != "5000|"+strings.Repeat("1", 5000) {
		t.Errorf("got %.40s", got)
	}
}

func TestGrowingStringIsStopped(t *testing.T) {
	if got := transcript(newRunner(t, "$ s = \"a\"\nlabel a:\n $ s += s\n jump a"), ""); got != "value-too-large@3" {
		t.Errorf("got %s", got)
	}
}

const benchmarkScene = `label scene%d:
    say mira "The ferry is late again, and the tide is turning."
    say "Gulls wheel over the empty landing."
    $ coins += 2
    if coins > 3 and !paid:
        add mira "You still owe me {coins} coins."
    choice "Wait for it":
        say "An hour goes by."
    choice "Walk along the shore":
    choose
`

func longScript(scenes int) string {
	var script strings.Builder
	for i := range scenes {
		fmt.Fprintf(&script, benchmarkScene, i)
	}
	return script.String()
}

func BenchmarkLoad(b *testing.B) {
	for _, scenes := range []int{100, 10_000} {
		b.Run(fmt.Sprint(scenes*10, " lines"), func(b *testing.B) {
			src := source.New("a.rumor", longScript(scenes))
			for b.Loop() {
				file, _ := scripttest.Parse(src)
				compile.File(file)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*src.Lines()), "ns/line")
		})
	}
}

func BenchmarkStop(b *testing.B) {
	r := newRunner(b, "$ mira = \"Mira\"\n"+longScript(100))
	b.ReportAllocs()
	for b.Loop() {
		var err error
		switch r.State() {
		case runner.AtLine:
			r.Line()
			err = r.Advance()
		case runner.AtChoices:
			r.Choices()
			err = r.Select(0)
		default:
			err = r.Start("")
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
