package main

import (
	"strings"
	"testing/fstest"

	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/runner"
)

// These rows time the story in Yarn against the same story in .rep.

func yarnFiles(story storygen.Story) fstest.MapFS {
	files := fstest.MapFS{"replique.toml": {Data: []byte("[yarn]\nsaliency = \"random\"\n")}} // as [pick] draws
	for file, text := range story.Yarn {
		files[yarnName(storygen.RepName(file))] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func yarnName(rep string) string { return strings.TrimSuffix(rep, ".rep") + ".yarn" }

func yarnSide(story storygen.Story) func(*player) {
	loaded, script := loadStory(yarnFiles(story)), yarnName(scriptName)
	return func(p *player) { play(loaded.NewRunner(script, &runner.Options{Seed: drawSeed}), p) }
}

func yarnStops(story storygen.Story) (float64, float64) { return stops(story, yarnSide, runnerSide) }

func yarnLoading(story storygen.Story) (float64, float64) {
	return race(loadingOf(story, yarnFiles), loadingOf(story, projectFiles))
}
