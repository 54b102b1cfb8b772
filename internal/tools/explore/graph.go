package explore

// components numbers the strongly connected components of a graph, so that no
// edge leads to a higher number. It is Tarjan's algorithm, with its own stack.
// successors appends to a list.
func components(count int, successors func(from int32, list []int32) []int32) []int32 {
	const open = -1
	type visit struct{ vertex, entered, firstEdge int32 }
	var (
		component, lowest = make([]int32, count), make([]int32, count)
		path              []visit
		edges, waiting    []int32
		clock, found      int32
	)
	enter := func(vertex int32) {
		clock++
		component[vertex], lowest[vertex] = open, clock
		path, waiting = append(path, visit{vertex, clock, int32(len(edges))}), append(waiting, vertex)
		edges = successors(vertex, edges)
	}
	for root := range int32(count) {
		if lowest[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := path[len(path)-1]
			if last := len(edges) - 1; last >= int(top.firstEdge) {
				next := edges[last]
				if lowest[next] == 0 {
					enter(next) // the edge stays, and is looked at again on the way back
					continue
				}
				if edges = edges[:last]; component[next] == open {
					lowest[top.vertex] = min(lowest[top.vertex], lowest[next])
				}
				continue
			}
			if path = path[:len(path)-1]; lowest[top.vertex] == top.entered {
				for component[top.vertex] == open {
					component[waiting[len(waiting)-1]], waiting = found, waiting[:len(waiting)-1]
				}
				found++
			}
		}
	}
	return component
}

// spread visits, once each, the vertexes that can be reached from a start and
// that claim has not been given before. claim reports whether one is new to it.
func spread(start int32, successors func(from int32, list []int32) []int32, claim func(int32) bool) {
	for stack := []int32{start}; len(stack) > 0; {
		vertex := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; claim(vertex) {
			stack = successors(vertex, stack)
		}
	}
}
