package main

import (
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/examples/shared/art"
)

type place int

const (
	road place = iota
	well
	fireside
)

var (
	spots  = [...]struct{ x, y float64 }{road: {24, 104}, well: {78, 74}, fireside: {140, 96}}
	prices = map[string]int{"soup": 3, "broomstick": 40}
)

type actor struct {
	*art.Person
	soaked, isMage bool
	mana           float64
}

// camp is the game: it knows nothing of dialogue.
type camp struct {
	scene       *art.Scene
	hero, witch *actor
	fire        *art.Thing
	flames      []*ebiten.Image
	burning     bool
	coins       int

	goal place
	// arrived is nil while the hero stands still.
	arrived func()
}

func newCamp() *camp {
	scene := art.NewScene()
	scene.Night = 0.75
	scene.Path(-300, 94, 430, 18)
	scene.Path(116, 74, 92, 44)
	scene.Pond(216, 128, 84, 34)
	scene.Add(art.Well(), 60, 72)
	scene.Add(art.House(0x6f5aa8), 186, 62)
	scene.Add(art.Bush(0xf2a0bd), 140, 62)
	scene.AddTrees(image.Pt(16, 56), image.Pt(104, 46), image.Pt(244, 52), image.Pt(276, 76), image.Pt(306, 50), image.Pt(24, 164), image.Pt(120, 176))
	c := &camp{
		scene:  scene,
		hero:   &actor{Person: scene.AddPerson(art.Traveller, 0, 0)},
		witch:  &actor{Person: scene.AddPerson(art.Elder, 184, 96), isMage: true},
		fire:   scene.Add(art.Campfire(0), 162, 100),
		flames: []*ebiten.Image{art.Campfire(0), art.Campfire(13), art.Campfire(16), art.Campfire(14)},
	}
	c.witch.Facing = art.West
	c.reset()
	return c
}

func (c *camp) reset() {
	c.put(road)
	c.hero.soaked, c.witch.mana, c.burning, c.coins = false, 10, false, 5
}

func (c *camp) walk(to place, arrived func()) { c.goal, c.arrived = to, arrived }

func (c *camp) halt() { c.arrived = nil }

func (c *camp) put(at place) {
	c.halt()
	c.hero.X, c.hero.Y = spots[at].x, spots[at].y
}

func (c *camp) update() {
	if arrived := c.arrived; arrived != nil && c.hero.StepToward(spots[c.goal].x, spots[c.goal].y, 1.2) {
		c.halt()
		arrived()
	}
	tick := ebiten.Tick()
	c.hero.Lift = 0
	if c.hero.soaked && !c.burning {
		c.hero.Lift = float64(tick / 4 % 2) // a shiver
	}
	c.fire.Image, c.scene.Lights = c.flames[0], c.scene.Lights[:0]
	if c.burning {
		c.fire.Image = c.flames[1+tick/8%3]
		c.scene.Lights = append(c.scene.Lights, art.Light{X: c.fire.X, Y: c.fire.Y - 9, Radius: 70 + 3*math.Sin(float64(tick)/5)})
	}
	c.scene.Update()
}

func (c *camp) status() string {
	return fmt.Sprintf("coins() = %d    Wren has Soaked = %t    Hesper.Mana = %g", c.coins, c.hero.soaked, c.witch.mana)
}
