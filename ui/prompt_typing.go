package ui

import (
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// typing reads a real keyboard for a prompt, through Ebitengine's text input, so that an IME works.
type typing struct {
	composer textinput.Composer
	focused  bool
	// composing is what the IME shows, and has not yet committed.
	composing string
	keys      []ebiten.Key
}

// update adds what is typed to the prompt's text. It returns Confirm for Enter and
// Left for Backspace, unless the IME took them, and whether the keyboard is in use.
func (t *typing) update(p *prompt, logger func() *slog.Logger) (action Action, inUse bool) {
	t.keys = inpututil.AppendPressedKeys(t.keys[:0])
	inUse = len(t.keys) > 0
	t.focused = t.focused || inUse
	if t.composer.OnNewSession == nil && ebiten.Tick() > 0 { // Outside a running game there is no text input.
		t.connect(p)
	}
	if !t.focused || t.composer.OnNewSession == nil {
		return 0, inUse
	}
	handled, err := t.composer.Update()
	if err != nil {
		logger().Warn("ebreplique: the keyboard cannot be read, so the prompt has only its own keys", "error", err)
		t.focused = false
	}
	switch {
	case handled:
		return 0, inUse || t.composing != ""
	case inpututil.IsKeyJustPressed(ebiten.KeyEnter) || inpututil.IsKeyJustPressed(ebiten.KeyNumpadEnter):
		return Confirm, true
	case repeats(ebiten.KeyBackspace):
		return Left, true
	}
	return 0, inUse
}

// repeats reports whether a key has just gone down, or has been held long enough to act again.
func repeats(key ebiten.Key) bool {
	ticks := inpututil.KeyPressDuration(key)
	delay, interval := int(repeatDelay/tickSeconds()), max(int(repeatInterval/tickSeconds()), 1)
	return ticks == 1 || ticks > delay && ticks%interval == 0
}

func (t *typing) connect(p *prompt) {
	t.composer.OnNewSession = func() *textinput.SessionOptions {
		return &textinput.SessionOptions{CaretBounds: p.view.caret.Rectangle(), TextBeforeCaret: p.text}
	}
	t.composer.OnComposition = func(c *textinput.Composition) { t.composing = c.Text() }
	t.composer.OnCommit = func(c *textinput.Commit) {
		before, after := p.text, ""
		if inBefore, inAfter := c.IsSurroundingTextReplaced(); inBefore || inAfter {
			before, after = c.SurroundingText()
		}
		p.setText(before + c.Text() + after)
	}
	t.composer.OnEndByUser = func() { t.focused = false }
}

// settle commits what the IME holds. It must come before any other change to the text.
func (t *typing) settle() { t.composer.Confirm() }

// stop lets go of the keyboard, until the next update.
func (t *typing) stop() { t.composer.Cancel() }
