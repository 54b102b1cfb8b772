package lang

import "golang.org/x/text/feature/plural"

// x/text has the rules of CLDR 32. What follows brings them up to CLDR 49.

type rule func(number) string

// countMillions have a form for whole millions: "un million de pièces".
var countMillions = []string{"ca", "es", "fr", "gl", "it", "lld", "pt", "scn", "vec"}

// like returns the rule of a language that x/text has.
func like(rules *plural.Rules, name string) rule {
	return func(n number) string { return n.by(rules, Of(name)) }
}

var cardinals = map[string]rule{
	"he": hebrew, "is": endsInOne, "mk": endsInOne, "mt": maltese, "kw": cornish, "sgs": samogitian,
	"an": english, "bal": english, "ia": english, "ie": english, "lij": english, "lld": english,
	"mr": english, "sc": english, "scn": english, "vec": english,
	"bho": like(plural.Cardinal, "pa"), "csw": like(plural.Cardinal, "pa"),
	"doi": like(plural.Cardinal, "hi"), "kok": like(plural.Cardinal, "hi"), "pcm": like(plural.Cardinal, "hi"),
	"tg": like(plural.Cardinal, "hi"), "vi": like(plural.Cardinal, "hi"),
	"blo": like(plural.Cardinal, "ksh"), "cv": like(plural.Cardinal, "ksh"),
	"ceb": like(plural.Cardinal, "fil"), "sat": like(plural.Cardinal, "se"),
}

var english = like(plural.Cardinal, "en")

var ordinals = map[string]rule{
	"gd": gaelicRank, "kw": cornishRank, "bal": like(plural.Ordinal, "fr"), "kok": like(plural.Ordinal, "mr"),
	"lld": like(plural.Ordinal, "it"), "sc": like(plural.Ordinal, "it"), "vec": like(plural.Ordinal, "it"),
	"af": afrikaansRank, "bg": bulgarianRank, "blo": aniiRank, "es": spanishRank, "lij": ligurianRank, "scn": ligurianRank,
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

func samogitian(n number) string {
	switch {
	case !n.isWhole():
		return many
	case n.is(2):
		return two
	case n.whole%10 == 0 || n.endsIn(11, 19):
		return other
	case n.whole%10 == 1:
		return one
	}
	return few
}

func afrikaansRank(n number) string {
	if n.endsIn(2, 19) {
		return few
	}
	return other
}

func aniiRank(n number) string {
	return [...]string{zero, one, few, few, few, few, few, other}[min(n.whole, 7)]
}

func bulgarianRank(n number) string {
	if n.endsIn(10, 19) {
		return other
	}
	return [...]string{other, one, two, few, few, other}[min(n.whole%10, 5)]
}

// spanishRank tells "1.er" and "3.er" from "2.º".
func spanishRank(n number) string {
	if last := n.whole % 10; n.isWhole() && (last == 1 || last == 3) && !n.endsIn(11, 11) {
		return one
	}
	return other
}

func ligurianRank(n number) string {
	if n.is(8, 11) || n.isWhole() && (n.whole/10 == 8 || n.whole/100 == 8) {
		return many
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
