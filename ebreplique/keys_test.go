package ebreplique

import (
	"bytes"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
)

var smith = node("[if not $paid]", "    >> give()", "    [let $paid = true]", "Smith: Mind the sparks.", "Smith: Good day.")

// forge has one runner on smith.rep, which has given its sword and stands at its first line.
func forge(t *testing.T, options *RunnerOptions) *game {
	g := forgeAtRest(t, "smith.rep", options)
	g.main.Start("")
	g.expect(">>give", "Mind the sparks.")
	return g
}

func forgeAtRest(t *testing.T, script string, options *RunnerOptions) *game {
	g := loadedGame(t, script, smith, "replique.toml", "[runner_variables]\npaid = false")
	g.Command("give", func() {})
	g.main.Detach()
	g.main = g.Attach("smith", script, options)
	return g
}

func paid(r *Runner) bool {
	paid, _ := r.Variable("paid").AsBool()
	return paid
}

func TestStateUnderAGivenKeyOutlivesItsRunner(t *testing.T) {
	keyed := &RunnerOptions{Key: "smith"}
	g := forge(t, keyed)
	g.RemoveEntity("smith")
	g.expect("stopped")
	absent := g.saved()
	g.main = g.Attach("smith", "smith.rep", keyed)
	g.expect()
	equal(t, paid(g.main), true)

	other := forgeAtRest(t, "smith.rep", keyed)
	equal(t, other.Load(absent), nil)
	equal(t, paid(other.main), true)
	other.main.Detach()
	other.Forget("smith")
	equal(t, bytes.Contains(other.saved(), []byte(`"key"`)), false)
	equal(t, paid(other.Attach(nil, "smith.rep", keyed)), false)

	g.main.Start("")
	g.expect("Mind the sparks.")
	g.Forget("smith")
	g.expect("stopped")
	equal(t, paid(g.main), false)
}

func TestNewRunnerMayComeBeforeTheOldOneGoes(t *testing.T) {
	keyed := &RunnerOptions{Key: "smith"}
	g := forge(t, keyed)
	heir := g.Attach("heir", "smith.rep", keyed)
	equal(t, heir.SetVariable("map", "town"), nil)
	g.RemoveEntity("smith")
	equal(t, paid(heir), true)
	equal(t, heir.Variable("map").String(), "town")
}

func TestRunnerWithNoKeyStartsAfresh(t *testing.T) {
	for _, options := range []*RunnerOptions{nil, {Key: "smith", Transient: true}} {
		g := forge(t, options)
		g.RemoveEntity("smith")
		equal(t, paid(g.Attach("smith", "smith.rep", options)), false)
	}
}

func TestLoadRemoveAndAttachWorkInAnyOrder(t *testing.T) {
	for _, options := range []*RunnerOptions{nil, {Key: "smith"}} {
		data := forge(t, options).saved()
		for _, order := range []string{"LRA", "RLA", "RAL", "LAR", "ALR", "ARL", "LuRuA", "LuAuR"} {
			g := forgeAtRest(t, "smith.rep", options)
			for _, step := range order {
				switch step {
				case 'L':
					equal(t, g.Load(data), nil)
				case 'R':
					g.RemoveEntity("smith")
				case 'A':
					g.main = g.Attach("new", "smith.rep", options)
				default:
					g.Update()
				}
			}
			g.Update()
			for range g.Finished() {
				equal(t, strings.Contains(order, "u"), true) // only a dialogue that was shown has an end to tell
			}
			if stop, _ := g.main.Current(); describe(stop) != "Mind the sparks. (loaded)" || !paid(g.main) {
				t.Errorf("%v %s: at %q, paid %v", options, order, describe(stop), paid(g.main))
			}
		}
	}
}

func TestKeysWhileTheProjectLoads(t *testing.T) {
	keyed := &RunnerOptions{Key: "smith"}
	data := forge(t, keyed).saved()
	g, finish := loadingGame(t, "smith.rep", smith)
	g.Attach("old", "smith.rep", keyed)
	equal(t, g.Load(data), nil)
	g.RemoveEntity("old")
	g.Attach("new", "smith.rep", keyed)
	equal(t, g.Attach("cat", "", &RunnerOptions{Key: "cat"}).SetVariable("fed", true), nil)
	g.RemoveEntity("cat")
	equal(t, bytes.Contains(g.saved(), []byte(`"fed":true`)), true)
	finish()
	g.expect("Mind the sparks. (loaded)")
	equal(t, g.Attach("cat", "", &RunnerOptions{Key: "cat"}).Variable("fed").String(), "true")
}

func TestRunnerFollowsItsScript(t *testing.T) {
	data := forge(t, nil).saved()
	// Two patches move it while the player is elsewhere.
	between := forgeAtRest(t, "forge.rep", nil)
	between.main.Detach()
	equal(t, between.Load(data), nil)
	for _, data := range [][]byte{data, between.saved()} {
		for _, options := range []*RunnerOptions{nil, {Key: "smith.rep"}} {
			g := forgeAtRest(t, "town/anvil.rep", options)
			equal(t, g.Load(data), nil)
			g.expect("Mind the sparks. (loaded)")
			equal(t, paid(g.main), true)
			equal(t, bytes.Count(g.saved(), []byte(`"key"`)), 1)
		}
	}
}

func TestStartIsInTheSave(t *testing.T) {
	g := forgeAtRest(t, "smith.rep", nil)
	g.main.Start("start")
	early, _ := loadingGame(t, "smith.rep", smith)
	early.main.Start("start")
	for _, data := range [][]byte{g.saved(), early.saved()} {
		other := forgeAtRest(t, "smith.rep", nil)
		equal(t, other.Load(data), nil)
		equal(t, other.Load(other.saved()), nil)
		other.RemoveEntity("smith")
		other.Attach("smith", "smith.rep", nil)
		other.expect(">>give", "Mind the sparks.")
	}
	patched := loadedGame(t, "smith.rep", ":= intro\nHello.\n---\n"+strings.Replace(smith, "start", "sale", 1), "replique.toml", "[runner_variables]\npaid = true")
	equal(t, patched.Load(g.saved()), nil)
	patched.expect(">>give", "!unknown-command", "Mind the sparks.")
	g.main.Stop()
	equal(t, bytes.Contains(g.saved(), []byte(`"start"`)), false)
}

func TestSharedKeyIsNamedBeforeAnySave(t *testing.T) {
	g := startedGame(t, "one")
	g.expect("one")
	g.Attach(nil, "main.rep", &RunnerOptions{Transient: true})
	twin := g.Attach(nil, "main.rep", nil)
	found, _ := g.Check()
	equal(t, len(found), 1)
	equal(t, found[0].Code, dialogue.CodeDuplicateRunnerKey)
	for range 2 {
		twin.Restart("")
		g.Update()
	}
	equal(t, g.logged("duplicate-runner-key"), 1)
	twin.Detach()
	found, _ = g.Check()
	equal(t, len(found), 0)
}

func TestResetStartsANewGame(t *testing.T) {
	g := loadedGame(t, "main.rep", node("[once]", "    Hello [$gold] [random(1, 1000000)].", "[let $gold += 1]", "Bye."), "replique.toml", "[variables]\ngold = 1")
	g.main = g.Attach(nil, "main.rep", &RunnerOptions{Key: "seeded", Seed: new(uint64(7))})
	g.main.Start("")
	g.Update()
	first, _ := g.main.Current()
	g.next("Bye.")
	g.Attach("gone", "main.rep", &RunnerOptions{Key: "gone"})
	g.RemoveEntity("gone")
	g.Reset()
	g.main.Start("")
	g.expect("stopped (loaded)", first.Line.Text)
	equal(t, bytes.Contains(g.saved(), []byte("gone")), false)
}

func TestLoadDropsAFastForwardWithItsStart(t *testing.T) {
	g := loadedGame(t, "main.rep", node("one", "two"))
	data := g.saved()
	g.main.Start("")
	g.main.FastForward()
	equal(t, g.Load(data), nil)
	g.expect("stopped (loaded)")
	g.main.Start("")
	g.expect("one")
}

func TestOwnMemoryStaysUnderTheKeyUntilItIsForgotten(t *testing.T) {
	g := loadedGame(t, "main.rep", node("Hello. [once per runner]", "Bye."))
	meet := func(want string) {
		t.Helper()
		g.Attach("guard", "main.rep", &RunnerOptions{Key: "guard"}).Start("")
		g.expect(want)
		g.RemoveEntity("guard")
		g.expect("stopped")
	}
	meet("Hello.")
	meet("Bye.")
	g.edit("Hello there. [once per runner]", "Bye.")
	g.Update()
	equal(t, g.Load(g.saved()), nil)
	meet("Bye.")
	g.Attach("guard", "main.rep", &RunnerOptions{Key: "guard"})
	g.Forget("guard")
	g.RemoveEntity("guard")
	meet("Hello there.")
}
