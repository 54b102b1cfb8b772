//go:build !js

package ui

import (
	"image"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

// wheelPerNotch converts Ebitengine's wheel to notches.
const wheelPerNotch = 1

// touchScreenSize returns the screen's size on a phone or a tablet.
func touchScreenSize() image.Point {
	if runtime.GOOS != "android" && runtime.GOOS != "ios" || ebiten.Monitor() == nil {
		return image.Point{}
	}
	return image.Pt(ebiten.Monitor().Size())
}
