package locale

import (
	"maps"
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
		if !to.IsName() || id == SpeakerContext {
			texts = append(texts, compile.Translated{PC: pc, Speaker: to.name, ID: id, Language: language, Text: text.Text, Source: text.Report.File})
		}
		if to.IsName() {
			terms[to.name], _ = text.forms()
		}
	}
	for _, line := range Lines(l.Base) {
		add(line.ID, targets.lines[line.ID], line.PC)
	}
	for _, key := range l.knownNames() {
		add(key.Context, targets.name(key), program.None)
	}
	return l.compile(tag, texts, terms)
}

// knownNames returns the speakers and the terms that a game can tell of, some of them twice.
// It takes the scripts' trees to find the rest, so those are known only once story.pot lists them.
func (l *Locale) knownNames() []po.Key {
	keys := l.ReadTemplate().names
	for _, speaker := range slices.AppendSeq(slices.Clone(l.Base.Speakers), maps.Keys(l.Schema.Speakers)) {
		keys = append(keys, NameKey(SpeakerContext, speaker))
	}
	for _, term := range l.Schema.Terms {
		keys = append(keys, NameKey(TermContext, term))
	}
	return keys
}

// disguised changes the words of a text. Brackets around it show where a box cuts it short.
func disguised(text tree.Text, disguise func(string) string, bracketed bool) tree.Text {
	rich := richOf(text)
	for i := range rich.Parts {
		rich.Parts[i].Plain = disguise(rich.Parts[i].Plain)
		if _, forms := compile.Chooser(rich.Parts[i].Expr); forms != nil && rich.Parts[i].Fork == tree.NoFork {
			disguisedForms(rich.Parts[i].Expr, disguise)
		}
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

// disguisedForms changes the words that an inserted expression writes out: those that it chooses among, or joins with +.
func disguisedForms(e tree.Expr, disguise func(string) string) tree.Expr {
	if word, isWord := tree.Word(e); isWord {
		return &tree.Literal{Value: value.String(disguise(word))}
	}
	if sum, isBinary := e.(*tree.Binary); isBinary && sum.Op == value.Add {
		sum.Left, sum.Right = disguisedForms(sum.Left, disguise), disguisedForms(sum.Right, disguise)
	}
	if _, forms := compile.Chooser(e); forms != nil {
		for i, entry := range forms.Entries {
			forms.Entries[i].Value = disguisedForms(entry.Value, disguise)
		}
	}
	return e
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
