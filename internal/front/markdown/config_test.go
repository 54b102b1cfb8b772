package markdown_test

import (
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/internal/load/project"
)

const configFile = "dialogue.toml"

func TestConfig(t *testing.T) {
	const speakers = `speakers = [{name = "N", default = true, tags = ["soft"]},
		{name = "Old Ann", id = "ann", tags = ["a=b=c", {name = "d=e", value = "f"}, {name = "g"}]}]`
	for _, c := range [][3]string{
		{"", "a", "a"},
		{speakers, "a\n\n@ann #g #h: b", "<N>a(#soft)|<Old Ann>b(#a=b=c)(#d=e=f)(#g)(#h)"},
		{speakers, "a\n\nB ##default: b", "<B>a|<B>b"},
		{"markdown.unmodeled = {code-block = 'keep', table = 'keep', thematic-break = 'keep'}",
			"> ´´´go\n> A: *a*\n> ´´´\n\n    b\n\n* * *\n\nc\n| d |\n|---|", "```go\nA: *a*\n```|b|* * *|c|| d |\n|---|"},
		{"markdown.unmodeled = {raw-html = 'ignore', autolink = 'ignore', other = 'ignore'}",
			"<div>a</div>\n\n<b></b> A: <u>b</u> <ab:c> d\n\n<ab:c>", "<A>b d"},
	} {
		p := load(t, c[1], configFile, c[0])
		if got := transcript(newRunner(newStory(t, p))); got != c[2] {
			t.Errorf("%q under %q: got %q %v, want %q", c[1], c[0], got, p.Diagnostics, c[2])
		}
	}
}

func TestInvalidConfigDisablesItsScripts(t *testing.T) {
	for config, place := range map[string]string{
		"mode = ":                               "1:7",
		"mode = 'fast'":                         "1:1",
		"\nmood = 'best-effort'":                "2:1",
		"[markdown.unmodeled]\ntables = 'keep'": "2:1",
		"[markdown.unmodeled]\ntable = true":    "2:1",
		"[[speakers]]\nid = 'a'":                "1:3",
		"[[speakers]]\nname = ' '":              "1:3",
		"[[speakers]]\nname = 'A'\nid = '@a'":   "3:1",
		"[[speakers]]\nname = 'A'\ntags = [1]":  "3:9",
		"[[speakers]]\nname = 'A'\nid = 'a'\n[[speakers]]\nname = 'B'\nid = 'a'":             "4:3",
		"[[speakers]]\nname = 'A'\ndefault = true\n[[speakers]]\nname = 'B'\ndefault = true": "6:1",
	} {
		p := load(t, "a", configFile, config, "b.dialogue.md", "b", "c.rep", ":= start\nc\n---\n")
		if got := places(p.Diagnostics); got != "config-invalid@"+place || p.Diagnostics[0].File != configFile {
			t.Errorf("%q: got %v, want one error at %s", config, p.Diagnostics, place)
		}
		if !p.File(mainFile).Broken() || p.File("c.rep").Broken() {
			t.Errorf("%q must disable the Markdown scripts, and no other", config)
		}
	}
}

func TestNearestConfigAppliesAndReloads(t *testing.T) {
	narrator := func(name string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("[[speakers]]\ndefault = true\nname = '" + name + "'")}
	}
	files := fstest.MapFS{
		configFile:          narrator("A"),
		mainFile:            {Data: []byte("A #t: a => [](b/c/d.dialogue.md)")},
		"b/Dialogue.TOML":   narrator("B"),
		"b/c/d.dialogue.md": {Data: []byte("b => [](../../e/f.dialogue.md)")},
		"e/f.dialogue.md":   {Data: []byte("c")},
	}
	loader := project.Loader{FS: files}
	for _, want := range []string{"<A>a(#t)|<B>b|<A>c", "<A>a(#t)|<C>b|<A>c"} {
		p, err := loader.Load()
		if err != nil {
			t.Fatal(err)
		}
		if got := transcript(newRunner(newStory(t, p))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		files["b/Dialogue.TOML"] = narrator("C")
	}
}
