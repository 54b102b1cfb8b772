//go:build !js

package ebreplique

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/assets/watch"
)

// watchedGame plays a folder on disk. Its edit saves main.rep by renaming, as
// many editors do, and updates until the new line shows.
func watchedGame(t testing.TB, others int) (edit func(text string)) {
	dir := t.TempDir()
	write := func(name, text string) {
		draft := filepath.Join(dir, ".draft")
		equal(t, os.WriteFile(draft, []byte(text), 0o644), nil)
		equal(t, os.Rename(draft, filepath.Join(dir, name)), nil)
	}
	lines := make([]string, 500)
	for i := range others {
		for line := range lines {
			lines[line] = "Mara: This is the line " + strconv.Itoa(i*len(lines)+line) + " of a long story."
		}
		write(strconv.Itoa(i)+".rep", node(lines...))
	}
	write("main.rep", node("[let $n = 1]", "A: first [$n]"))
	handle := assets.Load(os.DirFS(dir), ".")
	stop, err := watch.Folder(handle, dir)
	equal(t, err, nil)
	t.Cleanup(stop)
	g := &game{Plugin: New(handle), t: t}
	equal(t, g.Wait(), nil)
	g.Attach(nil, "main.rep", nil).Start("")
	g.expect("first 1")
	return func(text string) {
		write("main.rep", node("[let $n = 2]", "A: "+text+" [$n]"))
		for range 30_000 {
			g.Update()
			for line := range g.Lines() {
				equal(t, line.Text+" "+line.Cause.String(), text+" 1 reloaded")
				return
			}
			time.Sleep(time.Millisecond)
		}
		t.Fatal("the edit never showed")
	}
}

func TestSavingAScriptUpdatesTheGame(t *testing.T) {
	edit := watchedGame(t, 1)
	edit("second")
	edit("third")
}

// BenchmarkHotReload times from saving a script to the new line, in projects of 1,000 and 100,000 lines.
func BenchmarkHotReload(b *testing.B) {
	for _, files := range []int{2, 200} {
		b.Run(strconv.Itoa(500*files), func(b *testing.B) {
			edit := watchedGame(b, files)
			for i := 0; b.Loop(); i++ {
				edit("edit " + strconv.Itoa(i))
			}
		})
	}
}
