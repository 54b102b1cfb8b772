package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/ebreplique/replique/internal/load/project"
)

// Output is a kind of file that a tool writes where its user says.
type Output struct {
	// Name says the kind in a message, as in "a save".
	Name string
	// Recognize reports whether a file's content is of this kind.
	Recognize func(content []byte) bool
}

// Check refuses a path where writing would lose a file of another kind, or add one to a project. Call it before any work.
func (o Output) Check(path string) error {
	if project.HasOwnExtension(path) {
		return fmt.Errorf("%s is a name for a project's own files, so %s is not written there; name another file", path, o.Name)
	}
	old, err := Replaced(path)
	if err == nil && len(old) > 0 && !o.Recognize(old) {
		return fmt.Errorf("%s is not %s, so it is not replaced; name another file, or remove this one", path, o.Name)
	}
	return err
}

// Replaced returns what [WriteFile] would replace at a path: nothing for a new file, a pipe or a device. It fails where WriteFile would refuse.
func Replaced(path string) ([]byte, error) {
	info, err := writable(path)
	if err != nil || info == nil || isStream(info) {
		return nil, err
	}
	return ReadFile(path)
}

// writable refuses a folder and a read-only file, which a rename would replace all the same. With nothing there it returns nil.
func writable(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name a file", path)
	case info.Mode()&0o222 == 0:
		return nil, fmt.Errorf("%s is read-only, and is left as it is; unlock it, or check it out", path)
	}
	return info, nil
}

// isStream reports whether a file is a pipe, a device, or where the shell has sent this program's output.
func isStream(info fs.FileInfo) bool {
	return !project.IsFile(info.Mode()) || standardStream(info) != nil
}

func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(own, info) {
			return stream
		}
	}
	return nil
}

// WriteFile replaces a file in one step, so that a tool killed meanwhile leaves
// the old one whole. A pipe or a device is written to.
func WriteFile(path string, data []byte) error {
	info, err := writable(path)
	switch {
	case err != nil:
		return err
	case info == nil:
		if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
			return err
		}
		return os.Chmod(path, 0o644) // it was made as a private temporary file
	case standardStream(info) != nil:
		_, err = standardStream(info).Write(data)
		return err
	case isStream(info):
		return os.WriteFile(path, data, 0o644)
	}
	target, err := filepath.EvalSymlinks(path) // replacing a link would leave the file itself as it was
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(data))
}

// WriteInFolder is [WriteFile], after making the file's folder.
func WriteInFolder(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return WriteFile(path, data)
}

// CheckWritable refuses a file of a project that is read-only, or that a link takes outside.
func (f *Folder) CheckWritable(name string) error {
	if _, err := f.root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s cannot be written: %s", f.Shown(name), project.Reason(err))
	}
	_, err := writable(f.Path(name))
	return err
}

// Write writes a file by its name in a project, and never outside it. It makes the file's folder.
func (f *Folder) Write(name string, data []byte) error {
	if err := f.CheckWritable(name); err != nil {
		return err
	}
	if err := f.MakeFolder(filepath.Dir(name)); err != nil {
		return fmt.Errorf("%s cannot be written: %s", f.Shown(name), project.Reason(err))
	}
	return WriteFile(f.Path(name), data)
}
