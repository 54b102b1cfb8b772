package source

import "testing"

func TestKindOf(t *testing.T) {
	for name, want := range map[string]Kind{
		"a.rep": Replique, "dir/A.REPLIQUE": Replique, "é b.Dialogue.MD": Markdown, "a.rumor": Rumor, "a.phrases": Phrases,
		"a.md": None, "a.rep~": None, "rep": None, "": None,
	} {
		if got := KindOf(name); got != want {
			t.Errorf("KindOf(%q) = %d, want %d", name, got, want)
		}
	}
}
