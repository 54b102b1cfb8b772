package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/report"
	"github.com/ebreplique/replique/internal/tools/world"
)

type reportCommand struct {
	Project   string `arg:"" optional:"" default:"." help:"A project's folder, or a script."`
	Output    string `short:"o" required:"" placeholder:"FILE" help:"The HTML file to write."`
	World     string `placeholder:"FILE" help:"A TOML file that stands in for the game."`
	MaxStates int    `placeholder:"N" help:"Search this many states for routes and unreached lines."`
	Talks     uint16 `placeholder:"N" help:"Search up to this many talks in a row, and not five."`
	Mermaid   string `placeholder:"FILE" help:"Your copy of mermaid.min.js, to draw the diagrams in Markdown scripts."`
}

func (*reportCommand) Help() string {
	return `The page holds the story as a graph, its text, the route to each line, its mistakes, the lines that no path reaches, and the words of each speaker. It works offline, and is written even if scripts have errors.

Example:

    replique report -o story.html dialogue`
}

func (c *reportCommand) Run() (err error) {
	output := disk.Output{Name: "a report", Recognize: report.Recognize}
	if err := output.Check(c.Output); err != nil {
		return err
	}
	options := report.Options{MaxStates: c.MaxStates, Talks: int(c.Talks)}
	options.World, err = world.Read(c.World)
	if err != nil {
		return err
	}
	options.Mermaid, err = readMermaid(c.Mermaid)
	if err != nil {
		return err
	}
	folder, err := disk.Open(c.Project)
	if err != nil {
		return err
	}
	defer folder.Close()
	options.Title = filepath.Base(folder.Dir)
	if !folder.IsProject() {
		options.Title = filepath.Base(c.Project)
	}
	files, err := folder.Load()
	if err != nil {
		return folder.ShownError(err)
	}
	if len(folder.Named) > 0 {
		options.Start = folder.Named[0]
	}
	roots := disk.Roots{}
	options.PlayArguments = func(file string) string { return c.playArguments(folder, roots, file, len(files.Files) == 1) }
	var page bytes.Buffer
	if err := report.Write(&page, files, options); err != nil {
		return folder.ShownError(err)
	}
	return disk.WriteInFolder(c.Output, page.Bytes())
}

// playArguments makes `replique play` read the same scripts as the report did.
// Other scripts could lack a phrase, or give --outcomes another meaning.
func (c *reportCommand) playArguments(folder *disk.Folder, roots disk.Roots, file string, alone bool) string {
	needed := c.Project
	root := roots.Find(filepath.Dir(folder.Path(file)))
	if root == folder.Dir || root == "" && (alone || slices.Contains(folder.Named, file)) {
		needed = "" // play finds them by itself
	}
	return diag.Printable(shellArguments(folder.Shown(file), [][2]string{{"--project", needed}, {"--world", c.World}}))
}

func readMermaid(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	script, err := disk.ReadFile(path)
	if err != nil {
		return "", err
	}
	if len(script) > source.MaxFileSize || !utf8.Valid(script) || !bytes.Contains(script, []byte("mermaid")) || filepath.Ext(path) == ".mjs" {
		return "", fmt.Errorf("%s is not mermaid in one file; name dist/mermaid.min.js from its npm package", path)
	}
	return string(script), nil
}
