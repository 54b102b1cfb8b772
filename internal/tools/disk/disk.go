// Package disk opens projects in folders on disk, as the tools do: it finds the
// project around a file, and turns its files' names into paths to read, write and show.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/project"
)

// Folder is a project on disk, as the tools see it.
type Folder struct {
	project.Loader
	// Dir is the absolute path of the folder that file names start from.
	Dir  string
	root *os.Root
	// workingDir is kept because asking for it costs two system calls.
	workingDir string
}

// Roots remembers where projects begin, so that a job on many files lists each folder once.
type Roots map[string]string

// Find returns the nearest folder, from the absolute path dir upwards,
// that holds a replique.toml or a syntax's marker file, or "".
func (known Roots) Find(dir string) string {
	root, isKnown := known[dir]
	if isKnown {
		return root
	}
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed marks nothing
	switch {
	case slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() && syntax.MarksProject(e.Name()) }):
		root = dir
	case dir != filepath.Dir(dir):
		root = known.Find(filepath.Dir(dir))
	}
	known[dir] = root
	return root
}

// Open returns the project that a file or a folder belongs to. A folder in
// none is a project of its own. A file in none is read with those that it
// reaches, all named from its folder. A file's own name is the only one in Named.
func Open(path string) (*Folder, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	whole, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		if root := (Roots{}).Find(whole); root != "" {
			whole = root
		}
		return openRoot(whole)
	}
	if err := NeedScript(path, info); err != nil {
		return nil, err
	}
	folder, err := OpenFor(filepath.Dir(whole), Roots{}.Find(filepath.Dir(whole)))
	if err != nil {
		return nil, err
	}
	folder.Named = []string{folder.Name(whole)}
	return folder, nil
}

// NeedScript refuses a file that is in none of the syntaxes.
func NeedScript(path string, info fs.FileInfo) error {
	if syntax.Of(path) == nil || !project.IsFile(info.Mode()) {
		return fmt.Errorf("%s is not a script: name a file that ends in %s", path, syntax.OneOf(syntax.Extensions()))
	}
	return nil
}

// NotPlayable refuses to start play in a file.
func NotPlayable(path string) error {
	return fmt.Errorf("%s cannot be played: name a %s file", path, syntax.OneOf(syntax.ScriptExtensions()))
}

// OpenFor returns the loader for the files of a folder: the project at root or, if that is "", none.
func OpenFor(dir, root string) (*Folder, error) {
	if root == "" {
		return OpenFree(dir), nil
	}
	return openRoot(root)
}

// Link loads the files, and links them into a program.
func (f *Folder) Link() (*program.Program, error) {
	files, err := f.Load()
	if err != nil {
		return nil, err
	}
	return files.Link()
}

// openRoot returns the project in the folder at an absolute path. Not even a link leads out of it.
func openRoot(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{Loader: project.Loader{FS: root.FS()}, Dir: dir, root: root}, nil
}

// OpenFree returns a loader for files that belong to no project. Their names
// start from the folder at an absolute path, and may climb out of it.
func OpenFree(dir string) *Folder {
	return &Folder{Loader: project.Loader{FS: freeFS(dir), FreeFrom: dir}, Dir: dir}
}

// freeFS is like [os.DirFS], but takes names that climb out of the folder.
type freeFS string

func (dir freeFS) Open(name string) (fs.File, error) { return os.Open(onDisk(string(dir), name)) }

func onDisk(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.FromSlash(name)
	}
	return filepath.Join(dir, name)
}

// IsProject reports whether the folder bounds what is read.
func (f *Folder) IsProject() bool { return f.root != nil }

// Close releases the folder.
func (f *Folder) Close() error {
	if f.root == nil {
		return nil
	}
	return f.root.Close()
}

// Name returns the name in the project of the file at an absolute path.
func (f *Folder) Name(path string) string { return project.Relative(f.Dir, path) }

// Path returns the absolute path of the file with a name.
func (f *Folder) Path(name string) string { return onDisk(f.Dir, name) }

// MakeFolder makes a folder of a project, and those above it. It refuses one that a link takes outside.
func (f *Folder) MakeFolder(name string) error { return f.root.MkdirAll(name, 0o755) }

// Shown returns the path of a file as a message should give it: from the working directory.
func (f *Folder) Shown(name string) string {
	if f.workingDir == "" {
		f.workingDir, _ = os.Getwd() // with none, the path stays whole
	}
	return project.Relative(f.workingDir, f.Path(name))
}

// ShownDiagnostics returns diagnostics with the paths that [Folder.Shown] gives.
func (f *Folder) ShownDiagnostics(list []diag.Diagnostic) []diag.Diagnostic {
	list = slices.Clone(list)
	for i := range list {
		d := &list[i]
		d.File, d.Related = f.Shown(d.File), slices.Clone(d.Related)
		for j := range d.Related {
			d.Related[j].File = f.Shown(d.Related[j].File)
		}
	}
	return list
}

// ShownError does the same for a [*diag.Failure], and returns any other error as it is.
func (f *Folder) ShownError(err error) error {
	failure, ok := errors.AsType[*diag.Failure](err)
	if !ok {
		return err
	}
	shown := *failure
	shown.File, shown.Diagnostics = f.Shown(failure.File), f.ShownDiagnostics(failure.Diagnostics)
	return &shown
}

// ReadFile is [project.Read] for a path on disk.
func ReadFile(path string) ([]byte, error) { return project.Read(freeFS(""), path) }

// ReadSchema reads a schema from a path on disk.
func ReadSchema(path string) (*schema.Schema, error) {
	data, err := ReadFile(path)
	return project.ParseSchema(path, data, err)
}
