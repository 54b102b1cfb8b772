package examples

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/ebreplique/replique"

func goIn(t *testing.T, folder string, args ...string) string {
	t.Helper()
	output, err := exec.Command("go", append([]string{"-C", folder}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func TestEveryExampleBuildsInAModuleOfItsOwn(t *testing.T) {
	root := must[string](t)(filepath.Abs(".."))
	for _, main := range must[[]string](t)(filepath.Glob("*/main.go")) {
		name := filepath.Dir(main)
		t.Run(name, func(t *testing.T) {
			game := t.TempDir()
			if err := os.CopyFS(game, os.DirFS(name)); err != nil {
				t.Fatal(err)
			}
			// It requires the versions that the example does here, so that nothing is looked up.
			home := filepath.Dir(strings.TrimSpace(goIn(t, name, "env", "GOMOD")))
			for _, file := range []string{"go.mod", "go.sum"} {
				data := must[[]byte](t)(os.ReadFile(filepath.Join(home, file)))
				if err := os.WriteFile(filepath.Join(game, file), data, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			goIn(t, game, "mod", "edit", "-module=game", "-require="+module+"@v0.0.0", "-replace="+module+"="+root)
			goIn(t, game, "list", "-export") // this compiles it, and saves the time of linking
		})
	}
}

func TestTheSimpleExampleNeedsNoOtherExample(t *testing.T) {
	if linked := goIn(t, "simple", "list", "-f", `{{join .Deps "\n"}}`); strings.Contains(linked, module+"/examples/") {
		t.Errorf("it links:\n%s", linked)
	}
}
