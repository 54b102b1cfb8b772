// Package machine runs a compiled program, from one stop to the next.
//
// A [Story] holds what all dialogues share: the program, the shared variables,
// and the cells that remember visits, onces and picks. A [Runner] plays one
// dialogue, and its [Position] is plain data that says where.
//
// # An example
//
//	Ida: You have [$gold] coins.
//	-> Pay [if $gold > 5]
//	    >> open_gate()
//	-> Leave
//
// compiles to about this:
//
//	0 Insert $gold             push the value that the line shows
//	1 Text "You have …"        stop: AtLine
//	2 JumpIfCompareInt …, 4    go to 4 if $gold > 5
//	3 Unavailable 4            the offer at 4 cannot be picked
//	4 Offer "Pay", 7           add a pending choice, and jump over its body
//	5 Command open_gate        stop: AtCommand
//	6 Jump 9
//	7 Offer "Leave", 8
//	8 Choose                   stop: AtChoices
//
// [Runner.Start] runs 0 and 1, and returns with PC at 1 and the gold on the
// stack. No text is made until someone asks the printer for it.
// [Runner.Advance] puts the line on the stage and runs from 2 to 8, which
// leaves two pending choices. [Runner.Select] with 0 goes on after the first
// offer, at 5.
//
// # Words
//
//   - A stop is where the machine waits for the game: a line, choices, a
//     command, a pause or a clear. A move is the run from one stop to the next.
//   - A step is an instruction that counts towards the limit on one move.
//   - An insert is an expression in a text, or its value.
//   - An offer is a choice that has been evaluated. It is pending until a stop
//     shows it. A group shows its own at once; a Rumor script may gather them
//     over many lines, and then opens a [Menu] of them.
//   - The stage is the earlier lines that are still on screen: the question
//     above choices, or the first parts of a line that appends.
//   - A local is a parameter, a `[local]` or a loop's item. Those of all the nodes
//     that wait lie end to end in [Position.Locals] (locals.go).
//   - A cell holds what is remembered of one node, once or option. The story has
//     one content for it, and each runner another (memory.go).
//   - A passed statement ran before a save was made, and an edit has put it
//     ahead of play again. Play steps over it once.
//
// # Code outside the flow
//
// A computed variable and a storylet's header are compiled where no jump leads.
// [Runner.Evaluate] runs them in the middle of the instruction that asks, and
// comes back (computed.go, pool.go). PC stays at that instruction, so a save
// stands at its statement.
//
// # What builds on it
//
// Packages resume, translate and phrase keep their own state. They read and set
// a Position, hear of moves as a [Follower], and of writes as a [Journal]. The
// explorer steers as a [Driver]. The game answers as a [Host].
//
// # Adding an instruction
//
// Give it a case in Runner.execute, or in Runner.compute if it gives a value.
// Runner.run needs no change. A builtin that needs the runner goes in
// statefulBuiltin.
package machine
