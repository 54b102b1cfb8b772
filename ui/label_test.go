package ui

import (
	"bytes"
	"image"
	"log/slog"
	"strings"
	"testing"

	"github.com/ebreplique/replique/ui/internal/fixture"
)

func newLabel(t testing.TB, line string, options LabelOptions) *Label {
	label := NewLabel(&options)
	label.Set(fixture.Speech(t, "en", line))
	return label
}

func ticksToType(label *Label) (ticks int) {
	for ; label.Typing(); ticks++ {
		label.Update()
	}
	return ticks
}

func TestTypingTime(t *testing.T) {
	quiet := slog.Default()
	slog.SetDefault(slog.New(slog.DiscardHandler))
	defer slog.SetDefault(quiet)
	// At this speed a character takes two ticks.
	for line, want := range map[string]int{
		"abcdefghijk":                  20,
		"abcd3.14ijk":                  20,
		"abcdefghij.":                  20,
		"abcd, ghijk":                  30,
		"abcd. ghijk":                  44,
		`abc?!" hijk`:                  44,
		"あいう。」かきくけこさ":                  44,
		"<speed=2>abcdefghijk</speed>": 10,
		"<speed=0>abcdefghijk</speed>": 20,
		"abcde<pause=1/>fghijk":        80,
		"abcde<pause=NaN/>fghijk":      50,
		"abcdefghijk<pause=0.25/>":     35,
		"abcde<speed=50%/>fghijk":      30,
		"e\u0301👩‍👩‍👧🇫🇷defghijk":       20,
	} {
		got := ticksToType(newLabel(t, line, LabelOptions{Settings: &Settings{Speed: 30}}))
		if got < want || got > want+1 {
			t.Errorf("%q took %d ticks, want %d", line, got, want)
		}
	}
}

func TestLabelPages(t *testing.T) {
	label := newLabel(t, "one<br/><link=there>two</link>", LabelOptions{Theme: Theme{TextSize: 10}})
	label.Bounds, label.Scale = image.Rect(100, 100, 300, 130), 2
	if _, height := label.Size(); height != 29 {
		t.Errorf("a row of 10 px at scale 2 is %v high", height)
	}
	presses := 0
	for label.Advance() {
		presses++
	}
	page, pages := label.Page()
	if link, _ := label.LinkAt(105, 110); presses != 3 || page != 1 || pages != 2 || link != "there" {
		t.Errorf("%d presses to page %d of %d, link %q", presses, page, pages, link)
	}
}

func TestProblemsAreLoggedOnce(t *testing.T) {
	var log bytes.Buffer
	usual := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	defer slog.SetDefault(usual)
	clear(warned)
	for range 2 {
		newLabel(t, "ᚠᚠ <color=blurple>a</color> <image=coin/>", LabelOptions{}).Update()
	}
	for _, want := range []string{"U+16A0", "`blurple`", "`coin`"} {
		if strings.Count(log.String(), want) != 1 {
			t.Errorf("want %s once in:\n%s", want, &log)
		}
	}
}

func TestColorNames(t *testing.T) {
	for name, want := range map[string]rgba{
		"#f00": {1, 0, 0, 1}, "00FF00": {0, 1, 0, 1}, "#0000ff00": {}, "Lime": {0, 1, 0, 1}, "#12": white, "+1234567": white,
	} {
		if got, _ := new(Theme).namedColor(name, white); got != want {
			t.Errorf("%s is %v", name, got)
		}
	}
}
