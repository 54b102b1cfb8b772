package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/disk"
)

// findScripts returns the files named and the scripts in the folders named,
// as absolute paths, sorted, each once. It refuses a folder that gives none.
// A project's own folder stands for the whole project.
func findScripts(paths []string, recursive bool) (files []string, err error) {
	roots := disk.Roots{}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		whole, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		found := []string{whole}
		deep := recursive || info.IsDir() && roots.Find(whole) == whole
		if info.IsDir() {
			found, err = scriptsIn(whole, deep)
		} else {
			err = disk.NeedScript(path, info)
		}
		switch {
		case err != nil:
			return nil, err
		case len(found) == 0 && deep:
			return nil, fmt.Errorf("%s holds no scripts", path)
		case len(found) == 0:
			return nil, fmt.Errorf("%s holds no scripts; add -r to look in its folders too", path)
		}
		files = append(files, found...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func scriptsIn(dir string, recursive bool) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("in %s: %w", dir, err)
		case name == ".":
		case entry.IsDir() && (!recursive || project.Ignored(entry.Name())):
			return fs.SkipDir
		case project.IsListed(entry) && syntax.Of(name) != nil:
			files = append(files, filepath.Join(dir, name))
		}
		return nil
	})
	return files, err
}

// openFolders sorts files into their projects, and puts those in none together.
// Each folder's Named lists the files that belong to it. paths are those that the user gave.
func openFolders(files, paths []string) (folders []*disk.Folder, err error) {
	roots, byRoot := disk.Roots{}, map[string]*disk.Folder{}
	named := foldersAmong(paths)
	for _, file := range files {
		dir := filepath.Dir(file)
		root := roots.Find(dir)
		folder := byRoot[root]
		if folder == nil {
			folder, err = disk.OpenFor(cmp.Or(namedFolder(file, named), dir), root)
			if err != nil {
				return nil, err
			}
			byRoot[root] = folder
			folders = append(folders, folder)
		}
		folder.Named = append(folder.Named, folder.Name(file))
	}
	return folders, nil
}

// namedFolder returns the first of some absolute folders that has a file in it, or "".
func namedFolder(file string, folders []string) string {
	for _, folder := range folders {
		if isInside(folder, file) {
			return folder
		}
	}
	return ""
}

// foldersAmong returns the paths that are folders, made absolute.
func foldersAmong(paths []string) (folders []string) {
	for _, path := range paths {
		whole, _ := filepath.Abs(path) // findScripts has refused one that fails
		if info, err := os.Stat(whole); err == nil && info.IsDir() {
			folders = append(folders, whole)
		}
	}
	return folders
}

func isInside(folder, path string) bool { return filepath.IsLocal(project.Relative(folder, path)) }
