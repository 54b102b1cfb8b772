package main

import (
	_ "embed"
	"log/slog"
	"slices"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
)

// The built-in fonts cover French and Russian. fonts/subset.sh makes these two.
var (
	//go:embed fonts/japanese.ttf
	japanese []byte
	//go:embed fonts/arabic.ttf
	arabic []byte
)

func languageFonts() map[string][]*ui.Font {
	fonts := map[string][]*ui.Font{}
	for language, file := range map[string][]byte{"ja": japanese, "ar": arabic} {
		font, err := ui.ParseFont(file)
		if err != nil {
			panic(err)
		}
		fonts[language] = []*ui.Font{font}
	}
	return fonts
}

// nextLanguage is all that switching takes: the box, the bubbles and the captions follow, even in the middle of a line.
func (g *game) nextLanguage() {
	if project := g.talk.Project(); project != nil {
		all := project.Languages()
		next := all[(slices.Index(all, g.talk.Language())+1)%len(all)]
		g.talk.SetLanguage(next)
		if err := storedLanguage.Write([]byte(next)); err != nil {
			slog.Warn("the language will not be remembered", "error", err)
		}
	}
}

func restoreLanguage(talk *ebreplique.Plugin) {
	if language, err := storedLanguage.Read(); err == nil {
		talk.SetLanguage(string(language))
	}
}
