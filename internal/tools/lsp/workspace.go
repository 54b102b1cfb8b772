package lsp

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/disk"
)

// home is the folder that a file is read with: its project's, or else its own.
type home struct {
	// root is dir for a project, and otherwise "".
	dir, root string
}

// workspace is a home that has an open document.
type workspace struct {
	*disk.Folder
	// loaded is nil if the folder cannot be read.
	loaded *project.Project
	// failure is why the last load failed, or went on with no schema.
	failure *diag.Failure
	// noSchema stands in for one that is refused.
	noSchema schema.Schema
	// indexes holds those of scripts, and configIndexes those of configuration files.
	indexes, configIndexes map[string]*index
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		s.folders = append(s.folders, filepath.Clean(folder.URI.FsPath()))
	}
}

func (s *server) DidChangeWorkspaceFolders(ctx context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(dir string) bool { return dir == filepath.Clean(folder.URI.FsPath()) })
	}
	s.addFolders(params.Event.Added)
	return s.refresh(ctx)
}

func (s *server) inFolder(path string) bool {
	return slices.ContainsFunc(s.folders, func(dir string) bool { return within(dir, path) })
}

// homes returns a function that finds a file's home, and asks the disk once a folder.
func (s *server) homes() func(path string) home {
	roots := disk.Roots{}
	return func(path string) home {
		dir := filepath.Dir(path)
		if root := roots.Find(dir); root != "" && (s.inFolder(root) || !s.inFolder(dir)) {
			return home{root, root}
		}
		return home{dir: dir}
	}
}

// refresh reads every home that has an open script, and publishes what changed.
func (s *server) refresh(ctx context.Context) error { return s.refreshAfter(ctx, false) }

// refreshAfter is refresh. After a keystroke it reads no script from disk again,
// provided that the editor watches the project and so would have told of a change.
func (s *server) refreshAfter(ctx context.Context, keystroke bool) error {
	homeOf, current := s.homes(), map[home]*workspace{}
	var failures []error
	for path, doc := range s.documents {
		if syntax.Of(path) == nil {
			continue
		}
		at := homeOf(path)
		if current[at] == nil {
			w, err := s.workspaceAt(at)
			failures = append(failures, err)
			if err != nil {
				continue
			}
			current[at] = w
			w.SameOnDisk = keystroke && s.canWatch && w.IsProject() && s.inFolder(at.dir)
			failures = append(failures, s.reload(ctx, w))
		}
		doc.workspace = current[at]
	}
	maps.DeleteFunc(s.workspaces, func(at home, _ *workspace) bool { return current[at] != nil })
	s.closeWorkspaces()
	s.workspaces = current
	return errors.Join(append(failures, s.publish(ctx, homeOf))...)
}

func (s *server) closeWorkspaces() {
	for _, w := range s.workspaces {
		w.Close()
	}
	s.workspaces = nil
}

func (s *server) workspaceAt(at home) (*workspace, error) {
	if w := s.workspaces[at]; w != nil {
		return w, nil
	}
	folder, err := disk.OpenFor(at.dir, at.root)
	if err != nil {
		return nil, err
	}
	folder.CheckOnly = true
	return &workspace{Folder: folder, indexes: map[string]*index{}, configIndexes: map[string]*index{}}, nil
}

// reload reads a workspace as the editor has it, and tells of a new failure once.
func (s *server) reload(ctx context.Context, w *workspace) error {
	w.Overlay, w.Named = map[string][]byte{}, nil
	for path, doc := range s.documents {
		if !w.IsProject() || within(w.Dir, path) {
			w.Overlay[w.Name(path)] = doc.text
		}
		if filepath.Dir(path) == w.Dir && syntax.Of(path) != nil {
			w.Named = append(w.Named, w.Name(path))
		}
	}
	if !w.IsProject() { // its neighbours may jump into an open script
		entries, _ := os.ReadDir(w.Dir) // an unsaved script's folder need not exist
		for _, entry := range entries {
			if project.IsListed(entry) && syntax.Of(entry.Name()) != nil {
				w.Named = append(w.Named, entry.Name())
			}
		}
	}
	before := w.failure
	w.load()
	if w.failure == nil || before != nil && before.Error() == w.failure.Error() {
		return nil
	}
	message := w.failure.Error()
	if len(w.failure.Diagnostics) > 0 {
		message = w.ShownDiagnostics(w.failure.Diagnostics)[0].String()
	}
	return s.client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: diag.Printable(message)})
}

func (w *workspace) load() {
	var err error
	w.Schema = nil
	w.loaded, err = w.Load()
	w.failure, _ = errors.AsType[*diag.Failure](err)
	if err != nil {
		w.Schema = &w.noSchema
		w.loaded, _ = w.Load() // what fails again is the failure already noted
	}
	maps.DeleteFunc(w.indexes, func(name string, kept *index) bool { // a file that is parsed again has a new source
		return w.loaded == nil || w.loaded.File(name) == nil || w.loaded.File(name).Source != kept.source
	})
}

// fork returns a copy to try edits on. It starts from what the workspace has read, and leaves that as it is.
func (w *workspace) fork() *workspace {
	trial := *w
	trial.Folder = new(*w.Folder)
	trial.indexes, trial.configIndexes = maps.Clone(w.indexes), maps.Clone(w.configIndexes)
	trial.Overlay, trial.SameOnDisk = maps.Clone(w.Overlay), true
	return &trial
}

// script returns an open script and its workspace, or nil.
func (s *server) script(id protocol.TextDocumentIdentifier) (*workspace, *project.File) {
	path := id.URI.FsPath()
	if doc := s.documents[path]; doc != nil && doc.workspace != nil && doc.workspace.loaded != nil {
		return doc.workspace, doc.workspace.loaded.File(doc.workspace.Name(path))
	}
	return nil, nil
}

// uriOf spells an open document's path as the editor does.
func (s *server) uriOf(path string) uri.URI {
	if doc := s.documents[path]; doc != nil {
		return doc.uri
	}
	return uri.File(path)
}
