// Replique checks, plays and explores dialogue scripts, with no game and no window.
//
// Run `replique --help` for its commands, and `replique COMMAND --help` for an example of each.
package main

import (
	"errors"
	"os"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/ebreplique/replique/internal/tools/cli"
)

// commands lists the subcommands. Each has a file of its own, a Help that shows
// an example, and a Run. An error from Run is printed, and the status is 2.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Init    initCommand    `cmd:"" help:"Start a small project."`
	Check   checkCommand   `cmd:"" help:"Report the mistakes in scripts."`
	Play    playCommand    `cmd:"" help:"Play a script in the terminal."`
	Explore exploreCommand `cmd:"" help:"Play every path, to find errors, traps and unreachable lines."`
	Fit     fitCommand     `cmd:"" help:"Prove that the text fits the dialogue box, in every language."`
	Diff    diffCommand    `cmd:"" help:"List where saves of one release would not resume exactly in another."`
	Phrase  phraseCommand  `cmd:"" help:"Render phrases."`
	Strings stringsCommand `cmd:"" help:"Update the files for translators."`
	Fmt     fmtCommand     `cmd:"" help:"Give .rep scripts the canonical layout."`
	LSP     lspCommand     `cmd:"" name:"lsp" help:"Serve an editor, as a language server."`
	Report  reportCommand  `cmd:"" help:"Write the story as a web page."`
}

const description = `Checks and plays dialogue scripts.

Example:

    replique init story
    replique play story/main.rep`

// The exit statuses.
const (
	statusFaults    = 1
	statusCannotRun = 2
)

// A command returns one of these to set the status, when it has printed all there is to say.
var (
	errQuit      = errors.New("the writer quit")
	errFaults    = errors.New("the scripts have faults")
	errCannotRun = errors.New("the command could not run")
)

func main() {
	context, err := cli.Parse("replique", description, &commands{}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	if err == nil {
		err = context.Run()
	}
	switch {
	case errors.Is(err, errQuit):
	case errors.Is(err, errCannotRun):
		os.Exit(statusCannotRun)
	case errors.Is(err, errFaults):
		os.Exit(statusFaults)
	case err != nil:
		printError(err)
		os.Exit(statusCannotRun)
	}
}

func printError(err error) { cli.PrintError("replique", err) }

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func wantsColour(file *os.File) bool {
	return isTerminal(file) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
