
// Addresses, spelled as the panel prints them: main.rep#shop, main.rep:12 or $gold.

function addressOf({ node, row, variable }) {
  if (variable) return `$${variable.name}`;
  if (row) return `${node.path}:${row.line}`;
  return node.name ? `${node.path}#${node.name}` : node.path;
}

const hashOf = place => `#${encodeURI(addressOf(place))}`;

// Returns the place that an address names, or undefined.
function locate(address) {
  const variable = address.startsWith("$") && variables.get(address.slice(1));
  if (variable) return { variable };
  const [, path, line] = address.match(/^(.+):(\d+)$/s) ?? [];
  const file = story.files.findIndex(file => file.path === path && line >= 1 && line <= file.lines);
  if (file >= 0) return lineIn(story.nodes.findLast(node => node.file === file && node.firstLine <= line), Number(line));
  const spellings = node => [`${node.path}#${node.name}`, ...(node.entry || !node.name ? [node.path] : [])];
  const node = story.nodes.find(node => spellings(node).includes(address));
  return node && { node };
}

function addressInBar() {
  const typed = location.hash.slice(1);
  try {
    return decodeURIComponent(typed);
  } catch {
    return typed; // it has a % that is no escape
  }
}

function followAddress() {
  const address = addressInBar();
  const place = address === "" ? { node: story.nodes[story.start] } : locate(address);
  show(place ?? { missing: address });
  if (place?.node) reveal(place.node);
}

// Shows a place, as a step that the Back button undoes.
function visit(place) {
  show(place);
  if (addressInBar() !== addressOf(place)) history.pushState(null, "", hashOf(place));
}

function goTo(place) {
  visit(place);
  if (place.node) reveal(place.node);
}
