package main

import (
	"image"
	"os"
	"regexp"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/fit"
)

func loadProject(t *testing.T) *dialogue.Project {
	project, err := assets.Load(files, "dialogue").Wait()
	if err != nil {
		t.Fatal(err)
	}
	return project
}

func TestTheTextFitsInEveryLanguage(t *testing.T) {
	project, theme := loadProject(t), newTheme()
	place := func(speech dialogue.Speech) fit.Place {
		switch file, _, _ := speech.Position(); {
		case file == "signs.rep":
			return fit.Elsewhere
		case file == "barks.rep":
			return fit.InBubble
		case theme.Speakers[speech.Speaker].Portrait != nil:
			return fit.BesidePortrait
		}
		return fit.InBox
	}
	for screen, pages := range map[image.Point]int{{640, 360}: 1, {1920, 1080}: 1, {360, 640}: 2} {
		fit.Test(t, project, fit.Options{Metrics: theme.Metrics(), Screen: screen, Pages: pages, Place: place})
	}
}

// A line's Language is that of its translation only if it has one that is usable and up to date.
func TestEveryLineIsTranslated(t *testing.T) {
	project := loadProject(t)
	if len(project.Languages()) != 5 {
		t.Fatalf("the languages are %v", project.Languages())
	}
	for _, language := range project.Languages() {
		fit.Test(t, project, fit.Options{
			Metrics: new(newTheme()).Metrics(), Screen: image.Pt(640, 360), Languages: []string{language},
			Place: func(speech dialogue.Speech) fit.Place {
				if speech.Language() != language {
					t.Errorf("%q is not in %s", speech.Text, language)
				}
				return fit.Elsewhere
			},
		})
	}
	// That leaves the speakers' names, and the term.
	for _, language := range project.Languages()[1:] {
		file, err := os.ReadFile("dialogue/locale/" + language + ".po")
		if names := regexp.MustCompile(`msgctxt "speaker"\s+msgid ".+"\s+msgstr ".+"`).FindAll(file, -1); err != nil || len(names) != len(newTheme().Speakers) {
			t.Errorf("%s names %d speakers: %v", language, len(names), err)
		}
		if !regexp.MustCompile(`msgctxt "term"\s+msgid "honey bun"\s+msgstr ".+"`).Match(file) {
			t.Errorf("%s lacks the term", language)
		}
	}
}

// keepStorageApart sends what the game stores to a folder of the test's.
func keepStorageApart(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, folder)
	}
}

func TestTheLanguageIsRememberedAndMovesNoButton(t *testing.T) {
	keepStorageApart(t)
	screen := ebiten.NewImage(360, 640)
	var first []image.Rectangle
	for _, want := range loadProject(t).Languages() {
		talk := ebreplique.New(assets.Load(files, "dialogue"))
		restoreLanguage(talk)
		g := newGame(talk)
		if err := talk.Wait(); err != nil || talk.Language() != want {
			t.Fatalf("it starts in %s, want %s: %v", talk.Language(), want, err)
		}
		_ = g.Update()
		g.hud.draw(screen)
		for i, b := range g.hud.buttons {
			first = append(first, b.Bounds)
			if b.Bounds != first[i] || b.Bounds.Empty() {
				t.Errorf("in %s, button %d is at %v, and not %v", want, i, b.Bounds, first[i])
			}
		}
		g.nextLanguage()
	}
}

func TestTheLanguageChangesInTheMiddleOfALine(t *testing.T) {
	keepStorageApart(t)
	g := newGame(ebreplique.New(assets.Load(files, "dialogue")))
	if err := g.talk.Wait(); err != nil {
		t.Fatal(err)
	}
	*g.box.Settings = ui.Settings{Speed: 20}
	g.villagers[0].conversation.Start("start")
	for len(g.box.Text()) < len("Tonight is Lantern") {
		_ = g.Update()
	}
	for _, start := range []string{"^Ce soir", "^Сегодня", "^今夜", "^الليلة", "^Tonight"} {
		g.nextLanguage()
		for g.talk.LanguagePending() {
			g.talk.Update()
		}
		_ = g.Update()
		if !regexp.MustCompile(start).MatchString(g.box.Text()) || !g.box.Typing() {
			t.Errorf("the box shows %q, and Typing is %v", g.box.Text(), g.box.Typing())
		}
	}
}
