package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/nulab/autog"
	layered "github.com/nulab/autog/graph"
)

// layer is one row of a layout.
type layer struct {
	top, bottom int
	// slots has a box for each piece in the row, and one of no width for each edge that crosses it.
	slots []*box
}

// arrange places pieces in rows, so that every edge leads down. The edges must make no cycle.
// It also returns the points of each edge. An edge bends only between rows, and so crosses no piece.
func arrange(pieces map[string]*drawing, edges [][]string) (*drawing, map[[2]string][]point) {
	sizes := map[string]layered.Size{}
	for id, piece := range pieces {
		sizes[id] = layered.Size{W: float64(piece.width), H: float64(piece.height)}
	}
	layout := autog.Layout(layered.EdgeSlice(edges), autog.WithNodeSize(sizes), autog.WithNodeSpacing(nodeGap), autog.WithLayerSpacing(layerGap))

	layers, placed := map[int]*layer{}, map[string]*box{}
	for _, n := range layout.Nodes {
		slot := &box{int(n.X), int(n.Y), int(n.W), int(n.H)}
		l := cmp.Or(layers[slot.Y], &layer{top: slot.Y})
		l.bottom, l.slots = max(l.bottom, slot.Y+slot.H), append(l.slots, slot)
		layers[slot.Y], placed[n.ID] = l, slot
	}
	tops := slices.Sorted(maps.Keys(layers))
	passed := make([][]*box, len(layout.Edges))
	for i, edge := range layout.Edges {
		for _, p := range edge.Points[1 : len(edge.Points)-1] {
			below, _ := slices.BinarySearch(tops, int(p[1])+1)
			l := layers[tops[below-1]]
			slot := &box{X: int(p[0]), Y: l.top}
			l.slots, passed[i] = append(l.slots, slot), append(passed[i], slot)
		}
	}

	d := &drawing{}
	for _, l := range layers {
		d.width = max(d.width, l.spread())
	}
	for id, slot := range placed {
		d.add(pieces[id], slot.X, slot.Y)
	}
	bends := map[[2]string][]point{}
	for i, edge := range layout.Edges {
		var points []point
		for _, slot := range slices.Insert(passed[i], 0, placed[edge.FromID]) {
			points = append(points, point{slot.X + slot.W/2, slot.Y + slot.H}, point{slot.X + slot.W/2, layers[slot.Y].bottom})
		}
		to := placed[edge.ToID]
		bends[[2]string{edge.FromID, edge.ToID}] = append(slices.Compact(points), point{to.X + to.W/2, to.Y})
	}
	return d, bends
}

// spread moves slots right until none overlap, as autog's sometimes do. It returns the layer's width.
func (l *layer) spread() (width int) {
	slices.SortStableFunc(l.slots, func(a, b *box) int { return cmp.Compare(2*a.X+a.W, 2*b.X+b.W) })
	free := 0
	for _, slot := range l.slots {
		slot.X = max(slot.X, free)
		free = slot.X + slot.W + nodeGap
	}
	return free - nodeGap
}
