package ui

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// Effect changes a glyph just before it is drawn, every frame. It must not keep the pointer.
type Effect func(*Glyph)

// Glyph is what an [Effect] reads and changes. With reduced motion, Time
// stays 0 and only the colour is used.
type Glyph struct {
	// Span is the markup, with its value and attributes.
	Span dialogue.Span
	// Index counts characters from the start of the text.
	Index int
	// Time is in seconds, and Size is the text's in pixels.
	Time, Size float64

	// X and Y move the glyph, in pixels. Scale and Angle (in radians) act around its middle.
	X, Y, Scale, Angle float64
	// Color starts as the text's colour.
	Color ebiten.ColorScale
}

// shake moves each character to a new place 20 times a second.
func shake(strength float32) Effect {
	return func(g *Glyph) {
		noise := (uint32(g.Index)*0x9e3779b1 ^ uint32(int64(g.Time*20))*0x85ebca6b) + 1
		noise = (noise ^ noise>>15) * 0x2c1b3c6d
		reach := max(g.Size*0.06, 0.8) * float64(strength)
		// Whole pixels keep it sharp.
		g.X += math.Round((float64(noise>>24)/127.5 - 1) * reach)
		g.Y += math.Round((float64(noise>>16&255)/127.5 - 1) * reach)
	}
}

// strength reads the value of wave or shake.
func strength(span dialogue.Span) float32 { return min(layout.Number(span.Value, 1), 8) }

// boundEffect is an effect with the markup that asked for it.
type boundEffect struct {
	apply Effect
	span  dialogue.Span
}

// transform scales and turns a rectangle around its middle.
func transform(corners *[4]ebiten.Vertex, scale, angle float64) {
	sin, cos := sincos(angle)
	sin, cos = sin*float32(scale), cos*float32(scale)
	midX, midY := (corners[0].DstX+corners[3].DstX)/2, (corners[0].DstY+corners[3].DstY)/2
	for i := range corners {
		x, y := corners[i].DstX-midX, corners[i].DstY-midY
		corners[i].DstX, corners[i].DstY = midX+x*cos-y*sin, midY+x*sin+y*cos
	}
}
