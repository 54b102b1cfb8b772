// Replique-preview plays a script in the real dialogue box, and follows each edit as it is saved.
//
// Run `replique-preview --help` for its flags and keys.
package main

import (
	"fmt"
	"log/slog"
	"os"

	"github.com/alecthomas/kong"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/internal/tools/boxflags"
	"github.com/ebreplique/replique/internal/tools/cli"
)

type flags struct {
	Version kong.VersionFlag `help:"Print the version."`

	File   string        `arg:"" help:"The script to start in."`
	Node   string        `placeholder:"NAME" help:"Start at this node."`
	Lang   string        `placeholder:"LANG" help:"Start in this translation."`
	World  string        `placeholder:"FILE" help:"A TOML file that stands in for the game."`
	Scene  string        `placeholder:"FOLDER" type:"existingdir" help:"The folder of the pictures and sounds, if it is not that of the project."`
	Seed   *uint64       `placeholder:"N" help:"Make random draws the same on every run."`
	Screen boxflags.Size `placeholder:"WxH" help:"The size of the game's screen. By default it follows the window."`
	boxflags.Flags
}

const description = `Plays a script in the real dialogue box, and follows each edit as it is saved.

Space or a click goes on, Backspace rewinds, R starts afresh, L changes the language, and Page Up, Page Down or a click on its name starts a node.

Example:

    replique-preview --node haggle --font ja=NotoSansJP.ttf story/shop.rep`

func main() {
	if err := run(); err != nil {
		cli.PrintError("replique-preview", err)
		os.Exit(2)
	}
}

func run() error {
	var given flags
	if _, err := cli.Parse("replique-preview", description, &given); err != nil {
		return err
	}
	p, err := newPreview(&given)
	if err != nil {
		return err
	}
	defer p.scripts.close()
	if ebiten.Monitor() == nil {
		return fmt.Errorf("there is no display to open a window on; to play in the terminal, run\n\n    replique play %s", cli.ShellWord(given.File))
	}
	slog.SetDefault(slog.New(p.notes)) // where the box tells of a missing glyph
	ebiten.SetWindowTitle(given.File + " - replique-preview")
	ebiten.SetWindowSize(1200, 640)
	ebiten.SetWindowSizeLimits(640, 360, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(p)
}
