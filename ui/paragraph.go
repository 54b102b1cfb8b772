package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ui/layout"
)

// paragraph is a laid-out text, ready to draw.
type paragraph struct {
	layout.Block
	em      float32
	paints  []paint  // by run
	sprites []sprite // by glyph
	// effectGlyph is lent to effects, so that none is allocated.
	effectGlyph Glyph
}

// paint is a run's style with its names looked up in the theme.
type paint struct {
	color    rgba
	hasColor bool
	wave     float32 // its height in pixels
	effects  []boundEffect
	image    *ebiten.Image
	// firstGlyph and endGlyph bound the run's glyphs, and firstCluster its clusters.
	firstGlyph, endGlyph, firstCluster int
}

// sprite is where a glyph is in the atlas and on its page. It is found again when the atlas starts afresh.
type sprite struct {
	source, place quad
	generation    uint32
	ownColors     bool
	// The wave's phase at each side, kept as sines and cosines so that a frame computes none.
	sin0, cos0, sin1, cos1 float32
}

// pen says where and how a paragraph is drawn.
type pen struct {
	x, y  float32
	ink   rgba
	time  float64
	still bool
}

// newParagraph lays out a text whose normal colour is ink.
func newParagraph(text *layout.Text, params layout.Params, l *look, ink rgba) *paragraph {
	p := &paragraph{}
	p.lay(text, params, l, ink)
	return p
}

// lay is [newParagraph] in place of the paragraph's text, whose memory it uses again.
func (p *paragraph) lay(text *layout.Text, params layout.Params, l *look, ink rgba) {
	sharedShaper.LayInto(&p.Block, text, params)
	for _, r := range p.Missing {
		if r != layout.ImageRune { // An unknown image has a warning of its own.
			warnMissingGlyph(l.logger(), r, text.Language)
		}
	}
	for _, marker := range text.Markers {
		if marker.Span.Name == "image" && l.Images[marker.Span.Value] == nil {
			warnUnknown(l.logger(), "image", marker.Span.Value, "Images", l.Images)
		}
	}
	p.em, p.paints, p.sprites = params.Size, zeroed(p.paints, len(text.Runs)), zeroed(p.sprites, len(p.Glyphs))
	first := 0
	for i := range text.Runs {
		end := p.ClusterAt(text.Runs[i].End)
		p.paints[i] = l.paint(&text.Runs[i].Style, params.Size, ink)
		p.paints[i].firstCluster, p.paints[i].firstGlyph, p.paints[i].endGlyph = first, p.GlyphAt(first), p.GlyphAt(end)
		first = end
	}
}

func (l *look) paint(style *layout.Style, em float32, ink rgba) paint {
	result := paint{image: l.Images[style.Image]}
	switch {
	case style.Color != "":
		result.color, result.hasColor = l.namedColor(style.Color, ink)
		if !result.hasColor {
			warnUnknown(l.logger(), "color", style.Color, "Colors", l.Colors)
		}
	case style.Link != "" && ink.isLight() == l.accent.isLight():
		result.color, result.hasColor = l.accent, true
	}
	for _, span := range style.Effects {
		switch own := l.Effects[span.Name]; {
		case own != nil:
			result.effects = append(result.effects, boundEffect{own, span})
		case span.Name == "wave":
			result.wave = em * style.Size * 0.11 * strength(span)
		case span.Name == "shake":
			result.effects = append(result.effects, boundEffect{shake(strength(span)), span})
		}
	}
	return result
}

// drawAll draws the first page whole.
func (p *paragraph) drawAll(c *canvas, at pen) { p.draw(c, 0, p.Pages[0].End, at) }

// draw draws the clusters from first up to end.
func (p *paragraph) draw(c *canvas, first, end int, at pen) {
	if first >= end {
		return
	}
	at.x, at.y = round(at.x), round(at.y)
	if at.still {
		at.time = 0
	}
	firstGlyph, endGlyph := p.GlyphAt(first), p.GlyphAt(end)
	for run := p.Clusters[first].Run; run <= p.Clusters[end-1].Run; run++ {
		paint, style, ink := &p.paints[run], &p.Text.Runs[run].Style, at
		if paint.hasColor {
			ink.ink = paint.color.faded(at.ink.a)
		}
		p.drawGlyphs(c, paint, max(firstGlyph, paint.firstGlyph), min(endGlyph, paint.endGlyph), ink)
		if style.Underline || style.Strike || style.Link != "" {
			for i := max(first, paint.firstCluster); i < end && p.Clusters[i].Run == run; i++ {
				p.drawRules(c, &p.Clusters[i], style, ink)
			}
		}
	}
}

// drawGlyphs is the loop that a frame spends its time in.
func (p *paragraph) drawGlyphs(c *canvas, paint *paint, first, end int, at pen) {
	// The wave bends each glyph, so that joined letters stay joined. Pixel art cannot bend: there it lifts each whole.
	var waveSin, waveCos float32
	if paint.wave != 0 && !at.still {
		waveSin, waveCos = sincos(-6 * at.time)
		waveSin, waveCos = waveSin*paint.wave, waveCos*paint.wave
	}
	color := at.ink.faded(c.opacity)
	plain := paint.effects == nil && paint.image == nil
	c.use(c.atlas.image)
	for i := first; i < end; i++ {
		s := &p.sprites[i]
		if s.generation != c.atlas.generation {
			p.place(c, i, paint)
		}
		x0, x1, y0, y1 := s.place.x0+at.x, s.place.x1+at.x, s.place.y0+at.y, s.place.y1+at.y
		left, right := s.sin0*waveCos+s.cos0*waveSin, s.sin1*waveCos+s.cos1*waveSin
		if c.pixelated && paint.wave != 0 {
			left = round((left + right) / 2)
			right = left
		}
		if !plain || s.ownColors || y0 < c.top || y1 > c.bottom {
			p.drawSpecial(c, paint, i, left, right, at)
			continue
		}
		v := c.corners()
		setVertex(&v[0], x0, y0+left, s.source.x0, s.source.y0, color)
		setVertex(&v[1], x1, y0+right, s.source.x1, s.source.y0, color)
		setVertex(&v[2], x0, y1+left, s.source.x0, s.source.y1, color)
		setVertex(&v[3], x1, y1+right, s.source.x1, s.source.y1, color)
	}
}

// drawSpecial draws a glyph that has effects or its own colours, or is an image, or is clipped.
func (p *paragraph) drawSpecial(c *canvas, paint *paint, index int, left, right float32, at pen) {
	s, glyph, g := &p.sprites[index], &p.Glyphs[index], &p.effectGlyph
	*g = Glyph{Index: glyph.Cluster, Time: at.time, Size: float64(glyph.Size), Scale: 1}
	g.Color.Scale(at.ink.r, at.ink.g, at.ink.b, at.ink.a)
	for i := range paint.effects {
		g.Span = paint.effects[i].span
		paint.effects[i].apply(g)
	}
	if at.still {
		g.X, g.Y, g.Scale, g.Angle = 0, 0, 1, 0
	}
	color := rgba{g.Color.R(), g.Color.G(), g.Color.B(), g.Color.A()}
	if s.ownColors {
		color = white.faded(color.a)
	}
	if glyph.Face == nil && paint.image != nil {
		c.use(paint.image)
		defer c.use(c.atlas.image)
	}
	x, y := at.x+float32(g.X), at.y+float32(g.Y)
	if c.pixelated {
		x, y = round(x), round(y)
	}
	v := c.quad(quad{s.place.x0 + x, s.place.y0 + y, s.place.x1 + x, s.place.y1 + y}, s.source, color, color)
	if v == nil {
		return
	}
	v[0].DstY, v[1].DstY, v[2].DstY, v[3].DstY = v[0].DstY+left, v[1].DstY+right, v[2].DstY+left, v[3].DstY+right
	if g.Scale != 1 || g.Angle != 0 {
		transform(v, g.Scale, g.Angle)
	}
}

// place finds where a glyph or an image is in its texture and on the page.
func (p *paragraph) place(c *canvas, index int, paint *paint) {
	glyph, s := &p.Glyphs[index], &p.sprites[index]
	x, y := round(glyph.X), round(glyph.Y)
	switch {
	case glyph.Face == nil && paint.image == nil:
		s.source, s.place = quad{}, quad{} // The theme has changed since the text was read, and lost the image.
	case glyph.Face == nil:
		s.source, s.place = quadOf(paint.image.Bounds()), quad{x, y - round(glyph.Size), x + round(p.Clusters[glyph.Cluster].Width), y}
	default:
		key := glyphKey{typeface{glyph.Face, min(glyph.Size, largestGlyph), c.pixelated}, glyph.ID, 0}
		if strike := float32(glyph.Face.Strike); strike > 0 {
			key.size = max(floor(key.size/strike), 1) * strike
		} else if !c.pixelated && !glyph.Face.Color && glyph.Size < largestShifted {
			quarters := int(round(glyph.X * 4))
			x, key.quarter = float32(quarters>>2), quarters&3
		}
		found := c.glyphCell(key)
		s.source, s.place = found.source(), found.place(x, y, glyph.Size/key.size)
	}
	s.generation, s.ownColors = c.atlas.generation, glyph.Face == nil || glyph.Face.Color
	if paint.wave != 0 {
		const radiansPerEm = 1.3
		s.sin0, s.cos0 = sincos(float64(s.place.x0 / p.em * radiansPerEm))
		s.sin1, s.cos1 = sincos(float64(s.place.x1 / p.em * radiansPerEm))
	}
}

// drawRules underlines or strikes a cluster.
func (p *paragraph) drawRules(c *canvas, cluster *layout.Cluster, style *layout.Style, at pen) {
	size, baseline := p.em*style.Size, at.y+p.Rows[cluster.Row].Baseline
	rule := layout.Rect{X: at.x + round(cluster.X), W: round(cluster.X+cluster.Width) - round(cluster.X), H: max(round(size/16), 1)}
	if style.Underline || style.Link != "" {
		rule.Y = baseline + round(size*0.13)
		c.fill(rule, at.ink)
	}
	if style.Strike {
		rule.Y = baseline - round(size*0.3)
		c.fill(rule, at.ink)
	}
}

// linkAt returns the target of the link at a point of the page, among the clusters from first up to end.
func (p *paragraph) linkAt(first, end int, x, y float32) (string, bool) {
	for i := first; i < end; i++ {
		cluster := &p.Clusters[i]
		row := &p.Rows[cluster.Row]
		if link := p.Style(i).Link; link != "" && (layout.Rect{X: cluster.X, Y: row.Top, W: cluster.Width, H: row.Height}).Contains(x, y) {
			return link, true
		}
	}
	return "", false
}
