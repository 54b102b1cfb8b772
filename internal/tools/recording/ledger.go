package recording

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/sheet"
)

// take is what a clip was when it was first seen, and what its line then was.
type take struct{ checksum, text, speaker string }

// ledger remembers each take, by the name of its clip. After a merge a name may have two, until its file tells which is right.
type ledger map[string][]take

// ledgerColumns are those that every ledger has. All but the oldest have a speaker too.
var ledgerColumns = []string{"id", "checksum", "text"}

func (s *survey) readLedger(name string) (ledger, error) {
	takes := ledger{}
	if _, err := fs.Stat(s.FS, name); errors.Is(err, fs.ErrNotExist) {
		return takes, nil
	}
	data, err := project.Read(s.FS, name)
	if err != nil {
		return nil, err
	}
	speakers := map[string]string{}
	for _, line := range s.lines {
		speakers[line.ID] = line.Speaker
	}
	for _, table := range sheet.ReadSides(name, data, ledgerColumns...) {
		table.RefuseFailures(func(string) bool { return true })
		if len(table.Diagnostics) > 0 {
			return nil, &diag.Failure{Code: sheet.CodeInvalid, File: name, Diagnostics: table.Diagnostics,
				Message: "mend this file, or remove it to take every clip as up to date"}
		}
		id, checksum, text, speaker := table.Column("id"), table.Column("checksum"), table.Column("text"), table.Column("speaker")
		for _, row := range table.Rows {
			stem := strings.TrimSpace(row.Cell(id))
			t := take{strings.TrimSpace(row.Cell(checksum)), row.Cell(text), row.Cell(speaker)}
			if speaker < 0 || speaker >= len(row.Cells) {
				t.speaker = s.Locale.RecordedSpeaker(stem, speakers[stem])
			}
			takes[stem] = append(takes[stem], t)
		}
	}
	return takes, nil
}

// settle returns the take of the clip as it now is. If the ledger has none, that is the one given.
func (l ledger) settle(stem string, now take) take {
	if i := slices.IndexFunc(l[stem], func(t take) bool { return t.checksum == now.checksum }); i >= 0 {
		now = l[stem][i]
	}
	l[stem] = []take{now}
	return now
}

// followSpeaker goes over the takes of a clip that is named for no actor. One whose speaker was renamed takes
// the new name, which leaves the old one free for a newcomer. One whose line has changed hands is silenced.
// It reads no clip, so that it comes out the same on a machine that has not fetched them.
func (s *survey) followSpeaker(stem, speaker string) {
	for i, t := range s.ledger[stem] {
		if s.Locale.IsRecast(t.speaker, speaker) {
			s.silenced = append(s.silenced, clip.SilencedRow(t.checksum, stem))
		} else {
			s.ledger[stem][i].speaker = speaker
		}
	}
}

func (s *survey) finishSilenced(name string) {
	slices.Sort(s.silenced)
	if len(s.silenced) > 0 {
		s.Files[name] = []byte(clip.SilencedHeading + strings.Join(slices.Compact(s.silenced), ""))
	} else if _, err := fs.Stat(s.FS, name); err == nil {
		s.Stale = append(s.Stale, name)
	}
}

func (l ledger) text(stem string) string {
	if takes := l[stem]; takes != nil {
		return takes[0].text
	}
	return ""
}

// write keeps the rows of clips that are absent, as they are on a machine that has not fetched them.
func (l ledger) write() []byte {
	rows := [][]string{append(slices.Clone(ledgerColumns), "speaker")}
	for _, stem := range slices.Sorted(maps.Keys(l)) {
		for _, t := range slices.Compact(l[stem]) {
			rows = append(rows, []string{stem, t.checksum, t.text, t.speaker})
		}
	}
	return sheet.Write(rows)
}
