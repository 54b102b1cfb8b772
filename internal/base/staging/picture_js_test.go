package staging

import (
	"syscall/js"
	"testing"
)

func TestThePageRunsWhileAPictureIsDecoded(t *testing.T) {
	file, turns := photograph(1920, 1080), 0
	count := js.FuncOf(func(js.Value, []js.Value) any { turns++; return nil })
	defer js.Global().Call("clearInterval", js.Global().Call("setInterval", count, 1))
	if _, err := decode(file); err != nil || turns < 2 {
		t.Errorf("the page ran %d times: %v", turns, err)
	}
}
