package ui

import (
	"image/color"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// rgba is a colour with premultiplied alpha, from 0 to 1.
type rgba struct{ r, g, b, a float32 }

var (
	white = rgba{1, 1, 1, 1}
	black = rgba{0, 0, 0, 1}
)

func hex(rgb uint32) rgba {
	return rgba{float32(rgb>>16&255) / 255, float32(rgb>>8&255) / 255, float32(rgb&255) / 255, 1}
}

func colorOr(c color.Color, otherwise rgba) rgba {
	if c == nil {
		return otherwise
	}
	r, g, b, a := c.RGBA()
	return rgba{float32(r) / 0xffff, float32(g) / 0xffff, float32(b) / 0xffff, float32(a) / 0xffff}
}

func (c rgba) faded(opacity float32) rgba {
	return rgba{c.r * opacity, c.g * opacity, c.b * opacity, c.a * opacity}
}

func (c rgba) mix(other rgba, share float32) rgba {
	return rgba{c.r + (other.r-c.r)*share, c.g + (other.g-c.g)*share, c.b + (other.b-c.b)*share, c.a + (other.a-c.a)*share}
}

func (c rgba) opaque() rgba {
	if c.a == 0 {
		return black
	}
	return c.faded(1 / c.a)
}

func (c rgba) isLight() bool { return 0.3*c.r+0.59*c.g+0.11*c.b > 0.5*c.a }

// contrast returns a colour that reads well on c.
func (c rgba) contrast() rgba {
	if c.isLight() {
		return hex(0x1a1c2c)
	}
	return white
}

// legibleColors replaces the commonest names, whose CSS colours are hard to
// read: first on a dark background, then on a light one.
var legibleColors = map[string][2]uint32{
	"red": {0xff7b72, 0xc62828}, "green": {0x7ee08a, 0x22783a}, "blue": {0x79b8ff, 0x1f5fc4},
	"yellow": {0xffe066, 0x8f6e00}, "gold": {0xffd166, 0x966800}, "orange": {0xffab5e, 0xb85400},
	"purple": {0xc9a0ff, 0x7438b8}, "pink": {0xff9ecb, 0xbd2f74}, "cyan": {0x6fe3ea, 0x00757f},
	"gray": {0xa3a9ba, 0x666b78}, "grey": {0xa3a9ba, 0x666b78},
}

// namedColor reads the value of a color markup, for text whose normal colour is ink.
func (t *Theme) namedColor(name string, ink rgba) (rgba, bool) {
	if own, ok := t.Colors[name]; ok {
		return colorOr(own, ink), true
	}
	name = strings.ToLower(name)
	if pair, ok := legibleColors[name]; ok {
		if ink.isLight() {
			return hex(pair[0]), true
		}
		return hex(pair[1]), true
	}
	if css, ok := colornames.Map[name]; ok {
		return colorOr(css, ink), true
	}
	digits := strings.TrimPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return ink, false
	}
	return hex(uint32(n >> 8)).faded(float32(n&255) / 255), true
}
