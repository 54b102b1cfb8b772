// Donburi attaches dialogues to the entities of the donburi ECS. A component is
// a feature: scripts test it with `has`, read its value, and add or remove it by command.
package main

import (
	"embed"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
)

//go:embed dialogue
var files embed.FS

var (
	figure = donburi.NewComponentType[*art.Person]()
	purse  = donburi.NewComponentType[int]()
	asleep = donburi.NewTag()
)

type game struct {
	world donburi.World
	talk  *ebreplique.Plugin
	box   *ui.Box
	scene *art.Scene
}

func (g *game) register() {
	ebreplique.Feature(g.talk, "Asleep", func(e donburi.Entity) bool { return g.world.Entry(e).HasComponent(asleep) })
	ebreplique.FeatureValue(g.talk, "Coins", func(e donburi.Entity) (int, bool) {
		if entry := g.world.Entry(e); entry.HasComponent(purse) {
			return purse.GetValue(entry), true
		}
		return 0, false
	})
	// A command finds its entity through its runner.
	self := func(call ebreplique.Call) *donburi.Entry { return g.world.Entry(call.Runner.Entity().(donburi.Entity)) }
	g.talk.Command("wake", func(call ebreplique.Call) { self(call).RemoveComponent(asleep) })
	g.talk.Command("doze", func(call ebreplique.Call) { self(call).AddComponent(asleep) })
	g.talk.Command("tip", func(call ebreplique.Call, coins int) { *purse.Get(self(call)) += coins })

	g.world.OnRemove(func(_ donburi.World, e donburi.Entity) { g.talk.RemoveEntity(e) })
}

func (g *game) spawnFisher() {
	e := g.world.Create(figure, purse, asleep)
	figure.SetValue(g.world.Entry(e), g.scene.AddPerson(art.Fisher, 150, 84))
	g.talk.AddSubject(ebreplique.RepliqueSubject{Name: "Tobias", Entity: e})
	g.talk.Attach(e, "nap.rep", nil).Start("start")
}

func (g *game) Update() error {
	for entry := range figure.Iter(g.world) {
		person := figure.GetValue(entry)
		person.Facing = art.South
		if entry.HasComponent(asleep) {
			person.Facing = art.North
		}
	}
	g.scene.Update()
	g.box.Update()
	g.talk.Update()
	window.Replay(g.talk)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.scene.Draw(screen)
	g.box.Draw(screen)
}

func main() {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	g := &game{world: donburi.NewWorld(), talk: talk, box: ui.NewBox(talk, nil), scene: art.NewScene()}
	g.scene.Pond(84, 24, 140, 50)
	g.scene.AddTrees(image.Pt(40, 60), image.Pt(20, 116), image.Pt(262, 54), image.Pt(298, 80))
	g.register()
	g.spawnFisher()

	window.Run(g, window.Options{
		Title: "Asleep at the pond", Talk: talk,
		Play: "--world examples/donburi/world.toml examples/donburi/dialogue/nap.rep",
	})
}
