package lang

import (
	"cmp"
	"strings"
)

// signs is how a language writes a number in Latin digits.
type signs struct {
	point, group string
	// least is the fewest digits that are grouped, and higher the size of each group before the last three digits.
	least, higher int
	// languages lists those that write so.
	languages string
}

// allSigns is from CLDR 48. x/text's number package has an older table, and would add 90 kB to each game's download.
// French is given the usual no-break space, since few fonts have its narrow one.
var allSigns = []signs{
	{",", ".", 4, 3, "az bs ca da de el eu fo fy gl hr id is jv kl ku lb ln lo lu mk nl ps pt rn ro rw sc sg sr su tr vi wo"},
	{",", ".", 5, 3, "es ia it sl"},
	{",", "\u00a0", 4, 3, "af br cs cv eo ff fi fr kk ky lt nb nn oc os rm ru se sk sv tg tk tt uk uz de-AT en-ZA"},
	{",", "\u00a0", 5, 3, "be bg et hu hy ie ka lv pl sq pt-PT"},
	{".", ",", 4, 2, "as bn dz gu hi ml mr ne or pa sa ta te en-IN"},
	{".", "'", 4, 3, "de-CH de-LI"},
	{".", "'", 5, 3, "it-CH"},
	{".", "\u00a0", 4, 3, "ba xh"},
	{".", ",", 4, 3, "es-419 es-CU es-DO es-GT es-HN es-MX es-NI es-PA es-PE es-PR es-SV es-US"},
}

// usualSigns are those of English, and of every language that is not listed.
var usualSigns = &allSigns[len(allSigns)-1]

func signsOf(name string) *signs {
	for i := range allSigns {
		for listed := range strings.SplitSeq(allSigns[i].languages, " ") {
			if listed == name {
				return &allSigns[i]
			}
		}
	}
	return nil
}

func (l *Language) findSigns() *signs {
	return cmp.Or(signsOf(l.base+"-"+l.region), signsOf(l.base), usualSigns)
}

// Point returns the decimal sign.
func (l *Language) Point() string { return l.signs.point }

// Amount writes digits such as "-1234.5" with the language's decimal sign and grouping.
func (l *Language) Amount(digits string) string {
	unsigned := strings.TrimPrefix(digits, "-")
	whole, fraction, hasFraction := strings.Cut(unsigned, ".")
	if len(whole) >= l.signs.least {
		for at := len(whole) - 3; at > 0; at -= l.signs.higher {
			whole = whole[:at] + l.signs.group + whole[at:]
		}
	}
	if hasFraction {
		whole += l.signs.point + fraction
	}
	return digits[:len(digits)-len(unsigned)] + whole
}
