package markdown_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
)

const benchScene = `# Scene %d

´Show("quay", "dawn")´

Mara @cap #crew: The tide is turning, and I mean to be *on* it.

Finn: I have counted the barrels twice, and we are still one short.

The gulls have opinions of their own about that.

@cap: You owe me ´"Debt"´ coins. ´Frown()´ Well?

- ´HasKey?´ Open the hold.

  Finn: Nothing but sand.
- => [Cast off](#scene-%d)

`

func BenchmarkLoad(b *testing.B) {
	scenes := func(from, count int) string {
		var script strings.Builder
		for i := range count {
			fmt.Fprintf(&script, ticks(benchScene), from+i, from+(i+1)%count)
		}
		return script.String()
	}
	one := func(script string) fstest.MapFS { return fstest.MapFS{mainFile: {Data: []byte(script)}} }
	tiny := fstest.MapFS{}
	for i := range 2000 {
		tiny[fmt.Sprint(i, ".dialogue.md")] = &fstest.MapFile{Data: []byte(scenes(i, 1))}
	}
	for _, c := range []struct {
		name  string
		files fstest.MapFS
	}{
		{"story-1k", one(scenes(0, 60))},
		{"story-100k", one(scenes(0, 6000))},
		{"tiny-files", tiny},
		{"one-scene", one(strings.Repeat("Finn: The same line, again and again.\n\n", 50_000))},
		{"one-paragraph", one(strings.Repeat("Finn: The same line, again and again.\\\n", 50_000))},
		{"wide-choice", one(strings.Repeat("- Take this one.\n", 20_000))},
		{"deep-choices", one(strings.Repeat(strings.Repeat("- ", 150)+"Deeper.\n\nBack.\n\n", 100))},
		{"long-lines", one(strings.Repeat(strings.Repeat("Some *more* words. ", 3000)+"\n\n", 20))},
	} {
		b.Run(c.name, func(b *testing.B) {
			lines := 0
			for _, file := range c.files {
				lines += strings.Count(string(file.Data), "\n")
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := assets.Load(c.files, ".").Wait(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lines), "ns/line")
		})
	}
}
