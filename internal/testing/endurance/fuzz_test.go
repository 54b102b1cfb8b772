package endurance

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/randstory"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

var quiet = slog.New(slog.DiscardHandler)

func newRunner(project *dialogue.Project, file string, seed uint64) (*runner.Story, *runner.Runner) {
	story := runner.NewStory(project, &runner.StoryOptions{StepLimit: 2000, DepthLimit: 100, Logger: quiet})
	return story, story.NewRunner(file, &runner.Options{Seed: &seed})
}

// transcript plays up to 60 stops of a script, and calls atStop at each.
func transcript(project *dialogue.Project, file string, seed uint64, atStop func(*runner.Story)) string {
	var out strings.Builder
	story, r := newRunner(project, file, seed)
	err := r.Start("")
	for stop := 0; err == nil && r.Running() && stop < 60; stop++ {
		fmt.Fprintln(&out, play.Current(r))
		if atStop != nil {
			atStop(story)
		}
		if available := slices.DeleteFunc(r.Choices().Choices, func(c dialogue.Choice) bool { return !c.Available }); len(available) > 0 {
			err = r.Select(available[stop%len(available)].Index)
		} else {
			err = r.Answer(dialogue.Int(1))
		}
	}
	fmt.Fprintln(&out, err)
	return out.String()
}

// survive reports whether the script loads. If it does, the test fails unless it plays the same
// whether or not it is saved and loaded at every stop.
func survive(t *testing.T, files fstest.MapFS, file string) bool {
	project, err := assets.Load(files, ".").Wait()
	if err != nil {
		if err.Error() == "" {
			t.Fatal("an error with no message")
		}
		return false
	}
	unbroken := transcript(project, file, 1, nil)
	saved := transcript(project, file, 1, func(story *runner.Story) {
		save, err := story.Save()
		if err == nil {
			_, err = story.Load(save)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, files[file].Data)
		}
	})
	if saved != unbroken {
		t.Fatalf("%s\nunbroken:\n%s\nsaved at every stop:\n%s", files[file].Data, unbroken, saved)
	}
	return true
}

var samples = map[randstory.Syntax]string{
	randstory.Rep: `:= start
[let $d = {a: 1, b: {c: "x"}}]
[let $n = 0]
[while $n < 3 and not ($d has z)]
    [let $n += 1]
    [let $d.b.c = upper($d.b.c)]
    [$d.b.c]: #t:1 <b=1 k="v">[$n / 2]</b> [random(1, 6)] \# [plural($n, {one: a, other: b})]
    [pick shuffle]
        A
        [option once weight $n if visits() > 0]
            <=> aside
    [else]
        [break]
    -> X [$unset] [if false]
    -> Y [$n] #hide [once if $n > 1]
        [continue]
    -> Z [once]
        >> await go(-$n, max(1, 2), $d)
    [else]
        => END
---
:= aside
[local $won = await fight([1, "a"])]
[for $x in keys($d) + [7 % 2]]
    <=> ["sel" + "l"]
    <=> sell($x, $won) [once per runner]
[pick fresh from inn per runner]
[once]
    => RETURN
[elif 1.5 >= 2]
    B: [round(2.5, 1)]
---
:= sell($item = a, $price = [$item])
[storylet inn weight 2 if visits() < 9]
[let $d[upper("k")] = $price]
A: [if $item == a]<b>[$price]</b>[elif true][storylets(inn)][/if] [nowait]
:> more
-> [$y] [for $y in [1, 2] if $y > 0]
    [pause $y]
-> Wait [timeout 2]
---
`,
	randstory.Rumor: `$ who = "A"
label top:
    choice "One {n += 1}":
        call inner
        label inner:
            add who "in {_choice()}" no_wait
            return
    choice "Two":
        jump "to" + "p"
    pause 1.5 cant_skip
    if n < 3 xor !who:
        say who 7 / 2.0
    choose 2 in 3 default 1
    clear
$ go(n, null)
`,
	randstory.Yarn: `title: Start
---
<<declare $n = 1>>
<<declare $big = $n > 2>>
<<enum Mood>>
<<case Glad>>
<<endenum>>
A: Hi [b]{$n}[/b] [plural value={$n} one="% fig" other="% figs"/] #line:a #t
<<set $n += dice(3) % 2>>
-> Stay <<once if not $big>>
    <<detour Bark>>
-> Go {Mood.Glad} <<if visited("Bark")>>
    <<go {$n} "a b">>
<<once>>
=> One
=> Two <<if $big>>
<<else>>
<<wait 1>>
<<endonce>>
<<if has_any_content("Bark")>>
<<jump {"Start"}>>
<<endif>>
===
title: Bark
when: once
---
{$n}: [pause=5/] Woof. <<if $n < 9>>
<<return>>
===
title: Bark
when: $big
---
<<jump Start>>
===
`,
	randstory.Markdown: "A @a #t: *Hi* `\"k\"` `Go(\"x\")` [there](u)\n\n# One\n\n- `k?` No\n- Yes => [](#two)\n  1. Deep\n\n# Two\n\n" +
		"- `30%` B\n- `%` C => [](#one)\n\n> `if` `k?`\n>\n> D\n>\n> `else`\n>\n> => [](#END)\n",
}

func oneScript(syntax randstory.Syntax, text string) (fstest.MapFS, string) {
	name := "main" + string(syntax)
	return fstest.MapFS{name: {Data: []byte(text)}}, name
}

func FuzzPlay(f *testing.F) {
	for i, syntax := range randstory.Syntaxes {
		f.Add(uint8(i), samples[syntax])
	}
	f.Add(uint8(0), ":= start\n[pick]\nAfter a pick with no option.\n---\n")
	f.Fuzz(func(t *testing.T, syntax uint8, text string) {
		files, name := oneScript(randstory.Syntaxes[int(syntax)%len(randstory.Syntaxes)], text)
		survive(t, files, name)
	})
}

// Swapping whole words and lines keeps many scripts valid, which bytes at random seldom do.
func TestAScriptThatLoadsNeverPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for _, syntax := range randstory.Syntaxes {
		loaded := 0
		for range 1000 {
			text := samples[syntax]
			for range 1 + random.IntN(3) {
				separator := []string{"\n", " "}[random.IntN(2)]
				pieces := strings.Split(text, separator)
				pieces[random.IntN(len(pieces))] = pieces[random.IntN(len(pieces))]
				text = strings.Join(pieces, separator)
			}
			if files, name := oneScript(syntax, text); survive(t, files, name) {
				loaded++
			}
		}
		if loaded < 100 {
			t.Errorf("only %d scrambled %s scripts loaded", loaded, syntax)
		}
	}
}
