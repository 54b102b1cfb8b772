package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/format"
)

type fmtCommand struct {
	Paths []string `arg:"" optional:"" default:"." sep:"none" name:"path" help:"Scripts, or folders to look in at any depth."`
	Check bool     `help:"Write nothing, and fail if a file would change."`
}

func (*fmtCommand) Help() string {
	return `Rewrites each .rep script in place, and lists those that changed. It turns tabs and other indents into four spaces, and never changes what a script does. A script with other errors is left as it is, and the status is 1.

Example:

    replique fmt dialogue
    replique fmt --check dialogue`
}

func (c *fmtCommand) Run() error {
	files, err := findScripts(c.Paths, true)
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(path string) bool { return !format.Handles(path) })
	if len(files) == 0 {
		return fmt.Errorf("there is no .rep or .replique file in %q; only those have a canonical layout", c.Paths)
	}
	var outcome error
	folder := disk.OpenFree(filepath.Dir(files[0]))
	roots, named := disk.Roots{}, foldersAmong(c.Paths)
	for _, path := range files {
		shown := folder.Shown(path)
		bound := cmp.Or(roots.Find(filepath.Dir(path)), namedFolder(path, named))
		changed, refused, err := c.format(path, shown, bound)
		switch {
		case err != nil:
			printError(fmt.Errorf("%s: %w", shown, err))
			outcome = errCannotRun
		case len(refused) > 0:
			fmt.Fprintf(os.Stderr, "%s\n%s is left as it is\n", diag.Pretty(refused, wantsColour(os.Stderr)), diag.Printable(shown))
		case changed:
			fmt.Println(diag.Printable(shown))
		}
		if outcome == nil && (len(refused) > 0 || changed && c.Check) {
			outcome = errFaults
		}
	}
	return outcome
}

func (c *fmtCommand) format(path, shown, bound string) (changed bool, refused []diag.Diagnostic, err error) {
	if err := checkLinks(path, bound); err != nil {
		return false, nil, err
	}
	before, err := disk.ReadFile(path)
	if err != nil {
		return false, nil, err
	}
	after, refused := format.File(shown, before)
	changed = len(refused) == 0 && !bytes.Equal(before, after)
	if !changed || c.Check {
		return changed, refused, nil
	}
	return true, nil, disk.WriteFile(path, after)
}

// checkLinks refuses a script that a link takes out of a folder: its project or, with none, the one named.
func checkLinks(path, bound string) error {
	if bound == "" {
		return nil
	}
	bound, err := filepath.EvalSymlinks(bound)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err == nil && !isInside(bound, target) {
		return errors.New("it is a link out of the project, and is left as it is; format the file where it lives")
	}
	return err
}
