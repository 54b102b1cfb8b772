package main

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"path"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/layout"
)

var (
	backdrop   = color.RGBA{0x0d, 0x0f, 0x17, 0xff}
	stageColor = color.RGBA{0x3a, 0x45, 0x5e, 0xff}
	panelColor = color.RGBA{0x17, 0x1a, 0x26, 0xff}
	hoverColor = color.RGBA{0x2a, 0x30, 0x45, 0xff}
	errorPaper = color.RGBA{0x5c, 0x16, 0x1c, 0xff}
	notePaper  = color.RGBA{0x4f, 0x3d, 0x10, 0xff}
	plainInk   = color.RGBA{0xe8, 0xe6, 0xdf, 0xff}
	faintInk   = color.RGBA{0x93, 0x9b, 0xb3, 0xff}
	accentInk  = color.RGBA{0xff, 0xcf, 0x70, 0xff}
)

// The panel's measures, before the device's scale.
const (
	panelWidth = 280
	rowHeight  = 21
	textSize   = 14
	margin     = 12
)

// window holds the game's screen, called the stage, and beside it a panel of lists.
type window struct {
	scale float64
	// stageSize is in the game's pixels, and stageArea is where the window shows them.
	stageSize        image.Point
	stageArea, panel image.Rectangle
	stage            *ebiten.Image

	actions, variables, nodeList list
	// shownNode is the one that the list last scrolled to.
	shownNode place
	labels    map[labelKey]*ui.Label
}

// list is rows that scroll within an area.
type list struct {
	title  string
	area   image.Rectangle
	rows   []row
	scroll float64
}

type row struct {
	// aside stands at the right.
	text, aside string
	ink         color.RGBA
	click       func()
}

type labelKey struct {
	text string
	ink  color.RGBA
}

func (w *window) px(n int) int { return int(math.Round(float64(n) * w.scale)) }

func (p *preview) Layout(width, height int) (int, int) {
	scale := cmp.Or(p.scale, 1)
	if monitor := ebiten.Monitor(); monitor != nil { // the last one may be unplugged
		scale = monitor.DeviceScaleFactor()
	}
	size := image.Pt(max(int(float64(width)*scale), 1), max(int(float64(height)*scale), 1))
	p.resize(size, scale)
	return size.X, size.Y
}

func (p *preview) resize(size image.Point, scale float64) {
	p.scale = scale
	room := image.Pt(max(size.X-p.px(panelWidth), 1), max(size.Y, 1))
	p.panel = image.Rect(room.X, 0, size.X, size.Y)
	p.stageSize = cmp.Or(image.Point(p.flags.Screen), room)
	zoom := min(float64(room.X)/float64(p.stageSize.X), float64(room.Y)/float64(p.stageSize.Y))
	shown := image.Pt(max(int(float64(p.stageSize.X)*zoom), 1), max(int(float64(p.stageSize.Y)*zoom), 1))
	p.stageArea = image.Rectangle{Max: shown}.Add(room.Sub(shown).Div(2))
}

// stageControls returns the controls for the box: the pointer in the stage's pixels, and no click or wheel that was over the panel.
func (p *preview) stageControls() ui.Controls {
	controls := p.controls
	if controls.Pointer.In(p.panel) {
		controls.PointerDown, controls.Wheel = false, 0
	}
	at := controls.Pointer.Sub(p.stageArea.Min)
	controls.Pointer = image.Pt(at.X*p.stageSize.X/p.stageArea.Dx(), at.Y*p.stageSize.Y/p.stageArea.Dy())
	return controls
}

func (w *window) lists() [3]*list { return [...]*list{&w.actions, &w.variables, &w.nodeList} }

// rowBounds returns the place of a list's row, which is empty if it is scrolled away.
func (w *window) rowBounds(l *list, index int) image.Rectangle {
	top := l.area.Min.Y + (index-int(l.scroll))*w.px(rowHeight)
	if bounds := image.Rect(l.area.Min.X, top, l.area.Max.X, top+w.px(rowHeight)); bounds.In(l.area) {
		return bounds
	}
	return image.Rectangle{}
}

// point scrolls the list under the pointer, and takes a click on it.
func (p *preview) point(clicked bool) {
	for _, l := range p.lists() {
		if !p.controls.Pointer.In(l.area) {
			continue
		}
		l.scroll -= 3 * p.controls.Wheel
		for i, r := range l.rows {
			if clicked && r.click != nil && p.controls.Pointer.In(p.rowBounds(l, i)) {
				r.click()
			}
		}
	}
}

// fillPanel fills the three lists from the state of play, and divides the panel's height among them.
func (p *preview) fillPanel() {
	inkIf := func(enabled bool) color.RGBA {
		if enabled {
			return plainInk
		}
		return faintInk
	}
	p.actions.title = p.status()
	p.actions.rows = append(p.actions.rows[:0],
		row{"Rewind", "Backspace", inkIf(p.runner.CanRewind()), p.rewind},
		row{"Start afresh", "R", plainInk, p.restart},
		row{"Language: " + p.talk.Language(), "L", inkIf(len(p.languages()) > 1), p.nextLanguage})

	p.variables.title, p.variables.rows = "Variables", p.variables.rows[:0]
	for name, v := range p.runner.Variables() {
		p.variables.rows = append(p.variables.rows, row{text: "$" + name + " = " + world.Spell(value.Value(v)), ink: plainInk})
	}

	p.nodeList.title, p.nodeList.rows = "Nodes", p.nodeList.rows[:0]
	current := -1
	for i, at := range p.nodes {
		r := row{text: at.node, ink: plainInk, click: func() { p.start(at) }}
		if i == 0 || at.file != p.nodes[i-1].file {
			r.aside = path.Base(at.file)
		}
		if at == p.at {
			r.ink, current = accentInk, i
		}
		p.nodeList.rows = append(p.nodeList.rows, r)
	}

	height, heading := p.px(rowHeight), p.px(rowHeight+margin)
	room := (p.panel.Dy()-3*heading-p.px(margin))/height - len(p.actions.rows)
	forVariables := min(len(p.variables.rows), max(room/2, room-len(p.nodes)))
	top := 0
	for i, rows := range [...]int{len(p.actions.rows), forVariables, room - forVariables} {
		l := p.lists()[i]
		l.area = image.Rect(p.panel.Min.X, top+heading, p.panel.Max.X, top+heading+max(rows, 0)*height)
		if l == &p.nodeList && current >= 0 && p.at != p.shownNode {
			l.scroll = min(max(l.scroll, float64(current+1-rows)), float64(current))
			p.shownNode = p.at
		}
		l.scroll = max(min(l.scroll, float64(len(l.rows)-rows)), 0)
		top = l.area.Max.Y
	}
}

func (p *preview) status() string {
	switch {
	case p.failure != nil:
		return "Stopped by an error"
	case !p.runner.Running():
		return "The end"
	case p.line == 0:
		return path.Base(p.at.file)
	}
	return fmt.Sprintf("%s, line %d", path.Base(p.at.file), p.line)
}

func (p *preview) Draw(screen *ebiten.Image) {
	screen.Fill(backdrop)
	p.drawStage(screen)
	fill(screen, p.panel, panelColor)
	for _, l := range p.lists() {
		p.drawList(screen, l)
	}
	area := image.Rect(0, 0, p.panel.Min.X, p.panel.Dy()*3/5).Inset(p.px(margin))
	area = p.drawCard(screen, area, p.problems(), errorPaper)
	area = p.drawCard(screen, area, p.notes.all(), notePaper)
	if p.failure == nil && !p.runner.Running() {
		area = p.drawCard(screen, area, []string{"The end. Press R to start afresh, or save an edit."}, panelColor)
	}
	p.drawCard(screen, area, p.commands, panelColor)
}

func (p *preview) drawStage(screen *ebiten.Image) {
	if p.stage == nil || p.stage.Bounds().Size() != p.stageSize {
		p.stage = ebiten.NewImage(p.stageSize.X, p.stageSize.Y)
	}
	p.stage.Fill(stageColor)
	if p.scenery.stage != nil {
		p.stage.Fill(color.Black)
		p.scenery.stage.Draw(p.stage)
	}
	p.box.Bounds = p.flags.Bounds(p.stageSize)
	p.box.Draw(p.stage)
	options := &ebiten.DrawImageOptions{Filter: ebiten.FilterPixelated}
	zoom := float64(p.stageArea.Dx()) / float64(p.stageSize.X)
	if zoom < 1 {
		options.Filter = ebiten.FilterLinear
	}
	options.GeoM.Scale(zoom, zoom)
	options.GeoM.Translate(float64(p.stageArea.Min.X), float64(p.stageArea.Min.Y))
	screen.DrawImage(p.stage, options)
}

func (p *preview) drawList(screen *ebiten.Image, l *list) {
	inset := func(r image.Rectangle) image.Rectangle {
		return image.Rect(r.Min.X+p.px(margin), r.Min.Y, r.Max.X-p.px(margin), r.Max.Y)
	}
	title := image.Rect(l.area.Min.X, l.area.Min.Y-p.px(rowHeight), l.area.Max.X, l.area.Min.Y)
	p.label(l.title, faintInk, inset(title)).Draw(screen)
	fill(screen, image.Rect(inset(title).Min.X, title.Max.Y-1, inset(title).Max.X, title.Max.Y), hoverColor)
	shown := 0
	for i, r := range l.rows {
		bounds := p.rowBounds(l, i)
		if bounds.Empty() {
			continue
		}
		shown++
		if r.click != nil && p.controls.Pointer.In(bounds) {
			fill(screen, bounds, hoverColor)
		}
		bounds = inset(bounds)
		aside := p.label(r.aside, faintInk, bounds)
		width, _ := aside.Size()
		aside.Bounds = bounds.Add(image.Pt(bounds.Dx()-int(width), 0))
		aside.Draw(screen)
		bounds.Max.X = max(aside.Bounds.Min.X, bounds.Min.X+1)
		p.label(strings.ReplaceAll(r.text, " ", "\u00a0"), r.ink, bounds).Draw(screen) // cut at the edge, not at a word
	}
	if height := l.area.Dy(); shown < len(l.rows) {
		top := l.area.Min.Y + height*int(l.scroll)/len(l.rows)
		fill(screen, image.Rect(l.area.Max.X-p.px(4), top, l.area.Max.X, top+max(height*shown/len(l.rows), p.px(8))), faintInk)
	}
}

// drawCard draws as many lines as fit at the top of an area, and returns what is left of it.
func (p *preview) drawCard(screen *ebiten.Image, area image.Rectangle, lines []string, paper color.RGBA) image.Rectangle {
	pad := p.px(margin) / 2
	for i, line := range lines {
		if area.Dy() < p.px(rowHeight)+2*pad {
			break
		}
		if i > 0 {
			area.Min.Y -= 2 * pad
		}
		label := p.label(line, plainInk, image.Rect(area.Min.X+2*pad, area.Min.Y+pad, area.Max.X-2*pad, area.Max.Y-pad))
		_, height := label.Size()
		card := image.Rect(area.Min.X, area.Min.Y, area.Max.X, label.Bounds.Min.Y+int(height)+pad)
		area.Min.Y = card.Max.Y
		if i > 0 {
			card.Min.Y += pad
		}
		fill(screen, card, paper)
		label.Draw(screen)
	}
	if len(lines) > 0 {
		area.Min.Y += pad
	}
	return area
}

// label returns a label that is kept from frame to frame, so that its text is laid out once.
func (p *preview) label(text string, ink color.RGBA, bounds image.Rectangle) *ui.Label {
	const mostLabels, longest = 1000, 600
	key := labelKey{text, ink}
	label := p.labels[key]
	if label == nil {
		if p.labels == nil || len(p.labels) >= mostLabels {
			p.labels = map[labelKey]*ui.Label{}
		}
		// A value or a source line in any language can be shown here.
		theme := ui.Theme{Fonts: append(layout.GoFonts(), p.theme.Fonts...), TextSize: textSize, Text: ink}
		for _, fonts := range p.theme.LanguageFonts {
			theme.Fonts = append(theme.Fonts, fonts...)
		}
		label = ui.NewLabel(&ui.LabelOptions{Theme: theme, Settings: &ui.Settings{Instant: true}})
		label.Set(dialogue.Speech{Text: diag.Printable(fmt.Sprintf("%.*s", longest, text))})
		p.labels[key] = label
	}
	label.Bounds, label.Scale = bounds, p.scale
	return label
}

func fill(screen *ebiten.Image, r image.Rectangle, paint color.RGBA) {
	vector.FillRect(screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), paint, false)
}
