package project

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
)

// paths says what the paths written in scripts stand for, during one load.
type paths struct {
	loader *Loader
	// scripts lists those of a project. With none, folders lists those of each folder asked about.
	scripts []string
	folders map[string][]string
	// composed finds by its NFC form a name that is stored otherwise, as macOS may.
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
	name = path.Join(path.Dir(from), target)
	if base := p.loader.freeFrom; base != "" {
		if !filepath.IsAbs(target) {
			target = filepath.Join(base, name)
		}
		name = relative(base, target) // one name for a file, however the path winds
	} else if path.IsAbs(target) || strings.HasPrefix(name, "../") || len(target) > 2 && (target[1:3] == ":/" || target[1:3] == `:\`) {
		return name, false
	}
	if name = norm.NFC.String(name); p.composed[name] != "" {
		name = p.composed[name]
	}
	return name, true
}

// Spell implements [check.Paths].
func (p *paths) Spell(from, name string) string {
	return relative(filepath.Join(p.loader.freeFrom, path.Dir(from)), filepath.Join(p.loader.freeFrom, name))
}

func relative(base, target string) string {
	if short, err := filepath.Rel(base, target); err == nil {
		target = short
	}
	return filepath.ToSlash(target)
}

// Near implements [check.Paths].
func (p *paths) Near(name string) []string {
	if p.loader.freeFrom == "" {
		return p.scripts
	}
	folder := path.Dir(name)
	names, listed := p.folders[folder]
	if !listed {
		entries, _ := fs.ReadDir(p.loader.FS, folder) // a folder that is not there holds no scripts
		for _, entry := range entries {
			if IsListed(entry) && source.KindOf(entry.Name()).IsScript() {
				names = append(names, path.Join(folder, entry.Name()))
			}
		}
		p.folders[folder] = names
		p.learn(names)
	}
	return names
}

// reached returns the files not yet read that those just read jump into. In a
// project there are none. It asks the folder, as opening a file may ignore letter case.
func (p *paths) reached(files map[string]*parsed, justRead []string) (names []string) {
	if p.loader.freeFrom == "" {
		return nil
	}
	for _, from := range justRead {
		for target := range files[from].facts.Reaches() {
			name, _ := p.Resolve(from, target)
			near := p.Near(name)
			name, _ = p.Resolve(from, target) // listing the folder may have taught its spelling
			_, exists := slices.BinarySearch(near, name)
			if _, unsaved := p.loader.Overlay[name]; (exists || unsaved) && files[name] == nil && p.loader.frontEnd(name) != nil {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
