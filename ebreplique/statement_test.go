package ebreplique

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
)

func TestStopsAreObservedInOrderWithHandlersEvenWhenDropped(t *testing.T) {
	g := startedGame(t, "One. [nowait]", ">> bow()", "Two.", "Three.", ">> bow()", "-> Go", "-> Stay")
	var told []string
	g.Command("bow", func() { told = append(told, "bow") })
	g.ObserveStops(func(m Message) { told = append(told, m.Kind.String()+m.Line.Text) })
	g.Update()
	g.main.FastForward()
	g.Update()
	equal(t, strings.Join(told, " "), "lineOne. bow lineTwo. lineThree. bow choices")
}

func spell(s Statement) string {
	_, _, line := s.Position()
	return fmt.Sprint(line, s.Speaker, s.Command, s.Args)
}

func TestAheadTakesEveryBranchNearestFirst(t *testing.T) {
	g := startedGame(t, "Here.", "[if $far]", "    => END", "<=> aside", `>> give(1 + $n, "a")`, "=> start", ">> never()", "---", ":= aside", "Ida: There.")
	g.Update()
	here, _ := g.main.Current()
	var ahead []string
	for s := range Ahead(here.Line.Origin) {
		ahead = append(ahead, spell(s))
	}
	equal(t, strings.Join(ahead, ", "), "6give[ a], 11Ida[]")
}

func TestRetraceFollowsEditsOnlyWherePlayWas(t *testing.T) {
	g := startedGame(t, ">> set(old)", ">> gone()", "[if false]", "    Never.", "Here.", "Later.")
	g.Command("set", func(string) {})
	g.Command("gone", func() {})
	g.Update()
	var played []dialogue.Origin
	for m := range g.Messages() {
		played = append(played, m.Command.Origin, m.Line.Origin)
	}
	g.source.ReloadFrom(playtest.Folder("main.rep", node(">> set(new)", "[if false]", "    Never.", "    >> unplayed()", ">> added()", "Here.", ">> ahead()", "Later.")), ".")
	_, _ = g.source.Wait()
	g.Update()
	var way []string
	for _, step := range g.Retrace([]dialogue.Origin{played[0], played[2], played[5]}) {
		way = append(way, fmt.Sprint(spell(step.Statement), " ", step.From, step.Edited))
	}
	equal(t, strings.Join(way, ", "), "2set[new] 0 true, 6added[] -1 true, 7[] 2 false")
}
