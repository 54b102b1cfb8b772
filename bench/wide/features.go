package main

import (
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
	"github.com/ebreplique/replique/ui/layout"
)

// A feature times its job on a whole project, leaving out what prepares for it.
type feature struct {
	name  string
	needs traits
	time  func(*project) time.Duration
}

var features = slices.Concat(inGame, tools)

// inGame holds the features that run in this process.
var inGame = []feature{
	{"load", 0, func(p *project) time.Duration {
		fsys := inMemory(p.old)
		return timed(func() { p.wait(assets.Load(fsys, ".")) })
	}},
	{"play", playable, func(p *project) time.Duration {
		r := p.start(newStory(p.load(p.old)))
		return timed(func() { play(r, p.lines, nil) })
	}},
	{"game", plain, timeGame},
	{"layout", playable, timeLayout},
	{"reload", playable, timeReload},
	{"save", playable, func(p *project) time.Duration {
		story := p.underWay(p.load(p.old))
		return timed(func() { must(story.Save()) })
	}},
	{"load-edited", playable, func(p *project) time.Duration {
		save, story := must(p.underWay(p.load(p.old)).Save()), newStory(p.load(p.edited))
		story.NewRunner(p.entry, nil)
		return timed(func() { must(story.Load(save)) })
	}},
	{"load-ids", playable, timeIDs},
	{"fr-load", playable, func(p *project) time.Duration {
		loaded := p.load(p.withFrench(p.old))
		return timed(func() { must(loaded.Translate("fr")) })
	}},
	{"fr-switch", playable, func(p *project) time.Duration {
		story := p.inFrench()
		return timed(func() { check(story.SetLanguage("en")) })
	}},
	{"fr-play", playable, func(p *project) time.Duration {
		r := p.start(p.inFrench())
		return timed(func() { play(r, p.lines, nil) })
	}},
}

// tools holds those of the replique binary, which WebAssembly cannot start.
var tools = []feature{
	{"check", 0, command("check")},
	{"check-fr", playable, func(p *project) time.Duration { return p.run(p.frenchFolder("french", p.old), "check") }},
	{"strings-new", playable, timeFirstStrings},
	{"strings-edit", playable, func(p *project) time.Duration { return p.run(p.frenchFolder("french-edited", p.edited), "strings") }},
	{"csv-export", playable, timeExport},
	{"csv-import", playable, timeImport},
	{"fmt", formattable, func(p *project) time.Duration { return p.run(p.folder("old", p.old), "fmt", "--check", ".") }},
	{"diff", playable, func(p *project) time.Duration {
		return p.run(p.folder("old", p.old), "diff", ".", p.folder("edited", p.edited))
	}},
	{"explore", playable, func(p *project) time.Duration { return command("explore", p.entry, p.maxStates())(p) }},
	{"report", 0, func(p *project) time.Duration {
		return command("report", "-o", filepath.Join(p.dir, "report.html"), p.maxStates())(p)
	}},
	{"lsp-open", 0, inEditor(nil)},
	{"lsp-edit", 0, inEditor(func(e *editor) { e.typeAtEnd("\n") })},
	{"lsp-break", 0, inEditor(func(e *editor) { e.typeAtEnd("\n`(`\n") })},
	{"lsp-complete", 0, inEditor(func(e *editor) { e.atAda("completion") })},
	{"lsp-rename", playable, inEditor(func(e *editor) { e.atAda("rename") })},
}

func command(args ...string) func(*project) time.Duration {
	return func(p *project) time.Duration { return p.run(p.folder("old", p.old), args...) }
}

// maxStates makes a search grow with the project, however many paths that has.
func (p *project) maxStates() string { return fmt.Sprint("--max-states=", p.lines) }

func newStory(loaded *dialogue.Project) *runner.Story {
	nouns := map[string]*dialogue.Noun{"Smith": {Name: "smith"}, "Chest": {Name: "chest"}}
	noun := func(_ *runner.Runner, name string) (*dialogue.Noun, error) { return nouns[name], nil }
	return runner.NewStory(loaded, &runner.StoryOptions{Host: runner.Host{Noun: noun}})
}

func (p *project) start(story *runner.Story) *runner.Runner {
	r := story.NewRunner(p.entry, &runner.Options{Seed: new(uint64(1))})
	check(r.Start(""))
	return r
}

// play takes the last available choice of each group, for so many stops or to the end.
func play(r *runner.Runner, stops int, show func(dialogue.Speech)) {
	for ; stops > 0 && r.Running(); stops-- {
		if r.State() == runner.AtChoices {
			check(r.Select(lastAvailable(r.Choices().Choices)))
			continue
		}
		if show != nil && r.State() == runner.AtLine {
			show(r.Line().Speech)
		}
		check(r.Answer(dialogue.Int(1))) // any stop but a command that wants an answer ignores it
	}
}

func lastAvailable(choices []dialogue.Choice) int {
	last := len(choices) - 1
	for !choices[last].Available {
		last--
	}
	return last
}

// underWay returns a story whose runner is half way to the end.
func (p *project) underWay(loaded *dialogue.Project) *runner.Story {
	stops := 0
	for r := p.start(newStory(loaded)); r.Running(); stops++ {
		play(r, 1, nil)
	}
	story := newStory(loaded)
	play(p.start(story), stops/2, nil)
	return story
}

// timeLayout lays out the lines among the first twentieth of the stops.
func timeLayout(p *project) time.Duration {
	var speeches []dialogue.Speech
	play(p.start(newStory(p.load(p.old))), p.lines/20, func(s dialogue.Speech) { speeches = append(speeches, s) })
	var shaper layout.Shaper
	var metrics layout.Metrics
	frame := metrics.Frame(layout.View{Screen: image.Rect(0, 0, 1280, 720)})
	return timed(func() {
		for _, speech := range speeches {
			shaper.Lay(metrics.Text(speech), frame.Line)
		}
	})
}

// timeReload takes a running story to the edited release.
func timeReload(p *project) time.Duration {
	fsys := inMemory(p.old)
	handle := assets.Load(fsys, ".")
	handle.Reload() // from now on it remembers files
	story := p.underWay(p.wait(handle))
	maps.Copy(fsys, inMemory(p.edited))
	return timed(func() {
		handle.Reload()
		must(story.Reload(p.wait(handle)))
	})
}
