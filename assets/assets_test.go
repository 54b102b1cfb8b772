package assets_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
)

const (
	good   = ":= start\nHello.\n---\n"
	broken = ":= start\n[if\n---\n"
)

func TestNothingToPlayIsAnError(t *testing.T) {
	files := playtest.Folder("empty/notes.txt", "", "hidden/.#a.rep", good, "bad/a.rep", good, "bad/replique.toml", "speaker = 1", "a.rep", good)
	for dir, want := range map[string]dialogue.Code{
		"missing": "unreadable-file", "../up": "unreadable-file", "/root": "unreadable-file", "a.rep": "unreadable-file",
		"empty": "no-scripts", "hidden": "no-scripts", "bad": "invalid-schema",
	} {
		if project, err := assets.Load(files, dir).Wait(); project != nil || playtest.CodeOf(err) != want || !strings.Contains(err.Error(), dir) {
			t.Errorf("%s: got %v and %v, want %s", dir, project, err, want)
		}
	}
}

func TestFolderNamesAsPeopleTypeThem(t *testing.T) {
	for _, dir := range []string{"talk", "./talk", "talk/"} {
		if project, err := assets.Load(playtest.Folder("talk/a.rep", good), dir).Wait(); err != nil || project.Files()[0] != "a.rep" {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestZip(t *testing.T) {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	if err := errors.Join(writer.AddFS(playtest.Folder("talk/é b.REP", good, "talk/__MACOSX/a.rep", broken)), writer.Close()); err != nil {
		t.Fatal(err)
	}
	reader, _ := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if project, err := assets.Load(reader, "talk").Wait(); err != nil || !slices.Equal(project.Files(), []string{"é b.REP"}) {
		t.Errorf("got %v, %v", project, err)
	}
}

// gated opens nothing until its gate is closed.
type gated struct {
	files fs.FS
	gate  chan struct{}
}

func (g gated) Open(name string) (fs.File, error) {
	<-g.gate
	return g.files.Open(name)
}

func TestLoadDoesNotWait(t *testing.T) {
	slow := gated{playtest.Folder("a.rep", good), make(chan struct{})}
	scripts := assets.Load(slow, ".")
	if scripts.Poll() != nil {
		t.Fatal("there is a result before any file was read")
	}
	close(slow.gate)
	if project, err := scripts.Wait(); err != nil || scripts.Poll().Project != project {
		t.Errorf("Wait and Poll disagree: %v", err)
	}
}

func TestReload(t *testing.T) {
	scripts := assets.Load(playtest.Folder("a.rep", good, "draft.rep", broken), ".")
	playing, err := scripts.Wait()
	if playing == nil || playtest.CodeOf(err) != "broken-script" {
		t.Fatalf("got %v, %v", playing, err)
	}
	for _, step := range []struct {
		name     string
		files    fstest.MapFS
		replaces bool
		code     dialogue.Code
	}{
		{"an edit beside a broken draft", playtest.Folder("a.rep", "// edited\n"+good, "draft.rep", broken), true, "broken-script"},
		{"a broken edit", playtest.Folder("a.rep", broken), false, "broken-script"},
		{"a refused schema", playtest.Folder("a.rep", good, "replique.toml", "["), false, "invalid-schema"},
		{"an emptied folder", playtest.Folder(), false, "no-scripts"},
		{"all mended", playtest.Folder("a.rep", good, "draft.rep", good), true, ""},
	} {
		scripts.ReloadFrom(step.files, ".")
		project, err := scripts.Wait()
		if project == nil || (project != playing) != step.replaces || playtest.CodeOf(err) != step.code {
			t.Errorf("%s: replaced %t, with %v", step.name, project != playing, err)
		}
		playing = project
	}
}

func TestReloadFromManyGoroutines(t *testing.T) {
	scripts := assets.Load(playtest.Folder("a.rep", good), ".")
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			scripts.Reload()
			if project, err := scripts.Wait(); project == nil || err != nil {
				t.Errorf("got %v, %v", project, err)
			}
		})
	}
	callers.Wait()
}

func TestLoadedProjectDropsTheSource(t *testing.T) {
	const comments = 8 << 20
	files := playtest.Folder("replique.toml", "speakers = ['Ana']\n[variables]", "a.rep",
		strings.Repeat("// "+strings.Repeat("x", 1020)+"\n", comments>>10)+
			":= start\nAnna: <b k=v>[$lost.key]</b> #mood:calm\n-> Go [if f({a: word}) and Ana has Hat]\n    >> wave(hand)\n    => start\n---\n")
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // a pooled buffer outlives the first
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heap()
	scripts := assets.Load(files, ".")
	if project, err := scripts.Wait(); err != nil || len(project.Diagnostics()) != 3 {
		t.Fatalf("got %v, %v", project.Diagnostics(), err)
	}
	if kept := heap() - before; kept > comments/2 {
		t.Errorf("the handle keeps %d bytes", kept)
	}
	runtime.KeepAlive(scripts)
}

const scene = `:= scene%d
Ana: The road to the tower is longer than the map says.
Bob: #calm We have [$gold] coins, and <b>no</b> lantern.
[let $gold = $gold + 1]
[if $gold > 10 and not $tired]
    >> play(bell, 2)
-> Walk on
    Ana: Then keep close to the river.
-> Rest [if $tired]
---
`

func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{1, 100, 10_000} {
		files := playtest.Folder("replique.toml", "speakers = ['Ana', 'Bob']\n[variables]\ngold = 0\ntired = false")
		for file := range count {
			var text []byte
			for node := range 10_000 / count {
				text = fmt.Appendf(text, scene, node)
			}
			files[fmt.Sprintf("%d.rep", file)] = &fstest.MapFile{Data: text}
		}
		b.Run(fmt.Sprintf("files=%d", count), func(b *testing.B) {
			for b.Loop() {
				if _, err := assets.Load(files, ".").Wait(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/100_000, "ns/line")
		})
	}
}
