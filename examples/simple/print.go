package main

import (
	"fmt"

	"github.com/ebreplique/replique/ebreplique"
)

// printMessages prints what the last update has brought. The box does not need
// it: it shows how a game reads the dialogue for itself.
func printMessages(talk *ebreplique.Plugin) {
	for line := range talk.Lines() {
		text := line.Text
		if line.SpeakerName != "" {
			text = line.SpeakerName + ": " + text
		}
		fmt.Printf("[%s] %s\n", line.Runner.Key(), text)
	}
	for group := range talk.Choices() {
		text := ""
		for _, choice := range group.Choices {
			if choice.Available {
				text += "-> " + choice.Text + "  "
			}
		}
		fmt.Printf("[%s] %s\n", group.Runner.Key(), text)
	}
	for end := range talk.Finished() {
		fmt.Printf("[%s] (%s)\n", end.Runner.Key(), end.Ending)
	}
}
