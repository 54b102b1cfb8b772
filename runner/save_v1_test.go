package runner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/runner"
)

// openKept loads a kept save into a folder of scripts, and plays each of its runners to the end.
func openKept(t *testing.T, path, folder string) (transcript string) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	s := newSession(t, playtest.LoadBroken(t, os.DirFS(filepath.Join(filepath.Dir(path), folder))), runner.Host{})
	s.Close()
	s.load(data)
	for _, file := range []string{"main.rep", "camp.rumor", "ferry.dialogue.md"} {
		s.Runner = s.story.NewRunner(file, &runner.Options{Seed: new(uint64(1))})
		report, _ := s.Resumption()
		transcript += fmt.Sprintf("%s/%s %v %v", folder, file, report.Resumed, s.State())
		if report.Interrupted != nil {
			transcript += fmt.Sprint(" without ", report.Interrupted.Name, report.Interrupted.Args)
		}
		for name, v := range s.Variables() {
			transcript += fmt.Sprintf(" %+q=%s:%+q", name, v.Kind(), v)
		}
		for transcript += "\n"; ; s.answer(0) {
			transcript += "\t" + s.stopOnStage() + "\n"
			if s.State() == runner.Finished {
				break
			}
		}
	}
	return transcript
}

func (s *session) stopOnStage() string {
	if staged := s.staged(); staged != "" {
		return "(" + staged + ") " + s.stop()
	}
	return s.stop()
}

// The files of testdata/saves-v1 and its like never change: every release must open them as the one that wrote them did.
func TestSavesOfEachVersion(t *testing.T) {
	var paths []string
	for version := 1; version <= save.Version; version++ {
		kept, _ := filepath.Glob(fmt.Sprintf("testdata/saves-v%d/*.json", version))
		if len(kept) == 0 {
			t.Fatalf("no save of version %d is kept", version)
		}
		paths = append(paths, kept...)
	}
	for _, path := range paths {
		want, err := os.ReadFile(strings.TrimSuffix(path, ".json") + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		if got := openKept(t, path, "scripts") + openKept(t, path, "edited"); got != strings.ReplaceAll(string(want), "\r", "") {
			t.Errorf("%s plays\n%s\nwant\n%s", path, got, want)
		}
	}
}

// Version 1 did not keep what a choice drew, so testing it again must not leave it to chance a second time.
func TestChoiceOfVersion1StandsAsItWasDrawn(t *testing.T) {
	script := fstest.MapFS{"main.rep": {Data: []byte(":= start\n-> a [if random(1, 2) == 1]\n    [random(1, 9999)]\n-> b\n    [random(1, 9999)]\n---\n")}}
	added := regexp.MustCompile(`,"(draws":\[[^]]*]|checksum":"\w*")`)
	for seed := range uint64(20) {
		s := newSession(t, playtest.LoadBroken(t, script), runner.Host{})
		s.Close()
		s.Runner = s.story.NewRunner("main.rep", &runner.Options{Seed: &seed})
		if err := s.Start(""); err != nil {
			t.Fatal(err)
		}
		old := strings.Replace(added.ReplaceAllString(string(s.save()), ""), fmt.Sprint(`"version":`, save.Version), `"version":1`, 1)
		s.answer(0)
		want := s.stop()
		s.load([]byte(old))
		s.load(s.save())
		s.answer(0)
		s.expect(s.stop(), want)
	}
}

// Alignment forgives a changed hash as a rewording, so only this shows that today's fingerprints are those of version 1.
func TestFingerprintsOfVersion1(t *testing.T) {
	for _, name := range []string{"lines", "choices", "calls", "stage"} {
		data, err := os.ReadFile("testdata/saves-v1/" + name + ".json")
		if err != nil {
			t.Fatal(err)
		}
		s := newSession(t, playtest.LoadBroken(t, os.DirFS("testdata/saves-v1/scripts")), runner.Host{})
		s.Close()
		for _, file := range s.story.Project().Files() {
			s.story.NewRunner(file, nil)
		}
		s.load(data)
		s.story.ForgetFingerprints() // which a load partly takes from the save
		s.expect(fingerprintsIn(t, s.save()), fingerprintsIn(t, data))
	}
}

func TestFingerprintsOfVersion2(t *testing.T) {
	data, err := os.ReadFile("testdata/saves-v2/midway.json")
	if err != nil {
		t.Fatal(err)
	}
	s := newSession(t, playtest.LoadBroken(t, os.DirFS("testdata/saves-v2/scripts")), runner.Host{})
	s.Close()
	s.load(data)
	for _, file := range s.story.Project().Files() {
		s.story.NewRunner(file, nil)
	}
	hashes := regexp.MustCompile(`"(sketch|statements|marks|deeds|expression|condition|source)":[^,}]+`)
	s.expect(fmt.Sprintf("%s", hashes.FindAll(s.save(), -1)), fmt.Sprintf("%s", hashes.FindAll(data, -1)))
}

// fingerprintsIn lists the hashes of a save that version 1 had too.
func fingerprintsIn(t *testing.T, data []byte) string {
	saved, err := save.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	list := regexp.MustCompile(`"(sketch|expression|condition)":[^,}]+`).FindAllString(string(data), -1)
	for _, runner := range saved.Runners {
		for _, ref := range runner.Refs() {
			for _, stmt := range ref.Outline.Statements {
				stmt.Stem = 0
				list = append(list, fmt.Sprint(stmt))
			}
		}
	}
	return strings.Join(list, "\n")
}
