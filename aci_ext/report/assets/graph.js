const memoryGraph = widget("graph", (root, { nodes, edges }) => {
  const [width, height, margin] = [720, 500, 16];
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const colours = coloursFor(nodes.map((node) => node.kind));
  const scale = (axis, size) => {
    const values = nodes.map((node) => node.at[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (node) => margin + (size - 2 * margin) * (high > low ? (node.at[axis] - low) / (high - low) : 0.5);
  };
  const [x, y] = [scale(0, width), scale(1, height)];
  const linksOf = (id) => edges.filter(([from, to]) => from === id || to === id);

  const lines = edges.map(([from, to]) => {
    const [a, b] = [byId.get(from), byId.get(to)];
    return make("line", { x1: x(a), y1: y(a), x2: x(b), y2: y(b) });
  });
  const circles = nodes.map((node) => {
    const r = 4 + Math.sqrt(linksOf(node.id).length) / 1.5;
    const look = { cx: x(node), cy: y(node), r, fill: colours.get(node.kind), click: () => pick(node.id) };
    return make("circle", look, make("title", {}, node.text));
  });
  const panel = make("div");
  const entry = (id, prefix = "") =>
    make("li", {}, make("button", { class: "id", click: () => pick(id) }, id), prefix, byId.get(id).text);

  function pick(id) {
    const node = byId.get(id);
    circles.forEach((circle, index) => circle.classList.toggle("picked", nodes[index] === node));
    lines.forEach((line, index) => line.classList.toggle("near", edges[index].slice(0, 2).includes(id)));
    const links = linksOf(id).map(([from, to, relation]) => entry(from === id ? to : from, relation + ": "));
    panel.replaceChildren(
      make("p", { class: "note" }, [id, node.kind, node.source, "episode " + node.life_episode].join(" · ")),
      make("p", { class: "winner" }, node.text),
      make("h4", {}, "Links in this sample: " + links.length),
      make("ul", { class: "links" }, links),
    );
  }

  function search(event) {
    const words = event.target.value.toLowerCase();
    const found = nodes.filter((node) => [node.id, node.kind, node.text].join(" ").toLowerCase().includes(words));
    circles.forEach((circle, index) => circle.classList.toggle("faded", !found.includes(nodes[index])));
    panel.replaceChildren(
      make("h4", {}, "Found: " + found.length),
      make("ul", { class: "links" }, found.map((node) => entry(node.id))),
    );
  }

  const box = make("input", { type: "search", placeholder: "Search the memories", "aria-label": "Search", input: search });
  const picture = make("svg", { viewBox: [0, 0, width, height].join(" ") }, lines, circles);
  root.append(colourKey(colours), make("div", { class: "panes" }, picture, make("div", {}, box, panel)));
  pick(nodes[0].id);
  return {
    has: (id) => byId.has(id),
    show(id) {
      pick(id);
      root.scrollIntoView();
    },
  };
});
