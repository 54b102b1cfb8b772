package check_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/runner"
)

// loadTexts loads a project from names and texts in turn.
func loadTexts(tb testing.TB, texts ...string) *dialogue.Project {
	tb.Helper()
	return playtest.LoadBroken(tb, playtest.Folder(texts...))
}

func linkChain(length int, last string) string {
	var text strings.Builder
	for i := range length {
		fmt.Fprintf(&text, "p%d:$actor {wait$s|@p%d}([$n > 1] here).\n", i, i+1)
	}
	return fmt.Sprintf("%sp%d:%s", &text, length, last)
}

func TestPhraseChecks(t *testing.T) {
	const caller = ":= start\n[phrase(hit)] [phrase($key)]\n[phrase(hitt)]\n---"
	for _, c := range []struct {
		files []string
		want  string
	}{
		{[]string{"a.phrases", "a:@b @c @c\nc:@b", "b.PHRASES", "b:x"}, ""},
		{[]string{"a.phrases", "hit:x\nb:{x|([false]@hitt)} @nor"}, "a.phrases:2 error phrase-unknown-link @hit"},
		{[]string{"a.phrases", "a:@b\nb:{"}, "a.phrases:2 error phrase-unbalanced"},
		{[]string{"a.phrases", "in:@c\nb:{x|@c}\nc:@d @b\nd:@b\ne:@e"}, "a.phrases:2 error phrase-link-cycle|a.phrases:5 error phrase-link-cycle"},
		{[]string{"a.phrases", "a:@b", "b.phrases", "b:@a"}, "a.phrases:1 error phrase-link-cycle"},
		{[]string{"a.phrases", "a:@a @none"}, "a.phrases:1 error phrase-unknown-link"},
		{[]string{"a.phrases", linkChain(20_000, "@p0")}, "a.phrases:1 error phrase-link-cycle"},
		{[]string{"a.phrases", "a:@a\na:x", "b.phrases", "a:y\na:("}, "a.phrases:2 warning phrase-duplicate-key|b.phrases:1 warning phrase-duplicate-key|b.phrases:2 error phrase-unbalanced"},
		{[]string{"a.phrases", "hit:x", "m.rep", caller}, "m.rep:3 warning phrase-unknown-key hit"},
		{[]string{"m.rumor", `say phrase("hit")`}, "m.rumor:1 warning phrase-unknown-key"},
		{[]string{"m.rep", caller, "replique.toml", "[functions]\nphrase = 1"}, ""},
		{[]string{"a.phrases", "\nhit:x\nhitt:y", "m.rep", caller, "replique.toml", "[languages]\nsource = 'de'"},
			"a.phrases:2 warning phrase-english-only|m.rep:2 warning phrase-english-only"},
		{[]string{"a.phrases", "a:x", "replique.toml", "[languages]\nsource = 'en-GB'"}, ""},
		{[]string{"a.phrases", "a:([prise() > 1]x)\nb:([price(1) > 1]x)", "replique.toml", "[functions]\nprice = 0"},
			"a.phrases:1 warning unknown-function price|a.phrases:2 warning wrong-arity"},
		{[]string{"m.rumor", "say 1 no_wait\nchoose\nsay _choice() + null", "replique.toml", "speakers = ['A']\n[tags]\nsad = {}\n[variables]\nn = 1"}, ""},
	} {
		var got []string
		for _, d := range loadTexts(t, c.files...).Diagnostics() {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s:%d %s %s %s", d.File, d.Line, d.Severity, d.Code, d.Replacement)))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%.80q\n got %q\nwant %s", c.files, got, c.want)
		}
	}
}

func TestBrokenPhrasesDisableOnlyTheirFile(t *testing.T) {
	loaded := loadTexts(t, "a.phrases", "fine:fine\nvia:@lost", "b.phrases", "lost:x\nbad:{", "m.rumor", "")
	round := runner.NewStory(loaded, nil).NewRunner("", nil).NewRound()
	if text, err := round.Render("fine", nil); text != "Fine" {
		t.Errorf("got %q, %v", text, err)
	}
	_, err := round.Render("via", nil)
	if failure, _ := errors.AsType[*dialogue.Error](err); failure == nil || failure.Code != "broken-script" || len(failure.Diagnostics) != 1 {
		t.Errorf("got %v", err)
	}
	if files := loaded.Files(); !slices.Equal(files, []string{"m.rumor"}) {
		t.Errorf("the scripts are %q", files)
	}
}

func BenchmarkLoadPhrases(b *testing.B) {
	for _, lines := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			text := linkChain(lines, "x")
			for b.Loop() {
				loadTexts(b, "a.phrases", text)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lines), "ns/line")
		})
	}
}
