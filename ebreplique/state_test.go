package ebreplique

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ebreplique/replique/dialogue"
)

// rewindingGame has asked for the start of a node with these lines, on a runner that keeps its stops.
func rewindingGame(t testing.TB, lines ...string) *game {
	g := loadedGame(t, "main.rep", node(lines...))
	g.main.Detach()
	g.main = g.Attach(nil, "main.rep", &RunnerOptions{Rewind: 10})
	g.main.Start("")
	return g
}

func TestStateIsSavedLoadedAndReset(t *testing.T) {
	g := startedGame(t, "one")
	bag, told := map[string]int{"map": 1}, ""
	State(g.Plugin, "bag", &bag, &StateOptions{Restored: func(cause Cause) { told += cause.String() }})
	g.expect("one")
	delete(bag, "map")
	bag["rope"] = 2
	data := g.saved()
	bag["lamp"] = 1
	equal(t, g.Load(data), nil)
	equal(t, fmt.Sprint(bag), "map[rope:2]")
	g.SetPaused(true)
	g.expect()
	equal(t, told, "loaded")
	g.SetPaused(false)
	g.expect("one (loaded)")
	for range 2 {
		g.Reset()
		equal(t, fmt.Sprint(bag), "map[map:1]")
		bag["map"]++
	}

	// A game that registers it late, or saves without it, loses nothing.
	later := loadedGame(t, "main.rep", node("one"))
	equal(t, later.Load(data), nil)
	equal(t, later.Load(later.saved()), nil)
	State(later.Plugin, "bag", &bag, nil)
	equal(t, fmt.Sprint(bag), "map[rope:2]")

	// A save whose state does not fit is refused whole.
	var count int
	State(later.Plugin, "bag", &count, nil)
	later.main.Stop()
	equal(t, coded(later.Load(data)).Code, dialogue.CodeInvalidSave)
	equal(t, later.main.Running(), false)
}

func TestStateWhileTheProjectLoads(t *testing.T) {
	g, finish := loadingGame(t, "main.rep", node("one"))
	day := 1
	State(g.Plugin, "day", &day, nil)
	day = 2
	data := g.saved()
	day = 3
	equal(t, g.Load(data), nil)
	equal(t, string(g.saved()), string(data))
	finish()
	g.Update()
	equal(t, day, 2)
}

func TestStateThatASaveWouldLoseIsRefused(t *testing.T) {
	g := startedGame(t)
	type tree struct {
		Planted time.Time
		Twigs   []*tree
	}
	State(g.Plugin, "fine", &tree{Planted: time.Now(), Twigs: []*tree{{}}}, nil)
	panics(t, "lose the field page", func() { State(g.Plugin, "x", &[]struct{ page int }{}, nil) })
	panics(t, "cannot hold a interface", func() { State(g.Plugin, "x", &map[string]any{}, nil) })
	loop := &tree{}
	loop.Twigs = []*tree{loop}
	panics(t, "cycle", func() { State(g.Plugin, "x", loop, nil) })
	panics(t, "is nil", func() { State[int](g.Plugin, "x", nil, nil) })
}

func TestRewindPutsStateBack(t *testing.T) {
	g := rewindingGame(t, ">> give(rope)", "one", ">> give(lamp)", ">> turn()", "two", ">> turn()", "three")
	var bag []string
	var page, lines int
	told := 0
	State(g.Plugin, "bag", &bag, &StateOptions{Restored: func(Cause) { told++ }})
	State(g.Plugin, "page", &page, nil)
	State(g.Plugin, "lines", &lines, &StateOptions{NoRewind: true})
	g.Command("give", func(item string) { bag = append(bag, item) }, Reversible)
	g.RepeatableCommand("turn", func() { page++ })
	g.expect(">>give", "one")
	g.next(">>give", ">>turn", "two")
	g.next(">>turn", "three")
	lines = 3
	equal(t, g.main.Rewind(), nil)
	g.expect("two (rewound)")
	equal(t, fmt.Sprint(bag, page, lines, told), "[rope lamp] 1 3 0")
	bag[0] = "changed in place"
	equal(t, g.main.Rewind(), nil)
	g.expect("one (rewound)")
	equal(t, fmt.Sprint(bag, page, lines, told), "[rope] 0 3 1")
}

func TestRewindSeesAChangeAtAnyDepth(t *testing.T) {
	type actor struct {
		Place *[2]float32
		Moods []string
	}
	type stage struct {
		Cast  map[string]actor
		Flags map[string]bool
		Since time.Time
	}
	for _, change := range []func(*stage){
		func(s *stage) { s.Cast["ida"].Place[1]++ },
		func(s *stage) { s.Cast["ida"].Moods[0] = "sad" },
		func(s *stage) { s.Cast = map[string]actor{"tom": s.Cast["ida"]} },
		func(s *stage) { s.Flags["lit"] = false },
		func(s *stage) { s.Since = s.Since.Add(time.Hour) },
	} {
		g := rewindingGame(t, "one", "two", "three")
		var s stage
		State(g.Plugin, "stage", &s, nil)
		s = stage{map[string]actor{"ida": {&[2]float32{}, []string{"glad"}}}, map[string]bool{"lit": true}, time.Unix(9, 0)}
		g.expect("one")
		for _, line := range []string{"two", "three"} {
			before, _ := json.Marshal(s)
			g.next(line)
			change(&s)
			equal(t, g.main.Rewind(), nil)
			after, _ := json.Marshal(s)
			equal(t, string(after), string(before))
			g.Update()
			g.next(line)
		}
	}
}

func TestRewindIssuesTheEarlierCallAgain(t *testing.T) {
	g := rewindingGame(t, ">> set(back, harbor)", ">> set(song, waves)", "one", ">> await set(back, cellar)", "two", ">> set(back, roof)", "three")
	var calls []string
	g.RepeatableCommand("set", Shapes{
		"back": func(call Call, name string) {
			calls = append(calls, fmt.Sprint(name, " ", call.Skipping))
			g.Advance(call.Token)
		},
		"song": func(name string) { calls = append(calls, name) },
	})
	g.expect(">>set", ">>set", "one")
	for range 2 { // the second time, the earlier call comes from a save
		data := g.saved()
		g.next(">>set", "two")
		g.next(">>set", "three")
		calls = nil
		equal(t, g.main.Rewind(), nil)
		g.expect(">>set (rewound)", "two (rewound)")
		equal(t, g.main.Rewind(), nil)
		g.expect(">>set (rewound)", "one (rewound)")
		equal(t, strings.Join(calls, ", "), "cellar true, harbor true")
		equal(t, g.log.String(), "")
		g.Reset()
		equal(t, g.Load(data), nil)
		g.Update()
	}
}

func TestRewindTakesBackNothingThatAnotherRunnerGave(t *testing.T) {
	g := rewindingGame(t, "one", "two", "three", "---", ":= gift", ">> give()")
	var gold int
	State(g.Plugin, "gold", &gold, nil)
	g.Command("give", func() { gold += 5 }, Reversible)
	g.expect("one")
	g.next("two")
	g.Attach(nil, "main.rep", &RunnerOptions{Transient: true}).Start("gift")
	g.expect(">>give", "completed")
	equal(t, g.main.CanRewind(), false)
	g.next("three")
	equal(t, g.main.Rewind(), nil)
	equal(t, gold, 5)
}

func TestUnchangedStateCostsAStopNoAllocation(t *testing.T) {
	g := rewindingGame(t, "one", "=> start")
	State(g.Plugin, "flat", &struct {
		Background string
		Places     [3]int
	}{Background: "harbor"}, nil)
	State(g.Plugin, "list", &[]struct{ Name string }{{"Ida"}}, nil)
	State(g.Plugin, "bag", &map[string]int{"rope": 1}, nil)
	tick := func() {
		g.Update()
		g.Advance(g.main.Token())
	}
	for range 20 {
		tick()
	}
	equal(t, testing.AllocsPerRun(100, tick), 0)
}

func TestResumableCommandIsIssuedAgainAndBarsARewind(t *testing.T) {
	g := rewindingGame(t, "ready", ">> await battle()", "You won!")
	var resumed []bool
	var autosave []byte
	g.Command("battle", func(call Call) Flow {
		resumed, autosave = append(resumed, call.Resumed), g.saved()
		return Blocking
	}, Resumable)
	g.expect("ready")
	g.next(">>battle")
	for _, data := range [][]byte{g.saved(), autosave} {
		equal(t, g.Load(data), nil)
		equal(t, g.Load(g.saved()), nil)
		g.expect("stage^ready (loaded)", ">>battle (loaded)")
	}
	equal(t, fmt.Sprint(resumed), "[false true true]")
	g.next("You won!")
	equal(t, g.main.CanRewind(), false)
	equal(t, g.log.String(), "")
}

func TestCheckNamesAHandlerThatCanBlockAndHasNotSaid(t *testing.T) {
	g := startedGame(t, ">> await a()", ">> await a()", ">> await b()", ">> await c()", ">> await d()", ">> await e()")
	block := func() Flow { return Blocking }
	g.Command("a", block)
	g.Command("b", block, Resumable)
	g.Command("c", block, NotResumable)
	g.RepeatableCommand("d", block)
	g.Command("e", func() {})
	found, _ := g.Check()
	equal(t, len(found), 1)
	equal(t, fmt.Sprint(found[0].Line, found[0].Code), "2undecided-command")
	g.Update()
	equal(t, g.logged("undecided-command"), 1)
	panics(t, "cannot be both", func() { g.Command("a", block, Resumable, NotResumable) })
}

func TestAFieldThatASaveLacksKeepsItsFirstValue(t *testing.T) {
	type before struct {
		Coins int
		Debt  int `json:",omitempty"`
		Bag   map[string]int
	}
	type after struct {
		before
		Health struct{ Most int }
		Seen   map[string]bool
	}
	g := startedGame(t, "one")
	State(g.Plugin, "hero", &before{Bag: map[string]int{"rope": 1}}, nil)
	data := g.saved()

	hero := after{before: before{Coins: 5, Debt: 7, Bag: map[string]int{"map": 1}}, Seen: map[string]bool{"inn": true}}
	hero.Health.Most = 10
	State(g.Plugin, "hero", &hero, nil)
	equal(t, g.Load(data), nil)
	equal(t, fmt.Sprint(hero), "{{0 0 map[rope:1]} {10} map[inn:true]}")
}

// tally has a field that its encoding leaves out.
type tally struct{ count, cached int }

func (c tally) MarshalJSON() ([]byte, error)     { return json.Marshal(c.count) }
func (c *tally) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &c.count) }

func TestStateThatEncodesItselfDoesNotSeemToChange(t *testing.T) {
	g := rewindingGame(t, "one", "two", "---", ":= wave", ">> wave()")
	State(g.Plugin, "clock", &struct{ Began time.Time }{time.Now()}, nil)
	State(g.Plugin, "tally", &tally{count: 1, cached: 2}, nil)
	g.Command("wave", func() {}, Reversible)
	g.expect("one")
	g.next("two")
	g.Attach(nil, "main.rep", &RunnerOptions{Transient: true}).Start("wave")
	g.expect(">>wave", "completed")
	equal(t, g.main.CanRewind(), true)
}
