package format_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/tools/format"
)

var layouts = []struct{ name, text, want string }{
	{"empty", " \n\n", ""},
	{
		"empty lines",
		"\n\n// top\n\n\n:=   a\n\nA  \n\n\nB\n\n---\n// next\n:= b\nC\n---\n\n\n",
		"// top\n\n:= a\nA\n\nB\n---\n\n// next\n:= b\nC\n---\n",
	},
	{"two spaces", ":= a\n[if $a]\n  -> B\n    C\n  -> D\n[else]\n  E\n---", ":= a\n[if $a]\n    -> B\n        C\n    -> D\n[else]\n    E\n---\n"},
	{"tabs", ":= a\n[if $a]\n\t[if $b]\n\t\tC\n\tD\n---\n", ":= a\n[if $a]\n    [if $b]\n        C\n    D\n---\n"},
	{"tabs beside spaces", ":= a\n[if $a]\n\tB\n    C\n---\n", ":= a\n[if $a]\n    B\n    C\n---\n"},
	{"non-breaking spaces", ":= a\n[if $a]\n\u00a0\u00a0\u00a0\u00a0B\u00a0\n---\n", ":= a\n[if $a]\n    B\n---\n"},
	{"an indented node", "  := a\n    A\n        B\n    [if $a]\n            C\n  ---\n", ":= a\nA\nB\n[if $a]\n    C\n---\n"},
	{
		"comments",
		":= a//x\n[if $a]\n// opens\n  B   //  y \n  // closes\n// next\nC\n      // last\n---\n",
		":= a //x\n[if $a]\n    // opens\n    B //  y\n    // closes\n// next\nC\n// last\n---\n",
	},
	{
		"speech",
		":= a\nIda:#a   #b  Two  [ 1+1 ]   #c\nZoé :   Oui\n->   Go  #d[if($a>1)]\n-> x://[once ]\n---\n",
		":= a\nIda: #a #b Two  [ 1+1 ] #c\nZoé : Oui\n-> Go #d [if ($a > 1)]\n-> x://[once]\n---\n",
	},
	{
		"expressions",
		":= a\n[let  $a .k+=-1-f( 2. , \"x  y\" )*( - $b ) ]\n>>  await  go( {k:! $a,j :{ }} )\n<=>   b c.rep#d\n---\n",
		":= a\n[let $a.k += -1 - f(2., \"x  y\") * (-$b)]\n>> await go({k: !$a, j: {}})\n<=> b c.rep#d\n---\n",
	},
	{
		"lists and indexes",
		":= a( $b,$c=[ 1,-2 ] )\n[local  $d=await  ask( $c[ -1 ][0] .k%2 )]\n[for $e in[ [],$c ]]\n  [let $c[ $e ]+={\"a b\" :1}]\n[pause - $b]\n---\n",
		":= a($b, $c = [1, -2])\n[local $d = await ask($c[-1][0].k % 2)]\n[for $e in [[], $c]]\n    [let $c[$e] += {\"a b\": 1}]\n[pause -$b]\n---\n",
	},
	{
		"endings",
		":= a\n[storylet  inn once  per runner]\nA[nowait][if  $a>1]\n:>   b  [if  $a]c[/if]\n>> f()[once]\n=> END[if($a)]\n<=> act (2).rep#b( 1 )[once]\n=> [ pause(1) ]( 2 )\n-> C[timeout 1+1][once]\n-> D[for $i in $a if $i>1]\n---\n",
		":= a\n[storylet inn once per runner]\nA [nowait] [if $a > 1]\n:> b  [if  $a]c[/if]\n>> f() [once]\n=> END [if ($a)]\n<=> act (2).rep#b(1) [once]\n=> [pause(1)](2)\n-> C [timeout 1 + 1] [once]\n-> D [for $i in $a if $i > 1]\n---\n",
	},
	{"slashes", ":= a\nÉ://x\nA:b//[once]\nA:b\\//  #c\nugh :// no\n---\n", ":= a\nÉ://x\nA: b//[once]\nA: b\\// #c\nugh :// no\n---\n"},
	{"line ends", ":= a\r\nA \nB\r\n---\r\n:= b\r\nC\r\n---", ":= a\r\nA\nB\r\n---\r\n\r\n:= b\r\nC\r\n---\r\n"},
}

func TestLayout(t *testing.T) {
	for _, c := range layouts {
		for _, text := range []string{c.text, c.want} {
			if got, errors := format.Text(source.New("a.rep", text)); got != c.want || len(errors) > 0 {
				t.Errorf("%s: %q gave\n%q %v, want\n%q", c.name, text, got, errors, c.want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for body, want := range map[string]string{
		"[if $a]\n    [if $b]\n        C\n  D": "ambiguous-indentation 5:3",
		"-> A\n -> B":                          "ambiguous-indentation 3:2",
		"A\n    -> B\n-> C":                    "ambiguous-indentation 4:1",
		"[if $a]\n    [if $b]\n\tC":            "ambiguous-indentation 4:2",
		"[if $a]\n\tB [1 +]":                   "expected-expression 3:8",
		"<<<<<<< HEAD\nA":                      "conflict-marker 2:1",
		"A \xff":                               "invalid-encoding 2:3",

		"A:" + strings.Repeat("x", source.MaxLineLength-2): "line-too-long 2:1",
	} {
		got, errors := format.File("a.rep", []byte(":= a\n"+body+"\n---\n"))
		if got != nil || len(errors) != 1 || fmt.Sprintf("%s %d:%d", errors[0].Code, errors[0].Line, errors[0].Column) != want {
			t.Errorf("%.50q gave %.50q %v, want %s", body, got, errors, want)
		}
	}
}

func TestKeepsEncoding(t *testing.T) {
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		data, _ := saved.NewEncoder().Bytes([]byte(":=  é\r\n雪:🌙\r\n---"))
		want, _ := saved.NewEncoder().Bytes([]byte(":= é\r\n雪: 🌙\r\n---\r\n"))
		if got, errors := format.File("a.rep", data); !bytes.Equal(got, want) {
			t.Errorf("%v: got %q %v, want %q", saved, got, errors, want)
		}
	}
}

func BenchmarkFile(b *testing.B) {
	const lines = 100_000
	data := []byte(":= a\n" + strings.Repeat("Ida:The ferry leaves at dusk.\n[if $gold>3]\n  [let $gold=$gold-1]\n  >> row( 2 )\n", lines/4) + "---")
	for b.Loop() {
		if _, errors := format.File("a.rep", data); len(errors) > 0 {
			b.Fatal(errors[0])
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lines), "ns/line")
}
