// Package voice plays the recording of each line, voice/LANG/ID.ogg (or .mp3,
// .wav), from any [io/fs.FS], such as an [archive/zip.Reader].
//
//	voices := voice.New(talk, files, nil)
//	box := ui.NewBox(talk, &ui.BoxOptions{HoldAuto: voices.Speaking})
//
//	func (g *Game) Update() error { g.box.Update(); g.talk.Update(); g.voices.Update(); return nil }
//
// Clips are opened and decoded off the frame, and the dialogue never waits for
// one. A game with sound of its own must make its audio context before the
// first [Player.Update], which makes one if there is none.
package voice
