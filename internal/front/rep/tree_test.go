package rep_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/tree"
)

var trees = []struct{ body, want string }{
	{"Old Ida\u00a0:\u202fTwo  blanks: kept.\u00a0", `(say Old Ida "Two  blanks: kept.")`},
	{"Zoe\u0301: Hi", `(say Zoé "Hi")`},
	{"At 9:15 sharp", `(say "At 9:15 sharp")`},
	{": none", `(say ": none")`},
	{"#dim Note: run", `(say "Note: run" #dim=)`},
	{"Ida:#a  #b:1.x  mid #c", `(say Ida "mid" #a= #b=1.x #c=)`},
	{"See ftp://a.org:21/b//c now // gone", `(say "See ftp://a.org:21/b//c now")`},
	{"Ida:// gone", `(say Ida "")`},
	{`Dr\: No: a\//b \[\] \#c \<d \e`, `(say Dr: No "a//b [] #c <d \\e")`},
	{`Kin of [$a]: ["]//:"]`, `(say "Kin of " $a : "]//:")`},
	{`<i>Sign: <at="a//b\[" k=v/>[1]</i >!`, `(say "Sign: " 1 "!" <i= [] 0 2> <at=a//b[ [{k v}] 1 1>)`},
	{"[pick(3)]\n[option.x]\n[iffy()]", `(say (pick 3)) (say (. "option" x)) (say (iffy))`},
	{"[1 - 2 - 3 * -4. < 5 == true || !$a && not($b)]", `(say (or (== (< (- (- 1 2) (* 3 (- 4f))) 5) true) (and (not $a) (not $b))))`},
	{`[{has: has, or: "\n\""} has has]`, `(say (has (dict has "has" or "n\"") "has"))`},
	{"[let $cle\u0301.k -= 1 + 2]\n[let $a+=-1]", `(let $clé k (- (. $clé k) (+ 1 2))) (let $a (+ $a (- 1)))`},
	{">> await  row(007, \"a//b\") // gone\n>> awaits()", `(await row 7 "a//b") (do awaits)`},
	{"=> END\n=> RETURN\n<=> b\n=> ../c d.REP#e\n=> f.rumor", `(End) (Return) (detour #b) (jump ../c d.REP#e) (jump f.rumor#)`},
	{"[once if $a]\n    A\n\n// gap\n[elif($b)]\n[else]\n    B\n[if $c]", `(if (arm once $a (say "A")) (arm $b) (arm (say "B"))) (if (arm $c))`},
	{"Thanks :D see: you\n１０:３０\nA 50//50 >///< (//∇//)", `(say "Thanks :D see: you") (say "１０:３０") (say "A 50//50 >///< (//∇//)")`},
	{"[pause(1)]\n[clear == $sky]\n[local has Angry]\nA [if(1)]", `(say (pause 1)) (say (== "clear" $sky)) (say (has "local" "Angry")) (say "A " (if 1))`},
	{"[if $a]b: [if $c]<i>d</i>[/if][elif $e][else]f[/if]", `(say if $a "b: " if $c "d" /if elif $e else "f" /if <i= [] 3 4>)`},
	{"[if $a]B[else]C[/if]: D", `(say if $a "B" else "C" /if : "D")`},
	{"Ida: A #b [nowait] [once per runner if $c]\n:> d: e", `(if (arm once own $c (say nowait Ida "A" #b=))) (append "d: e")`},
	{">> f()[if $a]\n=> END [once]\n[pause]\n[pause (1)]\n[clear]", `(if (arm $a (do f))) (if (arm once (End))) (pause) (pause 1) (Clear)`},
	{"[pick fresh per runner]\n    A [once]\n    => b [if $c]\n[pick from inn]", `(pick fresh own (option once (say "A")) (option $c (jump #b))) (pick random inn)`},
	{"<=> a (1).rep#b(\"c.rep#d\", 2)\n=> e.rep(1)\n=> [$f + \"//\"](1)", `(detour a (1).rep#b "c.rep#d" 2) (jump e.rep# 1) (jump # (+ $f "//") 1)`},
	{"[let $a[0].b[$c] += [d, []]]", `(let $a 0 b $c (+ (at (. (at $a 0) b) $c) (list "d" (list))))`},
	{"[local $a = await ask(7 % 2)]\n[for $b in $a]\n    [break]", `(local $a (await ask (% 7 2))) (for $b $a (Break))`},
	{"-> A[if $a]b[/if] [timeout 5] [if $c]\n-> [$d] [for $d in $e if $f]", `(group (choice "A" if $a "b" /if 5 $c) (choice $d $d $e $f))`},
	{"[while $a]\n    [if $b]\n        [break]\n    [continue]", `(while $a (if (arm $b (Break))) (Continue))`},
	{
		"-> A: b #t[if $a]\n    C\n-> [\"[if\"] \\[if [once]\n-> D [once if $b]\n[else]\n    E",
		`(group (choice "A: b" #t= $a (say "C")) (choice once "[if" " [if") (choice once "D" $b) (arm (say "E")))`,
	},
	{
		"[pick best]\n    A\n    <=> b\n    [option once weight (1) + 2 if $a]\n        C\n[else]\n    D",
		`(pick best (option (say "A")) (option (detour #b)) (option once (+ 1 2) $a (say "C")) (arm (say "D")))`,
	},
}

func TestTrees(t *testing.T) {
	for _, c := range trees {
		file, diagnostics := parseNode(c.body)
		if got := showBlock(file.Nodes[0].Body); got != c.want || diag.Count(diagnostics, diag.Error) > 0 {
			t.Errorf("%q:\n got %s %v\nwant %s", c.body, got, diagnostics, c.want)
		}
	}
}

func TestFaultyStatementsKeepTheirBlocks(t *testing.T) {
	file, _ := parseNode("[if $a\n    => b\n[else]\n[else]\n    => c\n[let $d = ]")
	want := `(if (arm (Bad) (jump #b)) (arm (if (arm (Bad) (jump #c))))) (let $d (Bad))`
	if got := showBlock(file.Nodes[0].Body); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSpansAndSource(t *testing.T) {
	file, _ := parseNode("Ida : #a <b>\\#[f( $x.key )]</b> #c:d // e\n<=> p.rep#q")
	line, jump := file.Nodes[0].Body[0].(*tree.Line), file.Nodes[0].Body[1].(*tree.Jump)
	call := line.Text.Rich.Parts[1].Expr.(*tree.Call)
	for want, span := range map[string]source.Span{
		"a": file.Nodes[0].NameSpan, "Ida": line.SpeakerSpan, "#c:d": line.Tags[1].Span, "<b>": line.Text.Rich.Markup[0].Span,
		"f( $x.key )": call.Span, "f": call.NameSpan, "$x.key": call.Args[0].Where(), "key": call.Args[0].(*tree.Field).Key.Span,
		"p.rep": jump.Target.FileSpan, "q": jump.Target.NodeSpan,
	} {
		if got := file.Source.Slice(span); got != want {
			t.Errorf("a span holds %q, want %q", got, want)
		}
	}
	if want := `<b>\#[f( $x.key )]</b>`; line.Text.Source != want {
		t.Errorf("the source is %q, want %q", line.Text.Source, want)
	}
}

func TestParseTextHasNoSpeakerTagsOrComment(t *testing.T) {
	const text = `#a Ida: [$n] // <b>x</b> #c`
	report := source.Report{File: source.New("fr.po", `"`+text+`"`)}
	got := show(rep.ParseText(&report, source.SpanOf(1, 1+len(text))))
	if want := `"#a Ida: " $n " // " "x" " #c" <b= [] 3 4>`; got != want || len(report.Diagnostics) > 0 {
		t.Errorf("got %s %v, want %s", got, report.Diagnostics, want)
	}
}

func TestComposedTextReadsBack(t *testing.T) {
	composed := tree.Compose([]tree.Part{{Plain: `a [b] <c \# \//`}}, []tree.Markup{{Name: "link", Value: `x["y"]\`, To: 1}})
	report := source.Report{File: source.New("fr.po", composed.Source)}
	if got := show(rep.ParseText(&report, source.SpanOf(0, len(composed.Source)))); got != show(composed) {
		t.Errorf("%s reads back as %s %v", composed.Source, got, report.Diagnostics)
	}
}

func TestParseExprKeepsToItsSpan(t *testing.T) {
	report := source.Report{File: source.New("a.phrases", "x\n[$a > 1 2] $b")}
	got := show(rep.ParseExpr(&report, source.SpanOf(3, 11)))
	if d := report.Diagnostics; got != "(> $a 1)" || len(d) != 1 || d[0].Line != 2 || d[0].Column != 9 {
		t.Errorf("got %s %v", got, d)
	}
}

func words(items ...string) string {
	return strings.Join(strings.FieldsFunc(strings.Join(items, "\x00"), func(r rune) bool { return r == 0 }), " ")
}

func list(items ...string) string { return "(" + words(items...) + ")" }

func showBlock[T any](items []T) (out string) {
	for _, item := range items {
		out = words(out, show(item))
	}
	return out
}

func either(flag bool, yes, no string) string {
	if flag {
		return yes
	}
	return no
}

// show spells any part of a tree as an S-expression.
func show(e any) string {
	switch e := e.(type) {
	case nil:
		return ""
	case *tree.Line:
		return list(either(e.Continues, "append", "say"), either(e.NoWait, "nowait", ""), show(e.Speech))
	case tree.Speech:
		if e.ComputedSpeaker != nil {
			e.Speaker = showBlock(e.ComputedSpeaker.Parts) + " :"
		}
		return words(e.Speaker, show(e.Text), showBlock(e.Tags))
	case tree.Text:
		if e.Rich == nil {
			return fmt.Sprintf("%q", e.Source)
		}
		return words(showBlock(e.Rich.Parts), showBlock(e.Rich.Markup))
	case tree.Part:
		if e.Fork != tree.NoFork {
			return words([...]string{tree.ForkIf: "if", tree.ForkElif: "elif", tree.ForkElse: "else", tree.ForkEnd: "/if"}[e.Fork], show(e.Expr))
		}
		return either(e.Expr == nil, fmt.Sprintf("%q", e.Plain), show(e.Expr))
	case tree.Markup:
		return fmt.Sprintf("<%s=%s %v %d %d>", e.Name, e.Value, e.Attrs, e.From, e.To)
	case tree.Tag:
		return "#" + e.Name + "=" + e.Value
	case *tree.Command:
		return list(either(e.Await, "await", "do"), e.Name, showBlock(e.Args))
	case *tree.Let:
		return list(either(e.Local, "local", "let"), show(e.Var), showBlock(e.Keys), show(e.Value))
	case *tree.If:
		return list("if", showBlock(e.Branches))
	case *tree.Branch:
		if e == nil {
			return ""
		}
		return list("arm", either(e.Once, "once", ""), either(e.PerRunner, "own", ""), show(e.Cond), showBlock(e.Body))
	case *tree.While:
		return list("while", show(e.Cond), showBlock(e.Body))
	case *tree.For:
		return list("for", show(&e.Each), showBlock(e.Body))
	case *tree.Each:
		if e == nil {
			return ""
		}
		return words(show(e.Var), show(e.List))
	case *tree.Pause:
		return list("pause", show(e.Seconds))
	case *tree.Await:
		return show(e.Command)
	case *tree.List:
		return list("list", showBlock(e.Items))
	case *tree.Index:
		return list("at", show(e.Of), show(e.At))
	case *tree.Group:
		return list("group", showBlock(e.Choices), show(e.Else))
	case *tree.Choice:
		return list("choice", either(e.Once, "once", ""), show(e.Speech), show(e.Timeout), show(e.Each), show(e.Cond), showBlock(e.Body))
	case *tree.Pick:
		return list("pick", e.Mode.String(), e.Pool, either(e.PerRunner, "own", ""), showBlock(e.Options), show(e.Else))
	case *tree.Option:
		return list("option", either(e.Once, "once", ""), show(e.Weight), show(e.Cond), showBlock(e.Body))
	case *tree.Jump:
		return list(either(e.Detour, "detour", "jump"), e.Target.File+"#"+e.Target.Node, show(e.Computed), showBlock(e.Args))
	case *tree.Literal:
		if text, ok := e.Value.AsString(); ok {
			return fmt.Sprintf("%q", text)
		}
		return e.Value.String() + either(e.Value.Kind() == value.KindFloat, "f", "")
	case *tree.Var:
		return "$" + e.Name
	case tree.Step:
		return words(e.Name, show(e.Index))
	case *tree.Field:
		return list(".", show(e.Of), e.Key.Name)
	case *tree.Dict:
		return list("dict", showBlock(e.Entries))
	case tree.Entry:
		return words(e.Key.Name, show(e.Value))
	case *tree.Call:
		return list(e.Name, showBlock(e.Args))
	case *tree.Unary:
		return list(e.Op.String(), show(e.Of))
	case *tree.Binary:
		return list(e.Op.String(), show(e.Left), show(e.Right))
	}
	return list(strings.TrimPrefix(fmt.Sprintf("%T", e), "*tree."))
}
