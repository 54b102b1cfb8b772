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
