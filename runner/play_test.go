package runner_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/runner"
)

func TestScripts(t *testing.T) {
	for _, test := range []struct {
		name, body string
		picks      []int
		want       string
	}{
		{"a loop breaks from inside a choice", "[while true]\n    -> Stay\n        [continue]\n    -> Go\n        [break]\nOut", []int{0, 1}, "? Stay, Go|? Stay, Go|Out"},
		{"a detour comes back into its loop", "[let $i = 0]\n[while $i < 2]\n    [let $i += 1]\n    <=> aside\n---\n:= aside\n[$i]", nil, "1|2"},
		{"a jump keeps the way back", "<=> a\nBack\n---\n:= a\n=> b\n---\n:= b\nB", nil, "B|Back"},
		{"END drops the way back", "<=> a\nBack\n---\n:= a\nA\n=> END", nil, "A"},
		{"endless detours", "<=> start", nil, "call-depth-limit@2"},
		{"an endless loop", "[while true]\n    [continue]", nil, "step-limit@2"},
		{"a dict that doubles", "[let $d = {a: 1}]\n[while true]\n    [let $d = {a: $d, b: $d}]", nil, "value-too-large@4"},
		{"a dict that deepens", "[let $d = {}]\n[while true]\n    [let $d = {a: $d}]", nil, "value-too-large@4"},
		{"a key is replaced in a copy", "[let $a = {in: {n: 1}}]\n[let $b = $a]\n[let $b.in.n += 1]\n[$a] [$b]", nil, "{in: {n: 1}} {in: {n: 2}}"},
		{"a key is never created", "[let $a = {}]\n[let $a.n = 1]", nil, "unknown-key@3"},
		{"an error names its branch", "[if false]\n    No\n[elif $unset]\n    No", nil, "unknown-variable@4"},
		{"the left operand fails first", "[$unset + missing()]", nil, "unknown-variable@2"},
		{"a failing text hides an unavailable choice", "-> Ask [$secret] [if false]\n-> Tell [1 + 1] #hide [if false]\n-> Wait [if false]\n-> Go [3]", nil, "? (), (Tell 2), -Wait, Go 3"},
		{"a failing text stops an available choice", "-> Wait [if false]\n-> Ask [$secret]", nil, "unknown-variable@3"},
		{"a once is hidden after its pick", "-> A [once]\n-> B [once if true]\n[else]\n    Done\n    => END\n=> start", []int{1, 0}, "? A, B|? A, (B)|Done"},
		{"a once waits for its condition", "[once if visits() == 2]\n    Now\n[else]\n    Not\n[if visits(start) < 3]\n    => start", nil, "Not|Now|Not"},
		{"a computed speaker and text", "[let $who = Ada]\nOld [$who]: I am [$who], [2 * 4].", nil, "Old Ada: I am Ada, 8."},
		{"a command's arguments", "[let $n = 2]\n>> give(rope, $n + 1, {at: $n})\n>> wave()", nil, "give[rope 3 {at: 2}]|wave[]"},
		{"a negative weight", "[pick]\n    [option weight -1]\n        A", nil, "invalid-weight@3"},
		{"plural forms", `[plural(1, {one: a, other: b})][plural(1.5, {one: a, other: b})][plural(10000001, {one: a, other: b})][ordinal(103, {few: rd, other: th})]`, nil, "abbrd"},
		{"a replaceable builtin counts at run time", "[random(1)]", nil, "builtin-failed@2"},
		{"the whole range of ints can be drawn", "[random(-9223372036854775807 - 1, 9223372036854775807) * 0]", nil, "0"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := transcriptOf(runnerOf(t, test.body, nil), test.picks...); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestStepsAreCountedExactly(t *testing.T) {
	const body = "[let $i = 0]\n[while $i < 4]\n    [let $i += 1]\nDone" // 1 + 5 tests + 4
	for limit, want := range map[int]string{10: "Done", 9: "step-limit@3"} {
		if got := transcriptOf(runnerOf(t, body, &runner.StoryOptions{StepLimit: limit})); got != want {
			t.Errorf("limit %d: got %s, want %s", limit, got, want)
		}
	}
}

func TestMoreVariablesThanAFrameHolds(t *testing.T) {
	var body strings.Builder
	body.WriteString("[let $sum = 0]\n")
	for i := range 100 {
		fmt.Fprintf(&body, "[let $v%d = %[1]d]\n", i)
	}
	for i := range 100 {
		fmt.Fprintf(&body, "[if $v%d >= 0]\n    [let $sum = $sum + $v%[1]d]\n", i)
	}
	if got := transcriptOf(runnerOf(t, body.String()+"[$sum] [$v99]", nil)); got != "4950 99" {
		t.Error(got)
	}
}

func TestFilesShareOnlyDeclaredVariables(t *testing.T) {
	story := runner.NewStory(projectOf(t,
		"replique.toml", "[variables]\ngold = 10\n[runner_variables]\nmet = 0\n",
		"a.rep", ":= start\n[let $gold += 1]\n<=> town/b.rep#count\n---\n",
		"town/b.rep", ":= other\nNo\n---\n:= count\n[let $met += 1]\n[once]\n    First\nB: <b>[$gold]</b> [$met] [visits(\"../a.rep\")]\n---\n",
	), nil)
	first, second := story.NewRunner("a.rep", nil), story.NewRunner("a.rep", nil)
	got := transcriptOf(first) + " / " + transcriptOf(first) + " / " + transcriptOf(second)
	if want := "First|B: 11 1 1 / B: 12 2 2 / B: 13 1 3"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMarkupFollowsInsertedValues(t *testing.T) {
	r := runnerOf(t, `[let $n = "Zoé"]`+"\n[$n]: a <b>[$n]<x/> <i>b</i></b>!", nil)
	if err := r.Start(""); err != nil {
		t.Fatal(err)
	}
	var got []string
	for piece := range r.Line().Pieces() {
		names := ""
		for span := range piece.Markup.All() {
			names += span.Name
		}
		got = append(got, names+"="+piece.Text)
	}
	if want := "=a |b=Zoé|x=|b= |bi=b|=!"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	r := runnerOf(t, "Hi\n-> A [if false]\n-> B\n    Picked", nil)
	for i, step := range []struct {
		request func() error
		code    dialogue.Code
		stop    string
	}{
		{r.Advance, "not-running", "idle"},
		{func() error { return r.Start("stort") }, "unknown-node", "idle"},
		{func() error { return r.Start("start") }, "", "Hi"},
		{func() error { return r.Start("start") }, "still-running", "Hi"},
		{func() error { return r.Select(0) }, "wrong-answer", "Hi"},
		{r.Advance, "", "? -A, B"},
		{r.Advance, "wrong-answer", "? -A, B"},
		{func() error { return r.Select(-1) }, "choice-out-of-range", "? -A, B"},
		{func() error { return r.Select(0) }, "choice-not-available", "? -A, B"},
		{func() error { return r.Select(1) }, "", "Picked"},
		{r.Advance, "", "finished"},
		{func() error { r.Close(); return r.Start("") }, "runner-closed", "finished"},
	} {
		if code := playtest.CodeOf(step.request()); code != step.code || stopOf(r) != step.stop {
			t.Fatalf("request %d: got %q at %q, want %q at %q", i, code, stopOf(r), step.code, step.stop)
		}
	}
}

func hostOf(function runner.Function) *runner.StoryOptions {
	return &runner.StoryOptions{Host: runner.Host{Function: func(string) runner.Function { return function }}}
}

func TestAHostMayRestartItsRunner(t *testing.T) {
	r := runnerOf(t, "[max(1, f(2))] never\n---\n:= other\nOther [3]", hostOf(func(r *runner.Runner, _ []dialogue.Value) (dialogue.Value, error) {
		r.Stop()
		return dialogue.Int(1), r.Start("other")
	}))
	if got := transcriptOf(r); got != "Other 3" {
		t.Error(got)
	}
}

func TestAHostCannotGiveANaN(t *testing.T) {
	r := runnerOf(t, "[f()]", hostOf(func(*runner.Runner, []dialogue.Value) (dialogue.Value, error) {
		return dialogue.DictOf(map[string]dialogue.Value{"hp": dialogue.Float(math.NaN())}), nil
	}))
	if got := transcriptOf(r); got != "overflow@2" {
		t.Error(got)
	}
}

func TestObserversHearOfEachChangeOnce(t *testing.T) {
	story := runner.NewStory(projectOf(t,
		"replique.toml", "[variables]\ngold = 1\nsame = 1\n",
		"a.rep", ":= start\n[let $gold += 1]\n[let $own = 5]\n[let $gold += 1]\n[let $same = 1]\nHi\n---\n",
	), nil)
	var heard []string
	cancel := story.Observe(func(c runner.Change) {
		heard = append(heard, fmt.Sprintf("%s %v>%v %t", c.Name, c.Old, c.New, c.Runner != nil))
	})
	r := story.NewRunner("a.rep", nil)
	transcriptOf(r)
	if code := playtest.CodeOf(story.SetVariable("own", dialogue.Int(1))); code != "unknown-variable" {
		t.Errorf("setting a runner's variable on the story gave %q", code)
	}
	cancel()
	transcriptOf(r)
	if want := "gold 1>3 false|own >5 true"; strings.Join(heard, "|") != want {
		t.Errorf("heard %q, want %s", heard, want)
	}
}

func TestAllocations(t *testing.T) {
	for body, most := range map[string]float64{
		"A: Plain.":                                              0,
		"A: <b>Bold</b> \\#1 #tag":                               0,
		"[let $n = $n * 3 / 3 + 0.5 - 1]\n    A":                 0,
		"[pick shuffle]\n        A\n        B":                   0,
		">> play(bell, $n)":                                      0,
		"[$n]: <b>[$n]</b> and [$n + 1]":                         0,
		"-> A [$n]\n    -> <b>B</b>\n    -> C [$n]":              0,
		"-> <b>[$n]</b>\n    -> <i>[$n]</i>\n    -> <u>[$n]</u>": 0,
	} {
		r := runnerOf(t, "[let $n = 1]\n[while true]\n    "+body, nil)
		err := r.Start("")
		got := testing.AllocsPerRun(100, func() {
			_, _ = r.Line(), r.Command()
			if len(r.Choices().Choices) > 0 {
				err = r.Select(0)
			} else {
				err = r.Advance()
			}
		})
		if got > most || err != nil {
			t.Errorf("%q: %v allocations, want at most %v (error: %v)", body, got, most, err)
		}
	}
}

func TestChoicesAndTheirMarkupAreSafeToKeep(t *testing.T) {
	r := runnerOf(t, "[let $n = -20]\n[while true]\n    -> <b>[$n * 37]</b>!\n    -> B\n    [let $n += 1]", nil)
	var groups [][]dialogue.Choice
	for err := r.Start(""); len(groups) < 500; err = r.Select(0) {
		if err != nil {
			t.Fatal(err)
		}
		groups = append(groups, r.Choices().Choices)
		_ = append(groups[max(len(groups)-2, 0)], dialogue.Choice{}) // as a game might
	}
	for i, choices := range groups {
		number := fmt.Sprint((i - 20) * 37)
		if bold, _ := choices[0].Markup.Get("b"); choices[0].Text != number+"!" || bold.End != len(number) {
			t.Fatalf("got %q, bold up to %d, want %s", choices[0].Text, bold.End, number)
		}
	}
}

func TestMessagesAreSafeToKeep(t *testing.T) {
	const rounds = 500
	r := runnerOf(t, "[let $n = 0]\n[while true]\n    Line [$n] of many.\n    >> count($n, $n)\n    [let $n += 1]", nil)
	var lines []dialogue.Line
	var commands []dialogue.Command
	for err := r.Start(""); len(commands) < rounds; err = r.Advance() {
		if err != nil {
			t.Fatal(err)
		}
		if r.State() == runner.AtLine {
			lines = append(lines, r.Line())
		} else {
			commands = append(commands, r.Command())
		}
	}
	for n := range rounds {
		grown := append(commands[n].Args, dialogue.Bool(true)) //nolint:gocritic // as a game might
		if got, want := fmt.Sprint(lines[n].Text, grown), fmt.Sprintf("Line %d of many.[%[1]d %[1]d true]", n); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
