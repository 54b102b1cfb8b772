package main

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/examples/shared/art"
)

// open is where the hero may walk, obstacles aside.
var open = image.Rect(8, 68, art.Width-8, art.Height-4)

type village struct {
	*art.Scene
	obstacles  []image.Rectangle
	lamps      []*art.Thing
	unlit, lit *ebiten.Image
}

func newVillage() *village {
	v := &village{Scene: art.NewScene(), unlit: art.Lamp(false), lit: art.Lamp(true)}
	v.Path(74, 72, 186, 46)
	v.Path(138, 110, 26, 370)
	v.Path(250, 92, 370, 18)
	v.Path(105, 54, 14, 24)
	v.Path(189, 54, 14, 24)
	v.Pond(-14, 84, 78, 40)
	v.block(25, 122, 76, 38)

	v.Add(art.House(0xc8554d), 112, 62)
	v.Add(art.House(0x3f8fa3), 196, 60)
	v.Add(art.Bush(0xf2a0bd), 154, 62)
	v.Add(art.Bush(0xf6e7c8), 70, 66)
	v.place(art.Stall(), 262, 82, 36)
	v.place(art.Well(), 112, 146, 22)
	v.place(art.Fence(66), 214, 140, 66)
	v.place(art.Bush(0xffc94d), 194, 156, 16)
	v.place(art.Bush(0xf2a0bd), 230, 160, 16)
	v.AddTrees(image.Pt(48, 52), image.Pt(14, 66), image.Pt(154, 34), image.Pt(248, 44), image.Pt(280, 40), image.Pt(306, 64), image.Pt(18, 30), image.Pt(74, 24))
	for i, at := range []image.Point{{20, 170}, {58, 182}, {300, 154}, {272, 184}} {
		v.place(art.Tree(i+1), float64(at.X), float64(at.Y), 12)
	}
	for _, at := range []image.Point{{124, 84}, {182, 84}, {130, 130}, {172, 130}, {292, 92}} {
		v.lamps = append(v.lamps, v.place(v.unlit, float64(at.X), float64(at.Y), 8))
	}
	return v
}

// place stands something solid in the village.
func (v *village) place(picture *ebiten.Image, x, y float64, width int) *art.Thing {
	v.block(x, y, width, 6)
	return v.Add(picture, x, y)
}

// block keeps the hero out of the ground behind a place.
func (v *village) block(x, y float64, width, depth int) {
	v.obstacles = append(v.obstacles, image.Rect(int(x)-width/2, int(y)-depth, int(x)+width/2, int(y)+2))
}

func (v *village) isFree(x, y float64) bool {
	at := image.Pt(int(x), int(y))
	return at.In(open) && !slices.ContainsFunc(v.obstacles, at.In)
}

// route returns the way round the obstacles to a place, or to as near it as the hero can get.
func (v *village) route(from image.Point, x, y float64) (route []image.Point) {
	const stride = 2
	away := func(p image.Point) float64 { return math.Hypot(float64(p.X)-x, float64(p.Y)-y) }
	cameFrom, nearest := map[image.Point]image.Point{from: from}, from
	for queue := []image.Point{from}; len(queue) > 0 && away(nearest) >= stride; queue = queue[1:] {
		at := queue[0]
		if away(at) < away(nearest) {
			nearest = at
		}
		for _, way := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			next := at.Add(way.Mul(stride))
			if _, seen := cameFrom[next]; !seen && v.isFree(float64(next.X), float64(next.Y)) {
				cameFrom[next] = at
				queue = append(queue, next)
			}
		}
	}
	for at := nearest; at != from; at = cameFrom[at] {
		route = append(route, at)
	}
	slices.Reverse(route)
	return route
}

// update eases toward day or night, and reports whether it is there.
func (v *village) update(night, lampsLit bool) (settled bool) {
	const perTick = 1.0 / 90
	if night {
		v.Night = min(v.Night+perTick, 1)
	} else {
		v.Night = max(v.Night-4*perTick, 0)
	}
	v.Lights = v.Lights[:0]
	for i, lamp := range v.lamps {
		lamp.Image = v.unlit
		if lampsLit {
			flicker := 1.5 * math.Sin(float64(ebiten.Tick())/9+float64(2*i))
			lamp.Image, v.Lights = v.lit, append(v.Lights, art.Light{X: lamp.X, Y: lamp.Y - 22, Radius: 44 + flicker})
		}
	}
	v.Update()
	return v.Night == 0 || v.Night == 1
}
