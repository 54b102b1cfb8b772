package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/ebreplique/replique/internal/testing/steps"
)

const docs = "../../docs"

// TestTutorial runs each command, makes each edit, and looks for each text in
// what the last command printed. A command may fail only if such a text follows.
func TestTutorial(t *testing.T) {
	dir, printed := t.TempDir(), ""
	blocks := steps.Read(t, docs+"/tutorial.md")
	for i, block := range blocks {
		switch block.Language {
		case "sh":
			for line := range strings.Lines(block.Text) {
				if !strings.HasPrefix(line, "replique ") { // installing and the preview have tests of their own
					continue
				}
				const pedlarThenFerry = "2\n1\n1\n"
				var status int
				printed, status = run(t, dir, pedlarThenFerry, strings.Fields(line)...)
				if shown := i+1 < len(blocks) && blocks[i+1].Language == "text"; status != 0 && !shown {
					t.Fatalf("%sgives status %d:\n%s", line, status, printed)
				}
			}
		case "text":
			if !strings.Contains(filepath.ToSlash(printed), block.Text) {
				t.Fatalf("the tutorial shows\n%sbut the command prints\n%s", block.Text, printed)
			}
		default:
			block.Apply(t, dir)
		}
	}
	printed, _ = run(t, dir, "2\n1\n1\n1\n", "replique", "play", "story/main.rep")
	if !strings.Contains(printed, "Innkeeper: Sleep well.") {
		t.Errorf("the finished story does not reach the bed:\n%s", printed)
	}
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
