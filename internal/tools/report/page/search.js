
// The search, and its list of matches. The list stays while the panel below it changes.

const search = byId("search"), results = byId("results"), matchList = byId("matches");
let matches = [], sought = "", chosen = -1, firstListed = 0;

// Makes equal what a person would type alike: case, accents, quotes, dashes and spacing.
const fold = text => text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad\u200b-\u200f\u2060]/g, "").toLowerCase()
  .replace(/[‘’‚‛ʼ′]/g, "'").replace(/[“”„‟«»]/g, '"').replace(/[\u2010-\u2015−-]+/g, "-").replace(/ς/g, "σ").replace(/\s+/g, " ");

function findNames() {
  const named = [];
  const consider = (place, text, ...names) => {
    const folded = names.map(fold);
    if (folded.some(name => name.includes(sought))) named.push({ ...place, text, exact: folded.includes(sought) });
  };
  for (const node of story.nodes) consider({ node }, node.title, node.title, node.name, node.entry ? node.path : "");
  for (const variable of variables.values()) consider({ variable }, `$${variable.name}`, `$${variable.name}`, variable.name);
  const addressed = !named.some(match => match.exact) && locate(search.value.trim());
  if (addressed) named.push({ ...addressed, text: addressed.row ? wordsOf(addressed.row) : addressOf(addressed), exact: true });
  return named.sort((a, b) => b.exact - a.exact);
}

const readingsOf = speech => speech.readings ?? [speech.parts];

// Each row keeps the texts that it can be found by: what the player reads, then the source.
function indexLines() {
  for (const node of story.nodes) {
    let before = [], first;
    for (const row of node.rows) {
      first = row.continues ? first : row;
      first.texts ??= [];
      for (const speech of row.says ?? []) {
        if (!speech.adds) before = [];
        const texts = readingsOf(speech).map(parts => parts.join(""));
        for (const text of texts) first.texts.push({ text, folded: fold(text), before });
        before = (before.length ? before : [""]).flatMap(start => texts.map(text => `${start.slice(-200)} ${text.trim()}`)).slice(0, 16);
      }
      const text = sourceOf(row).trim();
      first.texts.push({ text, folded: fold(text), isHeading: row.runs?.[0].ink === "heading" });
    }
  }
}
let indexed = false;

// A line that adds to the one before is also found by words that run from that one into it.
function holdsSought({ text, folded, before = [] }) {
  const runsInto = start => [" ", ""].some(gap => fold(start + gap + text).includes(sought)) && !fold(start).includes(sought);
  return folded.includes(sought) || before.some(runsInto);
}

function findLines(named) {
  if (!indexed) indexLines();
  indexed = true;
  const listed = new Set(named.map(match => match.node)), found = [];
  for (const node of story.nodes) {
    for (const row of node.rows) {
      const match = row.texts?.find(holdsSought);
      if (match && !(match.isHeading && row === node.rows.find(row => row.texts?.[0].isHeading) && listed.has(node))) {
        found.push({ node, row, text: match.text });
      }
    }
  }
  return found;
}

// Returns how much of the sought text a line's own words explain, if its inserted
// values stand for the rest. With the words "you have " and " coins left.", that
// is 11 characters of "have 12 coins": it starts in the first and ends in the second.
function explained(words) {
  const overlap = (left, right) => {
    let length = Math.min(left.length, right.length);
    while (length > 0 && !left.endsWith(right.slice(0, length))) length--;
    return length;
  };
  let best = 0;
  for (let first = 0; first + 1 < words.length; first++) {
    let at = overlap(words[first], sought), total = at;
    for (const next of words.slice(first + 1)) {
      const found = sought.indexOf(next, at);
      if (found < 0) {
        total += overlap(sought.slice(at), next);
        break;
      }
      at = found + next.length;
      total += next.length;
    }
    best = Math.max(best, total);
  }
  return best;
}

// A tester reports "You have 12 coins", and the script says "You have [$gold] coins".
function findFilledIn() {
  const found = [];
  for (const node of story.nodes) {
    for (const row of node.rows) {
      for (const parts of (row.says ?? []).flatMap(readingsOf)) {
        if (parts.length === 1) continue;
        parts.words ??= parts.filter((_, i) => i % 2 === 0).map(fold);
        const length = explained(parts.words), enough = Math.min(sought.length / 2, parts.words.join("").length - 1);
        if (length < Math.max(enough, 4)) continue;
        found.push({ node, row, text: parts.join(""), length });
        break;
      }
    }
  }
  return found.sort((a, b) => b.length - a.length);
}

// Returns the text with the sought part marked, and a long beginning cut.
function marked(text) {
  const at = fold(text).indexOf(sought);
  if (at < 0) return [text];
  // Folding changes lengths, so the place in the text is found by halving.
  const unfolded = length => {
    let low = 0, high = text.length;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (fold(text.slice(0, middle)).length <= length) low = middle;
      else high = middle - 1;
    }
    return low;
  };
  const start = unfolded(at), end = unfolded(at + sought.length), before = text.slice(0, start);
  return [before.length > 60 ? `…${[...before].slice(-40).join("")}` : before, make("mark", "", text.slice(start, end)), text.slice(end)];
}

function drawMatch(match, index) {
  const kind = match.variable ? "variable" : match.row ? match.node.title : "node";
  const row = button("entry-row", () => {
    choose(index);
    focusPanel();
  }, make("span", "where", match.variable ? kind : `${kind} · ${addressOf(match)}`), make("span", "what", marked(match.text)));
  row.tabIndex = index === firstListed ? 0 : -1;
  return match.element = row;
}

// Draws the page of matches that holds one.
function listMatches(index) {
  firstListed = index - index % shownAtOnce;
  const next = firstListed + shownAtOnce;
  const turn = (to, text) => Object.assign(button("more", () => chooseAndFocus(to), text), { tabIndex: -1 });
  matchList.replaceChildren();
  fill(matchList, [
    firstListed > 0 && turn(firstListed - 1, "Earlier matches"),
    ...matches.slice(firstListed, next).map((match, i) => drawMatch(match, firstListed + i)),
    next < matches.length && turn(next, `Later matches (${number(matches.length - next)} left)`),
  ]).scrollTop = 0;
}

function choose(index) {
  chosen = (index + matches.length) % matches.length;
  const match = matches[chosen];
  if (!match.element?.isConnected) listMatches(chosen);
  for (const row of matchList.querySelectorAll(".entry-row")) {
    row.setAttribute("aria-current", row === match.element);
    row.tabIndex = row === match.element ? 0 : -1;
  }
  byId("tally").textContent = `Match ${number(chosen + 1)} of ${number(matches.length)}`;
  results.classList.add("chosen");
  match.element.scrollIntoView({ block: "nearest" });
  goTo(match);
}

function chooseAndFocus(index) {
  choose(index);
  matches[chosen].element.focus();
}

function find() {
  sought = fold(search.value).trim();
  const named = sought ? findNames() : [];
  matches = sought ? named.concat(findLines(named)) : [];
  const guessing = sought !== "" && matches.length === 0;
  if (guessing) matches = findFilledIn();
  chosen = -1;
  const total = `${number(matches.length)} ${matches.length === 1 ? "match" : "matches"}${guessing ? ", with values filled in" : ""}`;
  byId("tally").textContent = matches.length ? `${total}. Enter goes to the next.` : "Nothing in the story says that.";
  results.hidden = sought === "";
  results.classList.remove("chosen");
  listMatches(0);
  lightMatches(new Set(matches.map(match => match.node)));
}

search.addEventListener("input", find);
search.addEventListener("keydown", event => {
  if (event.isComposing || !isPlainKey(event)) return;
  if (event.key === "Escape") {
    search.value = "";
    find();
    focusPanel();
  } else if (event.key === "Enter" && matches.length > 0) {
    choose(event.shiftKey ? Math.max(chosen, 0) - 1 : chosen + 1);
  } else if (event.key === "ArrowDown" && matches.length > 0) {
    chooseAndFocus(Math.max(chosen, 0));
  } else {
    return;
  }
  event.preventDefault();
});
matchList.addEventListener("keydown", event => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !isPlainKey(event)) return;
  event.preventDefault();
  chooseAndFocus(Math.max(chosen, 0) + step);
});
