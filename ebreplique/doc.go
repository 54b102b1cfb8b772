// Package ebreplique plays dialogues in a game. It is made for Ebitengine, but
// imports no engine: all it needs is a call of [Plugin.Update] once a tick.
//
//	talk := ebreplique.New(assets.Load(files, "dialogue"))
//	talk.Command("give", func(item string, count int) { bag[item] += count })
//	talk.Attach(merchant, "shop.rep", nil).Start("start")
//
// That loads a folder of scripts, lets them say >> give(rope, 1), and starts the
// merchant's dialogue. Package ui has a box that draws it and takes the player's input.
//
// # Runners, stops and tokens
//
// [Plugin.Attach] makes a [Runner], which plays one dialogue at a time. It plays
// until it has something for the game, such as a line or choices. That is a stop.
// The update posts a message about it, with a [Token] that answers it once:
//
//	talk.Update()
//	for line := range talk.Lines() {
//		fmt.Println(line.Text)
//		talk.Advance(line.Token) // in a game, when the player presses
//	}
//
// [Plugin.Choices] and [Plugin.Select] do the same for choices, and
// [Plugin.Finished] tells when a dialogue is over. [Plugin.Messages] gives all
// kinds, in order. A message is a value that the game may keep.
//
// # Saves
//
// [Plugin.Save] and [Plugin.Load] keep a playthrough, even across edits to the
// scripts. Give a variable of the game's to [State], and it is kept too.
//
// # Commands and functions
//
// Scripts change the game through [Plugin.Command], and read it through
// [Plugin.Function]. Both take an ordinary func, whose parameters say what a script
// may pass. Ints and floats serve for each other, unless that would change the number.
//
//   - bool, string, and every size of int, uint and float take the same kind of
//     value, as do types defined on them.
//   - [Value] takes anything, and [dialogue.Dict] any dict.
//   - A pointer parameter is optional, and nil when left out. A variadic one takes the rest.
//   - A type given to [Enum] takes one of its words.
//   - A struct takes a dict with a key for each exported field: MaxHP is max_hp,
//     unless the tag `replique:"key"` renames it or `replique:"-"` leaves it out.
//   - A struct whose one field has the tag `replique:",wrap"` takes what that field takes.
//   - A slice takes any list whose items fit, and an array one of its length.
//   - A map with string keys takes any dict whose values fit.
//
// These funcs, like all that you register, run inside [Plugin.Update] and on its
// goroutine. They may start, stop, answer, attach and detach runners. Update
// says in what order that takes effect.
package ebreplique
