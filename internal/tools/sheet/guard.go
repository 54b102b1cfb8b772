package sheet

import (
	"regexp"
	"strings"
	"unicode"
)

// guard starts a cell that a spreadsheet would otherwise run as a formula, or
// respell as a number, a time, a date or a truth value.
const guard = "'"

var converted = regexp.MustCompile(`(?i)^(true|false|[(\p{Sc}.]*\d[\d\s.,:/%\p{Sc})e+-]*([ap]m?)?|` +
	`(\d+[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]\d[\d ,-]*|\d+[ -](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)$`)

// needsGuard looks past guards, so that a text that starts with one comes back too.
func needsGuard(cell string) bool {
	const longestConverted = 32
	cell = strings.TrimSpace(strings.TrimLeftFunc(cell, func(r rune) bool { return string(r) == guard || unicode.IsSpace(r) }))
	switch {
	case cell == "":
		return false
	case strings.IndexByte("=+-@", cell[0]) >= 0 || failed(cell):
		return true
	}
	return len(cell) <= longestConverted && (len(cell) <= len("false") || strings.ContainsAny(cell, "0123456789")) && converted.MatchString(cell)
}

var formulaError = regexp.MustCompile(`^(#[¡¿]?[\p{Lu}/0]+[!?]|#(N/[ABD]|NV|Н/Д)|Err:\d{3})$`)

// failed reports whether a cell holds what a spreadsheet shows for a bad formula, such as #NAME?, or for a look-up that finds nothing, #N/A.
func failed(cell string) bool {
	return (strings.HasPrefix(cell, "#") || strings.HasPrefix(cell, "Err:")) && formulaError.MatchString(cell)
}

func isGuarded(cell string) bool {
	return strings.HasPrefix(strings.TrimSpace(cell), guard) && needsGuard(cell)
}

func unguarded(cell string) string {
	if isGuarded(cell) {
		return strings.Replace(cell, guard, "", 1)
	}
	return cell
}
