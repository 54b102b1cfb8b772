package layout_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/font/basicfont"

	"github.com/ebreplique/replique/ui/internal/fixture"
	"github.com/ebreplique/replique/ui/layout"
)

func TestKoreanBreaksBetweenWords(t *testing.T) {
	const line = "오늘 밤에는 등불(축제)가 3시에 열립니다."
	font := layout.FontOfFace(bitmapfont.Face)
	for width := float32(75); width < 250; width += 5 {
		got := rows(lay(t, "ko", line, width, font))
		if strings.Join(got, " ") != line {
			t.Fatalf("at %v the rows are %q", width, got)
		}
	}
}

func TestSymbolsThatAreEmojiByDefaultTakeColour(t *testing.T) {
	fonts := append([]*layout.Font{layout.FontOfFace(bitmapfont.Face)}, fixture.Fonts(t, "/usr/share/fonts/truetype/noto/NotoSansSymbols2-Regular.ttf", fixture.Emoji)...)
	for line, want := range map[string]bool{"⚡": true, "⭐": true, "⌛": true, "⚡\uFE0E": false, "♥": false, "♥\uFE0F": true} {
		if got := lay(t, "en", line, 0, fonts...).Glyphs[0].Face.Color; got != want {
			t.Errorf("%+q has colour: %v", line, got)
		}
	}
}

func TestRubyStandsOverItsWord(t *testing.T) {
	fonts := fixture.Fonts(t, fixture.Japanese)
	for width := float32(70); width < 200; width += 10 {
		block := lay(t, "ja", "ここは<ruby=とうきょうと>東<b>京</b></ruby>です", width, fonts...)
		first, last := block.Clusters[3], block.Clusters[4]
		reading := slices.DeleteFunc(slices.Clone(block.Glyphs), func(g layout.Glyph) bool { return g.Size != 10 })
		if first.Row != last.Row || len(reading) != 6 || block.Text.Plain != "ここは東京です" {
			t.Fatalf("at %v: rows %q, and %d small glyphs", width, rows(block), len(reading))
		}
		for _, glyph := range reading {
			isAbove := glyph.Y < block.Rows[first.Row].Baseline-17
			if !isAbove || glyph.X < first.X-1 || glyph.X+10 > last.X+last.Width+1 || glyph.Cluster != 3 && glyph.Cluster != 4 {
				t.Fatalf("at %v a glyph of the reading is %+v", width, glyph)
			}
		}
	}
}

func TestAFaceFallsBackAndTellsWhatIsMissing(t *testing.T) {
	block := lay(t, "en", "aé鬱", 0, layout.FontOfFace(basicfont.Face7x13))
	if block.Glyphs[0].Face.Strike == 0 || block.Glyphs[1].Face.Strike != 0 || !slices.Equal(block.Missing, []rune("鬱")) {
		t.Errorf("glyphs %+v, missing %q", block.Glyphs, block.Missing)
	}
	// This face claims to have every character.
	if block := lay(t, "en", "e\u0301鬱क", 0, layout.FontOfFace(bitmapfont.Face)); !slices.Equal(block.Missing, []rune("क")) {
		t.Errorf("missing %q", block.Missing)
	}
}

func TestAFaceJoinsArabic(t *testing.T) {
	var forms []rune
	for _, glyph := range lay(t, "ar", "(سلام بيت)", 0, layout.FontOfFace(bitmapfont.Face)).Glyphs {
		forms = append(forms, rune(glyph.ID))
	}
	if want := ")\uFEB3\uFEFC\uFEE1\uFE91\uFEF4\uFE96("; string(forms) != want {
		t.Errorf("got %+q, want %+q", string(forms), want)
	}
}

func TestABitmapFontTakesTheNearestSizeThatItHas(t *testing.T) {
	fonts := layout.Fonts{All: fixture.Fonts(t, "/usr/share/fonts/opentype/terminus/terminus-normal.otb")}
	for asked, want := range map[float64]struct{ size, advance float32 }{8: {12, 6}, 13: {12, 6}, 14: {14, 8}, 37: {36, 20}} {
		m := layout.Metrics{Fonts: fonts, TextSize: asked}
		params := m.Params(layout.View{})
		block := new(layout.Shaper).Lay(layout.PlainText("W", "en"), params)
		if params.Size != want.size || block.Width != want.advance {
			t.Errorf("at %v it is %v high and %v wide", asked, params.Size, block.Width)
		}
	}
}

func TestInsertedValuesAreIsolated(t *testing.T) {
	font := layout.FontOfFace(bitmapfont.Face)
	for _, c := range []struct{ language, line, want string }{
		{"en", `I gave ["דוד"] 3 coins`, "I gave דוד 3 coins"},
		{"en", `I gave <b>["אב גד"]</b> [3] coins`, "I gave דג בא 3 coins"},
		{"en", `["אב"], ["גד"] and ["عمر"] 12!`, "בא, דג and رمع 12!"},
		{"he", `אב ["Bob"] 3 גד`, "דג 3 Bob בא"},
		{"he", `אב ["Bob"], ["Al"].`, ".Al ,Bob בא"},
	} {
		block := lay(t, c.language, c.line, 0, font)
		got := strings.NewReplacer("\u2068", "", "\u2069", "").Replace(seen(block))
		if got != c.want || len(block.Missing) > 0 || strings.Contains(block.Text.Plain, "\u2068") {
			t.Errorf("%s: got %+q, want %+q", c.line, got, c.want)
		}
	}
}
