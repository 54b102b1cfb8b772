package compile_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/code/disasm"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/project"
)

var update = flag.Bool("update", false, "rewrite the listings in testdata")

// link links the files twice, and returns the second program, which is wrong if linking changes a unit.
func link(t *testing.T, files ...txtar.File) (p *program.Program) {
	t.Helper()
	folder := fstest.MapFS{}
	for _, file := range files {
		folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	loaded, err := (&project.Loader{FS: folder}).Load()
	if err != nil {
		t.Fatal(err)
	}
	if errors := diag.Errors(loaded.Diagnostics); len(errors) > 0 {
		t.Fatal(errors)
	}
	for range 2 {
		p, err = loaded.Link()
		if err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func node(body string) txtar.File {
	return txtar.File{Name: "main.rep", Data: []byte(":= start\n" + body + "\n---\n")}
}

// Each archive holds a project, and then its listing. After a change to the
// compiler, run go test -update, and read the difference.
func TestListings(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no archives")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want := string(archive.Files[len(archive.Files)-1].Data)
		archive.Files = slices.DeleteFunc(archive.Files, func(file txtar.File) bool { return file.Name == "listing" })
		got := disasm.List(link(t, archive.Files...))
		if *update {
			archive.Files = append(archive.Files, txtar.File{Name: "listing", Data: []byte(got)})
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if got != want {
			t.Errorf("%s is listed as\n%s", path, got)
		}
	}
}

func TestWhatAnInsertIsMadeOf(t *testing.T) {
	for text, want := range map[string]string{
		`[-3]`:                      `constant arithmetic [-3]`,
		`["a"]`:                     `constant [a]`,
		`[$a * $b]`:                 `$a $b arithmetic []`,
		`[price($cart.item, $n/2)]`: `$cart .item $n price() []`,
		`[plural($n, {one: "coin", other: upper($word)})]`: `$n $word upper() plural() [coin ]`,
	} {
		// The file before it moves every table.
		p := link(t, txtar.File{Name: "a.rep", Data: []byte(":= a\n[f($z, {k: 1})]\n---\n")}, node("Ana: "+text))
		insert := &p.InsertsOf(&p.Templates[1])[p.Templates[1].Extra.FirstOfText()]
		var got []string
		for kind, name := range p.ReadsOf(insert) {
			got = append(got, fmt.Sprintf(map[program.ReadKind]string{program.ReadsVariable: "$%s", program.ReadsKey: ".%s", program.ReadsFunction: "%s()"}[kind], name))
		}
		if insert.Constant {
			got = append(got, "constant")
		}
		if insert.Arithmetic {
			got = append(got, "arithmetic")
		}
		if got := strings.Join(append(got, fmt.Sprint(p.LiteralsOf(insert))), " "); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestRumorsRecords(t *testing.T) {
	p := link(t, txtar.File{Name: "a.rumor", Data: []byte("$ who = \"Tom\"\nsay who \"{ a } { b = 1 }\"\n")})
	inserts := p.InsertsOf(&p.Templates[0])
	if len(inserts) != 3 || p.Templates[0].Extra.SpeakerInserts != 1 || !inserts[1].Numbered || inserts[1].Assigns || !inserts[2].Assigns {
		t.Errorf("the inserts are %+v", inserts)
	}
}

// Players' saves hold these numbers, which the first release gave. They must never change.
func TestHashes(t *testing.T) {
	for _, c := range []struct {
		statement, respelled string
		want                 uint32
	}{
		{`[let $a.b = 1 + $c * -2.5]`, `[let $a.b=(1+($c*-2.5))]`, 0x176a9420},
		{`>> give(rope, {n: true}, f($x.y))`, `>>   give( "rope" , {n:true}, f( $x.y ) )`, 0xadde8c20},
		{"[while not $a and $b has key]\n    Hi.", "[while (not $a) and ($b has key)]\n    Other words.", 0x7d7a5128},
		{`=> start`, `=>   start // again`, 0xcbd0644f},
	} {
		for _, text := range []string{c.statement, c.respelled} {
			if got := link(t, node(text)).Stmts[1].Hash; got != c.want {
				t.Errorf("%s has the hash %#x, want %#x", text, got, c.want)
			}
		}
	}
}
