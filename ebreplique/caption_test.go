package ebreplique

import (
	"fmt"
	"testing"

	"github.com/ebreplique/replique/dialogue"
)

func TestDescribeGivesTodaysWordsAndChangesNothing(t *testing.T) {
	g := startedGame(t, "Ida: That is [price()] coins, stranger.", "-> Pay", "-> Leave")
	g.Function("price", func() int { return 5 })
	g.expect("That is 5 coins, stranger.")
	atLine := g.saved()
	g.next("->Pay->Leave")
	atChoices := g.saved()
	g.main.Stop()

	patched := loadedGame(t, "main.rep", node("Ida: #id:fare That is [price()] coins, friend.", "-> Pay", "-> Leave"),
		"replique.toml", "[languages]\ntranslations = [\"fr\"]",
		"locale/fr.po", "msgctxt \"fare\"\nmsgid \"That is [price()] coins, friend.\"\nmsgstr \"[price()] sous.\"\n\nmsgctxt \"speaker\"\nmsgid \"Ida\"\nmsgstr \"Ide\"\n")
	describe := func(data []byte) string {
		captions, err := patched.Describe(data)
		equal(t, err, nil)
		return fmt.Sprint(captions)
	}
	before := patched.saved()
	equal(t, describe(atLine), "[{main.rep Ida Ida That is 5 coins, friend.}]")
	equal(t, describe(g.saved()), "[]")
	patched.SetLanguage("fr")
	equal(t, patched.Wait(), nil)
	patched.expect()
	equal(t, describe(atChoices), "[{main.rep Ida Ide 5 sous.}]")
	equal(t, string(patched.saved()), string(before))

	_, err := patched.Describe(atLine[1:])
	equal(t, coded(err).Code, dialogue.CodeInvalidSave)
	early, _ := loadingGame(t, "main.rep", node())
	_, err = early.Describe(atLine)
	equal(t, coded(err).Code, dialogue.CodeNotLoaded)
}

func TestCaptionJoinsAppendedLines(t *testing.T) {
	g := rumorGame(t, `say "One,"`, `add "two."`)
	g.Update()
	g.next("two.")
	captions, _ := g.Describe(g.saved())
	equal(t, captions[0].Text, "One, two.")
}
