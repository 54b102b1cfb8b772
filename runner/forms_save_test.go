package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/internal/testing/randstory"
	"github.com/ebreplique/replique/runner"
)

// Each case plays up to the stop that starts with "Here" or "[", saves, and plays on in the patched script.
func TestFormsSurviveAPatch(t *testing.T) {
	for _, c := range []struct{ name, before, after, answers, want string }{
		{"a local is renamed", "[local $a = 1]\n[let $a += 1]\nHere\n[$a]", "[local $b = 1]\n[let $b += 1]\nHere\n[$b]", "", "Here 2"},
		{"a local is new", "[local $a = 1]\nHere", "[local $a = 1]\n[local $b = $a + 1]\nHere\n[$b]", "", "Here 2"},
		{"a local takes another's place", "[local $a = 1]\nHere", "[local $b = x]\nHere\n[$b]", "", "Here x"},
		{"a variable becomes a local", "[let $a = 1]\n[let $a += 1]\nHere", "[local $a = 1]\n[let $a += 1]\nHere\n[$a]", "", "Here 2"},
		{"a local moves past the stop", "[local $a = random(1, 9) * 0 + visits()]\nHere\nOn\n[$a]", "Here\nOn\n[local $a = random(1, 9) * 0 + visits()]\n[$a]", "", "Here On 1"},
		{"a local moves to the next node", "[local $a = 1]\nHere\n=> b\n:= b\nOn", "Here\n=> b\n:= b\n[local $a = 1]\nOn [$a]", "", "Here On 1"},
		{"parameters swap, and one is new", "<=> a(1, 2)\n:= a($x, $y)\nHere", "<=> a(2, 1)\n:= a($y, $x, $z = $x + $y)\nHere\n[$x][$y][$z]", "", "Here 123"},
		{"a parameter is renamed", "<=> a(1)\n:= a($x)\nHere", "<=> a(1)\n:= a($y)\nHere\n[$y]", "", "Here 1"},
		{"a loop's item is renamed", "[for $x in [1, 2]]\n\tHere\n\t[$x]", "[for $y in [1, 2]]\n\tHere\n\t[$y]", "", "Here 1 Here 2"},
		{"a loop keeps the list that it read", "[for $x in [1, 2]]\n\tHere\n\t[$x]", "[for $x in [7]]\n\tHere\n\t[$x]", "", "Here 1 Here 2"},
		{"a loop is new", "Here\nOn", "[for $x in [1, 2]]\n\tHere\n\tOn [$x]", "", "Here On 1 Here On 2"},
		{"a node is cut in two", "[local $a = 1]\nFirst\nHere we are\nAnd on we go, [$a]\nBack [$a]",
			"[local $a = 1]\nFirst\n<=> b($a)\nBack [$a]\n:= b($a)\nHere we are\nAnd on we go, [$a]", "", "Here we are And on we go, 1 Back 1"},
		{"a branch is new", "[let $a = 1]\nHere [random(5, 5)]", "[let $a = 1]\nHere [if $a > 0][random(5, 5)]![else][$unset][/if]", "", "Here 5!"},
		{"a line comes out empty", "Here and there\nOn", "[if false]Here and there[/if]\nOn", "", "On"},
		{"items are reworded", "-> Sell [$x] [for $x in [1, 2]]\n\t[$x]", "-> Sell [$x + 1] [for $x in [1, 2]]\n\t[$x]", "2", "[Sell 2|Sell 3] 2"},
		{"items are filtered", "-> Sell [$x] [for $x in [1, 2]]\n\t[$x]", "-> Sell [$x] [for $x in [1, 2] if $x > 1]\n\t[$x]", "1", "[Sell 2] 2"},
		{"a time limit is new", "-> Stay\n-> Go", "-> Stay\n-> Go [timeout 3]", "1", "[Stay|Go|3s 1]"},
		{"a storylet is renamed and moved", "[pick from p]\nHere\n[pick from p]\n:= a\n[storylet p once]\nThe one and only time",
			"[pick from p]\nHere\n[pick best from p]\n== b.rep\n:= z\n[storylet p once if true]\nThe one and only time\n---\n:= y\n[storylet p]\nNew\n---", "", "Here New"},
		{"a pick from a pool gains an else", "[pick from p]\nBack\n:= a\n[storylet p]\nHere", "[pick best from p]\n[else]\n\tNo\nBack\n:= a\n[storylet p]\nHere", "", "Here Back"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSession(t, scripts(t, c.before), runner.Host{})
			s.replay("", "Here")
			patched := newSession(t, scripts(t, c.after), runner.Host{})
			patched.load(s.save())
			patched.load(patched.save())
			s.expect(patched.play(c.answers, ""), c.want)
		})
	}
}

func TestACommandThatComesToAnswerIsIssuedAgain(t *testing.T) {
	s := newSession(t, scripts(t, ">> await battle()\nOver"), runner.Host{})
	s.must(s.Start(""))
	patched := newSession(t, scripts(t, "[let $won = await battle()]\nOver [$won]"), runner.Host{})
	patched.load(s.save())
	s.must(patched.Answer(dialogue.Bool(true)))
	s.expect(patched.stop(), "Over true")
}

func TestOwnMemoryFollowsPatchesWhileItsRunnerIsAbsent(t *testing.T) {
	const gift = "[once per runner]\n\tTake this lamp.\n\t>> give(lamp)\n\t>> give(oil)\nBye"
	s := newSession(t, scripts(t, gift), runner.Host{})
	meet := func(key string) string {
		guard := &session{s.story.NewRunner("main.rep", &runner.Options{Key: key}), t, s.story}
		defer guard.Close()
		return guard.replay("", "")
	}
	patch := func(script string) {
		data := s.save()
		s = newSession(t, scripts(t, script), runner.Host{})
		s.load(data)
	}
	meet("tom")
	patch("Bye")
	patch("New [once]\n" + gift)
	s.expect(meet("tom"), "New Bye")
	patch(strings.Replace(gift, "\t>> give(oil)", "[once per runner]\n\t>> give(oil)", 1))
	s.expect(meet("tom"), "Bye")
	s.expect(meet("ida"), "Take this lamp. >give[lamp] >give[oil] Bye")
	patch(strings.Replace(gift, " per runner", "", 1))
	s.expect(meet("ana"), "Bye")
}

func TestASpentOnceStaysSpentWhenItBecomesEachRunners(t *testing.T) {
	s := newSession(t, scripts(t, ">> give(crown) [once]\nBye"), runner.Host{})
	s.replay("", "")
	patched := newSession(t, scripts(t, ">> give(crown) [once per runner]\nBye"), runner.Host{})
	patched.load(s.save())
	s.expect(patched.replay("", ""), "Bye")
}

func TestTranslationsTakeBranchesAndLocals(t *testing.T) {
	for _, c := range [][3]string{
		{"[local $n = 2]\nA [if $n > 5][$n] big[/if]", "[if $n > 5]x[else][$n] [$n * 2][/if]", "2 4"},
		{"[for $n in [3]]\n    A [$n]", "[if $n > 2]<b>[[$n, 1]]</b>[/if]", "3, 1"},
		{"-> A [$n] [for $n in [1, 2]]", "[$n * 10]", "? 10, 20"},
	} {
		story := runner.NewStory(inRussian(t, "a.rep", c[0], c[1]), nil)
		if err := story.SetLanguage("ru"); err != nil {
			t.Fatal(err)
		}
		if got := transcriptOf(story.NewRunner("a.rep", nil)); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[2])
		}
	}
}

// Whatever an edit moves into or out of a loop, a storylet or a choice's block, play goes on with the locals that it reads.
func TestRandomEditsLeaveNoFormBroken(t *testing.T) {
	for seed := uint64(1); seed < 2**stories; seed += 2 {
		story := randstory.New(seed, randstory.Options{Syntax: randstory.Rep})
		s := newSession(t, playtest.LoadBroken(t, story.Files()), weather)
		var saves [][]byte
		for n := range 40 {
			s.answer(n)
			saves = append(saves, s.save())
		}
		for range 1 + seed%8 {
			story.Edit()
		}
		patched := playtest.LoadBroken(t, story.Files())
		for at, data := range saves {
			t.Run(fmt.Sprint(seed, "/", at), func(t *testing.T) {
				s := newSession(t, patched, weather)
				s.must(s.load(data).Err)
				for n := range 30 {
					s.answer(n)
				}
			})
		}
	}
}

func TestARecursionOverALargeValueIsTooLargeToSave(t *testing.T) {
	s := newSession(t, scripts(t, `[local $text = "ab"]
[while len($text) < 200000]
	[let $text += $text]
=> deep($text, 9000)
:= deep($text, $left)
<=> deep($text, $left - 1) [if $left > 0]
Here`), runner.Host{})
	s.replay("", "Here")
	_, err := s.story.Save()
	s.expect(errorCode(err), "save-too-large")
}
