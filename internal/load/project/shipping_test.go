package project

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestACloudDrivesPlaceholderIsReadAndWarnedOf(t *testing.T) {
	script := []byte(":= start\nHello.\n---\n")
	loader := Loader{FS: fstest.MapFS{"main.rep": {Data: script, Mode: fs.ModeIrregular}, "pipe.rep": {Data: script, Mode: fs.ModeNamedPipe}}}
	loaded, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	if len(loaded.Files) != 1 || len(loaded.Diagnostics) != 1 || loaded.Diagnostics[0].Code != CodeUnshippable {
		t.Errorf("got %d files, and %v", len(loaded.Files), loaded.Diagnostics)
	}
}
