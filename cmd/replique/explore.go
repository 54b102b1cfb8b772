package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/tools/cli"
	"github.com/ebreplique/replique/internal/tools/explore"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

type exploreCommand struct {
	scriptFlags
	Lang      string `placeholder:"LANG" help:"Play a translation too. Each entry that fails on some path is a fault."`
	MaxStates uint32 `placeholder:"N" help:"Stop after this many states, and not after half a million."`
	Talks     uint16 `placeholder:"N" help:"Play the dialogue up to this many times in a row, and not five."`
}

func (*exploreCommand) Help() string {
	return `It tries every choice, every outcome of a draw, and each answer that matters to a question that the world file leaves open. While that changes the story it then starts again, as a game would, for up to five talks. It lists run-time errors and loops with no way out, each with a command that replays it, and then the lines that no path shows. The status is 1 if there is a fault.

Example:

    replique explore --world world.toml main.rep`
}

func (c *exploreCommand) Run() error {
	s, err := c.open()
	if err != nil {
		return err
	}
	defer s.folder.Close()
	out := bufio.NewWriter(os.Stdout)
	result, err := c.explore(s)
	if err == nil {
		err = c.print(out, result)
		if len(result.Faults) > 0 {
			err = errors.Join(err, errFaults)
		}
	}
	return s.conclude(out, c.JSON, err)
}

func (c *exploreCommand) explore(s *stage) (*explore.Result, error) {
	options := explore.Options{
		File: s.file, Node: c.Node, Host: s.world.Host(), MaxStates: int(c.MaxStates), Talks: int(c.Talks),
		Prepare: func(_ *runner.Story, r *runner.Runner) error { return s.world.SetVariables(r) },
	}
	project := s.project
	if c.Lang != "" {
		var err error
		project, err = project.Translate(c.Lang)
		if err != nil {
			return nil, fmt.Errorf("--lang: %v", s.folder.ShownError(err)) //nolint:errorlint // it is no fault of the script's
		}
	}
	if isTerminal(os.Stderr) {
		width := 0
		options.Progress = func(p explore.Progress) { width, _ = fmt.Fprintf(os.Stderr, "\r%s", p) }
		defer func() { fmt.Fprintf(os.Stderr, "\r%*s\r", width, "") }()
	}
	result, err := explore.Run(project, options)
	if err == nil {
		result.Rename(s.folder.Shown)
	}
	return result, err
}

// replay returns the command line that plays up to a fault.
func (c *exploreCommand) replay(fault explore.Fault) string {
	var talks string
	if fault.Talks > 1 {
		talks = strconv.Itoa(fault.Talks)
	}
	return "replique play " + shellArguments(c.File, [][2]string{
		{"--project", c.Project}, {"--node", c.Node}, {"--world", c.World}, {"--lang", c.Lang}, {"--talks", talks},
		{"--choose", explore.Numbers(fault.Choose)}, {"--outcomes", explore.Numbers(fault.Outcomes)},
	})
}

// shellArguments spells the flags that have a value, and then a file, to be pasted into a shell.
func shellArguments(file string, flags [][2]string) string {
	var words []string
	for _, flag := range flags {
		if flag[1] != "" {
			words = append(words, flag[0], cli.ShellWord(flag[1]))
		}
	}
	if strings.HasPrefix(file, "-") {
		words = append(words, "--")
	}
	return strings.Join(append(words, cli.ShellWord(file)), " ")
}

type (
	faultJSON struct {
		Event   string        `json:"event"`
		Code    dialogue.Code `json:"code"`
		File    string        `json:"file"`
		Line    int           `json:"line"`
		Choose  string        `json:"choose"`
		Talks   int           `json:"talks"`
		Message string        `json:"message"`
		Assumes []string      `json:"assumes,omitempty"`
		Replay  string        `json:"replay"`
	}
	unreachedJSON struct {
		Event string `json:"event"`
		File  string `json:"file"`
		Line  int    `json:"line"`
	}
	summaryJSON struct {
		Event         string   `json:"event"`
		Complete      bool     `json:"complete"`
		Faults        int      `json:"faults"`
		Unreached     int      `json:"unreached"`
		States        int      `json:"states"`
		StillChanging bool     `json:"still_changing,omitempty"`
		Gaps          []string `json:"gaps,omitempty"`
	}
)

func (c *exploreCommand) print(out io.Writer, result *explore.Result) (err error) {
	if !result.Complete() {
		result.Unreached = nil
	}
	if !c.JSON {
		c.printText(out, result)
		return nil
	}
	encoder := play.NewEncoder(out)
	for _, f := range result.Faults {
		err = errors.Join(err, encoder.Encode(faultJSON{"fault", f.Code, f.File, f.Line, explore.Numbers(f.Choose), f.Talks, f.Message, f.Assumptions, c.replay(f)}))
	}
	for _, place := range result.Unreached {
		err = errors.Join(err, encoder.Encode(unreachedJSON{"unreached", place.File, place.Line}))
	}
	summary := summaryJSON{"summary", result.Complete(), len(result.Faults), len(result.Unreached), result.States, result.StillChanging, nil}
	for _, gap := range result.Gaps {
		summary.Gaps = append(summary.Gaps, gap.String())
	}
	return errors.Join(err, encoder.Encode(summary))
}

func (c *exploreCommand) printText(out io.Writer, result *explore.Result) {
	for _, fault := range result.Faults {
		fmt.Fprintf(out, "%s\n    %s\n", fault, diag.Printable(c.replay(fault)))
	}
	for _, place := range result.Unreached {
		fmt.Fprintf(out, "%s: %s\n", place, result.WhyUnreached())
	}
	if result.Complete() {
		fmt.Fprintf(out, "Tried every path (%s): %d fault(s), %d unreached line(s).\n", result.Progress, len(result.Faults), len(result.Unreached))
		if result.StillChanging {
			fmt.Fprintf(out, "    That covers %d talks, and the story is still changing after them; --talks goes further.\n", cmp.Or(c.Talks, explore.DefaultTalks))
		}
		return
	}
	fmt.Fprintf(out, "Did not try every path (%s): %d fault(s) so far.\n", result.Progress, len(result.Faults))
	for _, gap := range result.Gaps {
		fmt.Fprintf(out, "    %s\n", gap)
	}
}
