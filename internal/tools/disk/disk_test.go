package disk

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ebreplique/replique/internal/load/project"
)

func TestLinksDoNotLeaveAProject(t *testing.T) {
	outside, inside := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(outside, "secret.rep"), []byte(":= start\nSecret.\n---\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join(outside, "secret.rep"), filepath.Join(inside, "link.rep")); err != nil {
		t.Skip(err)
	}
	folder, err := openRoot(inside)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	loaded, err := folder.Load()
	if err != nil {
		t.Fatal(err)
	}
	if got := loaded.Diagnostics; len(got) != 2 || got[0].Code != project.CodeUnreadable || got[1].Code != project.CodeUnshippable {
		t.Errorf("got %v", got)
	}
}
