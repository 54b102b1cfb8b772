// Package scene is a stage for a visual novel: backgrounds and characters, which
// scripts direct with ordinary commands.
//
//	stage := scene.New(talk, files, &scene.Options{Settings: box.Settings})
//
//	func (g *Game) Update() error { g.box.Update(); g.talk.Update(); g.stage.Update(); return nil }
//	func (g *Game) Draw(screen *ebiten.Image) { g.stage.Draw(screen); g.box.Draw(screen) }
//
// With backgrounds/harbor.jpg and characters/mira/sad.png among the files, a script can say:
//
//	>> await background(harbor, fade)
//	>> show(Mira, left, slide)
//	Mira: #sad The boat has gone.
//
// A command changes the stage's [State] at once, and a transition only shows that
// change. So the state can follow saves, rewinds and fast-forwards, whatever is moving.
//
// The stage keeps track of music too, but links no audio. Package sound plays it.
package scene
