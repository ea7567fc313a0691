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

  const radii = new Map(nodes.map((node) => [node.id, 4 + Math.sqrt(linksOf(node.id).length) / 1.5]));
  // How a directed link reads from its start, and from its end.
  const directed = { causal: ["led to", "was caused by"], temporal: ["came before", "came after"], instance_of: ["is a case of", "sums up"] };
  const plain = { similarity: "is like", relevance: "bears on" };

  const lines = edges.map(([from, to, relation]) => {
    const [a, b] = [byId.get(from), byId.get(to)];
    const reach = 1 - (radii.get(to) + 1) / (Math.hypot(x(b) - x(a), y(b) - y(a)) || 1);
    const ends = { x1: x(a), y1: y(a), x2: x(a) + reach * (x(b) - x(a)), y2: y(a) + reach * (y(b) - y(a)) };
    return make("line", { ...ends, class: relation in directed ? "directed" : "" });
  });
  const circles = nodes.map((node) => {
    const look = { cx: x(node), cy: y(node), r: radii.get(node.id), fill: colours.get(node.kind), click: () => (location.hash = "memory-" + node.id) };
    return make("circle", look, make("title", {}, node.text));
  });
  const panel = make("div", { tabindex: -1 });
  const entry = (id, prefix = "") =>
    make("li", {}, prefix, make("a", { class: "id", href: "#memory-" + id }, id), byId.get(id).text);

  function pick(id) {
    const node = byId.get(id);
    circles.forEach((circle, index) => circle.classList.toggle("picked", nodes[index] === node));
    lines.forEach((line, index) => line.classList.toggle("near", edges[index].slice(0, 2).includes(id)));
    const links = linksOf(id).map(([from, to, relation]) =>
      entry(from === id ? to : from, (directed[relation]?.[from === id ? 0 : 1] ?? plain[relation] ?? relation) + " "));
    panel.replaceChildren(
      make("p", { class: "note" }, [id, node.kind, node.source, "episode " + node.life_episode].join(" · ")),
      make("p", { class: "winner" }, node.text),
      make("h4", {}, "Links in this sample: " + links.length),
      make("ul", { class: "links" }, links),
    );
  }

  function search(event) {
    const words = event.target.value.toLowerCase().split(/\s+/);
    const found = nodes.filter((node) => words.every((word) => [node.id, node.kind, node.text].join(" ").toLowerCase().includes(word)));
    circles.forEach((circle, index) => circle.classList.toggle("faded", !found.includes(nodes[index])));
    panel.replaceChildren(
      make("h4", {}, "Found: " + found.length),
      make("ul", { class: "links" }, found.map((node) => entry(node.id))),
    );
  }

  const box = make("input", { type: "search", placeholder: "Search the memories", "aria-label": "Search", input: search });
  const head = { id: "arrow", viewBox: "0 0 6 6", refX: 6, refY: 3, markerWidth: 7, markerHeight: 7, orient: "auto" };
  const arrow = make("marker", head, make("path", { d: "M0 0.5L6 3L0 5.5z" }));
  const picture = make("svg", { viewBox: [0, 0, width, height].join(" ") }, arrow, lines, circles);
  const key = [...colours].map(([name, colour]) => make("span", {}, make("i", { style: "background:" + colour }), name));
  root.append(make("div", { class: "key" }, key), make("div", { class: "panes" }, picture, make("div", {}, box, panel)));
  pick(nodes[0].id);
  route("memory", (id) => {
    if (!byId.has(id)) return;
    pick(id);
    root.scrollIntoView();
    panel.focus({ preventScroll: true });
  });
  return { has: (id) => byId.has(id) };
});
