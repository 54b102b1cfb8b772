package main

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
)

const (
	pace  = 1.3 // pixels a tick
	reach = 22  // how near is near enough to talk
)

type game struct {
	talk  *ebreplique.Plugin
	box   *ui.Box
	blips blips
	purse *window.Sign

	shop  *shop
	fight *fight
	area  *area
	// errand is what a click or a touch has sent the hero to, or nil.
	errand *errand
}

type errand struct {
	x float64
	// to is who or what is there, or nil.
	to *spot
}

func newGame(talk *ebreplique.Plugin) *game {
	theme := newTheme()
	g := &game{talk: talk, purse: window.NewSign(theme), blips: blips{}, shop: newShop(talk)}
	g.box = ui.NewBox(talk, &ui.BoxOptions{Theme: theme, OnType: g.blips.play, HideDuring: []string{"fight"}})
	g.fight = newFight(talk, g.shop, theme)
	talk.Command("ask", g.box.Ask, ebreplique.Resumable, ebreplique.Reversible)
	talk.Command("page_mode", g.box.SetPageMode, ebreplique.Reversible)
	g.enter(town, 60)
	talk.Attach(nil, "intro.rep", nil).Start("")
	return g
}

// enter replaces the map. Its people go with it, runners and all, but what each knows stays under its key.
func (g *game) enter(build func() *area, x float64) {
	if g.area != nil {
		for _, s := range g.area.spots {
			g.talk.RemoveEntity(s)
		}
	}
	g.area = build()
	g.area.hero = g.area.AddPerson(art.Traveller, x, roadY)
	for _, s := range g.area.spots {
		if s.script != "" {
			s.runner = g.talk.Attach(s, s.script, &ebreplique.RunnerOptions{Key: s.key})
		}
	}
}

func (g *game) Update() error {
	g.box.Update()
	g.blips.listen()
	switch {
	case g.box.TookInput():
	case g.fight.isOn():
		g.fight.update(g.box.IsOpen())
	case !g.box.IsOpen():
		g.walk()
	}
	g.area.update(g.box.IsOpen() || g.fight.isOn())
	g.talk.Update()
	return nil
}

// walk moves the hero along the road, and acts on what is there when the player asks.
func (g *game) walk() {
	hero := g.area.hero
	if point, ok := window.Pointed(); ok {
		g.errand = &errand{float64(point.X), g.area.spotNear(float64(point.X))}
	}
	if near := g.area.spotNear(hero.X); near != nil && (window.Confirmed() || g.errand != nil && g.errand.to == near) {
		g.errand = nil
		g.use(near)
		return
	}
	if dx, _ := window.Steering(); dx != 0 {
		g.errand = &errand{x: hero.X + dx*pace}
	}
	if g.errand != nil && hero.StepToward(min(max(g.errand.x, 8), art.Width-8), roadY, pace) {
		g.errand = nil
	}
}

func (g *game) use(s *spot) {
	if s.leadsTo != nil {
		g.enter(s.leadsTo, art.Width-s.X)
		return
	}
	g.area.hero.Face(s.X, s.Y)
	s.runner.Start("")
}

func (g *game) Draw(screen *ebiten.Image) {
	g.area.Draw(screen)
	g.purse.SetText(fmt.Sprintf("%d coins%s", g.shop.coins, g.shop.bagText()))
	if !g.box.PageMode() {
		g.purse.Draw(screen, image.Pt(4, 4))
	}
	g.fight.draw(screen)
	g.box.Draw(screen)
}
