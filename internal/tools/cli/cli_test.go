package cli

import "testing"

func TestShellWord(t *testing.T) {
	for word, want := range map[string]string{
		"act1/été.rep":     "act1/été.rep",
		"Mira's quest.rep": `"Mira's quest.rep"`,
		"a; b & c.rep":     `"a; b & c.rep"`,
		"$(it's).rep":      `'$(it'\''s).rep'`,
		"`a`.rep":          "'`a`.rep'",
		`"a".rep`:          `'"a".rep'`,
	} {
		if got := ShellWord(word); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
