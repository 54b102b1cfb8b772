package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/ebreplique/replique/internal/tools/disk"
)

const docs = "../../docs"

// A block of the tutorial has a language and, if it is to be saved or applied, a file's path.
var fencedBlock = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")

// TestTutorial runs each command, makes each edit, and looks for each text in
// what the last command printed. A command may fail only if such a text follows.
func TestTutorial(t *testing.T) {
	dir, printed := t.TempDir(), ""
	blocks := fencedBlock.FindAllStringSubmatch(strings.ReplaceAll(read(t, docs, "tutorial.md"), "\r", ""), -1)
	for i, block := range blocks {
		switch language, path, text := block[1], filepath.Join(dir, block[2]), block[3]; language {
		case "sh":
			for line := range strings.Lines(text) {
				if !strings.HasPrefix(line, "replique ") { // installing and the preview have tests of their own
					continue
				}
				const pedlarThenFerry = "2\n1\n1\n"
				var status int
				printed, status = run(t, dir, pedlarThenFerry, strings.Fields(line)...)
				if shown := i+1 < len(blocks) && blocks[i+1][1] == "text"; status != 0 && !shown {
					t.Fatalf("%sgives status %d:\n%s", line, status, printed)
				}
			}
		case "text":
			if !strings.Contains(filepath.ToSlash(printed), text) {
				t.Fatalf("the tutorial shows\n%sbut the command prints\n%s", text, printed)
			}
		case "diff":
			text = applied(t, text, read(t, path))
			fallthrough
		default:
			if err := disk.WriteFile(path, []byte(text)); err != nil {
				t.Fatal(err)
			}
		}
	}
	printed, _ = run(t, dir, "2\n1\n1\n1\n", "replique", "play", "story/main.rep")
	if !strings.Contains(printed, "Innkeeper: Sleep well.") {
		t.Errorf("the finished story does not reach the bed:\n%s", printed)
	}
}

func applied(t *testing.T, diff, text string) string {
	t.Helper()
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	if strings.Count(text, before) != 1 {
		t.Fatalf("the edit\n%sdoes not fit\n%s", diff, text)
	}
	return strings.Replace(text, before, after, 1)
}

func TestManualHasEveryCommandAndFlag(t *testing.T) {
	pages, _ := filepath.Glob(docs + "/*.md")
	var manual strings.Builder
	for _, page := range pages {
		manual.WriteString(read(t, page))
	}
	overview := read(t, docs, "cli.md")
	for _, command := range kong.Must(&commands{}).Model.Children {
		if !strings.Contains(overview, "## "+command.Name) && !strings.Contains(overview, "| [`"+command.Name+"`]") {
			t.Errorf("cli.md lacks %s", command.Name)
		}
		for _, flag := range command.Flags {
			if !flag.Hidden && !strings.Contains(manual.String(), "--"+flag.Name) {
				t.Errorf("no page has %s --%s", command.Name, flag.Name)
			}
		}
	}
}
