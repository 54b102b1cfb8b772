package main

import (
	"fmt"
	"strings"
	"testing/fstest"
	"time"

	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
)

// inFrench starts each translated text. The player is given the rest, so a text that stays untranslated spoils the transcript.
const inFrench = "Bon. "

// jukebox is the game's own state, which the story's command changes.
type jukebox struct {
	Sound         string
	Volume, Plays int
}

// gameSide is [pluginSide] with all that a real game switches on: a translation,
// rewinding, read marks and a piece of registered state.
func gameSide(story storygen.Story) func(*player) {
	var p *player
	var sounds jukebox
	talk := newPlugin(withFrench(story), func(sound string, n int) {
		sounds = jukebox{sound, n, sounds.Plays + 1}
		p.command("play", sound, n)
	})
	ebreplique.State(talk, "sounds", &sounds, nil)
	talk.SetLanguage("fr")
	talk.ReadMarks()
	check(talk.Wait())
	for talk.LanguagePending() {
		time.Sleep(time.Millisecond)
		talk.Update()
	}
	return func(next *player) {
		p = next
		talk.ReadMarks().Clear() // each line is new to this player
		playPlugin(talk, &ebreplique.RunnerOptions{Seed: drawSeed, Rewind: 100}, p, len(inFrench))
	}
}

// withFrench returns the story's files, with a translation of its speakers and of each text that a play shows.
func withFrench(story storygen.Story) fstest.MapFS {
	files := projectFiles(story)
	scripts := map[string][]string{}
	for name, file := range files {
		scripts[name] = strings.Split(string(file.Data), "\n")
	}
	var catalog strings.Builder
	listed := map[string]bool{"": true}
	translate := func(speech dialogue.Speech) {
		if !listed[speech.Speaker] {
			listed[speech.Speaker] = true
			fmt.Fprintf(&catalog, "msgctxt \"speaker\"\nmsgid %q\nmsgstr %q\n\n", speech.Speaker, "M. "+speech.Speaker)
		}
		file, _, line := speech.Position()
		_, text, _ := strings.Cut(strings.TrimSpace(scripts[file][line-1]), " ") // after the speaker or the arrow
		text, _, _ = strings.Cut(text, " [if ")
		fmt.Fprintf(&catalog, "msgctxt %q\nmsgid %q\nmsgstr %q\n\n", speech.ID(), text, inFrench+text)
	}
	talk := newPlugin(files, func(string, int) {})
	talk.ObserveStops(func(m ebreplique.Message) {
		if m.Kind == ebreplique.LineMessage {
			translate(m.Line.Speech)
		}
		for _, choice := range m.Group.Choices {
			translate(choice.Speech)
		}
	})
	check(talk.Wait())
	playPlugin(talk, &ebreplique.RunnerOptions{Seed: drawSeed}, &player{}, 0)
	files["replique.toml"] = &fstest.MapFile{Data: []byte("[languages]\ntranslations = [\"fr\"]\n")}
	files["locale/fr.po"] = &fstest.MapFile{Data: []byte(catalog.String())}
	return files
}
