package main

import (
	"errors"
	"fmt"
	"image"
	"log/slog"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/layout"
)

// rewindLimit is how many stops can be taken back.
const rewindLimit = 1000

// place is a node. With no name, it is the one where its file begins.
type place struct{ file, node string }

// preview is the game: one playthrough, and a window onto it.
type preview struct {
	flags   *flags
	scripts *scripts
	theme   ui.Theme
	notes   *notes
	// devices drives the box, and pressed tells of a key that has just gone down. Tests replace them.
	devices ui.Input
	pressed func(ebiten.Key) bool

	// loaded and world are the last reading of the scripts and of the world file. game is the last world that had no error.
	loaded *assets.Result
	world  *worldFile
	game   *world.World
	nodes  []place

	talk    *ebreplique.Plugin
	runner  *ebreplique.Runner
	box     *ui.Box
	scenery scenery
	// began is where play last started, and at the line that it has reached.
	began, at place
	line      int
	language  string
	// failure is the run-time error that ended play, and commands those given on the way to this stop.
	failure  *dialogue.Error
	commands []string

	controls ui.Controls
	window
}

func newPreview(given *flags) (*preview, error) {
	metrics, err := given.Metrics()
	if err != nil {
		return nil, err
	}
	p := &preview{
		flags: given, notes: &notes{}, devices: ui.NewDevices(), pressed: inpututil.IsKeyJustPressed, language: given.Lang,
		theme: themeOf(metrics, given.PixelTheme),
	}
	p.scripts, err = openScripts(given.File, given.World)
	if err != nil {
		return nil, err
	}
	p.began = place{p.scripts.file, given.Node}
	p.world = p.scripts.world.Load()
	p.game = p.world.World
	p.watchScenery()
	p.startAfresh()
	p.followDisk()
	if err := p.checkFlags(); err != nil {
		p.scripts.close()
		return nil, err
	}
	p.resize(image.Pt(1200, 640), 1)
	return p, nil
}

func themeOf(m layout.Metrics, pixelColors bool) (theme ui.Theme) {
	if pixelColors {
		theme = ui.PixelTheme()
	}
	theme.Fonts, theme.LanguageFonts = m.Fonts.All, m.Fonts.ByLanguage
	theme.TextSize, theme.Padding, theme.LineSpacing, theme.Rows = m.TextSize, m.Padding, m.LineSpacing, m.Rows
	theme.Pixelated, theme.Choices = m.Pixelated, m.Choices
	return theme
}

// checkFlags refuses the mistakes that no edit of a script is likely to mend.
func (p *preview) checkFlags() error {
	project := p.loaded.Project
	if project == nil {
		return nil
	}
	if node, nodes := p.flags.Node, project.Nodes(p.began.file); node != "" && len(nodes) > 0 && !slices.Contains(nodes, node) {
		return fmt.Errorf("%s has no node `%s`%s", p.flags.File, node, diag.DidYouMean(node, nodes))
	}
	if p.language == "" {
		return nil
	}
	_, err := project.Translate(p.language)
	return err
}

// startAfresh forgets all variables and memory, and starts where play last did.
func (p *preview) startAfresh() {
	p.talk = ebreplique.NewWithOptions(p.scripts.Handle, &ebreplique.Options{SkipCheck: true, Logger: slog.New(p.notes)})
	standIn(p.talk, p.game)
	_ = p.talk.Wait() // errors are shown in the window
	if p.language != "" {
		p.talk.SetLanguage(p.language)
	}
	p.box = ui.NewBox(p.talk, &ui.BoxOptions{Theme: p.theme, Input: ui.InputFunc(p.stageControls)})
	p.scenery.strike()
	p.register()
	p.runner = nil
	p.start(p.began)
}

// start starts a node, with the variables and memory as they are.
func (p *preview) start(at place) {
	before := p.runner
	p.runner = p.talk.Attach(nil, at.file, &ebreplique.RunnerOptions{Seed: p.flags.Seed, Rewind: rewindLimit})
	if before == nil {
		for name, v := range p.game.Variables {
			p.report(p.runner.SetVariable(name, dialogue.Value(v)))
		}
	} else {
		for name, v := range before.Variables() {
			p.report(p.runner.SetVariable(name, v))
		}
		before.Detach()
	}
	p.began, p.at, p.line = at, at, 0
	p.failure, p.commands = nil, nil
	p.runner.Start(at.node)
}

func (p *preview) report(err error) {
	if err != nil {
		p.talk.Logger().Warn(err.Error())
	}
}

func (p *preview) Update() error {
	p.followDisk()
	p.followScenery()
	wasDown := p.controls.PointerDown
	p.controls = p.devices.Read()
	_, prompts := p.box.Prompt()
	switch {
	case prompts: // the keys are letters
		p.point(p.controls.PointerDown && !wasDown)
	case p.pressed(ebiten.KeyBackspace):
		p.rewind()
	case p.pressed(ebiten.KeyR):
		p.restart()
	case p.pressed(ebiten.KeyL):
		p.nextLanguage()
	case p.pressed(ebiten.KeyPageDown):
		p.stepNode(1)
	case p.pressed(ebiten.KeyPageUp):
		p.stepNode(-1)
	default:
		p.point(p.controls.PointerDown && !wasDown)
	}
	p.box.Update()
	p.talk.Update()
	p.scenery.update()
	for message := range p.talk.Messages() {
		p.receive(&message)
	}
	p.fillPanel()
	return nil
}

// followDisk takes in the files that the writer has saved. If play had failed or ended, an edit starts it again.
func (p *preview) followDisk() {
	if now := p.scripts.world.Load(); now != p.world {
		p.world = now
		if now.err == nil {
			p.game = now.World
			p.restart()
		}
	}
	before := p.loaded
	p.loaded = p.scripts.Poll()
	if p.loaded == before || p.loaded.Project == nil || before != nil && p.loaded.Project == before.Project {
		return
	}
	project := p.loaded.Project
	if before != nil {
		p.notes.clear() // they speak of the scripts as they were
	}
	p.register()
	p.nodes = nil
	for _, file := range project.Files() {
		for _, node := range project.Nodes(file) {
			p.nodes = append(p.nodes, place{file, node})
		}
	}
	if !slices.Contains(p.nodes, p.began) && before != nil && p.began.node != p.flags.Node {
		p.began = place{file: p.scripts.file}
	}
	if before != nil && !p.runner.Running() {
		p.restart()
	}
}

func (p *preview) receive(m *ebreplique.Message) {
	if m.Runner != p.runner {
		return
	}
	switch m.Kind {
	case ebreplique.LineMessage:
		p.at.file, p.at.node, p.line = m.Line.Position()
	case ebreplique.ChoicesMessage:
		p.at.file, p.at.node, p.line = m.Group.Choices[0].Position()
	case ebreplique.CommandMessage:
		if p.performs(m.Command.Name) { // its card would only cover what it does
			return
		}
		p.commands = append(p.commands[max(len(p.commands)+1-mostCommands, 0):], ">> "+world.SpellCall(m.Command.Name, bridge.Values(m.Command.Args)))
	case ebreplique.ErrorMessage:
		if m.Fatal {
			p.failure = m.Err
		} else {
			p.report(m.Err)
		}
	}
	if m.Cause == ebreplique.Rewound {
		p.failure, p.commands = nil, nil
	}
}

const mostCommands = 4

func (p *preview) restart() {
	p.notes.clear()
	p.startAfresh()
}

func (p *preview) rewind() {
	if p.runner.CanRewind() {
		p.report(p.runner.Rewind())
	}
}

func (p *preview) languages() []string {
	if p.talk.Project() == nil {
		return nil
	}
	return p.talk.Project().Languages()
}

func (p *preview) nextLanguage() {
	if all := p.languages(); len(all) > 1 {
		p.language = all[(slices.Index(all, p.talk.Language())+1)%len(all)]
		p.talk.SetLanguage(p.language)
	}
}

// stepNode starts the node before or after the one last started.
func (p *preview) stepNode(step int) {
	at := slices.Index(p.nodes, p.began)
	if at < 0 {
		at = slices.Index(p.nodes, p.at)
	}
	if len(p.nodes) > 0 {
		p.start(p.nodes[(max(at, 0)+step+len(p.nodes))%len(p.nodes)])
	}
}

// problems returns what keeps the scripts from playing as they are saved, a line each.
func (p *preview) problems() (lines []string) {
	errs := []error{p.world.err, p.loaded.Err}
	if p.failure != nil && (p.loaded.Err == nil || len(p.failure.Diagnostics) == 0) {
		errs = append(errs, p.failure)
	}
	for _, err := range errs {
		failure, ok := errors.AsType[*dialogue.Error](err)
		switch {
		case ok && len(failure.Diagnostics) > 0:
			for _, d := range failure.Diagnostics {
				lines = append(lines, d.String(), "        "+strings.TrimSpace(d.SourceLine))
			}
		case err != nil:
			lines = append(lines, err.Error())
		}
	}
	return lines
}
