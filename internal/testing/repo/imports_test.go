package repo

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module = "github.com/ebreplique/replique/"
	root   = "../../.."
)

var (
	graphics  = []string{"github.com/hajimehoshi/ebiten", "github.com/tinne26/etxt"}
	audio     = []string{"github.com/hajimehoshi/ebiten/v2/audio", "github.com/ebitengine/oto"}
	frontEnds = []string{"internal/front/rep", "internal/front/tree", "internal/front/check", "internal/code/compile", "assets"}
	toolsOnly = []string{
		"cmd", "examples", "storytest", "internal/tools/lsp", "internal/tools/report", "internal/tools/explore", "testing", "net/http",
		"github.com/alecthomas/kong", "github.com/chromedp", "github.com/nulab", "github.com/rogpeppe", "go.lsp.dev", "pgregory.net",
	}
	watching = []string{"github.com/fsnotify"}
)

// A package, and those under it if its name ends in a slash, must not link these, even indirectly.
var forbidden = map[string][][]string{
	"internal/base/value":   {frontEnds, {"internal/code/program", "dialogue"}},
	"internal/front/tree":   {{"internal/front/rep", "internal/code/program", "dialogue"}},
	"internal/code/program": {frontEnds, {"dialogue"}},
	"internal/front/rep":    {{"internal/code/program", "internal/front/check", "internal/code/compile", "dialogue"}},
	"internal/front/check":  {{"internal/front/rep", "runner", "assets"}},
	"internal/code/compile": {{"internal/front/rep", "runner", "assets"}},
	"internal/state/align":  {{"internal/front/rep", "runner", "assets"}},
	"dialogue":              {frontEnds, graphics, toolsOnly, {"runner"}},
	"runner":                {frontEnds, graphics, toolsOnly, {"ebreplique"}},
	"assets":                {graphics, toolsOnly, watching, {"runner", "ebreplique"}},
	"ebreplique":            {graphics, toolsOnly, watching, {"ui"}},
	"storytest":             {graphics},
	"ui/fit":                {graphics, toolsOnly},
	"ui/layout":             {graphics, toolsOnly},
	"ui":                    {audio, toolsOnly, watching},
	"ui/voice":              {toolsOnly, watching},
	"cmd/replique":          {graphics},
}

func under(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

// list returns a field of go list for each of our packages, by its folder.
func list(t *testing.T, field string) map[string][]string {
	t.Helper()
	out, err := exec.Command("go", "list", "-C", root, "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "./...").Output()
	if err != nil {
		t.Fatal("go list:", err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		words := strings.Fields(line)
		packages[words[0]] = words[1:]
	}
	return packages
}

func TestImportsRunOneWay(t *testing.T) {
	packages := list(t, "Deps")
	for pattern, groups := range forbidden {
		matched := false
		for name, linked := range packages {
			if name != pattern && (!strings.HasSuffix(pattern, "/") || !strings.HasPrefix(name, pattern)) {
				continue
			}
			matched = true
			for _, folder := range slices.Concat(groups...) {
				if i := slices.IndexFunc(linked, func(path string) bool { return under(path, folder) }); i >= 0 {
					t.Errorf("%s links %s", name, linked[i])
				}
			}
		}
		if !matched {
			t.Errorf("no package matches %s", pattern)
		}
	}
}

func TestExamplesUsePublicPackagesOnly(t *testing.T) {
	packages := list(t, "Imports")
	for name, imports := range packages {
		for _, path := range imports {
			if _, ours := packages[path]; ours && under(name, "examples") && under(path, "internal") {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}
