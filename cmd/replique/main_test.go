package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ebreplique/replique/internal/tools/disk"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"replique": main, "rewrite-for-ever": rewriteForEver})
}

// files holds texts by their paths.
type files map[string]string

// write puts the files in a new folder.
func (f files) write(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range f {
		if err := disk.WriteInFolder(filepath.Join(dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// run returns all that a command prints in a folder, and its status. Its input is the given answers.
func run(t *testing.T, dir, answers string, words ...string) (output string, status int) {
	t.Helper()
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Stdin = dir, strings.NewReader(answers)
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return string(printed), command.ProcessState.ExitCode()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "wave": writeWave}})
}

// wave returns the shortest of clips. Each letter gives another.
func wave(letter string) string {
	return "RIFF\x26\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x02\x00\x00\x00" + letter + letter
}

func writeWave(script *testscript.TestScript, _ bool, args []string) {
	script.Check(disk.WriteInFolder(script.MkAbs(args[0]), []byte(wave(args[1]))))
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
