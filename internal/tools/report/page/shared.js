"use strict";

const byId = id => document.getElementById(id);
const story = JSON.parse(byId("story").textContent);

// All of the story's text enters the page here, as text nodes.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  return fill(element, children.flat());
}

function fill(element, children) {
  for (const child of children) if (child) element.append(child);
  return element;
}

function button(className, onClick, ...children) {
  const element = make("button", className, ...children);
  element.addEventListener("click", onClick);
  return element;
}

// A place is what the panel can show: { node }, { node, row } or { variable }.
const link = (className, place, ...children) => Object.assign(make("a", className, ...children), { href: hashOf(place) });

const number = n => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const empty = text => make("p", "empty", text);
const sourceOf = row => row.runs?.map(run => run.text).join("") ?? row.aid.rows?.flat().join(" ") ?? row.aid.text;
const wordsOf = row => row.says?.at(-1).parts.join("") ?? sourceOf(row).trim();
const isPlainKey = event => !event.ctrlKey && !event.metaKey && !event.altKey;

// How many entries of a list are drawn at once, so that the page stays quick.
const shownAtOnce = 200;

function paged(items, draw, from = 0) {
  const to = from + shownAtOnce;
  const more = items.length > to && button("more", () => {
    const added = paged(items, draw, to);
    more.replaceWith(...added);
    added[0].focus();
  }, `Show more (${number(items.length - to)} left)`);
  return [...items.slice(from, to).map(draw), more].filter(Boolean);
}

// The row that a line of a node is shown in. A blank line counts as the row above it.
function rowAt(node, line) {
  const row = node.rows.findLast(row => row.line <= line) ?? node.rows[0];
  return row?.continues ? rowAt(node, row.continues) : row;
}

const lineIn = (node, line) => ({ node, row: rowAt(node, line) });

const variables = new Map();

function variableNamed(name) {
  if (!variables.has(name)) variables.set(name, { name, sets: [], reads: [], feeds: [] });
  return variables.get(name);
}

for (const [index, node] of story.nodes.entries()) {
  Object.assign(node, { index, path: story.files[node.file].path, problems: [], sources: [] });
  node.rows ??= [];
  node.exits ??= [];
  node.unreached = node.rows.filter(row => row.unreached);
  for (const row of node.rows) {
    for (const name of row.sets ?? []) variableNamed(name).sets.push({ node, row });
    for (const name of row.reads ?? []) variableNamed(name).reads.push({ node, row });
  }
}
for (const node of story.nodes) {
  for (const exit of node.exits) story.nodes[exit.to]?.sources.push({ node, exit });
}
for (const problem of story.problems) story.nodes[problem.node]?.problems.push(problem);
for (const { name, reads = [], ...declared } of story.declared) {
  Object.assign(variableNamed(name), declared);
  for (const read of reads) variableNamed(read).feeds.push(variableNamed(name));
}
