package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/staging"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/internal/tools/stagecheck"
	"github.com/ebreplique/replique/internal/tools/translation"
)

type checkCommand struct {
	Paths            []string `arg:"" optional:"" default:"." sep:"none" name:"path" help:"Scripts, or folders of them."`
	Recursive        bool     `short:"r" help:"Look in the folders' folders too, as is always done for a project's own folder."`
	Format           string   `short:"f" enum:"pretty,short,json" default:"pretty" help:"One of pretty, short and json."`
	WarningsAsErrors bool     `short:"W" help:"Fail on warnings too."`
	Quiet            bool     `short:"q" help:"Print nothing: only the status tells."`
	Scene            string   `placeholder:"FOLDER" type:"existingdir" help:"The folder of the pictures and sounds, if it is not that of the project."`
	Schema           string   `placeholder:"FILE" help:"Use this schema, not the nearest replique.toml."`
}

func (*checkCommand) Help() string {
	return `The status is 0 if the scripts are clean, 1 if they have errors, and 2 if they could not be checked.

Example:

    replique check -W dialogue`
}

func (c *checkCommand) Run() error {
	found, files, err := c.check()
	if err == nil && !c.Quiet {
		err = c.print(found, files)
	}
	switch {
	case err != nil && c.Quiet, slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code == project.CodeUnreadable }):
		return errCannotRun
	case err != nil:
		return err
	case diag.Count(found, diag.Error) > 0, c.WarningsAsErrors && diag.Count(found, diag.Warning) > 0:
		return errFaults
	}
	return nil
}

// check returns the diagnostics of the files named, and how many files those are.
func (c *checkCommand) check() (found []diag.Diagnostic, count int, err error) {
	var declared *schema.Schema
	if c.Schema != "" {
		declared, err = disk.ReadSchema(c.Schema)
		if err != nil {
			return nil, 0, err
		}
	}
	files, err := findScripts(c.Paths, c.Recursive)
	if err != nil {
		return nil, 0, err
	}
	folders, err := openFolders(files, c.Paths)
	if err != nil {
		return nil, 0, err
	}
	for _, folder := range folders {
		folder.Schema = declared
		own, err := checkFolder(folder, c.Scene)
		if err != nil {
			return nil, 0, folder.ShownError(err)
		}
		found = append(found, folder.ShownDiagnostics(own)...)
	}
	diag.Sort(found)
	return found, len(files), nil
}

// checkFolder returns the diagnostics of the scripts named, and of the project's files that are no scripts.
func checkFolder(folder *disk.Folder, scene string) ([]diag.Diagnostic, error) {
	defer folder.Close()
	files, err := folder.Load()
	if err != nil {
		return nil, err
	}
	linked, err := files.Link()
	if err != nil {
		return nil, err
	}
	translated := append(translation.Check(linked), translation.CheckKeys(files, linked)...)
	diag.Sort(translated)
	slices.Sort(folder.Named)
	return slices.DeleteFunc(slices.Concat(linked.Diagnostics, translated, checkStage(linked, folder, scene)), func(d diag.Diagnostic) bool {
		_, named := slices.BinarySearch(folder.Named, d.File)
		return !named && syntax.Of(d.File) != nil
	}), nil
}

// checkStage looks for a stage in the folder named, or else in a project's own.
func checkStage(linked *program.Program, folder *disk.Folder, scene string) []diag.Diagnostic {
	scene, _ = filepath.Abs(cmp.Or(scene, folder.Dir)) // opening the project needed the working directory too
	found := stagecheck.Check(linked, folder.FS, os.DirFS(scene))
	for i := range found {
		if found[i].File == staging.ConfigName {
			found[i].File = folder.Name(filepath.Join(scene, staging.ConfigName))
		}
	}
	return found
}

type diagnosticJSON struct {
	Severity diag.Severity `json:"severity"`
	Code     diag.Code     `json:"code"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Message  string        `json:"message"`
}

func (c *checkCommand) print(found []diag.Diagnostic, files int) error {
	out, report := bufio.NewWriter(os.Stdout), bufio.NewWriter(os.Stderr)
	switch encoder := play.NewEncoder(out); c.Format {
	case "json":
		for _, d := range found {
			if err := encoder.Encode(diagnosticJSON{d.Severity, d.Code, d.File, d.Line, d.Column, d.Message}); err != nil {
				return err
			}
		}
	case "short":
		for _, d := range found {
			fmt.Fprintln(report, diag.Printable(d.String()))
		}
	default:
		if len(found) > 0 {
			fmt.Fprintln(report, diag.Pretty(found, wantsColour(os.Stderr)))
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	fmt.Fprintf(report, "%d error(s), %d warning(s) in %d file(s)\n", diag.Count(found, diag.Error), diag.Count(found, diag.Warning), files)
	return report.Flush()
}
