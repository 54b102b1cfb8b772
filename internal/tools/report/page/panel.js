
// The side panel, the search, and the start.

const panel = byId("panel"), search = byId("search");
const unreached = story.nodes.flatMap(node => node.unreached.map(row => ({ node, row })));
const totalWords = story.speakers.reduce((sum, speaker) => sum + speaker.words, 0);
const shownAtOnce = 200;
let selected, found = [];

const hashOf = node => `#${encodeURIComponent(node.address)}`;
const empty = text => make("p", "empty", text);

function entry(node, line, where, ...content) {
  const element = button("entry-row", () => goTo(node, line), make("span", "where", where), make("span", "what", content));
  element.disabled = !node;
  return element;
}

// A long list grows on request, so that the page stays quick.
function paged(items, draw, from = 0) {
  const to = from + shownAtOnce;
  const more = items.length > to && button("more", () => more.replaceWith(...paged(items, draw, to)), `Show more (${number(items.length - to)} left)`);
  return [...items.slice(from, to).map(draw), more].filter(Boolean);
}

const lineEntry = ({ node, row }) => entry(node, row?.line, `${node.title} · ${node.path}${row ? `:${row.line}` : ""}`, row ? textOf(row).trim() : node.title);

function nodeTab(line) {
  const sources = [...selected.sources].map(node => Object.assign(make("a", "chip", node.title), { href: hashOf(node) }));
  return [
    make("h2", "", selected.title),
    make("p", "where", `${selected.address.replace(/#$/, "")} · ${count(selected.words, "word")}`),
    listing(selected, line),
    sources.length > 0 && make("div", "sources", make("h3", "", "Reached from"), sources),
  ];
}

function problemsTab() {
  const weight = { error: 0, warning: 1, info: 2 };
  const problems = story.problems.slice().sort((a, b) => weight[a.severity] - weight[b.severity]);
  if (problems.length === 0) return [empty("No problem was found.")];
  return paged(problems, problem => entry(story.nodes[problem.node], problem.line, `${problem.file}:${problem.line}`,
    make("span", `badge ${problem.severity}`, problem.code), problem.message));
}

function unreachedTab() {
  if (story.caveats.length + unreached.length === 0) return [empty("Every line and every choice is shown on some path.")];
  return [...story.caveats.map(caveat => make("p", "note info caveat", caveat)), ...paged(unreached, lineEntry)];
}

function speakersTab() {
  const cells = (tag, ...texts) => make("tr", "", texts.map(text => make(tag, "", text)));
  const rows = story.speakers.map(speaker => {
    const bar = make("span", "bar");
    bar.style.width = `${100 * speaker.words / story.speakers[0].words || 0}%`;
    return cells("td", [speaker.name || make("i", "", speaker.choices ? "Choices" : "Narration"), bar], number(speaker.lines), number(speaker.words));
  });
  const lines = story.speakers.reduce((sum, speaker) => sum + speaker.lines, 0);
  return [make("table", "speakers", cells("th", "Speaker", "Lines", "Words"), rows, cells("th", "Total", number(lines), number(totalWords)))];
}

const tabs = {
  node: { title: "Node", content: nodeTab },
  problems: { title: "Problems", content: problemsTab, total: story.problems.length },
  unreached: { title: "Unreached", content: unreachedTab, total: unreached.length },
  speakers: { title: "Speakers", content: speakersTab },
  found: { title: "Found", content: () => found.length ? paged(found, lineEntry) : [empty("Nothing in the story says that.")] },
};

function showTab(name, line) {
  for (const [key, tab] of Object.entries(tabs)) tab.button.setAttribute("aria-pressed", key === name);
  panel.replaceChildren();
  fill(panel, tabs[name].content(line)).scrollTop = 0;
  panel.querySelector(".marked")?.scrollIntoView({ block: "center" });
}

function select(node, line) {
  selected = node;
  highlight(node);
  showTab("node", line);
}

function openNode(node, line) {
  if (location.hash !== hashOf(node)) history.pushState(null, "", hashOf(node));
  select(node, line);
}

function goTo(node, line) {
  openNode(node, line);
  reveal(node);
}

// Letter case and accents make no difference to a search.
const fold = text => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function find() {
  const sought = fold(search.value.trim());
  found = [];
  for (const node of story.nodes) {
    const rows = sought ? node.rows.filter(row => (row.folded ??= fold(textOf(row))).includes(sought)) : [];
    const named = sought !== "" && fold(`${node.title}\n${node.name}\n${node.entry ? node.path : ""}`).includes(sought);
    if (named && rows.length === 0) found.push({ node, named });
    for (const row of rows) found.push({ node, row, named: named && row === rows[0] });
    node.card.classList.toggle("found", named || rows.length > 0);
  }
  found.sort((a, b) => b.named - a.named);
  world.classList.toggle("searching", sought !== "");
  tabs.found.button.hidden = sought === "";
  tabs.found.button.replaceChildren("Found", make("span", "total", number(found.length)));
  showTab(sought ? "found" : "node");
}

function followAddress() {
  const node = story.nodes.find(node => hashOf(node) === location.hash);
  if (node) {
    select(node);
    reveal(node);
  }
}

function start() {
  byId("totals").textContent = [count(story.files.length, "file"), count(story.nodes.length, "node"), count(totalWords, "word")].join(" · ");
  for (const [name, tab] of Object.entries(tabs)) {
    tab.button = button("", () => showTab(name), tab.title, tab.total !== undefined && make("span", "total", number(tab.total)));
    byId("tabs").append(Object.assign(tab.button, { id: `tab-${name}`, hidden: name === "found" }));
  }
  search.addEventListener("input", find);
  search.addEventListener("keydown", event => {
    if (event.key !== "Enter" || found.length === 0) return;
    const nodes = [...new Set(found.map(match => match.node))];
    const next = search.dataset.entered === search.value ? nodes[(nodes.indexOf(selected) + 1) % nodes.length] : nodes[0];
    search.dataset.entered = search.value;
    goTo(next, found.find(match => match.node === next).row?.line);
  });
  addEventListener("keydown", event => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  addEventListener("hashchange", followAddress);
  drawGraph();
  fit();
  const entries = story.nodes.filter(node => node.entry);
  select(entries.find(node => [...node.sources].every(source => source.file === node.file)) ?? story.nodes[0]);
  followAddress();
}

start();
