package builtin

import (
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/ebreplique/replique/internal/base/value"
)

// FormNames spells the CLDR plural forms as a script's dict does.
var FormNames = [...]string{
	plural.Other: "other", plural.Zero: "zero", plural.One: "one",
	plural.Two: "two", plural.Few: "few", plural.Many: "many",
}

// Plural returns the entry of forms that the number n takes in a language.
func Plural(rules *plural.Rules, lang language.Tag, n, forms value.Value) (value.Value, error) {
	if _, ok := n.AsNumber(); !ok {
		return value.Value{}, Expected("a number", n)
	}
	// The rules speak of the digits that the player sees.
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(n.String(), "-"), ".")
	f := lastDigits(fraction)
	return entryOrOther(forms, FormNames[rules.MatchPlural(lang, lastDigits(whole), len(fraction), len(fraction), f, f)])
}

// lastDigits keeps what the rules can tell apart: seven digits, and that there are more.
func lastDigits(digits string) int {
	if len(digits) > 7 {
		digits = "1" + digits[len(digits)-7:]
	}
	n, _ := strconv.Atoi(digits)
	return n
}
