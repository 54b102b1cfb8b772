package diag

import "testing"

func TestEditDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"", "abc"}: 3, {"abc", ""}: 3, {"村é", "村é"}: 0, {"glod", "gold"}: 1, {"kitten", "sitting"}: 3, {"abcd", "badc"}: 2, {"ca", "abc"}: 3,
	} {
		if got := editDistance([]rune(pair[0]), []rune(pair[1])); got != want {
			t.Errorf("%q: got %d, want %d", pair, got, want)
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
