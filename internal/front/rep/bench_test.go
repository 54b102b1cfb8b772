package rep_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
)

const scene = `:= scene%d
Ida: The ferry leaves at dusk, and it does not wait for anyone.
Bram: Then we had better find the pilot before the bell.
[let $fare = price($seats + 2)]
[if $gold >= $fare and not $banned]
    Ida: That makes [$fare] coins for the two of you.
    >> play("bell", $fare)
[else]
    Ida: Come back when your purse is heavier.
-> Pay the fare [if $gold > 3]
    [let $gold -= $fare]
-> Walk along the river
    Bram: It is a long way round by the old bridge.
=> END
---

`

func BenchmarkParse(b *testing.B) {
	var story strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&story, scene, i)
	}
	benchmark(b, "story", story.String())
	benchmark(b, "tiny", fmt.Sprintf(scene, 0))
	benchmark(b, "one node", ":= a\n"+strings.Repeat("Ida: The ferry leaves at dusk, and it does not wait for anyone.\n", 80000)+"---")
}

// BenchmarkLongLine fills a line with what a careless scanner would search again and again.
func BenchmarkLongLine(b *testing.B) {
	for _, piece := range []string{"[", `[\"] `, `<a="`, "<a k=v ", "a://", "#a ", "x #a", "[once]", "1:1", `\#`, "<b/>", "[?]", "[if a]", "[if a]b[/if]", "a//", "[if a] "} {
		line := `["] ` + strings.Repeat(piece, source.MaxLineLength/len(piece)-8) + " // end\n"
		benchmark(b, piece, ":= a\n"+line+"-> "+line+"---")
	}
}

func benchmark(b *testing.B, name, text string) {
	src := source.New("a.rep", text)
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			rep.Parse(src, anyProject)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*src.Lines()), "ns/line")
	})
}
