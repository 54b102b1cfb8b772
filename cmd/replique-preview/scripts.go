package main

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing/fstest"
	"time"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/assets/watch"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/world"
)

// scripts is what the preview follows on disk: a script with its project, and a world file.
type scripts struct {
	*assets.Handle
	// file is the script's name in the handle's project.
	file string
	// dir is the folder of its project, or else its own.
	dir   string
	world atomic.Pointer[worldFile]

	stops   []func()
	polling sync.WaitGroup
}

// worldFile is a world file as last read, or why it could not be.
type worldFile struct {
	*world.World
	err error
}

func openScripts(path, worldPath string) (*scripts, error) {
	game, err := world.Read(worldPath)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && (info.IsDir() || !syntax.IsScript(path)) {
		return nil, disk.NotPlayable(path)
	}
	folder, err := disk.Open(path)
	if err != nil {
		return nil, err
	}
	s := &scripts{file: folder.Named[0], dir: folder.Dir, stops: []func(){func() { folder.Close() }}}
	s.world.Store(&worldFile{World: game})
	if folder.IsProject() {
		err = s.followProject(folder)
	} else {
		s.followLooseFiles(folder)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	if worldPath != "" {
		s.poll(func() fstest.MapFS { return snapshot(worldPath) }, func(fstest.MapFS) {
			game, err := world.Read(worldPath)
			s.world.Store(&worldFile{game, err})
		})
	}
	_, _ = s.Wait() // errors are shown in the window
	return s, nil
}

func (s *scripts) followProject(folder *disk.Folder) error {
	s.Handle = assets.Load(folder.FS, ".")
	stop, err := watch.Folder(s.Handle, folder.Dir)
	if err == nil {
		s.stops = append(s.stops, stop)
	}
	return err
}

// followLooseFiles loads a script that is in no project, with just those that it
// reaches: its folder may be the writer's whole home. They are named by their
// whole paths, since a jump may climb anywhere.
func (s *scripts) followLooseFiles(folder *disk.Folder) {
	reached := func() fstest.MapFS {
		paths := []string{folder.Path(folder.Named[0])}
		if loaded, err := folder.Load(); err == nil {
			for _, file := range loaded.Files {
				paths = append(paths, folder.Path(file.Path))
			}
		}
		return snapshot(paths...)
	}
	s.file = wholeName(folder.Path(s.file))
	s.Handle = assets.Load(reached(), ".")
	s.poll(reached, func(files fstest.MapFS) { s.ReloadFrom(files, ".") })
}

func wholeName(path string) string {
	return strings.TrimPrefix(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/")
}

// snapshot leaves out the files that cannot be read, which loading then reports.
func snapshot(paths ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, path := range paths {
		if data, err := disk.ReadFile(path); err == nil {
			files[wholeName(path)] = &fstest.MapFile{Data: data}
		}
	}
	return files
}

// poll calls changed when some files have changed and then stayed the same, so never in the middle of a save.
func (s *scripts) poll(read func() fstest.MapFS, changed func(fstest.MapFS)) {
	same := func(a, b fstest.MapFS) bool {
		return maps.EqualFunc(a, b, func(a, b *fstest.MapFile) bool { return bytes.Equal(a.Data, b.Data) })
	}
	ctx, stop := context.WithCancel(context.Background())
	s.stops = append(s.stops, stop)
	told := read()
	s.polling.Go(func() {
		for last := told; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(150 * time.Millisecond):
			}
			now := read()
			if same(now, last) && !same(now, told) {
				told = now
				changed(now)
			}
			last = now
		}
	})
}

func (s *scripts) close() {
	for _, stop := range s.stops {
		stop()
	}
	s.polling.Wait()
}
