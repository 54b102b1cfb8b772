package main

import "fmt"

// featureShapes are projects that each lean on a few features of the language.
var featureShapes = []shape{
	{"forks", mainRep, plain, func(n int) files { return oneNode(repeat(n/10, forkScene)) }},
	{"params", mainRep, plain, func(n int) files {
		project := oneNode(repeat(n/8, "<=> sell%[1]d(rope, %[1]d)\n<=> [\"sell\" + \"%[1]d\"](lamp)\n"))
		project[mainRep] += repeat(n/8, sellNode)
		return project
	}},
	// The list and the dict grow with the project, and each is looped over a few times.
	{"lists", mainRep, plain, func(n int) files {
		return oneNode("[let $bag = []]\n[let $stock = {}]\n" + repeat(n/10, listScene) + repeat(3, listLoops))
	}},
	{"computed", mainRep, plain, func(n int) files {
		project := oneNode(repeat(n/3, "[let $quest%[1]d = asked]\n[if $rich%[1]d]\n    Bo: %[3]s [$quest%[1]d]\n"))
		project["replique.toml"] = "[computed]\n" + repeat(n/3, "rich%[1]d = \"$gold <= %[1]d\"\n") +
			"[enums]\n" + repeat(n/3, "quest%[1]d = [\"unasked\", \"asked\", \"done\"]\n")
		return project
	}},
	// A pick tests its whole pool, so the number of picks stays the same.
	{"storylets", mainRep, plain, func(n int) files {
		project := oneNode(repeat(20, "[pick fresh from tavern]\n[pick shuffle from tavern per runner]\nAda: %[3]s [storylets(tavern)]\n"))
		project["tavern.rep"] = repeat(n/5, "\n:= tale%[1]d\n[storylet tavern once if $gold <= %[1]d and $gold >= 0]\nBo: %[3]s\n---\n")[1:]
		return project
	}},
	{"own", mainRep, plain, func(n int) files { return oneNode(repeat(n/6, ownScene)) }},
	{"terms", mainRep, plain, func(n int) files {
		return oneNode(repeat(n/2, "[let $item = \"rope %[1]d\"]\nBo: %[3]s [$item], [plural($gold, {one: coin, other: coins})].\n"))
	}},
	{"yarn", "main.yarn", playable, func(n int) files {
		return files{"main.yarn": "title: Start\n---\n<<declare $gold = 0>>\n<<jump s0>>\n===\n" + repeat(n/18, yarnScene) + fmt.Sprintf("title: s%d\n---\nAda: Bye.\n===\n", n/18)}
	}},
}

// These are patterns for [repeat].
const (
	forkScene = `Ada: %[3]s [if $gold %% 3 == 0]Morning[elif $gold < %[1]d]Day[else]<b>Evening</b>[/if], [$gold].
:> %[4]s
Bo: %[5]s [nowait] [if $gold >= 0]
Bo: First time. %[3]s [once]
>> play("bell", %[1]d) [if $gold %% 2 == 0]
[pause 1]
-> Wait. %[4]s [timeout 5]
-> Go. %[5]s
[clear]
[let $gold += 1]
`
	sellNode = `
:= sell%[1]d($item, $price = 5)
[local $total = $price * 2]
Bo: %[3]s [$total] for the [$item].
---
`
	listScene = `[let $bag += "rope %[1]d"]
[let $stock["rope %[1]d"] = %[1]d]
Bo: %[3]s [$bag[-1]], [len($bag)].
[if [rope, lamp] has lamp]
    Ada: %[4]s [$stock[$bag[-1]]]
[local $few = [a, b, c] - b]
[for $item in $few]
    Bo: %[5]s [$item]
Ada: %[3]s [join($few, ", ", " and ")]
Bo: %[4]s
`
	listLoops = `[for $item in $bag]
    Bo: %[3]s [$item]
-> Sell the [$item] [for $item in keys($stock) if $stock[$item] > 0]
    [let $bag -= $item]
-> Leave. %[4]s
`
	ownScene = `Bo: %[3]s [once per runner]
[pick cycle per runner]
    Ada: %[4]s
    Ada: %[5]s
[let $won = await ask("Ready?")]
Bo: %[4]s [$won]
`
	yarnScene = `title: s%[1]d
---
Ada: %[3]s
Bo: %[4]s [b]Really[/b], {$gold} coins. #calm
<<if $gold > %[1]d>>
    Ada: Rich, then. %[4]s
<<else>>
    <<set $gold += 1>>
<<endif>>
<<play bell %[1]d>>
-> Ask. %[3]s
    Bo: Well. %[5]s
-> Leave. %[4]s <<if $gold > 2>>
    <<set $gold -= 1>>
=> Bo: Anyway. %[5]s
=> Bo: Still. %[3]s <<once>>
<<jump s%[2]d>>
===
`
)
