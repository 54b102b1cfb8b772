package project

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/locale"
)

// Ignored reports whether a file or a folder with this base name is hidden, or
// is an editor's or an archiver's own. Their other leavings have other extensions.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~") || strings.HasPrefix(name, "#") || name == "__MACOSX"
}

// HasOwnExtension reports whether a file is named as a project's scripts, settings and translations are.
func HasOwnExtension(name string) bool {
	return syntax.Of(name) != nil || slices.Contains([]string{".toml", ".po", ".pot"}, strings.ToLower(path.Ext(name)))
}

// IsFile reports whether a mode is that of something to read to its end, and not
// of a folder, a pipe or a device. Go marks a cloud drive's placeholders irregular.
func IsFile(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

// IsListed reports whether an entry of a folder is a file, or a link, that is not ignored.
func IsListed(entry fs.DirEntry) bool {
	return (IsFile(entry.Type()) || entry.Type() == fs.ModeSymlink) && !Ignored(entry.Name())
}

// listing is what a project's folder holds.
type listing struct {
	// scripts holds the files in any syntax, sorted.
	scripts []string
	// schema is the name of replique.toml as it is spelled there, or "".
	schema string
	// configs holds the marker files of syntaxes.
	configs []string
	// locale holds story.pot and the translations.
	locale   []string
	problems []diag.Diagnostic
	shipping *shipping
}

func (l *Loader) list() (listed listing, err error) {
	names := slices.Clone(l.Named)
	listed.shipping = newShipping()
	if l.FreeFrom == "" {
		names, listed.problems, err = l.walk(names, listed.shipping)
		if err != nil {
			return listed, &diag.Failure{Code: CodeUnreadable, Message: "the project's folder cannot be read: " + Reason(err), Err: err}
		}
		names = slices.AppendSeq(names, maps.Keys(l.Overlay))
	} else {
		entries, _ := fs.ReadDir(l.FS, locale.Folder) // most have no such folder
		for _, entry := range entries {
			if name := path.Join(locale.Folder, entry.Name()); IsListed(entry) && locale.Owns(name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		switch {
		case syntax.Of(name) != nil:
			listed.scripts = append(listed.scripts, name)
		case strings.EqualFold(name, schema.FileName):
			listed.schema = name
			listed.problems = append(listed.problems, listed.shipping.check(name)...)
		case syntax.MarkedBy(path.Base(name)) != nil:
			listed.configs = append(listed.configs, name)
		case locale.Owns(name):
			listed.locale = append(listed.locale, name)
			listed.problems = append(listed.problems, listed.shipping.check(name)...)
		}
	}
	if len(listed.scripts) == 0 {
		return listed, &diag.Failure{Code: "no-scripts", Message: "the folder holds no " + syntax.OneOf(syntax.Extensions()) + " file; check its name, and that it is embedded"}
	}
	return listed, nil
}

// walk appends the name of every file that is not ignored. It follows no link to a folder.
func (l *Loader) walk(names []string, embedded *shipping) (_ []string, problems []diag.Diagnostic, err error) {
	err = fs.WalkDir(l.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		pace.Tick()
		switch {
		case name == "." && err == nil && !entry.IsDir():
			return errors.New("it is a file; name the folder that holds it")
		case name == ".":
			return err
		case err != nil:
			problems = append(problems, unreadable(name, err))
		case entry.IsDir() && Ignored(entry.Name()):
			return fs.SkipDir
		case entry.Type() == fs.ModeSymlink && strings.EqualFold(name, locale.Folder):
			// Passed over, it would look like a project with no translations and no ids yet.
			problems = append(problems, unreadable(name, errors.New("links to folders are not followed; move the folder itself here")))
		case IsListed(entry):
			names = append(names, name)
			embedded.note(name, entry)
		}
		return nil
	})
	return names, problems, err
}
