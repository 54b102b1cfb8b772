package art

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"
)

// Look is what tells one person from another.
type Look struct {
	Skin, Hair, Shirt Color
	// Hat is 0 for a bare head.
	Hat             Color
	LongHair, Beard bool
}

// The cast.
var (
	Traveller = Look{Skin: 0xf2c29b, Hair: 0x7a4630, Shirt: 0xe0643f}
	Elder     = Look{Skin: 0xc98f66, Hair: 0xe4e0ee, Shirt: 0x7d5bb5, LongHair: true}
	Baker     = Look{Skin: 0xf7cfae, Hair: 0xd9793a, Shirt: 0xe98aa2, Hat: 0xfffaf0, LongHair: true}
	Fisher    = Look{Skin: 0x9c6644, Hair: 0x3d3346, Shirt: 0x3f86b8, Hat: 0xf0c44c, Beard: true}
	Guard     = Look{Skin: 0xe8b48c, Hair: 0x4d3a34, Shirt: 0x4a62a8, Hat: 0xb9c0d2}
)

// Facing is the way that a person looks.
type Facing int

// The facings.
const (
	South Facing = iota
	North
	East
	West
)

// Person is a thing that walks.
type Person struct {
	Thing
	Facing Facing
	frames [West + 1][3]*ebiten.Image
	// stride is the distance walked since standing still.
	stride float64
	moved  bool
}

// AddPerson puts a person in the scene.
func (s *Scene) AddPerson(look Look, x, y float64) *Person {
	p := &Person{Thing: Thing{X: x, Y: y}}
	for facing := range p.frames {
		for step := range p.frames[facing] {
			p.frames[facing][step] = look.figure(Facing(facing), step).sprite(12)
		}
	}
	p.animate()
	s.people, s.things = append(s.people, p), append(s.things, &p.Thing)
	return p
}

// Face turns the person toward a place.
func (p *Person) Face(x, y float64) {
	switch dx, dy := x-p.X, y-p.Y; {
	case dx > math.Abs(dy):
		p.Facing = East
	case -dx > math.Abs(dy):
		p.Facing = West
	case dy < 0:
		p.Facing = North
	default:
		p.Facing = South
	}
}

// StepToward walks at most a distance, and reports whether the person is there.
func (p *Person) StepToward(x, y, distance float64) (arrived bool) {
	left := p.Distance(x, y)
	if left > 0 {
		share := min(distance/left, 1)
		p.Face(x, y)
		p.X, p.Y = p.X+(x-p.X)*share, p.Y+(y-p.Y)*share
		p.stride, p.moved = p.stride+left*share, true
	}
	return left <= distance
}

func (p *Person) animate() {
	step := [...]int{1, 0, 2, 0}[int(p.stride/7)%4]
	if !p.moved {
		step, p.stride = 0, 0
	}
	p.Image, p.moved = p.frames[p.Facing][step], false
}

// figure paints a person standing (step 0), or with either foot raised.
func (l Look) figure(facing Facing, step int) canvas {
	c := newCanvas(16, 23)
	for foot := range 2 {
		length := 4
		if step == foot+1 {
			length = 2
		}
		c.box(5+4*foot, 18, 2, length, l.Shirt.toward(ink, 0.7))
		c.box(3+9*foot, 13, 1, length-1, l.Shirt.dark())
		c.box(3+9*foot, 12+length, 1, 1, l.Skin)
	}
	c.box(4, 12, 8, 7, l.Shirt)
	c.box(4, 12, 8, 1, l.Shirt.dark())
	c.box(4, 17, 8, 1, wood.dark())
	c.oval(2, 2, 12, 10, l.Hair)
	if l.LongHair {
		c.box(2, 7, 2, 7, l.Hair.dark())
		c.box(12, 7, 2, 7, l.Hair.dark())
	}
	c.box(5, 3, 4, 1, l.Hair.light())
	if facing != North {
		turn := map[Facing]int{East: 1, West: -1}[facing]
		c.box(4+turn, 6, 8, 6, l.Skin)
		c.box(4+turn, 6, 3, 1, l.Hair)
		c.box(4+turn, 10, 8, 1, l.Skin.toward(crimson, 0.18))
		if l.Beard {
			c.box(4+turn, 10, 8, 3, l.Hair)
		}
		c.box(5+2*turn+max(-turn, 0), 8, 1, 2, ink)
		c.box(10+2*turn-max(turn, 0), 8, 1, 2, ink)
	}
	if l.Hat != 0 {
		c.oval(3, 1, 10, 6, l.Hat)
		c.box(1, 5, 14, 2, l.Hat.dark())
		c.box(5, 2, 3, 1, l.Hat.light())
	}
	return c
}

// Mood is the face of a portrait.
type Mood int

// The moods.
const (
	Calm Mood = iota
	Happy
	Worried
)

// Portrait paints a person's head and shoulders, large enough to stay crisp in any box.
func (l Look) Portrait(mood Mood) *ebiten.Image {
	c := newCanvas(32, 32)
	if l.LongHair {
		c.oval(4, 8, 24, 22, l.Hair.dark())
	}
	c.oval(4, 25, 24, 14, l.Shirt)
	c.oval(11, 23, 10, 6, l.Shirt.dark())
	c.box(13, 22, 6, 5, l.Skin.dark())
	c.oval(5, 3, 22, 19, l.Hair)
	c.oval(7, 8, 18, 17, l.Skin)
	c.oval(6, 5, 12, 7, l.Hair)
	c.oval(16, 5, 10, 6, l.Hair)
	c.box(10, 5, 6, 1, l.Hair.light())
	if l.Beard {
		c.oval(8, 19, 16, 8, l.Hair)
		c.box(13, 20, 6, 3, l.Skin)
	}
	if l.Hat != 0 {
		c.oval(7, 1, 18, 11, l.Hat)
		c.oval(2, 7, 28, 5, l.Hat.dark())
		c.box(11, 3, 5, 1, l.Hat.light())
	}
	l.face(c, mood)
	large := image.NewRGBA(image.Rect(0, 0, 256, 256))
	draw.NearestNeighbor.Scale(large, large.Rect, c.outlined(), c.Rect, draw.Src, nil)
	return ebiten.NewImageFromImage(large)
}

func (l Look) face(c canvas, mood Mood) {
	lips := l.Skin.toward(0x6b1f33, 0.7)
	for side, x := range []int{11, 19} {
		c.box(x-2+3*side, 18, 3, 1, l.Skin.toward(crimson, 0.35))
		if mood == Happy {
			c.box(x, 15, 2, 1, ink)
			c.box(x-1, 16, 1, 1, ink)
			c.box(x+2, 16, 1, 1, ink)
			continue
		}
		c.box(x, 15, 2, 3, ink)
		c.box(x, 15, 1, 1, cream)
		if mood == Worried {
			c.box(x-1+2*side, 13, 2, 1, l.Skin.dark().dark())
			c.box(x+1-side, 12, 1, 1, l.Skin.dark().dark())
		}
	}
	switch mood {
	case Happy:
		c.box(14, 20, 4, 1, lips)
		c.box(15, 21, 2, 1, lips)
	case Worried:
		c.box(15, 20, 2, 2, lips)
	default:
		c.box(14, 21, 4, 1, lips)
	}
}
