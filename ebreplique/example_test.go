package ebreplique_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

// load returns a plugin for one script, shop.rep. A game would pass an embed.FS.
func load(script string) *ebreplique.Plugin {
	files := fstest.MapFS{
		"dialogue/shop.rep":      {Data: []byte(":= start\n" + script + "\n---\n")},
		"dialogue/replique.toml": {Data: []byte("[variables]\ngold = 10\n")},
	}
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	if err := talk.Wait(); err != nil {
		log.Fatal(err)
	}
	return talk
}

// play reads a dialogue aloud, to its end.
func play(talk *ebreplique.Plugin, shop *ebreplique.Runner) {
	for shop.Start("start"); shop.Running(); {
		talk.Update()
		for line := range talk.Lines() {
			fmt.Println(line.Text)
			talk.Advance(line.Token)
		}
	}
}

type Actor struct {
	angry, isMage bool
	mana          float64
}

func Example() {
	talk := load(`
Mira: Apples, two coins each.
-> I will take one.
    Mira: A fine choice.
-> Not today.`)
	merchant := &Actor{}

	shop := talk.Attach(merchant, "shop.rep", nil)
	shop.Start("start")

	for shop.Running() { // once a tick
		talk.Update()
		for line := range talk.Lines() {
			fmt.Printf("%s: %s\n", line.SpeakerName, line.Text)
			talk.Advance(line.Token)
		}
		for group := range talk.Choices() {
			fmt.Println(">", group.Choices[0].Text)
			talk.Select(group.Token, 0)
		}
		for end := range talk.Finished() {
			fmt.Println(end.Ending)
		}
	}
	// Output:
	// Mira: Apples, two coins each.
	// > I will take one.
	// Mira: A fine choice.
	// completed
}

func ExamplePlugin_Command() {
	talk := load(`
>> give(apple, 3)
That makes [price(apple) * 3] coins.`)
	bag, prices := map[string]int{}, map[string]int{"apple": 2}

	talk.Command("give", func(item string, count int) { bag[item] += count })
	talk.Function("price", func(item string) (int, error) {
		price, sold := prices[item]
		if !sold {
			return 0, fmt.Errorf("nobody sells %s", item)
		}
		return price, nil
	})

	play(talk, talk.Attach(nil, "shop.rep", nil))
	fmt.Println(bag)
	// Output:
	// That makes 6 coins.
	// map[apple:3]
}

type Hero struct{ arrived func() }

func (h *Hero) WalkTo(place string, arrived func()) {
	fmt.Println("walking to the", place)
	h.arrived = arrived
}
func (h *Hero) Put(place string) { fmt.Println("at the", place) }
func (h *Hero) Halt()            { fmt.Println("halted") }

func ExampleCall() {
	talk := load(`
>> await walk(well)
>> await walk(gate)
>> await walk(mill)`)
	hero := &Hero{}

	talk.Command("walk", func(call ebreplique.Call, place string) ebreplique.Flow {
		if call.Skipping {
			hero.Put(place)
			return ebreplique.Done
		}
		hero.WalkTo(place, func() { talk.Advance(call.Token) })
		call.OnCancel(hero.Halt)
		call.OnSkip(func() { hero.Put(place) })
		return ebreplique.Blocking
	}, ebreplique.Resumable)

	scene := talk.Attach(hero, "shop.rep", nil)
	scene.Start("start")
	talk.Update()
	hero.arrived()
	talk.Update()
	scene.FastForward()
	talk.Update()
	// Output:
	// walking to the well
	// walking to the gate
	// at the gate
	// at the mill
}

func ExampleShapes() {
	talk := load(`
>> camera(pan, l, {seconds: 0.5, ease: true})
>> camera(shake)`)

	type Side int
	const Left, Right Side = -1, 1
	ebreplique.Enum(talk, map[Side][]string{Left: {"left", "l"}, Right: {"right", "r"}})

	type Motion struct {
		Seconds float64
		Smooth  bool `replique:"ease"`
	}
	talk.Command("camera", ebreplique.Shapes{
		"pan":   func(to Side, how Motion) { fmt.Println("pan", to, how) },
		"shake": func(strength *float64) { fmt.Println("shake", strength) },
	})

	play(talk, talk.Attach(nil, "shop.rep", nil))
	// Output:
	// pan -1 {0.5 true}
	// shake <nil>
}

func ExampleFeature() {
	talk := load(`
[if Merchant has Mana and not (Merchant has Angry)]
    I have [Merchant.Mana] mana to spare.`)
	merchant := &Actor{isMage: true, mana: 2.5}

	ebreplique.Feature(talk, "Angry", func(a *Actor) bool { return a.angry })
	ebreplique.FeatureValue(talk, "Mana", func(a *Actor) (float64, bool) { return a.mana, a.isMage })
	talk.AddSubject(ebreplique.RepliqueSubject{Name: "Merchant", Entity: merchant})

	play(talk, talk.Attach(merchant, "shop.rep", nil))
	// Output: I have 2.5 mana to spare.
}

func ExampleRepliqueSubject() {
	talk := load(`Angry: [Guard has Angry]`)
	ebreplique.Feature(talk, "Angry", func(a *Actor) bool { return a.angry })
	guards := []*Actor{{angry: true}, {angry: false}}

	for i, guard := range guards {
		post := talk.Attach(guard, "shop.rep", &ebreplique.RunnerOptions{Key: fmt.Sprint("guard ", i)})
		talk.AddSubject(ebreplique.RepliqueSubject{Name: "Guard", Entity: guard, Runners: []*ebreplique.Runner{post}})
	}

	for post := range talk.Runners() {
		play(talk, post)
	}
	// Output:
	// true
	// false
}

func ExamplePlugin_Observe() {
	talk := load(`[let $gold -= 4]`)

	talk.Observe(func(change ebreplique.Change) {
		fmt.Println(change.Name, "went from", change.Old, "to", change.New)
	})
	if err := talk.SetVariable("gold", 25); err != nil {
		log.Fatal(err)
	}

	play(talk, talk.Attach(nil, "shop.rep", nil))
	gold, _ := talk.Variable("gold").AsInt()
	fmt.Println(gold)
	// Output:
	// gold went from 10 to 25
	// gold went from 25 to 21
	// 21
}

func ExamplePlugin_Check() {
	talk := load(`>> fade(slowly)`)
	talk.Command("fade", func(seconds float64) { fmt.Println(seconds) })

	warnings, err := talk.Check()
	if err != nil {
		log.Fatal(err)
	}
	for _, warning := range warnings {
		fmt.Println(warning)
	}
	// Output: shop.rep:2:4: warning[wrong-argument]: `fade`: argument 0: expected float, got string
}

func ExamplePlugin_WriteSchema() {
	talk := load(`Hello.`)
	talk.Command("give", func(string, *int) {})
	talk.Function("sum", func(...int) int { return 0 })
	if err := talk.WriteSchema(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [commands]
	// give = '1-2'
	//
	// [functions]
	// sum = '0+'
}
