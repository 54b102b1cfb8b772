
// The graph: cards, labels and wires, and the camera over them.

const view = byId("view"), world = byId("world");
const camera = { x: 0, y: 0, scale: 0 };
const signs = { jump: "→", detour: "⇄", next: "→", end: "■", computed: "?", broken: "✕" };
const shownChoices = 4, readableScale = 0.6, closeScale = 0.85, titleScale = 0.18;

function position(element, box) {
  Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.w}px`, height: `${box.h}px` });
  return world.appendChild(element);
}

function badge(kind, n, noun) {
  return n > 0 && Object.assign(make("span", `badge ${kind}`, number(n)), { title: count(n, noun) });
}

const poolSize = hub => `A pool of ${count(hub.exits.length, "storylet")}`;

function drawCard(node) {
  const having = severity => node.problems.filter(problem => problem.severity === severity).length;
  let choices = (node.choices ?? []).map(text => make("span", "row choice", `◇ ${text}`));
  if (choices.length > shownChoices) {
    choices = [...choices.slice(0, shownChoices - 1), make("span", "row quiet", `and ${choices.length - shownChoices + 1} more choices`)];
  }
  node.card = position(button(node.entry ? "card entry" : "card", () => visit({ node }),
    make("span", "head", make("b", "", node.title),
      badge("error", having("error"), "error"), badge("warning", having("warning"), "warning"),
      badge("unreached", node.unreached.length, "unreached line")),
    node.pool && make("span", "row quiet", poolSize(node)), node.heading && make("span", "row logic", node.heading),
    node.opening && make("span", "opening", node.opening), choices), node.box);
  node.card.classList.toggle("faulty", having("error") > 0);
  node.card.classList.toggle("pool", Boolean(node.pool));
  node.card.title = node.title;
}

function drawLabel(node, exit) {
  const rows = exit.more ? [make("span", "row target", `and ${number(exit.more)} more`)] : [
    exit.outer && make("span", "row choice outer", `◇ ${exit.outer} ›`),
    exit.choice && make("span", "row choice", `◇ ${exit.choice}`),
    exit.condition && make("span", "row logic", exit.condition),
    exit.title && make("span", "row title", exit.title),
    exit.far && make("span", "row target", `${signs[exit.kind]} ${exit.target}`),
  ].filter(Boolean);
  const target = exit.more ? node : story.nodes[exit.to] ?? node;
  exit.label = position(button(`label ${exit.kind}`, () => goTo({ node: target }), rows), exit.box);
  exit.label.title = rows.map(row => row.textContent).join("\n");
  exit.label.tabIndex = -1;
}

function drawWire(wire) {
  const [first, ...rest] = wire.points;
  const steps = wire.far ? `C${rest.join(" ")}` : rest.map(([x, y], i) => {
    const [lastX, lastY] = wire.points[i], middle = (lastY + y) / 2;
    const straight = i === rest.length - 1 ? 8 : 0; // so that the arrow head points down
    return `C${lastX},${middle} ${x},${middle - straight} ${x},${y - straight} V${y}`;
  }).join("");
  wire.element = document.createElementNS(byId("wires").namespaceURI, "path");
  wire.element.setAttribute("d", `M${first}${steps}`);
  wire.element.setAttribute("class", `wire ${wire.to < 0 ? "stub" : wire.kind}${wire.far ? " far" : ""}`);
  byId("wires").append(wire.element);
}

function drawGraph() {
  for (const file of story.files) world.prepend(position(make("div", "file", make("span", "", file.path)), file.box));
  story.wires.forEach(drawWire);
  for (const node of story.nodes) {
    drawCard(node);
    for (const exit of node.exits) if (exit.box.w) drawLabel(node, exit);
  }
  world.classList.toggle("crowded", story.wires.filter(wire => wire.far).length > 40);
}

// Gives a class to these elements, and takes it from all others.
function light(className, elements) {
  for (const element of world.querySelectorAll(`.${className}`)) element.classList.remove(className);
  for (const element of elements) element?.classList.add(className);
}

function lightMatches(nodes) {
  light("found", [...nodes].map(node => node?.card));
}

// The nodes of the route that is lit.
let routeNodes = [];

// Lights a node with its wires and its route, or the nodes that use a variable.
function lightPlace({ node, row, variable }) {
  const steps = node ? stepsTo(routedRow({ node, row })) : [];
  const exits = new Set(steps.map(step => story.nodes[story.steps[step.before]?.node]?.exits[step.exit]));
  const isTaken = wire => story.nodes[wire.from].exits.some((exit, i) =>
    exits.has(exit) && (wire.far ? i === wire.exit : wire.to === (exit.far ? -1 : exit.to)));
  routeNodes = [...new Set(steps.map(step => story.nodes[step.node]))];
  const passed = new Set(routeNodes.map(node => node.index));
  light("selected", [node?.card]);
  light("lit", story.wires.filter(wire => wire.from === node?.index || wire.to === node?.index).map(wire => wire.element));
  light("on-route", [
    ...routeNodes.map(node => node.card),
    ...[...exits].map(exit => exit?.label),
    ...story.wires.filter(wire => passed.has(wire.from) && isTaken(wire)).map(wire => wire.element),
  ]);
  light("using", variable ? variable.sets.concat(variable.reads).map(place => place.node.card) : []);
}

function moveCamera(x, y, scale = camera.scale) {
  Object.assign(camera, { x, y, scale });
  world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  world.classList.toggle("distant", scale < readableScale);
  world.classList.toggle("remote", scale < titleScale);
  // About one pixel of the screen. It moves in steps, as each change restyles the whole graph.
  world.style.setProperty("--pixel", `${1.5 ** Math.round(Math.log(1 / scale) / Math.log(1.5))}px`);
}

function centre(box, scale) {
  moveCamera(view.clientWidth / 2 - (box.x + box.w / 2) * scale, view.clientHeight / 2 - (box.y + box.h / 2) * scale, scale);
}

const scaleToFit = box => Math.max(Math.min((view.clientWidth - 32) / box.w, (view.clientHeight - 32) / box.h, 1), 0.001);
const frame = box => centre(box, scaleToFit(box));
const fit = () => frame(story.size);
const centreOn = node => centre(node.box, Math.max(camera.scale, closeScale));

function around(nodes) {
  const least = measure => nodes.reduce((least, node) => Math.min(least, measure(node.box)), Infinity);
  const x = least(box => box.x), y = least(box => box.y);
  return { x, y, w: -least(box => -box.x - box.w) - x, h: -least(box => -box.y - box.h) - y };
}

const frameRoute = () => frame(around(routeNodes));

function isInView(box, width = view.clientWidth, height = view.clientHeight) {
  const x = camera.x + box.x * camera.scale, y = camera.y + box.y * camera.scale;
  return x >= 0 && y >= 0 && x + box.w * camera.scale <= width && y + box.h * camera.scale <= height;
}

// Brings a node into view at a size that can be read, with its route if that fits too.
function reveal(node) {
  const whole = around([node, ...routeNodes]);
  if (camera.scale >= readableScale && isInView(whole)) return;
  if (routeNodes.length > 1 && scaleToFit(whole) >= readableScale) return frame(whole);
  centreOn(node);
  // What a start leads to is drawn below it, so it goes at the top.
  if (node.entry) moveCamera(camera.x, Math.min(camera.y, (72 - node.box.y) * camera.scale));
}

// When the window changes, the middle of the view stays there, and the selected card stays in sight.
let viewSize;
new ResizeObserver(() => {
  const [width, height] = viewSize ?? [view.clientWidth, view.clientHeight];
  const wasInView = current.node && isInView(current.node.box, width, height);
  viewSize = [view.clientWidth, view.clientHeight];
  moveCamera(camera.x + (view.clientWidth - width) / 2, camera.y + (view.clientHeight - height) / 2);
  if (wasInView && !isInView(current.node.box)) centre(current.node.box, camera.scale);
}).observe(view);

function zoom(factor, x = view.clientWidth / 2, y = view.clientHeight / 2) {
  const scale = Math.min(Math.max(camera.scale * factor, scaleToFit(story.size) / 2), 2.5), ratio = scale / camera.scale;
  moveCamera(x - (x - camera.x) * ratio, y - (y - camera.y) * ratio, scale);
}

// One pointer pans, and two pinch. A drag captures its pointer, so that it ends in no click.
const pointers = new Map();
view.addEventListener("pointerdown", event => event.button === 0 && pointers.set(event.pointerId, event));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, event => pointers.delete(event.pointerId));
view.addEventListener("pointermove", event => {
  const last = pointers.get(event.pointerId), distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  if (!last || !view.hasPointerCapture(event.pointerId) && distance(event, last) < 4) return;
  view.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  const other = [...pointers.values()].find(pointer => pointer !== event);
  if (other) zoom(distance(event, other) / distance(last, other) || 1, other.x - view.offsetLeft, other.y - view.offsetTop);
  else moveCamera(camera.x + event.x - last.x, camera.y + event.y - last.y);
});
view.addEventListener("wheel", event => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event.x - view.offsetLeft, event.y - view.offsetTop);
}, { passive: false });
// The keys work wherever the focus is, but for the search box. In the panel, the arrows are the panel's.
addEventListener("keydown", event => {
  const step = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key];
  if (!isPlainKey(event) || event.target === search || step && event.target.closest?.("aside")) return;
  if (step) moveCamera(camera.x + step[0], camera.y + step[1]);
  else if (event.key === "+" || event.key === "=") zoom(1.3);
  else if (event.key === "-") zoom(1 / 1.3);
  else if (event.key === "0") fit();
});
view.addEventListener("focusin", event => {
  const node = story.nodes.find(node => node.card === event.target);
  if (node && event.target.matches(":focus-visible")) centreOn(node);
});
byId("zoom-in").addEventListener("click", () => zoom(1.4));
byId("zoom-out").addEventListener("click", () => zoom(1 / 1.4));
byId("zoom-fit").addEventListener("click", fit);
