package ui

import (
	"image"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebreplique/replique/ebreplique"
)

// TestNothingThatAGameDoesLeavesTheBoxStuck mixes all that a game and a player can do, in any order.
// Afterwards, a player who only presses Confirm must come to the end of every dialogue.
func TestNothingThatAGameDoesLeavesTheBoxStuck(t *testing.T) {
	usual := slog.Default()
	slog.SetDefault(slog.New(slog.DiscardHandler))
	defer slog.SetDefault(usual)
	files := map[string]string{
		"main.rep": node("Mira: " + strings.Repeat("A long <b>line</b>. ", 14) + "\n>> await walk()\n>> page_mode(true)\nOne.\nTom: Two?\n" +
			strings.Repeat("-> A choice\n", 9) + ">> await battle()\n>> page_mode(false)\nThree."),
		"other.rumor": "say \"a\" no_wait\nadd \"b\"\nclear\npause 1\n" + askInTime + " 1 in 2 default 1\n",
	}
	inside := pixelTheme()
	inside.Choices, inside.Buttons = ChoiceInside, allButtons
	for seed := range uint64(40) {
		random, talk := rand.New(rand.NewPCG(seed, 0)), newTalk(t, files)
		s := &scene{t: t, talk: talk}
		s.Box = NewBox(talk, &BoxOptions{Input: InputFunc(func() Controls { return s.controls }), HideDuring: []string{"battle"}})
		blocks := func() ebreplique.Flow { return ebreplique.Blocking }
		talk.Command("walk", blocks, ebreplique.Reversible, ebreplique.Resumable)
		talk.Command("battle", blocks, ebreplique.NotResumable)
		talk.Command("page_mode", s.SetPageMode, ebreplique.Reversible)
		var runners []*ebreplique.Runner
		for i, file := range []string{"main.rep", "main.rep", "other.rumor"} {
			runners = append(runners, talk.Attach(nil, file, &ebreplique.RunnerOptions{Key: string(rune('a' + i)), Rewind: 9}))
		}
		var save []byte
		var r *ebreplique.Runner
		endCommand := func() {
			if m, _ := r.Current(); m.Kind == ebreplique.CommandMessage {
				talk.Advance(m.Token)
			}
		}
		steps := []func(){
			func() { r.Start("") }, func() { r.Start("") }, func() { r.Stop() }, func() { r.FastForward() }, func() { _ = r.Rewind() },
			func() { r.Refresh() }, func() { r.SetSuspended(random.IntN(3) == 0) }, func() { s.Show(r) }, endCommand, endCommand,
			func() { save, _ = talk.Save() }, func() { _ = talk.Load(save) }, talk.Update, s.Update,
			func() { talk.SetPaused(random.IntN(4) == 0) }, func() { s.Hidden = random.IntN(4) == 0 },
			func() { s.SetHistoryOpen(random.IntN(4) == 0) }, func() { s.SetTheme([]Theme{{}, inside, pixelTheme()}[random.IntN(3)]) },
			func() { s.screen = image.Rect(0, 0, 1+random.IntN(700), 1+random.IntN(400)) },
			func() { s.Bounds = image.Rect(0, 0, random.IntN(2)*300, random.IntN(200)) },
			func() { s.Text(); s.Choices(); s.Buttons(); s.Page(); s.History() },
		}
		for range 400 {
			r = runners[random.IntN(len(runners))]
			if step := random.IntN(3 * len(steps)); step < len(steps) {
				steps[step]()
				continue
			}
			s.controls = Controls{
				Held: Action(random.IntN(2)) | Action(random.Uint32()&random.Uint32()&random.Uint32()&random.Uint32()), Wheel: float64(random.IntN(21)-10) / 9,
				Pointer: image.Pt(random.IntN(700), random.IntN(400)), PointerDown: random.IntN(4) == 0,
			}
			s.tick(1 + random.IntN(2))
		}

		s.controls, s.Hidden, s.Bounds, s.screen = Controls{}, false, image.Rectangle{}, assumedScreen
		talk.SetPaused(false)
		for range 200 {
			for _, r = range runners {
				r.SetSuspended(false)
				endCommand()
			}
			s.press(Confirm, 0, 0)
		}
		for _, r := range runners {
			if r.Running() || s.IsOpen() {
				t.Fatalf("seed %d: runner %s runs: %v; the box shows %q", seed, r.Key(), r.Running(), s.Text())
			}
		}
	}
}
