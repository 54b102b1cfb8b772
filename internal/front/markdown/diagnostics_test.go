package markdown_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/markdown"
	"github.com/ebreplique/replique/internal/front/tree"
)

var diagnosticCases = [][2]string{
	{"=> [](#END) <!-- c -->", ""},
	{"=> [](#END) #t", "1003@1:13"},
	{"=> [](#END)\n´A()´ => a", "1003@2:1"},
	{"=> [](#END)\\\na", ""},
	{"´A()´ #a ##default: b", "1101@1:7"},
	{"é ´a´ ´?´ ´\"a\"b\"´ ´()´ ´(\"a\", \"b\")´ ´A(\"a\",)´ ´a.b()´", "1102@1:3 1102@1:7 1102@1:11 1102@1:19 1102@1:24 1102@1:37 1102@1:47"},
	{"´if´ ´A?´\n\na ´else´", "1102@1:1 1102@3:3"},
	{"> a\n>\n> ´else´", "1102@3:3"},
	{"> ´if´ ´A?´\n>\n> - ´else´", "1102@3:5 2017@3:3"},
	{"[´A()´](x) ![*´B()´*](x)", "1103@1:2 1103@1:15"},
	{"- a\n- ´%´ b\n-\n", "1104@1:1 1104@3:1"},
	{"- ´-0.5%´ a\n- ´1e999%´ b\n- ´Infinity%´ c", "1105@1:3 1105@2:3 1105@3:3"},
	{"´A?´ ´B?´ a", "1106@1:6"},
	{"´A?´\\\na ´B?´", "1106@1:1 1106@2:3"},
	{"[´A?´](x) => [´B?´](#END)", "1106@1:2 1106@1:15"},
	{"a ´A?´\n=> [](#END)", ""},
	{"a ´A?´ => b", "1106@1:3 1113@1:8"},
	{"- ´A?´\n- ´A?´ ´B?´ a", "1106@1:3 1106@2:8"},
	{"- ´%´ ´A?´ a\n- ´%´ b", "1106@1:7"},
	{"# A ´B?´", "1106@1:5"},
	{"´A()´ _A_ @a: b", "1107@1:7"},
	{"**A:** b\n\nA ~~#t~~: b", "1107@1:1 1107@3:1"},
	{"*Two words*: a\n\n*Note: it rains*\n\n*A*\\: b\n\nA: *b*: c", ""},
	{"Old Tom: a\n\nRule one: b\n\n- Old Tom: c\n\nOld Tom\\: d", "unquoted-speaker@1:1 unquoted-speaker@5:3"},
	{"Dr. O'Neil: a\n\nDr. O'Neil: b\n\nthe cat: c\n\nthe cat: d", "unquoted-speaker@1:1 unquoted-speaker@3:1"},
	{"> ´elseif´ ´A?´\n>\n> ´else´", "1108@1:3"},
	{"> ´if´ ´A?´\n>\n> ´if´ ´B?´\n>\n> ´else´\n>\n> ´else´", "1109@3:3 1109@7:3"},
	{"> ´if´ ´A?´ a\n>\n> ´else´\\\n> b", "1110@1:13 1110@4:3"},
	{"> ´if´ ´A?´ <!-- c -->\n>\n> ´elseif´", "1111@3:3"},
	{"> ´if´ ´A?´\n>\n> ´else´ ´B?´", "1112@3:10"},
	{"a => b \\=> c #t=> d", "1113@1:3 1113@1:16"},
	{"=> [a\nb](#END)", "1113@1:1"},
	{"a\n| b |\n|---|\n\n    c\n\n- d\n\n\t***", "1114@2:1 1114@5:5 1114@9:2"},
	{"\t\ta", "1114@1:3"},
	{"#\u00a0A\n\n1.\u00a0b\n\u00a0 - c\n\nA\u00a0: d", "non-breaking-space@1:1 non-breaking-space@3:1 non-breaking-space@4:1"},
	{"A:   a  b   *c* #t  d <!-- e --> f  => [](#END)", "1116@1:7 1116@1:10 1116@1:19"},
	{"a\n   b &nbsp; c ´A()´ d", ""},
	{"# A b\n\nA\nB!\n==", "2001@3:1"},
	{"#\n\n## ´A()´#t\n\n# “…”", "2002@1:1 2002@3:1 2002@5:1"},
	{"A: a\n\n@b: b\n\n´C()´ A @b: c", "2003@5:7"},
	{"A @a: a\n\nB @a: b", "2004@3:1"},
	{"A @a: a\n\nA @b: b\n\n@b: c", "2005@3:1"},
	{"A ##default: a\n\nB ##default: b", "2006@3:3"},
	{"A @abc: a\n\n@abd #t: b\n\n@abd: c", "2007@3:1"},
	{"A ##Default: a ##b ##default=c", "2008@1:3 2008@1:16 2008@1:20"},
	{"=> []()\n\na => [](#)\n\n´A?´ => [](#end)", "2009@1:1 2009@3:3 2009@5:6"},
	{"a\n\n- ´0%´ a", "2010@3:1"},
	{"- ´0%´ a\n- ´%´ b\n\nc\n\n- ´A?´ ´0%´ a\n- ´0%´ b\n\nc\n\n- ´A%´ a\n- ´0%´ b", ""},
	{"=> [](quay)", "2011@1:1"},
	{"=> [](main.dialogue.md#a)", "2009@1:1"},
	{"=> [](../a.dialogue.md)\n\n=> [](%2E%2E/a.dialogue.md)", "2013@1:1 2013@3:1"},
	{"- a\n  # B\n\n  > # C", "2015@2:3 2015@4:5"},
	{"a => [](mailto:b@example.invalid)", "2016@1:3"},
	{"-\n- ´A()´\n- A: #t\n- - b\n- ´\"Q\"´", "2017@1:1 2017@2:1 2017@3:1 2017@4:1"},
	{"- a\n\t- b\n\t\t- c\n\t\t\t- d\n\t\t\t\t- e", "3002@4:4"},
	{"- ´60%´ a\n- ´40.5%´ b\n\nc\n\n1. ´60%´ a\n2. ´40.6%´ b\n3. ´%´ c", "3003@6:1"},
	{"- ´A?´ ´0%´ a", "3004@1:1"},
	{"- a #id=one\n- b #id=one", "duplicate-line-id@2:5"},
}

func TestDiagnostics(t *testing.T) {
	for _, c := range diagnosticCases {
		for _, script := range []string{c[0], strings.ReplaceAll(c[0]+"\n", "\n", "\r\n")} {
			got := strings.Fields(places(load(t, script).Diagnostics))
			want := strings.Fields(c[1])
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
				t.Errorf("%q: got %v, want %v", script, got, want)
				break
			}
		}
	}
}

func TestQuickFixes(t *testing.T) {
	for script, want := range map[string]string{
		"´Say(“hi”)´":                      "´Say(\"hi\")´",
		"´Else´":                           "´else´",
		"A @captain: a\n\n@captian: b":     "@captain",
		"A ##Default: a":                   "##default",
		"=> [Go](#The-Quay)\n\n# The Quay": "=> [Go](#the-quay)",
	} {
		if found := load(t, script).Diagnostics; len(found) != 1 || found[0].Replacement != ticks(want) {
			t.Errorf("%q: got %+v, want the fix %q", script, found, want)
		}
	}
}

func TestAnchors(t *testing.T) {
	for heading, want := range map[string]string{
		"# Ann's *Café*  & Bar_2 ##": "anns-café---bar_2",
		"# [North](x) — gate":        "north--gate",
		"# A ´B()´ C#tag":            "a--c",
		"# \\#1 &amp; ÉTÉ¿":          "1--été¿",
		"# => [A](#b)":               "-a",
		"One \ntwo\n===":             "one-two",
	} {
		p := load(t, heading)
		if nodes := p.Files[0].Tree().Nodes; len(nodes) != 2 || nodes[1].Name != want || len(p.Diagnostics) > 0 {
			t.Errorf("%q: got %+v %v, want %q", heading, nodes[len(nodes)-1], p.Diagnostics, want)
		}
	}
}

func TestAids(t *testing.T) {
	file := load(t, "---\r\na: b\r\n---\r\n> ´´´mermaid\r\n> c\r\n>  d\r\n> ´´´\r\n\r\ne | f\r\n-|-\r\n*g* | h\\|i\r\n").Files[0].Tree()
	var lines []int
	for i := range file.Aids {
		aid := &file.Aids[i]
		lines = append(lines, file.Source.LineOf(aid.Start), file.Source.LineOf(aid.End))
		aid.Span = tree.Span{}
	}
	want := []tree.Aid{
		{Kind: tree.AidFrontMatter, Text: "a: b"},
		{Kind: tree.AidCode, Language: "mermaid", Text: "c\n d"},
		{Kind: tree.AidTable, Rows: [][]string{{"e", "f"}, {"*g*", "h|i"}}},
	}
	if !reflect.DeepEqual(file.Aids, want) || !slices.Equal(lines, []int{1, 3, 4, 7, 9, 11}) {
		t.Errorf("got %+v on the lines %v", file.Aids, lines)
	}
}

// lines repeats a piece on as many lines as it takes to stay under the limit on one.
func lines(piece string, count int) string {
	return strings.Repeat(strings.Repeat(piece, 1000)+"\n", count/1000)
}

func TestLimits(t *testing.T) {
	const deep, tangled = "nesting-too-deep", "markdown-too-complex"
	var tagged strings.Builder
	for i := range 300 {
		fmt.Fprintf(&tagged, "A #t%d: a\n\n", i)
	}
	for name, c := range map[string][2]string{
		"quotes at the limit": {strings.Repeat(">", source.MaxNesting) + " a", ""},
		"a long paragraph":    {lines("a *b* c_d! ", 4000), ""},
		"many short ones":     {strings.Repeat("a] *b `\n\n", 20_000), ""},
		"quotes":              {strings.Repeat(">", 60_000), deep},
		"lists":               {strings.Repeat("1. ", 20_000), deep},
		"emphasis":            {strings.Repeat("*a ", 300) + strings.Repeat("b* ", 300), deep},
		"images":              {strings.Repeat("![", 300) + strings.Repeat("](a)", 300), deep},
		"one run of stars":    {strings.Repeat("*", 30_000) + "a" + strings.Repeat("*", 30_000), tangled},
		"mixed marks":         {lines("*a_ ", 200_000), tangled},
		"multiples of three":  {"a**b" + lines("c* ", 200_000), tangled},
		"open brackets":       {lines("[", 200_000), tangled},
		"open targets":        {lines("[a](", 200_000), tangled},
		"open tags":           {"a" + lines("<a b='", 200_000), tangled},
		"styled links":        {lines("[*a*](b)", 200_000), tangled},
		"blank lines":         {strings.Repeat("1. ", 150) + "a" + strings.Repeat("\n", 200_000), tangled},
		"definitions":         {strings.Repeat("[a]: b\n", 200_000), tangled},
		"a hollow table":      {strings.Repeat("a|", 20_000) + "\n" + strings.Repeat("-|", 20_000) + "\n" + strings.Repeat("a\n", 20_000), tangled},
		"styles over breaks":  {strings.Repeat("*a ", 150) + strings.Repeat("b\\\n", 50_000) + strings.Repeat("c* ", 150), tangled},
		"a repeated target":   {"[a]: " + strings.Repeat("b", 60_000) + "\n\n" + strings.Repeat("[a]\n\n", 50_000), tangled},
		"a repeated tag":      {"A ##default #" + strings.Repeat("b", 60_000) + ": a\n\n" + strings.Repeat("a\n\n", 50_000), tangled},
		"a speaker's tags":    {tagged.String(), tangled},
	} {
		_, found := markdown.Parse(source.New(mainFile, c[0]), nil, nil)
		got := ""
		if len(found) > 0 {
			got = string(found[0].Code)
		}
		if got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}
