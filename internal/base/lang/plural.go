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

// NeededCardinals returns the forms that a text must give a count, to be right for everyday numbers.
func (l *Language) NeededCardinals() []string { return l.needed(l.Cardinal, "tg", "vi") }

// NeededOrdinals is [Language.NeededCardinals] for a rank.
func (l *Language) NeededOrdinals() []string { return l.needed(l.Ordinal, "es") }

// needed always has `other`, which stands in for the rest. That is enough in the
// languages given, whose further form serves only a few words, or only some ways to write a number.
func (l *Language) needed(form func(digits string) string, contentWithOther ...string) []string {
	const everyday = 1100
	if slices.Contains(contentWithOther, l.base) {
		return []string{other}
	}
	taken := map[string]bool{other: true}
	for n := range everyday {
		taken[form(strconv.Itoa(n))] = true
	}
	return slices.DeleteFunc(slices.Clone(Forms[:]), func(form string) bool { return !taken[form] })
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
