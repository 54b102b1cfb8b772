package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/recording"
)

// voiceFlags is the part of `replique strings` that serves a recording studio.
type voiceFlags struct {
	Voice []string `placeholder:"LANG" help:"Start recording in a language. Each that has a folder under voice gets a sheet for each speaker, and a list of missing, outdated and orphaned clips."`
}

// surveyClips loads the project again, to see the translations that have just been written.
func (f *voiceFlags) surveyClips(folder *disk.Folder) error {
	languages, err := recording.Languages(folder.FS)
	if err != nil || len(languages)+len(f.Voice) == 0 {
		return err
	}
	linked, err := folder.Link()
	if err != nil {
		return err
	}
	for _, language := range slices.Compact(slices.Sorted(slices.Values(append(languages, f.Voice...)))) {
		translated, err := bridge.Project(linked).Translate(language)
		switch {
		case err == nil:
			err = writeRecordingSheets(folder, translated, language)
		case !slices.Contains(f.Voice, language):
			printError(fmt.Errorf("%s has no sheets: %w", folder.Shown(clip.Folder+"/"+language), err))
			continue
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeRecordingSheets(folder *disk.Folder, translated *dialogue.Project, language string) error {
	report, err := recording.Survey(folder.FS, bridge.Program(translated), language)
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
	count := report.Counts
	fmt.Fprintln(os.Stderr, diag.Printable(fmt.Sprintf("voice %s: %d recorded, %d missing, %d outdated, %d orphaned; see %s", language,
		count[recording.Recorded], count[recording.Missing], count[recording.Outdated], count[recording.Orphaned], folder.Shown(report.List))))
	return nil
}

func checkSheet(folder *disk.Folder, name string) error {
	if err := folder.CheckWritable(name); err != nil {
		return err
	}
	return disk.Output{Name: "a recording sheet", Recognize: recording.Recognize}.Check(folder.Path(name))
}
