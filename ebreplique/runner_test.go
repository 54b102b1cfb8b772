package ebreplique

import (
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/internal/testing/playtest"
)

func TestQueuesHoldOneUpdateAndReadingConsumesNothing(t *testing.T) {
	g := startedGame(t, ">> ring()", "Ada: One.", "-> A", "-> B", "    Two.")
	g.Command("ring", func() {})
	g.expect(">>ring", "One.")
	kept := slices.Collect(g.Lines())
	equal(t, len(slices.Collect(g.Lines())), 1)
	equal(t, slices.Collect(g.Commands())[0].Runner, g.main)
	g.expect()
	g.next("->A->B")
	g.Select(slices.Collect(g.Choices())[0].Token, 1)
	g.expect("Two.")
	g.next("completed")
	equal(t, slices.Collect(g.Finished())[0].Runner, g.main)
	equal(t, kept[0].Speaker+kept[0].Text, "AdaOne.")
	equal(t, g.main.Running(), false)
}

func TestATokenAnswersOnce(t *testing.T) {
	g := startedGame(t, "One.", "Two.", "Three.")
	g.expect("One.")
	token := g.main.Token()
	equal(t, token.Runner(), g.main)
	g.Advance(token)
	g.Advance(token)
	g.expect("Two.")
	equal(t, token.Valid(), false)
	g.Advance(Token{})
	g.Select(token, 0)
	g.expect()
	equal(t, g.logged("stale-token"), 3)

	second := g.main.Token()
	g.main.Restart("")
	g.Advance(second)
	g.expect("stopped", "One.")
	equal(t, g.logged("stale-token"), 4)
}

func TestAnAnswerThatAStopOvertakesIsDroppedQuietly(t *testing.T) {
	g := startedGame(t, "One.", "Two.")
	g.expect("One.")
	g.Advance(g.main.Token())
	g.main.Restart("")
	g.expect("stopped", "One.")
	equal(t, g.logged("stale-token"), 0)
}

func TestATokenIsNoGoodToAnotherPlugin(t *testing.T) {
	g, other := startedGame(t, "One.", "Two."), startedGame(t, "Other.")
	g.expect("One.")
	other.Advance(g.main.Token())
	other.expect("Other.")
	equal(t, g.main.Token().Valid(), true)
	equal(t, other.logged("stale-token"), 1)
}

func TestARefusalKeepsTheToken(t *testing.T) {
	g := startedGame(t, "One.", "-> A [if false]", "-> B")
	g.expect("One.")
	g.Select(g.main.Token(), 0)
	g.main.Start("")
	g.expect("!still-running", "!wrong-answer")
	g.next("->A->B")
	token := g.main.Token()
	g.Advance(token)
	g.Select(token, 0)
	g.Select(token, 2)
	g.Select(token, 1)
	g.expect("!wrong-answer", "!choice-not-available", "!choice-out-of-range", "completed")
}

func TestAnErrorEndsTheDialogueAndFreesTheRunner(t *testing.T) {
	g := startedGame(t, "One.", "[$gold]")
	g.expect("One.")
	g.next("!!unknown-variable", "failed")
	equal(t, g.failure().File, "main.rep")
	equal(t, g.failure().Line, 3)
	equal(t, g.logged("main.rep:3: unknown-variable"), 1)
	g.main.Start("begin")
	g.main.Start("start")
	g.expect("!!unknown-node", "failed", "One.")
}

func TestStartsArePendingUntilTheProjectLoads(t *testing.T) {
	g, finish := loadingGame(t, "main.rep", node("One.")+":= other\nOther.\n---\n")
	dropped := g.Attach(nil, "main.rep", nil)
	g.main.Start("start")
	dropped.Start("start")
	g.expect()
	g.main.Start("other")
	dropped.Detach()
	g.expect("stopped")
	equal(t, g.main.Running(), true)
	finish()
	g.expect("Other.")
	dropped.Start("")
	g.expect("!!runner-closed", "failed")
}

func TestABrokenScriptFailsItsPendingStartWithTheReport(t *testing.T) {
	g, finish := loadingGame(t, "main.rep", node("=> nowhere"), "good.rep", node("Fine."))
	g.main.Start("")
	g.Attach(nil, "good.rep", nil).Start("")
	finish()
	g.expect("!broken-script", "!!broken-script", "failed", "Fine.")
	equal(t, strings.Contains(g.failure().Error(), "main.rep:2:1"), true)
}

func TestAMissingFolderFailsEveryStart(t *testing.T) {
	g := gameOn(t, playtest.Folder(), "main.rep")
	g.source = assets.Load(playtest.Folder(), "absent")
	code := string(coded(g.Wait()).Code)
	g.main.Start("")
	g.expect("!"+code, "!!"+code, "failed")
	g.main.Start("")
	g.expect("!!"+code, "failed")
}

func TestStoppingCancelsTheWaitAndEndsOnce(t *testing.T) {
	g := startedGame(t, ">> await walk()", "There.")
	var token Token
	cancels := 0
	g.Command("walk", func(call Call) Flow {
		token = call.Token
		call.OnCancel(func() { cancels++ })
		return Blocking
	})
	g.expect(">>walk")
	current, _ := g.main.Current()
	equal(t, current.Token, token)
	g.main.Stop()
	g.main.Stop()
	equal(t, cancels, 0)
	g.Advance(token)
	g.expect("stopped")
	equal(t, cancels, 1)

	g.main.Start("")
	g.expect(">>walk")
	g.next("There.")
	g.main.Detach()
	g.expect("stopped")
	equal(t, cancels, 1)
}

func TestRunnersKeepTheirOwnVariables(t *testing.T) {
	g := loadedGame(t, "main.rep", node("[let $n += 1]", "[$n]"), "replique.toml", "[runner_variables]\nn = 0")
	other := g.Attach("guard", "main.rep", nil)
	g.main.Start("")
	g.expect("1")
	g.main.Restart("")
	other.Start("")
	g.expect("stopped", "2", "1")
	equal(t, g.RunnersOf("guard")[0], other)
	g.AddSubject(RepliqueSubject{Name: "Guard", Entity: "guard"})
	g.RemoveEntity("guard")
	g.expect("stopped")
	equal(t, len(g.entities)+len(g.subjects), 0)
	equal(t, len(slices.Collect(g.Runners())), 1)
}

func TestPausingHoldsRequestsAndEmptiesTheQueues(t *testing.T) {
	g := startedGame(t, "One.", ">> menu()", "Two.")
	g.Command("menu", func() { g.SetPaused(true) })
	g.expect("One.")
	g.SetPaused(true)
	g.next()
	g.expect()
	g.SetPaused(false)
	g.expect(">>menu")
	g.expect()
	g.SetPaused(false)
	g.expect("Two.")
}

func TestFastForwardRunsCommandsAndStopsAtChoices(t *testing.T) {
	g := startedGame(t, ">> await walk(1)", "One.", ">> await walk(2)", "Two.", "-> A", "-> B", "Three.", ">> await walk(3)", "Four.")
	var told []string
	g.Command("walk", func(call Call, n int) Flow {
		if call.Skipping {
			told = append(told, "skipping")
		}
		call.OnCancel(func() { told = append(told, "cancel") })
		if n == 2 {
			call.OnSkip(func() { told = append(told, "skip") })
		}
		return Blocking
	})
	g.expect(">>walk")
	g.main.FastForward()
	g.expect(">>walk", "clear dialog", "->A->B")
	equal(t, strings.Join(told, " "), "cancel skipping skip")
	g.main.FastForward()
	g.expect()
	g.Select(g.main.Token(), 0)
	g.expect("Three.")
	g.main.FastForward()
	g.expect(">>walk", "completed")

	g.main.Start("")
	g.main.FastForward()
	g.expect(">>walk", ">>walk", "clear dialog", "->A->B")
}

func TestShowingAStopAgain(t *testing.T) {
	g := startedGame(t, "One.", ">> await walk()")
	cancels := 0
	g.Command("walk", func(call Call) Flow {
		call.OnCancel(func() { cancels++ })
		return Blocking
	})
	g.expect("One.")
	token := g.main.Token()
	g.main.showAgain(Translated, true)
	g.expect("One. (translated)")
	equal(t, token.Valid(), true)
	g.main.showAgain(Loaded, false)
	g.expect("One. (loaded)")
	equal(t, token.Valid(), false)

	g.next(">>walk")
	g.main.showAgain(Reloaded, true)
	g.expect("stage^One. (reloaded)")
	g.main.showAgain(Loaded, false)
	g.expect("stage^One. (loaded)", ">>walk (loaded)")
	g.main.core.Stop()
	g.main.showAgain(Loaded, false)
	g.expect("stopped (loaded)")
	equal(t, cancels, 2)
}
