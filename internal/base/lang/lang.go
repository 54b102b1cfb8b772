// Package lang knows what differs between languages: which of them can stand in
// for another, how they count, and how they write numbers. Text, fonts and
// voice all choose their language here, so that they agree.
package lang

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

// Language is a language as a project, a system or a browser names it.
type Language struct {
	Tag language.Tag
	// base is "" if the name is no language. script is the likely one, if the name gives none.
	base, script string
	// region is "" unless the name gives one.
	region string
	// more holds the variants and extensions, such as valencia.
	more  string
	signs *signs
}

var known sync.Map

// Of reads a BCP 47 tag, such as pt-BR, or the name of a system's locale, such as pt_BR.UTF-8 or sr_RS@latin.
func Of(name string) *Language {
	l, found := known.Load(name)
	if !found {
		l, _ = known.LoadOrStore(strings.Clone(name), parse(name))
	}
	return l.(*Language)
}

// scriptModifiers are those that follow the @ of a system's locale.
var scriptModifiers = map[string]string{"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"}

func parse(name string) *Language {
	name, modifier, _ := strings.Cut(strings.TrimSpace(name), "@")
	name, encoding, _ := strings.Cut(name, ".")
	tag, err := language.All.Parse(name)
	if err != nil || tag == language.Und || strings.ContainsAny(encoding+modifier, `./\`) {
		return &Language{signs: usualSigns}
	}
	if script, err := language.ParseScript(scriptModifiers[modifier]); err == nil {
		tag, _ = language.Compose(tag, script)
	}
	base, _, region := tag.Raw()
	if base.String() == "no" { // Norwegian, to a system, is its commoner written form
		base = language.MustParseBase("nb")
		tag, _ = language.Compose(tag, base)
	}
	script, _ := tag.Script()
	l := &Language{Tag: tag, base: base.String(), script: script.String()}
	if region != (language.Region{}) {
		l.region = region.String()
	}
	for _, variant := range tag.Variants() {
		l.more += "-" + variant.String()
	}
	for _, extension := range tag.Extensions() {
		l.more += "-" + extension.String()
	}
	l.signs = l.findSigns()
	return l
}

// SameName compares names of languages, or of their files. It lets pt_BR, as gettext spells it, stand for pt-BR.
func SameName(a, b string) bool { return strings.EqualFold(GettextName(a), GettextName(b)) }

// GettextName spells a tag as gettext does.
func GettextName(tag string) string { return strings.ReplaceAll(tag, "-", "_") }

// IsKin reports whether two are the same language, in any script.
func (l *Language) IsKin(other *Language) bool { return l.base != "" && l.base == other.base }

// Serves reports whether two are the same language in the same script, so that a reader of one can read the other.
func (l *Language) Serves(other *Language) bool { return l.IsKin(other) && l.script == other.script }

// Covers reports whether l is the other, or a wider form of it: pt covers pt-BR, and es-419 covers es-MX.
func (l *Language) Covers(other *Language) bool {
	if !l.Serves(other) || !strings.HasPrefix(other.more+"-", l.more+"-") {
		return false
	}
	_, _, wide := l.Tag.Raw()
	_, _, narrow := other.Tag.Raw()
	return l.region == "" || l.region == other.region || other.region != "" && wide.Contains(narrow)
}

// Match returns the name that serves a wanted language best, and then the wider
// ones that it falls back to. It returns none if no name serves.
//
//	zh-TW  among zh, zh-Hant     gives  zh-Hant
//	pt     among pt-PT, pt-BR    gives  pt-BR
//	es-MX  among es, es-419      gives  es-419, es
//	da     among nb              gives  none, though x/text's matcher alone would take it
func Match(wanted string, names []string) []string {
	var serving []string
	for _, name := range names {
		if Of(name).Serves(Of(wanted)) || SameName(name, wanted) {
			serving = append(serving, name)
		}
	}
	if len(serving) < 2 {
		return serving
	}
	best := serving[nearest(wanted, serving)]
	wider := slices.DeleteFunc(serving, func(name string) bool { return SameName(name, best) || !Of(name).Covers(Of(best)) })
	slices.SortStableFunc(wider, func(a, b string) int { return cmp.Compare(Of(b).narrowness(), Of(a).narrowness()) })
	return slices.Insert(wider, 0, best)
}

func nearest(wanted string, names []string) int {
	if i := slices.IndexFunc(names, func(name string) bool { return SameName(name, wanted) }); i >= 0 {
		return i
	}
	tags := make([]language.Tag, len(names))
	for i, name := range names {
		tags[i] = Of(name).Tag
	}
	_, i, _ := language.NewMatcher(tags).Match(Of(wanted).Tag)
	if Of(names[i]).Covers(Of(wanted)) {
		return i
	}
	// To the matcher pt and pt-BR are equally far from pt-PT, but a project that has both means pt for all the rest.
	region, _ := tags[i].Region()
	for j, name := range names {
		if likely, _ := tags[j].Region(); likely == region && Of(name).Covers(Of(wanted)) {
			return j
		}
	}
	return i
}

// narrowness grows from a whole language, through a part of the world and a country, to a variant.
func (l *Language) narrowness() int {
	_, _, region := l.Tag.Raw()
	switch {
	case l.region == "":
		return len(l.more)
	case region.IsGroup():
		return len(l.more) + 1
	}
	return len(l.more) + 2
}

// The pseudo-languages are the regions that Android and Chrome use for them, in any language.
const (
	// Accented is longer than the scripts' text, and has accents.
	Accented = "XA"
	// Mirrored runs from right to left.
	Mirrored = "XB"
)

// Pseudo returns [Accented] or [Mirrored] for a pseudo-language, and otherwise "".
func (l *Language) Pseudo() string {
	if l.region == Accented || l.region == Mirrored {
		return l.region
	}
	return ""
}

// InRegion returns the language's tag with another region, and the same script.
func (l *Language) InRegion(region string) string {
	if tag := l.base + "-" + region; Of(tag).script == l.script {
		return tag
	}
	return l.base + "-" + l.script + "-" + region
}
