package main

import (
	"testing"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

func TestATapLeadsRoundAVillager(t *testing.T) {
	g := newGame(ebreplique.New(assets.Load(files, "dialogue")))
	for _, v := range g.villagers {
		g.hero.X, g.hero.Y = v.X+20, v.Y-3
		x, y := v.X-18, v.Y-3
		g.hero.send(g.village, nil, x, y)
		for range 100 {
			g.hero.control(g.village, g.villagers)
		}
		if g.hero.errand != nil || g.hero.Distance(x, y) > 12 || g.hero.X > v.X {
			t.Errorf("going past %s, the hero stops at %v,%v", v.node, g.hero.X, g.hero.Y)
		}
	}
}
