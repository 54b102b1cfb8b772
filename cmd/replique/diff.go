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
	return `Lists each line, group, pause and awaited command of OLD where a player's save would not resume exactly in NEW, and each detour that would not come back exactly. The status is 1 if there is any.

Example:

    replique diff release-1.0/dialogue dialogue`
}

// driftRow is one line of the output.
type driftRow struct {
	Event   string `json:"event"`
	Resumed string `json:"resumed"`
	File    string `json:"file"`
	Line    int32  `json:"line"`
	Node    string `json:"node"`
	Kind    string `json:"kind"`
	Text    string `json:"text,omitempty"`
}

func (c *diffCommand) Run() error {
	before, folder, err := openRelease(c.Old)
	if err != nil {
		return err
	}
	after, _, err := openRelease(c.New)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	drifts := drift.Compare(before, after)
	for _, found := range drifts {
		d := describeDrift(before, found)
		d.File = folder.Shown(d.File)
		if c.JSON {
			play.NewEncoder(out).Encode(d) //nolint:errcheck // Flush reports it
		} else {
			fmt.Fprintln(out, diag.Printable(fmt.Sprintf("%s:%d: %s: %s %s", d.File, d.Line, d.Resumed, d.Kind, d.Text)))
		}
	}
	err = out.Flush()
	if len(drifts) > 0 {
		err = errors.Join(err, errFaults)
	}
	fmt.Fprintf(os.Stderr, "%d place(s) would not resume exactly\n", len(drifts))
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

func describeDrift(p *program.Program, found drift.Drift) driftRow {
	stmt, node := p.Stmts[found.Stmt], p.NodeOf(found.Stmt)
	d := driftRow{Event: "drift", Resumed: runner.Nearby.String(), File: p.Files[node.File].Path, Line: stmt.Line, Node: node.Name}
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
