package main

import (
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
)

const (
	foeHealth = 8
	// The player loses if the foe still stands after this many ticks.
	fightLasts = 15 * 60
)

// fight interrupts a talk. The box leaves it the controls, but still shows the foe's taunt.
type fight struct {
	talk  *ebreplique.Plugin
	shop  *shop
	taunt *ebreplique.Runner
	sign  *window.Sign

	// call is the command that waits for the outcome.
	call              ebreplique.Token
	health, ticksLeft int
}

func newFight(talk *ebreplique.Plugin, bought *shop, theme ui.Theme) *fight {
	f := &fight{talk: talk, shop: bought, sign: window.NewSign(theme)}
	f.taunt = talk.Attach(nil, "bandit.rep", &ebreplique.RunnerOptions{Key: "taunt", Transient: true})
	// A save made in the middle of a fight would start it again.
	talk.Command("fight", func(call ebreplique.Call) ebreplique.Flow {
		f.call = call.Token
		f.health = foeHealth
		f.ticksLeft = fightLasts
		return ebreplique.Blocking
	}, ebreplique.Resumable)
	return f
}

func (f *fight) isOn() bool { return f.call.Valid() }

// update strikes at each press. Time stands still while the player reads.
func (f *fight) update(reading bool) {
	if reading {
		return
	}
	f.ticksLeft--
	if _, pointed := window.Pointed(); pointed || window.Confirmed() {
		f.strike()
	}
	if f.health <= 0 || f.ticksLeft <= 0 {
		_ = f.talk.Answer(f.call, f.health <= 0) // A bool always converts.
	}
}

func (f *fight) strike() {
	f.health--
	if f.shop.holds("Oak staff") {
		f.health--
	}
	if f.health == foeHealth/2 {
		f.taunt.Start("taunt")
	}
}

func (f *fight) draw(screen *ebiten.Image) {
	if f.isOn() {
		seconds := f.ticksLeft/60 + 1
		f.sign.SetText("Press to strike!\nRook " + strings.Repeat("♥", max(f.health, 0)) + "\nTime " + strings.Repeat("•", seconds))
		f.sign.Draw(screen, image.Pt(170, 14))
	}
}
