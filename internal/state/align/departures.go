package align

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// Departures tells which commands and assignments have left the nodes that play has visited, by their hashes and stems.
type Departures map[uint32]Departure

// Departure is one of those. Saves hold it for a runner that has yet to be resumed.
type Departure struct {
	// From is a hash of the name of the node that it has left, or 0 if that is gone.
	From uint32 `json:"from,omitempty"`
	// Sole says that no other node had it, so that whichever has it now has got it from there.
	Sole bool `json:"sole,omitempty"`
	// To is set for one that other nodes had too, if a [Census] shows which has got it. It is a hash of that node's name.
	To uint32 `json:"to,omitempty"`
}

// With returns these and some earlier ones together. It changes neither.
func (d Departures) With(earlier Departures) Departures {
	if len(earlier) == 0 {
		return d
	}
	both := maps.Clone(d)
	maps.Copy(both, earlier)
	return both
}

// Marks returns, ascending, the hashes and stems of a node's commands and assignments that no other node has.
func (x *Index) Marks(node *program.Node) []uint32 { return x.keysByHolders(node).marks }

// nodeKeys holds the hashes and stems of a node: those that it alone has, and the others.
type nodeKeys struct{ marks, shared []uint32 }

func (x *Index) keysByHolders(node *program.Node) nodeKeys {
	keys, known := x.keys[node]
	if known {
		return keys
	}
	for _, key := range x.keysIn(node) {
		if x.uniqueEffect(key) != None {
			keys.marks = append(keys.marks, key)
		} else {
			keys.shared = append(keys.shared, key)
		}
	}
	x.keys[node] = keys
	return keys
}

func (x *Index) keysIn(node *program.Node) (keys []uint32) {
	for k := range x.Program.Extent(node.Stmt) {
		if found := x.keysOf(&x.Program.Stmts[node.Stmt+k]); found[0] != 0 {
			keys = append(keys, found[:]...)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// nameOf returns a hash of a node's path and name, or 0 for nil.
func (x *Index) nameOf(node *program.Node) uint32 {
	if node == nil {
		return 0
	}
	return hashOfName(x.Program.Files[node.File].Path, node.Name)
}

func hashOfName(file, node string) uint32 { return mix(hashOf(file), hashOf(node)) }

// AddDepartures adds what has left an old node, and still stands somewhere. It takes the
// node's sketch, which has sampled its commands, its [Index.Marks], and what it has become, or nil.
func (x *Index) AddDepartures(to Departures, sketch *Sketch, marks []uint32, now *program.Node) {
	var kept []uint32
	if now != nil {
		kept = x.keysIn(now)
	}
	for k, key := range slices.Concat(marks, sampled(sketch.Commands[:])) {
		if _, stays := slices.BinarySearch(kept, key); !stays && !to[key].Sole && x.allEffects()[key].count > 0 {
			to[key] = Departure{From: x.nameOf(now), Sole: k < len(marks)}
		}
	}
}

// Arrival returns the statement that a departure has become, or [None] if that cannot be told.
func (x *Index) Arrival(departures Departures, key uint32) int32 {
	switch departure := departures[key]; {
	case departure.Sole:
		return x.uniqueEffect(key)
	case departure.To != 0:
		return x.onlyEffectIn(departure.To, key)
	}
	return None
}
