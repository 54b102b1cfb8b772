
// A node's text, with its aids and what was found in it.

function listing(node, markedLine) {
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
    const line = make("div", "line", make("span", "number", String(row.line)), row.aid ? aid(row.aid) : make("span", "text", row.runs.map(run)));
    line.classList.toggle("unreached", Boolean(row.unreached));
    line.classList.toggle("marked", row.line === markedLine);
    line.classList.toggle("apart", i > 0 && row.line > node.rows[i - 1].line + 1);
    return [line, ...notesUpTo(row.line)];
  });
  return make("div", "listing", lines, notesUpTo(Infinity));
}

function run({ text, ink, to }) {
  if (to === undefined) return make("span", ink, text);
  return Object.assign(make("a", ink, text), { href: hashOf(story.nodes[to]) });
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
