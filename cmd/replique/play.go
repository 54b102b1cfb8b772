package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/tools/explore"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/runner"
)

type playCommand struct {
	scriptFlags
	saveFlags
	Choose   []int     `placeholder:"1,2" help:"Answer the groups of choices in order, counting from 1."`
	Seed     *uint64   `placeholder:"N" help:"Make random draws the same on every run."`
	Lang     string    `placeholder:"LANG" help:"Play a translation, such as fr or pt-BR, or a pseudo-language: en-XA or ar-XB."`
	Talks    uint16    `placeholder:"N" help:"Start again when the dialogue ends, until it has played this many times."`
	Set      []setting `sep:"none" placeholder:"NAME=VALUE" help:"Set a variable to a TOML value, after the world file and --load. It may be repeated."`
	Outcomes []int     `placeholder:"1,2" help:"Decide draws and open questions as a path of explore did."`
}

func (*playCommand) Help() string {
	return `Every command is accepted, and every wait ends at once. When the answers of --choose run out it asks for more or, with --json, stops. A command whose result the script assigns takes it from the world's [functions], or else it is asked for. The status is 1 after an error in the script.

Example:

    replique play --node haggle --world world.toml shop.rep`
}

func (c *playCommand) Run() error {
	if err := c.checkOutput(); err != nil {
		return err
	}
	s, err := c.open()
	if err != nil {
		return err
	}
	defer s.folder.Close()
	out := bufio.NewWriter(os.Stdout)
	return s.conclude(out, c.JSON, hintAtWorld(c.play(s, out)))
}

func (c *playCommand) player(out *bufio.Writer) play.Player {
	if !c.JSON {
		return newPrompt(out).player(c.Choose)
	}
	encoder := play.NewEncoder(out)
	return play.Player{Show: func(event play.Event) error { return encoder.Encode(event) }, Choose: play.Answers(c.Choose, nil)}
}

// hintAtWorld tells a writer how to stand in for a function of the game's.
func hintAtWorld(err error) error {
	if failure, ok := errors.AsType[*dialogue.Error](err); ok && failure.Code == dialogue.CodeUnknownFunction {
		failure.Message += " (to stand in for the game, give its result under [functions] in a --world file)"
	}
	return err
}

// answerer takes a command's result from the world, or else from ask, which is nil with --json.
func (c *playCommand) answerer(game *world.World, ask answerFunc) answerFunc {
	return func(r *runner.Runner, command dialogue.Command) (dialogue.Value, error) {
		result := game.Answer(command.Name, command.Args)
		switch {
		case result.IsSet():
			return result, nil
		case ask != nil:
			return ask(r, command)
		case c.Save != "":
			return result, errQuit // as when the answers of --choose run out
		}
		file, _, line := command.Position()
		return result, &dialogue.Error{Code: dialogue.CodeNoAnswer, File: file, Line: line,
			Message: fmt.Sprintf("the script assigns the result of `%s`; give it under [functions] in a world file", command.Name)}
	}
}

type answerFunc = func(*runner.Runner, dialogue.Command) (dialogue.Value, error)

func (c *playCommand) play(s *stage, out *bufio.Writer) error {
	player := c.player(out)
	player.Talks, player.Node = int(c.Talks), c.Node
	player.Answer = c.answerer(s.world, player.Answer)
	project := c.inLanguage(s)
	host, steer := s.world.Host(), func(*runner.Runner) {}
	if len(c.Outcomes) > 0 {
		if c.Load != "" || c.Save != "" {
			return errors.New("--outcomes replays from the start, and cannot go with --load or --save")
		}
		replay := explore.NewReplay(project, host, c.Outcomes)
		host, steer, player.Answer = replay.Host(), replay.Steer, replay.Answer
	}
	story := runner.NewStory(project, &runner.StoryOptions{Host: host})
	r := story.NewRunner(s.file, &runner.Options{Seed: c.Seed})
	steer(r)
	var resumed bool
	var err error
	if c.Load != "" {
		resumed, err = c.load(story, r, player)
	} else {
		err = s.world.SetVariables(r)
	}
	if err == nil {
		err = applySettings(r, c.Set)
	}
	switch {
	case err != nil:
	case !resumed:
		err = r.Start(c.Node)
	case r.State() == runner.Ready:
		err = r.Advance()
	}
	if err != nil {
		return err
	}
	return c.playAndSave(story, r, player, out)
}

func (c *playCommand) inLanguage(s *stage) *dialogue.Project {
	if c.Lang == "" {
		return s.project
	}
	translated, err := s.project.Translate(c.Lang)
	if err != nil {
		printError(fmt.Errorf("%w; the scripts' own text is played", s.folder.ShownError(err)))
		return s.project
	}
	return translated
}
