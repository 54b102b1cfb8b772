package runner_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// formCases are scripts, as [scripts] reads them, with the answers to give and all that they then show.
var formCases = []struct{ name, script, answers, want string }{
	{"remainder", "[7 % 3] [-1 % 3] [7 % -3] [5.5 % 2] [-0.5 % 2] [(-9223372036854775807 - 1) % -1]", "", "1 2 -2 1.5 1.5 0"},
	{"lists", `[let $a = [1, [2, "x"]]]
[let $b = $a + 3]
[let $c = $a + 4]
[let $b[1][-1] += "y"]
>> show($a, $b, $c, $c - [1.0, 9], $a has [2.0, x], $a == [1.0, [2, x]], $c[4 / 2])`, "", ">show[1, 2, x 1, 2, xy, 3 1, 2, x, 4 2, x, 4 true true 4]"},
	{"two lists that grow from one stay apart", `[let $a = [1] + 2 + 3]
[let $b = $a + b]
[let $c = $a + c]
[$a] / [$b] / [$c]`, "", "1, 2, 3 / 1, 2, 3, b / 1, 2, 3, c"},
	{"keys", `[local $d = {a: {}, "b c": [0]}]
[let $d.a[lower("K")] = 1]
[let $d["b c"][0] = 2]
[$d] [join(keys($d), ", ", " or ")] [join([], "-")]!
[let $d.z = 1]`, "", "{a: {k: 1}, b c: 2} a or b c ! unknown-key@6"},
	{"past the end", "[let $a = [1]]\n[$a[-2]]", "", "index-out-of-range@3"},
	{"half an index", "[let $a = [1, 2]]\n[$a[0.5]]", "", "type-mismatch@3"},
	{"a list that doubles", "[let $a = [\"\"]]\n[while true]\n\t[let $a += $a]", "", "value-too-large@4"},
	{"a list inside itself", "[let $a = []]\n[while true]\n\t[let $a = [$a]]", "", "value-too-large@4"},

	{"branches", `[for $n in [1, 2, 3]]
	[if $n == 1] one[elif $n == 2][if false][$unset][else]two [random(7, 7)][/if][/if] [if $n < 3]![/if]
-> [if false]Never[/if]
-> Go[if true] on[/if]`, "2", "one ! two 7 ! [!!|Go on]"},
	{"a branch needs a bool", "[let $n = 1]\nA [if $n]b[/if]", "", "condition-not-a-bool@3"},

	{"recursion", `<=> down(2)
:= down($n, $twice = $n * 2)
[if $n > 0]
	[local $n = $n - 1]
	<=> down($n)
	in [$n]
[$n]/[$twice]`, "", "0/0 in 0 1/2 in 1 2/4"},
	{"a jump leaves no argument behind", "=> a(1)\n:= a($x)\n[$x]\n=> b\n:= b($y = 2)\n[$y]", "", "1 2"},
	{"a local is its node's", "[local $x = 1]\n<=> a\n:= a\n[$x]", "", "unknown-variable@6"},
	{"computed jumps", "[for $to in [a, \"b.rep#b\", a, nowhere]]\n\t<=> [$to]\n:= a($n = visits())\n[$n]\n== b.rep\n:= b\nB\n---", "", "1 B 2 unknown-node@3"},
	{"a computed jump counts arguments", "=> [\"a\" + \"\"]\n:= a($n)\n[$n]", "", "wrong-node-arity@2"},
	{"endless recursion", "=> a(1)\n:= a($n)\n<=> a($n + 1)", "", "call-depth-limit@5"},

	{"a loop reads its list once", `[let $bag = [1, 2, 3]]
[for $x in $bag]
	[let $bag = []]
	[for $y in [a, b, c]]
		[if $y == b]
			[break]
		<=> say($x, $y)
:= say($y, $x)
[for $z in [$x]]
	[$y][$z]`, "", "1a 2a 3a"},
	{"a loop needs a list", "[let $d = {}]\n[for $x in $d]\n\tA", "", "type-mismatch@3"},
	{"choices from a list", `[local $n = 0]
[while $n < 2]
	[let $n += 1]
	-> [$x] [for $x in [1, 2, 3] if $x != $n]
		[$x]!
		[$n]?
	-> [$y] [for $y in []]
	-> Leave`, "21", "[2|3|Leave] 3! 1? [1|3|Leave] 1! 2?"},
	{"no item passes", "-> [$x] [for $x in [1] if false]\n[else]\n\tNone", "", "None"},
	{"time limits", `[for $n in [0, 1, 2]]
	-> A
	-> B [timeout 4 / ($n - 1) + 4] [if $n != 1]`, "111", "[A|B] [A|!B] [A|B|8s 1]"},

	{"computed", `[let $gold = 3]
[$rich] [$seen]
[let $gold = 30]
[$rich]
[let $gold = 0]
[$rich]
== replique.toml
[computed]
rich = "$worth > 10"
worth = "$gold * $gold / $gold"
seen = 'visits("main.rep#start")'`, "", "false 1 true division-by-zero@7"},
	{"enums", "[let $mood = calm]\n[$mood]\n[let $mood = 1 + len($mood)]\n== replique.toml\n[enums]\nmood = ['calm']", "", "calm not-in-enum@4"},

	{"a pool remembers for all its picks", `[pick cycle from p]
[pick fresh from p]
[pick best from p]
[pick fresh from p]
[pick sequence from p]
[storylets(p)]
:= a
[storylet p]
A
:= b
[storylet p once]
B
== z.rep
:= c($x = "C")
[storylet p if visits() < 2 and visits(c) < 9]
[$x]
---`, "", "A C C B A 1"},
	{"a storylet's fault is at its header", "[pick from p]\n:= a\n[storylet p weight -1]\nA", "", "invalid-weight@5"},
	{"a storylet that counts its own pool", "[pick from p]\n:= a\n[storylet p if storylets(p) > 0]\nA", "", "call-depth-limit@5"},
	{"memory of one's own", `[for $n in [1, 2, 3]]
	Hi [once per runner]
	[pick cycle per runner]
		a
		b [once]
		c
	-> X [once per runner]
	-> Y`, "122", "Hi a [X|Y] b [!!X|Y] c [!!X|Y]"},

	{"answers", "[local $d = {}]\n[let $d[k] = await echo(7)]\n[let $x = await echo([1])]\n[$d] [$x]\n[let $x = await echo()]", "",
		">echo[7] >echo[1] {k: 7} 1 >echo[] no-answer@6"},
}

// playForms is session.play, but answers a command with its first argument, tells of an error, and calls between at each stop.
func playForms(s *session, answers string, between func(*session) *session) string {
	var stops []string
	err := s.Start("")
	for err == nil && s.Running() {
		stops = append(stops, s.stop())
		s = between(s)
		switch {
		case s.Command().WantsAnswer:
			err = s.Answer(append(s.Command().Args, dialogue.Value{})[0])
		case s.State() == runner.AtChoices:
			err = s.Select(int(answers[0] - '1'))
			answers = answers[1:]
		default:
			err = s.Advance()
		}
	}
	if failure, ok := errors.AsType[*dialogue.Error](err); ok {
		stops = append(stops, fmt.Sprint(failure.Code, "@", failure.Line))
	}
	return strings.Join(stops, " ")
}

func TestFormsPlayAndSurviveASaveAtEveryStop(t *testing.T) {
	for _, c := range formCases {
		t.Run(c.name, func(t *testing.T) {
			project := scripts(t, c.script)
			s := newSession(t, project, runner.Host{})
			s.expect(playForms(s, c.answers, func(s *session) *session { return s }), c.want)
			s.expect(playForms(newSession(t, project, runner.Host{}), c.answers, func(s *session) *session {
				loaded := newSession(t, project, runner.Host{})
				if report := loaded.load(s.save()); report.Resumed != runner.Exact || loaded.State() != runner.Ready && loaded.stop() != s.stop() {
					t.Errorf("%s comes back as %s: %+v", s.stop(), loaded.stop(), report)
				}
				return loaded
			}), c.want)
		})
	}
}

func TestMarkupFollowsTheBranchesTaken(t *testing.T) {
	r := runnerOf(t, "[if false]<i>a</i>[/if] <b>b [if true]<u>c</u>[else]<s/>[/if]</b><w/> [if false]d[/if]", nil)
	if err := r.Start(""); err != nil {
		t.Fatal(err)
	}
	got := r.Line().Text
	for span := range r.Line().Markup.All() {
		got += fmt.Sprint(" ", span.Name, span.Start, "-", span.End)
	}
	if want := "b c b0-3 u2-3 w3-3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAppendedWordsTakeTheSpeakerOnTheStage(t *testing.T) {
	s := newSession(t, scripts(t, ":> One\nIda: Two\n:> three\n[for $n in "+fmt.Sprint("[", strings.Repeat("0, ", 70), "0]")+"]\n\t:> …\n[clear]\n:> Four"), runner.Host{})
	var got []string
	for s.must(s.Start("")); s.Running(); s.must(s.Advance()) {
		s.load(s.save())
		if line := s.Line(); s.State() == runner.AtLine {
			got = append(got, fmt.Sprint(line.Speaker, ":", line.Text, line.Spaced))
		}
	}
	s.expect(strings.Join(got, " "), ":Onetrue Ida:Twofalse Ida:threetrue "+strings.Repeat("Ida:…false ", 71)+":Fourtrue")
}

func TestComputedVariablesCostSteps(t *testing.T) {
	var schema strings.Builder
	for i := range 60 {
		fmt.Fprintf(&schema, "v%d = \"$v%d + $v%[2]d\"\n", i, i+1)
	}
	s := newSession(t, scripts(t, "[$v0]\n== replique.toml\n[computed]\nv60 = \"0\"\n"+schema.String()), runner.Host{})
	s.expect(errorCode(s.Start("")), "step-limit")
}

func TestTheGameKeepsToAnEnum(t *testing.T) {
	s := newSession(t, scripts(t, "A\n== replique.toml\n[variables]\nquest = 'asked'\n[enums]\nquest = ['asked', 'done']"), runner.Host{})
	s.expect(errorCode(s.SetVariable("quest", dialogue.String("dnoe"))), "not-in-enum")
	s.expect(errorCode(s.story.SetVariable("quest", dialogue.Int(1))), "not-in-enum")
	s.must(s.story.SetVariable("quest", dialogue.String("done")))
}

func TestEachRunnerRemembersApart(t *testing.T) {
	project := scripts(t, `Hi [once per runner]
[pick cycle]
	first [once per runner]
	second
[pick cycle from p per runner]
:= a
[storylet p once]
crown
:= b
[storylet p once per runner]
b
:= c
[storylet p]
c`)
	s := newSession(t, project, runner.Host{})
	guard := func(key string) *session {
		return &session{s.story.NewRunner("main.rep", &runner.Options{Key: key}), t, s.story}
	}
	s.expect(s.replay("", ""), "Hi first crown")
	tom := guard("tom")
	s.expect(tom.replay("", ""), "Hi second b")
	tom.Close()
	s.load(s.save())
	s.expect(s.replay("", ""), "second b")
	s.expect(guard("tom").replay("", ""), "first c")
}

func benchmarkSizes(b *testing.B, size int, script func(size int) (body string, items int)) {
	for _, size := range []int{size, 10 * size} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			body, items := script(size)
			list := make([]dialogue.Value, items)
			for i := range list {
				list[i] = dialogue.Int(int64(i))
			}
			r := runner.NewStory(scripts(b, body), &runner.StoryOptions{StepLimit: 10_000_000}).NewRunner("main.rep", nil)
			if err := r.SetVariable("list", dialogue.ListOf(list...)); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if err := r.Start(""); err != nil {
					b.Fatal(err)
				}
				r.Choices()
				r.Stop()
			}
		})
	}
}

func BenchmarkPickFromPool(b *testing.B) {
	benchmarkSizes(b, 1000, func(size int) (string, int) {
		var script strings.Builder
		script.WriteString("[let $hour = 7]\n[pick fresh from tavern]")
		for i := range size {
			fmt.Fprintf(&script, "\n:= s%d\n[storylet tavern if $hour > %d and $hour < 20]\nA", i, i%12)
		}
		return script.String(), 0
	})
}

func BenchmarkForThatBuildsAList(b *testing.B) {
	benchmarkSizes(b, 10_000, func(size int) (string, int) {
		return "[local $odd = []]\n[for $n in $list]\n\t[if $n % 2 == 1]\n\t\t[let $odd += $n]\n[len($odd)]", size
	})
}

func BenchmarkChoiceForEachItem(b *testing.B) {
	benchmarkSizes(b, 10_000, func(size int) (string, int) { return "-> Sell [$n] [for $n in $list if $n > 0]", size })
}
