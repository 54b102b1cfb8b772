package art

import "github.com/hajimehoshi/ebiten/v2"

// Tree paints a round tree. Each variety has its own shade, and every third bears fruit.
func Tree(variety int) *ebiten.Image {
	c := newCanvas(34, 42)
	green := leaves.toward(0x9bbf47, float64(variety%4)*0.11)
	c.box(14, 26, 6, 15, wood)
	c.box(18, 26, 2, 15, wood.dark())
	c.box(13, 39, 8, 2, wood.dark())
	for _, clump := range [][2]int{{1, 14}, {15, 14}, {8, 17}, {2, 6}, {14, 5}, {8, 1}} {
		x, y := clump[0], clump[1]
		c.oval(x, y, 18, 15, green.dark())
		c.oval(x+1, y, 16, 12, green)
		c.oval(x+3, y+2, 7, 4, green.light())
	}
	if variety%3 == 0 {
		for i := range 5 {
			c.box(5+5*i, 9+scatter(i, variety, 15), 2, 2, crimson)
		}
	}
	return c.sprite(26)
}

// Bush paints a flowering bush.
func Bush(bloom Color) *ebiten.Image {
	c := newCanvas(18, 13)
	c.oval(1, 1, 16, 11, leaves.dark())
	c.oval(2, 1, 14, 8, leaves)
	for i := range 4 {
		c.box(3+3*i, 3+scatter(i, int(bloom), 5), 2, 2, bloom)
	}
	return c.sprite(18)
}

// House paints a timbered house, whose windows are 16 pixels either side of its door.
func House(roof Color) *ebiten.Image {
	c := newCanvas(64, 54)
	c.box(5, 28, 54, 25, cream)
	c.box(5, 49, 54, 4, stone)
	for _, x := range []int{5, 23, 39, 57} {
		c.box(x, 28, 2, 21, wood)
	}
	for _, x := range []int{11, 44} {
		c.box(x, 35, 9, 9, wood.dark())
		c.box(x+1, 36, 7, 7, water.light())
		c.box(x+4, 36, 1, 7, wood.dark())
		c.box(x+1, 39, 7, 1, wood.dark())
		c.box(x-1, 44, 11, 2, leaves)
		for i := range 3 {
			c.box(x+1+3*i, 44, 1, 1, crimson.light())
		}
	}
	c.box(27, 36, 10, 17, wood.dark())
	c.box(28, 37, 8, 16, wood)
	c.box(34, 45, 1, 2, flame)
	c.box(5, 30, 54, 3, shade)
	for row := range 6 {
		x, y := 6-row, 6+4*row
		c.box(x, y, 64-2*x, 4, roof.toward(0xfff6d0, float64(5-row)*0.04))
		c.box(x, y+3, 64-2*x, 1, roof.dark())
		for seam := 4 + row%2*3; seam < 64-x; seam += 6 {
			c.box(max(seam, x), y+1, 1, 2, roof.dark())
		}
	}
	c.box(46, 2, 7, 11, stone.dark())
	c.box(45, 1, 9, 3, stone)
	return c.sprite(62)
}

// Stall paints a market stall with loaves.
func Stall() *ebiten.Image {
	c := newCanvas(38, 32)
	c.box(3, 8, 2, 22, wood.dark())
	c.box(33, 8, 2, 22, wood.dark())
	c.box(2, 21, 34, 10, wood)
	c.box(2, 21, 34, 3, wood.light())
	c.box(2, 27, 34, 1, wood.dark())
	for i := range 4 {
		c.oval(6+7*i, 18, 6, 5, Color(0xe3a049))
		c.box(8+7*i, 19, 2, 1, cream)
	}
	for i := range 9 {
		stripe := [...]Color{crimson, cream}[i%2]
		c.oval(1+4*i, 7, 4, 6, stripe.dark())
		c.box(1+4*i, 1, 4, 9, stripe)
	}
	return c.sprite(38)
}

// Well paints a stone well.
func Well() *ebiten.Image {
	c := newCanvas(24, 28)
	c.oval(2, 17, 20, 10, stone.dark())
	c.oval(2, 13, 20, 10, stone)
	c.oval(5, 15, 14, 6, water.dark())
	c.box(3, 6, 2, 12, wood)
	c.box(19, 6, 2, 12, wood)
	c.box(11, 7, 1, 5, cream)
	c.box(10, 11, 4, 3, wood)
	c.box(3, 1, 18, 3, crimson)
	c.box(1, 4, 22, 3, crimson.dark())
	return c.sprite(24)
}

// Lamp paints a lamp post, whose glass is 22 pixels above its foot.
func Lamp(lit bool) *ebiten.Image {
	const iron Color = 0x4d4863
	c := newCanvas(10, 29)
	c.box(4, 9, 2, 18, iron)
	c.box(3, 26, 4, 2, iron)
	c.box(2, 4, 6, 6, stone.light())
	if lit {
		c.box(2, 4, 6, 6, flame)
		c.box(4, 5, 2, 4, cream)
	}
	c.box(1, 3, 8, 1, iron)
	c.box(3, 1, 4, 2, iron)
	c.box(2, 10, 6, 1, iron)
	return c.sprite(8)
}

// Fence paints a fence of some width.
func Fence(width int) *ebiten.Image {
	c := newCanvas(width, 13)
	c.box(1, 4, width-2, 2, wood)
	c.box(1, 8, width-2, 2, wood)
	for x := 2; x < width-3; x += 9 {
		c.box(x, 1, 3, 11, wood.light())
	}
	return c.sprite(0)
}

// Wall paints a town wall of some width, with a gate in the middle.
func Wall(width int) *ebiten.Image {
	c := newCanvas(width, 46)
	c.box(0, 7, width, 38, stone.dark())
	for y := 7; y < 43; y += 5 {
		for x := -y % 2 * 5; x < width; x += 10 {
			c.box(x, y, 9, 4, stone.toward(cream, float64(scatter(x, y, 4))*0.07))
		}
	}
	for x := 0; x < width; x += 16 {
		c.box(x, 1, 9, 6, stone.light())
	}
	middle := width / 2
	c.oval(middle-19, 11, 38, 28, stone.light())
	c.box(middle-19, 25, 38, 20, stone.light())
	c.oval(middle-15, 15, 30, 22, wood)
	c.box(middle-15, 26, 30, 19, wood)
	for x := -10; x <= 10; x += 5 {
		c.box(middle+x, 18, 1, 27, wood.dark())
	}
	c.box(middle-15, 33, 30, 2, stone.dark().dark())
	return c.sprite(0)
}

// Campfire paints a ring of stones, with flames of some height, or none.
func Campfire(height int) *ebiten.Image {
	c := newCanvas(20, 24)
	c.oval(1, 15, 18, 8, stone)
	c.oval(4, 16, 12, 5, ink.light())
	c.box(5, 17, 10, 2, wood)
	c.oval(5, 19-height, 10, height, crimson.toward(flame, 0.4))
	c.oval(7, 19-height*2/3, 6, height*2/3, flame)
	c.oval(9, 19-height/3, 2, height/3, cream)
	return c.sprite(20)
}

// Pointer paints an arrow to hang over someone's head.
func Pointer() *ebiten.Image {
	c := newCanvas(9, 6)
	for row := range 4 {
		c.box(1+row, 1+row, 7-2*row, 1, flame)
	}
	return c.sprite(0)
}
