widget("timeline", (root, { decisions, frames, meanings, shortfalls }) => {
  const usual = { probe: PALETTE[1], leave: "#8a94a3" };
  const colours = new Map(decisions.map(({ role }) => [role, usual[role] ?? PALETTE[0]]));
  const fates = {
    wrong: "wrong place", failed: "failed", misjudged: "right, but falsely rejected", replanned: "then changed its plan", refused: "refused",
  };
  const body = make("div");
  const strip = make("div", { class: "strip", role: "toolbar", "aria-label": "Decisions, by episode" });
  let current = 0;

  const buttons = decisions.map((decision, index) => {
    if (index === 0 || decisions[index - 1].episode !== decision.episode) {
      strip.append(make("div", {}, make("small", {}, decision.episode)));
    }
    const title = decision.text + (decision.fate in fates ? " (" + fates[decision.fate] + ")" : "");
    const look = { style: "background:" + colours.get(decision.role), class: decision.fate, title, "aria-label": title };
    return strip.lastChild.appendChild(make("button", { ...look, click: () => show(index) }));
  });

  function step(by) {
    const inStrip = strip.contains(document.activeElement);
    if (buttons[current + by]) show(current + by);
    if (inStrip) buttons[current].focus({ preventScroll: true });
  }

  function show(index) {
    const decision = decisions[(current = index)];
    const opened = [".sums", ".signals"].filter((name) => body.querySelector(name)?.open);
    buttons.forEach((button, other) => {
      button.setAttribute("aria-current", other === index);
      button.tabIndex = other === index ? 0 : -1;
    });
    const [heading, others, sums] = candidates(decision, { meanings, shortfalls });
    const account = [
      make("p", { class: "note moment" }, "Episode " + decision.episode + " · " + (decision.time ?? 0).toFixed(1) + " s"),
      make("h3", { "aria-live": "polite" }, decision.text),
      make("p", { class: "why" }, reasons(decision)),
      make("h4", {}, "What followed"),
      ...sequel(decision),
      ...planOf(decision),
      decision.options.length > 1 ? [heading, others] : [],
      ...evidenceOf(decision),
    ];
    const side = make("div", {}, sceneOf(decision, frames[decision.frame]), meters(decision, meanings));
    body.replaceChildren(make("div", { class: "panes" }, make("div", {}, account.flat(2)), side), make("div", {}, sums));
    for (const name of opened) body.querySelector(name)?.setAttribute("open", "");
  }

  // The keys work wherever the focus is while the section is in view, unless something there needs them.
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const { top, bottom } = root.getBoundingClientRect();
    const needed = event.target.closest("input, #graph") || (event.target.matches(".scroll") && event.target.scrollWidth > event.target.clientWidth);
    if (!by || needed || event.altKey || event.metaKey || top > innerHeight || bottom < 0) return;
    event.preventDefault();
    step(by);
  });
  // A link to a memory leaves this decision's address behind it, for the browser's Back.
  body.addEventListener("click", (event) => event.target.closest("a") && history.replaceState(null, "", "#decision-" + (current + 1)));

  const stepper = (text, by) => make("button", { click: () => step(by) }, text);
  const roles = [...colours].map(([role, colour]) => make("span", {}, make("i", { style: "background:" + colour }), term(role, meanings)));
  const marks = Object.entries(fates).filter(([fate]) => decisions.some((decision) => decision.fate === fate));
  const key = make("div", { class: "key" }, roles, marks.map(([fate, text]) => make("span", {}, make("i", { class: fate }), text)));
  root.append(strip, make("div", { class: "steps" }, stepper("Previous", -1), stepper("Next", 1)), key, body);
  show(decisions.length - 1);
  route("decision", (number) => {
    if (!decisions[number - 1]) return;
    show(number - 1);
    root.scrollIntoView();
    buttons[current].focus({ preventScroll: true });
  });
});
