// Multi plays several dialogues at once. Two guards mutter from one script,
// where the name Guard means a different guard to each runner, while the box
// shows a third dialogue that changes how they feel.
package main

import (
	"embed"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
)

//go:embed dialogue
var files embed.FS

type guard struct {
	*art.Person
	hungry bool
	hours  int
}

type game struct {
	talk    *ebreplique.Plugin
	box     *ui.Box
	bubbles *ui.Bubbles
	scene   *art.Scene
}

func newScene() *art.Scene {
	scene := art.NewScene()
	scene.Path(140, 56, 40, 424)
	scene.Path(60, 62, 200, 34)
	scene.Add(art.Wall(920), 160, 60)
	scene.Add(art.Lamp(false), 128, 68)
	scene.Add(art.Lamp(false), 192, 68)
	scene.Add(art.Bush(0xf6e7c8), 40, 72)
	scene.Add(art.Bush(0xf2a0bd), 282, 72)
	scene.AddTrees(image.Pt(14, 112), image.Pt(306, 118), image.Pt(56, 170), image.Pt(268, 176))
	scene.AddPerson(art.Baker, 160, 112).Facing = art.North
	return scene
}

// post gives a guard a runner of his own, the only one to which he is Guard.
func (g *game) post(key string, who *guard) {
	runner := g.talk.Attach(who, "guard.rep", &ebreplique.RunnerOptions{Key: key})
	g.talk.AddSubject(ebreplique.RepliqueSubject{Name: "Guard", Entity: who, Runners: []*ebreplique.Runner{runner}})
	runner.Start("start")
}

func isGuard(r *ebreplique.Runner) bool {
	_, ok := r.Entity().(*guard)
	return ok
}

func (g *game) overGuard(r *ebreplique.Runner, _ string) (x, y float64, visible bool) {
	x, y = g.scene.Above(&r.Entity().(*guard).Thing)
	return x, y, true
}

func (g *game) Update() error {
	g.box.Update()
	g.bubbles.Update()
	g.talk.Update()
	window.Replay(g.talk)
	g.scene.Update()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.scene.Draw(screen)
	g.bubbles.Draw(screen)
	g.box.Draw(screen)
}

func main() {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	g := &game{talk: talk, scene: newScene()}
	g.box = ui.NewBox(talk, &ui.BoxOptions{Filter: func(r *ebreplique.Runner) bool { return !isGuard(r) }})
	g.bubbles = ui.NewBubbles(talk, isGuard, g.overGuard, nil)

	west := &guard{Person: g.scene.AddPerson(art.Guard, 84, 78), hungry: true, hours: 11}
	east := &guard{Person: g.scene.AddPerson(art.Guard, 236, 78), hours: 2}
	ebreplique.Feature(talk, "Hungry", func(who *guard) bool { return who.hungry })
	ebreplique.FeatureValue(talk, "Hours", func(who *guard) (int, bool) { return who.hours, true })
	talk.Command("feed", ebreplique.Shapes{
		"west": func() { west.hungry, east.hungry = false, true },
		"east": func() { west.hungry, east.hungry = true, false },
	})

	g.post("west", west)
	g.post("east", east)
	talk.Attach(nil, "pie.rep", nil).Start("start")

	window.Run(g, window.Options{Title: "Two guards, one pie", Talk: talk, Play: "examples/multi/dialogue/pie.rep"})
}
