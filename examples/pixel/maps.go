package main

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/art"
)

// roadY is where the hero walks. People stand just behind the road.
const roadY = 98

// area is a map. It is built afresh each time that the hero enters.
type area struct {
	*art.Scene
	hero    *art.Person
	spots   []*spot
	pointer *art.Thing
}

// spot is someone to talk to, or a way to another map.
type spot struct {
	*art.Thing
	// key names the person in the story, whichever map they are on.
	key, script string
	runner      *ebreplique.Runner
	leadsTo     func() *area
}

func newArea() *area {
	a := &area{Scene: art.NewScene()}
	a.Path(-10, roadY-14, art.Width+20, 24)
	a.pointer = a.Add(art.Pointer(), 0, 0)
	return a
}

func town() *area {
	a := newArea()
	a.Add(art.House(0xc8554d), 50, 74)
	a.Add(art.Stall(), 176, 76)
	a.Add(art.Wall(96), 272, 70)
	a.AddTrees(image.Pt(110, 56), image.Pt(206, 44), image.Pt(20, 160), image.Pt(290, 166))
	a.addPerson("Bram", "guard.rep", art.Guard, 110)
	a.addPerson("Pim", "shop.rep", art.Baker, 176)
	a.addPerson("Odile", "guard.rep", art.Guard, 240)
	a.addExit(road, 300)
	return a
}

func road() *area {
	a := newArea()
	a.Pond(120, 126, 90, 36)
	a.AddTrees(image.Pt(40, 60), image.Pt(84, 48), image.Pt(150, 62), image.Pt(214, 50), image.Pt(268, 66), image.Pt(300, 150), image.Pt(50, 164))
	a.Add(art.Campfire(6), 250, 80)
	a.addExit(town, 20)
	a.addPerson("Bram", "guard.rep", art.Guard, 100) // He patrols the road too.
	a.addPerson("Rook", "bandit.rep", art.Fisher, 220)
	return a
}

func (a *area) addPerson(key, script string, look art.Look, x float64) {
	a.spots = append(a.spots, &spot{Thing: &a.AddPerson(look, x, roadY-10).Thing, key: key, script: script})
}

func (a *area) addExit(to func() *area, x float64) {
	a.spots = append(a.spots, &spot{Thing: a.Add(art.Lamp(true), x, roadY-10), leadsTo: to})
}

// spotNear returns the spot within reach of a place on the road, or nil.
func (a *area) spotNear(x float64) *spot {
	for _, s := range a.spots {
		if math.Abs(s.X-x) <= reach {
			return s
		}
	}
	return nil
}

// update hangs the pointer over what the hero can use.
func (a *area) update(heroIsBusy bool) {
	near := a.spotNear(a.hero.X)
	a.pointer.Hidden = near == nil || heroIsBusy
	if near != nil {
		a.pointer.X, a.pointer.Y = near.X, near.Y
		a.pointer.Lift = float64(near.Image.Bounds().Dy()) + float64(ebiten.Tick()/20%2)
	}
	a.Update()
}
