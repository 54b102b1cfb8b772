package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/resolve"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/locale"
)

// CodeUnreadable is the code of a file or a folder that could not be read.
const CodeUnreadable diag.Code = "unreadable-file"

// Ignored reports whether a file or a folder with this base name is hidden, or
// is an editor's or an archiver's own. Their other leavings have other extensions.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~") || strings.HasPrefix(name, "#") || name == "__MACOSX"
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

func (l *Loader) read(name string) ([]byte, error) {
	if data, unsaved := l.Overlay[name]; unsaved {
		return data, nil
	}
	return Read(l.FS, name)
}

// readString is read for a script. Its bytes go straight into a string, so that they are not in memory twice.
func (l *Loader) readString(name string) (string, error) {
	if data, unsaved := l.Overlay[name]; unsaved {
		return string(data), nil
	}
	var data strings.Builder
	err := readWith(l.FS, name, func(file io.Reader, size int) error {
		data.Grow(size)
		_, err := io.CopyBuffer(&data, file, make([]byte, bytes.MinRead+size/16))
		return err
	})
	return data.String(), err
}

// laterReader has a loader's settings, and none of its memory. A translation is read
// when its language is first used, and the loader may be busy with another load by then.
type laterReader struct{ loader Loader }

func (l *Loader) localeFiles(names []string) locale.Files {
	then := Loader{FS: l.FS, Named: slices.Clone(l.Named), Overlay: maps.Clone(l.Overlay), Schema: l.Schema, FreeFrom: l.FreeFrom}
	return locale.Files{Names: names, Reader: &laterReader{then}}
}

func (r *laterReader) Read(name string) ([]byte, *diag.Diagnostic) {
	data, err := r.loader.read(name)
	if err != nil {
		return nil, new(unreadable(name, err))
	}
	return data, nil
}

// Reread loads a program's files again, as they now are, for a tool that is given a program and needs the trees.
func Reread(linked *program.Program) (*Project, error) {
	loader := locale.Of(linked).Reader().(*laterReader).loader
	return loader.Load()
}

// Read returns a file's bytes, but of a huge one only enough for [source.Decode] to refuse it.
func Read(fsys fs.FS, name string) ([]byte, error) {
	var data bytes.Buffer
	err := readWith(fsys, name, func(file io.Reader, size int) error {
		data.Grow(size + bytes.MinRead)
		_, err := data.ReadFrom(file)
		return err
	})
	return data.Bytes(), err
}

// readWith gives read a file, cut short just past the limit, and the size to expect.
func readWith(fsys fs.FS, name string, read func(file io.Reader, size int) error) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	size := 0
	if info, err := file.Stat(); err == nil {
		size = int(min(max(info.Size(), 0), source.MaxFileSize+1))
	}
	return read(io.LimitReader(file, source.MaxFileSize+1), size)
}

// Reason returns why a file cannot be used. It leaves out the operation and the path, which a message gives in its own words.
func Reason(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return err.Error()
}

func unreadable(name string, err error) diag.Diagnostic {
	return diag.Diagnostic{
		Place: diag.Place{File: name, Line: 1, Column: 1}, Severity: diag.Error, Code: CodeUnreadable,
		Message: fmt.Sprintf("this cannot be read: %s", Reason(err)),
	}
}

// ownSchema is the project's replique.toml as it was last read.
type ownSchema struct {
	data   []byte
	schema *schema.Schema
}

// readSchema returns the same pointer for as long as the file stays the same.
func (l *Loader) readSchema(name string) (*schema.Schema, error) {
	if l.Schema != nil {
		return l.Schema, nil
	}
	var data []byte
	var err error
	if name != "" {
		data, err = l.read(name)
	}
	if err != nil || l.own.schema == nil || !bytes.Equal(data, l.own.data) {
		l.own.data = bytes.Clone(data)
		l.own.schema, err = ParseSchema(name, data, err)
	}
	return l.own.schema, err
}

// ParseSchema takes what reading a schema gave, and fails with a [*diag.Failure] if it is refused.
func ParseSchema(name string, data []byte, readErr error) (*schema.Schema, error) {
	declared, refusals := schema.Parse(name, data)
	if readErr != nil {
		refusals = []diag.Diagnostic{unreadable(name, readErr)}
	}
	if len(refusals) == 0 && declared.Computed != nil {
		resolve.File(declared.Computed, declared) // it reports only gotos, which no expression has
		_, findings := check.File(declared.Computed, declared)
		refusals = diag.Errors(findings)
	}
	if len(refusals) > 0 {
		return nil, refusedSchema(name, refusals)
	}
	return declared, nil
}

func refusedSchema(name string, refusals []diag.Diagnostic) error {
	return &diag.Failure{Code: "invalid-schema", Message: "the schema is refused", File: name, Diagnostics: refusals}
}
