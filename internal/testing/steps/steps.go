// Package steps follows a page of the manual that has its reader save and edit files.
package steps

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Block is a fenced block. One that is to be saved, or is a diff, names a file's path after its language.
type Block struct{ Language, Path, Text string }

var fenced = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")

// Read returns the blocks of a page, in order.
func Read(t *testing.T, page string) (blocks []Block) {
	t.Helper()
	for _, match := range fenced.FindAllStringSubmatch(read(t, page), -1) {
		blocks = append(blocks, Block{match[1], match[2], match[3]})
	}
	return blocks
}

// Apply saves the block as its file in a folder or, if it is a diff, makes its edit, which must fit in one place only.
func (b Block) Apply(t *testing.T, folder string) {
	t.Helper()
	path, text := filepath.Join(folder, b.Path), b.Text
	if b.Language == "diff" {
		text = edited(t, read(t, path), b.Text)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func edited(t *testing.T, text, diff string) string {
	t.Helper()
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	if strings.Count(text, before) != 1 {
		t.Fatalf("the edit\n%sdoes not fit\n%s", diff, text)
	}
	return strings.Replace(text, before, after, 1)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r", "")
}
