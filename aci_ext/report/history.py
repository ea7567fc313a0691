"""How the rules formed, and which context was in force, episode by episode."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from aci_ext.report.beliefs import STANDINGS, gist, interest, standing
from aci_ext.report.chart import Chart, room_for
from aci_ext.report.plot import PALETTE, Plot
from aci_ext.report.tables import Row

MAX_LANES = 16
Lanes = dict[str, dict[int, str]]  # a lane's name -> episode -> how it stood after it


def rules_chart(learned: Mapping[int, Row], simulator: str) -> Chart:
    """`learned` is the trace's, by episode."""
    every: Lanes = {}
    for episode, state in learned.items():
        for belief in state["beliefs"]:
            if interest(belief) < 2:
                every.setdefault(gist(belief), {})[episode] = standing(belief)

    def firmness(text: str) -> list[int]:
        return [list(every[text].values()).count(each) for each in STANDINGS]

    chosen = set(sorted(every, key=firmness, reverse=True)[:MAX_LANES])
    lanes = {text: held for text, held in every.items() if text in chosen}
    caption = "Each rule as it stood after each episode. A bar ends where the rule was dropped."
    if len(every) > len(chosen):
        caption += f" These are the {len(chosen)} firmest of {len(every)}."
    plot, rows = _spells(lanes, STANDINGS, list(learned))
    return Chart(
        "rules", "The rules as they formed", caption, rows, plot, simulator, room_for(len(lanes))
    )


def contexts_chart(learned: Mapping[int, Row], simulator: str) -> Chart:
    lanes: Lanes = {}
    for episode, state in learned.items():
        for context in state.get("contexts", ()):
            held = "in force" if context["current"] else "kept for later"
            lanes.setdefault(context["name"], {})[episode] = held
    lanes = dict(list(lanes.items())[-MAX_LANES:]) if len(lanes) > 1 else {}
    plot, rows = _spells(
        lanes, {"in force": PALETTE[2], "kept for later": "#d5dae2"}, list(learned)
    )
    caption = (
        "A context is a set of rules that held together. When the world contradicts the one in "
        "force, the agent returns to one that it has kept, or begins another."
    )
    return Chart("contexts", "Contexts", caption, rows, plot, simulator, room_for(len(lanes)))


def _spells(
    lanes: Lanes, colours: Mapping[str, str], episodes: Sequence[int]
) -> tuple[Plot, list[Row]]:
    span = min(episodes, default=1) - 0.5, max(episodes, default=1) + 0.5
    plot = Plot("episode", x_range=span, counted=True, lanes=list(lanes), key=colours)
    rows: list[Row] = []
    for lane, (name, held) in enumerate(lanes.items()):
        for state, spell in groupby(episodes, held.get):
            if state:
                first, *rest = spell
                last = rest[-1] if rest else first
                plot.line((first - 0.5, last + 0.5), (lane, lane), colours[state], 9)
                rows.append({"name": name, "standing": state, "from": first, "to": last})
    return plot, rows
