//go:build !js

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/dialogue"
)

const (
	screenWidth, screenHeight = 800, 450
	textLeft, textTop         = 20, 20
	textWidth                 = 600
	textSize                  = 18
)

// compareDrawing prints the rows that need a running game. They time the calls, but not the GPU.
func compareDrawing(wanted func(string) bool, seed uint64, out table) {
	if *firstSample != "" {
		sampleFirstLine(*firstSample, seed)
		return
	}
	rows := slices.DeleteFunc([]string{"box", "fresh", "first"}, func(name string) bool { return !wanted(name) })
	if len(rows) == 0 {
		return
	}
	if ebiten.Monitor() == nil {
		underXvfb(rows)
		return
	}
	var acts []act
	if wanted("box") {
		acts = append(acts, compareBox(seed, out))
	}
	if wanted("fresh") {
		acts = append(acts, compareFresh(seed, out))
	}
	runGame(acts...)
	if wanted("first") {
		compareFirst(out)
	}
}

// underXvfb has a copy of this program print some rows, since only a running game draws for real.
func underXvfb(rows []string) {
	if os.Getenv("DISPLAY") != "" {
		check(errors.New("the rows for drawing need a display, and $DISPLAY names none that works"))
	}
	args := append([]string{"-a", must(os.Executable())}, os.Args[1:]...)
	again := exec.Command("xvfb-run", append(args, "-only", strings.Join(rows, ","), "-header=false")...)
	again.Stdout, again.Stderr = os.Stdout, os.Stderr
	if err := again.Run(); err != nil {
		check(errors.Join(errors.New("the rows for drawing need a display, or xvfb-run"), err))
	}
}

// An act draws one frame at each call, until it is done.
type act func(screen *ebiten.Image) (done bool)

// runGame plays some acts in turn. Ebitengine lets a process call it once.
func runGame(acts ...act) {
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetWindowSize(screenWidth, screenHeight)
	check(ebiten.RunGameWithOptions(&drawingGame{acts}, &ebiten.RunGameOptions{InitUnfocused: true}))
}

type drawingGame struct{ acts []act }

func (g *drawingGame) Update() error {
	if len(g.acts) == 0 {
		return ebiten.Termination
	}
	return nil
}

func (g *drawingGame) Draw(screen *ebiten.Image) {
	if len(g.acts) > 0 && g.acts[0](screen) {
		g.acts = g.acts[1:]
	}
}

func (*drawingGame) Layout(int, int) (int, int) { return screenWidth, screenHeight }

func nanoseconds(work func()) float64 {
	start := time.Now()
	work()
	return float64(time.Since(start))
}

// speeches plays some lines of a script in a language, and returns them as a game is given them.
func speeches(language string, lines ...string) (said []dialogue.Speech) {
	r := loadStory(fstest.MapFS{
		scriptName:      {Data: []byte(":= start\n" + strings.Join(lines, "\n") + "\n---\n")},
		"replique.toml": {Data: fmt.Appendf(nil, "[languages]\nsource = %q\n", language)},
	}).NewRunner(scriptName, nil)
	check(r.Start(""))
	for range lines {
		said = append(said, r.Line().Speech)
		check(r.Advance())
	}
	return said
}
