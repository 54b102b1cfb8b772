package recording

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/sheet"
	"github.com/ebreplique/replique/internal/tools/texts"
)

var sheetColumns = []string{"file", "status", "speaker", "text", "tags", "after", "place", "notes"}

// sheets holds each speaker's rows.
type sheets map[string][][]string

// addRow adds a clip to its speaker's sheet, with its cue: what can play before it.
func (s *survey) addRow(r *row) {
	line := &s.Texts.Lines[r.index]
	var cues []string
	for _, i := range line.Before {
		cue := texts.Variants(s.translated, s.lines[i].PC)[0].Words
		if speaker := s.lines[i].Speaker; speaker != "" {
			cue = speaker + ": " + cue
		}
		cues = append(cues, cue)
	}
	status := r.status
	if p := s.translated; s.lines[r.index].Language == p.Language && p.Language != p.PlayLanguage() {
		status += ", untranslated"
	}
	s.sheets[r.speaker] = append(s.sheets[r.speaker], []string{
		path.Base(r.file), status, r.speaker, r.words, strings.Join(line.Tags(s.translated), " "),
		strings.Join(cues, " / "), placeOf(line), strings.Join(line.Notes, " "),
	})
}

var unsafeInName = regexp.MustCompile(`[^\pL0-9 _-]`)

// named names each sheet after its speaker, in a way that suits every
// file system, and a game that embeds the project with its sheets in it.
func (s sheets) named() map[string][][]string {
	const longestName = 50
	files, taken := map[string][][]string{}, map[string]int{}
	for _, speaker := range slices.Sorted(maps.Keys(s)) {
		name := fmt.Sprintf("%.*s", longestName, unsafeInName.ReplaceAllString(norm.NFC.String(cmp.Or(speaker, "narration")), "_"))
		key := project.FoldCase(name)
		taken[key]++
		if taken[key] > 1 || module.CheckFilePath(name) != nil { // Windows keeps names such as CON for devices
			name = fmt.Sprintf("%s (%d)", name, taken[key])
		}
		files[name] = append([][]string{sheetColumns}, s[speaker]...)
	}
	return files
}

// finishSheets writes the sheets, and finds those of an earlier run that are no longer
// wanted. One in which someone has added a column is never counted so, nor is anyone else's file.
func (s *survey) finishSheets(folder string) {
	s.Sheets, s.Files = s.sheets.named(), map[string][]byte{}
	var earlier []*sheet.Sheet
	entries, _ := fs.ReadDir(s.FS, folder) // there is none on a first run
	for _, entry := range entries {
		stem, isCSV := strings.CutSuffix(entry.Name(), ".csv")
		if !isCSV {
			continue
		}
		data, _ := project.Read(s.FS, folder+"/"+entry.Name())
		sides := ReadSheet(folder+"/"+entry.Name(), data)
		earlier = append(earlier, sides...)
		isPlain := sides[0].Column("place") >= 0 && !slices.ContainsFunc(sides[0].Header.Cells, func(name string) bool { return !isOwnColumn(name) })
		if s.Sheets[stem] == nil && isPlain {
			s.Stale = append(s.Stale, folder+"/"+entry.Name())
		}
	}
	added := AddedTo(earlier)
	for name, rows := range s.Sheets {
		s.Sheets[name] = added.Keep(rows)
		s.Files[folder+"/"+name+".csv"] = sheet.Write(s.Sheets[name])
	}
}

func isOwnColumn(name string) bool { return slices.Contains(sheetColumns, name) }

// ReadSheet reads a speaker's sheet: both versions, if git has left conflicts in it.
func ReadSheet(name string, data []byte) []*sheet.Sheet {
	return sheet.ReadSides(name, data, "file", "status", "speaker", "text", "tags", "after")
}

// Recognize reports whether a file is a sheet, a list or a ledger that [Survey] gave, even after a spreadsheet has saved it.
func Recognize(data []byte) bool {
	hasColumns := func(names ...string) bool { return sheet.Read("", data, names...).Column(names[0]) >= 0 }
	return hasColumns("file", "status", "speaker", "text") || hasColumns(ledgerColumns...) ||
		bytes.Contains(data, []byte(strings.TrimSpace(clip.SilencedHeading)))
}
