// Package playtest loads and plays the small projects that tests write out.
package playtest

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// Folder takes paths and texts in turn.
func Folder(pathsAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pathsAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

// Load fails the test if any script has errors.
func Load(t testing.TB, files fs.FS) *dialogue.Project {
	t.Helper()
	project, err := assets.Load(files, ".").Wait()
	if err != nil {
		t.Fatal(err)
	}
	return project
}

// LoadBroken is [Load] for scripts that may have errors.
func LoadBroken(t testing.TB, files fs.FS) *dialogue.Project {
	t.Helper()
	project, err := assets.Load(files, ".").Wait()
	if project == nil {
		t.Fatal(err)
	}
	return project
}

// CodeOf returns the code of a [*dialogue.Error], and "" for any other error or none.
func CodeOf(err error) dialogue.Code {
	if failure, ok := errors.AsType[*dialogue.Error](err); ok {
		return failure.Code
	}
	return ""
}

// Path is a way through a dialogue.
type Path struct {
	Node string
	// Picks answers the groups in order, counting from 0. Play stops at the first group with none left.
	Picks []int
	// MostStops, if above 0, ends a script that loops.
	MostStops int
	// Spell returns a stop as the transcript has it.
	Spell func(*runner.Runner) string
	// Restore, if set, gives the runner to go on with at each stop but a command, which no load gives again.
	Restore func() *runner.Runner
}

// Transcript plays a path, and returns its stops between bars. An error comes last, as its code, @ and its line.
func Transcript(r *runner.Runner, path Path) string {
	var stops []string
	picks := path.Picks
	err := r.Start(path.Node)
	for err == nil && r.Running() && (path.MostStops == 0 || len(stops) < path.MostStops) {
		if path.Restore != nil && r.State() != runner.AtCommand {
			r = path.Restore()
		}
		stops = append(stops, path.Spell(r))
		switch {
		case r.State() != runner.AtChoices:
			err = r.Advance()
		case len(picks) == 0:
			r.Stop()
		default:
			err = r.Select(picks[0])
			picks = picks[1:]
		}
	}
	if failure, ok := errors.AsType[*dialogue.Error](err); ok {
		stops = append(stops, fmt.Sprintf("%s@%d", failure.Code, failure.Line))
	}
	return strings.Join(stops, "|")
}
