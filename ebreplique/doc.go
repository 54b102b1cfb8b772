// Package ebreplique plays dialogues in a game. It is made for Ebitengine, but
// imports no engine: all it needs is a call of [Plugin.Update] once a tick.
//
//	talk := ebreplique.New(assets.Load(files, "dialogue"))
//	talk.Command("give", func(item string, count int) { bag[item] += count })
//	talk.Attach(merchant, "shop.rep", nil).Start("start")
//
// Package ui draws the dialogue. To draw your own, read [Plugin.Lines],
// [Plugin.Choices] and [Plugin.Finished] after each update, or all messages in
// order from [Plugin.Messages], and answer with [Plugin.Advance] and
// [Plugin.Select]. A message is a value that the game may keep.
//
// [Plugin.Save] and [Plugin.Load] keep a playthrough, and with it any of the
// game's variables that have been given to [State].
//
// # Arguments and results
//
// Commands and functions are ordinary funcs. Ints and floats serve for each other,
// but a number that its parameter would change is refused.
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
// # Callbacks
//
// Handlers, functions, features and observers run inside [Plugin.Update], on
// its goroutine. They may start, stop, answer, attach and detach; Update says
// in what order that is served.
package ebreplique
