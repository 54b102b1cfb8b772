package runner_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/internal/testing/randstory"
	"github.com/ebreplique/replique/runner"
)

var stories = flag.Uint64("stories", 20, "how many random stories each property of saves is tried on, in each syntax")

// weather answers the conditions of random Markdown stories.
var weather = runner.Host{
	Query: func(_ *runner.Runner, key string) (dialogue.Value, error) {
		if key == "Fog" {
			return dialogue.Bool(true), nil
		}
		return dialogue.Value{}, nil
	},
	Repeatable: func(string) bool { return true },
}

func eachRandomStory(t *testing.T, options randstory.Options, try func(t *testing.T, story *randstory.Story, seed uint64)) {
	for _, options.Syntax = range randstory.Syntaxes {
		for seed := range *stories {
			t.Run(fmt.Sprint(options.Syntax, "/", seed), func(t *testing.T) { try(t, randstory.New(seed, options), seed) })
		}
	}
}

// answer moves on from any stop, with a choice that follows from n. After the end it starts again.
func (s *session) answer(n int) {
	s.t.Helper()
	switch s.State() {
	case runner.Idle, runner.Finished:
		s.must(s.Start(""))
	case runner.AtChoices:
		choices := slices.DeleteFunc(s.Choices().Choices, func(c dialogue.Choice) bool { return !c.Available })
		s.must(s.Select(choices[n%len(choices)].Index))
	default:
		s.must(s.Answer(dialogue.Int(int64(n))))
	}
}

func TestSavingAtEveryStopChangesNothing(t *testing.T) {
	eachRandomStory(t, randstory.Options{}, func(t *testing.T, story *randstory.Story, _ uint64) {
		project, again := playtest.LoadBroken(t, story.Files()), playtest.LoadBroken(t, story.Files())
		unbroken, broken := newSession(t, project, weather), newSession(t, project, weather)
		for n := range 100 {
			unbroken.answer(n)
			broken.answer(n)
			if broken.stop() != unbroken.stop() {
				t.Fatalf("stop %d is %s, and in unbroken play %s", n, broken.stop(), unbroken.stop())
			}
			data, passed := broken.save(), broken.State() == runner.AtCommand && !broken.Command().Await
			if !bytes.Equal(data, unbroken.save()) {
				t.Fatalf("at stop %d the saves differ:\n%s\n%s", n, data, unbroken.save())
			}
			var reports []runner.Resumption
			var err error
			switch n % 5 {
			case 3:
				reports, err = broken.story.Reload(again)
			case 4:
				reports, err = broken.story.ReloadInPlace()
			default:
				broken = newSession(t, project, weather)
				reports, err = broken.story.Load(data)
			}
			broken.must(err)
			if len(reports) > 0 || broken.stop() != unbroken.stop() && (!passed || broken.State() != runner.Ready) {
				t.Fatalf("stop %d, %s, comes back as %s: %+v", n, unbroken.stop(), broken.stop(), reports)
			}
			broken.expect(broken.staged(), unbroken.staged())
		}
	})
}

func TestRewindingRestoresEarlierSaves(t *testing.T) {
	eachRandomStory(t, randstory.Options{}, func(t *testing.T, story *randstory.Story, seed uint64) {
		s, random := newSession(t, playtest.LoadBroken(t, story.Files()), weather), rand.New(rand.NewPCG(seed, 1))
		var earlier [][]byte
		for range 150 {
			if !s.Running() {
				earlier = nil
			}
			if s.CanRewind() != (len(earlier) > 0) {
				t.Fatalf("at %s, with %d earlier stops, CanRewind is %t", s.stop(), len(earlier), s.CanRewind())
			}
			if last := len(earlier) - 1; last >= 0 && random.IntN(3) == 0 {
				s.must(s.Rewind())
				if !bytes.Equal(s.save(), earlier[last]) {
					t.Fatalf("rewound to\n%s\nwant\n%s", s.save(), earlier[last])
				}
				earlier = earlier[:last]
				continue
			}
			if s.State() == runner.AtChoices || s.State() == runner.AtLine && !s.Line().NoWait {
				earlier = append(earlier, s.save())
			}
			s.answer(random.IntN(9))
		}
	})
}

// edition is a random story as it was written at one time.
type edition struct {
	project *dialogue.Project
	byPlace map[string]*randstory.Stmt
	// present holds the statements, and their texts then.
	present map[*randstory.Stmt]string
	// twinned holds the lines that read the same as another of their node.
	twinned map[*randstory.Stmt]bool
	// blocks holds the statements of each node, block and chain, by where the story keeps them.
	blocks map[*[]*randstory.Stmt][]*randstory.Stmt
}

func publish(t *testing.T, story *randstory.Story) edition {
	e := edition{
		playtest.LoadBroken(t, story.Files()), map[string]*randstory.Stmt{}, map[*randstory.Stmt]string{},
		map[*randstory.Stmt]bool{}, map[*[]*randstory.Stmt][]*randstory.Stmt{},
	}
	for _, node := range story.Nodes {
		byText := map[string]*randstory.Stmt{}
		e.blocks[&node.Body] = slices.Clone(node.Body)
		for stmt := range node.All() {
			e.blocks[&stmt.Body] = slices.Clone(stmt.Body)
			e.byPlace[fmt.Sprint(stmt.File, stmt.Line)], e.present[stmt] = stmt, stmt.Text
			if twin := byText[stmt.Text]; twin != nil {
				e.twinned[stmt], e.twinned[twin] = true, true
			}
			byText[stmt.Text] = stmt
		}
	}
	return e
}

// editsSince counts the insertions, moves and rewordings that lead to this edition, were a and b each in the other's place.
func (e edition) editsSince(before edition, a, b *randstory.Stmt) (edits int) {
	for key, block := range e.blocks {
		var tails []int // of the longest run that has kept its order
		for _, place := range block {
			stmt := cmp.Or(map[*randstory.Stmt]*randstory.Stmt{a: b, b: a}[place], place)
			if text, isOld := before.present[stmt]; isOld && text != e.present[place] {
				edits++
			}
			if was := slices.Index(before.blocks[key], stmt); was >= 0 {
				at, _ := slices.BinarySearch(tails, was)
				tails = slices.Replace(tails, at, min(at+1, len(tails)), was)
			}
		}
		edits += len(block) - len(tails)
	}
	return edits
}

// mayBe reports whether the scripts leave it open which of two lines a saved one has
// become: they read the same, and it takes no more edits for it to be the other.
func (e edition) mayBe(before edition, saved, other *randstory.Stmt) bool {
	return other != nil && other.Speaker == saved.Speaker && other.Text == saved.Text &&
		e.editsSince(before, saved, other) <= e.editsSince(before, nil, nil)
}

func (e edition) stmtAt(origin dialogue.Origin) *randstory.Stmt {
	file, _, line := origin.Position()
	return e.byPlace[fmt.Sprint(file, line)]
}

// playOn plays to the end, always picking the oldest choice, and visits each line.
// It returns the serials of the commands.
func (e edition) playOn(s *session, atLine func(line *randstory.Stmt, commands []int)) (commands []int) {
	for s.Running() {
		switch s.State() {
		case runner.AtLine:
			if line := e.stmtAt(s.Line().Origin); atLine != nil && line.Kind == randstory.Line {
				atLine(line, commands)
			}
		case runner.AtCommand:
			serial, _ := strconv.Atoi(s.Command().Args[0].String())
			commands = append(commands, serial)
		case runner.AtChoices:
			choices := slices.DeleteFunc(s.Choices().Choices, func(c dialogue.Choice) bool { return !c.Available })
			s.must(s.Select(slices.MinFunc(choices, func(a, b dialogue.Choice) int {
				return cmp.Compare(e.stmtAt(a.Origin).Serial, e.stmtAt(b.Origin).Serial)
			}).Index))
			continue
		}
		s.must(s.Advance())
	}
	return commands
}

// tally counts the saves of one kind, those that resumed at their line, and those at one that it may as well be.
type tally struct{ saves, resumed, undecidable int }

func (c tally) String() string {
	return fmt.Sprintf("%d of %d, and %d undecidable", c.resumed, c.saves, c.undecidable)
}

// TestRandomEdits saves at every line of a story, makes one to five edits, and loads each save.
func TestRandomEdits(t *testing.T) {
	tallies := map[string]tally{}
	for round := range 5 {
		eachRandomStory(t, randstory.Options{Steady: true, Nodes: 1 + round%3}, func(t *testing.T, story *randstory.Story, _ uint64) {
			tryEdits(t, story, 1+round, tallies)
		})
	}
	t.Log(tallies)
	for _, kind := range []string{"untouched", "reworded", "twinned"} {
		if c := tallies[kind]; c.saves == 0 || 100*(c.resumed+c.undecidable) < 99*c.saves {
			t.Errorf("%s: %v lines resumed", kind, c)
		}
	}
}

// point is a save at a line, with the commands that had run by then.
type point struct {
	line *randstory.Stmt
	data []byte
	ran  []int
}

// playThrough returns a save at each line, and all the commands.
func (e edition) playThrough(t *testing.T) (points []point, commands []int) {
	s := newSession(t, e.project, weather)
	s.must(s.Start(""))
	commands = e.playOn(s, func(line *randstory.Stmt, ran []int) { points = append(points, point{line, s.save(), ran}) })
	return points, commands
}

// markAll marks the serials of a statement and of all that it holds or detours to.
func markAll(serials map[int]bool, stmt *randstory.Stmt) {
	for inner := range stmt.All() {
		serials[inner.Serial] = true
		for i := 0; inner.Target != nil && i < len(inner.Target.Body); i++ {
			markAll(serials, inner.Target.Body[i])
		}
	}
}

// checkCommands fails if one of these, which unbroken play runs, ran again after a load or was skipped and not named.
func (e edition) checkCommands(t *testing.T, commands []int, at point, ran []int, s *session) {
	report, _ := s.Resumption()
	named := map[int]bool{}
	for _, once := range s.story.Adjustments() {
		if stmt := e.byPlace[fmt.Sprint(once.File, once.Line)]; once.Kind == runner.OnceStaysSpent && stmt != nil {
			markAll(named, stmt)
		}
	}
	for _, command := range report.Skipped {
		named[e.stmtAt(command.Origin).Serial] = true
	}
	for _, serial := range commands {
		switch ranBefore, ranAfter := slices.Contains(at.ran, serial), slices.Contains(ran, serial); {
		case ranBefore && ranAfter:
			t.Fatalf("saved at %q, command %d ran twice", at.line.Text, serial)
		case !ranBefore && !ranAfter && !named[serial] && report.Resumed != runner.Lost:
			t.Fatalf("saved at %q, command %d was skipped and not named: %+v", at.line.Text, serial, report)
		}
	}
}

// TestCommandsThatChangeNode moves a command out of a node, and loads each save made in that node.
func TestCommandsThatChangeNode(t *testing.T) {
	loads := 0
	eachRandomStory(t, randstory.Options{Steady: true}, func(t *testing.T, story *randstory.Story, _ uint64) {
		points, allBefore := publish(t, story).playThrough(t)
		edit, after := story.Transfer(), publish(t, story)
		_, allAfter := after.playThrough(t)
		for _, at := range points {
			if edit.Stmt != nil && slices.Contains(slices.Collect(edit.Node.All()), at.line) {
				s := newSession(t, after.project, weather)
				report := s.load(at.data)
				loads++
				if after.stmtAt(s.Line().Origin) != at.line {
					t.Fatalf("the untouched line %q resumed %v elsewhere", at.line.Text, report.Resumed)
				}
				after.checkCommands(t, mustRun(at, allBefore, allAfter), at, after.playOn(s, nil), s)
			}
		}
	})
	t.Log(loads, "loads")
	if loads == 0 {
		t.Error("no save was tried")
	}
}

// mustRun returns the commands that had run at a save, and those that unbroken play runs both before and after the edits.
func mustRun(at point, before, after []int) []int {
	return slices.DeleteFunc(slices.Clone(before), func(serial int) bool { return !slices.Contains(at.ran, serial) && !slices.Contains(after, serial) })
}

func tryEdits(t *testing.T, story *randstory.Story, count int, tallies map[string]tally) {
	before := publish(t, story)
	points, allBefore := before.playThrough(t)
	if len(points) == 0 {
		return
	}

	story.Reword(points[count%len(points)].line) // so that each story has a reworded stop
	moved, reordered := map[*randstory.Stmt]bool{}, false
	for range count {
		if edit := story.Edit(); edit.Change == randstory.Reorder {
			for stmt := range edit.Stmt.All() {
				moved[stmt], reordered = true, true
			}
		}
	}
	after := publish(t, story)
	s := newSession(t, after.project, weather)
	s.must(s.Start(""))
	allAfter := after.playOn(s, nil)

	for _, at := range points {
		s = newSession(t, after.project, weather)
		report := s.load(at.data)
		var resumedAt *randstory.Stmt
		if s.State() == runner.AtLine {
			resumedAt = after.stmtAt(s.Line().Origin)
		}
		reached := false
		ran := after.playOn(s, func(line *randstory.Stmt, _ []int) { reached = reached || line == at.line })
		after.checkCommands(t, mustRun(at, allBefore, allAfter), at, ran, s)

		kind := "untouched"
		switch text, survives := after.present[at.line]; {
		case !survives:
			continue
		case moved[at.line]:
			kind = "moved"
		case text != before.present[at.line]:
			kind = "reworded"
		case before.twinned[at.line] || after.twinned[at.line]:
			kind = "twinned"
		}
		c := tallies[kind]
		c.saves++
		switch {
		case resumedAt == at.line, reordered && report.Resumed == runner.Nearby && reached: // just before it, if an effect has crossed it
			c.resumed++
		case kind == "twinned" && after.mayBe(before, at.line, resumedAt):
			c.undecidable++
		case kind == "untouched", kind == "twinned":
			t.Errorf("the untouched line %q resumed %v elsewhere", at.line.Text, report.Resumed)
		}
		tallies[kind] = c
	}
}
