package ebreplique

import (
	"fmt"
	"testing"
)

// looping returns one tick of a game that plays a statement over and over.
func looping(t testing.TB, statement string) (g *game, tick func()) {
	g = startedGame(t, statement, "Ada: A plain line.", "=> start")
	g.Command("give", func(string, int) {})
	g.Command("turn", func(Side, int8) {})
	g.Function("double", func(n int) int { return 2 * n })
	registerSides(g.Plugin)
	registerFeatures(g.Plugin)
	g.AddSubject(RepliqueSubject{Name: "Mira", Entity: &actor{mage: true}})
	g.Update()
	token := g.main.Token()
	return g, func() {
		g.Advance(token)
		g.Update()
		for line := range g.Lines() {
			token = line.Token
		}
	}
}

var loops = []struct {
	name, statement string
}{
	{"line", ""},
	{"function", "[let $n = double(4)]"},
	{"features", "[let $n = Mira has Angry or Mira.Mana > 1.0]"},
	{"command", ">> give(apple, 2)"},
	{"reflected command", ">> turn(left, 2)"},
}

func TestAllocations(t *testing.T) {
	for _, loop := range loops {
		t.Run(loop.name, func(t *testing.T) {
			g, tick := looping(t, loop.statement)
			equal(t, testing.AllocsPerRun(100, tick), 0)
			equal(t, g.log.String(), "")
			messages := 0
			equal(t, testing.AllocsPerRun(100, func() {
				for range g.Messages() {
					messages++
				}
				g.Update()
			}), 0)
			equal(t, messages > 0, true)
		})
	}
}

func TestAllocationsOfEachKindOfHandler(t *testing.T) {
	type place struct{ X, Y int }
	for _, c := range []struct {
		args    string
		handler any
		most    float64
	}{
		{"", func() error { return nil }, 0},
		{"a", func(Call, string) error { return nil }, 0},
		{"a, 2", func(Call, string, int) (Flow, error) { return Done, nil }, 0},
		{"{x: 1, y: 2}", func(place) {}, 0},
		{"a, 2", func(string, *int) {}, 1},
		{"1, 2, 3", func(...int) {}, 1},
		// reflect's Call allocates for each result, and for the list of them.
		{"1, 2, 3", func(int, int, int) Flow { return Done }, 2},
		{"1, 2, 3", func(int, int, int) error { return nil }, 2},
		{"1, 2, 3", func(int, int, int) (Flow, error) { return Done, nil }, 3},
	} {
		g, tick := looping(t, ">> give("+c.args+")")
		g.Command("give", c.handler)
		g.log.Reset()
		got := testing.AllocsPerRun(100, tick)
		if got > c.most || g.log.Len() > 0 {
			t.Errorf("%T: %v allocations\n%s", c.handler, got, g.log.String())
		}
	}
}

func BenchmarkStop(b *testing.B) {
	for _, loop := range loops {
		b.Run(loop.name, func(b *testing.B) {
			_, tick := looping(b, loop.statement)
			for b.Loop() {
				tick()
			}
		})
	}
}

func BenchmarkIdleUpdate(b *testing.B) {
	for _, runners := range []int{1, 100_000} {
		b.Run(fmt.Sprint(runners), func(b *testing.B) {
			g := loadedGame(b, "main.rep", node("Hi."), "timed.rumor", "pause 100000000")
			for i := range runners {
				g.Attach(i, []string{"timed.rumor", "main.rep"}[i%2], nil).Start("")
			}
			g.Update()
			for b.Loop() {
				g.Update()
			}
		})
	}
}

func BenchmarkStopAmongWaitingRunners(b *testing.B) {
	for _, runners := range []int{1, 100_000} {
		b.Run(fmt.Sprint(runners), func(b *testing.B) {
			g, tick := looping(b, "")
			for i := 1; i < runners; i++ {
				g.Attach(i, "main.rep", nil).Start("")
			}
			g.Update()
			g.Update() // lets go of the first lines of them all
			for b.Loop() {
				tick()
			}
		})
	}
}

func BenchmarkHas(b *testing.B) {
	for _, subjects := range []int{1, 100_000} {
		b.Run(fmt.Sprint(subjects), func(b *testing.B) {
			g, tick := looping(b, "[let $n = Mira has Angry]")
			for i := 1; i < subjects; i++ {
				g.AddSubject(RepliqueSubject{Name: fmt.Sprint("Extra", i), Entity: i})
			}
			for b.Loop() {
				tick()
			}
		})
	}
}
