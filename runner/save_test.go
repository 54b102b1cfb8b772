package runner_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/runner"
)

// hostWith returns a host with one function, f, which gives 1.
func hostWith(f func(r *runner.Runner)) runner.Host {
	return runner.Host{Function: func(name string) runner.Function {
		if name != "f" {
			return nil
		}
		return func(r *runner.Runner, _ []dialogue.Value) (dialogue.Value, error) {
			f(r)
			return dialogue.Int(1), nil
		}
	}}
}

func TestValuesComeBackExactly(t *testing.T) {
	values := []dialogue.Value{
		dialogue.Int(math.MaxInt64), dialogue.Int(math.MinInt64), dialogue.Int(1<<53 + 1), dialogue.Bool(false),
		dialogue.Float(3), dialogue.Float(0.1 + 0.2), dialogue.Float(math.MaxFloat64), dialogue.Float(math.SmallestNonzeroFloat64),
		dialogue.String(""), dialogue.String("\xff\xfe"), dialogue.String("\x00"), dialogue.String("\x00QQ=="), dialogue.String("<é\u2028\ufffd\">"),
		dialogue.DictOf(nil),
	}
	entries := map[string]dialogue.Value{"\xc3": dialogue.Int(1), "null": {}}
	for i, v := range values {
		entries[fmt.Sprint(i)] = v
	}
	values = append(values, dialogue.DictOf(map[string]dialogue.Value{"inner": dialogue.DictOf(entries)}))
	project := scripts(t, "A: hi")
	before, after := newSession(t, project, runner.Host{}), newSession(t, project, runner.Host{})
	for i, v := range values {
		before.must(before.SetVariable(fmt.Sprint("\xfe", i), v))
	}
	after.load(before.save())
	for i, want := range values {
		if got := after.Variable(fmt.Sprint("\xfe", i)); !got.Equal(want) {
			t.Errorf("%s %q came back as %s %q", want.Kind(), want, got.Kind(), got)
		}
	}
}

func TestSaveInsideAFunctionRecordsTheStatementsStart(t *testing.T) {
	for name, script := range map[string]string{
		"line":    "A: [random(1, 999)]\nA: [random(1, 999)] [f()] [random(1, 999)]",
		"command": ">> act(random(1, 999), f())\nA: [random(1, 999)]",
		"chain":   "[if random(1, 9) > 9]\n\tA: no\n[elif f() + random(1, 9) > 0]\n\tA: [random(1, 999)]",
		"group":   "-> a [random(1, 999)] [once if random(1, 9) > 0]\n-> b [f()]\nA: [random(1, 999)]",
		"pick":    "[pick shuffle]\n\t[option weight random(1, 9)]\n\t\tA: [random(1, 999)]\n\t[option if f() > 0]\n\t\tA: b [random(1, 999)]",
		"loop":    "[let $n = 0]\n[while $n < 3]\n\t[let $n += 1]\n\t[let $x = $n == 1 and random(1, 9) > 0 or $n == 2 and f() > 0]\nA: [random(1, 999)]",
		"rumor":   "== main.rumor\n$ n = 1\nchoice \"a\":\nsay \"{n += 1} {m = n * 2} {f()} {n += 1}\"\nchoose\nsay \"{n} {m}\"\n== replique.toml\n[variables]\nn = 0",
	} {
		t.Run(name, func(t *testing.T) {
			project := scripts(t, script)
			var s *session
			var data []byte
			s = newSession(t, project, hostWith(func(*runner.Runner) {
				data = s.save()
				_, err := s.story.Load(data)
				s.expect(errorCode(err), "story-busy")
			}))
			want := s.replay("1", "")
			s = newSession(t, project, hostWith(func(*runner.Runner) {}))
			s.expect(s.load(data).Resumed.String()+" "+s.stop(), "exact ready")
			if got := s.play("1", ""); got == "" || !strings.HasSuffix(want, got) {
				t.Errorf("played %q, which is not how %q ends", got, want)
			}
		})
	}
}

func TestSaveWhileAPhraseIsRenderedKeepsTheStop(t *testing.T) {
	project := scripts(t, "A: one [visits()]\nA: two\n== a.phrases\nkey:([f() > 0]yes|no)")
	var s *session
	var data []byte
	s = newSession(t, project, hostWith(func(*runner.Runner) { data = s.save() }))
	s.must(s.Start(""))
	want := s.save()
	_, err := s.NewRound().Render("key", nil)
	s.must(err)
	s.expect(string(data), string(want))
}

func TestLoadedCommands(t *testing.T) {
	project := scripts(t, ">> await walk(random(1, 999))\n>> wave()\nA: there")
	s := newSession(t, project, runner.Host{})
	walk := s.replay("", ">walk")
	waiting := s.save()
	s.play("", ">wave")
	waved := s.save()

	report := s.load(waiting)
	s.expect(fmt.Sprint(">", report.Interrupted.Name, report.Interrupted.Args), walk)
	s.expect(s.play("", ""), ">wave[] there")

	s = newSession(t, project, runner.Host{Repeatable: func(string) bool { return true }})
	if report := s.load(waiting); report.Interrupted != nil {
		t.Errorf("a repeatable command is reported: %+v", report)
	}
	s.expect(s.play("", ""), walk+" >wave[] there")
	s.load(waved)
	s.expect(s.play("", ""), "there")
}

func TestSaveFromAnObserverKeepsTheCommandToCome(t *testing.T) {
	s := newSession(t, scripts(t, "[let $n = 1]\n>> give()\nA: there"), runner.Host{})
	var data []byte
	cancel := s.story.Observe(func(runner.Change) { data = s.save() })
	s.replay("", "")
	cancel()
	s.load(data)
	s.expect(s.play("", ""), ">give[] there")
}

func TestRunnersAreFoundByKey(t *testing.T) {
	const script = "[let $n = visits()]\nA: one\nA: %s [$n]"
	s := newSession(t, scripts(t, fmt.Sprintf(script, "two")), runner.Host{})
	other := s.story.NewRunner("main.rep", nil)
	s.must(other.Start(""))
	bark := s.story.NewRunner("main.rep", &runner.Options{Transient: true})
	data := s.save()

	twin := s.story.NewRunner("main.rep", nil)
	_, err := s.story.Save()
	s.expect(errorCode(err), "duplicate-runner-key")
	twin.Close()

	late := s.story.NewRunner("main.rep", &runner.Options{Key: "late"})
	s.must(late.Start(""))
	s.must(bark.Start(""))
	other.Close()
	s.load(data)
	s.expect(fmt.Sprint(late.State(), late.Variable("n").IsSet(), bark.State()), "idle false idle")

	// The saved runner waits through a save, an edit that renames its node, and a reload.
	data = s.save()
	s = newSession(t, scripts(t, "=> moved\n:= moved\n"+fmt.Sprintf(script, "deux")), runner.Host{})
	s.load(data)
	_, err = s.story.Reload(s.story.Project())
	s.must(err)
	s.Runner = s.story.NewRunner("main.rep", nil)
	s.expect(s.play("", ""), "one deux 1")
}

func TestWhatNoScriptUsesIsKept(t *testing.T) {
	full := scripts(t, "[once]\n\t[let $own = 1]\n\t[let $shared = 2]\n\t<=> side\nA: [$own] [$shared] [visits(side)]\n"+
		":= side\n[pick cycle]\n\tA: a\n\tA: b\n== replique.toml\n[variables]\nshared = 0")
	s := newSession(t, full, runner.Host{})
	s.expect(s.replay("", ""), "a 1 2 1")
	data := s.save()
	for range 2 {
		s = newSession(t, scripts(t, "B: nothing"), runner.Host{})
		s.load(data)
		data = s.save()
	}
	s = newSession(t, full, runner.Host{})
	s.load(data)
	s.expect(s.replay("", ""), "1 2 1")
	s.must(s.Start("side"))
	s.expect(s.play("", ""), "b")
}

func TestObserversHearOfALoad(t *testing.T) {
	s := newSession(t, scripts(t, "[let $own = 1]\n[let $gold = 2]\nA: hi\n== replique.toml\n[variables]\ngold = 0\nsame = 0"), runner.Host{})
	data := s.save()
	s.replay("", "hi")
	var heard []string
	s.story.Observe(func(c runner.Change) { heard = append(heard, fmt.Sprint(c.Name, " ", c.Old, ">", c.New)) })
	s.load(data)
	s.expect(strings.Join(heard, ", "), "gold 2>0, own 1>")
}

func TestBrokenScripts(t *testing.T) {
	const main, side = "A: one\nA: two\n== side.rep\n", ":= start\n[once]\n\tB: hello\nB: bye\n---"
	good, broken := scripts(t, main+side), scripts(t, main+"BROKEN")
	s := newSession(t, good, runner.Host{})
	other := s.story.NewRunner("side.rep", nil)
	s.must(other.Start(""))
	needs := s.save()
	other.Stop()
	s.replay("", "two")
	spares := s.save()

	_, err := s.story.Reload(broken)
	s.expect(errorCode(err)+string(s.save()), "broken-script"+string(spares))

	s = newSession(t, broken, runner.Host{})
	_, err = s.story.Load(needs)
	s.expect(errorCode(err), "broken-script")
	s.load(spares)
	_, err = s.story.Reload(good)
	s.must(err)
	s.expect(string(s.save()), string(spares))
}

func TestRefusedSavesChangeNothing(t *testing.T) {
	s := newSession(t, scripts(t, "[let $gold = 5]\nA: one\nA: two"), runner.Host{})
	s.replay("", "one")
	data := s.save()
	s.play("", "two")
	want := string(s.save())
	refused := [][]byte{
		[]byte("null"), []byte("{}"), []byte("[]"), []byte(`{"version":1}`), make([]byte, save.MaxSize+1),
		bytes.Replace(data, []byte(`"version":`), []byte(`"version":9`), 1),
		bytes.Replace(data, []byte(`"gold":5`), []byte(`"gold":7`), 1),
		[]byte(`{"format":"ebreplique-save","version":1,"variables":{"a":` + strings.Repeat(`{"a":`, 200) + "1" + strings.Repeat("}", 202)),
		[]byte(`{"format":"ebreplique-save","version":1,"variables":{"a":1e999}}`),
		[]byte(`{"format":"ebreplique-save","version":1,"variables":{"a":9223372036854775808}}`),
	}
	for end := range data {
		refused = append(refused, data[:end])
	}
	for _, data := range refused {
		if _, err := s.story.Load(data); errorCode(err) != "invalid-save" {
			t.Errorf("%.100q gives %v", data, err)
		}
	}
	s.expect(string(s.save()), want)
}

func TestASaveMayBeLaidOutAgainOrEdited(t *testing.T) {
	s := newSession(t, scripts(t, "[let $gold = 5]\n[let $name = \"<é>\"]\nA: one\nA: [$gold]"), runner.Host{})
	s.replay("", "one")
	var fields map[string]json.RawMessage
	s.must(json.Unmarshal(s.save(), &fields))
	sorted, err := json.MarshalIndent(fields, "", "\t")
	s.must(err)
	s.load(append([]byte("\ufeff"), sorted...))
	s.expect(s.play("", ""), "one 5")

	delete(fields, "checksum")
	edited, err := json.Marshal(fields)
	s.must(err)
	s.load(bytes.Replace(edited, []byte(`"gold":5`), []byte(`"gold":99`), 1))
	s.expect(s.play("", ""), "one 99")
}

// lateGame returns a story with 2,000 variables and 2,000 visited nodes of 50
// statements, one in ten with a once and a pick, and with 100 runners at a line.
func lateGame(b *testing.B, edit string) *runner.Story {
	var text strings.Builder
	text.WriteString("== replique.toml\n[variables]\n")
	for i := range 2000 {
		fmt.Fprintf(&text, "variable%d = %d\n", i, i)
	}
	for i := range 2000 {
		if i%100 == 0 {
			fmt.Fprintf(&text, "== part%d.rep\n", i/100)
		}
		fmt.Fprintf(&text, ":= node%d\n[let $seen = %d]\n%s", i, i, edit)
		if i%10 == 0 {
			fmt.Fprintf(&text, "[once]\n\t>> give(%d)\n[pick cycle]\n\tTom: Number %d again.\n\tTom: Move along.\n", i, i)
		}
		for line := range 49 {
			fmt.Fprintf(&text, "Mara: The captain keeps letter %d of bundle %d under the old bridge.\n", line, i)
		}
		text.WriteString("---\n")
	}
	story := runner.NewStory(scripts(b, text.String()), nil)
	for i := range 100 {
		s := session{story.NewRunner(fmt.Sprintf("part%d.rep", i/5), &runner.Options{Key: fmt.Sprint(i)}), b, story}
		for node := range 20 {
			s.Stop()
			s.must(s.Start(fmt.Sprint("node", 20*i+node)))
			s.play("", "The captain keeps letter 3 ")
		}
	}
	return story
}

func BenchmarkLateGame(b *testing.B) {
	late := lateGame(b, "")
	data, err := late.Save()
	if err != nil {
		b.Fatal(err)
	}
	// fresh returns a story that has made no fingerprint of the project yet.
	fresh := func(b *testing.B, project *dialogue.Project, loaded bool) *runner.Story {
		b.StopTimer()
		defer b.StartTimer()
		story := runner.NewStory(project, nil)
		for i := range 100 {
			story.NewRunner(fmt.Sprintf("part%d.rep", i/5), &runner.Options{Key: fmt.Sprint(i)})
		}
		if loaded {
			if _, err := story.Load(data); err != nil {
				b.Fatal(err)
			}
			story.ForgetFingerprints()
		}
		return story
	}
	edited := lateGame(b, "Tom: A new line.\n").Project()
	for name, run := range map[string]func(b *testing.B) (any, error){
		"save":        func(*testing.B) (any, error) { return late.Save() },
		"first save":  func(b *testing.B) (any, error) { return fresh(b, late.Project(), true).Save() },
		"first load":  func(b *testing.B) (any, error) { return fresh(b, late.Project(), false).Load(data) },
		"edited load": func(b *testing.B) (any, error) { return fresh(b, edited, false).Load(data) },
		"reload":      func(b *testing.B) (any, error) { return fresh(b, late.Project(), true).Reload(edited) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := run(b); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(data)), "save-bytes")
		})
	}
}

// BenchmarkHugeNode reloads a node of equal lines, one in a hundred of which is edited.
func BenchmarkHugeNode(b *testing.B) {
	for _, lines := range []int{10_000, 100_000} {
		projects := [...]*dialogue.Project{
			scripts(b, strings.Repeat("A: Yes.\n", lines)),
			scripts(b, strings.Repeat(strings.Repeat("A: Yes.\n", 99)+"A: No.\n", lines/100)),
		}
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			s := newSession(b, projects[0], runner.Host{})
			s.must(s.Start(""))
			for i := 1; b.Loop(); i++ {
				_, err := s.story.Reload(projects[i%2])
				s.must(err)
			}
		})
	}
}
