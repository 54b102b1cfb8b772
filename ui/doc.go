// Package ui draws dialogue with Ebitengine: a [Box], speech [Bubbles], and a
// rich-text [Label] for boxes of your own.
//
//	box := ui.NewBox(talk, nil)
//
//	func (g *Game) Update() error { g.box.Update(); g.talk.Update(); return nil }
//	func (g *Game) Draw(screen *ebiten.Image) { g.box.Draw(screen) }
//
// That gives a typewriter, markup, paging, choices and a history, on keyboard,
// mouse, touch and gamepad, at any screen size. A [Theme] changes the look and
// adds fonts ([PixelTheme] is one for pixel art), [Settings] holds the player's choices, and an [Input] replaces the controls.
//
// A line is laid out once, by package layout, and its glyphs are drawn from one
// atlas of bounded size, so a frame allocates nothing. The atlas is shared: use
// this package only from the game's Update and Draw.
package ui
