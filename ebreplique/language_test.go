package ebreplique

import (
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ebreplique/replique/internal/testing/playtest"
)

func bilingual(lines ...string) []string {
	return []string{
		"main.rep", node(lines...), "replique.toml", "[languages]\ntranslations = ['fr']",
		"locale/fr.po", "msgctxt \"a\"\nmsgid \"One.\"\nmsgstr \"Un.\"\nmsgctxt \"b\"\nmsgid \"Go\"\nmsgstr \"Partir\"\nmsgctxt \"c\"\nmsgid \"Two.\"\nmsgstr \"<b>\"",
	}
}

// slowLocale holds back translations until open is closed, and counts them.
type slowLocale struct {
	gated
	reads atomic.Int32
}

func (s *slowLocale) Open(name string) (fs.File, error) {
	if !strings.HasSuffix(name, ".po") {
		return s.files.Open(name)
	}
	s.reads.Add(1)
	return s.gated.Open(name)
}

func (g *game) speak(language string) {
	g.t.Helper()
	g.SetLanguage(language)
	if g.Wait() != nil {
		g.t.Fatal(g.Wait())
	}
}

func TestALanguageLoadsWhenUsedAndHoldsUpNoUpdate(t *testing.T) {
	files := &slowLocale{gated: gated{playtest.Folder(bilingual("One. #id:a", "-> Go #id:b", "-> Stay")...), make(chan struct{})}}
	g := gameOn(t, files, "main.rep")
	g.speak("en")
	g.main.Start("")
	g.expect("One.")
	token, other := g.main.Token(), g.Attach(nil, "main.rep", nil)
	if files.reads.Load() > 0 {
		t.Error("a language was read that nobody asked for")
	}
	g.SetLanguage("fr-CA")
	other.Start("")
	g.expect()
	close(files.open)
	g.speak("fr-CA")
	g.expect("Un. (translated)", "Un.")
	if !token.Valid() || g.Language() != "fr" || g.LanguagePending() {
		t.Errorf("the token is %v, and the language %s", token.Valid(), g.Language())
	}
	other.Detach()
	g.speak("en")
	g.Update()
	g.speak("fr")
	g.Update()
	g.Advance(token)
	g.Update()
	for group := range g.Choices() {
		if group.Choices[0].Text != "Partir" || files.reads.Load() != 1 {
			t.Errorf("got %v after %d reads", group.Choices, files.reads.Load())
		}
		return
	}
	t.Error("no choices came")
}

func TestALanguageSetBeforeLoadingIsTheFirstShown(t *testing.T) {
	g, finish := loadingGame(t, bilingual("One. #id:a", "Two. #id:c")...)
	g.SetLanguage("fr")
	g.main.Start("")
	g.expect()
	finish()
	g.speak("fr")
	g.expect("Un.")
	g.next("Two.")
	if g.logged("fr.po:9:9: error[broken-translation]") != 1 {
		t.Errorf("the log has %s", g.log)
	}
}

func TestAnUnknownLanguageChangesNothing(t *testing.T) {
	g := loadedGame(t, bilingual("One. #id:a")...)
	g.speak("fr")
	g.Update()
	g.speak("fe")
	g.main.Start("")
	g.Update()
	if err := g.failure(); err.Code != "unknown-language" || !strings.Contains(err.Message, "did you mean `fr`") || g.Language() != "fr" || !g.main.Token().Valid() {
		t.Errorf("got %v, in %s", err, g.Language())
	}
}

func TestAnEditedTranslationShowsAtOnce(t *testing.T) {
	files := bilingual("One. #id:a")
	g := loadedGame(t, files...)
	g.speak("fr")
	g.main.Start("")
	g.expect("Un.")
	files[len(files)-1] = strings.Replace(files[len(files)-1], "Un.", "Une.", 1)
	g.source.ReloadFrom(playtest.Folder(files...), ".")
	if err := g.Wait(); err != nil {
		t.Fatal(err)
	}
	g.expect("Une. (reloaded)")
}

func TestThePluginMarksWhatIsRead(t *testing.T) {
	g := loadedGame(t, "main.rumor", "say \"Passing.\" no_wait\nsay \"One.\"\nchoice \"A\":\nchoice \"B\":\nchoose\nsay \"Dropped.\"\nsay \"Dropped too.\"")
	marks := g.ReadMarks()
	g.main.Start("")
	g.Update()
	before := g.saved()
	for _, step := range []struct {
		do   func()
		want int
	}{
		{func() {}, 1}, {func() { g.Advance(g.main.Token()) }, 2}, {func() { g.Select(g.main.Token(), 7) }, 2},
		{func() { g.Select(g.main.Token(), 1) }, 3}, {g.main.FastForward, 3}, {func() { _ = g.Load(before) }, 3},
	} {
		step.do()
		g.Update()
		if marks.Len() != step.want {
			t.Fatalf("got %d marks, want %d", marks.Len(), step.want)
		}
	}
	if stop, _ := g.main.Current(); !marks.Has(stop.Line.Speech) {
		t.Errorf("%q is not marked after a load", stop.Line.Text)
	}
}
