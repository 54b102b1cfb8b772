package ebreplique

import (
	"testing"

	"github.com/ebreplique/replique/internal/testing/playtest"
)

func (g *game) saved() []byte {
	g.t.Helper()
	data, err := g.Save()
	equal(g.t, err, nil)
	return data
}

// edit reloads the game with these lines as its node.
func (g *game) edit(lines ...string) {
	g.source.ReloadFrom(playtest.Folder("main.rep", node(lines...)), ".")
	_, _ = g.source.Wait()
}

func TestLoadShowsTheStopAgain(t *testing.T) {
	g := loadedGame(t, "main.rep", node("A: one", "A: two"))
	idle := g.saved()
	g.main.Start("")
	g.expect("one")
	first := g.main.Token()
	g.Advance(first)
	data := g.saved()
	g.expect("two")

	equal(t, coded(g.Load(data[1:])).Code, "invalid-save")
	g.expect()
	g.Advance(g.main.Token())
	equal(t, g.Load(data), nil)
	g.expect("one (loaded)")
	equal(t, first.Valid(), false)
	g.next("two")
	equal(t, g.Load(idle), nil)
	g.expect("stopped (loaded)")
}

func TestLoadWaitsForTheProjectAndForAnAttach(t *testing.T) {
	script := node("A: one", "A: two")
	g := loadedGame(t, "main.rep", script)
	g.main.Start("")
	g.Attach(nil, "main.rep", &RunnerOptions{Key: "other"}).Start("")
	g.expect("one", "one")
	g.next("two")
	data := g.saved()

	g, finish := loadingGame(t, "main.rep", script)
	equal(t, coded(g.Load([]byte("{"))).Code, "invalid-save")
	g.main.Start("")
	equal(t, g.Load(data), nil)
	g.expect()
	equal(t, g.LoadPending(), true)
	equal(t, string(g.saved()), string(data))
	finish()
	g.expect("two (loaded)")
	equal(t, g.LoadPending(), false)
	equal(t, g.Load(g.saved()), nil)
	g.expect("two (loaded)")
	g.Attach(nil, "main.rep", &RunnerOptions{Key: "other"})
	g.expect("one (loaded)")
}

func TestASaveBeforeTheProjectLosesNothing(t *testing.T) {
	files := []string{"main.rep", node("A: [$gold] [$fame] [$mood] [random(1, 9999)]"), "replique.toml", "[variables]\ngold = 1\nfame = 1\n"}
	firstLine := func(g *game) (text string) {
		g.main.Start("")
		g.Update()
		for line := range g.Lines() {
			text += line.Text
		}
		return text
	}
	early, finish := loadingGame(t, files...)
	early.main.Detach()
	early.main = early.Attach(nil, "main.rep", &RunnerOptions{Seed: new(uint64(5))})
	equal(t, early.SetVariable("gold", 2), nil)
	equal(t, early.main.SetVariable("fame", 3), nil)
	equal(t, early.main.SetVariable("mood", 4), nil)
	data := early.saved()
	twin := early.Attach(nil, "main.rep", nil)
	_, err := early.Save()
	equal(t, coded(err).Code, "duplicate-runner-key")
	twin.Detach()
	finish()
	want := firstLine(early)
	equal(t, want[:6], "2 3 4 ")

	g := loadedGame(t, files...)
	equal(t, g.Load(data), nil)
	equal(t, firstLine(g), want)

	// A pending load overwrites the writes before it, and not those after.
	early, finish = loadingGame(t, files...)
	defer finish()
	equal(t, early.SetVariable("fame", 7), nil)
	equal(t, early.Load(data), nil)
	equal(t, early.main.SetVariable("gold", 9), nil)
	equal(t, g.Load(early.saved()), nil)
	equal(t, firstLine(g), "9"+want[1:])
}

func TestSavesAroundCommands(t *testing.T) {
	g := startedGame(t, "[let $n = 1]", ">> await walk()", "A: there")
	var before, inside []byte
	cancelled := 0
	walk := func(call Call) Flow {
		inside = g.saved()
		call.OnCancel(func() { cancelled++ })
		return Blocking
	}
	g.Command("walk", walk)
	cancel := g.Observe(func(Change) { before = g.saved() })
	g.expect(">>walk")
	cancel()
	waiting := g.saved()

	equal(t, g.Load(inside), nil)
	g.expect("stage (loaded)", "there")
	equal(t, cancelled, 1)
	equal(t, g.Load(waiting), nil)
	g.expect("exact without walk (loaded)", "stage (loaded)", "there")
	equal(t, g.Load(before), nil)
	g.expect("stage (loaded)", ">>walk (loaded)")

	g.RepeatableCommand("walk", walk)
	equal(t, g.Load(waiting), nil)
	again := g.saved() // before any update has issued it
	g.expect("stage (loaded)", ">>walk (loaded)")
	g.next("there")
	equal(t, g.Load(again), nil)
	g.expect("stage (loaded)", ">>walk (loaded)")
}

func TestLoadAndRewindFromCallbacks(t *testing.T) {
	g := loadedGame(t, "main.rep", node("A: one", ">> back()", "A: two [load()]", "A: never"))
	g.main = g.Attach(nil, "main.rep", &RunnerOptions{Key: "hero", Rewind: 10})
	g.main.Start("")
	g.expect("one")
	data := g.saved()
	g.RepeatableCommand("back", g.main.Rewind)
	g.next(">>back", "one (rewound)")

	g.Command("back", g.main.Rewind)
	g.Function("load", func() (int, error) { return 1, g.Load(data) })
	g.next(">>back", "two 1", "!cannot-rewind", "one (loaded)")
}

func TestRewindShowsTheEarlierStop(t *testing.T) {
	g := loadedGame(t, "main.rep", node("A: one", "-> a", "-> b", "A: two"))
	g.main = g.Attach(nil, "main.rep", &RunnerOptions{Rewind: 10})
	g.main.Start("")
	g.expect("one")
	equal(t, coded(g.main.Rewind()).Code, "cannot-rewind")
	g.next("->a->b")
	g.Select(g.main.Token(), 0)
	g.expect("two")
	for g.main.CanRewind() {
		equal(t, g.main.Rewind(), nil)
	}
	g.expect("one (rewound)")
	g.next("->a->b")
}

func TestReloadKeepsOrRenewsTheToken(t *testing.T) {
	g := startedGame(t, "[let $n = 1]", "A: one", ">> await walk()", "-> a", "-> b")
	g.Command("walk", func() Flow { return Blocking })
	g.expect("one")
	token := g.main.Token()
	g.edit("[let $n = 2]", "A: one", ">> await walk()", "-> a", "-> b")
	g.expect()
	g.edit("[let $n = 2]", "A: uno [$n]", ">> await walk()", "-> a", "-> b")
	g.expect("uno 1 (reloaded)")
	g.edit("[let $n = ", "A: broken")
	g.expect("!broken-script")
	equal(t, g.main.Token(), token)

	g.next(">>walk")
	token = g.main.Token()
	g.edit("A: uno", "A: new", ">> await walk()", "-> a", "-> b")
	g.expect("stage^uno (reloaded)")
	g.edit("A: uno", "-> a", "-> b")
	g.expect("nearby (reloaded)", "stage^uno (reloaded)")
	equal(t, g.main.Token(), token)

	g.next("->a->b")
	token = g.main.Token()
	g.edit("A: uno", "-> a", "    A: more", "-> b")
	g.expect()
	equal(t, g.main.Token(), token)
	g.edit("A: uno", "-> c", "-> a", "    A: more", "-> b")
	g.expect("stage^uno (reloaded)", "->c->a->b (reloaded)")
	equal(t, token.Valid(), false)

	g.edit("A: uno", "B: next")
	g.expect("nearby (reloaded)", "stage^uno (reloaded)", "next")
	g.edit("A: uno", "B: next [$missing]")
	g.expect("exact (reloaded)", "!!unknown-variable", "failed (reloaded)")
}

func TestALostRunnerFinishes(t *testing.T) {
	g := loadedGame(t, "main.rep", node("=> shop")+":= shop\nA: one\n---\n")
	g.main.Start("")
	g.expect("one")
	data := g.saved()
	patched := startedGame(t, "B: other")
	patched.expect("other")
	equal(t, patched.Load(data), nil)
	patched.expect("lost (loaded)", "stopped (loaded)")
}
