package translation

import (
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/tools/texts"
)

// Progress counts a translation's entries, speakers' names and terms included, and the words of their source.
type Progress struct {
	Language string `json:"language"`
	Lines    int    `json:"lines"`
	Words    int    `json:"words"`
	// Translated entries are shown. Stale ones wait for a review, and Broken ones for a mend.
	Translated int `json:"translated"`
	Stale      int `json:"stale"`
	Broken     int `json:"broken"`
	// ToCheck counts the translated entries that ask for a look.
	ToCheck int `json:"to_check,omitempty"`
	// WordsLeft counts the words of all but the translated.
	WordsLeft int `json:"words_left"`
}

// Progress returns that of the scripts' own language, then of each translation.
func (u *Update) Progress() []Progress {
	var words []int
	whole := Progress{Language: u.locale.Base.Language}
	for _, e := range current(u.template) {
		words = append(words, texts.CountWords(locale.ParseSource(e.Source)))
		whole.Lines++
		whole.Words += words[len(words)-1]
	}
	list := []Progress{whole}
	list[0].Translated = whole.Lines
	for _, t := range u.Translations {
		p := whole
		p.Language, p.WordsLeft = t.Language, whole.Words
		for i, e := range current(t.entries) {
			switch {
			case !e.IsTranslated():
			case e.IsFuzzy():
				p.Stale++
			case t.hasErrors(e):
				p.Broken++
			default:
				p.Translated++
				p.WordsLeft -= words[i]
				if needsLook(e) {
					p.ToCheck++
				}
			}
		}
		list = append(list, p)
	}
	return list
}

func (t *Translation) hasErrors(e *po.Entry) bool {
	text := t.update.targets.Parse(e, t.update.targets.Of(e))
	return text.IsBroken()
}
