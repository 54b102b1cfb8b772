package align

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// This file follows a command or an assignment that several nodes have. Say that `shop` and `street` have
// give(gold, 10) after a patch, and a save knows only that `shop` has lost it. It may have moved to
// either, or been deleted. So for each such command, a save holds the sum of the names of the nodes that have it:
//
//	when saved      shop + chest
//	after a patch   street + chest
//	the change      street - shop
//
// Of today's nodes, only `street` is that far from a visited one. The names are hashed, so the
// sum takes four bytes, however many nodes have the command.

// Census lists pairs, ascending: a hash or a stem, and then its sum.
type Census []uint32

// Census returns that of what the visited nodes share with other nodes.
func (x *Index) Census(visited func(*program.Node) bool) (census Census) {
	sums := map[uint32]uint32{}
	for i := range x.Program.Nodes {
		if node := &x.Program.Nodes[i]; visited(node) {
			for _, key := range x.keysByHolders(node).shared {
				sums[key] = x.allEffects()[key].sum
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(sums)) {
		census = append(census, key, sums[key])
	}
	return census
}

// Transfers returns what an old census shows to have left each of some old nodes, by its index.
// match gives what each has become, or nil.
func (x *Index) Transfers(census Census, olds []OldNode, match []*program.Node) map[int]Departures {
	changes := map[uint32]uint32{}
	for i := 1; i < len(census); i += 2 {
		key := census[i-1]
		if change := x.allEffects()[key].sum - census[i]; change != 0 {
			changes[key] = change
		}
	}
	if len(changes) == 0 {
		return nil
	}
	byName, transfers := make(map[uint32]int, len(olds)), map[int]Departures{}
	for i, old := range olds {
		byName[hashOfName(old.File, old.Name)] = i
	}
	for i := range x.Program.Stmts {
		for _, key := range x.keysOf(&x.Program.Stmts[i]) {
			if changes[key] == 0 {
				continue
			}
			node := x.Program.NodeOf(int32(i))
			from, isOld := byName[x.nameOf(node)-changes[key]]
			if !isOld || match[from] == node { // which has only been renamed
				continue
			}
			if transfers[from] == nil {
				transfers[from] = Departures{}
			}
			transfers[from][key] = Departure{From: x.nameOf(match[from]), To: x.nameOf(node)}
		}
	}
	return transfers
}

// onlyEffectIn returns the statement that has a key, in the node whose name has a hash. It is [None] unless there is just one.
func (x *Index) onlyEffectIn(name, key uint32) int32 {
	if x.byNameHash == nil {
		x.byNameHash = make(map[uint32]*program.Node, len(x.Program.Nodes))
		for i := range x.Program.Nodes {
			x.byNameHash[x.nameOf(&x.Program.Nodes[i])] = &x.Program.Nodes[i]
		}
	}
	node, found := x.byNameHash[name], int32(None)
	if node == nil {
		return None
	}
	for i, stmt := range x.Outline(node) {
		if !isDirectEffect(stmt.Kind) || stmt.Hash != key && stmt.Stem != key {
			continue
		}
		if found != None {
			return None
		}
		found = node.Stmt + int32(i)
	}
	return found
}
