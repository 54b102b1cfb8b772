package main

import (
	"errors"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"replique": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status}})
}

// status runs a command, and expects the exit status given before it.
func status(script *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](script.Exec(args[1], args[2:]...)); ok {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("the status is %d", got)
	}
}

func TestEveryCommandShowsAnExample(t *testing.T) {
	for _, command := range kong.Must(&commands{}).Model.Children {
		if !strings.Contains(command.Detail, "replique "+command.Name) {
			t.Errorf("the help of %s has no example", command.Name)
		}
	}
}
