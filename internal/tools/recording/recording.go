// Package recording compares a project's lines with its voice clips, and writes what a studio records from.
package recording

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/sheet"
	"github.com/ebreplique/replique/internal/tools/texts"
)

// sheetsFolder holds what is written, apart from the clips so that a game does not ship it.
const sheetsFolder = "locale/recording"

// The states of a clip.
const (
	Recorded = "recorded"
	Missing  = "missing"
	Outdated = "outdated"
	Orphaned = "orphaned"
	// Unplayable is a file that a game could not decode.
	Unplayable = "unplayable"
	// Shared is a variant, or an actor, that has no clip of its own and plays that of the whole line.
	Shared = "shared"
)

// Report is the state of one language's clips.
type Report struct {
	Counts map[string]int
	// List names the file that lists the clips that need work.
	List string
	// Files holds what to write, by name in the project, and Stale what to remove, such as the sheets of speakers who are gone.
	Files map[string][]byte
	Stale []string
	// Sheets holds the rows of each speaker's sheet, by its name without an extension.
	Sheets map[string][][]string
	// Problems says what is wrong with each unplayable clip, by its name.
	Problems map[string]error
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

// Project is what [Survey] looks at.
type Project struct {
	FS    fs.FS
	Texts *texts.Texts
	// Locale is as it was before story.pot was brought up to date, and so tells whose lines have changed hands.
	Locale *locale.Locale
}

// survey is the work on one language.
type survey struct {
	Project
	*Report
	// translated plays in the language, and lines are its own.
	translated *program.Program
	lines      []locale.Line
	folders    []string
	present    map[string]bool
	ledger     ledger
	// states holds that of each clip that a line plays, by its path.
	states map[string]string
	list   [][]string
	sheets sheets
	// silenced holds the rows of [clip.SilencedName].
	silenced []string
}

// Survey looks at the clips of one language, to which the project has been translated.
func Survey(p Project, translated *program.Program, language string) (report *Report, err error) {
	base := sheetsFolder + "/" + language
	ledgerName := base + ".recorded.csv"
	s := &survey{
		Project: p, Report: &Report{Counts: map[string]int{}, List: base + ".csv", Problems: map[string]error{}},
		translated: translated, lines: locale.Lines(translated), folders: clip.Folders(language, p.FS),
		states: map[string]string{}, sheets: sheets{},
		list: [][]string{{"status", "file", "speaker", "text", "recorded text", "place"}},
	}
	s.ledger, err = s.readLedger(ledgerName)
	if err != nil {
		return nil, err
	}
	s.present, err = listClips(p.FS, s.folders)
	if err != nil {
		return nil, err
	}
	for i := range s.lines {
		if err := s.addLine(i, clip.Folder+"/"+language); err != nil {
			return nil, err
		}
	}
	s.addOrphans(language)
	s.finishSheets(base)
	s.Files[s.List] = sheet.Write(s.list)
	s.Files[ledgerName] = s.ledger.write()
	s.finishSilenced(clip.Folder + "/" + language + "/" + clip.SilencedName)
	return s.Report, nil
}

// addLine adds a row for each actor of a line, in each of its variants.
func (s *survey) addLine(index int, folder string) error {
	line := &s.Texts.Lines[index]
	if line.Choice {
		return nil
	}
	actors, variants := line.Actors, texts.Variants(s.translated, line.PC)
	if len(actors) == 0 {
		actors = []string{""}
	}
	for _, actor := range actors {
		for _, variant := range variants {
			spoken := clip.Line{ID: line.ID, Actor: actor}
			if len(variants) > 1 {
				spoken.Variant = strconv.Itoa(int(variant.Number))
			}
			r := row{index: index, speaker: cmp.Or(actor, line.Speaker), words: variant.Words, file: folder + "/" + spoken.Stem() + ".ogg", status: Missing}
			if err := s.findClip(&r, spoken, variant, len(actors)*len(variants) == 1); err != nil {
				return err
			}
			s.followSpeaker(clip.Line{ID: line.ID, Variant: spoken.Variant}.Stem(), line.Speaker)
			s.Counts[r.status]++
			if r.status != Recorded {
				s.list = append(s.list, []string{r.status, r.file, r.speaker, r.words, s.ledger.text(clip.StemOf(r.file)), placeOf(line)})
			}
			s.addRow(&r)
		}
	}
	s.followSpeaker(line.ID, line.Speaker)
	return nil
}

// row is one clip to record.
type row struct {
	index                        int
	speaker, words, file, status string
}

// findClip gives a row the file that a game would play for it, and its status.
func (s *survey) findClip(r *row, spoken clip.Line, variant texts.Variant, isOnly bool) (err error) {
	names := spoken.Names(s.folders)
	at := slices.IndexFunc(names, func(name string) bool { return s.present[name] })
	if at < 0 {
		return nil
	}
	name, now := names[at], take{text: s.lines[r.index].Text, speaker: s.lines[r.index].Speaker}
	if spoken.Variant != "" && strings.HasSuffix(clip.StemOf(name), "."+spoken.Variant) {
		now.text = variant.Gist
	}
	if ofActor := (clip.Line{ID: spoken.ID, Actor: spoken.Actor}); spoken.Actor != "" && strings.HasPrefix(clip.StemOf(name)+".", ofActor.Stem()+".") {
		now.speaker = spoken.Actor
	}
	if s.states[name] == "" {
		s.states[name], err = s.stateOf(name, now)
	}
	r.status = s.states[name]
	if isOnly || clip.StemOf(name) == spoken.Stem() || r.status == Unplayable {
		r.file = name
	} else if r.status == Recorded {
		r.status = Shared
	}
	return err
}

// stateOf judges a clip by what its line is now, and enters a new one in the ledger.
func (s *survey) stateOf(name string, now take) (state string, err error) {
	if problem := tryToPlay(s.FS, name); problem != nil {
		s.Problems[name] = problem
		return Unplayable, nil
	}
	now.checksum, err = clip.Checksum(s.FS, name)
	then := s.ledger.settle(clip.StemOf(name), now)
	if !locale.SameWords(then.text, now.text) || s.Locale.IsRecast(then.speaker, now.speaker) {
		return Outdated, err
	}
	return Recorded, err
}

// addOrphans lists the language's own clips that no line plays, but for those that a better one hides.
func (s *survey) addOrphans(language string) {
	played := map[string]bool{}
	for name := range s.states {
		played[clip.StemOf(name)] = true
	}
	for _, name := range slices.Sorted(maps.Keys(s.present)) {
		if !played[clip.StemOf(name)] && path.Base(path.Dir(name)) == language {
			s.Counts[Orphaned]++
			s.list = append(s.list, []string{Orphaned, name, "", "", s.ledger.text(clip.StemOf(name)), ""})
		}
	}
}

// placeOf has no line number, which an edit above would change in every row.
func placeOf(line *texts.Line) string { return line.File + "#" + line.Node }

// listClips returns the clips in some folders.
func listClips(fsys fs.FS, folders []string) (map[string]bool, error) {
	present := map[string]bool{}
	for _, folder := range folders {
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
