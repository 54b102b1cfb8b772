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
	entries, err := starter.ReadDir("starter")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(c.Folder, entry.Name())
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s already exists, so nothing was written; name a new folder", path)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.MkdirAll(c.Folder, 0o777); err != nil {
		return err
	}
	for _, entry := range entries {
		data, err := starter.ReadFile("starter/" + entry.Name())
		if err == nil {
			err = writeFile(filepath.Join(c.Folder, entry.Name()), data)
		}
		if err != nil {
			return err
		}
	}
	fmt.Printf("Started a project in %s. Play it with:\n\n    replique play %s\n", c.Folder, cli.ShellWord(filepath.Join(c.Folder, "main.rep")))
	return nil
}
