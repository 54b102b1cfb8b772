package yarn_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/runner"
)

// project reads an archive whose top is main.yarn. Text with no header of its own goes in a node Start.
func project(text string) fstest.MapFS {
	archive := txtar.Parse([]byte(text + "\n"))
	main := string(archive.Comment)
	if !strings.HasPrefix(main, "title:") {
		main = "title: Start\n---\n" + main
	}
	if !strings.HasSuffix(main, "===\n") {
		main += "===\n"
	}
	files := fstest.MapFS{"main.yarn": {Data: []byte(main)}, "replique.toml": {Data: []byte("[yarn]\nsaliency = \"best_least_recent\"")}}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return files
}

func newStory(t *testing.T, files fstest.MapFS) *runner.Story {
	t.Helper()
	calls := int64(0)
	return runner.NewStory(playtest.Load(t, files), &runner.StoryOptions{Host: runner.Host{Function: func(name string) runner.Function {
		if name != "len" {
			return nil
		}
		return func(*runner.Runner, []dialogue.Value) (dialogue.Value, error) {
			calls++
			return dialogue.Int(calls), nil
		}
	}}})
}

// transcript always takes the first available choice, and returns the stops between bars.
func transcript(r *runner.Runner, node string, atStop func()) string {
	var stops []string
	err := r.Start(node)
	for err == nil && r.Running() && len(stops) < 50 {
		if r.State() != runner.AtCommand { // a load never gives one again
			atStop()
		}
		stop, pick := describe(r)
		stops = append(stops, stop)
		if r.State() == runner.AtChoices {
			err = r.Select(pick)
		} else {
			err = r.Advance()
		}
	}
	if failure, failed := errors.AsType[*dialogue.Error](err); failed {
		stops = append(stops, string(failure.Code))
	}
	return strings.Join(stops, "|")
}

func describe(r *runner.Runner) (stop string, pick int) {
	switch r.State() {
	case runner.AtLine:
		return spell(r.Line().Speech), 0
	case runner.AtPause:
		return fmt.Sprint("wait ", r.Pause()), 0
	case runner.AtCommand:
		command := r.Command()
		stop = ">" + command.Name
		for _, arg := range command.Args {
			word, _ := arg.AsString()
			stop += "," + word
		}
		return stop, 0
	}
	pick = -1
	for _, choice := range r.Choices().Choices {
		stop += map[bool]string{true: "+", false: "-"}[choice.Available] + spell(choice.Speech)
		if choice.Available && pick < 0 {
			pick = choice.Index
		}
	}
	return stop, pick
}

func spell(speech dialogue.Speech) string {
	text := speech.Text
	if speech.Speaker != "" {
		text = "(" + speech.Speaker + ")" + text
	}
	for span := range speech.Markup.All() {
		text += fmt.Sprintf(" <%s %d-%d", strings.TrimSuffix(span.Name+"="+span.Value, "="), span.Start, span.End)
		for name, value := range span.Attrs.All() {
			text += " " + name + "=" + value
		}
		text += ">"
	}
	for name, value := range speech.Tags.All() {
		text += " #" + strings.TrimSuffix(name+"="+value, "=")
	}
	return text
}

var plays = []struct{ name, script, want string }{
	{"speakers", "Ida: a: b\nIt is 12:30\nNo\\: one\n: bare\n[b]Ida[/b] : x\n[i]Ida: y[/i]\n[character name=\"Old Tom\"]Tom: [/character]z",
		"(Ida)a: b|(It is 12)30|No: one|bare|(Ida)x|(Ida)y <i 0-1>|(Old Tom)z"},
	{"accents are composed", "Zoe\u0308: cafe\u0301", "(Zo\u00eb)caf\u00e9"},
	{"a computed speaker", "<<declare $who = \"A: [b]\">>\nSir {$who}: {$who}\n{$who}", "(Sir A: [b])A: [b]|A: [b]"},
	{"escapes and comments", `a \# \{ \<\< \/\/ \\ \[x\] <b> / } // gone`, `a # { << // \ [x] <b> / }`},
	{"tags", "a #sad #line:x1 #url:b//c // gone\n<<go>> #dropped", "a #sad #line=x1 #url=b//c|>go"},
	{"markup", `[wave size=2 tint="a \\" b"]x[/wave] [a]1[b]2[/a]3[/b] [c=4][d]5[/]`, `x 123 5 <wave 0-1 size=2 tint=a " b> <a 2-4> <b 3-5> <c=4 6-7> <d 6-7>`},
	{"a marker takes one blank", "a [pause=500/] b [pause=1.5/]  c [x trimwhitespace=false/] d", "a b  c  d <pause=0.5 2-2> <pause=1.5 4-4> <x 7-7 trimwhitespace=false>"},
	{"nomarkup", "[nomarkup][a]: {1}[/nomarkup]", "[a]: 1"},
	{"faulty markup is text", "Ida: [sighs] {1} [b]x[/b]", "(Ida)[sighs] 1 [b]x[/b]"},
	{"values in markup", "<<declare $c = \"red\">>\n{1}: [color={$c} by=\"x{2}\"]a{3}[/color][pause={250}/]", "(1)a3 <color=red 0-2 by=x2> <pause=0.25 2-2>"},
	{"forms", `<<declare $g = "F">>
[select value={$g} f="she" other="they"/] [select value={1 < 2} true=y false=n/] [plural value={2} one="a fig" other="% figs for {$g}"/] [ordinal value=22 two="%nd" other="%th"/]`,
		"she y 2 figs for F 22nd"},
	{"a form may have a closing marker", `[plural value=2 other="% figs"][/plural] a [nomarkup/] b`, "2 figs a b"},
	{"an id tag may repeat", "a #id:7\nb #id:7", "a #id=7|b #id=7"},
	{"two files in one", "<<jump B>>\n===\n#chapter:2\ntitle: B\n---\nb", "b"},
	{"a form's value is computed once", `[plural value={dice(1000) * 0 + 1} one="% of %" other="no"/]`, "1 of 1"},

	{"numbers", "{7 / 2} {6 / 2} {1 / 3} {0.1 + 0.2} {16777217} {1 < 2} {-7 % 3} {7.5 % 2.5} {2 + 3 * -4}", "3.5 3 0.33333334 0.3 16777217 True -1 0 -10"},
	{"and, or and xor share a level", "{true or true and false} {true xor true} {1 < 2 == true} {not true is false}", "False False True True"},
	{"the library", `{round(2.5)} {round_places(1.256, 2)} {inc(1.2)} {inc(1)} {dec(-1.2)} {decimal(4.25)} {int(-1.9)} {string(true) + "!"} {number("1.5") + 1} {bool("TRUE")} {dice(1)} {random_range(4, 4)} {random() < 1}`,
		"2 1.26 2 2 -2 0.25 -1 True! 2.5 True 1 4 True"},
	{"a .rep builtin is not seen", "<<stop>>\n{len(1)}", ""},
	{"and so may be missing", `{upper("a")}`, "unknown-function"},
	{"dividing by zero", "{1 % 0.2}", "division-by-zero"},
	{"inferred variables", "{$n} {$s}. {$b}\n<<set $n += 2>><<set $n *= 4>><<set $n %= 5>><<set $s to $s + \"x\">><<set $b to not $b>>\n{$n} {$s} {$b}", "0 . False|3 x True"},
	{"names from other files", "{$mood} {$rich}\n<<set $mood = .Sad>><<set $gold = 9>>\n<<jump Far>>\n-- sub/b.yarn --\n" +
		"title: Far\n---\n<<enum Mood>>\n<<case Glad = \"g\">>\n<<case Sad = \"s\">>\n<<endenum>>\n<<declare $gold = 1>>\n<<declare $rich = $gold > 5>>\n{$mood} {$rich}\n===",
		"g False|s True"},
	{"the schema's default comes first", "<<declare $a = 1>>\n{$a} {$b} {$c}\n-- replique.toml --\n[variables]\na = 2\nb = [1]\n[computed]\nc = \"$a > 1\"", "2 1 True"},

	{"commands", `<<declare $s = "b \"c d\"">>
<<go 1 "x \" y" "" a{1 + 1}b {true}>>
<<go {$s}>>
<<{$s}>>
<<iffy>>`, `>go,1,x " y,,a2b,True|>go,b,c d|>b,c d|>iffy`},
	{"waiting", "<<wait 2>>\n<<wait 0>>\n<<wait {1 / 2}>>\n<<wait here>>", "wait {2 true}|wait {0.5 true}|>wait,here"},

	{"a blank line parts groups", "-> a\n-> b\n\n-> c\n// not a comment\n-> d", "+a+b|+c+d"},
	{"and ends a block", "-> a <<if false>>\n    x\n\n    y\n-> b\n\tz\n\t\n\tw", "y|+b|z|w"},
	{"nested options", "-> a\n    -> b <<if false>>\n    -> Ida: c\n        x\n    y\n-> d\nz", "+a+d|-b+(Ida)c|x|y|z"},
	{"once", "<<once>>\na\n<<else>>\nb\n<<endonce>>\nc <<once>>\n-> d <<once>>\n    <<jump Start>>", "a|c|+d|b"},
	{"the least seen, then the most specific", "=> a\n=> b <<if true>>\n    x\n=> c <<if true and true>>\n=> d <<if false>>\n<<if visited_count(\"Start\") < 3>>\n<<jump Start>>\n<<endif>>", "c|b|x|a|c"},
	{"saliency first", "=> a <<once>>\n=> b\n=> c <<if true>>\n<<if not visited(\"Start\")>>\n<<jump Start>>\n<<endif>>\n-- replique.toml --\nyarn.saliency = \"first\"", "a|b"},
	{"saliency best", "=> a\n=> b <<if true>>\n=> c <<if true>>\n<<if not visited(\"Start\")>>\n<<jump Start>>\n<<endif>>\n-- replique.toml --\nyarn.saliency = \"best\"", "b|b"},
	{"a group over two files", `<<detour G>><<detour G>><<detour G>><<detour {"G"}>>
{has_any_content("G")} {has_any_content("G" + "")} {has_any_content("Start" + "")} {has_any_content("no" + "")} {visited_count("G")} {visited_count("G.b")}
===
title: G
when: once
---
a {visited("G")}
===
-- z.yarn --
title: G
subtitle: b
when: once if true
when: not visited("G.b")
---
b
===`, "b|a True|False False True False 4 1"},
	{"a jump leaves the detours", `<<detour A>>
never
===
title: A
---
{visited("Start")} {visited("A")}
<<jump B>>
===
title: B
tracking: never
---
{visited("Start")} {visited("A")}
<<if visited_count("A") < 2>>
<<jump A>>
<<endif>>
{visited("B")} {visited("B" + "")}`, "False False|True True|True True|True True|False False"},
	{"a jump to nowhere", "a\n<<jump Nowhere>>", "a|unknown-node"},
}

func TestScriptsPlayAsInYarn(t *testing.T) {
	for _, test := range plays {
		t.Run(test.name, func(t *testing.T) {
			files := project(test.script)
			story := newStory(t, files)
			if got := transcript(story.NewRunner("main.yarn", nil), "", func() {}); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
			story = newStory(t, files)
			got := transcript(story.NewRunner("main.yarn", nil), "", func() {
				save, err := story.Save()
				if err == nil {
					_, err = story.Load(save)
				}
				if err != nil {
					t.Fatal(err)
				}
			})
			if got != test.want {
				t.Errorf("saved at every stop:\ngot  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestOtherFilesAndSyntaxesReachANode(t *testing.T) {
	files := project("<<jump Far>>\n-- b.yarn --\ntitle: Near\n---\nnear\n===\ntitle: Far\n---\n<<declare $n = 2>>\n{len(1)}\n===\n" +
		"-- c.rep --\n:= start\n<=> main.yarn#Start\n[len(abc)] [$n]\n---")
	for _, test := range []struct{ file, node, want string }{
		{"main.yarn", "Near", "near"}, {"b.yarn", "", "near"}, {"b.yarn", "Start", "1"}, {"c.rep", "", "1|3 2"}, {"c.rep", "Near", "unknown-node"},
	} {
		if got := transcript(newStory(t, files).NewRunner(test.file, nil), test.node, func() {}); got != test.want {
			t.Errorf("%s#%s: got %s, want %s", test.file, test.node, got, test.want)
		}
	}
}

func TestTheGameIsAskedOnceForAForm(t *testing.T) {
	story := newStory(t, project(`[plural value={len(0)} one="% and %" other="more"/] {len(0)}`))
	if got := transcript(story.NewRunner("main.yarn", nil), "", func() {}); got != "1 and 1 2" {
		t.Error(got)
	}
}

func TestAGroupKeepsItsMemoryThroughAPatch(t *testing.T) {
	start := func(title string) string {
		return fmt.Sprintf("title: Start\n---\n<<detour %s>>\n{visited_count(%[1]q)}\n===\n", title)
	}
	member := func(title, when, text string) string {
		return fmt.Sprintf("title: %s\nwhen: %s\n---\n%s\n===\n", title, when, text)
	}
	const seen, unseen = "The tide is out, and the boats lie on their sides.\n<<give shell>>", "A gull has stolen the ferryman's lunch."
	story := newStory(t, project(strings.TrimSpace(start("Quay")+member("Quay", "once", seen))))
	transcript(story.NewRunner("main.yarn", nil), "", func() {})
	save, err := story.Save()
	if err != nil {
		t.Fatal(err)
	}
	for name, patched := range map[string]string{
		"a new node comes first":           start("Quay") + member("Quay", "once", unseen) + member("Quay", "once", seen),
		"a new node has the old condition": start("Quay") + member("Quay", "once if true", seen) + member("Quay", "once", unseen),
		"the words are all new":            start("Quay") + member("Quay", "once", "Low water.\n<<give shell>>") + member("Quay", "once if true", unseen),
		"the group has a new title":        start("Dock") + member("Dock", "once", seen) + member("Dock", "once", unseen),
	} {
		story = newStory(t, project(strings.TrimSpace(patched)))
		r := story.NewRunner("main.yarn", nil)
		if _, err := story.Load(save); err != nil {
			t.Fatal(err)
		}
		if got := transcript(r, "", func() {}) + "/" + transcript(r, "", func() {}); got != unseen+"|2/3" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, test := range plays {
		f.Add(string(project(test.script)["main.yarn"].Data), "title: Far\nwhen: $a\n---\n<<declare $a = true>>\n===\n")
	}
	f.Fuzz(func(t *testing.T, main, other string) {
		files := fstest.MapFS{"main.yarn": {Data: []byte(main)}, "sub/other.yarn": {Data: []byte(other)}}
		loaded, err := assets.Load(files, ".").Wait()
		if failure, failed := errors.AsType[*dialogue.Error](err); failed && len(failure.Diagnostics) == 0 {
			t.Fatal("an error with no place:", err)
		}
		if err == nil {
			transcript(runner.NewStory(loaded, &runner.StoryOptions{StepLimit: 2000}).NewRunner("main.yarn", nil), "", func() {})
		}
	})
}
