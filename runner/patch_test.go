package runner_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// absentThrough loads a save into each of some releases with no runner attached, and saves again each time.
func absentThrough(t *testing.T, data []byte, releases ...string) *runner.Story {
	var story *runner.Story
	for _, release := range releases {
		for range 2 {
			story = runner.NewStory(scripts(t, release), nil)
			s := session{t: t, story: story}
			_, err := story.Load(data)
			s.must(err)
			data = s.save()
		}
	}
	return story
}

func TestAnAbsentRunnerStillPassesOverWhatItHasHad(t *testing.T) {
	for file, releases := range map[string][2]string{
		"main.rep": {">> give(\"sword\")\n=> next\n:= next\nA: one\nA: two", "=> next\n:= next\nA: one\n>> give(\"sword\")\nA: two"},
		"main.rumor": {
			"== main.rumor\n$ give(\"sword\")\nlabel next:\n  say \"one\"\n  say \"two\"",
			"== main.rumor\n$ x = 1\nlabel next:\n  say \"one\"\n  $ give(\"sword\")\n  say \"two\"",
		},
		"main.dialogue.md": {
			"== main.dialogue.md\n# A\n\n`give(\"sword\")`\n\n# B\n\nA: one\n\nA: two",
			"== main.dialogue.md\n# A\n\nA: zero\n\n# B\n\nA: one\n\n`give(\"sword\")`\n\nA: two",
		},
	} {
		s := newSession(t, scripts(t, releases[0]), runner.Host{})
		s.expect(s.replay("", "one"), ">give[sword] one")
		s.story = absentThrough(t, s.save(), releases[1], releases[1])
		s.Runner = s.story.NewRunner(file, &runner.Options{Key: "main"})
		report, _ := s.Resumption()
		s.expect(fmt.Sprint(file, " ", len(report.Skipped), " ", s.play("", "")), file+" 1 one two")
	}
}

func TestPlayStaysInACalledLabelThatHasLostItsFirstLine(t *testing.T) {
	const script = "== main.rumor\ncall shop\nsay \"back\"\nreturn\nlabel shop:\n%s  $ give()\nlabel never:\n  $ punish()"
	old := newSession(t, scripts(t, fmt.Sprintf(script, "  say \"Here is your lamp.\"\n")), runner.Host{})
	old.replay("", "Here")
	patched := scripts(t, fmt.Sprintf(script, ""))
	for name, then := range map[string]func(s *session) ([]runner.Resumption, error){
		"save":     func(s *session) ([]runner.Resumption, error) { return s.story.Load(s.save()) },
		"reload":   func(s *session) ([]runner.Resumption, error) { return s.story.Reload(patched) },
		"language": func(s *session) ([]runner.Resumption, error) { return s.story.ReloadInPlace() },
		"patch": func(s *session) ([]runner.Resumption, error) {
			return s.story.Reload(scripts(t, fmt.Sprintf(script, "  $ x = 1\n")))
		},
	} {
		s := newSession(t, patched, runner.Host{})
		s.load(old.save())
		_, err := then(s)
		s.must(err)
		s.expect(name+" "+s.play("", ""), name+" >give[] back")
	}
}

func TestAVariableThatBecomesSharedKeepsAValueThatWasSet(t *testing.T) {
	for set, want := range map[[3]int64]string{
		{0, 0, 0}: "0 []", {0, 0, 7}: "7 []", {0, 7, 7}: "7 []", {0, 7, 8}: "7 [$trust is merged]",
	} {
		s := newSession(t, scripts(t, "A: hi\n== replique.toml\n[runner_variables]\ntrust = 0"), runner.Host{})
		for i, trust := range set {
			s.must(s.story.NewRunner("main.rep", &runner.Options{Key: fmt.Sprint(i)}).SetVariable("trust", dialogue.Int(trust)))
		}
		data := s.save()
		s = newSession(t, scripts(t, "A: hi\n== replique.toml\n[variables]\ntrust = 1"), runner.Host{})
		s.load(data)
		s.expect(fmt.Sprint(s.Variable("trust"), " ", s.story.Adjustments()), want)
	}
}

func TestAVariableIsCarriedThroughReleasesThatLackIt(t *testing.T) {
	const schema = "A: hi\n== replique.toml\n"
	s := newSession(t, scripts(t, "[let $met = true]\n[let $gold = 9]\n"+schema+"[variables]\nmet = false\n[runner_variables]\ngold = 0"), runner.Host{})
	s.replay("", "")
	s.story = absentThrough(t, s.save(), schema, schema+"[renamed]\ngold = \"coins\"\n[variables]\ncoins = 0\nmet = 5")
	s.expect(fmt.Sprint(s.story.Variable("met"), " ", s.story.Variable("coins")), "5 9")
}

func TestEachRunnerKeepsItsOwnOnceSpentWhenThatIsCutInTwo(t *testing.T) {
	const head = "[once per runner]\n\t>> give(sword)\n\tA: one\n"
	s := newSession(t, scripts(t, head+"\t>> give(shield)"), runner.Host{})
	s.replay("", "")
	midway := session{s.story.NewRunner("main.rep", &runner.Options{Key: "midway"}), t, s.story}
	midway.replay("", "one")
	_, err := s.story.Reload(scripts(t, head+"[once per runner]\n\t>> give(shield)\nA: bye"))
	s.must(err)
	s.expect(s.replay("", ""), "bye")
	s.expect(midway.play("", ""), "one >give[shield] bye")
	s.expect(midway.replay("", ""), "bye")
}

func TestAnOldNameThatAScriptStillUsesRefusesTheSchema(t *testing.T) {
	for file, c := range map[string][2]string{
		"reads.rep":  {":= a\nHi\n[$gold]\n---", "reads.rep:3 still uses it"},
		"sets.rumor": {"$ gold = 1", "sets.rumor:1 still uses it"},
		"local.rep":  {":= a\n[local $gold = 1]\n[$gold]\n---", ""},
	} {
		_, err := assets.Load(fstest.MapFS{"replique.toml": {Data: []byte("[renamed]\ngold = \"coins\"")}, file: {Data: []byte(c[0])}}, ".").Wait()
		if want := c[1]; want == "" && err != nil || want != "" && (errorCode(err) != "invalid-schema" || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
	}
}

// Version 1 had no deeds, so its onces are followed by their sketches and their neighbours.
func TestOncesOfASaveWithNoDeeds(t *testing.T) {
	const gift = "\nA: bye\n:= %s\n>> give(sword)"
	for _, c := range []struct{ before, after, want string }{
		{"[once]\n\t<=> gift" + fmt.Sprintf(gift, "gift"), "[once]\n\t>> give(map)\n[once]\n\t<=> present" + fmt.Sprintf(gift, "present"), ">give[map] bye"},
		{"[once]\n\tA: hello\n[if visits() > 1]\n\t[once]\n\t\tA: hello", "[if visits() > 1]\n\t[once]\n\t\tA: hello", "hello"},
		{"-> Ask for your pay [once]\n\t>> give(100)\n-> Leave", "-> What of the money? [once]\n\t>> give(150)\n-> Chat [once]\n-> Leave", "[!!What of the money?|Chat|Leave]"},
	} {
		s := newSession(t, scripts(t, c.before), runner.Host{})
		s.replay("1", "")
		data := regexp.MustCompile(`,"(deeds|checksum)":"[^"]*"`).ReplaceAll(s.save(), nil)
		s = newSession(t, scripts(t, c.after), runner.Host{})
		s.load(data)
		s.expect(s.replay("", ""), c.want)
	}
}

// through plays a story's first release up to a line, and brings the runner through the later ones, with a save and a
// load at each. It returns the rest of the dialogue, after the number of commands that the last load has named.
func through(t *testing.T, picks, line string, releases ...string) string {
	s := newSession(t, scripts(t, releases[0]), runner.Host{})
	s.replay(picks, line)
	return s.through(releases[1:]...)
}

func (s *session) through(releases ...string) string {
	var report runner.Resumption
	for _, release := range releases {
		data := s.save()
		s = newSession(s.t, scripts(s.t, release), runner.Host{})
		s.load(data)
		report, _ = s.Resumption()
		s.load(s.save())
	}
	return fmt.Sprint(len(report.Skipped), " ", s.play("", ""))
}

func TestACommandThatLeavesPlaysWayAndComesBackIsNotPaidAgain(t *testing.T) {
	const (
		pay    = ">> pay(5)\n"
		script = "%sA: one\n[if true]\n\tA: two\n%s[else]\n\tA: never\n%s=> street\n:= street\n%sA: three\n:= attic\n%sA: dust"
	)
	const behind, ahead, otherArm, street, attic = 0, 1, 2, 3, 4
	release := func(at int) string {
		places := []any{"", "", "", "", ""}
		places[at] = pay
		if at == ahead || at == otherArm {
			places[at] = "\t" + pay
		}
		return fmt.Sprintf(script, places...)
	}
	for _, way := range [][]int{{attic, ahead}, {attic, street}, {otherArm, ahead}, {otherArm, street}, {attic, otherArm, attic, ahead}} {
		releases := []string{release(behind)}
		for _, at := range way {
			releases = append(releases, release(at))
		}
		if got := through(t, "", "two", releases...); got != "1 two three" {
			t.Errorf("by way of %v: %s", way, got)
		}
	}
}

func TestACommandThatWasSetAsidePlaysInTheNextTurnOfALoop(t *testing.T) {
	const script = "A: hub\n-> Shop\n\t=> shop\n-> Attic\n\t=> attic\n:= shop\n%sA: bye\n=> start\n:= attic\n%sA: dust"
	patched := fmt.Sprintf(script, "", ">> pay(5)\n")
	s := newSession(t, scripts(t, fmt.Sprintf(script, ">> pay(5)\n", "")), runner.Host{})
	s.replay("1", "bye")
	_, err := s.story.Reload(scripts(t, patched))
	s.must(err)
	s.play("", "hub")
	s.load(s.save())
	s.expect(s.play("2", ""), "hub [Shop|Attic] >pay[5] dust")
}

func TestACommandThatOtherNodesHaveTooIsFollowed(t *testing.T) {
	const (
		gold   = ">> give(gold, 10)\n"
		script = "%sA: zero\n=> shop\n:= shop\n%sA: one\n=> street\n:= street\n%sA: two\n=> %s\n:= %[4]s\n" + gold + "A: three"
	)
	fromStart, fromShop := fmt.Sprintf(script, gold, "", "", "chest"), fmt.Sprintf(script, "", gold, "", "chest")
	for name, c := range map[string][3]string{
		"moved":                    {fromShop, fmt.Sprintf(script, "", "", gold, "chest"), "0 one two >give[gold 10] three"},
		"moved from an early node": {fromStart, fmt.Sprintf(script, "", "", gold, "chest"), "1 one two >give[gold 10] three"},
		"moved and rebalanced":     {fromShop, fmt.Sprintf(script, "", "", ">> give(gold, 15)\n", "chest"), "1 one two >give[gold 10] three"},
		"deleted":                  {fromShop, fmt.Sprintf(script, "", "", "", "chest"), "0 one two >give[gold 10] three"},
		"deleted, and a new name":  {fromShop, fmt.Sprintf(script, "", "", "", "trunk"), "0 one two >give[gold 10] three"},
		"copied":                   {fromShop, fmt.Sprintf(script, "", gold, gold, "chest"), "0 one >give[gold 10] two >give[gold 10] three"},
	} {
		if got := through(t, "", "one", c[0], c[1]); got != c[2] {
			t.Errorf("%s: got %s, want %s", name, got, c[2])
		}
	}
}

func TestARewardThatMovesIntoTheOnceBeingPlayedIsNotGivenAgain(t *testing.T) {
	const script = "-> Ask for a sword [once]\n\tA: Here it is.\n%s-> Hear the tale [once]\n\tA: one\n%s\t>> give(map)\n-> Leave"
	before, after := fmt.Sprintf(script, "\t>> give(sword)\n", ""), fmt.Sprintf(script, "", "\t>> give(sword)\n")
	s := newSession(t, scripts(t, before), runner.Host{})
	s.replay("1", "")
	s.replay("2", "one")
	s.expect(s.through(after), "1 one >give[map]")

	s.story = absentThrough(t, s.save(), after)
	s.Runner = s.story.NewRunner("main.rep", &runner.Options{Key: "main"})
	s.expect(s.play("", ""), "one >give[map]")

	s.expect(through(t, "2", "one", before, after), "0 one >give[sword] >give[map]") // for a player who never asked
}

func TestARewordedLineIsFoundWhenACommandHasCrossedIt(t *testing.T) {
	got := through(t, "", "It burns",
		">> give(lamp)\nTom: It burns for a weak.\nTom: Goodbye.",
		"Tom: It burns for a week.\n>> give(lamp)\nTom: Goodbye.")
	if want := "0 It burns for a week. Goodbye."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
