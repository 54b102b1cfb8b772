package ebreplique

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestAnUpdateServesEndsStartsAnswersThenCommands(t *testing.T) {
	g := loadedGame(t, "main.rep", node("One.", "Two.")+":= rings\n>> ring()\nRung.\n---\n")
	g.Command("ring", func() {})
	stopped, ringer, starter := g.Attach(nil, "main.rep", nil), g.Attach(nil, "main.rep", nil), g.Attach(nil, "main.rep", nil)
	g.main.Start("")
	stopped.Start("")
	g.expect("One.", "One.")
	g.Advance(g.main.Token())
	ringer.Start("rings")
	starter.Start("")
	stopped.Stop()
	g.expect("stopped", "One.", "Two.", ">>ring", "Rung.")
}

func TestOnlyAnAwaitedBlockingCommandIsWaitedFor(t *testing.T) {
	g := startedGame(t, ">> await done()", ">> block()", ">> await early()", ">> await block()", "End.")
	g.Command("done", func() Flow { return Done })
	g.Command("block", func() Flow { return Blocking })
	g.Command("early", func(call Call) Flow {
		g.Advance(call.Token)
		return Blocking
	})
	g.expect(">>done", ">>block", ">>early", ">>block")
	equal(t, g.logged("main.rep:3: blocking-without-await"), 1)
	equal(t, g.logged("stale-token"), 0)
	g.expect()
	g.next("End.")
}

func TestACommandThatCannotRunIsSkipped(t *testing.T) {
	g := startedGame(t, ">> await fail()", ">> fial()", ">> fail(1)", "End.")
	broken := errors.New("out of ink")
	g.Command("fail", func() {})
	g.Command("fail", func() (Flow, error) { return Blocking, broken })
	g.expect(">>fail", "!command-failed", ">>fial", "!unknown-command", ">>fail", "!invalid-arguments", "End.")
	equal(t, errors.Is(g.failure(), broken), true)
	equal(t, g.failure().Line, 2)
	equal(t, strings.HasSuffix(slices.Collect(g.Errors())[1].Err.Message, "did you mean `fail`?"), true)
}

func TestRequestsFromCallbacksAreServedInTheSameUpdate(t *testing.T) {
	g := loadedGame(t, "main.rep", node(">> call_guard()", "Help!", ">> await leave()", "Unseen.", "---", ":= guard", "Coming.", "---", ":= away", "Gone."))
	g.Command("call_guard", func() { g.Attach(nil, "main.rep", nil).Start("guard") })
	cancelled := false
	g.Command("leave", func(call Call) Flow {
		call.Runner.Restart("away")
		call.OnCancel(func() { cancelled = true })
		return Blocking
	})
	g.main.Start("")
	g.expect(">>call_guard", "Help!", "Coming.")
	g.next(">>leave", "stopped", "Gone.")
	equal(t, cancelled, true)
}

func TestAFunctionMayStopOrDetachItsRunner(t *testing.T) {
	for _, end := range []func(*Runner){(*Runner).Stop, (*Runner).Detach} {
		g := startedGame(t, "One.", "[quit()]")
		g.Function("quit", func(r *Runner) int { end(r); return 1 })
		g.expect("One.")
		g.next("stopped")
		g.expect()
	}
}

func TestWorkFromACallbackWaitsForTheEndOfTheStep(t *testing.T) {
	g := startedGame(t, ">> note(ask())", ">> note(2)")
	var order []string
	g.Function("ask", func() int {
		g.afterStep(func() { order = append(order, "after") })
		order = append(order, "ask")
		return 1
	})
	g.Command("note", func(int) { order = append(order, "note") })
	g.Update()
	equal(t, strings.Join(order, " "), "ask after note note")
}

func TestARunnerYieldsAfterAThousandCommands(t *testing.T) {
	for _, script := range []string{node(">> tick()", "=> start"), node(">> tick()", ">> again()")} {
		g := loadedGame(t, "main.rep", script)
		commands := 0
		g.Command("tick", func() { commands++ })
		g.Command("again", func() { commands++; g.main.Restart("") })
		g.main.Start("")
		g.Update()
		equal(t, commands, 1000)
		g.Update()
		equal(t, commands, 2000)
	}
}

func TestARunnerYieldsAfterItsSteps(t *testing.T) {
	g := startedGame(t, "[let $i = 0]", "[while $i < 30000]", "    [let $i += 1]", ">> again()")
	restarts := 0
	g.Command("again", func() { restarts++; g.main.Restart("") })
	g.Update()
	equal(t, restarts, 2)
	equal(t, g.main.Running(), true)
}

func TestEndlessWorkNeverHoldsUpAnUpdate(t *testing.T) {
	g := startedGame(t, "Again.", "=> start")
	g.main.FastForward()
	g.expect()
	equal(t, g.main.Running(), true)

	g = startedGame(t, "[again()]")
	calls := 0
	g.Function("again", func(r *Runner) int {
		calls++
		g.Attach(nil, r.File(), nil).Start("")
		return 0
	})
	g.Update()
	equal(t, calls, maxRounds)
}

func TestAPanicLeavesThePluginUsable(t *testing.T) {
	t.Run("command", func(t *testing.T) {
		g := startedGame(t, ">> boom()", "After.")
		g.Command("boom", func() { panic("boom") })
		panics(t, "boom", g.Update)
		g.expect("!callback-panicked", "After.")
	})
	t.Run("function", func(t *testing.T) {
		g := startedGame(t, "[boom()]")
		g.Function("boom", func() int { panic("boom") })
		panics(t, "boom", g.Update)
		g.expect("!!callback-panicked", "failed")
		g.Function("boom", func() int { return 7 })
		g.main.Start("")
		g.expect("7")
	})
	t.Run("observer", func(t *testing.T) {
		g := startedGame(t, "[let $a = 1]", ">> ring()", "After.")
		g.Command("ring", func() {})
		g.Observe(func(Change) { panic("boom") })
		panics(t, "boom", g.Update)
		g.expect(">>ring", "After.")
	})
	t.Run("nested update", func(t *testing.T) {
		g := startedGame(t, ">> nest()", "After.")
		g.Command("nest", g.Update)
		panics(t, "from a callback", g.Update)
		g.expect("!callback-panicked", "After.")
	})
}
