package explore

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

var stories = flag.Int("stories", 600, "how many stories each seeded test generates")

// writer builds a script, and knows the number of its next line.
type writer struct {
	*rand.Rand
	lines []string
	// modern allows every form of the language, and unending is as for generate.
	modern   bool
	unending []string
}

func (w *writer) put(depth int, format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		w.lines = append(w.lines, strings.Repeat("    ", depth)+line)
	}
}

func (w *writer) oneOf(texts ...string) string { return texts[w.IntN(len(texts))] }

func (w *writer) test() string {
	if w.modern && w.IntN(2) == 0 {
		return w.oneOf("$x == 1", "$x > $a", "$rich", "$quest == done", "$bag has rope", "len($bag) > 1", "storylets(tavern) > 1", "$b % 2 == 0",
			"health() > 0 and health() < 1", "party() > 3", "mood() == glad", "$kept > 2", "$often")
	}
	return w.oneOf("$a == 1", "$b > $a", "$late", "open()", "gold() > 1", "visits() == 2", "visits(n2) > 1", "random(0, 1) == 1")
}

// block writes statements that jump only to later nodes, so that every path ends.
func (w *writer) block(depth, node int) {
	for range 1 + w.IntN(3-min(depth, 2)) {
		switch kind := w.IntN(11 - 4*(depth/2)); {
		case w.modern && w.IntN(2) == 0:
			w.modernStatement(depth, node)
		case kind < 2:
			w.put(depth, "%s", w.oneOf("Line.", "Line.", "[1 / ($b - 2)]", ">> act()"))
		case kind < 5:
			w.put(depth, "[let %s]", w.oneOf("$a = 1", "$a = 0", "$b += 1", "$b = $a", "$late = $a > 0"))
		case kind < 7:
			if node < 3 {
				w.put(depth, "%s n%d", w.oneOf("<=>", "<=>", "=>"), node+1+w.IntN(3-node))
			}
		case kind < 9:
			w.put(depth, "%s", w.oneOf("[if "+w.test()+"]", "[once]"))
			w.block(depth+1, node)
		case kind == 9:
			w.put(depth, "[pick %s]", w.oneOf("random", "shuffle", "cycle", "sequence", "best", "fresh", "cycle per runner"))
			for range 3 {
				w.put(depth+1, "%s", w.oneOf("[option]", "[option once]", "[option once per runner]", "[option if $a == 1]"))
				w.block(depth+2, node)
			}
		default:
			for range 2 {
				w.put(depth, "-> Go %s", w.oneOf("", "[once]", "[if "+w.test()+"]"))
				w.block(depth+1, node)
			}
		}
	}
}

// modernStatement writes one with lists, locals, pools or answers. Every node has a local $x.
func (w *writer) modernStatement(depth, node int) {
	switch kind := w.IntN(11 - 3*(depth/2)); {
	case kind < 3:
		w.put(depth, "%s", w.oneOf("[1 / ($x - 2)]", "[12 / party()]", "[$bag[1]]", "[if "+w.test()+"]Now [1 % $x][/if]", ":> more [if "+w.test()+"]",
			"Mine. [once per runner]", "[pause 1]", "[clear]", "[$prices[$quest]]", "[6 / $share]"))
	case kind < 6:
		w.put(depth, "[let %s]", w.oneOf("$x += 1", "$x = $b", "$a = $x", "$bag = $bag + rope", "$bag = $bag - rope", "$quest = done", "$quest = $bag[0]",
			"$bag[0] = lamp", "$prices[done] = 1", "$late = await battle()", "$kept = await roll()", "$quest = await decide()", "$kept = party()"))
	case kind < 8 && node < 3:
		later := node + 1 + w.IntN(3-node)
		w.put(depth, "%s", w.oneOf(
			fmt.Sprintf("<=> n%d($x + 1)", later), fmt.Sprintf("=> n%d($b) [if %s]", later, w.test()), fmt.Sprintf(`<=> [select($a, {"1": n%d, other: n3})]`, later),
			"[pick "+w.oneOf("random", "shuffle", "cycle", "sequence", "best", "fresh")+" from tavern]"))
	case kind < 8:
		w.put(depth, "%s", w.oneOf(w.unending...))
	case kind == 8:
		w.put(depth, "[for $x in %s]", w.oneOf("[1, 2]", "[$a, $b]"))
		w.block(depth+1, node)
	case kind == 9:
		w.put(depth, "-> Take [$x] [for $x in [0, 1, 2] if %s]", w.test())
		w.block(depth+1, node)
		w.put(depth, "-> Wait %s\nOn.", w.oneOf("[timeout 5]", "[once per runner]"))
	default:
		w.put(depth, "[local $y%d = $x]", len(w.lines))
		name := len(w.lines) - 1
		w.block(depth, node)
		w.put(depth, "[1 / ($y%d - 1)]", name)
	}
}

const modernSchema = `
[variables]
a = 0
b = 0
kept = 0
quest = "unasked"
bag = ["rope"]
prices = { unasked = 1 }
[computed]
rich = "gold() > 1 and $b > 0"
often = "visits(n3) > 1"
share = "party()"
[enums]
quest = ["unasked", "done"]
`

// generate returns a story, in the first release's forms or in all. unending lists statements that may be played for ever.
func generate(seed uint64, modern bool, unending ...string) (files fstest.MapFS, story string) {
	w := writer{Rand: rand.New(rand.NewPCG(seed, 0)), modern: modern, unending: append(unending, "Plain.")}
	parameters := ""
	if modern {
		parameters = "($x = $a)"
		w.put(0, ":= start\n%s\n<=> n1\n<=> n2\n[pick %s from tavern]\n---", w.oneOf("[let $b = 0]", "[let $late = true]", ""), w.oneOf("fresh", "best", "random"))
	} else {
		w.put(0, ":= start\n[let $a = 0]\n[let $b = 0]\n<=> n1\n<=> n2\n<=> n1\n<=> n3\n---")
	}
	for node := 1; node <= 3; node++ {
		w.put(0, ":= n%d%s", node, parameters)
		w.block(0, node)
		w.put(0, "---")
	}
	for i := 0; modern && i < 3; i++ {
		w.put(0, ":= s%d\n[storylet tavern %s]\n[local $x = %d]", i,
			w.oneOf("", "once", "once per runner", "if $rich", "weight $a if visits() < 2", "once if $quest == done or open()"), i)
		w.block(0, 3)
		w.put(0, "---")
	}
	story = strings.Join(w.lines, "\n")
	files = oneFile(story)
	if modern {
		files["replique.toml"] = &fstest.MapFile{Data: []byte(modernSchema)}
	}
	return files, story
}

// playEveryPath merges nothing. It returns the fewest answers to each fault, the
// lines shown, and the fewest answers to each line and available choice, or nil if the paths are too many.
func playEveryPath(project *dialogue.Project, talks int) (fewest map[faultKey]int, shown map[int]bool, soonest map[int]int) {
	fewest, shown, soonest = map[faultKey]int{}, map[int]bool{}, map[int]int{}
	s := &search{oracle: newOracle(study(bridge.Program(project), runner.Host{}, false), runner.Host{}, false), memory: &memory{}}
	finished := s.eachWay(1, func() {
		r, answers := runner.NewStory(project, &runner.StoryOptions{Host: s.host()}).NewRunner("main.rep", nil), 0
		s.attach(r, s.oracle)
		s.passed, s.held = 0, nil
		s.work++
		s.full = s.work > 1000
		meet := func(line int) {
			if best, known := soonest[line]; line > 0 && (!known || answers < best) {
				soonest[line] = answers
			}
		}
		err := r.Start("")
		if err == nil {
			err = play.Player{
				Talks: talks, Answer: Replay{s.oracle}.Answer,
				Show: func(play.Event) error {
					_, _, line := r.Line().Position()
					shown[line] = true
					meet(line)
					return nil
				},
				Choose: func(play.Event) (int, bool) {
					var available []int
					for _, choice := range r.Choices().Choices {
						_, _, line := choice.Position()
						shown[line] = shown[line] || !choice.Hidden
						if choice.Available {
							available = append(available, choice.Index)
							meet(line)
						}
					}
					answers++
					return available[s.decide(len(available))], true
				},
			}.Play(r)
		}
		if failure, ok := errors.AsType[*dialogue.Error](err); ok {
			key := faultKey{failure.Code, Place{failure.File, failure.Line}}
			if best, known := fewest[key]; !known || answers < best {
				fewest[key] = answers
			}
		}
	})
	if !finished {
		return nil, nil, nil
	}
	maps.DeleteFunc(shown, func(line int, is bool) bool { return line == 0 || !is })
	return fewest, shown, soonest
}

func TestMergingLosesNothing(t *testing.T) {
	compared := [2]int{}
	for seed := range uint64(*stories) {
		// Over several talks, the fewest answers give way to the fewest talks.
		modern, talks := seed%3 > 0, 1+int(seed%2)
		files, story := generate(seed, modern)
		project := playtest.Load(t, files)
		want, shown, soonest := playEveryPath(project, talks)
		options := Options{File: "main.rep", Talks: talks}
		if want == nil {
			continue
		}
		result, routes, _ := RunWithRoutes(project, options)
		if modern && !result.Complete() {
			continue // it has guessed
		}
		compared[talks-1]++
		for line, answers := range soonest {
			if picked := mustLeadTo(t, project, routes, Place{"main.rep", line}); picked != answers && talks == 1 {
				t.Fatalf("seed %d: the route to line %d has %d choices, and %d are enough, in\n%s", seed, line, picked, answers, story)
			}
		}
		got := map[faultKey]int{}
		for _, fault := range result.Faults {
			got[faultKey{fault.Code, fault.Place}] = len(fault.Choose)
			mustReplay(t, project, options, fault)
		}
		same := maps.EqualFunc(got, want, func(a, b int) bool { return a == b || talks > 1 })
		if !result.Complete() || !same || result.Shown != len(shown) || len(result.Unreached) != result.Lines-len(shown) {
			t.Fatalf("seed %d: got %v, %v and %v; want %v and %d shown, in\n%s", seed, got, result.Progress, result.Gaps, want, len(shown), story)
		}
	}
	if min(compared[0], compared[1]) < *stories/5 {
		t.Errorf("only %d stories were small enough", compared)
	}
}

// longStory is a chain of scenes whose choices all matter to the end, so that no search can finish it.
type longStory struct {
	writer
	words   int
	planted []faultKey
}

const (
	scenes = 300
	flags  = 120
)

func (s *longStory) say(depth, lines int) {
	for range lines {
		s.words += 12
		s.put(depth, "%s: The road to the old tower is longer than any map says.", s.oneOf("Ana", "Bob", "Guard"))
	}
}

// plant writes a fault on the line that is below lines further down.
func (s *longStory) plant(code dialogue.Code, below int, text string) {
	s.planted = append(s.planted, faultKey{code, Place{"main.rep", len(s.lines) + 1 + below}})
	s.put(0, "%s", text)
}

func (s *longStory) plantFault(kind int) {
	flag := func() string { return fmt.Sprint("$f", s.IntN(flags/2)) }
	switch kind {
	case 0:
		s.plant("unknown-variable", 0, "Ana: I still have [$keepsake].")
	case 1:
		s.plant("no-available-choice", 1, "Guard: Well?\n-> Lie [if "+flag()+"]\n-> Run [if "+flag()+"]\n-> Beg [if "+flag()+"]\nGuard: Hm.")
	case 2:
		s.plant("division-by-zero", 6, "[let $left = 12]\n[while true]\n    -> Take a share\n        [let $left -= 1]\n    -> Leave\n        [break]\n    Bob: [60 / $left] each.")
	case 3:
		s.plant("type-mismatch", 1, "[if "+flag()+" and "+flag()+" and "+flag()+" and "+flag()+"]\n    [$gold + $hero]")
	case 4:
		s.plant("unknown-key", 1, "[if random(1, 20) == 13 and "+flag()+"]\n    [$hero.mana]")
	case 5:
		s.plant("never-ends", 3, "-> Go on\n-> Enter the well\n    [while true]\n        Ana: It is dark.\n        -> Shout\n            [let $f0 = not $f0]\n        -> Wait\nAna: On.")
	case 6:
		s.plant("condition-not-a-bool", 1, "[if reputation() == 7 and Guard has Angry]\n    [if $gold]\n        Guard: Pay.")
	case 7:
		s.plant("step-limit", 4, "-> Rest\n-> Count\n    -> Stop\n    -> Count the stars\n        [while true]\nAna: On.")
	case 8:
		s.plant("builtin-failed", 4, "[pick shuffle]\n    Bob: One.\n    Bob: Two.\n    [option if "+flag()+"]\n        Bob: [upper($gold)]")
	case 9:
		s.plant("invalid-weight", 2, "[if $oath == broken]\n    [pick]\n        [option weight -1]\n            Ana: No.")
	}
}

func writeLongStory(seed uint64) (fstest.MapFS, *longStory) {
	s := &longStory{writer: writer{Rand: rand.New(rand.NewPCG(seed, 0))}}
	schema := "[variables]\ngold = 10\noath = 'none'\nhero = { hp = 1 }\n"
	for flag := range flags {
		schema += fmt.Sprintf("f%d = false\n", flag)
	}
	s.put(0, ":= start\n-> Take the ring\n    [let $keepsake = ring]\n-> Take the map\n    [let $keepsake = map]\n-> Take nothing\nGuard: Swear.")
	s.put(0, "-> Swear\n    -> And mean it\n    -> With fingers crossed\n        [let $oath = broken]\n-> Refuse\n=> s0\n---")
	faultAt := s.Perm(scenes / 2)[:10]
	for scene := range scenes {
		s.put(0, ":= s%d", scene)
		s.say(0, 5)
		if kind := slices.Index(faultAt, scenes-1-scene); kind >= 0 {
			s.plantFault(kind)
		}
		s.put(0, "[if $f%d or $gold > %d]", s.IntN(flags), s.IntN(scenes))
		s.say(1, 2)
		s.put(0, "<=> banter")
		for choice := range 3 {
			s.put(0, "-> Take way %d", choice)
			s.say(1, 2)
			s.put(1, "[let %s]", []string{fmt.Sprintf("$f%d = true", scene%flags), "$gold += 2", fmt.Sprintf("$f%d = false", s.IntN(flags))}[choice])
		}
		s.say(0, 4)
		if s.IntN(10) == 0 {
			s.put(0, "-> Give up\n    => END\n-> Ask [once]\n    => s%d\n-> Go on", scene)
		}
		s.put(0, "=> s%d\n---", scene+1)
	}
	s.put(0, ":= banter\n[pick cycle]\n    Bob: Hm.\n    Bob: Ha.\n---\n:= s%d", scenes)
	for flag := range flags {
		s.put(0, "[if $f%d]\n    Remembered.", flag)
	}
	files := oneFile(strings.Join(s.lines, "\n") + "\n---\n")
	files["replique.toml"] = &fstest.MapFile{Data: []byte(schema)}
	return files, s
}

func exploreLongStory(t testing.TB, seed uint64) {
	files, story := writeLongStory(seed)
	project, options := playtest.Load(t, files), Options{File: "main.rep"}
	result, err := Run(project, options)
	if err != nil || result.Complete() || story.words < 60_000 {
		t.Fatalf("got %v, for %d words", err, story.words)
	}
	var found []faultKey
	for _, fault := range result.Faults {
		found = append(found, faultKey{fault.Code, fault.Place})
		mustReplay(t, project, options, fault)
	}
	if !slices.Equal(found, story.planted) {
		t.Errorf("seed %d, %v:\nfound   %v\nplanted %v", seed, result.Progress, found, story.planted)
	}
}

func TestTenFaultsInSixtyThousandWords(t *testing.T) { exploreLongStory(t, 1) }

func BenchmarkTenFaultsInSixtyThousandWords(b *testing.B) {
	for seed := uint64(2); b.Loop(); seed++ {
		exploreLongStory(b, seed)
	}
}
