package project

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ebreplique/replique/internal/base/diag"
)

var expectation = regexp.MustCompile(`// want (.*)`)

// Each archive is a project. A comment `// want code:column` says what its line
// must give, with `=text` after it for a quick fix.
func TestFindings(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files, want := fstest.MapFS{}, []string{}
			for _, file := range archive.Files {
				files[file.Name] = &fstest.MapFile{Data: file.Data}
				for i, line := range strings.Split(string(file.Data), "\n") {
					if found := expectation.FindStringSubmatch(line); found != nil {
						for one := range strings.SplitSeq(found[1], "; ") {
							want = append(want, fmt.Sprintf("%s:%d %s", file.Name, i+1, one))
						}
					}
				}
			}
			var got []string
			for _, d := range load(t, &Loader{FS: files}).Diagnostics {
				got = append(got, strings.TrimSuffix(fmt.Sprintf("%s:%d %s:%d=%s", d.File, d.Line, d.Code, d.Column, d.Replacement), "="))
			}
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}

func load(t *testing.T, l *Loader) *Project {
	t.Helper()
	p, err := l.Load()
	if err == nil {
		_, err = p.Link()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func codes(p *Project) (list []diag.Code) {
	for _, d := range p.Diagnostics {
		list = append(list, d.Code)
	}
	return list
}

func TestOnlyWhatChangedIsParsedAgain(t *testing.T) {
	l := &Loader{FS: fstest.MapFS{
		"a.rep": {Data: []byte("\uFEFF:= start\nAna: Hi.\n=> b.rep#end\n---\n")},
		"b.rep": {Data: []byte(":= end\nBye.\n---\n")},
	}}
	first := load(t, l)
	l.Overlay = map[string][]byte{"b.rep": []byte(":= renamed\nBye.\n---\n"), "new.rep": nil}
	second := load(t, l)
	if first.File("a.rep").Tree() != second.File("a.rep").Tree() || second.File("new.rep") == nil {
		t.Error("the unchanged file was parsed again, or the unsaved one left out")
	}
	if !second.File("a.rep").Broken() || first.File("a.rep").Broken() {
		t.Errorf("got %v, then %v", codes(first), codes(second))
	}
	l.Overlay = map[string][]byte{"replique.toml": []byte("speakers = ['Bob']")}
	if got := codes(load(t, l)); !slices.Equal(got, []diag.Code{"unknown-speaker"}) {
		t.Errorf("after a change of schema, got %v", got)
	}
}

func TestAccentsMatchHoweverTheyAreStored(t *testing.T) {
	p := load(t, &Loader{FS: fstest.MapFS{
		"a.rep":          {Data: []byte(":= start\n=> caf\u00e9.rep\n---\n")},
		"cafe\u0301.rep": {Data: []byte(":= start\nHi.\n---\n")},
	}})
	if got := codes(p); !slices.Equal(got, []diag.Code{CodeUnshippable}) { // Go embeds no name with a separate accent
		t.Error(p.Diagnostics)
	}
}

func FuzzProject(f *testing.F) {
	f.Add("[variables]\nhero = {hp = 1}", ":= start\n[$hero.mp] #id:a\n=> b.rep#x\n---", ":= x\n[visits(\"a.rep#start\")] #id:a\n---")
	f.Fuzz(func(t *testing.T, schema, a, b string) {
		p, err := (&Loader{FS: fstest.MapFS{"replique.toml": {Data: []byte(schema)}, "a.rep": {Data: []byte(a)}, "b.rep": {Data: []byte(b)}}}).Load()
		if err != nil {
			return
		}
		if _, err := p.Link(); err != nil {
			t.Errorf("a checked project did not link: %v", err)
		}
	})
}
