package main

import (
	"fmt"
	"log"
	"log/slog"
	"time"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

// belongings is a game's registered state.
type belongings struct {
	Gold  int
	Items map[string]int
}

// timeGame plays through the plugin for as many updates as the project has lines,
// with rewinding, read marks and registered state, and rewinds now and then.
func timeGame(p *project) time.Duration {
	talk := ebreplique.NewWithOptions(assets.Load(inMemory(p.old), "."), &ebreplique.Options{SkipCheck: true, Logger: slog.New(slog.DiscardHandler)})
	owned := belongings{Items: map[string]int{}}
	for i := range 50 {
		owned.Items[fmt.Sprint("item", i)] = i
	}
	ebreplique.State(talk, "belongings", &owned, nil)
	talk.Command("play", func(_ string, n int) { owned.Gold += n }, ebreplique.Reversible)
	talk.Command("ask", func(string) int { return 1 }, ebreplique.Reversible)
	talk.ReadMarks()
	check(talk.Wait())
	r := talk.Attach(nil, p.entry, &ebreplique.RunnerOptions{Seed: new(uint64(1)), Rewind: 100})
	r.Start("")
	return timed(func() {
		for update := 0; update < p.lines && r.Running(); update++ {
			talk.Update()
			for failure := range talk.Errors() {
				if failure.Fatal {
					log.Panicf("playing %s: %v", p.name, failure.Err)
				}
			}
			if update%100 == 99 && r.CanRewind() {
				check(r.Rewind())
				continue
			}
			for line := range talk.Lines() {
				if !line.NoWait {
					talk.Advance(line.Token)
				}
			}
			for pause := range talk.Pauses() {
				talk.Advance(pause.Token)
			}
			for group := range talk.Choices() {
				talk.Select(group.Token, lastAvailable(group.Choices))
			}
		}
	})
}
