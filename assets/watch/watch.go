//go:build !js

package watch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/internal/project"
	"github.com/ebreplique/replique/internal/source"
)

const (
	// settle is the quiet that ends a save, which is often several writes.
	settle = 15 * time.Millisecond
	// grace is how long a file may be missing or empty in the middle of a save.
	// Reloading then would end the dialogues that are playing it.
	grace = 400 * time.Millisecond
)

// Folder makes scripts read the folder dir on disk, wherever it was first
// loaded from, and reloads it after every change until stop is called. A broken
// edit changes only the handle's error: see [assets.Handle.Reload].
func Folder(scripts *assets.Handle, dir string) (stop func(), err error) {
	w := &watcher{scripts: scripts, changed: map[string]bool{}}
	if w.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if w.events, err = fsnotify.NewWatcher(); err != nil {
		return nil, err
	}
	if err = w.watchFolders(); err != nil {
		w.events.Close()
		return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	scripts.ReloadFrom(confined(w.dir), ".")
	var running sync.WaitGroup
	running.Go(w.run)
	return func() {
		w.events.Close()
		running.Wait()
	}, nil
}

// confined is a folder that no link leads out of. It holds nothing open, so the folder may be replaced.
type confined string

func (dir confined) Open(name string) (fs.File, error) { return os.OpenInRoot(string(dir), name) }

type watcher struct {
	scripts *assets.Handle
	dir     string
	events  *fsnotify.Watcher
	folders map[string]bool

	// changed holds the paths touched since the last reload, and reshaped says that folders were.
	changed  map[string]bool
	reshaped bool
	// patientUntil is when a missing or empty file is taken to be meant.
	patientUntil time.Time
}

// watchFolders starts afresh: a moved folder's watches keep their old paths.
func (w *watcher) watchFolders() error {
	for _, folder := range w.events.WatchList() {
		_ = w.events.Remove(folder) // it may be gone
	}
	w.folders = map[string]bool{}
	return fs.WalkDir(confined(w.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == "." && err != nil:
			return err
		case name == "." && !entry.IsDir():
			return fmt.Errorf("it is a file; name the folder that holds it")
		case err != nil || !entry.IsDir(): // loading reports a folder that cannot be read
			return nil
		case name != "." && project.Ignored(entry.Name()):
			return fs.SkipDir
		}
		folder := filepath.Join(w.dir, name)
		w.folders[folder] = true
		if err := w.events.Add(folder); !os.IsNotExist(err) && !os.IsPermission(err) {
			return err
		}
		return nil
	})
}

func (w *watcher) run() {
	var due <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if w.note(event) {
				due, w.patientUntil = time.After(settle), time.Now().Add(grace)
			}
		case _, open := <-w.events.Errors: // events were lost
			if !open {
				return
			}
			due, w.reshaped = time.After(settle), true
		case <-due:
			due = w.reload()
		}
	}
}

// note reports whether an event bears on the project.
func (w *watcher) note(event fsnotify.Event) bool {
	if event.Op == fsnotify.Chmod || event.Name != w.dir && project.Ignored(filepath.Base(event.Name)) {
		return false
	}
	if source.KindOf(event.Name) == source.None && !slices.Contains([]string{".toml", ".po", ".pot"}, strings.ToLower(filepath.Ext(event.Name))) {
		if info, err := os.Lstat(event.Name); !w.folders[event.Name] && (err != nil || !info.IsDir()) {
			return false
		}
		w.reshaped = true
	}
	// A file that came and went, such as an editor's temporary one, is not missing.
	if _, known := w.changed[event.Name]; !known {
		w.changed[event.Name] = !event.Has(fsnotify.Create)
	}
	return true
}

// reload returns when to try again, or nil.
func (w *watcher) reload() <-chan time.Time {
	if time.Now().Before(w.patientUntil) && w.midSave() {
		return time.After(settle)
	}
	if w.reshaped && w.watchFolders() != nil {
		return time.After(grace) // the folder itself is gone, and may come back
	}
	clear(w.changed)
	w.reshaped = false
	w.scripts.Reload()
	return nil
}

func (w *watcher) midSave() bool {
	for path, existed := range w.changed {
		if info, err := os.Stat(path); err != nil && existed || err == nil && !info.IsDir() && info.Size() == 0 {
			return true
		}
	}
	return false
}
