package ebreplique

import (
	"maps"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/bridge/lend"
	"github.com/ebreplique/replique/internal/vm/resume"
	"github.com/ebreplique/replique/runner"
)

// Project returns the project that the plugin plays, or nil until an update
// or [Plugin.Wait] has found it loaded.
func (p *Plugin) Project() *dialogue.Project {
	if p.story == nil {
		return nil
	}
	return p.story.Project()
}

// Wait blocks until the project and its language have loaded, for a test or a game that would
// rather not start without it. The error is the full report of any scripts that
// have errors; the others still play.
func (p *Plugin) Wait() error {
	_, err := p.source.Wait()
	if load := p.loadLanguages(p.source.Poll().Project); load != nil {
		<-load.done
	}
	if p.story == nil {
		p.poll()
	}
	return err
}

// poll takes in the outcome of a load, if there is a new one, once its language is ready.
func (p *Plugin) poll() {
	result := p.source.Poll()
	if result == nil || result == p.result && p.languages.wanted == "" || p.loadLanguages(result.Project).isRunning() {
		return
	}
	if result != p.result {
		p.takeIn(result)
	}
	p.switchLanguage()
}

func (p *Plugin) takeIn(result *assets.Result) {
	previous := p.result
	p.result = result
	p.reportLater(nil, result.Err)
	switch {
	case result.Project == nil:
	case p.story == nil:
		p.warnOfUnshippable(result.Project)
		p.begin(result.Project)
	case result.Project != previous.Project:
		p.warnOfUnshippable(result.Project)
		p.takeEdit(result.Project)
	}
}

// warnOfUnshippable tells of scripts that play from disk, and that a game which embeds them would lack.
func (p *Plugin) warnOfUnshippable(loaded *dialogue.Project) {
	for _, d := range bridge.Program(loaded).Diagnostics {
		if d.Code == "unshippable-name" {
			p.Logger().Warn("ebreplique: " + d.String())
		}
	}
}

// begin makes the story, and does what was waiting for it.
func (p *Plugin) begin(project *dialogue.Project) {
	p.story = runner.NewStory(project, &runner.StoryOptions{
		Host:      p.host(),
		StepLimit: p.options.StepLimit, DepthLimit: p.options.DepthLimit, Logger: p.options.Logger,
	})
	p.inner = resume.StoryOf(p.story)
	p.inner.Game = &p.state
	p.switchLanguage()
	early := p.early
	p.early, p.written, p.loads.writes = nil, nil, nil
	for _, work := range early {
		work()
	}
}

func (p *Plugin) host() runner.Host {
	return runner.Host{
		Function: p.hostFunction, FunctionNames: maps.Keys(p.functions), Has: p.hostHas, Read: p.hostRead, Query: p.hostQuery, Noun: hostNoun,
		Repeatable: p.hasTrait(Reversible | repeatable), Resumable: p.hasTrait(Resumable), Progress: hostProgress,
	}
}

func init() {
	lend.Host = func(lender any) (runner.Host, func(*runner.Story, *runner.Runner), func()) {
		r := lender.(*Runner)
		story, core := r.plugin.story, r.core
		standIn := func(story *runner.Story, core *runner.Runner) { r.plugin.story, r.core = story, core }
		return r.plugin.host(), standIn, func() { standIn(story, core) }
	}
}

// whenLoaded does work at once if there is a story. Otherwise it waits, in the
// order asked, and comes before any pending start.
func (p *Plugin) whenLoaded(work func()) {
	if p.story == nil {
		p.early = append(p.early, work)
		return
	}
	work()
}

// ownerOf returns the plugin's runner around one of the story's.
func ownerOf(core *runner.Runner) *Runner {
	r, _ := core.Owner().(*Runner)
	return r
}
