package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/tools/disk"
	"github.com/ebreplique/replique/internal/tools/drift"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

type diffCommand struct {
	Old  string `arg:"" help:"The project, or a script of it, as players have it."`
	New  string `arg:"" help:"The project, or a script of it, as it is to be released."`
	JSON bool   `name:"json" help:"Print one JSON object a line."`
}

func (*diffCommand) Help() string {
	return `Lists each line, group, pause and awaited command of OLD where a player's save would not resume exactly in NEW, each detour that would not come back exactly, each variable that is gone or retyped, and each once that would play again. The status is 1 if there is any. Notes on standard error tell where a load would have to guess, and would give nothing twice.

Example:

    replique diff release-1.0/dialogue dialogue`
}

// driftRow is one line of the output.
type driftRow struct {
	Event   string `json:"event"`
	Resumed string `json:"resumed,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int32  `json:"line,omitempty"`
	Node    string `json:"node,omitempty"`
	Kind    string `json:"kind"`
	Text    string `json:"text,omitempty"`
	// Name is a variable's, and Change what happens to that or to a once.
	Name   string `json:"name,omitempty"`
	Change string `json:"change,omitempty"`
}

// consequences explains each kind of adjustment to a writer.
var consequences = [...]string{
	runner.VariableGone:    "is gone; if it has a new name, list it under [renamed]",
	runner.VariableRetyped: "has a default of another type, which replaces saved values",
	runner.VariableMerged:  "has become shared, so the value of only one runner is kept",
	runner.OnceStaysSpent:  "stays spent for players who have had the once that it may have been",
	runner.OncePlaysAgain:  "would play again for players who have had it",
}

func (d driftRow) place() string { return fmt.Sprintf("%s:%d", d.File, d.Line) }

func (c *diffCommand) Run() error {
	before, folder, err := openRelease(c.Old)
	if err != nil {
		return err
	}
	after, newFolder, err := openRelease(c.New)
	if err != nil {
		return err
	}
	adjustments, err := drift.Adjustments(before, after)
	if err != nil {
		return err
	}
	out, rows := bufio.NewWriter(os.Stdout), 0
	list := func(d driftRow, text string) {
		rows++
		if c.JSON {
			play.NewEncoder(out).Encode(d) //nolint:errcheck // Flush reports it
		} else {
			fmt.Fprintln(out, diag.Printable(text))
		}
	}
	drifts := drift.Compare(before, after)
	for _, found := range drifts {
		d := describeDrift(before, found)
		d.File = folder.Shown(d.File)
		list(d, fmt.Sprintf("%s: %s: %s %s", d.place(), d.Resumed, d.Kind, d.Text))
	}
	var notes []string
	for _, a := range adjustments {
		kind := runner.AdjustmentKind(a.Kind)
		d, subject := driftRow{Event: "drift", Kind: "variable", Name: a.Variable}, "variable $"+a.Variable
		if a.Variable == "" {
			d = rowAt(after, a.Stmt)
			d.Kind, d.File = "once", newFolder.Shown(d.File)
			subject = d.place() + ": once"
		}
		d.Change = kind.String()
		if text := subject + " " + consequences[kind]; kind == runner.VariableMerged || kind == runner.OnceStaysSpent {
			notes = append(notes, text)
		} else {
			list(d, text)
		}
	}
	for _, stmt := range drift.MovedCommands(before, after) {
		d := rowAt(after, stmt)
		d.File = newFolder.Shown(d.File)
		notes = append(notes, fmt.Sprintf("%s: command %s comes from another node; a dialogue that is saved between the two passes over it", d.place(), after.CommandName(stmt)))
	}
	err = out.Flush()
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, "note:", diag.Printable(note))
	}
	if rows > 0 {
		err = errors.Join(err, errFaults)
	}
	fmt.Fprintf(os.Stderr, "%d place(s) would not resume exactly, and %d variable(s) and once(s) would not carry over\n", len(drifts), rows-len(drifts))
	return err
}

// openRelease refuses a project with errors, whose broken scripts would seem to be gone.
func openRelease(path string) (*program.Program, *disk.Folder, error) {
	linked, folder, err := readProject(path)
	if err != nil {
		return nil, nil, err
	}
	if faults := diag.Errors(linked.Diagnostics); len(faults) > 0 {
		return nil, nil, folder.ShownError(&diag.Failure{Code: "broken-script", Message: path + " has errors; mend them first", Diagnostics: faults})
	}
	return linked, folder, nil
}

func rowAt(p *program.Program, stmt int32) driftRow {
	node := p.NodeOf(stmt)
	return driftRow{Event: "drift", File: p.Files[node.File].Path, Line: p.Stmts[stmt].Line, Node: node.Name}
}

func describeDrift(p *program.Program, found drift.Drift) driftRow {
	stmt, d := p.Stmts[found.Stmt], rowAt(p, found.Stmt)
	d.Resumed = runner.Nearby.String()
	if found.Lost {
		d.Resumed = runner.Lost.String()
	}
	switch stmt.Kind {
	case program.StmtLine:
		speaker, text := p.Speech(p.SpeechPC(found.Stmt))
		d.Kind, d.Text = "line", play.Speech{SpeakerName: speaker, Text: text}.String()
	case program.StmtCommand:
		d.Kind, d.Text = "command", p.CommandName(found.Stmt)
	case program.StmtDetour:
		d.Kind = "detour"
		if stmt.Target != program.None {
			d.Text = p.NodeOf(stmt.Target).Name
		}
	case program.StmtPause:
		d.Kind = "pause"
	default:
		d.Kind = "choices"
	}
	return d
}
