package ebreplique

import (
	"strings"
	"testing"
)

func rumorGame(t *testing.T, lines ...string) *game {
	t.Helper()
	g := loadedGame(t, "main.rumor", strings.Join(lines, "\n"))
	g.options.TicksPerSecond = 4
	g.main.Start("")
	return g
}

func TestAPauseCountsTicksThatAreNotPaused(t *testing.T) {
	g := rumorGame(t, "pause 0.5", `say "Late."`)
	g.expect("pause 0.5")
	g.expect()
	g.SetPaused(true)
	g.expect()
	left, timed := g.main.SecondsLeft()
	equal(t, timed && left == 0.25, true)
	g.SetPaused(false)
	g.expect("Late.")
	_, timed = g.main.SecondsLeft()
	equal(t, timed, false)
}

func TestAnAdvanceEndsAPauseUnlessItIsUnskippable(t *testing.T) {
	g := rumorGame(t, "pause 9", "pause 0.5 cant_skip", "pause", `say "End."`)
	g.expect("pause 9")
	g.next("pause 0.5")
	g.next()
	g.expect("pause 0")
	for range 40 {
		g.expect()
	}
	g.next("End.")
}

func TestATimeLimitPicksTheDefaultUnlessThePlayerIsInTime(t *testing.T) {
	g := rumorGame(t, `choice "A":`, `    say "Picked."`, `choice "B":`, `    say "Slow."`, "choose 1 in 0.25 default 1")
	g.expect("->A->B")
	g.expect("Slow.")
	g.main.Restart("")
	g.expect("stopped", "->A->B")
	g.Select(g.main.Token(), 0)
	g.expect("Picked.")
	g.main.Restart("")
	g.expect("stopped", "->A->B")
	g.main.Stop()
	g.expect("stopped")
	equal(t, len(g.timers), 0)
}

func TestClearsAndLinesThatDoNotWaitGoOnByThemselves(t *testing.T) {
	g := rumorGame(t, "clear", `say "One," no_wait`, `add "two."`, "pause 9", "clear dialog")
	g.expect("clear all", "One,", "two.")
	g.main.FastForward()
	g.expect("clear dialog", "completed")
}
