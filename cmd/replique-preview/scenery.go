package main

import (
	"cmp"
	"io/fs"
	"os"
	"sync/atomic"
	"testing/fstest"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/staging"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/scene"
	"github.com/ebreplique/replique/ui/scene/sound"
)

// scenery is the backgrounds, characters and sound. Its stage is nil while the folder has none.
type scenery struct {
	files fs.FS
	// changed says that a picture, a sound or scene.toml has been saved.
	changed  atomic.Bool
	stage    *scene.Stage
	speakers *sound.Player
	verbs    map[string]staging.Verb
}

func (p *preview) watchScenery() {
	s := &p.scenery
	s.files = os.DirFS(cmp.Or(p.flags.Scene, p.scripts.dir))
	stamps := func() fstest.MapFS { return fstest.MapFS{"all": {Data: []byte(staging.List(s.files).StampOfAll())}} }
	p.scripts.poll(stamps, func(fstest.MapFS) { s.changed.Store(true) })
}

// register gives the scripts every command that they use: those of the box and the stage, and stand-ins for the rest.
func (p *preview) register() {
	if project := p.scripts.Poll().Project; project != nil {
		acceptCommands(p.talk, project, p.game)
	}
	p.talk.Command("page_mode", p.box.SetPageMode, ebreplique.Reversible)
	if p.performs("ask") {
		p.talk.Command("ask", p.box.Ask, ebreplique.Resumable, ebreplique.Reversible)
	}
	switch s := &p.scenery; {
	case s.stage != nil:
		s.stage.Reload()
	case staging.List(s.files).IsStaged():
		s.stage = scene.New(p.talk, s.files, &scene.Options{Settings: p.box.Settings, Input: ui.InputFunc(p.stageControls)})
		s.speakers = sound.New(p.talk, s.stage, nil)
	default:
		return
	}
	config, _ := staging.ReadConfig(p.scenery.files) // the stage logs its mistakes
	p.scenery.verbs = config.Verbs
}

// performs reports whether a command does here what it does in a game.
func (p *preview) performs(command string) bool {
	_, staged := p.scenery.verbs[command]
	return staged || command == "page_mode" || command == "ask" && !p.game.Answer("ask", nil).IsSet()
}

// followScenery takes in saved pictures. The first of them starts play afresh, since the commands so far have gone unheard.
func (p *preview) followScenery() {
	switch {
	case !p.scenery.changed.Swap(false):
	case p.scenery.stage == nil:
		p.restart()
	default:
		p.notes.clear()
		p.register()
	}
}

func (s *scenery) update() {
	if s.stage != nil {
		s.stage.Update()
		s.speakers.Update()
	}
}

func (s *scenery) strike() {
	if s.stage != nil {
		s.speakers.Stop()
	}
	s.stage, s.speakers, s.verbs = nil, nil, nil
}
