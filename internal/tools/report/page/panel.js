
// The side panel, and the start.

const panel = byId("panel");
const unreached = story.nodes.flatMap(node => node.unreached.map(row => ({ node, row })));
const totalWords = story.speakers.reduce((sum, speaker) => sum + speaker.words, 0);
// The place on show or, for an address that names none, { missing }.
let current = {};
let currentTab;

function entry(place, where, ...content) {
  const parts = [make("span", "where", where), make("span", "what", content)];
  return place ? link("entry-row", place, parts) : make("div", "entry-row", parts);
}

const lineEntry = (place, text) => entry(place, `${place.node.title} · ${addressOf(place)}`, text);

function missingTab() {
  const name = current.missing.split("#").at(-1), file = locate(current.missing.replace(/#.*|:\d+$/s, ""));
  const lookFor = () => {
    search.value = name;
    find();
    search.focus();
  };
  return [
    make("h2", "", "No such place"),
    make("p", "note warning caveat", `This story has no ${current.missing}. It may have been renamed or removed since the address was made.`),
    button("more", lookFor, `Search for ${name}`),
    link("more", file ?? { node: story.nodes[story.start] }, file ? `Open ${addressOf(file)}` : "Open the start"),
  ];
}

function reachedFrom(node) {
  const source = ({ node, exit }) => {
    const how = [exit.choice && `◇ ${exit.choice}`, exit.condition, exit.kind === "next" && "runs on"].filter(Boolean).join(", ");
    return link("source", exit.line ? lineIn(node, exit.line) : { node }, node.title, how && make("span", "quiet", ` ${how}`));
  };
  const sources = make("details", "sources", make("summary", "", `Reached from ${count(node.sources.length, "place")}`), paged(node.sources, source));
  sources.open = node.sources.length <= 3;
  return node.sources.length > 0 && sources;
}

function poolPage(hub) {
  const storylet = exit => entry({ node: story.nodes[exit.to] }, exit.condition ?? "always", exit.target);
  return [make("h2", "", hub.title), make("p", "where", poolSize(hub)), reachedFrom(hub), ...paged(hub.exits, storylet)];
}

function nodeTab() {
  if (current.missing) return missingTab();
  if (current.node.pool) return poolPage(current.node);
  const { node } = current, row = routedRow({ node }), next = story.nodes[node.exits.find(exit => exit.kind === "next")?.to];
  return [
    make("h2", "", node.title),
    make("p", "where", `${addressOf({ node })} · ${count(node.words, "word")}`, row && [" · ", link("", { node, row }, "Route to here")]),
    reachedFrom(node),
    listing(node),
    next && link("more onward", { node: next }, `Runs on into ${next.title} →`),
  ];
}

function problemsTab() {
  const weight = { error: 0, warning: 1, info: 2 };
  const problems = story.problems.slice().sort((a, b) => weight[a.severity] - weight[b.severity]);
  if (problems.length === 0) return [empty("No problem was found.")];
  return paged(problems, ({ node, file, line, severity, code, message }) =>
    entry(story.nodes[node] && lineIn(story.nodes[node], line), `${file}:${line}`, make("span", `badge ${severity}`, code), message));
}

function unreachedTab() {
  if (story.caveats.length + unreached.length === 0) return [empty("Every line and every choice is shown on some path.")];
  return [...story.caveats.map(caveat => make("p", "note info caveat", caveat)), ...paged(unreached, place => lineEntry(place, wordsOf(place.row)))];
}

function variablesTab() {
  if (variables.size === 0) return [empty("The story has no variables.")];
  const sorted = [...variables.keys()].sort().map(name => variables.get(name));
  return paged(sorted, variable => entry({ variable },
    `set on ${count(variable.sets.length, "line")}, read on ${number(variable.reads.length)}`, addressOf({ variable })));
}

function variablePage() {
  const { value, words, formula, sets, reads, feeds } = current.variable;
  const uses = (id, title, places, none) => Object.assign(make("section", "", make("h3", "", title),
    places.length ? paged(places, place => lineEntry(place, sourceOf(place.row).trim())) : make("p", "where", none)), { id });
  return [
    make("h2", "", addressOf(current)),
    value && make("p", "where", `Starts as ${value}, which replique.toml declares.`),
    words && make("p", "where", `Holds only ${words.join(", ")}.`),
    formula && make("p", "where", `Computed at each read, as ${formula}`),
    feeds.length > 0 && make("p", "where", "Goes into", feeds.flatMap(variable => [" ", link("variable", { variable }, addressOf({ variable }))])),
    !formula && uses("sets", "Set", sets, "No script sets it. Your game may."),
    uses("reads", "Read", reads, "No script reads it. Your game may."),
  ];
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
  variables: { title: "Variables", content: variablesTab },
  speakers: { title: "Speakers", content: speakersTab },
};
// The Node tab goes back to this from a variable.
let lastNodePlace = { node: story.nodes[story.start] };

function showTab(name, content = tabs[name].content) {
  if (currentTab && tabs[currentTab].keepsPlace) tabs[currentTab].left = { children: [...panel.children], top: panel.scrollTop };
  currentTab = name;
  for (const [key, tab] of Object.entries(tabs)) {
    tab.button.setAttribute("aria-selected", key === name);
    tab.button.tabIndex = key === name ? 0 : -1;
  }
  // A list comes back as it was left, so that a writer can work down it.
  tabs[name].keepsPlace = name !== "node" && content === tabs[name].content;
  const left = tabs[name].keepsPlace && tabs[name].left;
  panel.replaceChildren();
  fill(panel, left ? left.children : content()).scrollTop = left ? left.top : 0;
  if (name === "node" && current.node) markLine(current);
}

function openTab(name) {
  if (name === "node" && current.variable) visit(lastNodePlace);
  else showTab(name);
}

// Moves the keyboard to the line on show, or else to the top of the panel.
const focusPanel = () => (panel.querySelector(".marked .number") ?? panel).focus({ preventScroll: true });

function show(place) {
  const hadFocus = panel.contains(document.activeElement), sameListing = currentTab === "node" && place.node && place.node === current.node;
  current = place;
  if (place.node) lastNodePlace = place;
  if (sameListing) markLine(place);
  else if (place.variable) showTab("variables", variablePage);
  else showTab("node");
  lightPlace(place);
  if (hadFocus) focusPanel();
}

function start() {
  byId("totals").textContent = [count(story.files.length, "file"), count(story.nodes.filter(node => !node.pool).length, "node"), count(totalWords, "word")].join(" · ");
  for (const [name, tab] of Object.entries(tabs)) {
    tab.button = button("", () => openTab(name), tab.title, tab.total !== undefined && make("span", "total", number(tab.total)));
    tab.button.setAttribute("role", "tab");
    byId("tabs").append(Object.assign(tab.button, { id: `tab-${name}` }));
  }
  byId("tabs").addEventListener("keydown", event => {
    const names = Object.keys(tabs), step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step || !isPlainKey(event)) return;
    event.preventDefault();
    openTab(names.at((names.indexOf(currentTab) + step) % names.length));
    tabs[currentTab].button.focus();
  });
  addEventListener("keydown", event => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  // A link to the address on show fires no event, though another tab may be hiding its place.
  panel.addEventListener("click", event => event.target.closest("a")?.href === location.href && followAddress());
  addEventListener("hashchange", followAddress);
  drawGraph();
  // A large story opens on one node, since none of the whole could be read.
  if (scaleToFit(story.size) >= readableScale) fit();
  followAddress();
  if (!current.node) fit();
}

start();
