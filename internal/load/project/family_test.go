package project

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/internal/base/diag"
)

func yarnNode(title, body string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("title: " + title + "\n---\n" + body + "\n===\n")}
}

func TestAnEditReachesTheWholeFamily(t *testing.T) {
	files := fstest.MapFS{"a.yarn": yarnNode("A", "<<jump B>>"), "b.yarn": yarnNode("B", "Hi.")}
	loader := &Loader{FS: files}
	first := load(t, loader)
	if again := load(t, loader); len(again.Diagnostics) > 0 || again.Files[0].parsed != first.Files[0].parsed {
		t.Errorf("with no edit, got %v, or a file parsed again", again.Diagnostics)
	}
	delete(files, "b.yarn")
	if got := codes(load(t, loader)); !slices.Equal(got, []diag.Code{"jump-unknown-node"}) {
		t.Errorf("with a file gone, got %v", got)
	}
	files["c.yarn"] = yarnNode("B", "Hi.")
	if got := codes(load(t, loader)); len(got) > 0 {
		t.Errorf("with the node in a new file, got %v", got)
	}
}

func TestWithNoProjectOnlyTheNeighboursThatAreNeededAreRead(t *testing.T) {
	files := fstest.MapFS{
		"main.yarn": yarnNode("Start", "<<jump Far>>"), "far.yarn": yarnNode("Far", "{$gold}"),
		"setup.yarn": yarnNode("Setup", "<<declare $gold = 5>>"), "another.yarn": yarnNode("Start", "A story of its own."),
	}
	p := load(t, &Loader{FS: files, FreeFrom: t.TempDir(), Named: []string{"main.yarn"}})
	if len(p.Diagnostics) > 0 || len(p.Files) != 3 || p.File("another.yarn") != nil {
		t.Errorf("read %d files, and found %v", len(p.Files), p.Diagnostics)
	}
}

func TestAYarnProjectGivesTheLanguage(t *testing.T) {
	for text, want := range map[string]string{
		`{"baseLanguage": "pt-BR"}`: "pt-BR", `{}`: "", `{"baseLanguage": "Klingon!"}`: "refused", `{"sourceFiles": 3}`: "refused", `{`: "refused",
		"": "refused", "{} /*": "refused", "title: Program\n---\n===": "refused", strings.Repeat("[\n", 100_000): "refused",
	} {
		p := load(t, &Loader{FS: fstest.MapFS{"a.yarn": yarnNode("A", "Oi."), "Game.yarnproject": {Data: []byte(text)}}})
		got := p.Schema.Language
		if slices.Equal(codes(p), []diag.Code{"config-invalid"}) && p.Files[0].Broken() {
			got = "refused"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
