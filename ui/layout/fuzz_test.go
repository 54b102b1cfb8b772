package layout_test

import (
	"math"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/ui/internal/fixture"
	"github.com/ebreplique/replique/ui/layout"
)

func FuzzLay(f *testing.F) {
	fonts := layout.Fonts{All: fixture.Fonts(f, fixture.Arabic, fixture.Devanagari)}
	f.Add("Hello, world.", "en", "b", "", uint8(2), uint8(5), uint16(40))
	f.Add("لا (12) Bob\u202e\n\u2067x\u2069", "ar", "size", "3", uint8(1), uint8(7), uint16(1))
	f.Add("क्षत्रिय\r\n\u00ad👩‍👧\xff", "", "image", "coin", uint8(3), uint8(0), uint16(90))
	var shaper layout.Shaper
	f.Fuzz(func(t *testing.T, line, language, name, argument string, start, length uint8, width uint16) {
		from := min(int(start), len(line))
		span := value.Span{Name: name, Value: argument, Start: from, End: min(from+int(length), len(line))}
		text := metrics.Text(dialogue.Speech{Text: line, Markup: dialogue.Markup(value.NewMarkup([]value.Span{span}))})
		text.Language = language
		block := shaper.Lay(text, layout.Params{Fonts: fonts, Size: 16, LineSpacing: 1.4, Width: float32(width), Height: 50, Balance: start%2 == 1})

		next := 0
		for _, page := range block.Pages {
			if page.First != next || page.End <= page.First && len(block.Clusters) > 0 {
				t.Fatalf("pages %v", block.Pages)
			}
			next = page.End
		}
		if next != len(block.Clusters) {
			t.Fatalf("the pages hold %d of %d clusters", next, len(block.Clusters))
		}
		for i, glyph := range block.Glyphs {
			if i > 0 && glyph.Cluster < block.Glyphs[i-1].Cluster || math.IsNaN(float64(glyph.X+glyph.Y)) {
				t.Fatalf("glyph %d is %+v", i, glyph)
			}
		}
	})
}
