package ui

import (
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	imagefont "golang.org/x/image/font"

	"github.com/ebreplique/replique/ui/layout"
)

// Font is a font for a [Theme].
type Font = layout.Font

// ParseFont reads a TrueType or OpenType file, bitmap ones included, or the first font of a collection.
func ParseFont(file []byte) (*Font, error) { return layout.ParseFont(file) }

// FontOfFace returns a font that draws with an x/image face, such as bitmapfont.Face
// or basicfont.Face7x13, at its own size or a whole multiple of it.
func FontOfFace(face imagefont.Face) *Font { return layout.FontOfFace(face) }

// FontOfTextFace returns a font that draws as a text/v2 face does, and by default at its size.
// The face is a GoXFace or a GoTextFace, whose variations and features are not taken over.
// A MultiFace or a LimitedFace hides what it holds, so it is refused: list those faces in the theme instead.
func FontOfTextFace(face text.Face) (*Font, error) {
	switch face := face.(type) {
	case *text.GoXFace:
		return FontOfFace(face.UnsafeInternal()), nil
	case *text.GoTextFace:
		if face.Source == nil {
			return nil, errors.New("ui: the face has no Source")
		}
		if parsed, ok := face.Source.UnsafeInternal().(*font.Face); ok {
			return layout.FontOfData(parsed.Font, face.Size), nil
		}
	}
	return nil, fmt.Errorf("ui: a %T cannot be a font: give each GoTextFace or GoXFace that it was made of, and list them in Theme.Fonts", face)
}
