package project

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/front/syntax"
)

// paths says what the paths written in scripts stand for, during one load.
type paths struct {
	loader *Loader
	// scripts lists the files of a project.
	scripts []string
	// folders lists, for files in no project, the scripts of each folder asked about so far.
	folders map[string][]string
	// composed gives a file's name on disk by its NFC form, where the two differ.
	// macOS may store é as e and an accent, while a script writes one character.
	composed map[string]string
}

func newPaths(l *Loader, scripts []string) *paths {
	p := &paths{loader: l, scripts: scripts, folders: map[string][]string{}, composed: map[string]string{}}
	p.learn(scripts)
	return p
}

func (p *paths) learn(names []string) {
	for _, name := range names {
		if composed := norm.NFC.String(name); composed != name {
			p.composed[composed] = name
		}
	}
}

// Resolve implements [check.Paths].
func (p *paths) Resolve(from, target string) (name string, inside bool) {
	folder, _ := path.Split(from)
	name = path.Clean(folder + target)
	if base := p.loader.FreeFrom; base != "" {
		if !filepath.IsAbs(target) {
			target = filepath.Join(base, name)
		}
		name = Relative(base, target) // one name for a file, however the path winds
	} else if path.IsAbs(target) || strings.HasPrefix(name, "../") || len(target) > 2 && (target[1:3] == ":/" || target[1:3] == `:\`) {
		return name, false
	}
	name = norm.NFC.String(name)
	if p.composed[name] != "" {
		name = p.composed[name]
	}
	return name, true
}

// Spell implements [check.Paths].
func (p *paths) Spell(from, name string) string {
	return Relative(filepath.Join(p.loader.FreeFrom, path.Dir(from)), filepath.Join(p.loader.FreeFrom, name))
}

// Relative returns the slash-separated path from one place on disk to another, or else the whole of the second.
func Relative(base, target string) string {
	if short, err := filepath.Rel(base, target); err == nil {
		target = short
	}
	return filepath.ToSlash(target)
}

// Near implements [check.Paths].
func (p *paths) Near(name string) []string {
	if p.loader.FreeFrom == "" {
		return p.scripts
	}
	folder := path.Dir(name)
	names, listed := p.folders[folder]
	if !listed {
		entries, _ := fs.ReadDir(p.loader.FS, folder) // a folder that is not there holds no scripts
		for _, entry := range entries {
			if IsListed(entry) && syntax.IsScript(entry.Name()) {
				names = append(names, path.Join(folder, entry.Name()))
			}
		}
		p.folders[folder] = names
		p.learn(names)
	}
	return names
}

// reached returns the files not yet read that those just read jump into. In a
// project there are none. It lists the folder, since merely opening a file would
// ignore letter case on some systems.
func (p *paths) reached(files map[string]*parsed, justRead []string) (names []string) {
	if p.loader.FreeFrom == "" {
		return nil
	}
	for _, from := range justRead {
		for _, target := range files[from].facts.Reaches() {
			name, _ := p.Resolve(from, target)
			near := p.Near(name)
			name, _ = p.Resolve(from, target) // listing the folder may have taught its spelling
			_, exists := slices.BinarySearch(near, name)
			if _, unsaved := p.loader.Overlay[name]; (exists || unsaved) && files[name] == nil && syntax.Of(name) != nil {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
