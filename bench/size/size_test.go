// Package size builds the games in its folder as wasm, and compares their download sizes.
package size

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// megabytes builds a game as it would ship, and returns its gzipped size.
func megabytes(t *testing.T, game string) float64 {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.wasm")
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, "./"+game)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	wasm, unread := os.ReadFile(path)
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // only a wrong level fails
	_, unwritten := packer.Write(wasm)
	if err := errors.Join(unread, unwritten, packer.Close()); err != nil {
		t.Fatal(err)
	}
	return float64(packed.Len()) / 1e6
}

// One import can pull a tool's code, or a library, into every game.
func TestThePluginStaysSmall(t *testing.T) {
	const most = 2.5
	empty, plugin := megabytes(t, "empty"), megabytes(t, "plugin")
	t.Logf("empty %.3f MB, plugin %.3f MB, added %.3f MB", empty, plugin, plugin-empty)
	if plugin-empty > most {
		t.Errorf("the plugin may add %.1f MB; see \"Download size\" in docs/performance.md", most)
	}
}
