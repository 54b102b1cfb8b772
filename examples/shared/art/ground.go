package art

import "image"

// The ground reaches this far past the scene on every side, for windows of other shapes.
const margin = 300

func newGround() canvas {
	c := canvas{image.NewRGBA(image.Rect(-margin, -margin, Width+margin, Height+margin))}
	c.box(-margin, -margin, Width+2*margin, Height+2*margin, grass)
	for i := range 260 {
		x, y := scatter(i, 1, Width+2*margin)-margin, scatter(i, 2, Height+2*margin)-margin
		c.oval(x, y, 24+scatter(i, 3, 30), 10+scatter(i, 4, 10), grass.toward(leaves, 0.16))
	}
	for i := range 3400 {
		x, y := scatter(i, 5, Width+2*margin)-margin, scatter(i, 6, Height+2*margin)-margin
		if i%5 == 0 {
			c.box(x, y+1, 1, 2, leaves)
			c.box(x-1, y, 3, 1, [...]Color{cream, flame, 0xf2a0bd}[i%3])
			c.box(x, y-1, 1, 3, [...]Color{cream, flame, 0xf2a0bd}[i%3])
			continue
		}
		c.box(x, y, 1, 2, grass.toward(leaves, 0.6))
		c.box(x+2, y-1, 1, 3, grass.toward(leaves, 0.6))
	}
	return c
}

// Path treads a patch of earth into the ground. Patches that touch run together.
func (s *Scene) Path(x, y, width, height int) {
	for row := y - 2; row < y+height+2; row++ {
		for column := x - 2; column < x+width+2; column++ {
			inset := min(column-x, x+width-1-column, 4) + min(row-y, y+height-1-row, 4)
			if inset < 3+scatter(column/2, row/2, 3) {
				continue
			}
			s.ground.box(column, row, 1, 1, earth)
			if scatter(column/2, row, 45) == 0 {
				s.ground.box(column, row, 1, 1, earth.toward(wood, 0.35))
			}
		}
	}
}

// Pond digs an oval pond.
func (s *Scene) Pond(x, y, width, height int) {
	s.ground.oval(x-3, y-2, width+6, height+5, earth)
	s.ground.oval(x, y, width, height, water.dark())
	s.ground.oval(x+1, y+2, width-2, height-2, water)
	for i := range width / 8 {
		atX, atY := x+width/6+scatter(i, 7, width*3/5), y+height/4+scatter(i, 8, height/2)
		if i%4 == 0 {
			s.ground.oval(atX, atY, 6, 4, leaves.light())
		} else {
			s.ground.box(atX, atY, 5, 1, water.light())
		}
	}
}
