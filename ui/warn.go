package ui

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
)

// warned holds what has been logged, so that nothing is logged twice.
var warned = map[[2]string]bool{}

// mostWarnings keeps a whole language with no font from flooding the log.
const mostWarnings = 500

func isNewWarning(kind, subject string) bool {
	key := [2]string{kind, subject}
	if warned[key] || len(warned) >= mostWarnings {
		return false
	}
	warned[key] = true
	return true
}

func warnMissingGlyph(log *slog.Logger, r rune, language string) {
	if isNewWarning("glyph", string(r)) {
		log.Warn("ebreplique: no font has this character: add one that does to Theme.Fonts",
			"character", fmt.Sprintf("%#U", r), "language", language)
	}
}

// warnUnknown reports a name in a markup that the theme's field of that name lacks.
func warnUnknown[V any](log *slog.Logger, markup, name, field string, known map[string]V) {
	if isNewWarning(markup, name) {
		hint := diag.DidYouMean(name, slices.Sorted(maps.Keys(known)))
		log.Warn(fmt.Sprintf("ebreplique: unknown %s `%s`: add it to Theme.%s%s", markup, name, field, hint))
	}
}
