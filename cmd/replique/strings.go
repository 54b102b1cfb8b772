package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"text/tabwriter"
	"time"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/internal/tools/sheet"
	"github.com/ebreplique/replique/internal/tools/translation"
)

type stringsCommand struct {
	Project string   `arg:"" optional:"" default:"." help:"The project's folder, or anything in it."`
	Import  []string `placeholder:"FILE" sep:"none" help:"Take in a translator's spreadsheet, in CSV or .xlsx. It may be given several times."`
	Export  string   `placeholder:"FOLDER" help:"Write a spreadsheet for each translation, as LANG.csv or LANG.xlsx."`
	Format  string   `enum:"csv,xlsx" default:"csv" help:"The kind of spreadsheet to export: csv or xlsx. With xlsx, the recording sheets are exported too."`
	JSON    bool     `name:"json" help:"Print the progress as one JSON object a language."`
	voiceFlags
}

func (*stringsCommand) Help() string {
	return `It updates locale/story.pot, merges that into locale/LANG.po for each translation of replique.toml, and prints how far each has got. It resolves the conflicts that git leaves in its files. With status 1 it has written nothing.

Example:

    replique strings --export sheets --format xlsx dialogue
    replique strings --import sheets/fr.xlsx dialogue`
}

func (c *stringsCommand) Run() error {
	folder, err := disk.Open(c.Project)
	if err != nil {
		return err
	}
	defer folder.Close()
	if !folder.IsProject() {
		return fmt.Errorf("%s is in no project; name its folder, or put a replique.toml there", c.Project)
	}
	files, err := folder.Load()
	if err != nil {
		return folder.ShownError(err)
	}
	update, err := translation.NewUpdate(files, time.Now())
	if err != nil {
		printError(folder.ShownError(err))
		return errFaults
	}
	if err := c.importSheets(update); err != nil {
		return err
	}
	if err := c.checkExport(update); err != nil {
		return err
	}
	changed := update.Changed()
	for _, file := range changed {
		if err := folder.CheckWritable(file.Name); err != nil {
			return err
		}
	}
	for _, file := range changed {
		if err := folder.Write(file.Name, file.Data); err != nil {
			return err
		}
	}
	if c.Export != "" {
		for _, t := range update.Translations {
			if err := c.export(c.sheetOf(t), t.Export()); err != nil {
				return err
			}
		}
	}
	if err := c.printProgress(update.Progress()); err != nil {
		return err
	}
	return folder.ShownError(c.surveyClips(folder, update))
}

func (c *stringsCommand) importSheets(update *translation.Update) error {
	for _, path := range c.Import {
		data, err := disk.ReadFile(path)
		if err != nil {
			return err
		}
		changed, found := update.Import(path, data)
		if len(found) > 0 {
			fmt.Fprintln(os.Stderr, diag.Pretty(found, wantsColour(os.Stderr)))
		}
		if diag.Count(found, diag.Error) > 0 {
			return errFaults
		}
		fmt.Fprintf(os.Stderr, "%s: %d change(s)\n", diag.Printable(path), changed)
	}
	return nil
}

func (c *stringsCommand) sheetOf(t *translation.Translation) string {
	return filepath.Join(c.Export, t.Language+"."+c.Format)
}

func (c *stringsCommand) export(path string, rows [][]string) error {
	if c.Format == "csv" {
		return disk.WriteInFolder(path, sheet.Write(rows))
	}
	data, err := sheet.WriteWorkbook(rows)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return disk.WriteInFolder(path, data)
}

// checkExport refuses to write over a sheet that someone has worked in.
func (c *stringsCommand) checkExport(update *translation.Update) error {
	if c.Export == "" {
		return nil
	}
	if len(update.Translations) == 0 && c.Format == "csv" {
		return errors.New("the project has no translation to export; list one in replique.toml, under [languages], as translations = [\"fr\"]")
	}
	for _, t := range update.Translations {
		path := c.sheetOf(t)
		data, err := disk.Replaced(path)
		if err != nil {
			return err
		}
		if len(data) == 0 {
			continue
		}
		if changed, found := update.Import(path, data); changed > 0 || diag.Count(found, diag.Error) > 0 {
			return fmt.Errorf("%s holds work that the .po file lacks; take it in with --import, or remove it", path)
		}
	}
	return nil
}

func (c *stringsCommand) printProgress(languages []translation.Progress) error {
	if c.JSON {
		encoder := play.NewEncoder(os.Stdout)
		for _, progress := range languages {
			if err := encoder.Encode(progress); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(os.Stderr, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "language\tlines\twords\ttranslated\tstale\tbroken\twords left")
	for _, p := range languages {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\n", p.Language, p.Lines, p.Words, p.Translated, p.Stale, p.Broken, p.WordsLeft)
	}
	err := table.Flush()
	for _, p := range languages {
		if p.ToCheck > 0 {
			fmt.Fprintf(os.Stderr, "%s: %d translation(s) are shown, but have a comment that starts \"To check\"\n", p.Language, p.ToCheck)
		}
	}
	return err
}
