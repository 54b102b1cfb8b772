package runner_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/testing/randstory"
	"github.com/ebreplique/replique/internal/tools/drift"
	"github.com/ebreplique/replique/runner"
)

// TestChainsOfPatches plays a story across three patches, and then twice more from its start.
func TestChainsOfPatches(t *testing.T) {
	seen := map[string]int{}
	for round := range uint64(4) {
		eachRandomStory(t, randstory.Options{Steady: true, Nodes: 1 + int(round)}, func(t *testing.T, story *randstory.Story, seed uint64) {
			c := newCampaign(t, story, rand.New(rand.NewPCG(seed, round)), seen)
			for range c.random.IntN(3) {
				c.finish()
			}
			c.play(1 + c.random.IntN(15))
			for range 3 {
				c.spend()
				c.release(c.patch())
				c.play(c.random.IntN(2) * c.random.IntN(5))
			}
			c.attach()
			for range 3 {
				c.finish()
			}
			c.expectNewOnces()
		})
	}
	t.Log(seen)
	for change := range randstory.Changes {
		if name := change.String(); name != "" && seen[name] == 0 {
			t.Errorf("no patch made the change %q", name)
		}
	}
}

// campaign is one player's way through the releases of a story. It knows what they have had, and have.
type campaign struct {
	*session
	script *randstory.Story
	random *rand.Rand
	// seen counts what has happened, in all campaigns, and log tells of this one.
	seen map[string]int
	log  []string
	// bystander has only variables. Both runners are nil while their map is not loaded.
	bystander *runner.Runner
	edition   edition

	// paid holds the commands of this dialogue, and rewards those that a once has ever given, by their serials.
	paid, rewards map[int]bool
	// guarded holds the commands that stand in a once today, and newOnces those of the onces that patches have added.
	guarded  map[int]bool
	newOnces []*randstory.Stmt
	// values holds what the game has put in each purse, for each of the two runners, until it is told of its loss.
	values map[*randstory.Variable]*[2]dialogue.Value
	purses []*randstory.Variable
}

func newCampaign(t *testing.T, script *randstory.Story, random *rand.Rand, seen map[string]int) *campaign {
	c := &campaign{
		script: script, random: random, seen: seen, purses: script.Purses(),
		paid: map[int]bool{}, rewards: map[int]bool{}, values: map[*randstory.Variable]*[2]dialogue.Value{},
	}
	for range random.IntN(3) {
		script.Patch(randstory.ExtractOnce) // so that there are some to rename and to move back
	}
	c.publish(t)
	c.session = &session{t: t, story: runner.NewStory(c.edition.project, &runner.StoryOptions{Host: weather})}
	c.attach()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(strings.Join(c.log, "\n"))
		}
	})
	return c
}

func (c *campaign) note(what string, details ...any) {
	c.seen[what]++
	c.log = append(c.log, strings.TrimSpace(fmt.Sprintln(what, details)))
}

func (c *campaign) publish(t *testing.T) {
	c.edition, c.guarded = publish(t, c.script), map[int]bool{}
	for stmt := range c.edition.present {
		for _, arm := range stmt.Body {
			if c.script.IsOnce(stmt, arm) {
				markAll(c.guarded, arm)
			}
		}
	}
}

// attach spawns the runners, unless they are there, and checks their variables.
func (c *campaign) attach() {
	if c.Runner == nil {
		c.Runner = c.story.NewRunner(c.script.Main(), &runner.Options{Key: "npc", Seed: new(uint64(1))})
		c.bystander = c.story.NewRunner(c.script.Main(), &runner.Options{Key: "bystander"})
	}
	if report, _ := c.Resumption(); report.Err != nil {
		c.t.Fatal(report.Err)
	}
	for purse, values := range c.values {
		for i, r := range [...]*runner.Runner{c.Runner, c.bystander} {
			if got := r.Variable(purse.Name); values[i].IsSet() && !got.Equal(values[i]) {
				c.t.Fatalf("%s has %v in $%s, and was given %v", r.Key(), got, purse.Name, values[i])
			}
		}
	}
}

// spend sets a purse through one of the runners.
func (c *campaign) spend() {
	if c.Runner == nil {
		return
	}
	purse, through, v := c.purses[c.random.IntN(len(c.purses))], c.random.IntN(2), dialogue.Int(1+c.random.Int64N(999))
	c.must([...]*runner.Runner{c.Runner, c.bystander}[through].SetVariable(purse.Name, v))
	if c.values[purse] == nil {
		c.values[purse] = new([2]dialogue.Value)
	}
	c.values[purse][through] = v
	if purse.Shared {
		c.values[purse][1-through] = v
	}
}

// play answers some stops, if the runners are there, and starts the dialogue again when it ends.
func (c *campaign) play(stops int) {
	for ; stops > 0 && c.Runner != nil; stops-- {
		if !c.Running() {
			clear(c.paid)
			c.note("start")
		}
		c.answer(c.random.IntN(9))
		switch c.State() {
		case runner.AtCommand:
			c.pay()
			stops = max(stops, 2) // a command is given in the update that reaches it
		case runner.AtLine:
			if price, said, isPrice := strings.Cut(c.Line().Text, " is "); isPrice && said != price {
				c.t.Fatalf("the clerk says %q", c.Line().Text)
			}
		}
	}
}

func (c *campaign) finish() {
	for c.play(1); c.Running(); {
		c.play(1)
	}
}

func (c *campaign) pay() {
	serial, _ := strconv.Atoi(c.Command().Args[0].String())
	c.note("command", serial)
	if c.paid[serial] {
		c.t.Fatalf("command %d is paid twice in one dialogue", serial)
	}
	if c.rewards[serial] {
		c.t.Fatalf("command %d, which a once has given, is given again", serial)
	}
	c.paid[serial], c.rewards[serial] = true, c.guarded[serial]
}

// patch makes one to three edits, and returns the release before them.
func (c *campaign) patch() (before edition, wasShared map[*randstory.Variable]bool, wasNamed map[*randstory.Variable]string) {
	before, wasShared, wasNamed = c.edition, map[*randstory.Variable]bool{}, map[*randstory.Variable]string{}
	for _, purse := range c.purses {
		wasShared[purse], wasNamed[purse] = purse.Shared, purse.Name
	}
	for edits := 1 + c.random.IntN(3); edits > 0; {
		edit, made := randstory.Edit{}, true
		change := randstory.Change(c.random.IntN(int(randstory.Changes)))
		if c.random.IntN(3) == 0 { // these are the most likely to pay twice
			change = [...]randstory.Change{randstory.Transfer, randstory.RebalanceAndMove, randstory.CutOnce}[c.random.IntN(3)]
		}
		switch {
		case change < randstory.Transfer:
			edit = c.script.Edit()
		case change == randstory.Transfer:
			edit = c.script.Transfer()
		default:
			edit, made = c.script.Patch(change)
		}
		if !made {
			continue
		}
		edits--
		serial := 0
		if edit.Stmt != nil {
			serial = edit.Stmt.Serial
		}
		c.note(edit.Change.String(), serial)
		if edit.Change == randstory.NewOnce {
			c.newOnces = append(c.newOnces, edit.Stmt)
		}
	}
	c.publish(c.t.(*testing.T))
	return before, wasShared, wasNamed
}

// release brings the player to the patched scripts, in one of the ways that a game can.
func (c *campaign) release(before edition, wasShared map[*randstory.Variable]bool, wasNamed map[*randstory.Variable]string) {
	if c.Runner != nil {
		c.note("at", c.stop())
	}
	isLoaded := c.random.IntN(3) > 0
	if !isLoaded {
		c.note("reload")
		_, err := c.story.Reload(c.edition.project)
		c.must(err)
	} else {
		c.load(c.edition.project)
	}
	c.excuse(before, wasShared, wasNamed)
	switch c.random.IntN(5) {
	case 0:
		c.note("stays away")
	case 1:
		c.load(c.edition.project)
		c.attach()
	case 2:
		c.attach()
		c.note("despawn")
		if !c.Running() || isLoaded {
			c.Close()
			c.bystander.Close()
			c.Runner, c.bystander = nil, nil
		}
	default:
		c.attach()
	}
	if c.Runner != nil {
		report, _ := c.Resumption()
		c.note("resumed "+report.Resumed.String(), c.stop(), report.Skipped)
		if c.State() == runner.AtCommand {
			c.pay()
			c.play(1)
		}
	}
}

// load saves, and loads into a new story that has no runners yet.
func (c *campaign) load(project *dialogue.Project) {
	c.note("load")
	data := c.save()
	c.story, c.Runner, c.bystander = runner.NewStory(project, &runner.StoryOptions{Host: weather}), nil, nil
	_, err := c.story.Load(data)
	c.must(err)
}

// excuse gives up on the values and the rewards that both the load's report and diff have named.
func (c *campaign) excuse(before edition, wasShared map[*randstory.Variable]bool, wasNamed map[*randstory.Variable]string) {
	foreseen, err := drift.Adjustments(bridge.Program(before.project), bridge.Program(c.edition.project))
	c.must(err)
	told := c.story.Adjustments()
	c.log = append(c.log, fmt.Sprint(told))
	isNamed := func(kind runner.AdjustmentKind, variable string) bool {
		isForeseen := false
		for _, a := range foreseen {
			isForeseen = isForeseen || runner.AdjustmentKind(a.Kind) == kind && a.Variable == variable
		}
		return isForeseen && slices.ContainsFunc(told, func(a runner.Adjustment) bool { return a.Kind == kind && a.Variable == variable })
	}
	for purse, values := range c.values {
		if isNamed(runner.VariableGone, wasNamed[purse]) || isNamed(runner.VariableRetyped, purse.Name) || isNamed(runner.VariableMerged, purse.Name) {
			c.note("value named")
			delete(c.values, purse)
		} else if purse.Shared && !wasShared[purse] && !values[0].IsSet() {
			values[0] = values[1]
		}
	}
	for serial := range c.rewards {
		if !c.guarded[serial] && isNamed(runner.OncePlaysAgain, "") {
			delete(c.rewards, serial)
		}
	}
	if slices.ContainsFunc(told, func(a runner.Adjustment) bool { return a.Kind == runner.OnceStaysSpent }) {
		c.note("once in doubt")
		c.newOnces = slices.DeleteFunc(c.newOnces, func(once *randstory.Stmt) bool {
			return slices.ContainsFunc(told, func(a runner.Adjustment) bool { return a.File == once.Body[0].File && a.Line == once.Body[0].Line })
		})
	}
}

// expectNewOnces fails if a once that a patch has put in play's way has neither played nor been named.
func (c *campaign) expectNewOnces() {
	for _, once := range c.newOnces {
		body := once.Body[0].Body
		if command := body[len(body)-1]; slices.Contains(c.script.Nodes[0].Body, once) && len(body) == 2 && command.Serial == once.Serial-1 {
			c.note("new once expected")
			if _, played := c.rewards[command.Serial]; !played {
				c.t.Errorf("the new once with command %d has never played", command.Serial)
			}
		}
	}
}
