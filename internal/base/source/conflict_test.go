package source

import (
	"fmt"
	"testing"
)

func TestSides(t *testing.T) {
	for text, want := range map[string]string{
		"a\n<<<<<<< HEAD\r\nb\n||||||| base\nx\n=======\nc\n>>>>>>> other\nd": `"a\n\nb\n\n\n\n\n\nd""a\n\n\n\n\n\nc\n\nd"`,
		"<<<<<<< HEAD\nb\n": `"<<<<<<< HEAD\nb\n"`,
		"a\n=======\n":      `"a\n=======\n"`,
	} {
		got := ""
		for _, side := range New("", text).Sides() {
			got += fmt.Sprintf("%q", side.Text)
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
