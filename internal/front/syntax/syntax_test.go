package syntax

import "testing"

func TestAFileIsKnownByItsExtension(t *testing.T) {
	for name, want := range map[string]string{
		"a.rep": ".rep", "dir/A.REPLIQUE": ".rep", "é b.Dialogue.MD": ".dialogue.md", "a.rumor": ".rumor", "a.phrases": ".phrases",
		"a.md": "", "a.rep~": "", "rep": "", "": "",
	} {
		got := ""
		if s := Of(name); s != nil {
			got = s.Extensions[0]
		}
		if got != want || IsScript(name) != (want != "" && want != ".phrases") {
			t.Errorf("%q is in %q, want %q; a script: %v", name, got, want, IsScript(name))
		}
	}
}

func TestMarkers(t *testing.T) {
	for name, want := range map[string]bool{"Replique.toml": true, "dialogue.TOML": true, "other.toml": false, "": false} {
		if MarksProject(name) != want {
			t.Errorf("%q marks a project: got %v", name, !want)
		}
	}
}
