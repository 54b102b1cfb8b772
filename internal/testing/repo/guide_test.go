package repo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/testing/steps"
)

// TestGuide makes each edit of the guide. Wherever the reader runs the game, it must compile, and so must its scripts.
func TestGuide(t *testing.T) {
	game, runs := t.TempDir(), 0
	for _, block := range steps.Read(t, root+"/docs/guide.md") {
		switch {
		case block.Path != "":
			block.Apply(t, game)
		case strings.Contains(block.Text, "go run "):
			runs++
			sources, _ := filepath.Glob(filepath.Join(game, "*.go"))
			if out, err := exec.Command("go", append([]string{"vet"}, sources...)...).CombinedOutput(); err != nil {
				t.Fatalf("at run %d: %v\n%s", runs, err, out)
			}
			if err := checkProject(os.DirFS(filepath.Join(game, "dialogue"))); err != nil {
				t.Fatalf("at run %d: %v", runs, err)
			}
		}
	}
	if runs == 0 {
		t.Error("the guide never runs its game")
	}
}
