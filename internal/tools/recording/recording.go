// Package recording compares a project's lines with its voice clips, and writes what a studio records from.
package recording

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/sheet"
)

// Folder holds what is written, apart from the clips so that a game does not ship it.
const Folder = "locale/recording"

// The states of a clip.
const (
	Recorded = "recorded"
	Missing  = "missing"
	Outdated = "outdated"
	Orphaned = "orphaned"
)

// Report is the state of one language's clips.
type Report struct {
	Counts map[string]int
	// List names the file that lists the clips that need work.
	List string
	// Files holds what to write, by name in the project, and Stale the sheets of speakers who are gone.
	Files map[string][]byte
	Stale []string
}

// Languages returns those that have a folder of clips.
func Languages(fsys fs.FS) (languages []string, err error) {
	entries, err := fs.ReadDir(fsys, clip.Folder)
	for _, entry := range entries {
		if info, err := fs.Stat(fsys, path.Join(clip.Folder, entry.Name())); err == nil && info.IsDir() && !project.Ignored(entry.Name()) {
			languages = append(languages, entry.Name())
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return languages, err
}

// take is what a clip was when it was first seen, and what its line then said.
type take struct{ checksum, text string }

// Survey looks at the clips of one language. The project is that of fsys, translated to it.
func Survey(fsys fs.FS, translated *program.Program, language string) (*Report, error) {
	base, ledger := Folder+"/"+language, Folder+"/"+language+".recorded.csv"
	takes, err := readLedger(fsys, ledger)
	if err != nil {
		return nil, err
	}
	present, err := listClips(fsys, language)
	if err != nil {
		return nil, err
	}
	report := &Report{Counts: map[string]int{}, List: base + ".csv"}
	list := [][]string{{"status", "file", "speaker", "text", "recorded text", "place"}}
	sheets, spoken := sheets{}, map[string]bool{}
	var before locale.Line
	for _, line := range locale.Lines(translated) {
		cue := before
		before = line
		if line.Choice {
			continue
		}
		names := clip.Line{ID: line.ID}.Names(clip.Folders(language))
		file, status := path.Join(clip.Folder, language, line.ID+".ogg"), Missing
		if at := slices.IndexFunc(names, func(name string) bool { return present[name] }); at >= 0 {
			file, status = names[at], Recorded
			checksum, err := checksumOf(fsys, file)
			if err != nil {
				return nil, err
			}
			if takes[line.ID].checksum != checksum {
				takes[line.ID] = take{checksum, line.Text}
			} else if asSpoken(takes[line.ID].text) != asSpoken(line.Text) {
				status = Outdated
			}
		}
		spoken[line.ID] = true
		report.Counts[status]++
		if status != Recorded {
			list = append(list, []string{status, file, line.Speaker, line.Text, takes[line.ID].text, placeOf(&line)})
		}
		sheets.add(translated, &line, &cue, path.Base(file), status)
	}
	for _, name := range slices.Sorted(maps.Keys(present)) {
		if id := strings.TrimSuffix(path.Base(name), path.Ext(name)); !spoken[id] && path.Base(path.Dir(name)) == language {
			report.Counts[Orphaned]++
			list = append(list, []string{Orphaned, name, "", "", takes[id].text, ""})
		}
	}
	report.Files = sheets.files(base)
	report.Stale = staleSheets(fsys, base, report.Files)
	report.Files[report.List] = sheet.Write(list)
	report.Files[ledger] = writeLedger(takes)
	return report, nil
}

// asSpoken drops the differences that nobody hears: spacing, and how accents are stored.
func asSpoken(text string) string { return strings.Join(strings.Fields(norm.NFC.String(text)), " ") }

func placeOf(line *locale.Line) string { return fmt.Sprintf("%s:%d", line.File, line.Line) }

// listClips returns the clips in each folder that serves a language.
func listClips(fsys fs.FS, language string) (map[string]bool, error) {
	present := map[string]bool{}
	for _, folder := range clip.Folders(language) {
		entries, err := fs.ReadDir(fsys, folder)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && clip.Format(entry.Name()) != "" && !strings.HasPrefix(entry.Name(), ".") {
				present[folder+"/"+entry.Name()] = true
			}
		}
	}
	return present, nil
}

func checksumOf(fsys fs.FS, name string) (string, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := xxhash.New()
	_, err = io.Copy(digest, file)
	return fmt.Sprintf("xxh%016x", digest.Sum64()), err
}

// The ledger is the file that remembers each take, by the id of its line.
var ledgerColumns = []string{"id", "checksum", "text"}

func readLedger(fsys fs.FS, name string) (map[string]take, error) {
	takes := map[string]take{}
	if _, err := fs.Stat(fsys, name); errors.Is(err, fs.ErrNotExist) {
		return takes, nil
	}
	data, err := project.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	table := sheet.Read(name, data, ledgerColumns...)
	if len(table.Diagnostics) > 0 {
		return nil, &diag.Failure{Code: sheet.CodeInvalid, File: name, Diagnostics: table.Diagnostics,
			Message: "mend this file, or remove it to take every clip as up to date"}
	}
	id, checksum, text := table.Column("id"), table.Column("checksum"), table.Column("text")
	for _, row := range table.Rows {
		takes[strings.TrimSpace(row.Cell(id))] = take{strings.TrimSpace(row.Cell(checksum)), row.Cell(text)}
	}
	return takes, nil
}

// writeLedger keeps the rows of clips that are absent, as they are on a machine that has not fetched them.
func writeLedger(takes map[string]take) []byte {
	rows := [][]string{ledgerColumns}
	for _, id := range slices.Sorted(maps.Keys(takes)) {
		rows = append(rows, []string{id, takes[id].checksum, takes[id].text})
	}
	return sheet.Write(rows)
}
