// Commands shows a script that moves the game and asks it questions: commands,
// an awaited walk, functions, `has`, and a feature's value. Esc fast-forwards.
package main

import (
	"embed"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
)

//go:embed dialogue
var files embed.FS

type game struct {
	talk   *ebreplique.Plugin
	story  *ebreplique.Runner
	box    *ui.Box
	status *window.Sign
	camp   *camp
}

// register tells the plugin all that camp.rep may ask of the game.
func register(talk *ebreplique.Plugin, c *camp) {
	ebreplique.Enum(talk, map[place][]string{road: {"road"}, well: {"well"}, fireside: {"fire", "fireside"}})

	// The script waits for this one where it says `await`. After a load, the walk begins again.
	talk.Command("walk", func(call ebreplique.Call, to place) ebreplique.Flow {
		c.walk(to, func() { talk.Advance(call.Token) })
		call.OnCancel(c.halt)
		call.OnSkip(func() { c.put(to) })
		return ebreplique.Blocking
	}, ebreplique.Resumable)
	talk.Command("drench", func() { c.hero.soaked = true })
	talk.Command("kindle", func(mana float64) { c.witch.mana, c.burning = c.witch.mana-mana, true })
	talk.Command("pay", func(coins int) { c.coins -= coins })
	talk.Command("begin", c.reset)

	talk.Function("coins", func() int { return c.coins })
	talk.Function("price", func(item string) (int, error) {
		if price, sold := prices[item]; sold {
			return price, nil
		}
		return 0, fmt.Errorf("nobody sells %s", item)
	})

	ebreplique.Feature(talk, "Soaked", func(a *actor) bool { return a.soaked })
	ebreplique.FeatureValue(talk, "Mana", func(a *actor) (float64, bool) { return a.mana, a.isMage })
	talk.AddSubject(ebreplique.RepliqueSubject{Name: "Wren", Entity: c.hero})
	talk.AddSubject(ebreplique.RepliqueSubject{Name: "Hesper", Entity: c.witch})
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		g.story.FastForward()
	}
	g.camp.update()
	g.box.Update()
	g.talk.Update()
	window.Replay(g.talk)
	g.status.SetText(g.camp.status())
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.camp.scene.Draw(screen)
	g.status.Draw(screen, image.Pt(window.Gap(screen), window.Gap(screen)))
	g.box.Draw(screen)
}

func main() {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	g := &game{talk: talk, box: ui.NewBox(talk, nil), status: window.NewSign(ui.Theme{}), camp: newCamp()}
	register(talk, g.camp)
	g.story = talk.Attach(g.camp.witch, "camp.rep", nil)
	g.story.Start("start")

	window.Run(g, window.Options{
		Title: "The witch's camp", Talk: talk,
		Play: "--world examples/commands/world.toml examples/commands/dialogue/camp.rep",
	})
}
