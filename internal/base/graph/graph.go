// Package graph finds the cycles of a directed graph.
package graph

// Components numbers the strongly connected components of a graph of count
// vertexes: two have the same number if each can reach the other, and no edge
// leads to a higher number. For the edges 0→1, 1→0 and 1→2 it returns [1 1 0].
//
// successors appends to list the vertexes that from has an edge to.
//
// It is Tarjan's algorithm, with its own stack, since a path may be millions long.
func Components(count int, successors func(from int32, list []int32) []int32) []int32 {
	const undecided = -1
	type visit struct{ vertex, entered, firstEdge int32 }
	var (
		component = make([]int32, count)
		// earliest holds, for each vertex, the least time of entry that it is known to reach. It is 0 until entered.
		earliest = make([]int32, count)
		path     []visit
		// edges holds those not yet followed, and waiting the vertexes that are undecided.
		edges, waiting []int32
		clock, found   int32
	)
	enter := func(vertex int32) {
		clock++
		component[vertex] = undecided
		earliest[vertex] = clock
		path = append(path, visit{vertex, clock, int32(len(edges))})
		waiting = append(waiting, vertex)
		edges = successors(vertex, edges)
	}
	for root := range int32(count) {
		if earliest[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := path[len(path)-1]
			if last := len(edges) - 1; last >= int(top.firstEdge) {
				next := edges[last]
				if earliest[next] == 0 {
					enter(next) // the edge stays, and is looked at again on the way back
					continue
				}
				edges = edges[:last]
				if component[next] == undecided {
					earliest[top.vertex] = min(earliest[top.vertex], earliest[next])
				}
				continue
			}
			path = path[:len(path)-1]
			if earliest[top.vertex] == top.entered {
				for component[top.vertex] == undecided {
					component[waiting[len(waiting)-1]] = found
					waiting = waiting[:len(waiting)-1]
				}
				found++
			}
		}
	}
	return component
}
