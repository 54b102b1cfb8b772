package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ebreplique/replique/internal/tools/cli"
)

//go:embed starter
var starter embed.FS

type initCommand struct {
	Folder string `arg:"" optional:"" default:"." help:"Where to put it. It is made if need be."`
}

func (*initCommand) Help() string {
	return `It writes a replique.toml and two scripts, and never replaces a file.

Example:

    replique init dialogue`
}

func (c *initCommand) Run() error {
	files, _ := fs.Sub(starter, "starter") // what is embedded cannot fail
	entries, _ := fs.ReadDir(files, ".")
	for _, entry := range entries {
		path := filepath.Join(c.Folder, entry.Name())
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s already exists, so nothing was written; name a new folder", path)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.CopyFS(c.Folder, files); err != nil {
		return err
	}
	fmt.Printf("Started a project in %s. Play it with:\n\n    replique play %s\n", c.Folder, cli.ShellWord(filepath.Join(c.Folder, "main.rep")))
	return nil
}
