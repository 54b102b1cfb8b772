package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

// saveFlags are those with which a play starts from a save, or ends in one.
type saveFlags struct {
	Load  string `placeholder:"FILE" help:"Go on from a save, which overrides --seed and the world's variables."`
	Save  string `placeholder:"FILE" help:"Write a save where play stops."`
	Stops *int   `placeholder:"N" help:"Stop after this many lines and groups of choices."`
}

func (f *saveFlags) Validate() error {
	if f.Stops != nil && *f.Stops < 1 {
		return errors.New("--stops must be 1 or more")
	}
	return nil
}

func (f *saveFlags) checkOutput() error {
	if f.Save == "" {
		return nil
	}
	return disk.Output{Name: "a save", Recognize: save.Recognize}.Check(f.Save)
}

// load reads the save into the runner's story, and returns whether it was made in the middle of a dialogue.
func (f *saveFlags) load(story *runner.Story, r *runner.Runner, player play.Player) (resumed bool, err error) {
	file, err := os.Open(f.Load)
	if err != nil {
		return false, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, save.MaxSize+1))
	if err == nil {
		_, err = story.Load(data)
	}
	if refusal, ok := errors.AsType[*dialogue.Error](err); ok && refusal.Code == dialogue.CodeInvalidSave {
		refusal.File, _ = filepath.Abs(f.Load) // it has just been opened
	}
	for _, adjustment := range story.Adjustments() {
		fmt.Fprintln(os.Stderr, "note:", diag.Printable(adjustment.String()))
	}
	report, eventful := r.Resumption()
	if err != nil || !r.Running() && !eventful {
		return false, err
	}
	return true, cmp.Or(player.Show(play.LoadedEvent(report)), report.Err)
}

// playAndSave plays on from the runner's stop. After an error it writes no save.
func (f *saveFlags) playAndSave(story *runner.Story, r *runner.Runner, player play.Player, out *bufio.Writer) error {
	show, stops := player.Show, 0
	player.Show = func(event play.Event) error {
		err := show(event)
		if event.Kind == play.Line || event.Kind == play.Choices {
			stops++
			if err == nil && f.Stops != nil && stops == *f.Stops {
				return errQuit
			}
		}
		return err
	}
	if err := player.Play(r); err != nil && !errors.Is(err, errQuit) || f.Save == "" {
		return err
	}
	if err := out.Flush(); err != nil { // the save may go to the same stream
		return err
	}
	data, err := story.Save()
	if err != nil {
		return err
	}
	if err := disk.WriteFile(f.Save, data); err != nil {
		return fmt.Errorf("the save was not written: %w", err)
	}
	return nil
}
