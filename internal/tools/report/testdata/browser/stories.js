// One story in every syntax, with text that reads otherwise than it is written.
export const bell = {
  "world.toml": "vars.coins = 12\n",
  "bell/replique.toml": "[variables]\nrung = false\n",
  "bell/dialogue.toml": '[[speakers]]\nname = "Keeper Ilse"\nid = "keeper"\n',
  "bell/main.rep": `:= start
Zoë: Somebody <b>stole</b> the clapper. #worried
Notice\\: the café isn’t open.
You have [$coins] coins in your purse.
-> Ask around
    -> Try the inn
        [let $asked = true]
        => inn.dialogue.md
    -> Try the tower [if $coins > 5]
        [let $asked = false]
        => tower.rumor
-> Go home
    Zoë: Sleep well — if you can…
---
`,
  "bell/inn.dialogue.md": `# Door

@keeper: Bread &amp; cheese is all
we have *left* tonight.

She turns the key ´Lock()´ twice over.

# Table

- ´asked?´ Bo: Who rang last? => [](#cellar)
- => [Leave quietly](#END)

# Cellar

@keeper: 今日は鐘が鳴らない。
`,
  "bell/tower.rumor": `$ cy = "Cyril"
label stairs:
    say cy "Mind the \\"loose\\" step."
    add "It wobbles."
    choice "Ring it anyway":
        $ rung = true
        call echo
        jump done
    choose
label echo:
    say "Nothing but a dull thud."
label done:
    if rung:
        say cy "That makes { coins + 1 } tries today."
`,
};

// A pool, a parameter, conditions in a line, and lines that only a later talk or an answer reaches.
export const inn = {
  "replique.toml": '[variables]\ngold = 3\n[computed]\nrich = "$gold > 3"\n',
  "main.rep": `:= start
Ida: Good [if visits() == 1]morning[else]day[/if], stranger
:> , and welcome.
[pick best from tavern]
[else]
    Ida: All quiet.
[let $gold += 1]
---
:= song
[storylet tavern once]
Ida: A song!
---
:= duel
[storylet tavern once if $rich]
[local $won = await fight()]
<=> toast(Bo) [if not $won]
---
:= toast($who)
Ida: To [$who]!
---
`,
};

// A file of so many rooms, each of which leads to the next two.
export function rooms(count) {
  const room = n => `:= n${n}\nAna: This is room ${n}, after n${n - 1}.\n`;
  const door = to => to < count ? `-> On to ${to}\n    => n${to}\n` : "";
  return Array.from({ length: count }, (_, n) => `${room(n)}${door(n + 1)}${door(n + 2)}---\n`).join("");
}
