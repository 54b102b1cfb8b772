package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
)

// project is a shape at one size, in two releases.
type project struct {
	shape
	lines       int
	old, edited files
	dir, binary string
	// locale holds the old release's template and translation, once they are asked for.
	locale files
}

func newProject(s shape, lines int, dir, binary string) *project {
	p := &project{shape: s, lines: lines, old: files{"replique.toml": ""}, dir: filepath.Join(dir, fmt.Sprint(s.name, lines)), binary: binary}
	draws = rand.New(rand.NewPCG(1, 2))
	maps.Copy(p.old, s.write(lines))
	p.edited = edit(p.old)
	return p
}

// edit rewords one speech in forty, and repeats another.
func edit(old files) files {
	edited, speeches := files{}, 0
	for _, name := range slices.Sorted(maps.Keys(old)) {
		var text strings.Builder
		for line := range strings.Lines(old[name]) {
			if strings.Contains(line, "lantern") {
				speeches++
				switch speeches % 40 {
				case 1:
					line = strings.Replace(line, "lantern", "candle", 1)
				case 10:
					text.WriteString(line)
				}
			}
			text.WriteString(line)
		}
		edited[name] = text.String()
	}
	return edited
}

// folder returns the path of a copy of files on disk, which it writes the first time.
func (p *project) folder(name string, texts files) string {
	dir := filepath.Join(p.dir, name)
	if _, err := os.Stat(dir); err != nil {
		write(dir, texts)
	}
	return dir
}

func write(dir string, texts files) {
	for name, text := range texts {
		path := filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(path), 0o750))
		check(os.WriteFile(path, []byte(text), 0o600))
	}
}

// inMemory is like an embedded folder, whose files open at no cost.
func inMemory(texts files) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (p *project) wait(handle *assets.Handle) *dialogue.Project {
	loaded, err := handle.Wait()
	if (err == nil) != (p.has&playable != 0) {
		log.Panicf("loading %s gave the error %v", p.name, err)
	}
	return loaded
}

func (p *project) load(texts files) *dialogue.Project {
	return p.wait(assets.Load(inMemory(texts), "."))
}

const patience = 5 * time.Minute

// run times the binary in a folder. It may find fault only in broken scripts, or in a diff.
func (p *project) run(dir string, args ...string) time.Duration {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var messages bytes.Buffer
	command := exec.CommandContext(ctx, p.binary, args...)
	command.Dir, command.Stderr = dir, &messages
	err := command.Run()
	expected := args[0] == "diff" || args[0] == "check" && p.has&playable == 0
	if err != nil && (!expected || command.ProcessState.ExitCode() != 1) {
		log.Panicf("%s on %s: %v\n%.2000s", args, p.name, err, &messages)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// timed times work in this process, with the collection of its own garbage.
func timed(work func()) time.Duration {
	runtime.GC()
	start := cpuTime(os.Getpid())
	work()
	return cpuTime(os.Getpid()) - start
}
