package explore

// spread visits, once each, the vertexes that can be reached from a start and
// that claim has not been given before. claim reports whether one is new to it.
func spread(start int32, successors func(from int32, list []int32) []int32, claim func(int32) bool) {
	for stack := []int32{start}; len(stack) > 0; {
		vertex := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if claim(vertex) {
			stack = successors(vertex, stack)
		}
	}
}
