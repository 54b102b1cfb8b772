package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// Sizes in CSS pixels. The style sheet gives each row of a card or a label this height.
const (
	cardWidth   = 232
	cardPadding = 44
	labelWidth  = 196
	rowHeight   = 18
	labelGap    = 4
	// shownChoices bounds the rows of choices on a card.
	shownChoices = 4

	nodeGap, layerGap = 24, 32
	partGap, fileGap  = 56, 90
	framePadding      = 32
	frameHeading      = 40
)

type box struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

type point [2]int

// wire is the line drawn for an exit. It is vertical at each of its points, and curves between them.
type wire struct {
	From   int      `json:"from"`
	To     int      `json:"to"`
	Kind   exitKind `json:"kind"`
	Points []point  `json:"points"`
	// Far says that the layout kept no room for the wire. Its four points are then one
	// Bézier curve, which may pass behind cards.
	Far bool `json:"far,omitempty"`
	// Exit is set for a far wire: the index of its exit among those of its node.
	Exit int `json:"exit"`
}

// drawing is some boxes and wires that move as one.
type drawing struct {
	width, height int
	boxes         []*box
	wires         []wire
}

// add makes another drawing a part of this one, with its top left corner at x, y.
func (d *drawing) add(part *drawing, x, y int) {
	for _, b := range part.boxes {
		b.X, b.Y = b.X+x, b.Y+y
	}
	for _, w := range part.wires {
		for i, p := range w.Points {
			w.Points[i] = point{p[0] + x, p[1] + y}
		}
	}
	d.boxes, d.wires = append(d.boxes, part.boxes...), append(d.wires, part.wires...)
	d.width, d.height = max(d.width, x+part.width), max(d.height, y+part.height)
}

// pack sets drawings out in rows, so that the whole has about the shape of a screen.
// A drawing goes under the one before it if that makes the row no taller.
func pack(parts []*drawing, gap int) *drawing {
	area := 0.0
	for _, part := range parts {
		area += float64(part.width+gap) * float64(part.height+gap)
	}
	whole, limit := &drawing{wires: []wire{}}, int(math.Sqrt(area*1.15))
	var rowTop int
	var column box
	for _, part := range parts {
		if column.Y+column.H+part.height > whole.height {
			column = box{X: column.X + column.W, Y: rowTop}
			if column.X > 0 && column.X+part.width/2 > limit {
				rowTop = whole.height + gap
				column = box{Y: rowTop}
			}
		}
		whole.add(part, column.X, column.Y+column.H)
		column.W, column.H = max(column.W, part.width+gap), column.H+part.height+gap
	}
	return whole
}

func framed(content *drawing, frame *box) *drawing {
	*frame = box{W: content.width + 2*framePadding, H: content.height + frameHeading + 2*framePadding}
	d := &drawing{width: frame.W, height: frame.H, boxes: []*box{frame}}
	d.add(content, framePadding, framePadding+frameHeading)
	return d
}

func cardOf(n *node) *drawing {
	rows := min(len(n.Choices), shownChoices)
	if n.Opening != "" {
		rows += 2
	}
	if n.Heading != "" || n.Pool {
		rows++
	}
	n.Box = box{W: cardWidth, H: cardPadding + rows*rowHeight}
	return &drawing{width: n.Box.W, height: n.Box.H, boxes: []*box{&n.Box}}
}

// labelsOf stacks the labels of exits. An exit with no text to show gets no label.
func labelsOf(exits []*exit) *drawing {
	stack, y := &drawing{}, 0
	for _, e := range exits {
		rows := 0
		for _, shown := range []bool{e.Outer != "", e.Choice != "", e.Condition != "", e.Title != "", e.Far} {
			if shown {
				rows++
			}
		}
		if e.More > 0 {
			rows = 1
		}
		if rows > 0 {
			e.Box = box{W: labelWidth, H: rows*rowHeight + 2*labelGap}
			stack.add(&drawing{width: e.Box.W, height: e.Box.H, boxes: []*box{&e.Box}}, 0, y)
			y += e.Box.H + labelGap
		}
	}
	return stack
}

// draw lays out nodes that wires connect. The layout library knows nothing of labels, so
// each stack of them is given to it as one more node: an exit from A to B becomes the edges
// A → labels → B. A node has one stack for each target, and one for all its far exits.
func draw(part []*node) *drawing {
	type labelled struct {
		wire
		labels string
	}
	pieces := map[string]*drawing{}
	var edges [][]string
	var wires []labelled
	for _, n := range part {
		card, byTarget := strconv.Itoa(n.index), map[int][]*exit{}
		pieces[card] = cardOf(n)
		for _, e := range n.Exits {
			to := e.To
			if e.Far {
				to = nowhere
			}
			byTarget[to] = append(byTarget[to], e)
			if len(byTarget[to]) > 1 {
				continue
			}
			labels := card + ">" + strconv.Itoa(to)
			wires = append(wires, labelled{wire{From: n.index, To: to, Kind: e.Kind}, labels})
			edges = append(edges, []string{card, labels})
			if !e.Far {
				edges = append(edges, []string{labels, strconv.Itoa(to)})
			}
		}
		for to, exits := range byTarget {
			if n.Pool && to == nowhere {
				exits = foldFar(exits)
			}
			pieces[card+">"+strconv.Itoa(to)] = labelsOf(exits)
		}
	}
	if len(edges) == 0 {
		return cardOf(part[0])
	}
	d, bends := arrange(pieces, edges)
	for _, r := range wires {
		r.Points = slices.Concat(bends[[2]string{strconv.Itoa(r.From), r.labels}], bends[[2]string{r.labels, strconv.Itoa(r.To)}])
		d.wires = append(d.wires, r.wire)
	}
	return d
}

// farWire curves from the side of a label to the side of its target.
func farWire(from *node, exit int, to *node) wire {
	const reach = 90
	e := cmp.Or(from.Exits[exit].foldedInto, from.Exits[exit])
	start, end := point{e.Box.X + e.Box.W, e.Box.Y + e.Box.H/2}, point{to.Box.X + to.Box.W, to.Box.Y + cardPadding/2}
	out, in := reach, reach
	switch {
	case to.Box.X > start[0]:
		end[0], in = to.Box.X, -reach
	case end[0] < e.Box.X:
		start[0], out = e.Box.X, -reach
	case e.Box.X+e.Box.W/2 < to.Box.X+to.Box.W/2:
		start[0], end[0], out, in = e.Box.X, to.Box.X, -reach, -reach
	}
	return wire{From: from.index, To: to.index, Kind: e.Kind, Far: true, Exit: exit, Points: []point{start, {start[0] + out, start[1]}, {end[0] + in, end[1]}, end}}
}
