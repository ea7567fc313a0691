// One decision in words: why it won, why not the others, its plan, and what came of it.
const percent = (chance) => Math.round(100 * chance) + "%";

function reasons(decision) {
  const { why, obstacle, refused } = decision;
  if (refused) return "It refused, because " + refused + ".";
  if (!why) return "This agent records no reasons.";
  return "It chose this because " + why + "." + (obstacle ? " It had no plan for the goal, because " + obstacle + "." : "");
}

function sequel({ outcome, reason, accepted, belongs, place, fate, events }) {
  const lines = [];
  if (outcome && outcome !== "done") lines.push("The action " + (outcome === "failed" ? "" : "was ") + outcome + (reason ? ": " + reason : "") + ".");
  if (accepted !== null) lines.push("The " + spoken(place) + (accepted ? " accepted it." : " rejected it."));
  else if (outcome === "done") lines.push("The action was carried out.");
  if (fate === "misjudged") lines.push("That verdict was false: the choice was right.");
  if (fate === "wrong" && accepted) lines.push("That verdict was false: the choice was wrong.");
  if (belongs) lines.push("Where it belonged, which only the referee knew: " + spoken(belongs) + ".");
  const list = make("ul", { class: "links sequel" }, events.map((event) => make("li", {}, event)));
  return [make("p", { class: "outcome " + fate }, lines.join(" ") || (events.length ? "" : "Nothing came of it in this episode.")), list];
}

function planOf({ plan }) {
  const step = ({ text, purpose, rule, fate, instead }) =>
    make(
      "li",
      { class: fate.replace(" ", "-") },
      make("b", {}, text),
      make("span", { class: "fate" }, instead ? "dropped here, to " + instead : ["failed", "blocked"].includes(fate) ? "broke here: " + fate : fate),
      make("small", {}, [purpose && purpose + ".", rule].filter(Boolean).join(" ")),
    );
  return plan.length ? [make("h4", {}, "The plan, and how far it held"), make("ol", { class: "plan" }, plan.map(step))] : [];
}

function whyNot(option, winner, { meanings, shortfalls }) {
  if (option.vetoed) return make("span", { class: "vetoed" }, "Ruled out: " + option.vetoed + ".");
  if (option === winner) return "Chosen.";
  if (!option.lost_on) return "A tie, settled by a draw.";
  const odds = option.accepted !== null && winner.accepted !== null ? "accepted" : "works";
  const [theirs, ours] = [option, winner].map((each) => percent(each[odds]));
  const explains = winner[odds] - option[odds] > (winner.terms.utility - option.terms.utility) / 3;
  if (option.lost_on === "utility" && explains && theirs !== ours) {
    return "Less likely to " + (odds === "works" ? "work" : "be accepted") + ": " + theirs + " against " + ours + ".";
  }
  return shortfalls[option.lost_on] ?? make("span", {}, "Behind on ", term(option.lost_on, meanings), ".");
}

// A heading, the table of reasons, and the table of sums.
function candidates({ options, deciding, considered }, words) {
  if (!options.length) return [[], [], []];
  const { meanings } = words;
  const parts = [...new Set(options.flatMap((option) => Object.keys(option.terms)))]
    .filter((name) => options.some((option) => Math.abs(option.terms[name]) >= 0.005));
  const figure = (value) => make("td", { class: "figure" }, Math.abs(value) >= 0.005 ? value.toFixed(2) : "");
  const worth = (option) => make("td", { class: "figure worth" }, option.score.toFixed(2).replace("-0.00", "0.00"));
  const table = (label, heads, cells) => {
    const rows = options.map((option, index) => make("tr", { class: index ? "" : "winner" }, make("td", {}, option.text), worth(option), cells(option)));
    const head = make("tr", {}, make("th", {}, "candidate"), make("th", {}, "worth"), heads);
    return make("div", { class: "scroll " + label, tabindex: 0, role: "group", "aria-label": label }, make("table", {}, head, rows));
  };
  const heads = parts.map((name) => make("th", { class: deciding.includes(name) ? "deciding" : "" }, term(name, meanings)));
  const legend = parts.flatMap((name) => [make("dt", {}, name), make("dd", {}, meanings[name] ?? "")]);
  return [
    make("h4", {}, "Why not something else (" + options.length + " of " + considered + " candidates)"),
    table("candidates", make("th", {}, "why not"), (option) => make("td", {}, whyNot(option, options[0], words))),
    make(
      "details",
      { class: "sums" },
      make("summary", {}, "The parts that each worth adds up from (the deciding ones are blue)"),
      table("parts", heads, (option) => parts.map((name) => figure(option.terms[name]))),
      make("dl", {}, legend),
    ),
  ];
}

function evidenceOf({ evidence, options }) {
  const entry = ([id, text]) => {
    const tag = memoryGraph?.has(id) ? make("a", { class: "id", href: "#memory-" + id }, id) : make("span", { class: "id" }, id);
    return make("li", {}, tag, text);
  };
  const entries = Object.entries(evidence).map(entry);
  const body = entries.length ? make("ul", { class: "links evidence" }, entries) : note("It cited nothing.");
  return options.length ? [make("h4", {}, "What it believed and recalled at that moment"), body] : [];
}

function meters({ levels, affect }, meanings) {
  const meter = ([name, level]) => {
    const bar = make("div", { style: "width:" + 100 * Math.min(1, Math.abs(level)) + "%" });
    return make("div", { class: "meter" }, term(name, meanings), make("div", {}, bar), level.toFixed(2));
  };
  const signals = Object.entries({ ...levels, ...affect });
  return signals.length ? make("details", { class: "signals" }, make("summary", {}, "Transmitters and affect"), signals.map(meter)) : [];
}
