package recording

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/sheet"
)

var sheetColumns = []string{"file", "status", "speaker", "text", "tags", "after", "place"}

// sheets holds each speaker's rows.
type sheets map[string][][]string

// add adds a line, with its cue: what is written before it.
func (s sheets) add(translated *program.Program, line, cue *locale.Line, file, status string) {
	var tags []string
	for name, value := range translated.TemplateAt(line.PC).Extra.Tags.All() {
		if name != "id" {
			tags = append(tags, strings.TrimSuffix(name+":"+value, ":"))
		}
	}
	var after string
	if cue.File == line.File && cue.Node == line.Node {
		after = strings.TrimPrefix(cue.Speaker+": "+cue.Text, ": ")
	}
	if line.Language == translated.Language && line.Language != translated.PlayLanguage() {
		status += ", untranslated"
	}
	s[line.Speaker] = append(s[line.Speaker], []string{file, status, line.Speaker, line.Text, strings.Join(tags, " "), after, placeOf(line)})
}

// unsafeInName matches what a file system or //go:embed may refuse. Go takes no combining mark, and no digit but ASCII's.
var unsafeInName = regexp.MustCompile(`[^\pL0-9 _-]`)

// files names each sheet after its speaker, in a way that suits every
// file system, and a game that embeds the project with its sheets in it.
func (s sheets) files(folder string) map[string][]byte {
	const longestName = 50
	files, taken := map[string][]byte{}, map[string]int{}
	for _, speaker := range slices.Sorted(maps.Keys(s)) {
		name := fmt.Sprintf("%.*s", longestName, unsafeInName.ReplaceAllString(norm.NFC.String(cmp.Or(speaker, "narration")), "_"))
		key := project.FoldCase(name)
		taken[key]++
		if taken[key] > 1 || module.CheckFilePath(name) != nil { // Windows keeps names such as CON for devices
			name = fmt.Sprintf("%s (%d)", name, taken[key])
		}
		files[folder+"/"+name+".csv"] = sheet.Write(append([][]string{sheetColumns}, s[speaker]...))
	}
	return files
}

// staleSheets returns the sheets of an earlier run that this one does not write, and no one else's files.
func staleSheets(fsys fs.FS, folder string, current map[string][]byte) (stale []string) {
	header := sheet.Write([][]string{sheetColumns})
	entries, _ := fs.ReadDir(fsys, folder) // there is none on a first run
	for _, entry := range entries {
		if name := folder + "/" + entry.Name(); current[name] == nil && strings.HasSuffix(name, ".csv") {
			if data, _ := fs.ReadFile(fsys, name); bytes.HasPrefix(data, header) {
				stale = append(stale, name)
			}
		}
	}
	return stale
}

// Recognize reports whether a file is a sheet, a list or a ledger that [Survey] gave, even after a spreadsheet has saved it.
func Recognize(data []byte) bool {
	hasColumns := func(names ...string) bool { return sheet.Read("", data, names...).Column(names[0]) >= 0 }
	return hasColumns("file", "status", "speaker", "text") || hasColumns(ledgerColumns...)
}
