//go:build !js

package main

import (
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/tinne26/etxt"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/ui"
)

// newLabel returns a label that shows each text whole.
func newLabel(fonts ...*ui.Font) *ui.Label {
	label := ui.NewLabel(&ui.LabelOptions{Theme: ui.Theme{Fonts: fonts, TextSize: textSize}, Settings: &ui.Settings{Instant: true}})
	label.Bounds = image.Rect(textLeft, textTop, textLeft+textWidth, screenHeight)
	return label
}

// compareBox prints the row for 300 characters of a story that stay on the screen: ours with a wave, etxt's plain.
func compareBox(seed uint64, out table) act {
	const frames, batch = 200, 10
	words := strings.NewReplacer("\n", " ", ":", ",").Replace(must(storygen.New("lines", sizes[0], seed)).Transcript)
	text := strings.TrimSpace(string([]rune(words)[:300]))
	label := newLabel()
	label.Set(speeches("en", "<wave>"+text+"</wave>")[0])

	peer := etxt.NewRenderer()
	peer.Utils().SetCache8MiB()
	peer.SetFont(must(sfnt.Parse(goregular.TTF)))
	peer.SetSize(textSize)

	draws := [2]func(*ebiten.Image){
		func(screen *ebiten.Image) { label.Update(); label.Draw(screen) },
		func(screen *ebiten.Image) { peer.DrawWithWrap(screen, text, textLeft, textTop+textSize, textWidth) },
	}
	var times [2][]float64
	return func(screen *ebiten.Image) bool {
		for side, draw := range draws {
			took := nanoseconds(func() {
				for range batch {
					draw(screen)
				}
			})
			times[side] = append(times[side], took/batch)
		}
		if len(times[0]) < frames {
			return false
		}
		out.print(comparison{name: "box", unit: "ns/frame", goal: 12}, result{1, median(times[0]), median(times[1])})
		return true
	}
}
