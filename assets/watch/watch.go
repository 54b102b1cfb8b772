//go:build !js

package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/project"
)

const (
	// settle is how long to wait for more events before reloading, since one save is often several writes.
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
	w.dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	w.events, err = fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	_, err = w.rewatch()
	if err != nil {
		w.events.Close()
		return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	scripts.ReloadFrom(confined(w.dir), ".")
	var running sync.WaitGroup
	stopped := make(chan struct{})
	running.Go(func() { w.run(stopped) })
	return sync.OnceFunc(func() {
		close(stopped)
		running.Wait()
	}), nil
}

// confined is a folder that no link leads out of. It holds nothing open, so the folder may be replaced.
type confined string

func (dir confined) Open(name string) (fs.File, error) { return os.OpenInRoot(string(dir), name) }

type watcher struct {
	scripts *assets.Handle
	dir     string
	events  *fsnotify.Watcher
	folders map[string]bool

	// changed holds the paths touched since the last reload, each with whether it existed before.
	// reshaped says that a folder has come, gone or moved.
	changed  map[string]bool
	reshaped bool
	// Until patientUntil, a missing or empty file is taken for a save that has not ended.
	patientUntil time.Time
}

// rewatch runs watchFolders, and reports whether the project changed meanwhile. On Windows, Add
// and Remove wait for the goroutine that delivers events, so those must be taken all the while.
func (w *watcher) rewatch() (again bool, err error) {
	var meanwhile []fsnotify.Event
	lost, done := false, make(chan error)
	go func() { done <- w.watchFolders() }()
	for {
		select {
		case event := <-w.events.Events:
			meanwhile = append(meanwhile, event)
		case <-w.events.Errors:
			lost = true
		case err := <-done:
			w.reshaped = lost || err != nil
			again = lost
			for _, event := range meanwhile {
				again = w.note(event) || again
			}
			return again, err
		}
	}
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
			return errors.New("it is a file; name the folder that holds it")
		case err != nil || !entry.IsDir(): // loading reports a folder that cannot be read
			return nil
		case name != "." && project.Ignored(entry.Name()):
			return fs.SkipDir
		}
		folder := filepath.Join(w.dir, name)
		w.folders[folder] = true
		if err := w.events.Add(folder); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
		return nil
	})
}

// run closes the watcher itself: on Windows, an Add that races with Close never returns.
func (w *watcher) run(stopped <-chan struct{}) {
	defer w.events.Close()
	var due <-chan time.Time
	if w.reshaped {
		due = time.After(settle)
	}
	for {
		select {
		case <-stopped:
			return
		case event := <-w.events.Events:
			if w.note(event) {
				due = time.After(settle)
				w.patientUntil = time.Now().Add(grace)
			}
		case <-w.events.Errors: // events were lost
			due = time.After(settle)
			w.reshaped = true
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
	if event.Op == fsnotify.Write && w.folders[event.Name] { // Windows reports a write to the folder for any file in it, even a swap file
		return false
	}
	if !project.HasOwnExtension(event.Name) && syntax.MarkedBy(filepath.Base(event.Name)) == nil {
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
	if w.reshaped {
		switch again, err := w.rewatch(); {
		case err != nil:
			return time.After(grace) // the folder itself is gone, and may come back
		case again:
			w.patientUntil = time.Now().Add(grace)
			return time.After(settle)
		}
	}
	clear(w.changed)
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
