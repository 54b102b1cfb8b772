package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/mod/module"

	"github.com/ebreplique/replique/internal/base/diag"
)

// CodeUnshippable is the code of a file that plays from disk, and would be missing from a game that embeds it.
const CodeUnshippable diag.Code = "unshippable-name"

// shipping tells which files //go:embed would refuse, or leave out without a word. The rules are those of the go command.
type shipping struct {
	// irregular holds the links and the placeholders, and modules the folders with a go.mod.
	irregular, modules map[string]bool
	// folded gives the first name seen for each, whatever its letter case.
	folded map[string]string
}

func newShipping() *shipping {
	return &shipping{irregular: map[string]bool{}, modules: map[string]bool{}, folded: map[string]string{}}
}

// note is shown each file of the project's folder.
func (s *shipping) note(name string, entry fs.DirEntry) {
	if !entry.Type().IsRegular() {
		s.irregular[name] = true
	}
	if entry.Name() == "go.mod" {
		s.modules[path.Dir(name)] = true
	}
}

// check returns a warning for a file that would not ship. Ask once about each.
func (s *shipping) check(name string) []diag.Diagnostic {
	obstacle := s.obstacle(name)
	if obstacle == "" {
		return nil
	}
	return []diag.Diagnostic{{Place: diag.Place{File: name, Line: 1, Column: 1}, Severity: diag.Warning, Code: CodeUnshippable, Message: obstacle}}
}

// EmbedObstacle says why a game could not embed a file that is no script, such as a picture, or returns "".
func EmbedObstacle(files fs.FS, name string) string {
	info, err := fs.Lstat(files, name)
	if err != nil {
		return ""
	}
	s := newShipping()
	s.note(name, fs.FileInfoToDirEntry(info))
	return s.obstacle(name)
}

func (s *shipping) obstacle(name string) string {
	const leftOut = "a game that embeds the project will lack this file"
	for at := name; path.Base(at) != ".." && at != path.Dir(at); at = path.Dir(at) {
		base := path.Base(at)
		if err := module.CheckFilePath(base); err != nil {
			return fmt.Sprintf("`//go:embed` does not take the name `%s` (%v), so a game will lack this file or fail to build; rename it", base, errors.Unwrap(err))
		}
		if base[0] == '_' || base[0] == '.' {
			return fmt.Sprintf("%s, since `%s` starts with `%c`; rename it, or write `//go:embed all:…`", leftOut, base, base[0])
		}
		if s.modules[at] {
			return fmt.Sprintf("%s, since `%s` has a go.mod; move the file out of that module", leftOut, base)
		}
	}
	if s.irregular[name] {
		return leftOut + ", since it is a link or a cloud drive's placeholder; put an ordinary copy here"
	}
	key := FoldCase(name)
	if twin, taken := s.folded[key]; taken {
		return fmt.Sprintf("a game that embeds the project will fail to build, since this name and `%s` differ only in letter case; rename one", twin)
	}
	s.folded[key] = name
	return ""
}

// FoldCase gives one text for names that differ only in letter case. Going through upper case makes σ and ς one letter.
func FoldCase(name string) string { return strings.ToLower(strings.ToUpper(name)) }
