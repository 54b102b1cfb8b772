// Package boxflags holds the command-line flags that describe a game's dialogue box.
package boxflags

import (
	"errors"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/ebreplique/replique/ui/layout"
)

// Flags is embedded in a kong command. Each field stands for one of a theme's.
type Flags struct {
	Font        []string `group:"The box" sep:"none" placeholder:"[LANG=]FILE" help:"Try this font before the built-in ones, for one language or for all. May be repeated."`
	Box         Size     `group:"The box" placeholder:"WxH" help:"Its size, name plate included. By default it follows the screen."`
	TextSize    float64  `group:"The box" placeholder:"PX" help:"The size of its text. By default it follows the screen."`
	Padding     float64  `group:"The box" placeholder:"PX" help:"The room around its text."`
	LineSpacing float64  `group:"The box" placeholder:"N" help:"The height of a row, as a multiple of the text's size."`
	Rows        int      `group:"The box" placeholder:"N" help:"How many rows it holds, without --box."`
	Pixelated   bool     `group:"The box" help:"It uses a pixel font, which names keep at full size."`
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

// Metrics reads the fonts.
func (f *Flags) Metrics() (layout.Metrics, error) {
	metrics := layout.Metrics{TextSize: f.TextSize, Padding: f.Padding, LineSpacing: f.LineSpacing, Rows: f.Rows, Pixelated: f.Pixelated}
	metrics.Fonts.ByLanguage = map[string][]*layout.Font{}
	if !(min(f.TextSize, f.Padding, f.LineSpacing, float64(f.Rows)) >= 0) {
		return metrics, errors.New("the box's measures cannot be negative")
	}
	for _, path := range f.Font {
		tag, rest, hasTag := strings.Cut(path, "=")
		if _, err := language.Parse(tag); hasTag && err == nil {
			path = rest
		} else {
			tag = ""
		}
		file, err := os.ReadFile(path)
		if err != nil {
			return metrics, fmt.Errorf("--font: %w", err)
		}
		font, err := layout.ParseFont(file)
		switch {
		case err != nil:
			return metrics, fmt.Errorf("%s: %w", path, err)
		case tag == "":
			metrics.Fonts.All = append(metrics.Fonts.All, font)
		default:
			metrics.Fonts.ByLanguage[tag] = append(metrics.Fonts.ByLanguage[tag], font)
		}
	}
	return metrics, nil
}
