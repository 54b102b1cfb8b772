package ui

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestThePointerKeepsToTheFirstFinger(t *testing.T) {
	var f finger
	for i, tick := range []struct {
		touches []ebiten.TouchID
		down    bool
		id      ebiten.TouchID
	}{{[]ebiten.TouchID{7}, true, 7}, {[]ebiten.TouchID{3, 7}, true, 7}, {[]ebiten.TouchID{3}, false, 7}, {nil, false, 7}, {[]ebiten.TouchID{3}, true, 3}} {
		if down := f.follow(tick.touches); down != tick.down || f.id != tick.id {
			t.Errorf("at tick %d: finger %d, down %v", i, f.id, down)
		}
	}
}
