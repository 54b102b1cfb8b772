package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestWithNoDisplayItNamesTheCommandThatPlays(t *testing.T) {
	self, _ := os.Executable()
	open(t, flags{File: "a b.rep"}, "a b.rep", story)
	cmd := exec.Command(self, "a b.rep")
	cmd.Env = append(os.Environ(), "REPLIQUE_PREVIEW_MAIN=1", "DISPLAY=")
	if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), "no display") || !strings.Contains(string(out), `replique play "a b.rep"`) {
		t.Errorf("%v\n%s", err, out)
	}
}
