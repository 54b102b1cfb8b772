package art

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// The size of a scene, all of which shows in any window.
const (
	Width  = 320
	Height = 180
)

// Thing is a picture that stands at a place.
type Thing struct {
	X, Y  float64
	Image *ebiten.Image
	// Lift raises the picture off the ground.
	Lift   float64
	Hidden bool
}

// Distance returns how far the thing is from a place.
func (t *Thing) Distance(x, y float64) float64 { return math.Hypot(x-t.X, y-t.Y) }

// Light is a warm glow.
type Light struct{ X, Y, Radius float64 }

// Scene is a place seen from above. Paint its ground before it is first drawn.
type Scene struct {
	// Night darkens the scene, from 0 to 1.
	Night  float64
	Lights []Light

	ground        canvas
	painted, glow *ebiten.Image
	things        []*Thing
	people        []*Person
	// view takes the scene to the screen.
	view ebiten.GeoM
}

// NewScene returns a meadow.
func NewScene() *Scene { return &Scene{ground: newGround(), glow: newGlow()} }

// Add stands a picture in the scene.
func (s *Scene) Add(picture *ebiten.Image, x, y float64) *Thing {
	thing := &Thing{X: x, Y: y, Image: picture}
	s.things = append(s.things, thing)
	return thing
}

// AddTrees stands a tree at each place.
func (s *Scene) AddTrees(places ...image.Point) {
	for i, at := range places {
		s.Add(Tree(i), float64(at.X), float64(at.Y))
	}
}

// Update animates the people. Call it once a tick, after they have moved.
func (s *Scene) Update() {
	for _, p := range s.people {
		p.animate()
	}
}

// Above returns the point of the screen just over a thing.
func (s *Scene) Above(t *Thing) (x, y float64) {
	return s.view.Apply(t.X, t.Y-t.Lift-float64(t.Image.Bounds().Dy()))
}

// PlaceAt returns the place under a point of the screen.
func (s *Scene) PlaceAt(point image.Point) (x, y float64) {
	back := s.view
	back.Invert()
	return back.Apply(float64(point.X), float64(point.Y))
}

// Draw fits the scene to the screen.
func (s *Scene) Draw(screen *ebiten.Image) {
	if s.painted == nil {
		s.painted = ebiten.NewImageFromImage(s.ground)
	}
	width, height := float64(screen.Bounds().Dx()), float64(screen.Bounds().Dy())
	scale := min(width/Width, height/Height)
	s.view.Reset()
	s.view.Scale(scale, scale)
	s.view.Translate(math.Round((width-Width*scale)/2), math.Round((height-Height*scale)/2))

	var op ebiten.DrawImageOptions
	night := float32(s.Night)
	op.ColorScale.Scale(1-0.62*night, 1-0.6*night, 1-0.3*night, 1)
	place := func(picture *ebiten.Image, x, y, size float64) {
		op.GeoM.Reset()
		op.GeoM.Scale(size, size)
		op.GeoM.Translate(x, y)
		op.GeoM.Concat(s.view)
		screen.DrawImage(picture, &op)
	}
	screen.Fill(leaves.toward(ink, 0.7))
	place(s.painted, -margin, -margin, 1)
	slices.SortStableFunc(s.things, func(a, b *Thing) int { return cmp.Compare(a.Y, b.Y) })
	for _, t := range s.things {
		if !t.Hidden {
			size := t.Image.Bounds().Size()
			place(t.Image, math.Round(t.X)-float64(size.X/2), math.Round(t.Y-t.Lift)-float64(size.Y-footing), 1)
		}
	}

	op.ColorScale.Reset()
	op.Blend, op.Filter = ebiten.BlendLighter, ebiten.FilterLinear
	for _, l := range s.Lights {
		place(s.glow, l.X-l.Radius, l.Y-l.Radius, l.Radius/glowRadius)
	}
}

const glowRadius = 32

func newGlow() *ebiten.Image {
	c := newCanvas(2*glowRadius, 2*glowRadius)
	for y := range 2 * glowRadius {
		for x := range 2 * glowRadius {
			near := max(1-math.Hypot(float64(x)+0.5-glowRadius, float64(y)+0.5-glowRadius)/glowRadius, 0)
			c.Set(x, y, color.NRGBA{0xff, 0xa8, 0x3c, uint8(190 * near * near)})
		}
	}
	return ebiten.NewImageFromImage(c)
}
