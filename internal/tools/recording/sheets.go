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

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/locale"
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

var (
	unsafeInName = regexp.MustCompile(`[^\pL\pM\pN _-]`)
	// Windows keeps these names for devices.
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// files names each sheet after its speaker, in a way that suits every file system.
func (s sheets) files(folder string) map[string][]byte {
	const longestName = 50
	files, taken := map[string][]byte{}, map[string]int{}
	for _, speaker := range slices.Sorted(maps.Keys(s)) {
		name := fmt.Sprintf("%.*s", longestName, unsafeInName.ReplaceAllString(cmp.Or(speaker, "narration"), "_"))
		key := strings.ToLower(name)
		taken[key]++
		if taken[key] > 1 || deviceName.MatchString(name) {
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
