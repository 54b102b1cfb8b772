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

func yarnNode(body string) string { return "title: Start\n---\n" + body + "\n===\n" }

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
		{"short lines", "main.rep", node(strings.Repeat("a\n", 4<<20)), "file-too-large"},
		{"short paragraphs", "main.dialogue.md", strings.Repeat("a\n\n", 1<<20), "file-too-large"},
		{"line", "main.rep", node(strings.Repeat("word ", 1<<20)), "line-too-long"},
		{"blocks", "main.rep", node(indented("[if true]")), tooDeep},
		{"parentheses", "main.rep", node("[" + nested("(", "1", ")", 30_000) + "]"), tooDeep},
		{"operators", "main.rep", node("[1" + strings.Repeat("+1", 30_000) + "]"), tooDeep},
		{"signs", "main.rep", node("[" + strings.Repeat("-", 60_000) + "1]"), tooDeep},
		{"keys", "main.rep", node("[$a" + strings.Repeat(".b", 30_000) + "]"), tooDeep},
		{"dicts", "main.rep", node("[" + nested("{a:", "1", "}", 15_000) + "]"), tooDeep},
		{"lists", "main.rep", node("[" + nested("[", "1", "]", 15_000) + "]"), tooDeep},
		{"indexes", "main.rep", node("[$a" + strings.Repeat("[0]", 15_000) + "]"), tooDeep},
		{"branches", "main.rep", node(nested("[if true]", "x", "[/if]", 4000)), tooDeep},
		{"locals", "main.rep", node("[if false]\n" + times(2000, func(i int) string { return fmt.Sprintf("    [local $v%d = 1]\n", i) }) + "[local $last = 1]\n<=> start"), "call-depth-limit"},
		{"choices of large items", "main.rep", node(megabyte + strings.Repeat("-> [$x] [for $x in [$d]]\n", 1000)), "value-too-large"},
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
		{"Yarn options", "main.yarn", yarnNode(indented("-> a")), tooDeep},
		{"Yarn blocks", "main.yarn", yarnNode(nested("<<if true>>\n", "x\n", "<<endif>>\n", 50_000)), tooDeep},
		{"Yarn parentheses", "main.yarn", yarnNode("{" + nested("(", "1", ")", 30_000) + "}"), tooDeep},
		{"Yarn operators", "main.yarn", yarnNode("{1" + strings.Repeat("+1", 30_000) + "}"), tooDeep},
		{"Yarn signs", "main.yarn", yarnNode("{" + strings.Repeat("!", 60_000) + "true}"), tooDeep},
		{"Yarn calls", "main.yarn", yarnNode("{" + nested("inc(", "1", ")", 10_000) + "}"), tooDeep},
		{"Yarn short lines", "main.yarn", yarnNode(strings.Repeat("a\n", 4<<20)), "file-too-large"},
		{"Yarn joining", "main.yarn", yarnNode("<<declare $s = \"ab\">>\n<<set $s += $s>>\n<<jump Start>>"), "value-too-large"},
		{"Yarn detours", "main.yarn", yarnNode("<<detour Start>>"), "call-depth-limit"},
		{"Yarn jumps", "main.yarn", yarnNode("<<jump Start>>"), "step-limit"},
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

// Each loop ends before the step limit, unless its turns count as more than a few steps.
func TestWorkOnLargeValuesCountsAsSteps(t *testing.T) {
	const large = "[let $s = \"a b \"]\n[let $l = [1, 2]]\n[while len($s) < 100000]\n    [let $s += $s]\n    [let $l += $l]\n[let $t = $s + \"\"]\nReady.\n"
	loop := func(body string) string { return node(large + "[while turn()]\n    " + body) }
	for name, text := range map[string]string{
		"append.rumor": "$ s = \"\"\nsay \"Ready.\"\nlabel more:\n    $ s += \"" + strings.Repeat("x", 100) + "\"\n    if turn():\n        jump more\n",
		"join.rep":     loop("[let $x = $s + $t]"),
		"compare.rep":  loop("[let $x = $l == $l + []]"),
		"copy.rep":     loop("[let $x = $l + 1]"),
		"remove.rep":   loop("[let $x = $l - 2]"),
		"search.rep":   loop("[let $x = $l has 3]"),
		"replace.rep":  loop("[let $l[0] = 5]"),
		"builtin.rep":  loop("[let $x = capitalize($s)]"),
		"list.rep":     loop("[let $x = [" + strings.Repeat("len(a), ", 5000) + "1]]"),
		"pick.rep":     loop("[pick]\n" + strings.Repeat("        [option]\n            [let $x = 1]\n", 5000)),
		"pool.rep":     loop("[pick from p]") + times(2000, func(i int) string { return fmt.Sprintf(":= s%d\n[storylet p]\n[let $x = 1]\n---\n", i) }),
		"phrase.rep":   loop("[let $x = phrase(p0)]"),
	} {
		phrases := times(12, func(i int) string { return fmt.Sprintf("p%d:@p%d @p%[2]d\n", i, i+1) }) + "p12:x\n"
		project, err := assets.Load(fstest.MapFS{name: {Data: []byte(text)}, "more.phrases": {Data: []byte(phrases)}}, ".").Wait()
		if err != nil {
			t.Fatal(err)
		}
		turns := 0
		functions := map[string]runner.Function{"turn": func(*runner.Runner, []dialogue.Value) (dialogue.Value, error) {
			turns++
			return dialogue.Bool(turns < 4000), nil
		}}
		host := runner.Host{Function: func(name string) runner.Function { return functions[name] }}
		r := runner.NewStory(project, &runner.StoryOptions{Host: host, StepLimit: 20_000}).NewRunner(name, nil)
		if err := r.Start(""); err != nil {
			t.Fatal(name, err)
		}
		if failure, _ := errors.AsType[*dialogue.Error](r.Advance()); failure == nil || failure.Code != "step-limit" {
			t.Errorf("%s: got %v after %d turns", name, failure, turns)
		}
	}
}

func TestLookingIntoALargeListIsOneStep(t *testing.T) {
	script := node("[let $l = []]\n[while len($l) < 15000]\n    [let $l += len($l)]\n[for $i in $l]\n    [let $x = $l[$i]]\nDone.")
	if code := firstFailure(fstest.MapFS{"main.rep": {Data: []byte(script)}}, "main.rep"); code != "" {
		t.Error(code)
	}
}
