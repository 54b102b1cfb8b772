package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"

	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/disk"
)

// findScripts returns the files named and the scripts in the folders named,
// as absolute paths, sorted, each once. It refuses a folder that gives none.
func findScripts(paths []string, recursive bool) (files []string, err error) {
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
		if info.IsDir() {
			found, err = scriptsIn(whole, recursive)
		} else {
			err = disk.NeedScript(path, info)
		}
		switch {
		case err != nil:
			return nil, err
		case len(found) == 0 && recursive:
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
// Each folder's Named lists the files that belong to it.
func openFolders(files []string) (folders []*disk.Folder, err error) {
	roots, byRoot := map[string]string{}, map[string]*disk.Folder{}
	for _, file := range files {
		dir := filepath.Dir(file)
		root, known := roots[dir]
		if !known {
			root = disk.FindRoot(dir)
			roots[dir] = root
		}
		folder := byRoot[root]
		if folder == nil {
			folder, err = disk.OpenFor(dir, root)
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

// writeFile replaces a file in one step, so that a tool killed meanwhile leaves the old one whole.
func writeFile(path string, data []byte) error {
	target, missing := filepath.EvalSymlinks(path)
	if missing == nil {
		path = target // replacing a link would leave the file itself as it was
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil || missing == nil {
		return err
	}
	return os.Chmod(path, 0o644) // it was made as a private temporary file
}

// writeInFolder makes the file's folder first.
func writeInFolder(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return writeFile(path, data)
}

// writeInProject writes a file by its name in a project, and never outside it.
func writeInProject(folder *disk.Folder, name string, data []byte) error {
	path, err := folder.PathToWrite(name)
	if err != nil {
		return err
	}
	return writeFile(path, data)
}
