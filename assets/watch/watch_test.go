//go:build !js

package watch_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/assets/watch"
)

type watched struct {
	testing.TB
	dir     string
	scripts *assets.Handle
}

func start(t testing.TB) watched {
	w := watched{t, filepath.Join(t.TempDir(), "mes scènes"), assets.Load(fstest.MapFS{"main.rep": {Data: node("embedded")}}, ".")}
	w.write("main.rep", node("first"))
	stop, err := watch.Folder(w.scripts, w.dir)
	w.must(err)
	t.Cleanup(stop)
	w.awaitNode("main.rep", "first")
	return w
}

func node(name string) []byte { return []byte(":= " + name + "\nHello.\n---\n") }

func (w watched) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w watched) path(name string) string { return filepath.Join(w.dir, name) }

func (w watched) write(name string, data []byte) {
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	w.must(os.WriteFile(w.path(name), data, 0o666))
}

func (w watched) await(what string, holds func(*assets.Result) bool) *assets.Result {
	w.Helper()
	for patience := time.Now().Add(time.Minute); time.Now().Before(patience); time.Sleep(time.Millisecond) {
		if result := w.scripts.Poll(); result != nil && holds(result) {
			return result
		}
	}
	w.Fatalf("never saw %s", what)
	return nil
}

func (w watched) awaitNode(file, name string) *assets.Result {
	w.Helper()
	return w.await(file+"#"+name, func(r *assets.Result) bool { return slices.Contains(r.Project.Nodes(file), name) })
}

func TestEveryWayOfSaving(t *testing.T) {
	w := start(t)
	w.write("main.rep", node("in_place"))
	w.awaitNode("main.rep", "in_place")

	w.write("main.rep.tmp", node("renamed_over"))
	w.must(os.Rename(w.path("main.rep.tmp"), w.path("main.rep")))
	w.awaitNode("main.rep", "renamed_over")

	w.must(os.Rename(w.path("main.rep"), w.path("main.rep~")))
	w.write("main.rep", node("after_backup"))
	w.awaitNode("main.rep", "after_backup")
}

func TestFilesAndFoldersComeAndGo(t *testing.T) {
	w := start(t)
	w.write("act/one/new.rep", node("fresh"))
	w.awaitNode("act/one/new.rep", "fresh")

	w.must(os.Rename(w.path("act"), w.path("part")))
	w.awaitNode("part/one/new.rep", "fresh")
	w.write("part/one/new.rep", node("edited"))
	w.awaitNode("part/one/new.rep", "edited")

	w.must(os.RemoveAll(w.dir))
	w.write("main.rep", node("reborn"))
	if files := w.awaitNode("main.rep", "reborn").Project.Files(); len(files) != 1 {
		t.Errorf("the project holds %v", files)
	}
}

func TestBrokenEditKeepsTheProject(t *testing.T) {
	w := start(t)
	before, _ := w.scripts.Wait()
	w.write("main.rep", []byte(":= first\n=> nowhere\n---\n"))
	result := w.await("the error", func(r *assets.Result) bool { return r.Err != nil })
	if result.Project != before || !strings.Contains(result.Err.Error(), "main.rep:2:1") {
		t.Errorf("replaced: %t, with the error %v", result.Project != before, result.Err)
	}
	w.write("main.rep", node("mended"))
	w.must(w.awaitNode("main.rep", "mended").Err)
}

func TestMissingFolderIsRefused(t *testing.T) {
	if _, err := watch.Folder(assets.Load(fstest.MapFS{}, "."), filepath.Join(t.TempDir(), "none")); err == nil {
		t.Error("a missing folder was watched")
	}
}

func BenchmarkSaveToReload(b *testing.B) {
	w := start(b)
	for i := range 100 {
		w.write(filepath.Join("rest", strings.Repeat("x", i+1)+".rep"), []byte(":= start\n"+strings.Repeat("Ana: A line of the usual length, with [$gold] in it.\n", 1000)+"---\n"))
	}
	w.await("every file", func(r *assets.Result) bool { return len(r.Project.Files()) == 101 })
	for name := "a"; b.Loop(); name += "a" {
		w.write("main.rep", node(name))
		w.awaitNode("main.rep", name)
	}
}
