// Package dialogue has the types that a game gets from a playing dialogue. The
// other packages share them, and a game imports this one when it needs to name one.
//
//   - A [Line] is something said. Its [Speech] has the speaker, the text, the
//     [Tags] and the [Markup].
//   - A [Group] is the choices that the player is offered, each a [Choice].
//   - A [Command] is what a script asks the game to do.
//   - A [Value] is what a variable or an argument holds: dialogue.Int(25), say.
//   - An [Error] has a code to test for, and the file and line of the mistake.
//   - A [Project] is a loaded folder of scripts.
//
// You may keep any of them for as long as you like. A slice that you are given
// is yours to change. Tags, markup and dicts can only be read.
package dialogue
