package align

import (
	"slices"
)

// This file passes what a runner has had, where its places do not show that. There are two such cases.
//
// One patch moves a command that has run into a node that play is not heading for, and the next moves it back
// ahead. Between the two, the runner remembers it as set aside.
//
// Or a patch moves a reward from a spent once into the rest of another, which the runner is playing. That
// once is marked as spent, but too late to keep the runner out.

// Past is what a runner may have had, besides what lies behind its places.
type Past struct {
	Departures Departures
	// Aside is what earlier patches have left in [MovedEffects.Aside].
	Aside []OldEffect
	// Rewards holds the [Fate.Rewards] of the onces that the runner is done with.
	Rewards []uint32
}

// OldEffect is a command or an assignment in the old node of a tracker.
type OldEffect struct {
	Tracker *Tracker
	Stmt    int32
}

// positionOf returns where a statement of the program lies.
func (c *crossings) positionOf(stmt int32) position {
	node := c.Program.NodeOf(stmt)
	if !c.standing[node] {
		return c.onward()[node]
	}
	for _, move := range slices.Backward(c.moves) {
		for _, landing := range [...]Landing{move.At, move.Via} {
			if landing.Node != node || move.Tracker == nil {
				continue
			}
			if is := move.Tracker.Alignment(node).after.position(stmt-node.Stmt, landing.Place); is != offPath {
				return is
			}
		}
	}
	return offPath
}

// wasInTheWay reports whether play had come by an old effect, or could go on to it.
func (c *crossings) wasInTheWay(old OldEffect) bool {
	return c.onward()[old.Tracker.node].mayRun() || slices.ContainsFunc(c.moves, func(move Move) bool {
		return move.Tracker == old.Tracker && move.alignment().before.position(old.Stmt, move.From) != offPath
	})
}

// setAside needs no list for a node that play has been through: what leaves that is a departure.
func (c *crossings) setAside(stmt int32) {
	if node := c.Program.NodeOf(stmt); c.standing[node] || !c.visited(node) {
		c.Aside = append(c.Aside, stmt)
	}
}

// setAsideWithin finds what has run and has moved, within its node, to an arm that play did not take.
func (c *crossings) setAsideWithin(group nodeMoves) {
	a := group[0].alignment()
	if a.order == nil {
		a.findOrder()
	}
	for _, i := range a.order.moved {
		if isDirectEffect(a.before.Outline[i].Kind) && group.was(i) == behind && group.is(a.New[i]) == offPath {
			c.setAside(group[0].At.Node.Stmt + a.New[i])
		}
	}
}

// followAside passes those that this patch has brought back. One that play itself
// has come round to belongs to another turn of a loop, and is forgotten.
func (c *crossings) followAside(aside []OldEffect) {
	for _, old := range aside {
		stmt := old.Tracker.FindEffect(old.Stmt, c.departures)
		if stmt == None || c.wasInTheWay(old) {
			continue
		}
		if is := c.positionOf(stmt); is == offPath {
			c.setAside(stmt)
		} else if is.mayRun() {
			c.passInDoubt(stmt)
		}
	}
}

// passRewards passes those that a once now holds which the runner has yet to finish.
func (c *crossings) passRewards(rewards []uint32) {
	for _, key := range rewards {
		stmt := c.uniqueEffect(key)
		if stmt != None && !slices.Contains(c.Passed, stmt) && slices.ContainsFunc(c.onces().holders[key], c.isPlaying) && c.positionOf(stmt).mayRun() {
			c.passInDoubt(stmt)
		}
	}
}

// isPlaying reports whether the runner stands in a once, or in one that it was cut from.
func (c *crossings) isPlaying(once int32) bool {
	for _, move := range c.moves {
		for _, landing := range [...]Landing{move.At, move.Via} {
			if landing.Node != c.Program.NodeOf(once) || move.Tracker == nil {
				continue
			}
			after := &move.Tracker.Alignment(landing.Node).after
			if after.holds(once-landing.Node.Stmt, landing.Stmt) || slices.Contains(move.Tracker.Rests(move.From, landing), once) {
				return true
			}
		}
	}
	return false
}

// IsInside reports whether a statement stands in the once that a sketch was made of.
func (o Outline) IsInside(stmt int32, once *Sketch) bool {
	depth := o[stmt].Depth
	for i := stmt - 1; i > 0; i-- {
		if o[i].Depth >= depth {
			continue
		}
		depth = o[i].Depth
		if o[i].Kind != once.Kind || o[i].Hash != once.Header {
			continue
		}
		// The hash of a long block leaves out some text, so an outline cannot give it.
		size := slices.IndexFunc(o[i+1:], func(s Stmt) bool { return s.Depth <= depth })
		if size < 0 {
			size = len(o[i+1:])
		}
		if sketch := o.Sketch(i); sketch.Hash == once.Hash || size >= 2*readAtEachEnd && sketch.Commands == once.Commands {
			return true
		}
	}
	return false
}
