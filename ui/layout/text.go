package layout

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	classes "golang.org/x/text/unicode/bidi"

	"github.com/ebreplique/replique/dialogue"
)

// Text is a speech with its markup read. It never changes once made.
type Text struct {
	// Shown is the text to lay out: a <br/> is a line feed, and an image is [ImageRune].
	// A value that is inserted against the text's direction is between U+2068 and U+2069.
	Shown string
	// Plain is the text to read aloud, with each image's description in its place.
	Plain    string
	Language string
	// Runs covers Shown from end to end, in order.
	Runs    []Run
	Markers []Marker
	Rubies  []Ruby
}

// PlainText returns a text with no markup.
func PlainText(text, language string) *Text {
	return &Text{Shown: text, Plain: text, Language: language, Runs: []Run{{len(text), plainStyle}}}
}

// Run is a stretch of [Text.Shown] in one style, up to the byte End.
type Run struct {
	End int
	Style
}

// Marker is a markup that covers no text, before the byte At of [Text.Shown].
type Marker struct {
	At   int
	Span dialogue.Span
}

// Style is what the markup around some text asks for.
type Style struct {
	Bold, Italic, Underline, Strike bool
	// Size and Speed multiply the text's size and the typewriter's speed.
	Size, Speed float32
	// Color and Link are the values of the innermost such markup.
	Color, Link string
	// Image names the picture that stands here. Aspect is its width over its height, and ImageHeight is in its own pixels.
	Image               string
	Aspect, ImageHeight float32
	// Effects holds the other markups, such as wave, outermost first.
	Effects []dialogue.Span
}

var plainStyle = Style{Size: 1, Speed: 1}

// ImageRune stands for an inline image in [Text.Shown]. An unknown image shows as a missing character.
const ImageRune = '\uFFFC'

// Text reads a speech's markup. Markup is never looked for in the text itself, so inserted values stay text.
func (m *Metrics) Text(speech dialogue.Speech) *Text {
	opposed := opposedInserts(speech)
	if speech.Markup.Len() == 0 && opposed == nil && speech.Text != "" {
		return PlainText(speech.Text, speech.Language())
	}
	text := &Text{Language: speech.Language()}
	var shown, plain strings.Builder
	write := func(s string, style Style) {
		shown.WriteString(s)
		text.Runs = append(text.Runs, Run{shown.Len(), style})
	}
	base := plainStyle
	around := enclosing(speech.Markup)
	for piece := range speech.Pieces() {
		if !piece.IsMarker() {
			plain.WriteString(piece.Text)
			style := base.with(piece.Markup.All())
			picture, _ := piece.Markup.Get("image")
			start := shown.Len()
			switch {
			case !style.setImage(picture.Value, m.Images):
				write(isolate(piece, opposed), style)
			case piece.Start == picture.Start:
				write(string(ImageRune), style)
			}
			text.addRuby(piece, start, shown.Len())
			continue
		}
		for span := range piece.Markup.All() {
			open := around[len(text.Markers)]
			text.Markers = append(text.Markers, Marker{shown.Len(), span})
			switch span.Name {
			case "br":
				plain.WriteByte('\n')
				write("\n", base)
			case "speed":
				base.Speed = speedFactor(span.Value)
			case "image":
				style := base.with(slices.Values(open))
				style.setImage(span.Value, m.Images)
				write(string(ImageRune), style)
			}
		}
	}
	text.Shown, text.Plain = shown.String(), plain.String()
	return text
}

const firstStrongIsolate, popIsolate = "\u2068", "\u2069"

// opposedInserts returns the ranges of the inserted values that have letters written against the text's direction.
func opposedInserts(speech dialogue.Speech) (ranges [][2]int) {
	for start, end := range speech.Markup.Inserted() {
		opposite := []classes.Class{classes.R, classes.AL}
		if PlainText(speech.Text, speech.Language()).RightToLeft() {
			opposite = []classes.Class{classes.L}
		}
		if strings.ContainsFunc(speech.Text[start:end], func(r rune) bool { return slices.Contains(opposite, classOf(r)) }) {
			ranges = append(ranges, [2]int{start, end})
		}
	}
	return ranges
}

// isolate returns a piece's text with Unicode's isolates around those of the ranges that are in it.
// Without them, "I gave דוד 3 coins" would show the 3 before the name, as part of the Hebrew.
func isolate(piece dialogue.Piece, ranges [][2]int) string {
	text := piece.Text
	for _, inserted := range slices.Backward(ranges) {
		if start, end := inserted[0]-piece.Start, inserted[1]-piece.Start; start >= 0 && end <= len(piece.Text) {
			text = text[:start] + firstStrongIsolate + text[start:end] + popIsolate + text[end:]
		}
	}
	return text
}

// addRuby notes the reading over a piece, which was written at the bytes start to end.
func (t *Text) addRuby(piece dialogue.Piece, start, end int) {
	span, _ := piece.Markup.Get("ruby")
	switch {
	case span.Value == "":
	case piece.Start > span.Start && len(t.Rubies) > 0 && t.Rubies[len(t.Rubies)-1].Reading == span.Value:
		t.Rubies[len(t.Rubies)-1].End = end
	default:
		t.Rubies = append(t.Rubies, Ruby{start, end, span.Value})
	}
}

// enclosing lists, for each marker in turn that is an image, the markups that are open there.
func enclosing(markup dialogue.Markup) (around [][]dialogue.Span) {
	var open []dialogue.Span
	for span := range markup.All() {
		open = slices.DeleteFunc(open, func(s dialogue.Span) bool { return s.End <= span.Start })
		switch {
		case span.End > span.Start:
			open = append(open, span)
		case span.Name == "image":
			around = append(around, slices.Clone(open))
		default:
			around = append(around, nil)
		}
	}
	return around
}

// with returns the style inside some markups, given outermost first.
func (s Style) with(spans iter.Seq[dialogue.Span]) Style {
	for span := range spans {
		switch span.Name {
		case "b":
			s.Bold = true
		case "i":
			s.Italic = true
		case "u":
			s.Underline = true
		case "s":
			s.Strike = true
		case "color":
			s.Color = span.Value
		case "link":
			s.Link = span.Value
		case "size":
			s.Size = min(max(s.Size*sizeFactor(span.Value), 0.25), 4)
		case "speed":
			s.Speed = speedFactor(span.Value)
		case "image", "ruby":
		default:
			s.Effects = append(s.Effects, span)
		}
	}
	return s
}

func (s *Style) setImage(name string, sizes map[string]image.Point) bool {
	size := sizes[name]
	if name == "" || size.X <= 0 || size.Y <= 0 {
		return false
	}
	s.Image = name
	s.Aspect, s.ImageHeight = float32(size.X)/float32(size.Y), float32(size.Y)
	return true
}

// Number reads a markup's value, such as 1.5 or 150%. One that is no number, or is negative, gives otherwise.
func Number(value string, otherwise float32) float32 {
	if value == "" {
		return otherwise
	}
	digits, percent := strings.CutSuffix(value, "%")
	n, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 32)
	if err != nil || !(n >= 0) || math.IsInf(n, 0) {
		return otherwise
	}
	if percent {
		n /= 100
	}
	return float32(n)
}

func speedFactor(value string) float32 {
	if factor := Number(value, 1); factor > 0 {
		return max(factor, 0.01)
	}
	return 1
}

// sizeFactor takes a number too large for a factor as a web page's pixels, of which normal text has 16.
func sizeFactor(value string) float32 {
	factor := Number(value, 1)
	if factor >= 6 && !strings.HasSuffix(value, "%") {
		return factor / 16
	}
	return factor
}

// Append returns t followed by more. If spaced, a space goes between them, unless t is empty or ends in one.
func (t *Text) Append(more *Text, spaced bool) *Text {
	joined := &Text{t.Shown, t.Plain, t.Language, slices.Clone(t.Runs), slices.Clone(t.Markers), slices.Clone(t.Rubies)}
	if t.Shown == "" {
		joined.Language = more.Language
	} else if last, _ := utf8.DecodeLastRuneInString(t.Shown); spaced && !unicode.IsSpace(last) {
		joined.Shown += " "
		joined.Plain += " "
		joined.Runs = append(joined.Runs, Run{len(joined.Shown), plainStyle})
	}
	shift := len(joined.Shown)
	for _, run := range more.Runs {
		joined.Runs = append(joined.Runs, Run{run.End + shift, run.Style})
	}
	for _, marker := range more.Markers {
		joined.Markers = append(joined.Markers, Marker{marker.At + shift, marker.Span})
	}
	for _, ruby := range more.Rubies {
		joined.Rubies = append(joined.Rubies, Ruby{ruby.Start + shift, ruby.End + shift, ruby.Reading})
	}
	joined.Shown += more.Shown
	joined.Plain += more.Plain
	return joined
}

// Name returns the speaker's name as the name plate shows it.
func (m *Metrics) Name(speech dialogue.Speech) *Text {
	text := PlainText(cmp.Or(speech.SpeakerName, speech.Speaker), speech.Language())
	text.Runs[0].Bold = !m.Pixelated
	return text
}
