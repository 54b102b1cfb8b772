package translation_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/translation"
)

const french = "[languages]\ntranslations = ['fr']\n"

// folder is a project's files, by their names.
type folder map[string]string

func node(lines ...string) string { return ":= start\n" + strings.Join(lines, "\n") + "\n---\n" }

// entries takes an id, a source and a translation for each.
func entries(fields ...string) string {
	var out strings.Builder
	for i := 0; i < len(fields); i += 3 {
		fmt.Fprintf(&out, "msgctxt %q\nmsgid %q\nmsgstr %q\n\n", fields[i], fields[i+1], fields[i+2])
	}
	return out.String()
}

func (f folder) fs() fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range f {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func (f folder) load(t testing.TB) *dialogue.Project { return load(t, f.fs()) }

func read(t testing.TB, files fstest.MapFS) *project.Project {
	t.Helper()
	loaded, err := (&project.Loader{FS: files}).Load()
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func load(t testing.TB, files fstest.MapFS) *dialogue.Project {
	t.Helper()
	linked, err := read(t, files).Link()
	if err != nil {
		t.Fatal(err)
	}
	return bridge.Project(linked)
}

func (f folder) lines(t testing.TB) []locale.Line { return locale.Lines(bridge.Program(f.load(t))) }

func (f folder) ids(t testing.TB) (ids []string) {
	for _, line := range f.lines(t) {
		ids = append(ids, line.ID)
	}
	return ids
}

// texts returns each line in a language, with | between.
func (f folder) texts(t testing.TB, language string) string {
	t.Helper()
	translated, err := f.load(t).Translate(language)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, line := range locale.Lines(bridge.Program(translated)) {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "|")
}

func (f folder) begin(t testing.TB) *translation.Update {
	t.Helper()
	update, err := translation.NewUpdate(read(t, f.fs()), time.Date(2026, 1, 2, 3, 4, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	return update
}

func (f folder) write(update *translation.Update) (written int) {
	for _, file := range update.Changed() {
		f[file.Name] = string(file.Data)
		written++
	}
	return written
}

// update does what `replique strings` does, and checks that a second run would do nothing.
func (f folder) update(t testing.TB) {
	t.Helper()
	f.write(f.begin(t))
	if f.write(f.begin(t)) > 0 {
		t.Fatal("a second update changed something")
	}
}

func (f folder) replace(t testing.TB, name, old, replacement string) {
	t.Helper()
	f.expect(t, name, old)
	f[name] = strings.Replace(f[name], old, replacement, 1)
}

func (f folder) expect(t testing.TB, name string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(f[name], piece) {
			t.Fatalf("%s lacks\n%s\nin\n%s", name, piece, f[name])
		}
	}
}

func codes(list []diag.Diagnostic) string {
	var found []string
	for _, d := range list {
		found = append(found, fmt.Sprintf("%s %s@%d:%d", d.Severity, d.Code, d.Line, d.Column))
	}
	return strings.Join(found, ", ")
}

func same[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
