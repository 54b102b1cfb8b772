package explore

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/runner"
)

func oneFile(text string) fstest.MapFS { return fstest.MapFS{"main.rep": {Data: []byte(text)}} }

// playOutcomes plays as `replique play --outcomes` does.
func playOutcomes(project *dialogue.Project, options Options, outcomes []int, player play.Player, show func(*runner.Runner, play.Event) error) error {
	decided := NewReplay(project, options.Host, outcomes)
	r := runner.NewStory(project, &runner.StoryOptions{Host: decided.Host()}).NewRunner(options.File, nil)
	decided.Steer(r)
	player.Answer = decided.Answer
	player.Show = func(event play.Event) error { return show(r, event) }
	if err := r.Start(""); err != nil {
		return err
	}
	return player.Play(r)
}

// mustReplay checks that an ordinary play, given a fault's answers and outcomes, meets it.
func mustReplay(t testing.TB, project *dialogue.Project, options Options, fault Fault) {
	t.Helper()
	if fault.Code == "never-ends" {
		return
	}
	err := playOutcomes(project, options, fault.Outcomes, play.Player{Choose: play.Answers(fault.Choose, nil), Talks: fault.Talks}, func(*runner.Runner, play.Event) error { return nil })
	if met, ok := errors.AsType[*dialogue.Error](err); !ok || met.Code != fault.Code || met.Line != fault.Line {
		t.Errorf("the replay of %s gave %v", fault, err)
	}
}

// Each archive is one project. A script starts with what exploring it must find:
// code:line[answers] for a fault, with @talk past the first, unreached:line, and complete or partial.
func TestFindings(t *testing.T) {
	checkFindings(t, "testdata/stories.txtar")
	checkFindings(t, "testdata/forms.txtar")
	checkFindings(t, "testdata/yarn.txtar")
}

func checkFindings(t *testing.T, path string) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	game, err := world.Parse("world.toml", files["world.toml"].Data)
	if err != nil {
		t.Fatal(err)
	}
	project := playtest.Load(t, files)
	for _, file := range archive.Files {
		first, _, _ := strings.Cut(string(file.Data), "\n")
		_, want, isCase := strings.Cut(strings.TrimSuffix(first, " -->"), "finds ")
		if !isCase {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			options := Options{File: file.Name, Host: game.Host(), MaxStates: 50_000}
			result, err := Run(project, options)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, fault := range result.Faults {
				got = append(got, strings.TrimSuffix(fmt.Sprintf("%s:%d[%s]@%d", fault.Code, fault.Line, Numbers(fault.Choose), fault.Talks), "@1"))
				mustReplay(t, project, options, fault)
			}
			for _, place := range result.Unreached {
				got = append(got, fmt.Sprintf("unreached:%d", place.Line))
			}
			got = append(got, map[bool]string{true: "complete", false: "partial"}[result.Complete()])
			if strings.Join(got, " ") != want {
				t.Errorf("got  %s\nwant %s\n%v %v", strings.Join(got, " "), want, result.Faults, result.Gaps)
			}
		})
	}
}

func TestPastChaptersDoNotMultiplyStates(t *testing.T) {
	var story strings.Builder
	for i := range 200 {
		fmt.Fprintf(&story, ":= n%d\n-> Yes [if ask%[1]d()]\n    [let $v%[1]d = 1]\n-> No\n    [let $v%[1]d = 2]\n[once]\n    [$v%[1]d]\n=> n%d\n---\n", i, i+1)
	}
	result, _ := Run(playtest.Load(t, oneFile(story.String()+":= n200\nDone.\n---\n")), Options{File: "main.rep", MaxStates: 3000})
	if !result.Complete() || result.Shown != result.Lines {
		t.Errorf("got %v, %v", result.Progress, result.Gaps)
	}
}

func TestAComputedJumpMayLeadToAnyLabelInScope(t *testing.T) {
	const script = "say name()\nif rich():\n    jump \"fa\" + \"r\"\nreturn\nlabel far:\n    say \"Maybe.\"\n    return\n    say \"Never.\"\n    return\n" +
		"label other:\n    say \"Maybe too.\"\n"
	places, complete := unreached(playtest.Load(t, fstest.MapFS{"main.rumor": {Data: []byte(script)}}))
	if complete || !slices.Equal(places, []Place{{"main.rumor", 8}}) {
		t.Errorf("got %v, %t", places, complete)
	}
}

func TestUnreachedStartsInEveryScript(t *testing.T) {
	files := oneFile(":= start\nSeen.\n[if false]\n    Never.\n---\n:= orphan\nNever.\n---\n")
	files["bark.rumor"] = &fstest.MapFile{Data: []byte("say \"Seen.\"\n")}
	if places, complete := unreached(playtest.Load(t, files)); !complete || !slices.Equal(places, []Place{{"main.rep", 4}, {"main.rep", 7}}) {
		t.Errorf("got %v, %t", places, complete)
	}
	files["bark.rumor"].Data = []byte("say name()\n")
	if places, complete := unreached(playtest.Load(t, files)); complete || !slices.Equal(places, []Place{{"main.rep", 7}}) {
		t.Errorf("with a guess, got %v, %t", places, complete)
	}
}

func FuzzRun(f *testing.F) {
	f.Add(":= start\n-> A [once if f($x) > 1]\n    <=> start\n[else]\n    [pick best]\n        [visits()]\n---", "choice \"A\":\n    call top\nlabel top:\n    choose g()\n")
	f.Fuzz(func(t *testing.T, rep, rumor string) {
		files := oneFile(rep)
		files["other.rumor"] = &fstest.MapFile{Data: []byte(rumor)}
		project, _ := assets.Load(files, ".").Wait()
		if project == nil {
			return
		}
		if result, err := Run(project, Options{MaxStates: 200}); err != nil || result.Shown > result.Lines {
			t.Errorf("got %v, %v", result, err)
		}
	})
}

// unreached searches from the entry of every script, with no game.
func unreached(project *dialogue.Project) (places []Place, complete bool) {
	result, _ := Run(project, Options{MaxStates: 50_000}) // with no file and no Prepare, nothing can fail
	return result.Unreached, result.Complete()
}
