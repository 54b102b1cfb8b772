package diag

import (
	"math/rand/v2"
	"testing"
)

// tableDistance is the distance by its definition.
func tableDistance(a, b []rune) int {
	var table [longestSpelled + 1][longestSpelled + 1]int
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			if table[i][j] = i + j; i == 0 || j == 0 {
				continue
			}
			least := min(table[i-1][j], table[i][j-1], table[i-1][j-1]) + 1
			if a[i-1] == b[j-1] {
				least = min(least, table[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				least = min(least, table[i-2][j-2]+1)
			}
			table[i][j] = least
		}
	}
	return table[len(a)][len(b)]
}

func TestDistanceKeepsToItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func(longest int) []rune {
		letters := make([]rune, 1+random.IntN(longest))
		for i := range letters {
			letters[i] = []rune("abé村")[random.IntN(4)]
		}
		return letters
	}
	for i := range 5000 {
		a, b := word(1+i%longestSpelled), word(1+i%longestSpelled)
		if got, want := editDistance(a, b), tableDistance(a, b); got != want {
			t.Fatalf("%q to %q: got %d, want %d", string(a), string(b), got, want)
		}
	}
}

func TestClosest(t *testing.T) {
	known := []string{"gold", "good", "haggle", "Mira", "x"}
	for typed, want := range map[string]string{
		"glod": "gold", "hagle": "haggle", "MIRA": "Mira", "goad": "gold", "y": "", "lantern": "", "": "",
	} {
		if got := Closest(typed, known); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestCaretsStandUnderWideText(t *testing.T) {
	got := Pretty([]Diagnostic{{
		Place:    Place{File: "a.rep", Line: 7, Column: 6, Length: 2, SourceLine: "村人:\t[名前] \x1b[2J"},
		Severity: Warning, Code: "some-code", Message: "a message",
	}}, false)
	const want = "warning[some-code]: a message\n  --> a.rep:7:6\n   7 | 村人: [名前] \uFFFD[2J\n     |        ^^^^\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
