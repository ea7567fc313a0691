// Everything from a run enters the page through append(), as text, and never as markup.
const PALETTE = ["#0b63b6", "#d9730d", "#0f8f6b", "#b8508f", "#56a9dd", "#8a6d00", "#6b5bd2", "#c43d3d"];
const SHAPES = ["svg", "line", "circle", "title"];

function make(tag, attributes = {}, ...children) {
  const element = SHAPES.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

function widget(name, build) {
  const root = document.getElementById(name);
  return root && build(root, JSON.parse(document.getElementById(name + "-data").textContent));
}

function coloursFor(names) {
  return new Map([...new Set(names)].sort().map((name, index) => [name, PALETTE[index % PALETTE.length]]));
}

function colourKey(colours) {
  const entry = ([name, colour]) => make("span", {}, make("i", { style: "background:" + colour }), name);
  return make("div", { class: "key" }, [...colours].map(entry));
}
