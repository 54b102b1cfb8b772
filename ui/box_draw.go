package ui

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ui/layout"
)

// arrangement is all that the box's layout depends on, besides its theme and its words.
type arrangement struct {
	layout.View
	hideUnavailable, hasPanel bool
}

// lay brings the layout up to date. It costs nothing while nothing changes.
func (b *Box) lay() {
	now := arrangement{layout.View{
		Screen: b.screen, Bounds: b.Bounds, Scale: b.Scale, TextScale: b.Settings.TextScale,
		Portrait: b.stage.portrait != nil, RightToLeft: b.rightToLeft,
	}, b.Settings.HideUnavailable, !b.stage.isEmpty()}
	changed := now != b.laidFor
	if changed {
		b.laidFor, b.frame = now, b.look.metrics.Frame(now.View)
		b.history.forgetLayout()
	}
	if changed || b.stage.view == nil {
		b.stage.lay(b.frame.Line, b.look, b.look.ink)
		b.plateColor = b.look.speakerColor(b.stage.line.Speaker)
		b.name = newParagraph(b.stage.name, b.frame.Name, b.look, white)
	}
	if b.waitsFor == forChoice && (changed || b.menu.items == nil) {
		b.menu.lay(&b.frame, b.look, now.hideUnavailable, now.hasPanel)
	}
	if b.history.open || b.history.fader.progress > 0 {
		b.history.lay(&b.frame, layout.RectOf(b.screen), b.look)
	}
}

// Draw draws the box, which fits itself to the size of screen. Call it every frame, open or not.
func (b *Box) Draw(screen *ebiten.Image) {
	b.screen = screen.Bounds()
	b.lay()
	c := begin(screen, &b.look.Theme, 1)
	scale, uncovered := float32(positiveOr(b.Scale, 1)), 1-b.history.fader.opacity()
	at := pen{ink: b.look.ink, time: b.time, still: b.Settings.ReducedMotion}
	c.opacity = b.panelFader.opacity() * uncovered
	if c.opacity > 0 {
		at.y = b.panelFader.drop(b.frame.Em, b.look, b.Settings)
		b.drawPanel(c, scale, at)
	}
	c.opacity = uncovered
	if b.showsMore() {
		b.drawMore(c, b.frame.Panel, scale)
	}
	c.opacity = b.menuFader.opacity() * uncovered
	if c.opacity > 0 && b.showsMenu() {
		at.y = b.menuFader.drop(b.frame.Em, b.look, b.Settings)
		b.menu.draw(c, &b.frame, b.look, scale, b.timeShare, at)
	}
	c.opacity = 1 - uncovered
	if c.opacity > 0 {
		b.history.draw(c, b.frame.Em, layout.RectOf(b.screen), b.look, scale)
	}
	c.flush()
}

// drawPanel draws the panel and what is on it, lower by at.y.
func (b *Box) drawPanel(c *canvas, scale float32, at pen) {
	frame, l, em := b.frame, b.look, b.frame.Em
	for _, part := range [...]*layout.Rect{&frame.Panel, &frame.Text, &frame.Portrait, &frame.Plate, &frame.Button} {
		part.Y += at.y
	}
	l.panel(c, frame.Panel, em, scale)
	if b.stage.portrait != nil {
		if !l.Frame.isSet() {
			c.rounded(disc, frame.Portrait, round(em*0.3), 0, b.plateColor.faded(0.08), b.plateColor.faded(0.24))
		}
		c.picture(b.stage.portrait, frame.Portrait, white)
	}
	if b.name.Width > 0 {
		b.drawName(c, frame.Plate, scale)
	}
	if b.showsButton() {
		b.drawButton(c, frame.Button)
	}
	at.x, at.y = frame.Text.X, frame.Text.Y
	b.stage.draw(c, at)
}

func (b *Box) drawName(c *canvas, room layout.Rect, scale float32) {
	plate, ink := room, b.plateColor.contrast()
	plate.W = round(b.name.Width) + room.H
	if b.rightToLeft {
		plate = plate.MirroredIn(room)
	}
	if b.look.NamePlate.isSet() {
		c.frame(b.look.NamePlate, plate, scale, white)
		ink = colorOr(b.look.Speakers[b.stage.line.Speaker].Color, b.look.ink)
	} else {
		c.rounded(shadow, plate, plate.H/2, b.frame.Em*0.2, b.look.shadow, b.look.shadow)
		c.rounded(disc, plate, plate.H/2, 0, b.plateColor.mix(white, 0.18), b.plateColor)
	}
	row := &b.name.Rows[0]
	b.name.drawAll(c, pen{x: plate.X + (plate.W-row.Width)/2 - row.X, y: plate.Y + floor((plate.H-row.Height)/2), ink: ink})
}

func (b *Box) showsButton() bool {
	return b.canOpenHistory() && !b.options.HideHistoryButton && len(b.history.records) > 1 && !b.stage.isEmpty()
}

// drawButton draws the history's button as three lines of text, which needs no translation.
func (b *Box) drawButton(c *canvas, r layout.Rect) {
	l, em := b.look, b.frame.Em
	paper, ink := l.paper.opaque().mix(l.ink, 0.1), l.ink.faded(0.7)
	if r.Contains(b.gestures.x, b.gestures.y) {
		ink = l.accent
	}
	c.rounded(disc, r, r.H/2, 0, paper, paper)
	c.rounded(ring, r, r.H/2, round(em/18), l.border, l.border)
	line := r.Inset(round(em*0.55), 0)
	line.H = max(round(em/14), 1)
	for i := range 3 {
		line.Y = r.Y + floor((r.H-line.H)/2) + float32(i-1)*max(round(em*0.19), 2)
		c.fill(line, ink)
	}
}

func (b *Box) drawMore(c *canvas, panel layout.Rect, scale float32) {
	em := b.frame.Em
	spot := layout.Rect{X: panel.Right() - round(em*0.7), Y: panel.Bottom() - round(em*0.72)}
	if b.rightToLeft {
		spot = spot.MirroredIn(panel)
	}
	if !b.Settings.ReducedMotion {
		spot.Y += em * 0.09 * float32(math.Sin(b.time*5))
	}
	if b.look.More == nil {
		c.arrow(arrowDown, spot.X, spot.Y, round(em*0.36), b.look.accent)
		return
	}
	size := b.look.More.Bounds().Size()
	spot.W, spot.H = float32(size.X)*scale, float32(size.Y)*scale
	spot.X, spot.Y = round(spot.X-spot.W/2), round(spot.Y-spot.H/2)
	c.picture(b.look.More, spot, white)
}
