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

const number = n => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const textOf = row => row.runs?.map(run => run.text).join("") ?? row.aid.rows?.flat().join(" ") ?? row.aid.text;

for (const [index, node] of story.nodes.entries()) {
  Object.assign(node, { index, path: story.files[node.file].path, problems: [], sources: new Set() });
  node.rows ??= [];
  node.exits ??= [];
  node.unreached = node.rows.filter(row => row.unreached);
  node.address = `${node.path}#${node.name}`;
}
for (const node of story.nodes) {
  for (const exit of node.exits) story.nodes[exit.to]?.sources.add(node);
}
for (const problem of story.problems) story.nodes[problem.node]?.problems.push(problem);
