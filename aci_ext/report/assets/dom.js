// Everything from a run enters the page through append(), as text, and never as markup.
const PALETTE = ["#0b63b6", "#d9730d", "#0f8f6b", "#b8508f", "#56a9dd", "#8a6d00", "#6b5bd2", "#c43d3d"];
const SHAPES = ["svg", "line", "circle", "rect", "text", "title", "marker", "path"];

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

const note = (text) => make("p", { class: "note" }, text);
const term = (name, meanings) => (Object.hasOwn(meanings, name) ? make("abbr", { title: meanings[name] }, name) : make("span", {}, name));

// Calls `go` with NAME whenever the address ends in #KIND-NAME.
function route(kind, go) {
  const follow = () => location.hash.startsWith("#" + kind + "-") && go(location.hash.slice(kind.length + 2));
  for (const event of ["hashchange", "load"]) addEventListener(event, follow);
}
