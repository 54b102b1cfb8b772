package ui

import (
	"image/color"

	"golang.org/x/image/font/basicfont"

	"github.com/ebreplique/replique/ui/layout"
)

// PixelTheme returns a theme for pixel art at about 320x180, which the game may change.
// With no fonts it takes basicfont.Face7x13, which has only ASCII.
//
//	theme := ui.PixelTheme(ui.FontOfFace(bitmapfont.Face))
func PixelTheme(fonts ...*Font) Theme {
	if len(fonts) == 0 {
		fonts = []*Font{FontOfFace(basicfont.Face7x13)}
	}
	measures := layout.PixelMetrics()
	return Theme{
		Fonts: fonts, Pixelated: measures.Pixelated,
		Padding: measures.Padding, LineSpacing: measures.LineSpacing, Rows: measures.Rows, Choices: measures.Choices,
		Text:       color.RGBA{0xf4, 0xf4, 0xf4, 0xff},
		Background: color.RGBA{0x1f, 0x24, 0x42, 0xff},
		Border:     color.RGBA{0xc7, 0xd3, 0xe6, 0xff},
		// A pixelated box cannot fade, so it slides, and quickly.
		MotionSeconds: 0.08,
	}
}
