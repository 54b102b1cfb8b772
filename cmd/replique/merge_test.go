package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/tools/disk"
)

// team is a project under git, with two languages and voice.
type team struct {
	*testing.T
	dir string
}

func newTeam(t *testing.T, conflictStyle string) team {
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("REPLIQUE_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	}
	var script strings.Builder
	for _, node := range []string{"gate", "inn", "quay"} {
		fmt.Fprintf(&script, ":= %s\n", node)
		for _, what := range []string{"rain", "bread", "wolves", "silver", "winter", "ships", "music", "debts"} {
			fmt.Fprintf(&script, "Ida: Of %s at the %s.\n", what, node)
		}
		script.WriteString(map[string]string{"gate": "=> inn\n", "inn": "=> quay\n"}[node] + "---\n")
	}
	p := team{t, files{"replique.toml": "[languages]\ntranslations = ['fr', 'de']\n", "main.rep": script.String()}.write(t)}
	p.must("git", "init", "-q", "-b", "main")
	for _, setting := range [][2]string{{"user.name", "Test"}, {"user.email", "test@example.org"}, {"merge.conflictStyle", conflictStyle}, {"commit.gpgSign", "false"}} {
		p.must("git", "config", setting[0], setting[1])
	}
	p.work("base")
	return p
}

func (p team) must(words ...string) string {
	p.Helper()
	output, status := run(p.T, p.dir, "", words...)
	if status != 0 {
		p.Fatalf("%s: status %d\n%s", words, status, output)
	}
	return output
}

func (p team) put(name, text string) {
	if err := disk.WriteInFolder(filepath.Join(p.dir, name), []byte(text)); err != nil {
		p.Fatal(err)
	}
}

func (p team) replace(name, old, replacement string) {
	p.Helper()
	text := read(p.T, p.dir, name)
	if !strings.Contains(text, old) {
		p.Fatalf("%s lacks %s", name, old)
	}
	p.put(name, strings.Replace(text, old, replacement, 1))
}

var untranslated, unrecorded = regexp.MustCompile(`msgid "(.+)"\nmsgstr ""`), regexp.MustCompile(`missing,(voice/en/\w+)`)

// work translates and records what is new, signs it with a branch's name, and commits.
func (p team) work(branch string) {
	p.must("replique", "strings", "--voice", "en")
	for _, name := range []string{"locale/fr.po", "locale/de.po"} {
		p.put(name, untranslated.ReplaceAllString(read(p.T, p.dir, name), "msgid \"$1\"\nmsgstr \"$1 ("+branch+")\""))
	}
	for _, missing := range unrecorded.FindAllStringSubmatch(read(p.T, p.dir, "locale/recording/en.csv"), -1) {
		p.put(missing[1]+".wav", wave("1"))
	}
	p.must("replique", "strings")
	p.must("git", "add", "-A")
	p.must("git", "commit", "-q", "-m", branch)
}

// merge does some work on each of two branches, merges them, and returns the files that conflict.
func (p team) merge(ours, theirs func()) string {
	p.must("git", "checkout", "-q", "-b", "other")
	theirs()
	p.work("theirs")
	p.must("git", "checkout", "-q", "main")
	ours()
	p.work("ours")
	run(p.T, p.dir, "", "git", "merge", "other")
	return p.must("git", "diff", "--name-only", "--diff-filter=U")
}

func (p team) addAfter(line, added string) { p.replace("main.rep", line+"\n", line+"\n"+added+"\n") }

// settle runs `strings`, and expects these lines in both languages, and nothing left to mend.
func (p team) settle(clips string, lines ...string) {
	p.Helper()
	if output := p.must("replique", "strings"); !strings.Contains(output, clips) {
		p.Errorf("want %s in\n%s", clips, output)
	}
	p.must("replique", "check", "-W", "-r", ".")
	p.must("git", "add", "-A")
	p.must("replique", "strings")
	if left, _ := run(p.T, p.dir, "", "git", "grep", "-e", "^<<<<<<<", "-e", "^======="); left+p.must("git", "diff") != "" {
		p.Errorf("a conflict is left, or a second run changed something:\n%s", left)
	}
	for _, language := range []string{"fr", "de"} {
		played := p.must("replique", "play", "--lang", language, "main.rep")
		if regexp.MustCompile(`(?m)^Ida.*\.$`).MatchString(played) || !regexp.MustCompile(`(?s)`+strings.Join(lines, ".*")).MatchString(played) {
			p.Errorf("want all translated, and %q, in\n%s", lines, played)
		}
	}
}

func TestBranchesThatEditOtherLinesMergeCleanly(t *testing.T) {
	p := newTeam(t, "merge")
	conflicts := p.merge(
		func() { p.addAfter("Of rain at the gate.", "Ida: Mind the step.") },
		func() { p.addAfter("Of silver at the quay.", "Ida: A gull cries.\nIda: Then another.") },
	)
	if conflicts != "" {
		t.Errorf("these conflict:\n%s", conflicts)
	}
	p.must("replique", "strings")
	if changed := p.must("git", "status", "--short"); changed != "" {
		t.Errorf("the merge left work to do:\n%s", changed)
	}
	p.settle("27 recorded, 0 missing", `step. \(ours`, `cries. \(theirs`, `another. \(theirs`)
}

func TestObsoleteEntriesOfTwoBranchesDoNotMeet(t *testing.T) {
	p := newTeam(t, "merge")
	remove := func(line string) func() { return func() { p.replace("main.rep", "Ida: "+line+"\n", "") } }
	remove("Of music at the inn.")()
	p.work("earlier")
	if conflicts := p.merge(remove("Of bread at the gate."), remove("Of wolves at the quay.")); strings.Contains(conflicts, ".po") {
		t.Errorf("these conflict:\n%s", conflicts)
	}
	p.settle("21 recorded, 0 missing, 0 outdated, 3 orphaned")
}

func TestConflictsAreResolvedWithBothSidesWork(t *testing.T) {
	for _, style := range []string{"merge", "diff3"} {
		p := newTeam(t, style)
		conflicts := p.merge(func() {
			p.addAfter("Of rain at the gate.", "Ida: Mind the step.")
			p.addAfter("Of wolves at the inn.", "Ida: Yes.")
			p.addAfter("Of rain at the quay.", "Ida: Perhaps.")
			p.replace("main.rep", "Ida: Of music at the inn.\n", "")
			p.replace("locale/fr.po", "debts at the quay. (base)", "debts at the quay. (mine)")
		}, func() {
			p.addAfter("Of bread at the gate.", "Ida: A gull cries.")
			p.addAfter("Of winter at the gate.", "Ida: Yes.")
			p.addAfter("Of bread at the quay.", "Ida: Perhaps.")
			p.replace("main.rep", "Ida: Of ships at the quay.\n", "")
			p.replace("locale/fr.po", "debts at the quay. (base)", "debts at the quay. (yours)")
		})
		if strings.Contains(conflicts, "main.rep") || !strings.Contains(conflicts, "story.pot") || !strings.Contains(conflicts, "Ida.csv") {
			t.Fatalf("these conflict:\n%s", conflicts)
		}
		if output, _ := run(t, p.dir, "", "replique", "check", "-r", "."); !strings.Contains(output, "conflict-marker") {
			t.Errorf("check says:\n%s", output)
		}
		p.settle("26 recorded, 2 missing, 0 outdated, 2 orphaned", `step. \(ours`, `cries. \(theirs`, `Yes. \(theirs`, `Yes. \(ours`, `Perhaps. \(ours`, `Perhaps. \(theirs`)
		for _, kept := range []string{"(mine)", "(yours)", "To check", `#~ msgstr "Of music at the inn.`, `#~ msgstr "Of ships at the quay.`} {
			if !strings.Contains(read(t, p.dir, "locale/fr.po"), kept) {
				t.Errorf("fr.po has lost %s", kept)
			}
		}
	}
}
