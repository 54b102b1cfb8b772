package ui

import (
	"image"
	"image/draw"
	"slices"
)

// This file retouches rasterised glyphs: for pixel art, and to imitate bold.

// harden makes each pixel clear or opaque, in the colour that it had.
func harden(picture *image.RGBA) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		alpha := int(pixel[3])
		if alpha < 0x80 {
			clear(pixel)
			continue
		}
		for i := range pixel {
			pixel[i] = uint8(min(int(pixel[i])*0xff/alpha, 0xff))
		}
	}
}

// keepThinStrokes darkens the middle of each stroke that covers no pixel by half, which hardening would wipe out.
func keepThinStrokes(thin *image.Alpha) *image.Alpha {
	const faintest, nearlyHalf = 0x50, 0x70
	kept := image.NewAlpha(thin.Rect)
	for y := thin.Rect.Min.Y; y < thin.Rect.Max.Y; y++ {
		for x := thin.Rect.Min.X; x < thin.Rect.Max.X; x++ {
			ink := thin.AlphaAt(x, y)
			isMiddle := func(dx, dy int) bool {
				before, after := thin.AlphaAt(x-dx, y-dy).A, thin.AlphaAt(x+dx, y+dy).A
				// Beside a solid stroke, a faint pixel is only its blurred end.
				isSpur := ink.A < nearlyHalf && max(thin.AlphaAt(x-dy, y-dx).A, thin.AlphaAt(x+dy, y+dx).A) >= 0x80
				return ink.A > before && ink.A >= after && int(before)+int(ink.A)+int(after) >= faintest && !isSpur
			}
			if isMiddle(1, 0) || isMiddle(0, 1) {
				ink.A = 0xff
			}
			kept.SetAlpha(x, y, ink)
		}
	}
	return kept
}

// blur measures how far a mask is from having only clear and opaque pixels.
func blur(alpha *image.Alpha) (sum int) {
	for _, a := range alpha.Pix {
		sum += int(min(a, 0xff-a))
	}
	return sum
}

// embolden smears a mask to the right.
func embolden(thin *image.Alpha, extra float32) *image.Alpha {
	bounds, whole := thin.Rect, int(extra)
	bounds.Max.X += whole + 1
	bold := image.NewAlpha(bounds)
	draw.Draw(bold, thin.Rect, thin, thin.Rect.Min, draw.Src)
	for row := range slices.Chunk(bold.Pix, bold.Stride) {
		for x := len(row) - 1; x > 0; x-- {
			row[x] = slices.Max(row[max(x-whole, 0) : x+1])
		}
		for x := len(row) - 1; x > 0; x-- {
			row[x] = uint8(min(float32(row[x])+float32(row[x-1])*(extra-float32(whole)), 255))
		}
	}
	return bold
}
