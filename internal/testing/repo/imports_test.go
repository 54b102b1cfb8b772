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
	// spreadsheets is a large library, which only the command line has a use for.
	spreadsheets = "github.com/xuri/excelize"
)

// A name in these lists stands for a package and those below it, or with a
// trailing dot for that package alone.
var (
	gameLibraries = []string{
		"golang.org/x/text", "github.com/cespare/xxhash", "github.com/pelletier/go-toml", "github.com/yuin/goldmark",
		"github.com/tidwall/jsonc", "github.com/bmatcuk/doublestar",
	}
	typesetting = []string{"golang.org/x/image", "github.com/go-text/typesetting"}
	graphics    = []string{"github.com/hajimehoshi/ebiten/v2", "github.com/tinne26/etxt"}
	public      = []string{"dialogue", "assets.", "runner", "ebreplique"}
	anything    = []string{""}
)

// mayImport lists what each folder may import, besides its own packages, the
// standard library and gameLibraries. A package follows the longest name that covers it.
var mayImport = map[string][]string{
	"internal/base":  {},
	"internal/front": {"internal/base"},
	"internal/code":  {"internal/base", "internal/front/tree"},
	"internal/state": {"internal/base", "internal/code/program", "znkr.io/diff"},
	"internal/load":  {"internal/base", "internal/front", "internal/code", "internal/state", "golang.org/x/mod/module"},
	"internal/vm":    {"internal/base", "internal/code/program", "internal/state"},

	"internal/base/staging": {"internal/base", "golang.org/x/image/colornames"},

	"dialogue":        {"internal/base", "internal/code/program"},
	"internal/bridge": {"internal/base", "internal/code/program", "dialogue", "runner"},
	"assets":          {"internal/base", "internal/code/program", "internal/load", "internal/bridge", "dialogue"},
	"assets/watch":    {"internal/base", "internal/front", "internal/load", "assets", "github.com/fsnotify"},
	"runner":          {"internal/base", "internal/code/program", "internal/state", "internal/vm", "internal/bridge", "dialogue"},
	"ebreplique":      slices.Concat(public, []string{"internal/base", "internal/front", "internal/code/program", "internal/state", "internal/vm", "internal/bridge"}),
	"stored":          {"github.com/natefinch/atomic"},

	"ui":        slices.Concat(public, typesetting, graphics, []string{"internal/base"}),
	"ui/layout": slices.Concat(typesetting, []string{"internal/base", "dialogue"}),
	"ui/scene":  slices.Concat(public, graphics, []string{"internal/base/staging", "ui"}),
	"ui/voice":  slices.Concat(public, graphics, []string{"internal/base", "ui/internal/stream", "github.com/jfreymuth/pulse", "golang.org/x/sys"}),
	"examples":  slices.Concat(public, typesetting, graphics, []string{"assets/watch", "ui", "stored", "github.com/hajimehoshi/bitmapfont"}),

	"internal/tools":   anything,
	"internal/testing": anything,
	"ui/internal":      anything,
	"ui/fit":           anything,
	"storytest":        anything,
	"cmd":              anything,
}

// mayNotLink lists what a package must not reach even through others: it would
// need a display, or make every game larger.
var mayNotLink = map[string][]string{
	"cmd/replique": graphics,
	"storytest":    append(graphics, spreadsheets),
	"ui/fit":       append(graphics, spreadsheets),
	"ebreplique":   {"testing", "net/http", spreadsheets},
	"ui/scene":     {"testing", "net/http", "github.com/hajimehoshi/ebiten/v2/audio"},
	"ui":           {"testing", "net/http", "github.com/hajimehoshi/ebiten/v2/audio", "ui/fit"},
}

func under(path, folder string) bool {
	if alone, ok := strings.CutSuffix(folder, "."); ok {
		return path == alone
	}
	return folder == "" || path == folder || strings.HasPrefix(path, folder+"/")
}

func underAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return under(path, folder) })
}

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

func TestEachFolderImportsOnlyWhatItMay(t *testing.T) {
	packages := list(t, "Imports")
	for name, imports := range packages {
		folder := ""
		for candidate := range mayImport {
			if under(name, candidate) && len(candidate) > len(folder) {
				folder = candidate
			}
		}
		if folder == "" {
			t.Errorf("%s is in no folder of mayImport", name)
			continue
		}
		allowed := slices.Concat(mayImport[folder], gameLibraries, []string{folder})
		for _, path := range imports {
			_, ours := packages[path]
			host, _, _ := strings.Cut(path, "/")
			standard := !ours && !strings.Contains(host, ".")
			if !standard && !underAny(path, allowed) {
				t.Errorf("%s may not import %s", name, path)
			}
		}
	}
}

func TestNothingHeavyIsLinkedInPassing(t *testing.T) {
	packages := list(t, "Deps")
	for name, unwanted := range mayNotLink {
		if len(packages[name]) == 0 {
			t.Errorf("there is no package %s", name)
		}
		for _, path := range packages[name] {
			if underAny(path, unwanted) {
				t.Errorf("%s links %s", name, path)
			}
		}
	}
}
