package ui

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ui/layout"
)

// Draw draws the box, which fits itself to the size of screen. Call it every frame, open or not.
func (b *Box) Draw(screen *ebiten.Image) {
	b.screen = screen.Bounds()
	b.lay()
	l, em := b.look, b.frame.Em
	c := begin(screen, &l.Theme, b.Scale)
	uncovered := 1 - b.historyView.fader.opacity(l)
	at := pen{ink: l.ink, time: b.time, still: b.Settings.ReducedMotion}
	c.opacity = b.panelFader.opacity(l) * uncovered
	if c.opacity > 0 && b.prompt == nil {
		at.y = b.panelFader.drop(em, l, b.Settings)
		b.drawPanel(c, at)
	}
	c.opacity = uncovered
	if c.opacity > 0 && b.showsMore() {
		b.drawMore(c)
	}
	if c.opacity > 0 && b.prompt != nil {
		b.prompt.draw(c, l, at)
	}
	c.opacity = b.menuFader.opacity(l) * uncovered
	if c.opacity > 0 && b.showsMenu() {
		if b.frame.ChoiceStyle != ChoiceInside {
			at.y = b.menuFader.drop(em, l, b.Settings)
		}
		b.menu.draw(c, &b.frame, l, b.timeShare, at)
	}
	c.opacity = 1 - uncovered
	if c.opacity > 0 {
		b.historyView.draw(c, layout.RectOf(b.screen), em, l, &b.gestures)
	}
	c.flush()
}

// drawPanel draws the panel and what is on it, lower by at.y.
func (b *Box) drawPanel(c *canvas, at pen) {
	frame := b.frame
	for _, part := range [...]*layout.Rect{&frame.Panel, &frame.Text, &frame.Portrait, &frame.Plate} {
		part.Y += at.y
	}
	b.look.panel(c, frame.Panel, frame.Em)
	if b.page > 0 {
		b.drawPage(c, at)
	} else {
		b.drawPortrait(c, frame.Portrait)
		b.drawName(c, frame.Plate)
	}
	b.drawButtons(c, at.y)
	at.x, at.y = frame.Text.X, frame.Text.Y
	b.stage.draw(c, at)
}

func (b *Box) drawPortrait(c *canvas, r layout.Rect) {
	if b.stage.portrait == nil {
		return
	}
	switch l := b.look; {
	case l.PortraitFrame.isSet():
		c.frame(l.PortraitFrame, r)
	case !l.Frame.isSet() && r.Y >= b.frame.Panel.Y:
		c.rounded(disc, r, round(b.frame.Em*0.3), 0, l.dim(b.plateColor, 0.08), l.dim(b.plateColor, 0.24))
	}
	c.picture(b.stage.portrait, r)
}

func (b *Box) drawName(c *canvas, room layout.Rect) {
	if b.name.Width == 0 {
		return
	}
	l, em, plate, ink := b.look, b.frame.Em, room, b.plateColor.contrast()
	plate.W = round(b.name.Width) + room.H
	if b.rightToLeft {
		plate = plate.MirroredIn(room)
	}
	switch {
	case l.NamePlate.isSet():
		c.frame(l.NamePlate, plate)
		ink = colorOr(l.Speakers[b.stage.line.Speaker].Color, l.ink)
	case l.Pixelated:
		l.pixelCard(c, plate, em, l.paper.opaque(), l.border)
		ink = l.nameInk(b.stage.line.Speaker)
	default:
		c.rounded(shadow, plate, plate.H/2, em*0.2, l.shadow, l.shadow)
		c.rounded(disc, plate, plate.H/2, 0, b.plateColor.mix(white, 0.18), b.plateColor)
	}
	row := &b.name.Rows[0]
	b.name.drawAll(c, pen{x: plate.X + (plate.W-row.Width)/2 - row.X, y: plate.Y + floor((plate.H-row.Height)/2), ink: ink})
}

func (b *Box) drawMore(c *canvas) {
	em, panel := b.frame.Em, b.frame.Panel
	spot := layout.Rect{X: panel.Right() - round(em*0.7), Y: panel.Bottom() - round(em*0.72)}
	if b.look.Pixelated {
		spot.Y += round(em * 0.15) // A pixel theme's padding is narrow, and the last row may reach the corner.
	}
	if b.rightToLeft {
		spot = spot.MirroredIn(panel)
	}
	if !b.Settings.ReducedMotion {
		spot.Y += em * 0.09 * float32(math.Sin(b.time*5))
	}
	signOr(c, b.look.More, arrowDown, spot.X, spot.Y, round(em*0.36), b.look.accent)
}
