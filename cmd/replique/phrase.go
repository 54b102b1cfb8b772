package main

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

type phraseCommand struct {
	File  string   `arg:"" help:"A .phrases file."`
	Keys  []string `arg:"" name:"key" help:"The phrases to render."`
	World string   `placeholder:"FILE" help:"A TOML file that gives the nouns and the variables."`
	Seed  *uint64  `placeholder:"N" help:"Make random draws the same on every run."`
	JSON  bool     `name:"json" help:"Print one JSON object a line."`
}

func (*phraseCommand) Help() string {
	return `The phrases are one round, so a noun that one of them names is a pronoun in the next. The status is 1 after an error in a phrase.

Example:

    replique phrase --world world.toml combat.phrases attack wound`
}

func (c *phraseCommand) Run() error {
	if syntax.Of(c.File) == nil || syntax.IsScript(c.File) {
		return fmt.Errorf("%s holds no phrases: name a .phrases file", c.File)
	}
	s, err := openStage(c.File, "", c.World)
	if err != nil {
		return err
	}
	defer s.folder.Close()
	out := bufio.NewWriter(os.Stdout)
	return s.conclude(out, c.JSON, c.render(s, out))
}

func (c *phraseCommand) render(s *stage, out io.Writer) error {
	if errs := bridge.Program(s.project).FindFile(s.file).Errors; len(errs) > 0 {
		return &dialogue.Error{Code: dialogue.CodeBrokenScript, Message: "the file has errors", File: s.file, Diagnostics: bridge.Diagnostics(errs)}
	}
	r := runner.NewStory(s.project, &runner.StoryOptions{Host: s.world.Host()}).NewRunner("", &runner.Options{Seed: c.Seed})
	if err := s.world.SetVariables(r); err != nil {
		return err
	}
	round := r.NewRound()
	for _, key := range c.Keys {
		text, err := round.Render(key, s.world.Nouns)
		switch {
		case err != nil:
		case c.JSON:
			err = play.NewEncoder(out).Encode(map[string]string{"text": text})
		default:
			_, err = fmt.Fprintln(out, diag.Printable(text))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
