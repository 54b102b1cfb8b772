package endurance

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

func times(n int, piece func(i int) string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(piece(i))
	}
	return out.String()
}

func nested(open, inside, closing string, depth int) string {
	return strings.Repeat(open, depth) + inside + strings.Repeat(closing, depth)
}

func node(body string) string { return ":= start\n" + body + "\n---\n" }

// firstFailure loads a project and plays its main script, and returns the first error's code.
func firstFailure(files fstest.MapFS, main string) dialogue.Code {
	project, err := assets.Load(files, ".").Wait()
	if err == nil {
		r := runner.NewStory(project, nil).NewRunner(main, nil)
		for err = r.Start(""); err == nil && r.Running(); {
			_ = r.Line()
			if len(r.Choices().Choices) > 0 {
				err = r.Select(0)
			} else {
				err = r.Advance()
			}
		}
	}
	failure, failed := errors.AsType[*dialogue.Error](err)
	switch {
	case !failed:
		return ""
	case len(failure.Diagnostics) > 0:
		return failure.Diagnostics[0].Code
	}
	return failure.Code
}

func TestPastEachLimit(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(8 << 20)) // deeper recursion kills the test
	const tooDeep = "nesting-too-deep"
	indented := func(line string) string {
		return times(1000, func(i int) string { return strings.Repeat("    ", i) + line + "\n" })
	}
	const megabyte = "[let $d = {a: abcdefghijklmnopqrstuvwxyz}]\n[let $i = 0]\n[while $i < 14]\n    [let $i += 1]\n    [let $d = {a: $d, b: $d}]\n"
	for _, test := range []struct {
		name, file, text string
		want             dialogue.Code
	}{
		{"file", "main.rep", strings.Repeat("Hello.\n", 10<<20), "file-too-large"},
		{"line", "main.rep", node(strings.Repeat("word ", 1<<20)), "line-too-long"},
		{"blocks", "main.rep", node(indented("[if true]")), tooDeep},
		{"parentheses", "main.rep", node("[" + nested("(", "1", ")", 30_000) + "]"), tooDeep},
		{"operators", "main.rep", node("[1" + strings.Repeat("+1", 30_000) + "]"), tooDeep},
		{"signs", "main.rep", node("[" + strings.Repeat("-", 60_000) + "1]"), tooDeep},
		{"keys", "main.rep", node("[$a" + strings.Repeat(".b", 30_000) + "]"), tooDeep},
		{"dicts", "main.rep", node("[" + nested("{a:", "1", "}", 15_000) + "]"), tooDeep},
		{"markup", "main.rep", node(nested("<b>", "x", "</b>", 9000)), tooDeep},
		{"variables", "main.rep", node(times(70_000, func(i int) string { return fmt.Sprintf("[let $v%d = 1]\n", i) })), "project-too-large"},
		{"speakers", "main.rep", node(times(70_000, func(i int) string { return fmt.Sprintf("S%dx: Hi\n", i) })), "project-too-large"},
		{"a line of large values", "main.rep", node(megabyte + strings.Repeat("[$d]", 10_000)), "value-too-large"},
		{"a group of large values", "main.rep", node(megabyte + strings.Repeat("-> [$d]\n", 10_000)), "value-too-large"},
		{"Rumor blocks", "main.rumor", indented("if true:"), tooDeep},
		{"Rumor parentheses", "main.rumor", "say " + nested("(\n", "1", ")\n", 10_000), tooDeep},
		{"Rumor strings", "main.rumor", "say " + nested(`"{`, "1", `}"`, 15_000), tooDeep},
		{"Rumor joining", "main.rumor", "$ s = \"ab\"\nlabel more:\n    $ s += s\n    jump more\n", "value-too-large"},
		{"Rumor piling", "main.rumor", "label more:\n" + strings.Repeat("    choice \"a\":\n", 10) + "    jump more\n", "too-many-choices"},
		{"Rumor calls", "main.rumor", "label more:\n    call more\n", "call-depth-limit"},
		{"Markdown quotes", "main.dialogue.md", strings.Repeat(">", 60_000) + " x\n", tooDeep},
		{"Markdown lists", "main.dialogue.md", strings.Repeat("- ", 30_000) + "x\n", tooDeep},
		{"Markdown styling", "main.dialogue.md", nested("*a _b\n", "x", " b_ a*\n", 50_000), "markdown-too-complex"},
		{"selectors", "more.phrases", "p:" + nested("{", "x", "}", 30_000), tooDeep},
		{"phrases", "more.phrases", "p:@p0\n" + times(60, func(i int) string { return fmt.Sprintf("p%d:@p%d @p%[2]d\n", i, i+1) }) + "p60:x\n", "phrase-too-large"},
		{"schema", "replique.toml", "[variables]\na = " + nested("[\n", "1", "]\n", 25_000), "invalid-schema"},
		{"declarations", "replique.toml", "[variables]\n" + times(1<<20, func(i int) string { return fmt.Sprintf("v%d = 1\n", i) }), "invalid-schema"},
	} {
		t.Run(test.name, func(t *testing.T) {
			files, main := fstest.MapFS{test.file: {Data: []byte(test.text)}}, test.file
			if !strings.HasPrefix(main, "main.") {
				main, files["main.rep"] = "main.rep", &fstest.MapFile{Data: []byte(node("[phrase(p)]"))}
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			got := firstFailure(files, main)
			runtime.ReadMemStats(&after)
			if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; got != test.want || allocated > 256 {
				t.Errorf("got %q after allocating %d MiB, want %q", got, allocated, test.want)
			}
		})
	}
}
