package layout

import (
	"slices"

	shaping "github.com/go-text/typesetting/language"
	"golang.org/x/text/language"
	classes "golang.org/x/text/unicode/bidi"

	"github.com/ebreplique/replique/internal/base/lang"
)

// tongue is what layout needs to know of a language. Its zero value is that of a text with none.
type tongue struct {
	name    string
	shaping shaping.Language
	// rightToLeft means nothing unless the language has a known script.
	hasScript, rightToLeft bool
}

var rightToLeftScripts = []string{"Arab", "Aran", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm", "Rohg", "Mand", "Samr"}

func tongueOf(name string) tongue {
	l := lang.Of(name)
	script, confidence := l.Tag.Script()
	return tongue{
		name:        name,
		shaping:     shaping.NewLanguage(name),
		hasScript:   l.Tag != language.Und && confidence != language.No,
		rightToLeft: slices.Contains(rightToLeftScripts, script.String()) || l.Pseudo() == lang.Mirrored,
	}
}

// RightToLeft gives the text's base direction: its language's or, if that is
// not known, its first letter's.
func (t *Text) RightToLeft() bool { return tongueOf(t.Language).runsRightToLeft(t.Shown) }

func (t tongue) runsRightToLeft(text string) bool {
	if t.hasScript {
		return t.rightToLeft
	}
	for _, r := range text {
		switch classOf(r) {
		case classes.L:
			return false
		case classes.R, classes.AL:
			return true
		}
	}
	return false
}
