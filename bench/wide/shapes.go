package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// traits say which features apply to a shape.
type traits uint8

const (
	playable traits = 1 << iota
	formattable
	plain = playable | formattable
)

// A shape writes a project of about n lines. Play starts in entry, which names Ada.
type shape struct {
	name, entry string
	has         traits
	write       func(n int) files
}

// files holds texts by path.
type files map[string]string

const mainRep = "main.rep"

var shapes = slices.Concat(projectShapes, featureShapes)

var projectShapes = []shape{
	{"ordinary", mainRep, plain, func(n int) files { return chapters(max(n/500, 1), func(int) string { return repeat(25, scene) }) }},
	{"hugenode", mainRep, plain, func(n int) files { return oneNode(repeat(n/14, sceneBody)) }},
	{"tinyfiles", mainRep, plain, func(n int) files { return chapters(n/5, func(int) string { return repeat(2, "Bo: %[3]s\n") }) }},
	{"tangle", mainRep, plain, func(n int) files { return oneNode(tangle(n / 10)) }},
	{"wide", mainRep, plain, func(n int) files { return oneNode(repeat(n/2, "-> %[3]s [if $gold != %[1]d]\n    Bo: %[4]s\n")) }},
	{"deep", mainRep, plain, func(n int) files { return oneNode(repeat(max(n/300, 1), tower(100))) }},
	{"longlines", mainRep, plain, func(n int) files {
		return oneNode(repeat(20, "Bo: %[3]s"+repeat(n/150+1, " <b>%[3]s</b> [abs($gold)] %[4]s")+"\n"))
	}},
	{"equal", mainRep, plain, func(n int) files { return oneNode(strings.Repeat("Bo: The lantern again.\n", n)) }},
	{"variables", mainRep, plain, func(n int) files {
		project := oneNode(repeat(n/2, "[let $v%[2]d = $v%[1]d + 1]\nBo: %[3]s [$v%[2]d]\n"))
		project["replique.toml"] = "[variables]\n" + repeat(n/2+1, "v%[1]d = 0\n")
		return project
	}},
	{"warnings", mainRep, plain, func(n int) files {
		project := chapters(max(n/500, 1), func(i int) string {
			return repeat(250, fmt.Sprint("Guest", i, "x%[1]d: %[3]s #mod%[1]d\n>> wave%[1]d()\n"))
		})
		project["replique.toml"] = "speakers = [" + repeat(200, `"Guest%[1]d", `) + "]\n[tags]\n" + repeat(50, "mood%[1]d = {}\n")
		return project
	}},
	{"errors", mainRep, 0, func(n int) files {
		return chapters(max(n/500, 1), func(int) string {
			return repeat(80, "Bo: <b>%[3]s\n[let $gold = = 1]\n=> scene%[1]d\n---\n:= scen%[2]d\n<=> missing%[1]d.rep\n")
		})
	}},
	{"markdown", "main.dialogue.md", playable, func(n int) files {
		return files{"main.dialogue.md": repeat(n/20, markdownScene) + "# S" + fmt.Sprint(n/20)}
	}},
	{"rumor", "main.rumor", playable, func(n int) files {
		return files{"main.rumor": "$ Ada = \"Ada\"\n$ gold = 0\n" + repeat(n/14, rumorScene)}
	}},
	{"phrases", mainRep, playable, func(n int) files {
		project := oneNode(repeat(n/2, "[phrase(p%[1]d, {actor: Smith, item: Chest})]\n"))
		project["all.phrases"] = "tail:$actor $is done.\n" + repeat(n/2, phrase)
		return project
	}},
}

// These are patterns for [repeat].
const (
	sceneBody = `Ada: %[3]s
Bo: %[4]s <b>Really</b>, [$gold] coins. #calm
%[5]s
[if $gold > %[1]d]
    Ada: Rich, then. %[4]s
[else]
    [let $gold += 1]
>> play("bell", %[1]d)
-> Ask. %[3]s
    Bo: Well. %[5]s
-> Leave. %[4]s [if $gold > 2]
    Ada: So. %[3]s
    [let $gold -= 1]
Bo: Anyway. %[5]s
`
	scene         = "=> s%[1]d\n---\n\n// A scene.\n:= s%[1]d\n" + sceneBody + "\n"
	markdownScene = "# S%[1]d\n\nAda: %[3]s\n\nBo: %[4]s **Really**, `\"Gold\"` coins. #calm\n\n`Play(\"bell\")`\n\n" +
		"- Ask. %[3]s\n\n  Bo: Well. %[5]s\n- `Rich?` Leave. %[4]s\n\n> `if` `Rich?`\n>\n> Ada: So. %[5]s\n\n=> [On](#s%[2]d)\n\n"
	rumorScene = `label s%[1]d:
    say Ada "%[3]s"
    add Ada "%[4]s Really, {gold} coins."
    if gold > %[1]d:
        say "%[5]s"
    else:
        $ gold += 1
    $ play("bell", %[1]d)
    choice "Ask. %[3]s":
        say Ada "Well. %[5]s"
    choice "Leave. %[4]s":
        $ gold -= 1
    choose

`
	phrase = "p%[1]d:$actor {pr$ies|force$s} $item open([$gold > %[1]d] with a crash|[$gold == 0 and true] softly|). %[3]s @tail\n"
)

const opening = ":= start\n[let $gold = 0]\nAda: Hello.\n"

func oneNode(body string) files { return files{mainRep: opening + body + "---\n"} }

// chapters returns files that each lead to the next, and may go back to the first.
func chapters(count int, body func(i int) string) files {
	project := files{mainRep: opening + "=> c0.rep\n---\n"}
	for i := range count {
		next := fmt.Sprintf("[if $gold < -9]\n    => main.rep\n=> c%d.rep\n", i+1)
		if i == count-1 {
			next = "=> END\n"
		}
		project[fmt.Sprintf("c%d.rep", i)] = ":= start\n" + body(i) + next + "---\n"
	}
	return project
}

// tangle returns nodes that each set a variable, and offer to go anywhere, or on.
func tangle(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "=> s%d\n---\n\n:= s%[1]d\n[let $seen%[1]d = true]\nBo: %s\n", i, sentence())
		fmt.Fprintf(&text, "-> Away. [if $gold == 0]\n    => s%d\n-> Back. [once]\n    => s%d\n-> On.\n", draws.IntN(count), draws.IntN(i+1))
	}
	return text.String()
}

// tower returns a pattern of choices, each inside the last.
func tower(depth int) (pattern string) {
	for i := range depth {
		pattern += strings.ReplaceAll(fmt.Sprintf("\t-> Stay %d. %%[3]s\n\t-> Down %[1]d. %%[4]s\n\t    Bo: Floor %[1]d. %%[5]s\n", i), "\t", strings.Repeat("    ", i))
	}
	return pattern
}

var (
	words = strings.Fields("the a harbour rope tide nobody sails keeps before winter old ferry we you never light café bread storm under paid letter north")
	// draws starts afresh for each project, which is thus the same in every run.
	draws *rand.Rand
)

// repeat fills a pattern in count times, with the count so far, the one after it, and three sentences.
func repeat(count int, pattern string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, pattern, i, i+1, sentence(), sentence(), sentence())
	}
	return text.String()
}

func sentence() string {
	text := "The lantern"
	for range 3 + draws.IntN(6) {
		text += " " + words[draws.IntN(len(words))]
	}
	return text + "."
}
