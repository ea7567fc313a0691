widget("timeline", (root, { decisions, memories, frames }) => {
  const colours = coloursFor(decisions.map((decision) => decision.role));
  const panes = make("div", { class: "panes" });
  const strip = make("div", { class: "strip" });
  root.addEventListener("keydown", (event) => step({ ArrowLeft: -1, ArrowRight: 1 }[event.key]));
  let current = 0;

  const buttons = decisions.map((decision, index) => {
    if (index === 0 || decisions[index - 1].episode !== decision.episode) {
      strip.append(make("div", {}, make("small", {}, decision.episode)));
    }
    const style = "background:" + colours.get(decision.role);
    const title = decision.options[0].text;
    const button = make("button", { style, title, "aria-label": title, click: () => show(index) });
    button.classList.toggle("rejected", decision.sequel.reward < 0);
    return strip.lastChild.appendChild(button);
  });

  function step(by) {
    const next = current + by;
    if (!buttons[next]) return;
    show(next);
    buttons[next].focus({ preventScroll: true });
  }

  function meters(title, levels) {
    const meter = ([name, level]) => {
      const bar = make("div", { style: "width:" + 100 * Math.min(1, Math.abs(level)) + "%" });
      return make("div", { class: "meter" }, name, make("div", {}, bar), level.toFixed(2));
    };
    return levels ? [make("h4", {}, title), ...Object.entries(levels).map(meter)] : [];
  }

  function candidates({ options, deciding }) {
    const terms = [...new Set(options.flatMap((option) => Object.keys(option.terms)))];
    const cell = (value) => {
      if (typeof value !== "number") return make("td");
      const tint = (value < 0 ? "196,61,61," : "15,143,107,") + Math.min(0.4, Math.abs(value) * 0.4);
      return make("td", { class: "figure", style: "background:rgba(" + tint + ")" }, value.toFixed(3));
    };
    const row = (option, index) =>
      make(
        "tr",
        { class: index === 0 ? "winner" : "" },
        make("td", {}, option.text, option.vetoed ? make("div", { class: "vetoed" }, "ruled out: " + option.vetoed) : []),
        cell(option.score),
        terms.map((term) => cell(option.terms[term])),
      );
    const heads = ["candidate", "score", ...terms].map((name) =>
      make("th", { class: deciding.includes(name) ? "deciding" : "" }, name),
    );
    return make("div", { class: "scroll" }, make("table", {}, make("tr", {}, heads), options.map(row)));
  }

  function evidence(id) {
    const tag = memoryGraph?.has(id)
      ? make("button", { class: "id", click: () => memoryGraph.show(id) }, id)
      : make("span", { class: "id" }, id);
    return make("li", {}, tag, memories[id] ?? "");
  }

  function show(index) {
    const decision = decisions[(current = index)];
    const [winner] = decision.options;
    buttons.forEach((button, other) => button.setAttribute("aria-current", other === index));
    const view = frames[decision.frame]
      ? make("img", { class: "view", src: frames[decision.frame], alt: "The camera's view" })
      : make("p", { class: "note" }, "No camera picture goes with this decision.");
    const shown = "Best " + decision.options.length + " of " + decision.considered + " candidates";
    panes.replaceChildren(
      make("div", {}, view, meters("Neuromodulators", decision.levels), meters("Affect", decision.affect)),
      make(
        "div",
        {},
        make("p", { class: "note" }, "Episode " + decision.episode + " · " + decision.time.toFixed(1) + " s · " + decision.id),
        make("h3", {}, winner.text),
        make("p", { class: "why" }, decision.why),
        make("h4", {}, shown + " (the deciding terms are underlined)"),
        candidates(decision),
        make("h4", {}, "What followed"),
        decision.sequel.events.length
          ? make("ul", { class: "links sequel" }, decision.sequel.events.map((event) => make("li", {}, event)))
          : make("p", { class: "note" }, "Nothing was noted."),
        make("h4", {}, "Memories and beliefs behind it"),
        winner.evidence.length
          ? make("ul", { class: "links" }, winner.evidence.map(evidence))
          : make("p", { class: "note" }, "It cited none."),
      ),
    );
  }

  const stepper = (text, by) => make("button", { click: () => step(by) }, text);
  const key = colourKey(new Map([...colours, ["then rejected", "var(--red)"]]));
  root.append(strip, make("div", { class: "steps" }, stepper("Previous", -1), stepper("Next", 1)), key, panes);
  show(decisions.length - 1);
});
