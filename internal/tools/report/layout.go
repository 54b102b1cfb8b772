package report

import (
	"cmp"
	"slices"
)

// The layout library, autog, takes minutes on a few hundred tangled nodes, and past
// 64 layers it can panic. So a file's nodes are put in story order and cut into small
// groups, each laid out alone. Autog is not told of an exit that leads back, leaves
// its group or would tangle it. Such an exit is called far: its label names the
// target, and a faint wire runs straight there.
const (
	// groupSize keeps a group, with a layer of labels under each node, below 64 layers.
	groupSize = 24
	// maxTargets bounds the targets that autog places under one node.
	maxTargets = 6
	// maxDetours bounds how tangled a group gets. The first wire into a node is free.
	// Each further one costs the number of rows of nodes that it descends.
	maxDetours = 24
)

// layOut places files, nodes and labels. It returns the size of the whole, and the wires.
func (g *graph) layOut() (box, []wire) {
	var files []*drawing
	for _, f := range g.files {
		order, finished := g.storyOrder(f)
		var parts []*drawing
		for group := range slices.Chunk(order, groupSize) {
			slices.SortFunc(group, func(a, b *node) int { return cmp.Compare(finished[b], finished[a]) })
			for _, part := range connected(group, chooseLinks(group)) {
				parts = append(parts, draw(part))
			}
		}
		files = append(files, framed(pack(parts, partGap), &f.Box))
	}
	whole := pack(files, fileGap)
	for _, n := range g.nodes {
		for i, e := range n.Exits {
			if e.Far && e.To != nowhere {
				whole.wires = append(whole.wires, farWire(n, i, g.nodes[e.To]))
			}
		}
	}
	return box{W: whole.width, H: whole.height}, whole.wires
}

// storyOrder lists a file's nodes from its entry on, each before those it leads to,
// loops aside. It searches depth first, and finished numbers the nodes in the order
// that the search was done with them. Only an exit to a lower number leads forward.
func (g *graph) storyOrder(f *file) (order []*node, finished map[*node]int) {
	type visit struct {
		node *node
		left int
	}
	finished = map[*node]int{}
	for _, root := range slices.Concat(f.firstNodes(), f.nodes) {
		var stack []visit
		enter := func(n *node) {
			if _, seen := finished[n]; !seen && n.File == root.File {
				stack = append(stack, visit{n, len(n.Exits)})
				finished[n] = 0
			}
		}
		first := len(order)
		for enter(root); len(stack) > 0; {
			top := &stack[len(stack)-1]
			top.left--
			if top.left < 0 {
				order, stack = append(order, top.node), stack[:len(stack)-1]
				finished[top.node] = len(order)
			} else if to := top.node.Exits[top.left].To; to != nowhere {
				enter(g.nodes[to])
			}
		}
		slices.Reverse(order[first:])
	}
	return order, finished
}

// firstNodes returns the entry and the hubs. If the entry is itself a storylet, its hub goes first, to be drawn above it.
func (f *file) firstNodes() []*node {
	if f.entry.tree.Storylet != nil {
		return f.hubs
	}
	return slices.Concat([]*node{f.entry}, f.hubs)
}

// link joins two nodes by their places in a group.
type link struct{ from, to int }

// chooseLinks chooses the links of a group that autog will lay out, and marks all other exits far.
func chooseLinks(group []*node) (links []link) {
	for _, n := range group {
		for _, e := range n.Exits {
			e.Far = true
		}
	}
	rank, targets, spent := make([]int, len(group)), make([]int, len(group)), 0
	for to, target := range group {
		leadsHere := func(e *exit) bool { return e.To == target.index }
		var sources []int
		for from := range to {
			if targets[from] < maxTargets && slices.ContainsFunc(group[from].Exits, leadsHere) {
				sources = append(sources, from)
			}
		}
		slices.SortStableFunc(sources, func(a, b int) int { return rank[b] - rank[a] })
		for i, from := range sources {
			if i == 0 {
				rank[to] = rank[from] + 1
			} else if cost := rank[to] - rank[from]; spent+cost <= maxDetours {
				spent += cost
			} else {
				break
			}
			links = append(links, link{from, to})
			targets[from]++
			for _, e := range group[from].Exits {
				e.Far = e.Far && !leadsHere(e)
			}
		}
	}
	return links
}

// connected splits a group into the parts that links hold together, the file's entry first.
func connected(group []*node, links []link) (parts [][]*node) {
	first := make([]int, len(group))
	for i := range first {
		first[i] = i
	}
	for _, l := range links {
		kept, merged := min(first[l.from], first[l.to]), max(first[l.from], first[l.to])
		for i := range first {
			if first[i] == merged {
				first[i] = kept
			}
		}
	}
	parts = make([][]*node, len(group))
	for i, n := range group {
		parts[first[i]] = append(parts[first[i]], n)
	}
	parts = slices.DeleteFunc(parts, func(part []*node) bool { return part == nil })
	if i := slices.IndexFunc(parts, func(part []*node) bool { return slices.ContainsFunc(part, func(n *node) bool { return n.Entry }) }); i > 0 {
		parts[0], parts[i] = parts[i], parts[0]
	}
	return parts
}
