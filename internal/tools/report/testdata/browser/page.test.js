// Each test runs in each browser. `go test` in the report's folder starts them.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, test } from "node:test";
import { Folder, launch, Tab } from "./browsers.js";
import { bell, inn, rooms } from "./stories.js";

const inBell = { args: ["--world", "world.toml", "bell"] };

// Plays every path, and returns each line and choice as a player reads it.
function spokenIn(folder, picks = [], spoken = new Set()) {
  const output = folder.replique("play", "--json", "--world", "world.toml", ...picks.flatMap(pick => ["--choose", `${pick}`]), "bell/main.rep");
  const events = output.trim().split("\n").map(line => JSON.parse(line));
  for (const said of events.flatMap(event => event.event === "line" ? event : event.choices ?? [])) {
    spoken.add((said.speaker && !said.append ? `${said.speaker}: ${said.text}` : said.text).trim());
  }
  for (const [i] of (events.at(-1).choices ?? []).entries()) spokenIn(folder, [...picks, i + 1], spoken);
  return spoken;
}

for (const name of ["Chromium", "Firefox"]) describe(name, () => {
  let browser;
  before(async () => { browser = await launch(name); });
  after(() => browser?.close());
  const open = (t, files, options) => Tab.open(t, browser, new Folder(t, files), options);

  test("by keyboard alone, every line is found by its spoken words, and its route replays", async t => {
    const folder = new Folder(t, bell), spoken = spokenIn(folder), tab = await Tab.open(t, browser, folder, inBell);
    assert.equal(spoken.size, 19);
    for (const words of spoken) {
      await tab.search(words);
      await tab.press("Enter");
      assert.match((await tab.texts("#tally"))[0], /^Match 1 of/, words);
      await tab.tabTo("#matches [aria-current=true]", 1);
      await tab.press("Enter");
      await tab.tabTo(".copy", 4);
      await tab.press("Enter");
      const command = await tab.page.evaluate("getSelection().toString()");
      assert.match(command, /^replique play .* bell\/main\.rep$/);
      // Play ends on the line, or on the group that offers it. A speech that a command cuts ends on its first half.
      const ending = folder.paste(command).trim().split("\n").slice(-2).join("\n"), expected = words === "twice over." ? "She turns the key" : words;
      assert.ok(ending.includes(expected), `${command} ends on ${ending}, not on ${words}`);
    }
  });

  test("a search takes what people type, and the source too", async t => {
    const tab = await open(t, bell, inBell);
    for (const [typed, where] of Object.entries({
      "STOLE  the clapper": "main.rep:2", "<b>stole": "main.rep:2", "notice: the cafe isn't": "main.rep:3", "well - if you can...": "main.rep:13",
      "bread & cheese is all we have left": "inn.dialogue.md:3", "&amp;": "inn.dialogue.md:3", "*left*": "inn.dialogue.md:3",
      "key twice": "inn.dialogue.md:6", "step. it wobbles": "tower.rumor:4", "have 999 coins": "main.rep:4", "tower.rumor:11": "tower.rumor:11",
    })) {
      await tab.search(typed);
      assert.deepEqual((await tab.texts("#matches .where")).map(text => text.split(" · ")[1]), [where], typed);
    }
    await tab.search("you have no business here");
    await tab.shows("#tally", "Nothing in the story");
  });

  test("a route lists its choices and conditions, is lit, and can be followed by keyboard", async t => {
    const tab = await open(t, bell, { ...inBell, hash: "#tower.rumor:14" });
    assert.deepEqual(await tab.texts(".route li"), [
      "Start at main.rep#start", "Pick 1: Ask around", "if $coins > 5", "Pick 2: Try the tower", "→ tower.rumor", "→ stairs",
      "Pick 1: Ring it anyway", "⇄ echo", "Back in stairs", "→ done", "if rung",
    ]);
    assert.deepEqual(await tab.texts(".card.on-route b"), ["start", "tower.rumor", "stairs", "echo", "done"]);
    await tab.sees(`document.querySelectorAll(".wire.on-route:not(.stub)").length === 4`);
    await tab.seesInside(".route", "#panel");
    await tab.search("tries today");
    await tab.press("ArrowDown", "Enter");
    await tab.tabTo(".route a.choice", 6);
    await tab.seesInside(".card.on-route.entry", "#view");
    await tab.press("Enter");
    await tab.shows(".marked", "Ask around");
    await tab.press("ArrowUp");
    await tab.shows(".marked", "in your purse");
    await tab.tabTo(".marked .variable", 1);
    await tab.press("Enter");
    await tab.shows("#panel h2", "$coins");
    await tab.shows("#sets", "No script sets it");
    assert.deepEqual(await tab.texts("#reads a .where"), ["start · main.rep:4", "start · main.rep:9", "done · tower.rumor:14"]);
    await tab.search("$asked");
    await tab.press("Enter");
    assert.deepEqual(await tab.texts("#sets a .what"), ["[let $asked = true]", "[let $asked = false]"]);
    assert.deepEqual(await tab.texts("#reads a .where"), ["Table · inn.dialogue.md:10"]);
  });

  test("a route passes through a pool and into later talks, and each branch of a line is found", async t => {
    const folder = new Folder(t, inn), tab = await Tab.open(t, browser, folder);
    for (const [words, ending] of [["good morning, stranger", "stranger"], ["day, stranger, and welcome", "welcome."], ["all quiet", "All quiet."], ["to [$who]", "To Bo!"]]) {
      await tab.search(words);
      await tab.press("Enter");
      assert.ok(folder.paste((await tab.texts(".replay"))[0]).trim().endsWith(ending), words);
    }
    assert.deepEqual((await tab.texts(".route li")).slice(-7), [
      "Play to the end, and start again at main.rep#start", "⇄ tavern", "once if $rich", "⇄ duel", "Given that fight() answers false", "if not $won", "⇄ toast",
    ]);
    await tab.sees(`document.querySelector(".card.pool.on-route")`);
    await tab.page.click(".card.pool");
    assert.deepEqual(await tab.texts("#panel .what"), ["song", "duel"]);
    await tab.search("$gold");
    await tab.press("Enter");
    await tab.shows("#panel", "Goes into $rich");
  });

  test("a route through draws and open questions replays, in a folder with no replique.toml", async t => {
    const folder = new Folder(t, {
      "it's $(touch leak)/-a b.rep": ":= start\n[pick random]\n    One.\n    Two.\n[if gold() > 500]\n    [phrase(\"hail\")]\n---\n",
      "it's $(touch leak)/other.rep": ":= start\n[if gold() > 5]\n    Rich.\n---\n",
      "it's $(touch leak)/words.phrases": "hail:Hail, $king.\n",
    });
    const tab = await Tab.open(t, browser, folder, { args: ["it's $(touch leak)"] });
    for (const [words, ending] of [["two.", "Two."], ['phrase("hail")', "Hail, the king."]]) {
      await tab.search(words);
      await tab.press("Enter");
      assert.equal(folder.paste((await tab.texts(".replay"))[0]).trim().split("\n").at(-1), ending);
    }
    await tab.shows(".route", "Given that gold() is 501");
    assert.ok(!fs.existsSync(`${folder.path}/leak`));
  });

  test("a line behind a broken file is not called unreached", async t => {
    const tab = await open(t, {
      "main.rep": ":= start\n[1 +]\n=> other.rep#hall\n---\n",
      "other.rep": ":= start\nHi.\n---\n:= hall\nEcho.\n---\n:= attic\nDust.\n---\n",
    }, { hash: "#other.rep:5" });
    await tab.shows(".route", "a file that has errors");
    await tab.page.click("#tab-unreached");
    assert.deepEqual(await tab.texts("#panel .what"), ["Dust."]);
  });

  test("Enter goes through every match, an exact name first, and the list keeps its place", async t => {
    const tab = await open(t, { "main.rep": rooms(230) });
    await tab.search("n7");
    const listed = await tab.texts("#matches .where"), visited = [];
    assert.equal(listed[0], "node · main.rep#n7");
    for (const _ of listed) {
      await tab.press("Enter");
      visited.push(await tab.page.evaluate("location.hash.slice(1)"));
    }
    assert.deepEqual(visited, listed.map(text => text.split(" · ")[1]));
    await tab.seesInside("#matches [aria-current=true]", "#matches");
    const top = await tab.page.evaluate("matchList.scrollTop");
    await tab.page.click("#panel a.jump");
    await tab.shows("#panel h2", "n81");
    await tab.sees(`${top} > 0 && matchList.scrollTop === ${top}`);

    await tab.search("this is room");
    await tab.page.keyboard.down("Shift");
    await tab.press("Enter");
    await tab.page.keyboard.up("Shift");
    await tab.shows("#tally", "Match 230 of 230");
    await tab.shows(".route h3", "115 choices");
    await tab.page.click(".route li button");
    assert.equal((await tab.texts(".route li.choice")).length, 115);
  });

  test("addresses are taken as printed, a stale one is named, and Back goes back", async t => {
    const tab = await open(t, { "main.rep": rooms(90), "é 100%.rep": ":= a\nHi.\n---\n" });
    await tab.page.click("#panel a.jump");
    await tab.shows("#panel h2", "n1");
    await tab.page.evaluate("history.back()");
    await tab.shows("#panel h2", "n0");
    for (const [address, heading] of [
      ["main.rep#n77", "n77"], ["main.rep#gone", "No such place"], ["main.rep%23n8", "n8"], ["main.rep:9999", "No such place"],
      ["é 100%25.rep#a", "a"], ["%", "No such place"], ["main.rep", "n0"],
    ]) {
      await tab.page.evaluate(address => { location.hash = address; }, address);
      await tab.sees(`document.querySelector("#panel h2").textContent === ${JSON.stringify(heading)}`);
    }
  });

  test("a nested choice is on a card and a wire, and a scene that runs on links onward", async t => {
    const tab = await open(t, bell, { ...inBell, hash: "#inn.dialogue.md#door" });
    assert.ok((await tab.texts(".card .choice")).includes("◇ Ask around"));
    assert.ok((await tab.texts(".label")).some(text => /Ask around.*Try the inn/.test(text)));
    await tab.page.click(".onward");
    await tab.shows("#panel h2", "Table");
  });

  test("the keys and the mouse move the graph of a fresh page", async t => {
    const tab = await open(t, { "main.rep": rooms(120) });
    await tab.sees(`camera.scale >= readableScale`);
    await tab.seesInside(".card.selected", "#view");
    await tab.page.evaluate("window.was = { ...camera }");
    await tab.press("ArrowRight", "ArrowDown");
    await tab.sees("camera.x === was.x - 80 && camera.y === was.y - 80");
    await tab.page.mouse.move(20, 300);
    await tab.page.mouse.down();
    await tab.page.mouse.move(100, 380, { steps: 4 });
    await tab.page.mouse.up();
    await tab.sees("Math.round(camera.x - was.x) === 0 && Math.round(camera.y - was.y) === 0");
    await tab.press("+");
    await tab.sees("camera.scale > was.scale");
    await tab.press("-", "-", "-");
    await tab.sees(`camera.scale < readableScale && [...document.querySelectorAll(".label")].every(label => label.innerText !== "")`);
    await tab.press("0");
    await tab.seesInside(".file", "#view");
  });

  test("at 390 pixels the tabs and the selected card stay in sight", async t => {
    const tab = await open(t, { "main.rep": rooms(120) }, { hash: "#main.rep#n77" });
    await tab.page.setViewport({ width: 390, height: 700 });
    await tab.seesInside(".card.selected", "#view");
    await tab.search("room 5,");
    await tab.press("Enter");
    await tab.seesInside(".marked", "#panel");
    await tab.tabTo("#tab-node", 2);
    for (const name of ["problems", "unreached", "variables", "speakers"]) {
      await tab.press("ArrowRight");
      await tab.seesInside(`#tab-${name}[aria-selected=true]`, "body");
    }
  });

  test("line numbers have a contrast of 4.5 to 1", async t => {
    const tab = await open(t, bell, { ...inBell, hash: "#main.rep:2" });
    const style = (selector, property) => tab.page.$eval(selector, (element, property) => getComputedStyle(element)[property], property);
    const linear = level => level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
    const luminance = colour => [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => sum + weight * linear(colour.match(/\d+/g)[i] / 255), 0.05);
    assert.equal(await style(".number", "opacity"), "1");
    for (const ground of ["aside", ".marked"]) {
      const ratio = luminance(await style(ground, "backgroundColor")) / luminance(await style(".number", "color"));
      assert.ok(Math.max(ratio, 1 / ratio) >= 4.5, `${ratio} on ${ground}`);
    }
  });

  test("a script's text stays text", async t => {
    const markup = "</script><!--<script><u id=leak>x</u>", escaped = markup.replaceAll("<", "\\<");
    const tab = await open(t, {
      "<u>/a&<u>.dialogue.md": `---\n${markup}\n---\n# ${escaped}\n\n"<u>": a ${markup}\n\n- ´${markup}?´ b ${escaped}\n\n  Picked.\n\n| ${markup} |\n|---|\n\n´´´mermaid\n${markup}\n´´´\n`,
      "<u>/b.dialogue.md": "=> [c](#\\<u\\>)\n",
    }, { args: ["<u>"], hash: "#<u>" });
    const isClean = () => tab.sees(`document.querySelector("u") === null && document.scripts.length === 2`);
    await tab.shows("h1", "<u>");
    await tab.shows("#panel", "has no <u>");
    await isClean();
    await tab.search("picked");
    await tab.press("Enter");
    for (const selector of [".route li.choice", ".route li.logic", "figure pre", "figure th"]) await tab.shows(selector, markup);
    await tab.search("<u");
    await isClean();
    for (const name of ["unreached", "variables", "speakers", "problems"]) {
      await tab.page.click(`#tab-${name}`);
      await isClean();
    }
    await tab.shows("#panel", "DLG2009");
  });

  test("diagrams are drawn by the given script", async t => {
    const tab = await open(t, {
      "a.dialogue.md": "´´´mermaid\ngood\n´´´\n\n´´´mermaid\nbad\n´´´\n",
      "mock.js": `// </script> <!-- é\r\nwindow.mermaid = {
        initialize(options) { this.level = options.securityLevel; },
        async render(id, text) {
          if (text === "bad") throw new Error("no such diagram");
          return { svg: "<svg><text>" + this.level + " " + text + "</text></svg>" };
        },
      };`,
    }, { args: ["--mermaid", "mock.js"] });
    await tab.sees(`document.querySelector(".diagram")?.shadowRoot.querySelector("svg text").textContent === "strict good"`);
    await tab.shows("figure .note", "no such diagram");
  });
});
