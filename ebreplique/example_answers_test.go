package ebreplique_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

// Arena stands for a game's battles, which end at some later tick.
type Arena struct{ over func(won bool) }

func (a *Arena) Fight(foe string, over func(won bool)) {
	fmt.Println("a fight with the", foe)
	a.over = over
}

func ExamplePlugin_Answer() {
	files := fstest.MapFS{"cave.rep": {Data: []byte(`:= start
[let $roll = await throw(1)]
[let $won = await battle(dragon)]
You threw [$roll], and [if $won]won[else]lost[/if].
---`)}}
	talk, arena := ebreplique.New(assets.Load(files, ".")), &Arena{}

	talk.Command("throw", func(sides int) int { return 1 + rand.IntN(sides) })
	talk.Command("battle", func(call ebreplique.Call, foe string) ebreplique.Flow {
		arena.Fight(foe, func(won bool) {
			if err := talk.Answer(call.Token, won); err != nil {
				log.Print(err)
			}
		})
		return ebreplique.Blocking
	})

	if err := talk.Wait(); err != nil {
		log.Fatal(err)
	}
	talk.Attach(nil, "cave.rep", nil).Start("")
	talk.Update()
	arena.over(true)
	talk.Update()
	for line := range talk.Lines() {
		fmt.Println(line.Text)
	}
	// Output:
	// a fight with the dragon
	// You threw 1, and won.
}
