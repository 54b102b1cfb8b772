package locale

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/po"
)

// pseudo makes up a translation, which shows what a real one would break.
// Its wordings keep the scripts' language, so that they have its fonts and its plural rules.
func (l *Locale) pseudo(tag string) (*program.Program, error) {
	region := lang.Of(tag).Pseudo()
	disguise, language := mirrored, lang.Of(l.Base.Language).InRegion(region)
	if region == lang.Accented {
		disguise = accented
	}
	targets := l.Targets()
	var texts []compile.Translated
	terms := map[string]value.Dict{}
	add := func(id string, to *Target, pc int32) {
		text := targets.Parse(&po.Entry{Text: to.Source}, to)
		if to.Source == "" || text.IsBroken() {
			return
		}
		text.Text = disguised(text.Text, disguise, region == lang.Accented && !to.IsName() && targets.IsTrimmed(to))
		texts = append(texts, compile.Translated{PC: pc, Speaker: to.name, ID: id, Language: language, Text: text.Text, Source: text.Report.File})
		if to.IsName() {
			terms[to.name], _ = text.forms()
		}
	}
	for _, line := range Lines(l.Base) {
		add(line.ID, targets.lines[line.ID], line.PC)
	}
	for _, speaker := range l.Base.Speakers {
		add(SpeakerContext, targets.name(NameKey(SpeakerContext, speaker)), program.None)
	}
	return l.compile(tag, texts, terms)
}

// disguised changes the words of a text. Brackets around it show where a box cuts it short.
func disguised(text tree.Text, disguise func(string) string, bracketed bool) tree.Text {
	rich := text.Rich
	if rich == nil {
		rich = &tree.Rich{Parts: []tree.Part{{Plain: text.Source}}}
	}
	for i := range rich.Parts {
		rich.Parts[i].Plain = disguise(rich.Parts[i].Plain)
		disguiseForms(rich.Parts[i].Expr, disguise)
	}
	if bracketed {
		rich.Parts = slices.Concat([]tree.Part{{Plain: "["}}, rich.Parts, []tree.Part{{Plain: "]"}})
		for i := range rich.Markup {
			rich.Markup[i].From++
			rich.Markup[i].To++
		}
	}
	return tree.Text{Source: text.Source, Rich: rich}
}

func disguiseForms(e tree.Expr, disguise func(string) string) {
	if _, forms := compile.Chooser(e); forms != nil {
		for i, entry := range forms.Entries {
			disguiseForms(entry.Value, disguise)
			if word, isWord := tree.Word(entry.Value); isWord {
				forms.Entries[i].Value = &tree.Literal{Value: value.String(disguise(word))}
			}
		}
	}
}

// The Go fonts have all of these. Each vowel is doubled, which makes English about a third longer, as German is.
var accents = strings.NewReplacer(strings.Fields(`a àá e èé i ìí o òö u ùü y ýÿ A Åå E Éé I Îî O Öö U Ûû
	c ç d đ g ğ h ĥ j ĵ k ķ l ł n ñ r ř s š t ţ w ŵ z ž C Ç D Đ G Ğ H Ĥ J Ĵ K Ķ L Ł N Ñ R Ř S Š T Ţ W Ŵ Y Ý Z Ž`)...)

// accented repeats every third letter of a script other than Latin.
func accented(text string) string {
	var out strings.Builder
	letters := 0
	for _, r := range accents.Replace(text) {
		out.WriteRune(r)
		if unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) {
			letters++
			if letters%3 == 0 {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

var word = regexp.MustCompile(`[\pL\pM'’]+`)

// mirrored puts Unicode's right-to-left override around each word, so that no other font is needed.
func mirrored(text string) string { return word.ReplaceAllString(text, "\u200F\u202E$0\u202C\u200F") }
