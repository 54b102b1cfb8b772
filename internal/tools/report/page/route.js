
// The route to a line: as a list, and as the command that plays it.

const shownSteps = 12;

// The route to a node is that to its first line that has one.
const routedRow = ({ node, row }) => row ?? node.rows.find(row => row.route);

// Returns the steps from the start to a row, or none.
function stepsTo(row) {
  const steps = [];
  for (let step = story.steps[row?.route?.last]; step; step = story.steps[step.before]) steps.push(step);
  return steps.reverse();
}

const countTalks = steps => 1 + steps.filter(step => step.kind === "again").length;
const countChoices = steps => steps.filter(step => step.kind === "pick").length;

// Only numbers are added here. The rest was quoted for the shell when the page was written.
function commandFor(row, steps) {
  const numbers = kind => steps.filter(step => step.kind === kind).map(step => step.number).join(",");
  // After a statement, play goes on to the next line, and may ask the game on the way. Only --outcomes answers.
  const mayAsk = !row.says && story.steps.some(step => step.kind === "assume");
  const talks = countTalks(steps);
  const flags = { talks: talks > 1 && talks, choose: numbers("pick"), outcomes: numbers("assume") || (mayAsk && "1"), stops: row.route.stops };
  const given = Object.entries(flags).filter(([, value]) => value).map(([name, value]) => `--${name} ${value}`);
  return ["replique play", ...given, story.files[story.nodes[steps[0].node].file].play].join(" ");
}

// Puts a route into words. A condition comes just before the first step that
// needs it, and is not said again until its node is entered anew.
function describe(place, steps) {
  const items = [], said = new Map();
  const require = (node, innermost) => {
    if (!said.has(node)) said.set(node, new Set());
    const needed = [];
    for (let at = story.conditions[innermost]; at && !said.get(node).has(at); at = story.conditions[at.outer]) {
      said.get(node).add(at);
      needed.push({ kind: "logic", text: at.text, node, line: at.line });
    }
    for (const item of needed.reverse()) items.push(item);
  };
  let from;
  for (const step of steps) {
    const node = story.nodes[step.node], add = (kind, text) => items.push({ kind, text, node, line: step.line });
    if (step.kind === "start") {
      add("move", `Start at ${addressOf({ node })}`);
    } else if (step.kind === "again") {
      said.clear();
      add("move", `Play to the end, and start again at ${addressOf({ node })}`);
    } else if (step.kind === "pick") {
      require(node, step.condition);
      add("choice", `Pick ${step.number}: ${step.text}`);
    } else if (step.kind === "assume") {
      add("given", `Given that ${step.text}`);
    } else if (step.kind === "return") {
      add("given", `Back in ${node.title}`);
    } else {
      require(from, step.condition);
      if (from.pool && from.exits[step.exit].condition) add("logic", from.exits[step.exit].condition);
      said.delete(node);
      add("move", `${signs[from.exits[step.exit].kind]} ${node.title}`);
    }
    from = node;
  }
  require(place.node, place.row.route.condition);
  return items;
}

function drawStep({ kind, text, node, line }) {
  const step = link(kind, lineIn(node, line), text);
  step.addEventListener("focus", () => step.matches(":focus-visible") && centreOn(node));
  return make("li", kind, step);
}

function drawSteps(items) {
  const hidden = items.length > shownSteps ? items.slice(1, 2 - shownSteps) : [];
  const earlier = hidden.length > 0 && make("li", "", button("action", () => {
    const drawn = fill(new DocumentFragment(), hidden.map(drawStep)), first = drawn.querySelector("a");
    earlier.replaceWith(drawn);
    first.focus();
  }, `Show ${count(hidden.length, "more step")}`));
  return make("ol", "", drawStep(items[0]), earlier, items.slice(1 + hidden.length).map(drawStep));
}

function copyButton(code) {
  const copy = button("action copy", async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected"; // a browser may keep the clipboard from a page
    }
  }, "Copy command");
  copy.title = "Run it in the folder where this report was made.";
  return copy;
}

function whyNoRoute({ node, row }) {
  if (row.unreached) return "No path leads to this line.";
  if (story.files[node.file].broken) return "This file has errors, so it cannot be played.";
  if (!row.says) return "No route ends on this line. Pick one that is said or run.";
  if (story.files.some(file => file.broken)) return "No route was found. It may pass through a file that has errors, and cannot be played.";
  if (story.complete) return "This choice is shown, but on no path can it be picked.";
  return "No route was found, but not every path was tried. The Unreached tab says why.";
}

function drawRoute(place) {
  if (!place.row.route) return make("section", "route quiet", whyNoRoute(place));
  const steps = stepsTo(place.row), choices = countChoices(steps), talks = countTalks(steps);
  const title = `${story.complete ? "Shortest route" : "Shortest route found"}: ${choices ? count(choices, "choice") : "no choices"}${talks > 1 ? `, in talk ${talks}` : ""}`;
  const command = make("code", "replay", commandFor(place.row, steps));
  return make("section", "route",
    make("header", "", make("h3", "", title), make("span", "actions", button("action", frameRoute, "Show on graph"), copyButton(command))),
    drawSteps(describe(place, steps)),
    command);
}
