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
