package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Confirmed reports whether the player has just pressed Space, Enter or a gamepad's bottom button.
func Confirmed() bool {
	return inpututil.IsKeyJustPressed(ebiten.KeySpace) || inpututil.IsKeyJustPressed(ebiten.KeyEnter) ||
		ButtonJustPressed(ebiten.StandardGamepadButtonRightBottom)
}

// ButtonJustPressed reports whether a button has just gone down on any gamepad.
func ButtonJustPressed(button ebiten.StandardGamepadButton) bool {
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		if inpututil.IsStandardGamepadButtonJustPressed(id, button) {
			return true
		}
	}
	return false
}

// Pointed returns where the player has just clicked or touched the screen.
func Pointed() (image.Point, bool) {
	if touches := inpututil.AppendJustPressedTouchIDs(nil); len(touches) > 0 {
		return image.Pt(ebiten.TouchPosition(touches[0])), true
	}
	return image.Pt(ebiten.CursorPosition()), inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
}

var directions = []struct {
	dx, dy        float64
	arrow, letter ebiten.Key
	button        ebiten.StandardGamepadButton
}{
	{-1, 0, ebiten.KeyArrowLeft, ebiten.KeyA, ebiten.StandardGamepadButtonLeftLeft},
	{1, 0, ebiten.KeyArrowRight, ebiten.KeyD, ebiten.StandardGamepadButtonLeftRight},
	{0, -1, ebiten.KeyArrowUp, ebiten.KeyW, ebiten.StandardGamepadButtonLeftTop},
	{0, 1, ebiten.KeyArrowDown, ebiten.KeyS, ebiten.StandardGamepadButtonLeftBottom},
}

// Steering returns the direction that the keys, a pad or a stick give.
func Steering() (dx, dy float64) {
	gamepads := ebiten.AppendGamepadIDs(nil)
	for _, d := range directions {
		held := ebiten.IsKeyPressed(d.arrow) || ebiten.IsKeyPressed(d.letter)
		for _, id := range gamepads {
			tilt := d.dx*ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal) +
				d.dy*ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
			held = held || tilt > 0.4 || ebiten.IsStandardGamepadButtonPressed(id, d.button)
		}
		if held {
			dx, dy = dx+d.dx, dy+d.dy
		}
	}
	return dx, dy
}

// KeyJustPressed reports whether a key has just gone down by itself. With Ctrl, Alt or
// Cmd it is a shortcut of the browser's or the system's, such as Ctrl+R.
func KeyJustPressed(key ebiten.Key) bool {
	modified := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyAlt) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	return inpututil.IsKeyJustPressed(key) && !modified
}
