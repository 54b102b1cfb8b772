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
