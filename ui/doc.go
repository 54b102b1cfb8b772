// Package ui draws dialogue with Ebitengine. Make a [Box] for the game's plugin,
// update it before the plugin, and draw it last:
//
//	box := ui.NewBox(talk, nil)
//
//	func (g *Game) Update() error { g.box.Update(); g.talk.Update(); return nil }
//	func (g *Game) Draw(screen *ebiten.Image) { g.box.Draw(screen) }
//
// The box opens when a dialogue starts. It types each line out, turns pages, offers
// choices and keeps a history, for keyboard, mouse, touch and gamepad, at any screen size.
//
//   - A [Theme] changes its look and adds fonts. [PixelTheme] is one for pixel art.
//   - [Settings] holds what a player would set, such as the speed of the text.
//   - An [Input] replaces the controls.
//   - [Bubbles] shows remarks over characters' heads.
//   - A [Label] is the box's text alone, for a box of your own.
//
// All of these draw their glyphs from one shared atlas of bounded size, so use this
// package only from the game's Update and Draw. A line is laid out once, by package
// layout, and after that a frame allocates nothing.
package ui
