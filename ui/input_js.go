package ui

import (
	"image"
	"syscall/js"
)

// wheelPerNotch converts Ebitengine's wheel to notches. In a browser it counts pixels.
const wheelPerNotch = 100

// touchScreenSize returns the page's size if its main pointer is a finger.
func touchScreenSize() image.Point {
	window := js.Global()
	if !window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool() {
		return image.Point{}
	}
	return image.Pt(window.Get("innerWidth").Int(), window.Get("innerHeight").Int())
}
