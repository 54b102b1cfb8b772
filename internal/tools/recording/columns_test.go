package recording

import (
	"testing"

	"github.com/ebreplique/replique/internal/tools/sheet"
)

func TestEachBranchsCellIsKeptOnce(t *testing.T) {
	for _, c := range []struct{ ours, theirs, want string }{
		{"12", "2", "12 / 2"},
		{"not good", "good", "not good / good"},
		{"1 / 2", "1 / 2", "1 / 2"},
		{"1 / 2", "2", "1 / 2"},
		{"1", "", "1"},
		{"", "2", "2"},
	} {
		side := func(cell string) *sheet.Sheet { return sheet.Read("Ida.csv", []byte("file,take\na.ogg,"+cell), "file") }
		rows := AddedTo([]*sheet.Sheet{side(c.ours), side(c.theirs)}).Keep([][]string{{"file"}, {"a.ogg"}})
		if got := rows[1][1]; got != c.want {
			t.Errorf("%q and %q give %q, want %q", c.ours, c.theirs, got, c.want)
		}
	}
}
