package ui

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Action is a set of things that the player asks for, as bits.
type Action uint16

// The actions.
const (
	// Confirm completes the page, goes on, or picks the selected choice.
	Confirm Action = 1 << iota
	// Up and Down move among the choices, and scroll the history.
	Up
	Down
	// Skip hurries through lines for as long as it is held.
	Skip
	// History opens and closes the history.
	History
	// Cancel closes the history. At a prompt it erases a character.
	Cancel
	// Left and Right move among a prompt's keys.
	Left
	Right
	// Auto switches [Settings.AutoAdvance], and Back rewinds the runner. By default they are only buttons.
	Auto
	Back
)

// Controls is the state of the player's devices at one tick. The box finds the presses itself.
type Controls struct {
	Held Action
	// Pointer is the mouse or the finger on the screen, and PointerDown its button or its touch.
	Pointer     image.Point
	PointerDown bool
	// Wheel is how many notches the wheel turned: positive is up. A touchpad gives fractions.
	Wheel float64
	// TouchScreen is the size, in device-independent pixels, of the touch screen that
	// the game fills, or zero. It tells how large a choice must be for a finger.
	TouchScreen image.Point
}

// Input tells a box what the player is doing. Read is called once in each Update.
type Input interface{ Read() Controls }

// InputFunc makes an [Input] of a function.
type InputFunc func() Controls

// Read calls f.
func (f InputFunc) Read() Controls { return f() }

// Devices is the [Input] that reads the keyboard, the mouse, touches and gamepads.
type Devices struct {
	Keys    map[ebiten.Key]Action
	Buttons map[ebiten.StandardGamepadButton]Action
	// NoPointer ignores the mouse and touches.
	NoPointer bool

	touches  []ebiten.TouchID
	finger   finger
	gamepads []ebiten.GamepadID
	cursor   image.Point
	pointer  image.Point
	// touchScreen is measured at the first Read and at each touch, since a phone may be turned.
	touchScreen image.Point
	measured    bool
}

// NewDevices returns the default mapping, which the game may change.
func NewDevices() *Devices {
	return &Devices{
		Keys: map[ebiten.Key]Action{
			ebiten.KeySpace: Confirm, ebiten.KeyEnter: Confirm, ebiten.KeyNumpadEnter: Confirm,
			ebiten.KeyArrowUp: Up, ebiten.KeyW: Up, ebiten.KeyArrowDown: Down, ebiten.KeyS: Down,
			ebiten.KeyControl: Skip, ebiten.KeyH: History, ebiten.KeyEscape: Cancel,
		},
		Buttons: map[ebiten.StandardGamepadButton]Action{
			ebiten.StandardGamepadButtonRightBottom:   Confirm,
			ebiten.StandardGamepadButtonLeftTop:       Up,
			ebiten.StandardGamepadButtonLeftBottom:    Down,
			ebiten.StandardGamepadButtonLeftLeft:      Left,
			ebiten.StandardGamepadButtonLeftRight:     Right,
			ebiten.StandardGamepadButtonRightRight:    Cancel,
			ebiten.StandardGamepadButtonFrontTopRight: Skip,
			ebiten.StandardGamepadButtonRightTop:      History,
		},
	}
}

// Read returns the state of the devices.
func (d *Devices) Read() (controls Controls) {
	for key, action := range d.Keys {
		if ebiten.IsKeyPressed(key) {
			controls.Held |= action
		}
	}
	d.gamepads = ebiten.AppendGamepadIDs(d.gamepads[:0])
	for _, id := range d.gamepads {
		controls.Held |= d.readGamepad(id)
	}
	if d.NoPointer {
		return controls
	}
	// The pointer stays where a finger lifted, until the mouse is used.
	controls.PointerDown = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	if cursor := image.Pt(ebiten.CursorPosition()); cursor != d.cursor || controls.PointerDown {
		d.cursor, d.pointer = cursor, cursor
	}
	d.touches = ebiten.AppendTouchIDs(d.touches[:0])
	if !d.measured || len(d.touches) > 0 && !d.finger.touching {
		d.touchScreen = touchScreenSize()
		d.measured = true
	}
	controls.TouchScreen = d.touchScreen
	if d.finger.follow(d.touches) {
		d.pointer, controls.PointerDown = image.Pt(ebiten.TouchPosition(d.finger.id)), true
	}
	controls.Pointer = d.pointer
	_, wheel := ebiten.Wheel()
	controls.Wheel = wheel / wheelPerNotch
	return controls
}

// finger is the touch that points: the first to land. Touches come in no
// promised order, and a jump from one to another would pass for a drag.
type finger struct {
	id       ebiten.TouchID
	touching bool
}

// follow reports whether the finger is down. Once it lifts, no other takes over until all have.
func (f *finger) follow(touches []ebiten.TouchID) bool {
	if !f.touching && len(touches) > 0 {
		f.id = touches[0]
	}
	f.touching = len(touches) > 0
	return slices.Contains(touches, f.id)
}

func (d *Devices) readGamepad(id ebiten.GamepadID) (held Action) {
	if !ebiten.IsStandardGamepadLayoutAvailable(id) {
		// On a gamepad of unknown layout, the first button and the first stick are the best guess.
		if ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton0) {
			held = d.Buttons[ebiten.StandardGamepadButtonRightBottom]
		}
		return held | d.stick(ebiten.GamepadAxisValue(id, 0), ebiten.GamepadAxisValue(id, 1))
	}
	for button, action := range d.Buttons {
		if ebiten.IsStandardGamepadButtonPressed(id, button) {
			held |= action
		}
	}
	x := ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal)
	y := ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
	return held | d.stick(x, y)
}

// stick does what the directional pad does.
func (d *Devices) stick(x, y float64) Action {
	const pushed = 0.6
	switch {
	case y < -pushed:
		return d.Buttons[ebiten.StandardGamepadButtonLeftTop]
	case y > pushed:
		return d.Buttons[ebiten.StandardGamepadButtonLeftBottom]
	case x < -pushed:
		return d.Buttons[ebiten.StandardGamepadButtonLeftLeft]
	case x > pushed:
		return d.Buttons[ebiten.StandardGamepadButtonLeftRight]
	}
	return 0
}
