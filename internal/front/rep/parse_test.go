package rep_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
)

var anyProject = rep.Project{IsScript: syntax.IsScript}

// scripts returns the files of testdata. After ### a line lists its diagnostics, as code:column.
func scripts(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no scripts in testdata")
	}
	texts := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(data)
	}
	return texts
}

func TestDiagnostics(t *testing.T) {
	for path, text := range scripts(t) {
		for _, lineEnd := range []string{"\n", "\r\n", " \u00a0\n", " // note\n"} {
			var script strings.Builder
			var want [][]string
			for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
				code, expected, _ := strings.Cut(line, " ### ")
				script.WriteString(code + lineEnd)
				want = append(want, strings.Fields(expected))
			}
			got := make([][]string, len(want))
			_, diagnostics := rep.Parse(source.New(path, script.String()), anyProject)
			for _, d := range diagnostics {
				got[d.Line-1] = append(got[d.Line-1], fmt.Sprintf("%s:%d", d.Code, d.Column))
			}
			for i := range want {
				if !slices.Equal(got[i], want[i]) {
					t.Errorf("%s:%d, ending in %q: got %v, want %v", path, i+1, lineEnd, got[i], want[i])
				}
			}
		}
	}
}

func parseNode(body string) (*tree.File, []diag.Diagnostic) {
	return rep.Parse(source.New("a.rep", ":= a\n"+body+"\n---\n"), anyProject)
}

func TestMessagesNameTheRemedy(t *testing.T) {
	for _, c := range []struct{ body, message, replacement string }{
		{"[if true]\n\tHi", "replique fmt", ""},
		{"[if true]\n  Hi", "replique fmt", ""},
		{"Hi\n>> say(“a”)", "curly quote", `"`},
		{"Hi\n[pick cicle]", "did you mean `cycle`?", "cycle"},
		{"Hi\n=>a", "needs a space", "=> "},
		{"The note reads : run", `\:`, `The note reads \:`},
	} {
		_, got := parseNode(c.body)
		if len(got) == 0 || !strings.Contains(got[0].Message, c.message) || got[0].Replacement != c.replacement {
			t.Errorf("%q: got %+v, want %q and the replacement %q", c.body, got, c.message, c.replacement)
		}
	}
}

func TestListedSpeakersSettleDoubts(t *testing.T) {
	project := rep.Project{Speakers: map[string]bool{"ミラ": true, "Ida": true, "NOTE": true}}
	file, got := rep.Parse(source.New("a.rep", ":= a\nミラ：#a やあ\n看板：やあ\nIda :D\nBo :D\nNOTE: Hi\n---"), project)
	if want := `(say ミラ "やあ" #a=) (say "看板：やあ") (say Ida "D") (say "Bo :D") (say NOTE "Hi")`; showBlock(file.Nodes[0].Body) != want || len(got) > 0 {
		t.Errorf("got %s %v, want %s", showBlock(file.Nodes[0].Body), got, want)
	}
}

func TestNotes(t *testing.T) {
	file, _ := rep.Parse(source.New("a.rep", "/// Night.\n:= a\n/// lost\n\n/// Soft,\n// aside\n///\nIda: Hi /// slow.\nIda: Bye // none\n-> Go /// Brisk.\n---"), anyProject)
	node := file.Nodes[0]
	got := []string{node.Note, node.Body[0].(*tree.Line).Note, node.Body[1].(*tree.Line).Note, node.Body[2].(*tree.Group).Choices[0].Note}
	if want := []string{"Night.", "Soft,\nslow.", "", "Brisk."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSpecificity(t *testing.T) {
	for parts, want := range map[string]int{"": 1, "once": 2, "if $a > 1": 2, "once if $a and not ($b or $c)": 5} {
		if file, _ := parseNode("[storylet inn " + parts + "]\nHi"); file.Nodes[0].Storylet.Specificity != want {
			t.Errorf("%q: got %d, want %d", parts, file.Nodes[0].Storylet.Specificity, want)
		}
	}
}

func TestEntry(t *testing.T) {
	for text, want := range map[string]int{":= a\n---\n:= start\n---": 1, ":= a\n---\n:= b\n---": 0, "": 0} {
		if file, _ := rep.Parse(source.New("a.rep", text), anyProject); file.Entry != want {
			t.Errorf("%q: entry %d, want %d", text, file.Entry, want)
		}
	}
}

func TestNestingLimit(t *testing.T) {
	nest := func(before, open, middle, closer, after string) func(int) string {
		return func(n int) string {
			return before + strings.Repeat(open, n) + middle + strings.Repeat(closer, n) + after
		}
	}
	for name, build := range map[string]func(int) string{
		"parentheses": nest("[", "(", "1", ")", "]"),
		"calls":       nest("[", "f(", "1", ")", "]"),
		"dicts":       nest("[", "{a:", "1", "}", "]"),
		"lists":       nest("[", "[", "1", "]", "]"),
		"indexes":     nest("[", "$a[", "1", "]", "]"),
		"conditions":  nest("", "[if $a]", "x", "[/if]", ""),
		"prefixes":    nest("[", "-", "1", "", "]"),
		"operators":   nest("[", "", "1", "+1", "]"),
		"keys":        nest("[", "", "$a", ".k", "]"),
		"written key": nest("[let ", "", "$a", ".k", " += 1]"),
		"markup":      nest("", "<b>", "x", "</b>", ""),
		"blocks": func(n int) (body string) {
			for level := range min(n, 2*source.MaxNesting) {
				body += strings.Repeat("    ", level) + "[if true]\n"
			}
			return body
		},
	} {
		if _, got := parseNode("Hi\n" + build(source.MaxNesting-1)); len(got) > 0 {
			t.Errorf("%s within the limit: %v", name, got[0])
		}
		for _, n := range []int{source.MaxNesting + 2, 9000} {
			if _, got := parseNode("Hi\n" + build(n)); len(got) != 1 || got[0].Code != "nesting-too-deep" {
				t.Errorf("%s, %d deep: got %.300v, want one nesting-too-deep", name, n, got)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range scripts(f) {
		for line := range strings.Lines(text) {
			code, _, _ := strings.Cut(line, " ### ")
			f.Add(":= a\n" + code)
		}
	}
	for _, c := range trees {
		f.Add(":= a\n" + c.body + "\n---")
	}
	f.Fuzz(func(t *testing.T, text string) {
		src, refused := source.Decode("a.rep", []byte(text))
		if len(refused) > 0 {
			return
		}
		whole := source.SpanOf(0, len(src.Text))
		rep.ParseText(&source.Report{File: src}, whole)
		rep.ParseExpr(&source.Report{File: src}, whole)
		file, diagnostics := rep.Parse(src, anyProject)
		for _, node := range file.Nodes {
			tree.WalkElement(node, func(e tree.Element) bool {
				if at := e.Where(); at.Start < node.Start || at.End < at.Start || at.End > node.End {
					t.Errorf("%T at %v is outside its node at %v", e, at, node.Span)
				}
				if _, bad := e.(*tree.Bad); bad && diag.Count(diagnostics, diag.Error) == 0 {
					t.Error("a bad expression has no error")
				}
				return true
			})
		}
	})
}
