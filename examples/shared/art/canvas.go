// Package art paints the examples' people and places, and draws them from above.
package art

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Color is written 0xRRGGBB.
type Color uint32

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}.RGBA()
}

// toward mixes in a share of another colour.
func (c Color) toward(other Color, share float64) (mixed Color) {
	for shift := 0; shift < 24; shift += 8 {
		mixed |= Color(float64(c>>shift&0xff)*(1-share)+float64(other>>shift&0xff)*share) << shift
	}
	return mixed
}

// Shadows lean to violet and lights to yellow, which keeps colours lively.
func (c Color) dark() Color  { return c.toward(ink, 0.28) }
func (c Color) light() Color { return c.toward(0xfff6d0, 0.28) }

const (
	ink     Color = 0x2b1d3a
	cream   Color = 0xf6e7c8
	wood    Color = 0x96603c
	stone   Color = 0xa3a3b5
	grass   Color = 0x72b055
	leaves  Color = 0x3f8f4f
	earth   Color = 0xdcb983
	water   Color = 0x4f9fd6
	flame   Color = 0xffc94d
	crimson Color = 0xd6504e
)

var shade = color.NRGBA{0x1e, 0x28, 0x3c, 0x48}

// canvas is a picture being painted.
type canvas struct{ *image.RGBA }

func newCanvas(width, height int) canvas {
	return canvas{image.NewRGBA(image.Rect(0, 0, width, height))}
}

func (c canvas) box(x, y, width, height int, paint color.Color) {
	draw.Draw(c, image.Rect(x, y, x+width, y+height), image.NewUniform(paint), image.Point{}, draw.Over)
}

// oval fills the ellipse inside a box.
func (c canvas) oval(x, y, width, height int, paint color.Color) {
	for row := range height {
		dy := float64(2*row+1-height) / float64(height)
		inset := max(int(math.Round(float64(width)/2*(1-math.Sqrt(1.04-dy*dy)))), 0)
		c.box(x+inset, y+row, width-2*inset, 1, paint)
	}
}

// outlined returns a copy with a dark edge around all that is painted.
func (c canvas) outlined() canvas {
	edged := newCanvas(c.Rect.Dx(), c.Rect.Dy())
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			if p := c.RGBAAt(x, y); p.A == 0xff {
				edge := (Color(p.R)<<16 | Color(p.G)<<8 | Color(p.B)).toward(ink, 0.75)
				edged.box(x-1, y, 3, 1, edge)
				edged.box(x, y-1, 1, 3, edge)
			}
		}
	}
	draw.Draw(edged, c.Rect, c, image.Point{}, draw.Over)
	return edged
}

// sprite finishes a thing that stands on the ground, over a shadow of some width.
func (c canvas) sprite(shadow int) *ebiten.Image {
	width, height := c.Rect.Dx(), c.Rect.Dy()
	whole := newCanvas(width, height+footing)
	whole.oval((width-shadow)/2, height-4, shadow, 4+footing, shade)
	draw.Draw(whole, c.Rect, c.outlined(), image.Point{}, draw.Over)
	return ebiten.NewImageFromImage(whole)
}

// footing is how far a sprite's shadow reaches below its feet.
const footing = 1

// scatter returns a number below n that depends only on a place.
func scatter(x, y, n int) int {
	h := uint32(x)*374761393 + uint32(y)*668265263
	h = (h ^ h>>13) * 1274126177
	return int((h ^ h>>16) % uint32(n))
}
