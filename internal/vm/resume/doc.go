// Package resume saves a story, and puts it back: from a save, onto edited
// scripts, in another language, or at an earlier stop.
//
// All four go the same way. A recorder turns a [machine.Position], which speaks
// of instructions, into a [save.Runner], which speaks of statements. Then
// Runner.resume turns that into a position in whatever the program is by now.
//
// # An example
//
// A player saves at Ida's line, and a patch then changes the node:
//
//	when saved                  after the patch
//	:= ferry                    := ferry
//	>> pay(5)                   Tom: Mind the gap.
//	Ida: [$gold] coins left.    Ida: Only [$gold] coins left, [$name]!
//	>> sail()                   >> pay(5)
//	                            >> sail()
//
// The save holds an outline of the node, with a fingerprint for each statement;
// the place "statement 2"; and the value of $gold, under the hash of that
// expression. Loading it goes like this:
//
//  1. Story.restore sets the variables, and gives the saved visits, onces and
//     picks to the nodes and blocks that match them (redeclare.go, memory.go, onces.go).
//  2. Package align finds what the place has become: the reworded line. It also
//     sees that pay(5), which has run, now lies ahead. The same is asked for
//     each detour or call that waits, and the answers make a route (route.go).
//  3. The runner takes the route's calls, and pay(5) as a passed statement,
//     which the machine will step over once (resume.go).
//  4. The stop is built again without running it. $gold keeps its saved value,
//     and only $name, which is new, is evaluated (stop.go).
//
// The game sees Ida's new line. Its [Report] says Nearby, since a command moved
// across the stop. Tom's line is behind play and is not shown, and the next
// stop is sail().
//
// # Words
//
// Package machine defines stop, move, insert, pending choice and stage, and
// package align defines outline and sketch.
//
//   - A place is where play stands in one node: at a statement, or over it,
//     which is just after it. A runner has one for its stop, and one for each
//     call that waits.
//   - A frame is a place in today's program, and a route is a runner's frames.
//   - A passed statement has run and now lies ahead. A skipped one had not run
//     and now lies behind: it never will, so the report names it.
//   - An [Adjustment] tells the game of a variable or a once that did not simply carry over.
//   - What a save holds and today's story has no place for is kept, and written
//     into later saves, in case another patch brings its place back.
//
// # Rewinding
//
// A history follows the runner (rewind.go). For each move it keeps the position
// before it, and the old content of each variable and cell that it wrote. A
// rewind puts those back, and resumes at the kept position. No statement has
// changed, so nothing is aligned; the same holds for a change of language.
package resume
