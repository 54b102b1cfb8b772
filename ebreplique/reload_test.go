package ebreplique

import (
	"testing"

	"github.com/ebreplique/replique/internal/testing/playtest"
)

func TestHalfWrittenScriptEndsNoDialogue(t *testing.T) {
	whole := "Ida: Good morning.\nTom: The ferry is late again.\nIda: Then we walk."
	for name, half := range map[string]string{
		"empty":        "",
		"node cut out": ":= other\nBob: Unrelated.\n---\n",
		"cut short":    node("Ida: Good morning.", ">> wave()"),
	} {
		t.Run(name, func(t *testing.T) {
			g := startedGame(t, whole)
			g.expect("Good morning.")
			g.next("The ferry is late again.")
			token := g.main.Token()
			write := func() {
				g.source.ReloadFrom(playtest.Folder("main.rep", half), ".")
				_, _ = g.source.Wait()
				g.expect("!edit-ends-dialogue")
			}
			write()
			g.expect()
			g.edit(whole + " Quickly!")
			g.expect()
			equal(t, g.main.Token(), token)

			// If it was meant, it takes effect when the dialogue is over.
			write()
			g.next("Then we walk. Quickly!")
			g.next("completed")
			g.expect()
			equal(t, g.putOff.project, nil)
			g.main.Start("start")
			g.Update()
			g.Advance(g.main.Token())
			g.Update()
			equal(t, g.main.Running(), false)
		})
	}
}

func TestRunnerFollowsAScriptThatIsMovedLive(t *testing.T) {
	g := startedGame(t, "one", "two")
	g.expect("one")
	g.source.ReloadFrom(playtest.Folder("town/gate.rep", node("one", "two")), ".")
	_, _ = g.source.Wait()
	g.expect()
	equal(t, g.main.Key()+" "+g.main.File(), "town/gate.rep town/gate.rep")
	g.main.Restart("")
	g.expect("stopped", "one")
}

func TestScriptThatWouldNotShipIsLogged(t *testing.T) {
	g := loadedGame(t, "main.rep", node("one"), "what?.rep", node("two"))
	equal(t, g.logged("unshippable-name"), 1)
}
