//go:build !js

package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/text/language"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui"
)

var firstSample = flag.String("first-sample", "", "time only the first line of this `SCRIPT,SIDE,ROUND`, as the row first has its copies do")

// A reading is some lines of prose, in the form that each side takes. text/v2
// does not break rows, so it is given them broken, while the label breaks its own.
type reading struct {
	prose
	broken []string
	said   []dialogue.Speech
}

func newReading(script, lines int, seed, round uint64) *reading {
	random := rand.New(rand.NewPCG(seed, round))
	r := &reading{prose: scripts[script](random)}
	r.broken = r.lines(random, lines)
	var whole []string
	for _, line := range r.broken {
		whole = append(whole, strings.ReplaceAll(line, "\n", ""))
	}
	r.said = speeches(r.language, whole...)
	return r
}

// A lineSide parses the font, as a game does while it loads, and returns a way to put a line on the screen.
type lineSide func(*reading) func(screen *ebiten.Image, line int)

var lineSides = [2]lineSide{labelSide, textSide}

func labelSide(r *reading) func(*ebiten.Image, int) {
	font := must(ui.ParseFont(r.font))
	var label *ui.Label
	return func(screen *ebiten.Image, line int) {
		if label == nil {
			label = newLabel(font) // here, so that what it sets up counts in the first line
		}
		label.Set(r.said[line])
		label.Update()
		label.Draw(screen)
	}
}

func textSide(r *reading) func(*ebiten.Image, int) {
	source := must(text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(r.font)))[0]
	face := &text.GoTextFace{Source: source, Size: textSize, Language: language.MustParse(r.language)}
	var options text.DrawOptions
	options.GeoM.Translate(textLeft, textTop)
	options.LineSpacing = textSize * 1.45
	return func(screen *ebiten.Image, line int) { text.Draw(screen, r.broken[line], face, &options) }
}

// compareFresh prints the row for a new line, for each script in turn. Each side has
// frames of its own, so that neither warms the processor's caches for the other.
func compareFresh(seed uint64, out table) act {
	const linesInRound, lines = 30, 30 * rounds
	var (
		results []result
		shows   [2]func(*ebiten.Image, int)
		times   [rounds][2]float64
		frame   int
	)
	return func(screen *ebiten.Image) bool {
		if frame == 0 {
			r := newReading(len(results), lines, seed, 0)
			shows = [2]func(*ebiten.Image, int){labelSide(r), textSide(r)}
			clear(times[:])
		}
		line, side := frame/2, frame%2
		times[line/linesInRound][side] += nanoseconds(func() { shows[side](screen, line) }) / linesInRound
		frame = (frame + 1) % (2 * lines)
		if frame == 0 {
			ours, peer := medianRound(times)
			results = append(results, result{lines, ours, peer})
		}
		if len(results) < len(scripts) {
			return false
		}
		out.print(comparison{name: "fresh", unit: "ns/frame", goal: 3}, results...)
		return true
	}
}

// compareFirst prints the row for a game's first line. Nothing may be warm, so each sample is a new process.
func compareFirst(out table) {
	var results []result
	for script := range scripts {
		var times [rounds][2]float64
		for round := range times {
			for side := range lineSides {
				sample := exec.Command(must(os.Executable()), os.Args[1:]...)
				sample.Args = append(sample.Args, "-only=first", "-header=false", fmt.Sprintf("-first-sample=%d,%d,%d", script, side, round))
				sample.Stderr = os.Stderr
				times[round][side] = must(strconv.ParseFloat(string(must(sample.Output())), 64))
			}
		}
		ours, peer := medianRound(times)
		results = append(results, result{1, ours, peer})
	}
	out.print(comparison{name: "first", unit: "ns/frame", goal: 1}, results...)
}

// sampleFirstLine runs a game that shows a few frames of a background and then a line, and prints the line's time.
func sampleFirstLine(sample string, seed uint64) {
	var script, side int
	var round uint64
	must(fmt.Sscanf(sample, "%d,%d,%d", &script, &side, &round))
	show := lineSides[side](newReading(script, 1, seed, round))
	runtime.GC()
	background, framesLeft := ebiten.NewImage(16, 16), 3
	runGame(func(screen *ebiten.Image) bool {
		screen.DrawImage(background, nil)
		framesLeft--
		if framesLeft == 0 {
			fmt.Print(nanoseconds(func() { show(screen, 0) }))
		}
		return framesLeft == 0
	})
}
