package dialogue

import (
	"strconv"

	"github.com/ebreplique/replique/internal/code/program"
)

// Variants tells which branches a line took, in the script's text and in its
// translation. Each is numbered from 1, and is 0 for a text with no conditions.
type Variants struct{ Script, Shown uint16 }

// Recording returns what, besides its id, names the line's clip in a language: the
// speaker, if the line computes or inherits one, and the variant, if its text in that language
// has conditions. The first call for a language reads its files, so make it outside a frame.
func (l Line) Recording(language string) (actor, variant string) {
	bySpeaker, number := program.Recording(program.Origin(l.Origin), language, l.Variants.Script, l.Variants.Shown)
	if bySpeaker {
		actor = l.Speaker
	}
	if number > 0 {
		variant = strconv.Itoa(int(number))
	}
	return actor, variant
}
