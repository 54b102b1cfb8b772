package runner_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/testing/scripttest"
	"github.com/ebreplique/replique/runner"
)

var namedNouns = map[string]*dialogue.Noun{
	"Ines":  {Name: "Ines", Pronoun: dialogue.PronounShe, Proper: true},
	"Wolf":  {Name: "wolf"},
	"Wolf2": {Name: "wolf"},
	"place": {Name: "mill"},
}

// phraseRunner returns a seeded runner for a node with this body, beside a file of phrases.
// The function tick counts its calls, boom panics, and halt stops the runner.
func phraseRunner(tb testing.TB, phrases, body string) *runner.Runner {
	tb.Helper()
	script, found := scripttest.Parse(source.New("a.rep", ":= start\n"+body+"\n=> END\n---"))
	book, more := scripttest.Parse(source.New("b.phrases", phrases))
	if len(found)+len(more) > 0 {
		tb.Fatal(found, more)
	}
	linked, err := compile.Link(compile.Project{Units: []*compile.Unit{compile.File(script), compile.File(book)}})
	if err != nil {
		tb.Fatal(err)
	}
	var ticks int64
	functions := map[string]runner.Function{
		"tick": func(*runner.Runner, []dialogue.Value) (dialogue.Value, error) {
			ticks++
			return dialogue.Int(ticks), nil
		},
		"boom": func(*runner.Runner, []dialogue.Value) (dialogue.Value, error) { panic("boom") },
		"halt": func(r *runner.Runner, _ []dialogue.Value) (dialogue.Value, error) {
			r.Stop()
			return dialogue.Bool(true), nil
		},
	}
	host := runner.Host{
		Function: func(name string) runner.Function { return functions[name] },
		Noun:     func(_ *runner.Runner, name string) (*dialogue.Noun, error) { return namedNouns[name], nil },
	}
	return runner.NewStory(bridge.Project(linked), &runner.StoryOptions{Host: host}).NewRunner("a.rep", &runner.Options{Seed: new(uint64(7))})
}

func textOrPlace(text string, err error) string {
	if failure, ok := errors.AsType[*dialogue.Error](err); ok {
		return fmt.Sprintf("%s@%s:%d", failure.Code, failure.File, failure.Line)
	}
	return text
}

func TestRoundRenders(t *testing.T) {
	for phrases, want := range map[string]string{
		"a:([tick() == 2]x|[tick() == 2]y|[tick() > 0]z) ([tick() == 3]later ones were not tested)": "Y later ones were not tested",
		"a:x ([false]$oops @b) y\nb:([1 / 0 > 1]z)":                                                 "X  y",
		"a:$place @b, and $place{@c}.\nb:creak$s\nc:'s_place":                                       "The mill creaks, and it.",
		"a:\\$place (\\$)place ${place}":                                                            "$Place $place the mill",
		"a:old\na:new":                                                                              "New",

		"b:x":                     "phrase-unknown-key@:0",
		"a:ok @b ok\nb:$oops":     "phrase-unknown-tag@b.phrases:2",
		"a:@b fall$s\nb:rain":     "phrase-verb-without-subject@b.phrases:1",
		"a:@b\nb:([tick()]x)":     "condition-not-a-bool@b.phrases:2",
		"a:([loud]x)":             "unknown-variable@b.phrases:1",
		"a:([Tam has Angry]x)":    "unknown-feature@b.phrases:1",
		`a:([phrase(a) == "x"]y)`: "builtin-failed@b.phrases:1",
		"a:([halt()]x)":           "not-running@:0",
		"a:@a":                    "phrase-too-large@b.phrases:1",
		"a:" + strings.Repeat("{", 200) + "@a" + strings.Repeat("}", 200): "phrase-too-large@b.phrases:1",
	} {
		if got := textOrPlace(phraseRunner(t, phrases, "").NewRound().Render("a", nil)); got != want {
			t.Errorf("%.80q\n got %s\nwant %s", phrases, got, want)
		}
	}
}

func TestDoublingLinksAreRefused(t *testing.T) {
	for _, leaf := range []string{"", strings.Repeat("x", 60_000), "(" + strings.Repeat("[1 > 2]|", 5000) + ")"} {
		phrases := "p0:" + leaf
		for i := range 100 {
			phrases += fmt.Sprintf("\np%d:@p%d@p%[2]d", i+1, i)
		}
		if got := textOrPlace(phraseRunner(t, phrases, "").NewRound().Render("p100", nil)); !strings.HasPrefix(got, "phrase-too-large@") {
			t.Errorf("a leaf of %d bytes gave %.40s", len(leaf), got)
		}
	}
}

func TestMentionsFollowTheNounNotTheKey(t *testing.T) {
	r := phraseRunner(t, "hit:$actor bite$s $target.", "")
	ines, wolf, twin := namedNouns["Ines"], namedNouns["Wolf"], namedNouns["Wolf2"]
	round := r.NewRound()
	got := []string{
		textOrPlace(round.Render("hit", dialogue.Nouns{"actor": wolf, "target": ines})),
		textOrPlace(round.Render("hit", dialogue.Nouns{"actor": ines, "target": twin})),
		textOrPlace(r.NewRound().Render("hit", dialogue.Nouns{"actor": ines, "target": wolf})),
	}
	if want := "The wolf bites Ines. She bites the wolf. Ines bites the wolf."; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestOneLineIsOneRound(t *testing.T) {
	const phrases, wolf = "go:$actor go$es([tick() > 0].)\nbad:$oops", "phrase(go, {actor: Wolf})"
	for body, want := range map[string]string{
		"[" + wolf + "] [" + wolf + "] [phrase(go, {actor: Wolf2})]\n[" + wolf + "]":         "The wolf goes. It goes. The wolf goes.|The wolf goes.",
		"[let $s = " + wolf + "]\n[$s] [" + wolf + "]":                                       "The wolf goes. The wolf goes.",
		"[let $n = 0]\n[while $n < 2]\n    [let $n += 1]\n    [let $s = " + wolf + "]\n[$s]": "The wolf goes.",
		"-> [" + wolf + "]\n-> [" + wolf + "]":                                               "The wolf goes.|The wolf goes.",
		"[1 + tick() * len(" + wolf + ")]":                                                   "15",

		"[phrase(nope)]":               "phrase-unknown-key@a.rep:2",
		"[phrase(bad)]":                "phrase-unknown-tag@a.rep:2",
		"[phrase(go, {actor: Ghost})]": "phrase-unknown-tag@a.rep:2",
		"[phrase(go, {actor: 1})]":     "builtin-failed@a.rep:2",
		"[phrase(go, Wolf)]":           "builtin-failed@a.rep:2",
		"[phrase(1)]":                  "builtin-failed@a.rep:2",
	} {
		r := phraseRunner(t, phrases, body)
		var got []string
		err := r.Start("")
		for ; r.State() == runner.AtLine; err = r.Advance() {
			got = append(got, r.Line().Text)
		}
		for _, choice := range r.Choices().Choices {
			got = append(got, choice.Text)
		}
		if got := textOrPlace(strings.Join(got, "|"), err); got != want {
			t.Errorf("%q\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestRenderingLeavesTheStopAlone(t *testing.T) {
	r := phraseRunner(t, "a:([max(1, 2) > $n]x|[1 / 0 > 1]y)", "[let $n = 5]\nfirst [$n]\nsecond")
	if err := r.Start(""); err != nil {
		t.Fatal(err)
	}
	if got := textOrPlace(r.NewRound().Render("a", nil)); got != "division-by-zero@b.phrases:1" || r.Line().Text != "first 5" {
		t.Errorf("got %s at %q", got, r.Line().Text)
	}
	if err := r.Advance(); err != nil || r.Line().Text != "second" {
		t.Errorf("went on to %q, %v", r.Line().Text, err)
	}
}

func TestSelectorsDrawEvenlyAndAnew(t *testing.T) {
	const draws, phrases = 24_000, "a:@b@b\nb:{1|2|{3|4}}"
	round, twin := phraseRunner(t, phrases, "").NewRound(), phraseRunner(t, phrases, "").NewRound()
	counts := map[string]float64{}
	for range draws {
		text := textOrPlace(round.Render("a", nil))
		counts[text]++
		if text != textOrPlace(twin.Render("a", nil)) {
			t.Fatal("one seed gave two texts")
		}
	}
	shares := map[string]float64{"1": 1. / 3, "2": 1. / 3, "3": 1. / 6, "4": 1. / 6}
	for first, p := range shares {
		for second, q := range shares {
			if got, want := counts[first+second], draws*p*q; math.Abs(got-want) > 4*math.Sqrt(want) {
				t.Errorf("%s came %v times, want about %.0f", first+second, got, want)
			}
		}
	}
}

func BenchmarkPhrase(b *testing.B) {
	r := phraseRunner(b, "hit:$actor {bite$s|claw$s at} $target([$n > 3] hard). @hurt\nhurt:$target lose$s $n HP and clutch$es $target's side.", "")
	if err := r.SetVariable("n", dialogue.Int(5)); err != nil {
		b.Fatal(err)
	}
	nouns := dialogue.Nouns{"actor": namedNouns["Wolf"], "target": namedNouns["Ines"]}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := r.NewRound().Render("hit", nouns); err != nil {
			b.Fatal(err)
		}
	}
}

func TestPanicInAConditionLeavesTheStop(t *testing.T) {
	r := phraseRunner(t, "a:([max(1, boom()) > 0]x)", "first [1]\nsecond")
	if err := r.Start(""); err != nil {
		t.Fatal(err)
	}
	func() {
		defer func() { _ = recover() }()
		text, err := r.NewRound().Render("a", nil)
		t.Errorf("got %q, %v", text, err)
	}()
	if first, err := r.Line().Text, r.Advance(); first != "first 1" || err != nil || r.Line().Text != "second" {
		t.Errorf("went from %q to %q, %v", first, r.Line().Text, err)
	}
}
