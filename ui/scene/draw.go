package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/staging"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/layout"
)

const (
	// A character takes figureShare of the stage's height, unless scene.toml gives a height.
	figureShare = 0.9
	// On an upright screen, characters are sized as if it were only this many times as high as wide.
	tallest = 1.3
	// shade is the brightness of whoever is not speaking.
	shade = 0.66
	// shakeShare is how far a shake throws the stage, as a share of its shorter side.
	shakeShare = 0.025
)

// canvas is the screen, with what all pictures share in one frame.
type canvas struct {
	screen        *ebiten.Image
	width, height float64
	// left and top are the stage's corner, as a shake has moved it. slack is how far that may be.
	left, top, slack float64
	color            ebiten.ColorScale
	pixelated        bool
}

// Draw fills an image with the stage. For a part of the screen, give it a sub-image.
// With no background it draws only the characters, over what is there.
func (s *Stage) Draw(screen *ebiten.Image) {
	v, bounds := &s.view, screen.Bounds()
	c := canvas{screen: screen, width: float64(bounds.Dx()), height: float64(bounds.Dy()), pixelated: s.config.Pixelated}
	c.slack = v.shake.value() * shakeShare * min(c.width, c.height)
	c.left = float64(bounds.Min.X) + c.slack*math.Sin(v.shake.elapsed*71)
	c.top = float64(bounds.Min.Y) + c.slack*math.Sin(v.shake.elapsed*53+1)
	c.color.Scale(float32(v.tint[0].value()), float32(v.tint[1].value()), float32(v.tint[2].value()), 1)

	old, next, share := v.background.old, v.background.new, v.background.share()
	switch {
	case v.transition == staging.Slide:
		c.background(old, -share, 1)
		c.background(next, 1-share, 1)
	case v.transition == staging.Fade && share < 0.5:
		c.background(old, 0, 1)
	case v.transition == staging.Fade:
		c.background(next, 0, 1)
	case next == nil:
		c.background(old, 0, 1-share)
	default:
		c.background(old, 0, 1)
		c.background(next, 0, share)
	}
	for _, f := range v.figures {
		// Each is whole while the other is half there, so that the background never shows through both.
		s.drawFigure(&c, f, f.face.old, min(2-2*f.face.share(), 1))
		s.drawFigure(&c, f, f.face.new, min(2*f.face.share(), 1))
	}
	if v.transition == staging.Fade && share > 0 && share < 1 {
		fill(screen, bounds, color.RGBA{A: uint8(0xff * min(1.1*(1-math.Abs(2*share-1)), 1))})
	}
}

// cover returns the scale at which a picture leaves none of the stage bare.
func (c *canvas) cover(size image.Point) float64 {
	if exact := max(c.width/float64(size.X), c.height/float64(size.Y)); c.pixelated && exact >= 1 {
		return math.Ceil(exact)
	}
	return max((c.width+2*c.slack)/float64(size.X), (c.height+2*c.slack)/float64(size.Y))
}

// background draws a picture, moved right by a share of the stage's width.
func (c *canvas) background(p *picture, shift, opacity float64) {
	if p == nil || opacity <= 0 || math.Abs(shift) >= 1 {
		return
	}
	moved := *c
	if shift != 0 { // what the stage cuts off a wide picture must not cover its neighbour
		moved.screen = c.screen.SubImage(c.screen.Bounds().Add(image.Pt(int(shift*c.width), 0))).(*ebiten.Image)
	}
	if p.image == nil {
		moved.placeholder(p, moved.screen.Bounds(), color.RGBA{0x2c, 0x24, 0x38, 0xff}, opacity)
		return
	}
	scale := c.cover(p.size)
	moved.draw(p.image, (0.5+shift)*c.width, (c.height+scale*float64(p.size.Y))/2, scale, 1, 1, opacity)
}

func (s *Stage) drawFigure(c *canvas, f *figure, p *picture, opacity float64) {
	opacity *= f.opacity.value()
	if p == nil || opacity <= 0 {
		return
	}
	height := min(c.height, tallest*c.width)
	width, scale := 0.4*height, 0.0
	if p.image != nil {
		scale = s.figureScale(c, p.size, height)
		width = scale * float64(p.size.X)
	}
	x, edge := f.place.value()*c.width, -width/2
	if f.place.to > 0.5 {
		edge = c.width + width/2
	}
	x += (edge - x) * f.aside.value()
	if p.image == nil {
		area := image.Rect(int(x-width/2), int(c.height-figureShare*height), int(x+width/2), int(c.height))
		c.placeholder(p, area.Add(c.screen.Bounds().Min), color.RGBA{0x7a, 0x3b, 0x6e, 0xff}, opacity)
		return
	}
	bottom := c.height + c.slack
	if s.config.Props[f.name] { // on an upright screen it shows above the others' heads
		bottom -= (c.height - height) * scale * float64(p.size.Y) / height
	}
	c.draw(p.image, x, bottom, scale, f.facing.value(), shade+(1-shade)*f.light.value(), opacity)
}

func (s *Stage) figureScale(c *canvas, size image.Point, stageHeight float64) float64 {
	scale := figureShare * stageHeight / float64(size.Y)
	switch {
	case s.config.Height > 0:
		scale = stageHeight / s.config.Height
	case s.grid != image.Point{}:
		// Their pixels match the backgrounds', and stay so before an odd one, or none.
		steady := *c
		steady.slack = 0
		return steady.cover(s.grid)
	}
	if c.pixelated && scale >= 1 {
		return math.Floor(scale)
	}
	return scale
}

// draw puts the middle of a picture's bottom edge at a point of the stage.
func (c *canvas) draw(picture *ebiten.Image, x, y, scale, facing, brightness, opacity float64) {
	size := picture.Bounds().Size()
	x += c.left - scale*facing*float64(size.X)/2
	y += c.top - scale*float64(size.Y)
	options := ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha}
	var margin float32
	switch {
	case c.pixelated && scale >= 1:
		options.Filter = ebiten.FilterNearest
		x, y = math.Round(x), math.Round(y)
	case scale > 1:
		margin = 0.5 // beyond the middle of its outer pixels, a picture is blended with nothing, and fades
	}
	paint := c.color
	paint.Scale(float32(brightness), float32(brightness), float32(brightness), 1)
	paint.ScaleAlpha(float32(opacity))
	var corners [4]ebiten.Vertex
	for i := range corners {
		right, low := float32(i%2), float32(i/2)
		width, height := float32(size.X), float32(size.Y)
		corners[i] = ebiten.Vertex{
			DstX: float32(x) + right*width*float32(scale*facing), DstY: float32(y) + low*height*float32(scale),
			SrcX: margin + right*(width-2*margin), SrcY: margin + low*(height-2*margin),
			ColorR: paint.R(), ColorG: paint.G(), ColorB: paint.B(), ColorA: paint.A(),
		}
	}
	c.screen.DrawTriangles32(corners[:], twoTriangles, picture, &options)
}

var twoTriangles = []uint32{0, 1, 2, 1, 2, 3}

// placeholder stands for a picture that is missing or damaged, and names it.
func (c *canvas) placeholder(p *picture, area image.Rectangle, paint color.RGBA, opacity float64) {
	if p.err == nil || opacity < 0.5 {
		return
	}
	if p.label == nil {
		p.label = ui.NewLabel(&ui.LabelOptions{Align: layout.AlignCenter, Settings: &ui.Settings{Instant: true, TextScale: 0.8}})
		p.label.Set(dialogue.Speech{Text: p.id})
	}
	fill(c.screen, area, paint)
	p.label.Bounds = area.Inset(min(area.Dx(), area.Dy()) / 40)
	p.label.Draw(c.screen)
}

func fill(screen *ebiten.Image, area image.Rectangle, paint color.RGBA) {
	vector.FillRect(screen, float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()), paint, false)
}
