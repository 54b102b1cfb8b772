// Package assets loads a game's scripts. Give [Load] a folder in any [fs.FS],
// whether embedded, on disk or in a zip file, and give the result to the plugin:
//
//	//go:embed dialogue
//	var files embed.FS
//
//	talk := ebreplique.New(assets.Load(files, "dialogue"))
//
// The folder's scripts and its replique.toml together are a project. Load reads
// it in the background, so it never holds up a frame, even in a browser. To get
// the project yourself, call [Handle.Wait], or [Handle.Poll] once a tick.
//
// Package watch reloads a project whenever a writer saves one of its files.
package assets

import (
	"fmt"
	"io/fs"
	"path"
	"sync"
	"sync/atomic"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/project"
)

// Result is the outcome of a load. It never changes.
type Result struct {
	// Project is the one to play. It is nil if no load has given one.
	Project *dialogue.Project
	// Err is nil, or a [*dialogue.Error] with the full report. If some scripts
	// have errors its code is broken-script, and Project plays the others.
	Err error
}

// Handle is a project that loads in the background. Any goroutine may use it.
type Handle struct {
	latest atomic.Pointer[Result]
	// first does the first load, or waits for whoever has begun it.
	first func()

	mutex sync.Mutex
	from  location
	// stale says that a reload has been asked for and not begun. idle is nil, or is closed when the reloads under way end.
	stale bool
	idle  chan struct{}

	// loader remembers files from one reload to the next. Only the loading goroutine uses it.
	loader project.Loader
}

type location struct {
	fsys fs.FS
	dir  string
}

// Load starts to load the scripts in a folder of fsys and below it. The folder "." is all of fsys.
func Load(fsys fs.FS, dir string) *Handle {
	h := &Handle{from: location{fsys, dir}}
	// Most games never reload, and should not keep what a loader remembers.
	h.first = sync.OnceFunc(func() { h.load(&project.Loader{}, location{fsys, dir}) })
	go h.first()
	return h
}

// Poll returns the outcome of the last load, or nil until the first has ended.
// It costs one atomic load. Each load gives a new pointer.
func (h *Handle) Poll() *Result { return h.latest.Load() }

// Wait waits until no load is under way, and returns the fields of its [Result].
// So it may return both a project and an error.
func (h *Handle) Wait() (*dialogue.Project, error) {
	h.first()
	h.mutex.Lock()
	idle := h.idle
	h.mutex.Unlock()
	if idle != nil {
		<-idle
	}
	result := h.Poll()
	return result.Project, result.Err
}

// Reload starts to load the folder again. If that would break a script that
// can now be played, the project stays as it is, and only the error changes.
//
// From the first reload on, the handle remembers each file, and compiles again
// only those that have changed.
func (h *Handle) Reload() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.stale = true
	if h.idle == nil {
		h.idle = make(chan struct{})
		go h.reloadWhileStale()
	}
}

// ReloadFrom is [Handle.Reload] from another place, which later reloads read too.
func (h *Handle) ReloadFrom(fsys fs.FS, dir string) {
	h.mutex.Lock()
	h.from = location{fsys, dir}
	h.mutex.Unlock()
	h.Reload()
}

func (h *Handle) reloadWhileStale() {
	h.first()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for h.stale {
		from := h.from
		h.stale = false
		h.mutex.Unlock()
		h.load(&h.loader, from)
		h.mutex.Lock()
	}
	close(h.idle)
	h.idle = nil
}

func (h *Handle) load(loader *project.Loader, from location) {
	loaded, failure := read(loader, from)
	if old := h.Poll(); old != nil && old.Project != nil && (loaded == nil || breaks(loaded, old.Project)) {
		loaded = old.Project
	}
	result := &Result{Project: loaded}
	if failure != nil {
		result.Err = failure
	}
	h.latest.Store(result)
}

func read(loader *project.Loader, from location) (*dialogue.Project, *dialogue.Error) {
	inFolder := func(err error) *dialogue.Error {
		failure := bridge.Failure(err.(*diag.Failure)) //nolint:errorlint // a project fails with nothing else
		failure.File = path.Join(from.dir, failure.File)
		return failure
	}
	var err error
	if from.fsys == nil {
		return nil, &dialogue.Error{Code: dialogue.CodeUnreadableFile, File: from.dir, Message: "the file system is nil"}
	}
	loader.FS, err = fs.Sub(from.fsys, path.Clean(from.dir))
	if err != nil {
		return nil, &dialogue.Error{Code: dialogue.CodeUnreadableFile, File: from.dir, Err: err,
			Message: `this is no folder of an fs.FS: it cannot start with / or .., so for one on disk write assets.Load(os.DirFS(folder), ".")`}
	}
	files, err := loader.Load()
	if err != nil {
		return nil, inFolder(err)
	}
	loaded, err := files.Link()
	if err != nil {
		return nil, inFolder(err)
	}
	errors := diag.Errors(files.Diagnostics)
	if len(errors) == 0 {
		return bridge.Project(loaded), nil
	}
	return bridge.Project(loaded), &dialogue.Error{
		Code: dialogue.CodeBrokenScript, File: from.dir, Message: fmt.Sprintf("the scripts have %d error(s)", len(errors)), Diagnostics: bridge.Diagnostics(errors),
	}
}

// breaks reports whether a script that plays in the old project has errors in the new one.
func breaks(loaded, old *dialogue.Project) bool {
	return len(bridge.Program(loaded).NewErrors(bridge.Program(old))) > 0
}
