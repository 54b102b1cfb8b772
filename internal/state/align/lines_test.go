package align

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

// listed reads "node/speaker: text" entries.
func listed(entries ...string) (lines []Line) {
	for _, entry := range entries {
		node, speech, _ := strings.Cut(entry, "/")
		speaker, text, _ := strings.Cut(speech, ": ")
		lines = append(lines, Line{File: "a.rep", Node: node, Speaker: speaker, Text: text})
	}
	return lines
}

func TestLines(t *testing.T) {
	const (
		hello = "n/A: Good morning, traveller."
		lamp  = "n/A: This lamp burns for a week."
		bye   = "n/B: Mind the step on your way out."
		yes   = "n/A: Yes."
	)
	for name, c := range map[string]struct {
		before, after []string
		want          []int32
	}{
		"nothing":               {nil, []string{hello}, []int32{}},
		"inserted":              {[]string{hello, bye}, []string{hello, lamp, bye}, []int32{0, 2}},
		"moved":                 {[]string{hello, lamp, bye}, []string{bye, hello, lamp}, []int32{1, 2, 0}},
		"reworded":              {[]string{hello, lamp, bye}, []string{hello, "n/A: The lamp will burn for seven nights.", bye}, []int32{0, 1, 2}},
		"reworded by a new one": {[]string{lamp}, []string{"n/A: Wipe your feet.", "n/A: This lamp burns for days."}, []int32{1}},
		"replaced":              {[]string{hello, lamp, bye}, []string{hello, "n/A: Who goes there?", bye}, []int32{0, None, 2}},
		"speaker renamed":       {[]string{hello, bye}, []string{"n/Ann: Good morning, traveller.", bye}, []int32{0, 1}},
		"node renamed":          {[]string{hello, lamp}, []string{"m/A: Good morning, traveller.", "m/A: This lamp lasts a week."}, []int32{0, 1}},
		"to another node":       {[]string{hello, lamp}, []string{hello, "m/B: Hm.", "m/A: This lamp burns for a week!!"}, []int32{0, 2}},
		"first twin deleted":    {[]string{yes, hello, yes, bye}, []string{hello, yes, bye}, []int32{None, 0, 1, 2}},
		"first twin reworded":   {[]string{yes, yes}, []string{"n/A: Yes, yes indeed.", yes}, []int32{0, 1}},
		"twin of another node":  {[]string{yes, hello, "m/A: Yes."}, []string{hello, "m/A: Yes."}, []int32{None, 0, 1}},
	} {
		if got := Lines(listed(c.before...), listed(c.after...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestWordsEstimateSimilarity(t *testing.T) {
	for _, c := range []struct {
		a, b        string
		least, most float64
	}{
		{"Helo, stranger!", "hello stranger", 0.7, 0.9},
		{"Take this sword.", "Take this blade.", 0.3, 0.6},
		{"Mind the step on your way out.", "A lamp burns for seven nights.", 0, 0.05},
		{"今日はとても良い天気ですね。", "今日はとても悪い天気ですね。", 0.5, 0.7},
		{"Добрый день, путник.", "Лампа горит неделю.", 0, 0.05},
	} {
		exact, estimate := overlap(trigramSet(c.a), trigramSet(c.b)), wordsOf(c.a).likeness(wordsOf(c.b))
		if exact < c.least || exact > c.most || math.Abs(estimate-exact) > 0.2 {
			t.Errorf("%q, %q: similarity %.2f, estimated %.2f", c.a, c.b, exact, estimate)
		}
	}
}

func BenchmarkLines(b *testing.B) {
	for name, text := range map[string]func(i int, edited bool) string{
		"equal": func(i int, edited bool) string {
			if edited && i%100 == 0 {
				return "Something else."
			}
			return "Yes."
		},
		"reworded": func(i int, edited bool) string { return fmt.Sprintf("The line %x of many, %t.", i*7919, edited) },
		"shuffled": func(i int, edited bool) string {
			if edited {
				i = i * 7919 % 100_003
			}
			return fmt.Sprintf("The line %x of many.", i)
		},
	} {
		for _, size := range []int{10_000, 100_000} {
			before, after := make([]Line, size), make([]Line, size)
			for i := range size {
				before[i].Text, after[i].Text = text(i, false), text(i, true)
			}
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				for b.Loop() {
					Lines(before, after)
				}
			})
		}
	}
}
