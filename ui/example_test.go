package ui_test

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"os"
	"testing/fstest"

	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
)

func load(script string) *ebreplique.Plugin {
	talk := ebreplique.New(assets.Load(fstest.MapFS{"main.rep": {Data: []byte(script)}}, "."))
	if err := talk.Wait(); err != nil {
		log.Fatal(err)
	}
	return talk
}

type Game struct {
	talk *ebreplique.Plugin
	box  *ui.Box
}

func (g *Game) Update() error {
	g.box.Update()
	g.talk.Update()
	return nil
}

func (g *Game) Draw(screen *ebiten.Image) { g.box.Draw(screen) }

// Layout asks for one pixel of the screen for each of the device's, so that text is sharp.
func (g *Game) Layout(width, height int) (int, int) {
	g.box.Scale = ebiten.Monitor().DeviceScaleFactor()
	return int(float64(width) * g.box.Scale), int(float64(height) * g.box.Scale)
}

func Example() {
	talk := load(":= start\nMira: The ferry leaves at <b>dawn</b>.\n---\n")
	talk.Attach(nil, "main.rep", nil).Start("start")
	game := &Game{talk, ui.NewBox(talk, nil)}

	for range 60 { // In a game: ebiten.RunGame(game)
		if err := game.Update(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.box.Text())
	// Output: The ferry leaves at dawn.
}

// A test, a replay or another input library can stand in for the devices.
func ExampleInput() {
	talk := load(":= start\n-> Pay\n    Welcome aboard.\n-> Swim\n    Good luck.\n---\n")
	talk.Attach(nil, "main.rep", nil).Start("start")

	var held ui.Action
	box := ui.NewBox(talk, &ui.BoxOptions{
		Settings: &ui.Settings{Instant: true},
		Input:    ui.InputFunc(func() ui.Controls { return ui.Controls{Held: held} }),
	})
	for _, held = range []ui.Action{0, 0, ui.Down, ui.Confirm, 0} {
		box.Update()
		talk.Update()
	}
	fmt.Println(box.Text())
	// Output: Good luck.
}

func ExampleNewDevices() {
	talk := load(":= start\nHello.\n---\n")
	devices := ui.NewDevices()
	devices.Keys[ebiten.KeyE] = ui.Confirm
	delete(devices.Keys, ebiten.KeyH)
	box := ui.NewBox(talk, &ui.BoxOptions{Input: devices})
	box.Update()
}

func ExampleTheme() {
	font := func(path string) *ui.Font {
		file, err := os.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		parsed, err := ui.ParseFont(file)
		if err != nil {
			log.Fatal(err)
		}
		return parsed
	}
	calm, angry, frame := ebiten.NewImage(96, 96), ebiten.NewImage(96, 96), ebiten.NewImage(24, 24)
	theme := ui.Theme{
		Fonts: []*ui.Font{font("NotoSans-Regular.ttf"), font("NotoSans-Bold.ttf"), font("NotoColorEmoji.ttf")},
		LanguageFonts: map[string][]*ui.Font{
			"ja": {font("NotoSansJP-Regular.ttf")},
			"zh": {font("NotoSansSC-Regular.ttf")},
		},
		Frame: &ui.NineSlice{Image: frame, Left: 8, Top: 8, Right: 8, Bottom: 8},
		Speakers: map[string]ui.Speaker{
			"Mira": {Color: color.RGBA{132, 227, 212, 255}, Portrait: calm, Moods: map[string]*ebiten.Image{"angry": angry}},
		},
	}
	ui.NewBox(load(":= start\nMira: No haggling! #angry\n---\n"), &ui.BoxOptions{Theme: theme}).Update()
}

func ExampleEffect() {
	theme := ui.Theme{Effects: map[string]ui.Effect{
		"pulse": func(g *ui.Glyph) { g.Scale = 1 + 0.1*math.Sin(6*g.Time+float64(g.Index)) },
	}}
	ui.NewBox(load(":= start\nIt is <pulse>alive</pulse>.\n---\n"), &ui.BoxOptions{Theme: theme}).Update()
}

func ExampleNewBubbles() {
	type Actor struct{ X, Y float64 }
	talk := load(":= start\nMove along.\n---\n")
	guard := talk.Attach(&Actor{X: 120, Y: 80}, "main.rep", nil)
	guard.Start("start")

	isBark := func(r *ebreplique.Runner) bool { return r == guard }
	box := ui.NewBox(talk, &ui.BoxOptions{Filter: func(r *ebreplique.Runner) bool { return !isBark(r) }})
	bubbles := ui.NewBubbles(talk, isBark, func(r *ebreplique.Runner, _ string) (x, y float64, visible bool) {
		actor := r.Entity().(*Actor)
		return actor.X, actor.Y - 16, true
	}, nil)

	for range 60 {
		box.Update()
		bubbles.Update()
		talk.Update()
	}
	fmt.Println(bubbles.Text(guard), box.IsOpen())
	// Output: Move along. false
}

func ExampleLabel() {
	label := ui.NewLabel(&ui.LabelOptions{Theme: ui.Theme{TextSize: 16}})
	label.Bounds = image.Rect(20, 20, 180, 70)
	label.Set(dialogue.Speech{Text: "Rows break at the label's width, and pages at its height."})

	for label.Advance() { // In a game: on each press, between Update and Draw
		if page, pages := label.Page(); !label.Typing() {
			fmt.Println("page", page+1, "of", pages)
		}
	}
	// Output:
	// page 1 of 2
	// page 2 of 2
}

func ExamplePixelTheme() {
	talk := load(":= start\nMira: Hello.\n---\n")
	talk.Attach(nil, "main.rep", nil).Start("start")
	blip := func(typed ui.Typed) { fmt.Print(typed.Text, " ") }

	theme := ui.PixelTheme(ui.FontOfFace(bitmapfont.Face))
	box := ui.NewBox(talk, &ui.BoxOptions{Theme: theme, OnType: blip})

	for range 60 {
		box.Update()
		talk.Update()
	}
	// Output: H e l l o .
}

func ExampleBox_SetPageMode() {
	talk := load(":= start\n>> page_mode(true)\nIt rained.\nNobody came.\n---\n")
	talk.Attach(nil, "main.rep", nil).Start("start")
	box := ui.NewBox(talk, &ui.BoxOptions{Settings: &ui.Settings{AutoAdvance: true}})
	talk.Command("page_mode", box.SetPageMode, ebreplique.Reversible)

	for box.Text() != "Nobody came." {
		box.Update()
		talk.Update()
	}
	fmt.Println(box.Page()[0].Text, box.Text())
	// Output: It rained. Nobody came.
}

func ExampleBoxOptions_claims() {
	talk := load(":= start\nMira: Hello.\n---\n")
	saveButton := image.Rect(4, 4, 60, 24)
	box := ui.NewBox(talk, &ui.BoxOptions{
		Theme:  ui.Theme{Buttons: ui.History | ui.Auto | ui.Skip | ui.Back},
		Claims: func(at image.Point) bool { return at.In(saveButton) },
	})
	box.Update()
}
