// What the robot saw at a decision: its camera's picture, the table from above, and the facts.
const spoken = (name) => String(name).replaceAll("_", " ");

function describe({ id, attributes }) {
  const words = Object.values(attributes).filter((value) => typeof value === "string");
  return words.length ? words.join(" ") + " (" + id + ")" : id;
}

// A small place, such as a button, has room for only the last word of its name.
const small = ({ extent }) => Boolean(extent) && extent[1][1] - extent[0][1] < 0.06;
const labelOf = (place) => (small(place) ? spoken(place.id).split(" ").at(-1) : spoken(place.id));

function cameraView(picture, { seen, time }) {
  const spot = ({ pixel }) => "left:" + 100 * pixel[0] + "%;top:" + 100 * pixel[1] + "%";
  const chosen = (item) => seen.concerned.includes(item.id);
  const labels = (seen?.places ?? []).filter((place) => place.pixel).map((place) =>
    make("span", { class: chosen(place) ? "tag chosen" : "tag", style: spot(place), title: spoken(place.id) }, labelOf(place)));
  const rings = (seen?.things ?? []).filter((thing) => thing.pixel && chosen(thing)).map((thing) =>
    make("span", { class: "ring", style: spot(thing) }));
  const age = seen ? time - seen.pictured_at : 0;
  const taken = age >= 0.1 ? ", taken " + age.toFixed(1) + " s earlier" : "";
  return make(
    "figure",
    {},
    make("div", { class: "picture" }, make("img", { class: "view", src: picture, alt: "The camera's view" }), labels, rings),
    make("figcaption", {}, "The camera's latest picture" + taken + ". Left and right are the robot's own."),
  );
}

function tableView({ things, places, concerned, facts }) {
  const [placed, boxed] = [things.filter((thing) => thing.position), places.filter((place) => place.extent)];
  const points = [...placed.map((thing) => thing.position), ...boxed.flatMap((place) => place.extent)];
  if (!placed.length) return [];
  // The robot's forward is up, and its left is on the left. Units are centimetres.
  const flat = ([x, y]) => [-100 * y, -100 * x];
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => flat(point)[axis]));
  const [left, top] = [Math.min(...xs) - 7, Math.min(...ys) - 7];
  const [width, height] = [Math.max(...xs) + 7 - left, Math.max(...ys) + 7 - top];
  const font = Math.max(width, height) / 34;
  const paint = (colour, otherwise) => (/^[a-z]+$/.test(colour ?? "") && CSS.supports("color", colour) ? colour : otherwise);
  const classes = (item) => [concerned.includes(item.id) && "chosen", item.forbidden && "forbidden"].filter(Boolean).join(" ");

  const opened = facts.filter(([name]) => name === "open").map((fact) => fact[1]);
  const areas = boxed.map((place) => {
    const [[x1, y1], [x0, y0]] = place.extent.map(flat);
    const box = { x: x0, y: y0, width: x1 - x0, height: y1 - y0, fill: paint(place.attributes.colour, "grey") };
    const words = (y, text) => make("text", { x: (x0 + x1) / 2, y, "font-size": font }, text);
    const shut = opened.length && !small(place) && !opened.includes(place.id) ? [words(y0 + 2.2 * font, "shut")] : [];
    const outline = make("rect", { ...box, class: "place " + classes(place) }, make("title", {}, spoken(place.id)));
    return [outline, words(small(place) ? y0 - font / 3 : y0 + font, labelOf(place)), ...shut];
  });
  const shapes = placed.toSorted((a, b) => a.position[2] - b.position[2]).map((thing) => {
    const [x, y] = flat(thing.position);
    const r = 50 * (Number(thing.attributes.edge) || 0.04);
    const look = { fill: paint(thing.attributes.colour, "silver"), class: "thing " + classes(thing) };
    const title = make("title", {}, describe(thing));
    const shape = thing.attributes.shape === "cube"
      ? make("rect", { x: x - r, y: y - r, width: 2 * r, height: 2 * r, ...look }, title)
      : make("circle", { cx: x, cy: y, r, ...look }, title);
    const reach = concerned.includes(thing.id) ? 1.9 * r : r;
    const halo = reach > r ? [make("circle", { cx: x, cy: y, r: reach, class: "halo" })] : [];
    return [shape, ...halo, make("text", { x, y: y + reach + font, "font-size": 0.8 * font }, thing.id)];
  });
  const attributes = { class: "table", viewBox: [left, top, width, height].join(" "), role: "img", "aria-label": "The table from above" };
  const dashes = [...things, ...places].some((item) => item.forbidden) ? " Red dashes mark what is forbidden." : "";
  return make(
    "figure",
    {},
    make("svg", attributes, areas.flat(), shapes.flat()),
    make("figcaption", {}, "Where it believed things were, from above, with the robot at the bottom." + dashes),
  );
}

function sceneOf(decision, picture) {
  const { seen } = decision;
  const views = [picture ? cameraView(picture, decision) : [], seen ? tableView(seen) : []].flat();
  if (!seen) return views.length ? views : [note("The trace does not say what it saw.")];
  const lines = [
    ...seen.facts.map(([name, ...terms]) => name + "(" + terms.join(", ") + ")"),
    ...seen.things.map((thing) => describe(thing) + (thing.place ? " in " + spoken(thing.place) : "")),
    ...(seen.left_out ? ["and " + seen.left_out + " more"] : []),
  ];
  const list = make("ul", { class: "facts" }, lines.map((line) => make("li", {}, line)));
  return [...views, make("details", views.length ? {} : { open: "" }, make("summary", {}, "Facts and things"), list)];
}
