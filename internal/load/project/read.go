package project

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/locale"
)

// CodeUnreadable is the code of a file or a folder that could not be read.
const CodeUnreadable diag.Code = "unreadable-file"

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
		Message: "this cannot be read: " + Reason(err),
	}
}
