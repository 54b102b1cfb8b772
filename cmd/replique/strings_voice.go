package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/recording"
	"github.com/ebreplique/replique/internal/tools/translation"
)

// voiceFlags is the part of `replique strings` that serves a recording studio.
type voiceFlags struct {
	Voice []string `placeholder:"LANG" help:"Start recording in a language. Each that has a folder under voice gets a sheet for each speaker, and a list of missing, outdated and orphaned clips."`
}

// surveyClips loads the project again, to see the translations that have just been written.
func (c *stringsCommand) surveyClips(folder *disk.Folder, update *translation.Update) error {
	languages, err := recording.Languages(folder.FS)
	if err != nil || len(languages)+len(c.Voice) == 0 {
		return err
	}
	linked, err := folder.Link()
	if err != nil {
		return err
	}
	for _, language := range slices.Compact(slices.Sorted(slices.Values(append(languages, c.Voice...)))) {
		translated, err := bridge.Project(linked).Translate(language)
		switch {
		case err == nil:
			err = c.writeRecordingSheets(folder, update, translated, language)
		case !slices.Contains(c.Voice, language):
			printError(fmt.Errorf("%s has no sheets: %w", folder.Shown(clip.Folder+"/"+language), err))
			continue
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *stringsCommand) writeRecordingSheets(folder *disk.Folder, update *translation.Update, translated *dialogue.Project, language string) error {
	report, err := recording.Survey(recording.Project{FS: folder.FS, Texts: update.Texts, Locale: update.Locale()}, bridge.Program(translated), language)
	if err != nil {
		return err
	}
	maps.DeleteFunc(report.Files, func(name string, data []byte) bool {
		old, _ := project.Read(folder.FS, name)
		return bytes.Equal(old, data)
	})
	for _, name := range slices.Concat(report.Stale, slices.Sorted(maps.Keys(report.Files))) {
		if err := checkSheet(folder, name); err != nil {
			return err
		}
	}
	if err := folder.MakeFolder(clip.Folder + "/" + language); err != nil {
		return err
	}
	for _, name := range report.Stale {
		if err := os.Remove(folder.Path(name)); err != nil {
			return err
		}
	}
	for name, data := range report.Files {
		if err := folder.Write(name, data); err != nil {
			return err
		}
	}
	printClips(folder, report, language)
	if c.Export == "" || c.Format == "csv" {
		return nil
	}
	for name, rows := range report.Sheets {
		if err := c.exportRecordingSheet(filepath.Join(c.Export, "recording", language, name+".xlsx"), rows); err != nil {
			return err
		}
	}
	return nil
}

func (c *stringsCommand) exportRecordingSheet(path string, rows [][]string) error {
	old, err := disk.Replaced(path)
	if err != nil {
		return err
	}
	earlier := recording.ReadSheet(path, old)
	if len(old) > 0 && earlier[0].Header.Cells == nil {
		return fmt.Errorf("%s is no recording sheet; move it away", path)
	}
	return c.export(path, recording.AddedTo(earlier).Keep(rows))
}

func printClips(folder *disk.Folder, report *recording.Report, language string) {
	const mostProblems = 20 // the list has them all
	names := slices.Sorted(maps.Keys(report.Problems))
	for _, name := range names[:min(len(names), mostProblems)] {
		fmt.Fprintln(os.Stderr, diag.Printable(fmt.Sprintf("%s cannot be played: %v", folder.Shown(name), report.Problems[name])))
	}
	var counts []string
	for _, status := range [...]string{recording.Recorded, recording.Missing, recording.Outdated, recording.Orphaned, recording.Unplayable, recording.Shared} {
		if count := report.Counts[status]; count > 0 || status != recording.Unplayable && status != recording.Shared {
			counts = append(counts, fmt.Sprint(count, " ", status))
		}
	}
	fmt.Fprintln(os.Stderr, diag.Printable(fmt.Sprintf("voice %s: %s; see %s", language, strings.Join(counts, ", "), folder.Shown(report.List))))
}

func checkSheet(folder *disk.Folder, name string) error {
	if err := folder.CheckWritable(name); err != nil {
		return err
	}
	return disk.Output{Name: "a recording sheet", Recognize: recording.Recognize}.Check(folder.Path(name))
}
