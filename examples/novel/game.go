package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/layout"
	"github.com/ebreplique/replique/ui/scene"
	"github.com/ebreplique/replique/ui/scene/sound"
	"github.com/ebreplique/replique/ui/voice"
)

type game struct {
	name string
	talk *ebreplique.Plugin
	// The menus are a script too. So are the heading above them and the button that opens them.
	story, menu, heading, button *ebreplique.Runner

	stage        *scene.Stage
	speakers     *sound.Player
	voices       *voice.Player
	voiced       bool
	box, menuBox *ui.Box
	headingLabel *ui.Label
	buttonSign   *window.Sign

	settings settings
	// ticksAtStop is how long the story has stood still.
	ticksAtStop int
	// later is what a command has left to be done once the plugin's update is over.
	later func()
}

func newGame(files fs.FS) (*game, error) {
	talk := ebreplique.New(assets.Load(files, "."))
	if err := talk.Wait(); err != nil {
		return nil, err
	}
	fonts, err := readFonts(files)
	if err != nil {
		return nil, err
	}
	if !talk.Variable("game").IsSet() {
		return nil, errors.New(`replique.toml needs game = "Your title", under [variables]`)
	}
	g := &game{name: talk.Variable("game").String(), talk: talk}
	g.story = talk.Attach(nil, "main.rep", &ebreplique.RunnerOptions{Rewind: 500})
	g.menu = talk.Attach(nil, "menu.rep", &ebreplique.RunnerOptions{Transient: true, Key: "menu"})
	g.heading = talk.Attach(nil, "menu.rep", &ebreplique.RunnerOptions{Transient: true, Key: "heading"})
	g.button = talk.Attach(nil, "menu.rep", &ebreplique.RunnerOptions{Transient: true, Key: "button"})
	isStory := func(r *ebreplique.Runner) bool { return r == g.story }

	_, err = fs.Stat(files, "voice")
	g.voices, g.voiced = voice.New(talk, files, nil), err == nil
	devices := ui.NewDevices()
	devices.Keys[ebiten.KeyBackspace] = ui.Back
	devices.Buttons[ebiten.StandardGamepadButtonFrontTopLeft] = ui.Back
	g.box = ui.NewBox(talk, &ui.BoxOptions{
		Theme:  ui.Theme{Fonts: fonts, Background: color.NRGBA{0x14, 0x16, 0x28, 0xe0}, Buttons: ui.History | ui.Auto | ui.Skip | ui.Back},
		Filter: isStory, Input: devices, HoldAuto: g.voices.Speaking,
		Claims: func(at image.Point) bool { return at.In(g.buttonArea()) },
	})
	talk.Command("page_mode", g.box.SetPageMode, ebreplique.Reversible)
	talk.Command("ask", g.box.Ask, ebreplique.Resumable, ebreplique.Reversible)
	g.stage = scene.New(talk, files, &scene.Options{Settings: g.box.Settings, Filter: isStory})
	g.speakers = sound.New(talk, g.stage, &sound.Options{Voices: g.voices})

	g.menuBox = ui.NewBox(talk, &ui.BoxOptions{
		Theme: ui.Theme{Fonts: fonts}, Key: "menu", HistoryLimit: -1, ChoiceDelay: 0.1,
		Filter: func(r *ebreplique.Runner) bool { return r == g.menu },
	})
	g.headingLabel = ui.NewLabel(&ui.LabelOptions{Theme: ui.Theme{Fonts: fonts}, Align: layout.AlignCenter, Settings: &ui.Settings{Instant: true}})
	g.buttonSign = window.NewSign(ui.Theme{Fonts: fonts})
	g.registerMenus()
	g.showTitle()
	return g, nil
}

// readFonts reads the folder fonts, which a story needs only beyond Latin, Greek and Cyrillic.
func readFonts(files fs.FS) (fonts []*ui.Font, err error) {
	names, _ := fs.Glob(files, "fonts/*.[otOT][tT][fF]")
	for _, name := range names {
		file, _ := fs.ReadFile(files, name) // it is embedded
		font, err := ui.ParseFont(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		fonts = append(fonts, font)
	}
	return fonts, nil
}

func (g *game) Update() error {
	g.box.Update()
	g.menuBox.Update()
	at, pointed := window.Pointed()
	escapes := window.KeyJustPressed(ebiten.KeyEscape) || window.ButtonJustPressed(ebiten.StandardGamepadButtonCenterRight)
	if !g.box.TookInput() && (escapes || pointed && at.In(g.buttonArea()) && !g.menu.Running()) {
		g.toggleMenu()
	}
	g.story.SetSuspended(g.menu.Running())
	if !g.button.Running() { // a load stops it
		g.button.Start("button")
	}
	g.talk.Update()
	g.stage.Update()
	if g.voiced {
		g.voices.Update()
	}
	g.speakers.Update()

	for line := range g.talk.Lines() {
		switch line.Runner {
		case g.heading:
			g.headingLabel.Set(line.Speech)
		case g.button:
			g.buttonSign.Set(line.Speech)
		}
	}
	g.autosave()
	if later := g.later; later != nil {
		g.later = nil
		later()
	} else if !g.story.Running() && !g.menu.Running() {
		g.showTitle()
	}
	return nil
}

// buttonArea is larger than the button looks, for a finger's sake.
func (g *game) buttonArea() image.Rectangle {
	return g.buttonSign.Bounds.Inset(-g.buttonSign.Bounds.Dy() / 2)
}

func (g *game) Draw(screen *ebiten.Image) {
	g.stage.Draw(screen)
	g.box.Draw(screen)
	if !g.menu.Running() {
		if _, prompts := g.box.Prompt(); !prompts && !g.box.HistoryOpen() {
			g.buttonSign.Draw(screen, image.Pt(window.Gap(screen), window.Gap(screen)))
		}
		return
	}
	size := screen.Bounds().Size()
	g.headingLabel.Bounds = image.Rect(0, size.Y/16, size.X, size.Y/2)
	shaded := screen.Bounds()
	if !g.story.Running() { // the title's picture shows, but may be too pale behind the heading
		width, height := g.headingLabel.Size()
		corner := image.Pt((size.X-int(width))/2, g.headingLabel.Bounds.Min.Y)
		gap := window.Gap(screen)
		shaded = image.Rect(-3*gap, -gap, int(width)+3*gap, int(height)+gap).Add(corner)
	}
	vector.FillRect(screen, float32(shaded.Min.X), float32(shaded.Min.Y), float32(shaded.Dx()), float32(shaded.Dy()), color.RGBA{A: 0x90}, false)
	g.headingLabel.Draw(screen)
	g.menuBox.Draw(screen)
}
