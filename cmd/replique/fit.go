package main

import (
	"fmt"
	"image"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/tools/boxflags"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/ui/fit"
)

type fitCommand struct {
	Project   string            `arg:"" optional:"" default:"." help:"The project's folder, or a script in it."`
	Screen    boxflags.Size     `required:"" placeholder:"WxH" help:"The size of the game's screen."`
	Pages     int               `default:"1" placeholder:"N" help:"The most pages that a line may take: 1 by default."`
	Lang      []string          `placeholder:"LANG" help:"Check only these languages."`
	TextScale float64           `placeholder:"N" help:"The largest multiple of the text's size that players can choose."`
	Portraits bool              `help:"Leave room for a portrait beside each line that has a speaker."`
	Bubbles   []string          `sep:"none" placeholder:"FILE" help:"This script, named from the project's folder, is shown in bubbles. May be repeated."`
	Value     map[string]string `mapsep:"none" placeholder:"NAME=TEXT" help:"The longest text of a variable, a function or a key. May be repeated."`
	Number    string            `placeholder:"TEXT" help:"What stands in for any other number: 9999 by default."`
	Word      string            `placeholder:"TEXT" help:"What stands in for any other value: Maximilianus by default."`
	boxflags.Flags
}

func (*fitCommand) Help() string {
	return `It lays out every line, choice and name in every language as the dialogue box would. The status is 1 if a character has no font, or a text does not fit.

Example:

    replique fit --screen 640x360 --font ja=mplus.ttf --pages 2 --value '$hero=Bartholomew' story`
}

func (c *fitCommand) Run() error {
	metrics, err := c.Metrics()
	if err != nil {
		return err
	}
	folder, err := disk.Open(c.Project)
	if err != nil {
		return err
	}
	defer folder.Close() // the check reads the translations
	linked, err := folder.Link()
	if err != nil {
		return folder.ShownError(err)
	}
	files := bridge.Project(linked).Files()
	if len(files) == 0 {
		return fmt.Errorf("%s holds no scripts", c.Project)
	}
	for _, name := range c.Bubbles {
		if !slices.Contains(files, name) {
			return fmt.Errorf("--bubbles: the project has no script `%s`%s", name, diag.DidYouMean(name, files))
		}
	}
	problems, err := fit.Check(bridge.Project(linked), fit.Options{
		Metrics: metrics, Screen: image.Point(c.Screen), Bounds: c.Bounds(image.Point(c.Screen)), TextScale: c.TextScale,
		Pages: c.Pages, Languages: c.Lang, Place: c.place, Values: c.Value, Number: c.Number, Word: c.Word,
	})
	if err != nil {
		return err
	}
	for _, problem := range problems {
		problem.File = folder.Shown(problem.File)
		fmt.Println(diag.Printable(problem.String()))
	}
	if len(problems) > 0 {
		return errFaults
	}
	fmt.Println("Everything fits.")
	return nil
}

func (c *fitCommand) place(speech dialogue.Speech) fit.Place {
	switch file, _, _ := speech.Position(); {
	case slices.Contains(c.Bubbles, file):
		return fit.InBubble
	case c.Portraits && speech.Speaker != "":
		return fit.BesidePortrait
	}
	return fit.InBox
}
