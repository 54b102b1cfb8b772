// Package window opens the window of an example, and prints its dialogue as it plays.
package window

import (
	"fmt"
	"image"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ebreplique"
)

// Game is an [ebiten.Game] less its Layout, which by default gives the screen as many pixels as the window, so that text is sharp.
type Game interface {
	Update() error
	Draw(screen *ebiten.Image)
}

// Options describes an example.
type Options struct {
	Title string
	// Screen is the size of a pixel-art game, which the window enlarges. By default the screen follows the window.
	Screen image.Point
	// Talk is the plugin whose messages are printed.
	Talk *ebreplique.Plugin
	// Play is what follows `replique play` to give the same dialogue in a terminal.
	Play string
}

// Run runs a game until its window is closed.
func Run(game Game, options Options) {
	if ebiten.Monitor() == nil {
		fmt.Fprintf(os.Stderr, "There is no display to open a window on. To play this dialogue in the terminal, run from the repository's root:\n\n\tgo run ./cmd/replique play %s\n", options.Play)
		os.Exit(1)
	}
	setTitle(options.Title)
	ebiten.SetWindowSize(960, 540)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(frame{game, options.Talk, options.Screen}); err != nil {
		log.Fatal(err)
	}
}

// Replay starts again, from the top of its script, each dialogue that the last update has completed.
func Replay(talk *ebreplique.Plugin) {
	for end := range talk.Finished() {
		if end.Ending == ebreplique.Completed {
			end.Runner.Start("")
		}
	}
}

type frame struct {
	Game
	talk   *ebreplique.Plugin
	screen image.Point
}

func (f frame) Update() error {
	err := f.Game.Update()
	for message := range f.talk.Messages() {
		echo(message)
	}
	return err
}

func (f frame) Layout(width, height int) (int, int) {
	if f.screen != (image.Point{}) {
		return f.screen.X, f.screen.Y
	}
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil { // the last one may be unplugged
		scale = monitor.DeviceScaleFactor()
	}
	// A page that is zoomed out has a scale under 1, and Ebitengine panics at a size of 0.
	return max(int(float64(width)*scale), 1), max(int(float64(height)*scale), 1)
}

// echo prints a message after its runner's key. The tests of the examples follow the play by it.
func echo(m ebreplique.Message) {
	var text string
	switch m.Kind {
	case ebreplique.LineMessage:
		text = m.Line.Text
		if m.Line.SpeakerName != "" {
			text = m.Line.SpeakerName + ": " + text
		}
	case ebreplique.ChoicesMessage:
		for _, choice := range m.Group.Choices {
			if choice.Available {
				text += "-> " + choice.Text + "  "
			}
		}
	case ebreplique.CommandMessage:
		text = fmt.Sprint(">> ", m.Command.Name, m.Command.Args)
	case ebreplique.FinishedMessage:
		text = "(" + m.Ending.String() + ")"
	default:
		return
	}
	if m.Cause != ebreplique.Played {
		text += " (" + m.Cause.String() + ")"
	}
	fmt.Printf("[%s] %s\n", m.Runner.Key(), text)
}
