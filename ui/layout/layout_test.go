package layout_test

import (
	"fmt"
	"image"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/internal/fixture"
	"github.com/ebreplique/replique/ui/layout"
)

var metrics = layout.Metrics{Images: map[string]image.Point{"coin": {16, 16}, "banner": {900, 10}}}

func lay(t testing.TB, language, line string, width float32, fonts ...*layout.Font) *layout.Block {
	t.Helper()
	params := layout.Params{Fonts: layout.Fonts{All: fonts}, Size: 20, LineSpacing: 1.5, Width: width}
	return new(layout.Shaper).Lay(metrics.Text(fixture.Speech(t, language, line)), params)
}

func rows(block *layout.Block) (texts []string) {
	for _, row := range block.Rows {
		texts = append(texts, strings.TrimSpace(block.Text.Shown[block.Offset(row.First):block.Offset(row.End)]))
	}
	return texts
}

// seen returns the first row's characters from left to right.
func seen(block *layout.Block) string {
	var order []int
	for i := range block.Rows[0].End {
		order = append(order, i)
	}
	sort.SliceStable(order, func(a, b int) bool { return block.Clusters[order[a]].X < block.Clusters[order[b]].X })
	var text string
	for _, i := range order {
		text += block.Text.Shown[block.Offset(i):block.Offset(i+1)]
	}
	return text
}

func TestRowsBreak(t *testing.T) {
	for _, c := range []struct {
		line  string
		width float32
		want  []string
	}{
		{"one two three four", 100, []string{"one two", "three four"}},
		{"one<br/>two<br/><br/>three", 0, []string{"one", "two", "", "three"}},
		{"a mmmmmmmmmm", 100, []string{"a", "mmmmmm", "mmmm"}},
		{"mmmmmm!", 100, []string{"mmmmm", "m!"}},
		{"an over<b>long</b> word", 90, []string{"an", "overlong", "word"}},
		{"Donau\u00addampf\u00adschiff", 130, []string{"Donau\u00addampf\u00ad", "schiff"}},
	} {
		if got := rows(lay(t, "en", c.line, c.width)); !slices.Equal(got, c.want) {
			t.Errorf("%q at %v: got %q, want %q", c.line, c.width, got, c.want)
		}
	}
}

func TestBalance(t *testing.T) {
	text := metrics.Text(dialogue.Speech{Text: "one two one two one two"})
	block := new(layout.Shaper).Lay(text, layout.Params{Size: 20, Width: 200, Balance: true})
	if got := rows(block); !slices.Equal(got, []string{"one two one", "two one two"}) {
		t.Errorf("got %q", got)
	}
}

func TestALongNameShrinks(t *testing.T) {
	frame := metrics.Frame(layout.View{Screen: image.Rect(0, 0, 230, 400)})
	block := new(layout.Shaper).Lay(metrics.Name(dialogue.Speech{Speaker: "Mira of the Eastern Marshes"}), frame.Name)
	if len(block.Rows) != 1 || block.Glyphs[0].Size >= frame.Name.Size {
		t.Errorf("%d rows at size %v", len(block.Rows), block.Glyphs[0].Size)
	}
}

func TestSoftHyphenShowsOnlyAtABreak(t *testing.T) {
	block := lay(t, "de", "Donau\u00addampf\u00adschiff", 130)
	if inside, atEnd := block.Clusters[5].Width, block.Clusters[11].Width; inside != 0 || atEnd == 0 {
		t.Errorf("widths: %v inside the row, %v at its end", inside, atEnd)
	}
}

func TestClosingPunctuationNeverStartsARow(t *testing.T) {
	fonts := fixture.Fonts(t, fixture.Japanese)
	for language, line := range map[string]string{
		"ja": "「こんにちは、旅の方。」と彼女は言った。本当に？ちょっと待って！",
		"fr": "Il a dit « bonjour » ; et toi ? Oui ! (Enfin, presque.)",
	} {
		for width := float32(70); width < 400; width += 3 {
			for _, row := range rows(lay(t, language, line, width, fonts...)) {
				if strings.ContainsRune("、。」？！»;?!),.", []rune(row)[0]) {
					t.Fatalf("at %v a row is %q", width, row)
				}
			}
		}
	}
}

func TestVisualOrder(t *testing.T) {
	fonts := fixture.Fonts(t, fixture.Arabic)
	for _, c := range []struct{ language, line, want string }{
		{"ar", "مع <b>سعد</b> 12 و Bob.", ".Bob و 12 دعس عم"},
		{"ar", "Bob هنا", "انه Bob"},
		{"en", "Bob هنا", "Bob انه"},
		{"en", "He wrote عمر 12 سنة today", "He wrote ةنس 12 رمع today"},
		{"en", "See باب 1.5 and go", "See 1.5 باب and go"},
		{"en", "See ١٢ باب now", "See باب ١٢ now"},
	} {
		if got := seen(lay(t, c.language, c.line, 0, fonts...)); got != c.want {
			t.Errorf("%s %q: got %q, want %q", c.language, c.line, got, c.want)
		}
	}
}

func TestRightToLeftRowsStartOnTheRight(t *testing.T) {
	row := lay(t, "ar-EG", "Bob", 300).Rows[0]
	if right := row.X + row.Width; right < 299.9 || right > 300.1 {
		t.Errorf("the row ends at %v", right)
	}
}

func TestArabicJoinsAcrossStyles(t *testing.T) {
	fonts := fixture.Fonts(t, fixture.Arabic)
	sameShape := func(a, b layout.Glyph) bool { return a.ID == b.ID }
	plain, styled := lay(t, "ar", "سلمت", 0, fonts...), lay(t, "ar", "س<b>لم</b>ت", 0, fonts...)
	if !slices.EqualFunc(plain.Glyphs, styled.Glyphs, sameShape) {
		t.Error("bold changed the letters' forms")
	}
	if alone := lay(t, "ar", "س", 0, fonts...); sameShape(alone.Glyphs[0], plain.Glyphs[0]) {
		t.Error("the first letter is not joined")
	}
}

func TestStylesPickFiles(t *testing.T) {
	glyphs := lay(t, "ja", "a<b>a</b><i>a</i><b><i>あ</i></b>", 0, append(layout.GoFonts(), fixture.Fonts(t, fixture.Japanese)...)...).Glyphs
	for _, real := range glyphs[1:3] {
		if real.Face.Glyphs.Font == glyphs[0].Face.Glyphs.Font || real.Face.Embolden != 0 || real.Face.Slant != 0 {
			t.Errorf("cluster %d does not use its own file", real.Cluster)
		}
	}
	if faked := glyphs[3].Face; faked.Embolden == 0 || faked.Slant == 0 {
		t.Error("a family of one file is not made bold and italic")
	}
}

func TestFontsByLanguage(t *testing.T) {
	fonts := layout.Fonts{ByLanguage: map[string][]*layout.Font{"ja": fixture.Fonts(t, fixture.Japanese)}}
	for language, missing := range map[string]int{"ja": 0, "ja-JP": 0, "zh": 1} {
		block := new(layout.Shaper).Lay(metrics.Text(fixture.Speech(t, language, "直")), layout.Params{Fonts: fonts, Size: 20})
		if len(block.Missing) != missing {
			t.Errorf("%s: missing %q", language, block.Missing)
		}
	}
}

func TestEmoji(t *testing.T) {
	block := lay(t, "en", "1 👩‍👩‍👧 2", 0, fixture.Fonts(t, fixture.Emoji)...)
	if len(block.Clusters) != 5 || len(block.Glyphs) != 3 {
		t.Fatalf("%d clusters, %d glyphs", len(block.Clusters), len(block.Glyphs))
	}
	if block.Glyphs[0].Face.Color || !block.Glyphs[1].Face.Color {
		t.Error("the digit must be text, and the family a picture")
	}
	if before, after := block.Clusters[1].Width, block.Clusters[3].Width; before != after {
		t.Errorf("spaces of %v and %v around the emoji", before, after)
	}
}

func TestMissingCharactersAreBoxes(t *testing.T) {
	block := new(layout.Shaper).Lay(metrics.Text(dialogue.Speech{Text: "a\t語\x01語\u200d\u202fe\u0301\u3000"}), layout.Params{Size: 20})
	if string(block.Missing) != "語" {
		t.Errorf("missing %q", block.Missing)
	}
	box := block.Glyphs[1]
	if outline, _ := box.Face.Glyphs.GlyphDataOutline(box.ID); box.ID != 0 || len(outline.Segments) == 0 {
		t.Error("nothing is drawn for it")
	}
}

func TestAPileOfMarksIsCutShort(t *testing.T) {
	text := metrics.Text(dialogue.Speech{Text: "a" + strings.Repeat("\u0301", 5000) + "b"})
	if block := new(layout.Shaper).Lay(text, layout.Params{Size: 20}); len(block.Clusters) != 2 || len(block.Glyphs) > 32 {
		t.Errorf("%d clusters, %d glyphs", len(block.Clusters), len(block.Glyphs))
	}
}

func TestPages(t *testing.T) {
	text := metrics.Text(fixture.Speech(t, "en", "a<br/>b<br/><br/>c<br/><size=2>d</size><br/><br/>"))
	block := new(layout.Shaper).Lay(text, layout.Params{Size: 20, LineSpacing: 1.5, Height: 60})
	var got []string
	for _, page := range block.Pages {
		got = append(got, strings.Join(strings.Fields(text.Shown[block.Offset(page.First):block.Offset(page.End)]), ""))
	}
	if !slices.Equal(got, []string{"ab", "c", "d"}) || block.Overflows {
		t.Errorf("pages %q, overflows %v", got, block.Overflows)
	}
	if !new(layout.Shaper).Lay(text, layout.Params{Size: 20, LineSpacing: 1.5, Height: 50}).Overflows {
		t.Error("a row taller than the page does not overflow")
	}
}

func TestMarkup(t *testing.T) {
	text := metrics.Text(fixture.Speech(t, "en",
		`<size=150%><wave><image=coin/>a</wave></size><image=coin>a <b>coin</b></image><image=lost>b</image><speed=2/>c["<b>d</b>"]`))
	if text.Shown != "\uFFFCa\uFFFCbc<b>d</b>" || text.Plain != "aa coinbc<b>d</b>" {
		t.Fatalf("shown %q, plain %q", text.Shown, text.Plain)
	}
	if inside := text.Runs[0]; inside.Image != "coin" || inside.Size != 1.5 || inside.Effects[0].Name != "wave" {
		t.Errorf("the image has %+v", inside)
	}
	if last := text.Runs[len(text.Runs)-1]; last.Bold || last.Speed != 2 {
		t.Errorf("the inserted value has %+v", last)
	}
	if block := lay(t, "en", "<image=banner/>", 100); block.Overflows {
		t.Error("a wide image is not shrunk")
	}
}

func TestAppend(t *testing.T) {
	text := func(line string) *layout.Text { return metrics.Text(fixture.Speech(t, "en", line)) }
	joined := new(layout.Text).Append(text("One."), true).Append(text("<ring/>Two"), true).Append(text("."), false)
	if joined.Shown != "One. Two." || joined.Markers[0].At != 5 || joined.Language != "en" {
		t.Errorf("got %+v", joined)
	}
}

func TestParseFontRefuses(t *testing.T) {
	if _, err := layout.ParseFont([]byte("<html>")); err == nil {
		t.Error("a web page passed for a font")
	}
}

func TestFrameStaysOnScreen(t *testing.T) {
	within := func(inner, outer layout.Rect) bool {
		return inner.X >= outer.X && inner.Y >= outer.Y && inner.Right() <= outer.Right() && inner.Bottom() <= outer.Bottom()
	}
	for _, size := range []image.Point{{320, 240}, {320, 180}, {390, 844}, {1280, 720}, {3840, 1080}} {
		screen := image.Rectangle{Max: size}
		for _, bounds := range []image.Rectangle{{}, screen, image.Rect(10, 10, size.X/2, size.Y/2)} {
			for _, textScale := range []float64{1, 2} {
				view := layout.View{Screen: screen, Bounds: bounds, TextScale: textScale, Portrait: true, RightToLeft: textScale == 2}
				f := metrics.Frame(view)
				apart := f.Choices.Bottom() <= f.Text.Y || f.Choices.Y >= f.Text.Bottom()
				if !within(f.Panel, layout.RectOf(screen)) || !within(f.Choices, layout.RectOf(screen)) ||
					!within(f.Text, f.Panel) || !within(f.Portrait, f.Panel) || f.Plate.Y < 0 || !apart {
					t.Errorf("%+v gives %+v", view, f)
				}
			}
		}
	}
}

func TestALongParagraphIsOrderedAsItsPiecesAre(t *testing.T) {
	const piece, repeats = "The ferry سفينة (كبيرة 12) sails. ", 200
	var shaper layout.Shaper
	for _, language := range []string{"en", "ar"} {
		block := shaper.Lay(metrics.Text(fixture.Speech(t, language, strings.Repeat(piece, repeats))), layout.Params{Size: 20, LineSpacing: 1.5})
		goesRight := func(i int) bool { return block.Clusters[i].X < block.Clusters[i+1].X }
		period := len([]rune(piece))
		for i := 2 * period; i < (repeats-2)*period; i++ {
			if goesRight(i) != goesRight(period+i%period) {
				t.Fatalf("in %s, character %d goes the other way than in the second piece", language, i)
			}
		}
	}
}

func BenchmarkLayMixedDirections(b *testing.B) {
	for _, repeats := range []int{1000, 10_000} {
		text := metrics.Text(fixture.Speech(b, "ar", strings.Repeat("ferry (שלום) עולם at 12. ", repeats)))
		b.Run(fmt.Sprint(25*repeats), func(b *testing.B) {
			var shaper layout.Shaper
			for b.Loop() {
				shaper.Lay(text, layout.Params{Size: 20, LineSpacing: 1.5, Width: 600, Height: 90})
			}
		})
	}
}

func BenchmarkLay(b *testing.B) {
	for name, repeats := range map[string]int{"300": 6, "30000": 600} {
		text := metrics.Text(fixture.Speech(b, "en", strings.Repeat("The ferry leaves at dawn, <b>with you</b> or without you. ", repeats)))
		b.Run(name, func(b *testing.B) {
			var shaper layout.Shaper
			for b.Loop() {
				shaper.Lay(text, layout.Params{Size: 20, LineSpacing: 1.5, Width: 600, Height: 90})
			}
		})
	}
}
