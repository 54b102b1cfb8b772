package lang

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
)

// Forms lists CLDR's plural forms, as a script's dict spells them.
var Forms = [...]string{zero, one, two, few, many, other}

const zero, one, two, few, many, other = "zero", "one", "two", "few", "many", "other"

var formNames = [...]string{plural.Other: other, plural.Zero: zero, plural.One: one, plural.Two: two, plural.Few: few, plural.Many: many}

// Cardinal returns the form that a count takes. The rules speak of the digits that the player sees, as in "-2.5".
func (l *Language) Cardinal(digits string) string {
	n := numberOf(digits)
	if n.isWhole() && n.whole > 0 && n.whole%1e6 == 0 && slices.Contains(countMillions, l.base) {
		return many
	}
	if rule := cardinals[l.base]; rule != nil {
		return rule(n)
	}
	return n.by(plural.Cardinal, l)
}

// Ordinal is [Language.Cardinal] for a rank.
func (l *Language) Ordinal(digits string) string {
	n := numberOf(digits)
	if rule := ordinals[l.base]; rule != nil {
		return rule(n)
	}
	return n.by(plural.Ordinal, l)
}

// number is what the rules look at. In 21.05 the whole part is 21, the fraction 5, and there are 2 places.
type number struct{ whole, fraction, places int }

func numberOf(digits string) number {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(digits, "-"), ".")
	return number{lastDigits(whole), lastDigits(fraction), len(fraction)}
}

// lastDigits keeps what the rules can tell apart: seven digits, and that there are more.
func lastDigits(digits string) int {
	if len(digits) > 7 {
		digits = "1" + digits[len(digits)-7:]
	}
	n, _ := strconv.Atoi(digits)
	return n
}

func (n number) isWhole() bool { return n.places == 0 }

func (n number) is(wholes ...int) bool { return n.isWhole() && slices.Contains(wholes, n.whole) }

// endsIn reports whether the last two digits of a whole number are from low to high.
func (n number) endsIn(low, high int) bool {
	return n.isWhole() && low <= n.whole%100 && n.whole%100 <= high
}

func (n number) by(rules *plural.Rules, l *Language) string {
	return formNames[rules.MatchPlural(l.Tag, n.whole, n.places, n.places, n.fraction, n.fraction)]
}

// x/text has the rules of CLDR 32. What follows brings them up to CLDR 48, for
// the languages whose rules have changed since, and most that have been added.

type rule func(number) string

// countMillions have a form for whole millions: "un million de pièces".
var countMillions = []string{"ca", "es", "fr", "it", "lld", "pt", "scn", "vec"}

// like returns the rule of a language that x/text has.
func like(rules *plural.Rules, name string) rule {
	return func(n number) string { return n.by(rules, Of(name)) }
}

var cardinals = map[string]rule{
	"he": hebrew, "is": endsInOne, "mk": endsInOne, "mt": maltese, "kw": cornish,
	"an": english, "bal": english, "ia": english, "ie": english, "lij": english, "lld": english,
	"mr": english, "sc": english, "scn": english, "vec": english,
	"bho": like(plural.Cardinal, "pa"), "csw": like(plural.Cardinal, "pa"),
	"doi": like(plural.Cardinal, "hi"), "kok": like(plural.Cardinal, "hi"), "pcm": like(plural.Cardinal, "hi"),
	"blo": like(plural.Cardinal, "ksh"), "cv": like(plural.Cardinal, "ksh"),
	"ceb": like(plural.Cardinal, "fil"), "sat": like(plural.Cardinal, "se"),
}

var english = like(plural.Cardinal, "en")

var ordinals = map[string]rule{
	"gd": gaelicRank, "kw": cornishRank, "bal": like(plural.Ordinal, "fr"), "kok": like(plural.Ordinal, "mr"),
	"lld": like(plural.Ordinal, "it"), "sc": like(plural.Ordinal, "it"), "vec": like(plural.Ordinal, "it"),
}

func hebrew(n number) string {
	switch {
	case n.is(1) || n.whole == 0 && !n.isWhole():
		return one
	case n.is(2):
		return two
	}
	return other
}

func endsInOne(n number) string {
	last := n.fraction
	if n.isWhole() {
		last = n.whole
	}
	if last%10 == 1 && last%100 != 11 {
		return one
	}
	return other
}

func maltese(n number) string {
	switch {
	case n.is(1):
		return one
	case n.is(2):
		return two
	case n.is(0) || n.endsIn(3, 10):
		return few
	case n.endsIn(11, 19):
		return many
	}
	return other
}

// cornish counts in scores.
func cornish(n number) string {
	thousands := n.whole % 100_000 / 1000
	switch {
	case !n.isWhole():
		return other
	case n.whole < 2:
		return Forms[n.whole]
	case n.whole%20 == 1:
		return many
	case n.whole%20 == 2, n.whole%1e6 == 100_000, n.whole%1000 == 0 && thousands > 0 && (thousands < 20 || thousands%20 == 0):
		return two
	case n.whole%20 == 3:
		return few
	}
	return other
}

func gaelicRank(n number) string {
	switch {
	case n.is(1, 11):
		return one
	case n.is(2, 12):
		return two
	case n.is(3, 13):
		return few
	}
	return other
}

func cornishRank(n number) string {
	switch {
	case n.endsIn(5, 5):
		return many
	case n.isWhole() && n.whole%20 >= 1 && n.whole%20 <= 4:
		return one
	}
	return other
}
