package ebreplique_test

import (
	"fmt"
	"log"

	"github.com/ebreplique/replique/ebreplique"
)

func ExamplePlugin_Save() {
	talk := load("Mira: This lamp burns for a weak.")
	talk.Attach(nil, "shop.rep", nil).Start("start")
	talk.Update()

	save, err := talk.Save()
	if err != nil {
		log.Fatal(err)
	}

	// A patch later:
	talk = load("Mira: Look here.\nMira: This lamp burns for a week.")
	talk.Attach(nil, "shop.rep", nil)
	if err := talk.Load(save); err != nil {
		log.Fatal(err)
	}
	talk.Update()
	for report := range talk.Resumptions() {
		log.Printf("%s resumed %v in %s", report.Key, report.Resumed, report.Node)
	}
	for _, adjustment := range talk.Adjustments() {
		log.Print(adjustment) // the once at inn.rep:12 stays spent
	}
	for line := range talk.Lines() {
		fmt.Println(line.Text, line.Cause)
	}
	// Output: This lamp burns for a week. loaded
}

func ExampleRunner_Rewind() {
	talk := load("Mira: Apples.\nMira: And pears.")
	shop := talk.Attach(nil, "shop.rep", &ebreplique.RunnerOptions{Rewind: 100})
	shop.Start("start")
	talk.Update()
	talk.Advance(shop.Token())
	talk.Update()

	if err := shop.Rewind(); err != nil {
		log.Print(err)
	}
	talk.Update()
	for line := range talk.Lines() {
		fmt.Println(line.Text, line.Cause)
	}
	// Output: Apples. rewound
}

func ExampleState() {
	talk := load(">> give(rope)\nMira: Take this.\n>> give(lamp)\nMira: And this.")

	bag := map[string]int{}
	ebreplique.State(talk, "bag", &bag, nil)
	talk.Command("give", func(item string) { bag[item]++ }, ebreplique.Reversible)

	shop := talk.Attach(nil, "shop.rep", &ebreplique.RunnerOptions{Rewind: 100})
	shop.Start("start")
	talk.Update()
	talk.Advance(shop.Token())
	talk.Update()
	fmt.Println(bag)
	if err := shop.Rewind(); err != nil {
		log.Print(err)
	}
	fmt.Println(bag)
	talk.Reset()
	fmt.Println(bag)
	// Output:
	// map[lamp:1 rope:1]
	// map[rope:1]
	// map[]
}

func ExamplePlugin_Forget() {
	talk := load("[let $met = true]")
	mira := &Actor{}
	play(talk, talk.Attach(mira, "shop.rep", &ebreplique.RunnerOptions{Key: "mira"}))
	talk.RemoveEntity(mira)

	shop := talk.Attach(mira, "shop.rep", &ebreplique.RunnerOptions{Key: "mira"})
	fmt.Println(shop.Variable("met").IsSet())
	talk.Forget("mira")
	fmt.Println(shop.Variable("met").IsSet())
	// Output:
	// true
	// false
}

func ExamplePlugin_Describe() {
	talk := load("Mira: Apples or pears?")
	talk.Attach(nil, "shop.rep", nil).Start("start")
	talk.Update()
	save, _ := talk.Save()

	captions, err := talk.Describe(save)
	if err != nil {
		log.Fatal(err)
	}
	for _, caption := range captions {
		fmt.Printf("%s: %s\n", caption.SpeakerName, caption.Text)
	}
	// Output: Mira: Apples or pears?
}
