package main

import (
	"bufio"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/internal/tools/world"
)

// scriptFlags are those of the commands that run a script.
type scriptFlags struct {
	File    string `arg:"" help:"The script to start in."`
	Node    string `placeholder:"NAME" help:"Start at this node."`
	World   string `placeholder:"FILE" help:"A TOML file that stands in for the game."`
	Project string `placeholder:"PATH" help:"Read the script with all those of this folder or script, as report does."`
	JSON    bool   `name:"json" help:"Print one JSON object a line."`
}

// stage is a script that is ready to run.
type stage struct {
	folder  *disk.Folder
	project *dialogue.Project
	// file is the script's name in the project.
	file  string
	world *world.World
}

// open loads the script's project and the world file. The caller closes the folder.
func (f *scriptFlags) open() (*stage, error) {
	if !syntax.IsScript(f.File) {
		return nil, disk.NotPlayable(f.File)
	}
	return openStage(f.File, f.Project, f.World)
}

// conclude flushes the output, and reports an error in the script after it.
func (s *stage) conclude(out *bufio.Writer, asJSON bool, err error) error {
	if failure, ok := errors.AsType[*diag.Failure](s.folder.ShownError(err)); ok {
		err = errFaults
		if asJSON {
			err = errors.Join(err, play.NewEncoder(out).Encode(play.ErrorEvent(bridge.Failure(failure))))
		}
		if !asJSON || len(failure.Diagnostics) > 0 {
			defer printError(failure)
		}
	}
	return errors.Join(err, out.Flush())
}

// openFolder opens the project of a file or, if one is named, that project with the file in it.
func openFolder(file, named string) (*disk.Folder, error) {
	if named == "" {
		return disk.Open(file)
	}
	whole, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	folder, err := disk.Open(named)
	if err != nil {
		return nil, err
	}
	name := folder.Name(whole)
	if folder.IsProject() && !filepath.IsLocal(name) {
		folder.Close()
		return nil, fmt.Errorf("%s is outside %s, which --project names", file, named)
	}
	folder.Named = slices.Compact(slices.Insert(folder.Named, 0, name))
	return folder, nil
}

func openStage(file, named, worldFile string) (*stage, error) {
	game, err := world.Read(worldFile)
	if err != nil {
		return nil, err
	}
	folder, err := openFolder(file, named)
	if err != nil {
		return nil, err
	}
	if len(folder.Named) == 0 {
		folder.Close()
		return nil, disk.NotPlayable(file)
	}
	linked, err := folder.Link()
	if err != nil {
		folder.Close()
		return nil, folder.ShownError(err)
	}
	return &stage{folder: folder, project: bridge.Project(linked), file: folder.Named[0], world: game}, nil
}

// readProject loads the project that a path belongs to. The folder is closed, and serves only to show names.
func readProject(path string) (*program.Program, *disk.Folder, error) {
	folder, err := disk.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	linked, err := folder.Link()
	return linked, folder, folder.ShownError(err)
}
