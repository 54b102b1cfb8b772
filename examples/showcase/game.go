package main

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/ui"
)

const barkEvery = 200 // ticks

type game struct {
	talk    *ebreplique.Plugin
	box     *ui.Box
	bubbles *ui.Bubbles
	hud     *hud

	village   *village
	hero      *hero
	villagers []*villager
	// pointer hangs over whoever is near enough to talk to.
	pointer *art.Thing
	// nightfall is the token of the command that waits for the dark.
	nightfall ebreplique.Token
}

// villager has one runner for talking in the box, and one for barks.
type villager struct {
	*art.Person
	conversation, bark *ebreplique.Runner
	// node is the villager's in barks.rep.
	node string
}

func newGame(talk *ebreplique.Plugin) *game {
	g := &game{talk: talk, village: newVillage()}
	g.hero = &hero{Person: g.village.AddPerson(art.Traveller, 150, 114)}
	g.pointer = g.village.Add(art.Pointer(), 0, 0)
	g.settle("ysolde", art.Elder, 150, 90)
	g.settle("tobias", art.Fisher, 80, 92)
	g.settle("pim", art.Baker, 232, 92)

	// All that the player changes is in the story's variables, so this is safe to repeat after a load or a rewind.
	talk.RepeatableCommand("nightfall", func(call ebreplique.Call) ebreplique.Flow {
		g.nightfall = call.Token
		return ebreplique.Blocking
	})

	theme := newTheme()
	g.hud = newHUD(g, theme)
	g.box = ui.NewBox(talk, &ui.BoxOptions{Theme: theme, Filter: isConversation, Claims: g.hud.hasButtonAt})
	g.bubbles = ui.NewBubbles(talk, isBark, g.overHead, &ui.BubbleOptions{Theme: theme})
	return g
}

func (g *game) settle(name string, look art.Look, x, y float64) {
	v := &villager{Person: g.village.AddPerson(look, x, y), node: name}
	v.conversation = g.talk.Attach(v, name+".rep", &ebreplique.RunnerOptions{Rewind: 100})
	v.bark = g.talk.Attach(v, "barks.rep", &ebreplique.RunnerOptions{Key: name + " barks", Transient: true})
	g.village.block(x, y, 14, 8)
	g.villagers = append(g.villagers, v)
}

func isConversation(r *ebreplique.Runner) bool {
	v, ok := r.Entity().(*villager)
	return ok && r == v.conversation
}

func isBark(r *ebreplique.Runner) bool {
	v, ok := r.Entity().(*villager)
	return ok && r == v.bark
}

func (g *game) overHead(r *ebreplique.Runner, _ string) (x, y float64, visible bool) {
	x, y = g.village.Above(&r.Entity().(*villager).Thing)
	return x, y, true
}

// partner returns the villager that the hero is talking to, or nil.
func (g *game) partner() *villager {
	if i := slices.IndexFunc(g.villagers, func(v *villager) bool { return v.conversation.Running() }); i >= 0 {
		return g.villagers[i]
	}
	return nil
}

func (g *game) Update() error {
	g.box.Update()
	g.bubbles.Update()
	// The history covers the buttons, so a press on it is not theirs.
	pressedHUD := !g.box.TookInput() && !g.box.HistoryOpen() && g.hud.press()
	if !pressedHUD && !g.box.TookInput() && !g.box.IsOpen() && g.partner() == nil {
		if v := g.hero.control(g.village, g.villagers); v != nil {
			v.conversation.Start("start")
		}
	}
	g.direct()

	night, _ := g.talk.Variable("night").AsBool()
	quest, _ := g.talk.Variable("quest").AsString()
	if settled := g.village.update(night, quest == "done"); settled && g.nightfall.Valid() {
		g.talk.Advance(g.nightfall)
	}

	g.talk.Update()
	g.hud.read(quest)
	return nil
}

// direct turns people toward each other, and has them bark in turn.
func (g *game) direct() {
	tick, partner, near := ebiten.Tick(), g.partner(), g.hero.nearest(g.villagers)
	for i, v := range g.villagers {
		v.Facing = art.South
		switch {
		case v == partner || v == near:
			v.Face(g.hero.X, g.hero.Y)
			v.bark.Stop()
		case tick%barkEvery == 30 && int(tick/barkEvery+1)%len(g.villagers) == i && !v.bark.Running():
			v.bark.Start(v.node)
		}
	}
	if partner != nil {
		g.hero.Face(partner.X, partner.Y)
	}
	g.pointer.Hidden = near == nil || partner != nil
	if !g.pointer.Hidden {
		g.pointer.X, g.pointer.Y, g.pointer.Lift = near.X, near.Y, 24+float64(tick/20%2)
	}
}

func (g *game) Draw(screen *ebiten.Image) {
	g.village.Draw(screen)
	g.bubbles.Draw(screen)
	g.hud.draw(screen)
	g.box.Draw(screen)
}
