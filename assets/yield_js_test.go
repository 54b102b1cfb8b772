package assets_test

import (
	"strings"
	"syscall/js"
	"testing"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/internal/testing/playtest"
)

func TestPageRunsWhileOneLargeFileLoads(t *testing.T) {
	files := playtest.Folder("a.rep", ":= start\n"+strings.Repeat("Ana: We have [$gold + 1] coins.\n", 150_000)+"---\n")
	turns := 0
	count := js.FuncOf(func(js.Value, []js.Value) any { turns++; return nil })
	defer count.Release()
	defer js.Global().Call("clearInterval", js.Global().Call("setInterval", count, 0))
	if _, err := assets.Load(files, ".").Wait(); err != nil {
		t.Fatal(err)
	}
	if turns < 10 {
		t.Errorf("the event loop had %d turns", turns)
	}
}
