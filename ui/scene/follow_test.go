package scene

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/ebreplique"
)

// look describes all that decides what is seen and heard.
func (th *theatre) look() string {
	v := &th.view
	var out strings.Builder
	fmt.Fprintln(&out, th.State(), th.music)
	v.eachChange(func(c *change) {
		if c.new != nil {
			fmt.Fprint(&out, c.new.id, " ", c.share(), c.old == nil, " ")
		}
	})
	for _, f := range v.figures {
		fmt.Fprintln(&out, f.name, f.place.value(), f.aside.value(), f.opacity.value(), f.facing.value(), f.light.value())
	}
	fmt.Fprint(&out, v.tint[0].value(), v.tint[1].value(), v.tint[2].value(), v.shake.value())
	return out.String()
}

// writer makes stories whose every line and choice reads differently.
type writer struct {
	*rand.Rand
	lines int
}

func (w *writer) oneOf(words string) string {
	all := strings.Split(words, "|")
	return all[w.IntN(len(all))]
}

func (w *writer) command() string {
	who, how := w.oneOf(`Mira|"Old Tom"`), w.oneOf("cut|fade|slide|dissolve|0.3")
	return ">> " + w.oneOf("|await ") + w.oneOf(strings.NewReplacer("WHO", who, "HOW", how).Replace(
		"background(red, HOW)|background(blue_sea, HOW)|background(none, HOW)|show(WHO, HOW)|show(WHO, left)|show(Mira, glad, right, HOW)|hide(WHO, HOW)|"+
			"hide(all, HOW)|move(WHO, far_right)|turn(WHO, left)|turn(WHO, right)|shake()|tint(red)|tint(none)|music(waltz)|music(jig, 0.2)|music(none)"))
}

func (w *writer) line() string {
	w.lines++
	return fmt.Sprintf("%sLine %d.", w.oneOf("|Mira: |Mira: #sad |Mira: #glad |Old Tom: "), w.lines)
}

func (w *writer) block(indent string, size int) (script []string) {
	for range size {
		switch n := w.IntN(10); {
		case n < 6:
			script = append(script, indent+w.command())
		case n < 9 || indent != "":
			script = append(script, indent+w.line())
		default:
			script = append(script, w.line())
			for range 2 {
				w.lines++
				script = append(append(script, fmt.Sprint("-> Choice ", w.lines)), w.block("    ", 3)...)
			}
		}
	}
	return append(script, indent+w.line())
}

func (w *writer) story() []string {
	return slices.Concat([]string{":= start"}, w.block("", 10), []string{"<=> aside"}, w.block("", 4), []string{"=> next", "---", ":= aside"},
		w.block("", 4), []string{"---", ":= next"}, w.block("", 10), []string{"-> The end", "---"})
}

func openStory(t *testing.T, script []string) *theatre {
	return open(t, "main.rep", fstest.MapFS{"main.rep": text(strings.Join(script, "\n"))}, Options{})
}

// where names the line or the group that play is at.
func (th *theatre) where() string {
	m := th.stop()
	if m.Kind == ebreplique.ChoicesMessage {
		return m.Group.Choices[0].Text
	}
	return m.Line.Text
}

func (th *theatre) goOn() {
	if m := th.stop(); m.Kind == ebreplique.ChoicesMessage {
		th.talk.Select(m.Token, len(m.Group.Choices[0].Text)%len(m.Group.Choices))
		th.tick(1)
	} else {
		th.advance()
	}
}

// plainly plays a story with no trick, and returns how the stage comes to rest at each stop.
func plainly(t *testing.T, script []string) map[string]string {
	th, looks := openStory(t, script), map[string]string{}
	for th.runner.Running() {
		th.ticksToLine()
		th.tick(70)
		looks[th.where()] = th.look()
		th.goOn()
	}
	return looks
}

func TestTheStageIsWhatPlayingUpToTheLineGives(t *testing.T) {
	done := map[string]int{}
	for seed := range uint64(60) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
		script := w.story()
		th, looks := openStory(t, script), plainly(t, script)
		var saves [][]byte
		// sinceStart says that no load lies between the start and here, so that edits of any part are followed.
		sinceStart := true
		for range 60 {
			action, atOnce := w.oneOf("on|on|on|on|wait|save|load|rewind|rewind|skip|edit|edit|new"), true
			switch atCommand := th.stop().Kind == ebreplique.CommandMessage; {
			case action == "save":
				save, err := th.talk.Save()
				if err != nil {
					t.Fatal(err)
				}
				saves, atOnce = append(saves, save), false
			case action == "load" && saves != nil:
				if err := th.talk.Load(saves[w.IntN(len(saves))]); err != nil {
					t.Fatal(err)
				}
				sinceStart = false
			case action == "rewind" && th.runner.CanRewind():
				_ = th.runner.Rewind()
			case action == "skip" && th.stop().Kind != ebreplique.ChoicesMessage:
				th.runner.FastForward()
				atOnce = false
			case action == "edit" && sinceStart && !atCommand:
				script = w.edit(script)
				th.edit(strings.Join(script, "\n"))
				looks, saves, atOnce = plainly(t, script), nil, false
			case action == "new" && w.IntN(3) == 0 || th.where() == "The end":
				th.talk.Reset()
				th.tick(1)
				th.has("{ []   }")
				th.runner.Start("")
				action, sinceStart, atOnce = "new", true, false
			case action == "on" && !atCommand:
				th.goOn()
				atOnce = false
			default:
				th.tick(w.IntN(20))
				continue
			}
			th.tick(1)
			if th.stop().Kind == ebreplique.CommandMessage {
				continue // the next action comes in the middle of a transition
			}
			if !atOnce || th.stop().Cause == ebreplique.Played {
				th.tick(70)
			}
			done[action]++
			if got, want := th.look(), looks[th.where()]; got != want {
				t.Fatalf("seed %d, after %s, at %q:\n%s\nwant\n%s\n%s", seed, action, th.where(), got, want, strings.Join(script, "\n"))
			}
		}
		if th.log.Len() > 0 {
			t.Fatalf("seed %d: %s", seed, &th.log)
		}
	}
	for _, action := range []string{"load", "rewind", "skip", "edit", "new"} {
		if done[action] < 20 {
			t.Errorf("only %d of %s were checked", done[action], action)
		}
	}
}

// edit adds, changes or deletes a command, or changes a line's mood.
func (w *writer) edit(script []string) []string {
	script = slices.Clone(script)
	at := w.IntN(len(script))
	statement := strings.TrimSpace(script[at])
	indent := strings.TrimSuffix(script[at], statement)
	switch isCommand := strings.HasPrefix(statement, ">>"); {
	case isCommand && w.IntN(3) == 0:
		return slices.Delete(script, at, at+1)
	case isCommand && w.IntN(2) == 0:
		script[at] = indent + w.command()
	case strings.Contains(statement, "#sad"):
		script[at] = strings.Replace(script[at], "#sad", "#glad", 1)
	case isCommand || strings.Contains(statement, "Line") || strings.Contains(statement, "=>"):
		return slices.Insert(script, at, indent+w.command())
	}
	return script
}

func TestAnEditKeepsWhatOnlyPlayKnows(t *testing.T) {
	const script = "[let $where = red]\n[let $who = Mira]\n>> background($where)\n>> show(Mira)\n[if false]\n    >> tint(red)\n[$who]: #sad Hello."
	th := play(t, script)
	th.edit(node(strings.NewReplacer("tint(red)", "tint(red)\n    >> music(jig)", "show(Mira)", "show(Mira, left)").Replace(script)))
	th.has("{red [{mira sad left false}] mira  }")
}

func TestALoadShowsAtOnceWhileThePluginIsPaused(t *testing.T) {
	th := play(t, ">> background(red)\n>> music(jig)\nOne.\n>> background(blue_sea)\n>> music(waltz)\nTwo.")
	th.tick(70)
	save, _ := th.talk.Save()
	want := th.look()
	th.advance()
	th.talk.SetPaused(true)
	if err := th.talk.Load(save); err != nil {
		t.Fatal(err)
	}
	if th.tick(1); th.look() != want {
		t.Errorf("%s\nwant\n%s", th.look(), want)
	}
}

func TestALongTrailIsCutAndStillFollowsEdits(t *testing.T) {
	const script = ">> background(red)\n[while true]\n    >> show(Mira, left)\n    Again."
	th := play(t, script)
	for range mostSteps {
		th.advance()
	}
	th.edit(node(strings.Replace(script, "left", "right", 1)))
	if th.has("{red [{mira  right false}]   }"); len(th.trail.steps) > mostSteps {
		t.Errorf("the trail has %d steps", len(th.trail.steps))
	}
}
