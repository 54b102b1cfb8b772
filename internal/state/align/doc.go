// Package align finds the statements, blocks and nodes of an old script in a new
// one. That is how a save survives a patch, and a translation a rewording.
//
// # An example
//
// A player saves at the lamp's line. A patch then rewords that line, and moves the gift to the end:
//
//	0  := shop                      0  := shop
//	1  Tom: Welcome.                1  Tom: Welcome.
//	2  >> give("lamp")              2  Tom: This lamp burns for a whole week.
//	3  Tom: It burns for a week.    3  Tom: Goodbye.
//	4  Tom: Goodbye.                4  >> give("lamp")
//
// The save holds the left-hand node as hashes, and the number 3. [Align] matches
// 1, 2 and 4 because they are unchanged, and the old 3 with the new 2 because
// their words are alike. [Alignment.Resume] then puts play at the new 2. The gift
// was behind the player and is now ahead, so it is listed as passed, and the lamp
// is not given twice.
//
// # Words
//
//   - A fingerprint, [Stmt], stands for one statement: its kind and some hashes, but no text.
//   - An [Outline] is the fingerprints of a node's statements. A save has one for each node where play stands.
//   - A [Sketch] sums up a whole node or block in a fixed size. A save has one for each
//     visited node, once and pick, where it only needs to know them again.
//   - A speech is a line or a choice. Its [Words] tell how alike two texts are, without the texts.
//   - An effect is a command, an assignment or a detour: what must run neither twice nor never.
//     Its stem is what stays of it when only its amounts change.
//   - A [Deed] is a speech or an effect that a once leads to. An heir is a once that has got a spent one's deeds.
//   - An arm is a branch of an if, a choice of a group, or an option of a pick.
//   - An offer is Rumor's choice. It only adds itself to those that the next menu will show.
//   - A [Place] is where play stands in a node. Each other statement lies behind it, ahead of it, or off its path.
//   - A statement is passed if it has run and now lies ahead: play steps over it. It is
//     skipped if it may not have run and now will not: the game is told.
//
// # Who uses what
//
// Line ids use [Lines] alone. Saves use the rest, in this order:
//
//  1. [Index] makes the outlines and sketches that a save holds (fingerprint.go, sketch.go, encode.go).
//  2. [Index.MatchNodes] finds each saved node in the new program (nodes.go), and [Reach.Match] its onces and picks.
//     [Index.FollowOnces] then finds the heirs of those that are spent (onces.go, deeds.go).
//  3. A [Tracker] follows a place into that node, or one that was cut from it (track.go, resume.go).
//  4. [Index.MovedEffects] sees to the effects that have moved to another node (moved.go, departures.go, census.go, past.go).
//
// Both rest on [Align] (align.go, tree.go, pairs.go, words.go).
//
// Whatever goes into a fingerprint or a sketch is part of the save format, and must
// never change. How they are matched may.
package align
