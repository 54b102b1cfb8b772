package ebreplique

import "testing"

func TestSuspendedRunnerWaitsWhileOthersGoOn(t *testing.T) {
	g := startedGame(t, "one", ">> ambush()", ">> loot()", "two", "three", "---", ":= bark", "Ouch!", "Ow!")
	g.Command("ambush", func(call Call) { call.Runner.SetSuspended(true) })
	g.Command("loot", func() {})
	g.expect("one")
	g.next(">>ambush")
	bark := g.Attach(nil, "main.rep", &RunnerOptions{Transient: true})
	bark.Start("bark")
	g.expect("Ouch!")
	g.Advance(bark.Token())
	g.expect("Ow!")
	equal(t, g.main.Suspended() && g.main.Running(), true)
	g.main.SetSuspended(false)
	g.expect(">>loot", "two")

	g.main.SetSuspended(true)
	g.next()
	equal(t, testing.AllocsPerRun(10, g.Update), 0)
	g.main.SetSuspended(false)
	g.expect("three")
	equal(t, g.log.String(), "")
}

func TestSuspensionStillsATimer(t *testing.T) {
	g := rumorGame(t, "pause 0.75", `say "Late."`)
	g.expect("pause 0.75")
	g.expect()
	g.main.SetSuspended(true)
	for range 5 {
		g.expect()
	}
	left, timed := g.main.SecondsLeft()
	equal(t, timed && left == 0.5, true)
	g.main.SetSuspended(false)
	g.expect()
	g.expect("Late.")
}

func TestSuspensionEndsWithItsDialogue(t *testing.T) {
	g := loadedGame(t, "main.rep", node("one", "two"))
	g.main.SetSuspended(true)
	equal(t, g.main.Suspended(), false)
	g.main.Start("")
	g.main.SetSuspended(true)
	g.expect()
	g.main.Restart("")
	g.expect("stopped", "one")
	g.main.SetSuspended(true)
	equal(t, g.Load(g.saved()), nil)
	g.expect("one (loaded)")
	g.next("two")
}

func TestSuspensionAfterAPendingLoadHoldsTheLoadedDialogue(t *testing.T) {
	script := node("one", ">> ambush()", ">> loot()", "two")
	var saved []byte
	g := loadedGame(t, "main.rep", script)
	g.Command("ambush", func() { saved = g.saved() })
	g.Command("loot", func() {})
	g.main.Start("")
	g.expect("one")
	g.next(">>ambush", ">>loot", "two")

	g, finish := loadingGame(t, "main.rep", script)
	looted := false
	g.Command("loot", func() { looted = true })
	equal(t, g.Load(saved), nil)
	g.main.SetSuspended(true)
	finish()
	g.Update()
	g.Update()
	equal(t, g.main.Suspended() && !looted, true)
	g.main.SetSuspended(false)
	g.Update()
	equal(t, looted, true)
}
