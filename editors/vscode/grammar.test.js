const assert = require("node:assert");
const fs = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");
const { grammars } = require("./package.json").contributes;

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async (scope) => require(grammars.find((grammar) => grammar.scopeName === scope).path),
});

// Each line gives, for some of its pieces, the start of the innermost scope. "source" is plain text.
const lines = {
  replique: [
    [":= café // a", { café: "entity.name.section", "// a": "comment" }],
    ["Old Zoé: #calm Hi <b k=1>[$n]</b> \\[x", { "Old Zoé": "entity.name.type", "#calm": "entity.other", Hi: "source", "<b": "entity.name.tag", $n: "variable", "\\[": "constant.character" }],
    ["At 12:30 see https://a.org//b now", { At: "source", "//b": "markup.underline", now: "source" }],
    ["#dim Note: run", { Note: "source" }],
    ['    -> Ask: why [once if f("]//") > 2] // c', { "->": "keyword", Ask: "source", "[once": "keyword", if: "keyword", '"]//"': "string", 2: "constant.numeric", "// c": "comment" }],
    ["[option weight 2 if Ida has Mana]", { weight: "keyword.control", has: "keyword.operator" }],
    [">> await row(true)", { await: "keyword", row: "entity.name.function", true: "constant.language" }],
    ["<=> pier.rep#end // c", { "pier.rep#end": "entity.name.section", "// c": "comment" }],
    [":= sell($item, $n = 2) /// c", { sell: "entity.name.section", $item: "variable", 2: "constant.numeric", "/// c": "comment.block" }],
    ["<=> shop.rep#sell($bag[0] % 2) [once per runner]", { "shop.rep#sell": "entity.name.section", $bag: "variable", "%": "keyword.operator", "per runner": "keyword.control" }],
    ["=> [$to] [if $a]", { $to: "variable", "[if": "keyword.control" }],
    ["[if $a]Note: one[else]two[/if] [$b[0]] end [nowait]", { Note: "source", "[else": "keyword", two: "source", "[/if": "keyword", end: "source", "[nowait": "keyword" }],
    ["[if $a] // c: d", { "[if": "keyword", "// c: d": "comment" }],
    ["-> Sell//buy [for $x in [a, b] if $c]", { "//": "source", "[for": "keyword", in: "keyword", if: "keyword", $c: "variable" }],
    ["-> Wait [timeout 5]// c", { "[timeout": "keyword", "// c": "comment" }],
    [":> more: words", { ":>": "keyword", more: "source" }],
    ["[storylet inn once weight 2]", { "[storylet": "keyword", inn: "string", once: "keyword" }],
    ["[pick fresh from inn]", { fresh: "keyword", from: "keyword" }],
    ["[local $n = await ask({a: 1})]", { "[local": "keyword", await: "keyword", ask: "entity.name.function" }],
    ["[pause(1)] [clear == $sky]", { pause: "entity.name.function", clear: "string" }],
    ["Thanks :D 50//50 #calm//c", { Thanks: "source", "//": "source", "#calm": "entity.other", "//c": "comment" }],
    ["Done.//c", { "//c": "comment" }],
    ["// Ida: c", { "// Ida: c": "comment" }],
    ["->Go", { "->": "invalid" }],
    ["Unclosed [$n", { $n: "variable" }],
    ["--- // c", { "---": "keyword" }],
  ],
  rumor: [['say ida "Hi {n} #1" # c', { say: "keyword", "#1": "string", "# c": "comment", ida: "variable" }]],
  phrases: [["open:$actor ([$n > 1]twice|once) @peek", { open: "entity.name.section", $actor: "variable", 1: "constant.numeric", "@peek": "entity" }]],
};

for (const [language, cases] of Object.entries(lines)) {
  test(language, async () => {
    const grammar = await registry.loadGrammar(`source.${language}`);
    for (const [line, pieces] of cases) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, textmate.INITIAL);
      assert.equal(ruleStack.depth, 1, `${line} leaks into the next line`);
      for (const [piece, want] of Object.entries(pieces)) {
        const start = line.indexOf(piece);
        const got = tokens.find((token) => token.startIndex <= start && start + piece.length <= token.endIndex)?.scopes.at(-1);
        assert.ok(got?.startsWith(want), `in ${line}, ${piece} is ${got}, not ${want}`);
      }
    }
  });
}
