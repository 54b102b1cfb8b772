// Package boxflags holds the command-line flags that describe a game's dialogue box.
package boxflags

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/text/language"

	"github.com/ebreplique/replique/ui/layout"
)

// Flags is embedded in a kong command. Each field stands for one of a theme's.
type Flags struct {
	Font        []string `group:"The box" sep:"none" placeholder:"[LANG=]FILE" help:"Try this font before the built-in ones, for one language or for all: a file, or the Go face bitmapfont or basicfont. May be repeated."`
	Box         Size     `group:"The box" placeholder:"WxH" help:"Its size, name plate included. By default it follows the screen."`
	TextSize    float64  `group:"The box" placeholder:"PX" help:"The size of its text. By default it follows the screen."`
	Padding     float64  `group:"The box" placeholder:"PX" help:"The room around its text."`
	LineSpacing float64  `group:"The box" placeholder:"N" help:"The height of a row, as a multiple of the text's size."`
	Rows        int      `group:"The box" placeholder:"N" help:"How many rows it holds, without --box."`
	Pixelated   bool     `group:"The box" help:"It is pixel art, in which nothing is smoothed."`
	PixelTheme  bool     `group:"The box" help:"It has the ready pixel theme, as changed by the other flags."`
	Choices     string   `group:"The box" placeholder:"STYLE" help:"How its choices are set out: cards, list or inside."`
}

// Size is a width and a height in pixels, written 1280x720.
type Size image.Point

const longestSide = 8192

// UnmarshalText reads a size.
func (s *Size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	s.X, _ = strconv.Atoi(width)
	s.Y, _ = strconv.Atoi(height)
	if min(s.X, s.Y) < 1 || max(s.X, s.Y) > longestSide {
		return fmt.Errorf("%q is no size: write a width and a height of up to %d pixels, such as 1280x720", text, longestSide)
	}
	return nil
}

// Bounds returns the box's place at the bottom of a screen, which is empty without --box.
func (f *Flags) Bounds(screen image.Point) image.Rectangle {
	return image.Rectangle{Max: image.Point(f.Box)}.Add(image.Pt((screen.X-f.Box.X)/2, screen.Y-f.Box.Y))
}

var choiceStyles = map[string]layout.ChoiceStyle{"cards": layout.ChoiceCards, "list": layout.ChoiceList, "inside": layout.ChoiceInside}

// faces holds the fonts that games have as Go values, and so as no file.
var faces = map[string]font.Face{"bitmapfont": bitmapfont.Face, "basicfont": basicfont.Face7x13}

// Metrics reads the fonts.
func (f *Flags) Metrics() (layout.Metrics, error) {
	var m layout.Metrics
	if !(min(f.TextSize, f.Padding, f.LineSpacing, float64(f.Rows)) >= 0) {
		return m, errors.New("the box's measures cannot be negative")
	}
	if f.PixelTheme {
		m = layout.PixelMetrics()
	}
	m.TextSize = f.TextSize
	m.Padding = cmp.Or(f.Padding, m.Padding)
	m.LineSpacing = cmp.Or(f.LineSpacing, m.LineSpacing)
	m.Rows = cmp.Or(f.Rows, m.Rows)
	m.Pixelated = m.Pixelated || f.Pixelated
	if style, known := choiceStyles[f.Choices]; known {
		m.Choices = style
	} else if f.Choices != "" {
		return m, fmt.Errorf("--choices: %q is no style: give cards, list or inside", f.Choices)
	}
	m.Fonts.ByLanguage = map[string][]*layout.Font{}
	for _, path := range f.Font {
		tag, rest, hasTag := strings.Cut(path, "=")
		if _, err := language.Parse(tag); hasTag && err == nil {
			path = rest
		} else {
			tag = ""
		}
		read, err := readFont(path)
		switch {
		case err != nil:
			return m, err
		case tag == "":
			m.Fonts.All = append(m.Fonts.All, read)
		default:
			m.Fonts.ByLanguage[tag] = append(m.Fonts.ByLanguage[tag], read)
		}
	}
	if f.PixelTheme && len(m.Fonts.All) == 0 {
		m.Fonts.All = []*layout.Font{layout.FontOfFace(faces["basicfont"])}
	}
	return m, nil
}

func readFont(path string) (*layout.Font, error) {
	if face := faces[path]; face != nil {
		return layout.FontOfFace(face), nil
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--font: %w", err)
	}
	parsed, err := layout.ParseFont(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, nil
}
