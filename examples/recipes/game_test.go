package recipes

import (
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
)

// game is a plugin and a box with no window, and the player who reads it.
type game struct {
	t    *testing.T
	talk *ebreplique.Plugin
	box  *ui.Box
	held ui.Action
}

// newGame loads one script from the page. Any warning fails the test.
func newGame(t *testing.T, script string, options *ui.BoxOptions) *game {
	page, err := os.ReadFile("../../docs/recipes.md")
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?s)```rep dialogue/" + script + "\r?\n(.*?)```").FindSubmatch(page)
	if block == nil {
		t.Fatalf("the page has no script %s", script)
	}
	var logged strings.Builder
	t.Cleanup(func() {
		if logged.Len() > 0 {
			t.Error(logged.String())
		}
	})
	scripts := assets.Load(fstest.MapFS{script: {Data: block[1]}}, ".")
	g := &game{t: t, talk: ebreplique.NewWithOptions(scripts, &ebreplique.Options{Logger: slog.New(slog.NewTextHandler(&logged, nil))})}
	if err := g.talk.Wait(); err != nil {
		t.Fatal(err)
	}
	if options == nil {
		options = &ui.BoxOptions{}
	}
	options.Input = ui.InputFunc(func() ui.Controls { return ui.Controls{Held: g.held} })
	g.box = ui.NewBox(g.talk, options)
	return g
}

func (g *game) wait(ticks int) {
	for range ticks {
		g.box.Update()
		g.talk.Update()
	}
}

// settle waits long enough for a line to be typed, and for choices to take a press.
func (g *game) settle() { g.wait(120) }

func (g *game) press(action ui.Action) {
	g.held = action
	g.wait(1)
	g.held = 0
	g.wait(1)
}

func (g *game) reads(text string) {
	g.t.Helper()
	g.settle()
	if g.box.Text() != text {
		g.t.Fatalf("the box reads %q, not %q", g.box.Text(), text)
	}
}

func (g *game) readsToTheEnd(texts ...string) {
	g.t.Helper()
	for _, text := range texts {
		g.reads(text)
		g.press(ui.Confirm)
	}
	g.isOver()
}

func (g *game) isOver() {
	g.t.Helper()
	g.settle()
	if g.box.IsOpen() {
		g.t.Fatalf("the box is still open, and reads %q", g.box.Text())
	}
}

// picks goes on from a question, and then picks a choice.
func (g *game) picks(text string) {
	g.t.Helper()
	g.press(ui.Confirm)
	g.settle()
	for _, choice := range g.box.Choices() {
		if choice.Text == text {
			g.press(ui.Confirm)
			return
		}
		g.press(ui.Down)
	}
	g.t.Fatalf("no choice reads %q", text)
}

func (g *game) save() []byte {
	g.t.Helper()
	save, err := g.talk.Save()
	if err != nil {
		g.t.Fatal(err)
	}
	return save
}

func (g *game) load(save []byte) {
	g.t.Helper()
	if err := g.talk.Load(save); err != nil {
		g.t.Fatal(err)
	}
	g.settle()
}
