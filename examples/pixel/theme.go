package main

import (
	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/ui"
)

func newTheme() ui.Theme {
	theme := ui.PixelTheme(ui.FontOfFace(bitmapfont.Face))
	theme.Buttons = ui.History | ui.Auto | ui.Skip
	theme.Speakers = map[string]ui.Speaker{
		"Guard": {Color: art.Color(0x9fd3f5), Portrait: portrait(art.Guard)},
		"Pim":   {Color: art.Color(0xf9b5c8), Portrait: portrait(art.Baker)},
		"Rook":  {Color: art.Color(0xffab5e), Portrait: portrait(art.Fisher)},
	}
	return theme
}

// portrait returns a face in its own 32x32 pixels, which the art enlarges for other examples.
func portrait(look art.Look) *ebiten.Image {
	large, small := look.Portrait(art.Calm), ebiten.NewImage(32, 32)
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(32/float64(large.Bounds().Dx()), 32/float64(large.Bounds().Dy()))
	small.DrawImage(large, &options)
	return small
}
