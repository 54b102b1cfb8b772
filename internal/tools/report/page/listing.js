
// A node's text, with its aids and what was found in it.

function listing(node) {
  // That an aid is not played goes without saying here.
  const aidLines = new Set(node.rows.filter(row => row.aid).map(row => row.line));
  const waiting = node.problems.filter(problem => problem.severity !== "info" || !aidLines.has(problem.line)).reverse();
  const notesUpTo = line => {
    const notes = [];
    while (waiting.length && waiting.at(-1).line <= line) {
      const problem = waiting.pop();
      notes.push(make("div", `note ${problem.severity}`, make("b", "", problem.code), problem.message));
    }
    return notes;
  };
  const lines = node.rows.flatMap((row, i) => {
    const line = make("div", "line", lineNumber(node, row), row.aid ? aid(row.aid) : make("span", "text", row.runs.map(run)));
    row.element = line;
    line.addEventListener("click", event => {
      if (!event.target.closest("a") && getSelection().isCollapsed) visit(lineIn(node, row.line));
    });
    line.classList.toggle("unreached", Boolean(row.unreached));
    line.classList.toggle("apart", i > 0 && row.line > node.rows[i - 1].line + 1);
    return [line, ...notesUpTo(row.line)];
  });
  return make("div", "listing", lines, notesUpTo(Infinity));
}

// Only one line's number is a stop for the Tab key. The arrows go on from there.
function lineNumber(node, row) {
  const element = link("number", { node, row }, String(row.line));
  element.tabIndex = -1;
  element.addEventListener("keydown", event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !isPlainKey(event)) return;
    event.preventDefault();
    const rows = node.rows.filter(row => !row.continues), next = rows[rows.indexOf(rowAt(node, row.line)) + step];
    if (!next) return;
    show({ node, row: next });
    history.replaceState(null, "", hashOf(current));
  });
  return element;
}

function run({ text, ink, to, variable }) {
  if (to !== undefined) return link(ink, { node: story.nodes[to] }, text);
  if (variable) return Object.assign(link(ink, { variable: variableNamed(variable) }, text), { tabIndex: -1 });
  return make("span", ink, text);
}

// Marks a line in the listing on show, and puts its route under it.
function markLine({ node, row }) {
  const topBefore = row?.element.getBoundingClientRect().top;
  panel.querySelector(".route")?.remove();
  for (const line of panel.querySelectorAll(".marked")) line.classList.remove("marked");
  for (const stop of panel.querySelectorAll(".number[tabindex='0'], .variable[tabindex='0']")) stop.tabIndex = -1;
  for (const stop of (row ?? node.rows[0])?.element.querySelectorAll(".number, .variable") ?? []) stop.tabIndex = 0;
  if (!row) return;
  const lines = node.rows.filter(other => other === row || other.continues === row.line).map(row => row.element);
  for (const line of lines) line.classList.add("marked");
  const route = drawRoute({ node, row });
  lines.at(-1).after(route);

  // The line stays where it was, unless it or its route would be out of sight.
  const below = element => element.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom;
  const above = element => panel.getBoundingClientRect().top - element.getBoundingClientRect().top;
  panel.scrollTop += row.element.getBoundingClientRect().top - topBefore;
  panel.scrollTop += Math.max(below(route) + 8, 0);
  panel.scrollTop -= Math.max(above(row.element) + 4, 0);
}

function aid({ caption, text, rows }) {
  if (rows) {
    return make("figure", "", make("table", "", rows.map((cells, i) => make("tr", "", cells.map(cell => make(i ? "td" : "th", "", cell))))));
  }
  const figure = make("figure", "", caption && make("figcaption", "", caption), make("pre", "", text));
  if (caption === "mermaid" && story.mermaid) drawDiagram(figure, text);
  return figure;
}

let diagrams = 0;

async function drawDiagram(figure, text) {
  try {
    if (diagrams++ === 0) {
      document.head.append(make("script", "", story.mermaid));
      const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "neutral";
      mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, theme });
    }
    const { svg } = await mermaid.render(`diagram-${diagrams}`, text);
    // In a shadow root, the styles that a diagram brings reach nothing else.
    const diagram = make("div", "diagram");
    diagram.attachShadow({ mode: "open" }).innerHTML = svg;
    figure.querySelector("pre").replaceWith(diagram);
  } catch (error) {
    figure.append(make("div", "note warning", `This diagram could not be drawn: ${error.message}`));
  }
}
