package layout

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/ebreplique/replique/internal/base/lang"
)

// Font is a parsed font. It is safe to share between goroutines.
type Font struct {
	// A font has either data, from an OpenType file, or a fixed face.
	data  func() *font.Font
	fixed *fixedFace

	family                        string
	bold, italic, color, outlines bool
	// oneWeight says that the font is known not to be a variable one.
	oneWeight bool
	// strikes lists the sizes at which it has one-colour bitmaps, from the smallest.
	strikes []int
	// size, if above 0, is the size of the face that it was made from.
	size float32
}

// ParseFont reads a TrueType or OpenType file, bitmap ones included, or the first font of a collection.
func ParseFont(file []byte) (*Font, error) { return ParseFontAt(file, 0) }

// ParseFontAt reads one font of a collection (.ttc), counting from 0.
func ParseFontAt(file []byte, index int) (*Font, error) {
	loaders, err := opentype.NewLoaders(bytes.NewReader(file))
	if err != nil {
		return nil, errors.New("not a font: use a .ttf, .otf, .otb, .ttc or .woff file")
	}
	if index < 0 || index >= len(loaders) {
		return nil, fmt.Errorf("no font %d: the file holds %d, counted from 0", index, len(loaders))
	}
	data, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, fmt.Errorf("damaged font: %w", err)
	}
	parsed := FontOfData(data, 0)
	parsed.oneWeight = !loaders[index].HasTable(opentype.MustNewTag("fvar"))
	return parsed, nil
}

// FontOfData returns a font that go-text has parsed already. A size above 0 is the
// text's size in a theme that names this font first and gives no size of its own.
func FontOfData(data *font.Font, size float64) *Font {
	about := data.Describe()
	f := &Font{
		data:   func() *font.Font { return data },
		family: about.Family,
		bold:   about.Aspect.Weight >= font.WeightSemibold,
		italic: about.Aspect.Style == font.StyleItalic,
		size:   float32(size),
	}
	if len(data.BitmapSizes()) > 0 {
		f.inspectBitmaps()
	}
	return f
}

// inspectBitmaps finds whether the bitmaps are colour pictures or strikes, and whether there are outlines too.
func (f *Font) inspectBitmaps() {
	face := font.NewFace(f.data())
	for id := font.GID(1); id <= math.MaxUint16; id++ {
		bitmap, ok := face.GlyphDataBitmap(id)
		if !ok {
			continue
		}
		if bitmap.Format != font.BlackAndWhite && bitmap.Format != font.BlackAndWhiteByteAligned {
			f.color = true
			return
		}
		if bitmap.Outline != nil && len(bitmap.Outline.Segments) > 0 {
			f.outlines = true
			break
		}
	}
	for _, size := range f.data().BitmapSizes() {
		f.strikes = append(f.strikes, int(size.YPpem))
	}
	slices.Sort(f.strikes)
}

// Family returns the name that the font shares with its bold and italic files.
func (f *Font) Family() string { return f.family }

// GoFonts returns the built-in fonts, which cover Latin, Greek and Cyrillic.
// They end every list of fonts; name them only to put them before another.
func GoFonts() []*Font { return slices.Clone(goFonts) }

var goFonts = []*Font{
	goFont(goregular.TTF, false, false), goFont(gobold.TTF, true, false),
	goFont(goitalic.TTF, false, true), goFont(gobolditalic.TTF, true, true),
}

// goFont returns a built-in font that is parsed when a character is first looked for in it. That
// takes a millisecond, and a game with fonts of its own, or with no bold or italic, need not pay it.
func goFont(file []byte, bold, italic bool) *Font {
	return &Font{family: "Go", bold: bold, italic: italic, oneWeight: true, data: sync.OnceValue(func() *font.Font {
		parsed, err := ParseFont(file)
		if err != nil {
			panic(err)
		}
		return parsed.data()
	})}
}

// Fonts is a choice of fonts. Each character takes the first family that has
// it, and within the family the file closest to its style.
type Fonts struct {
	// All serves every language, before the Go fonts.
	All []*Font
	// ByLanguage goes before All for text in one language. Keys are matched as translations are: "zh-Hant" serves "zh-TW".
	ByLanguage map[string][]*Font
}

// first returns the font that most text is drawn in.
func (f Fonts) first() *Font {
	return cmp.Or(cmp.Or(f.ByLanguage[""]...), cmp.Or(f.All...), goFonts[0])
}

func (f Fonts) equal(other Fonts) bool {
	return slices.Equal(f.All, other.All) && maps.EqualFunc(f.ByLanguage, other.ByLanguage, slices.Equal)
}

func (f Fonts) clone() Fonts {
	byLanguage := maps.Clone(f.ByLanguage)
	for key, fonts := range byLanguage {
		byLanguage[key] = slices.Clone(fonts)
	}
	return Fonts{slices.Clone(f.All), byLanguage}
}

// serving returns the fonts that serve a language, best first. Those for it
// in another script come last, since a wrong shape is better than none.
func (f Fonts) serving(language string) (list []*Font) {
	var kin []string
	for key := range f.ByLanguage {
		if lang.Of(key).IsKin(lang.Of(language)) || lang.SameName(key, language) {
			kin = append(kin, key)
		}
	}
	slices.Sort(kin)
	serving := lang.Match(language, kin)
	for _, key := range serving {
		list = append(list, f.ByLanguage[key]...)
	}
	list = append(append(list, f.All...), goFonts...)
	for _, key := range kin {
		if !slices.Contains(serving, key) {
			list = append(list, f.ByLanguage[key]...)
		}
	}
	return slices.DeleteFunc(list, func(f *Font) bool { return f == nil })
}
