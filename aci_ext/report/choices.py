"""Each choice of an episode, with what came of it and of its plan."""

from collections.abc import Sequence
from typing import Any

Record = dict[str, Any]

MAX_OPTIONS = 12
_WENT_WRONG = ("failed", "blocked", "interrupted")


class Choices:
    """Fed one episode's records in order."""

    def __init__(self) -> None:
        self._made: list[Record] = []

    def add(self, record: Record) -> None:
        """What a record reports has come of earlier choices, so it is shared out first."""
        if self._made:
            latest = self._made[-1]
            latest["events"] += [*record.get("events", ()), *record.get("unspoken", ())]
            for outcome in record.get("outcomes", ()):
                if outcome["skill"] == latest["skill"] and not latest["outcome"]:
                    latest["outcome"], latest["reason"] = outcome["status"], outcome["reason"]
        for verdict in record.get("feedback", ()):  # it may come late, but a place keeps its order
            waiting = (
                each
                for each in self._made
                if each["place"] == verdict["place"] and each["accepted"] is None
                if each["outcome"] not in _WENT_WRONG
            )
            if judged := next(waiting, None):
                judged["accepted"] = verdict["accepted"]
        if record.get("decision") or record.get("act"):
            self._made.append(_choice(record))

    def finished(self) -> list[Record]:
        for index, choice in enumerate(self._made):
            _follow(choice["plan"], self._made[index : index + len(choice["plan"])])
            choice["fate"] = _fate(choice)
        return self._made


def _choice(record: Record) -> Record:
    decision, act = record.get("decision") or {}, record.get("act") or {}
    options = decision.get("options") or []
    shown = _shown(options, decision.get("rival"))
    plan = decision.get("plan") or ()
    cited = [*(options[0]["evidence"] if options else ()), *decision.get("obstacle_evidence", ())]
    refusals = (each for each in record.get("safety", ()) if each.get("step") == "refusal")
    memories = record.get("memories", {})
    return {
        **{key: record.get(key) for key in ("episode", "tick", "time", "frame", "seen", "belongs")},
        **{key: record.get(key) for key in ("levels", "affect")},
        "text": options[0]["text"] if options else _in_words(act, record.get("seen") or {}),
        "role": options[0]["role"] if options else "act",
        "why": decision.get("why", ""),
        "obstacle": decision.get("obstacle", ""),
        "refused": next((each["constraint"] for each in refusals), ""),
        "deciding": decision.get("deciding_terms", []),
        "considered": len(options),
        "options": [_option(option, options[0]) for option in shown],
        "plan": [{key: step[key] for key in ("text", "purpose", "rule")} for step in plan],
        "evidence": {name: memories.get(name, "") for name in cited},
        "skill": act.get("skill"),
        "place": act.get("place") or next(iter(act.get("args", ())[1:]), None),
        "events": list(record.get("unspoken", ())),
        "outcome": "",
        "reason": "",
        "accepted": None,
    }


def _shown(options: Sequence[Record], rival: int | None) -> list[Record]:
    """The winner, what else could have been done with the same thing, and then the best others."""
    if not options:
        return []
    thing = options[0]["detail"].get("entity")
    near = [n == rival or each["detail"].get("entity") == thing for n, each in enumerate(options)]
    order = sorted(range(len(options)), key=lambda n: not near[n])
    vetoed = [n for n in order[MAX_OPTIONS:] if near[n] and options[n]["vetoed"]][:3]
    return [options[n] for n in order[:MAX_OPTIONS] + vetoed]


def _option(option: Record, winner: Record) -> Record:
    ours, theirs = winner["terms"], option["terms"]
    deficits = {name: ours.get(name, 0) - theirs.get(name, 0) for name in ours | theirs}
    worst = max(deficits, key=deficits.__getitem__, default=None)
    return {
        "text": option["text"],
        "score": round(option["score"], 4),
        "vetoed": option["vetoed"],
        "accepted": option["detail"].get("p_accepted"),
        "works": option["detail"].get("p_success"),
        "lost_on": worst if worst and deficits[worst] > 1e-9 else "",
        "terms": {name: round(value, 4) for name, value in theirs.items()},
    }


def _in_words(act: Record, seen: Record) -> str:
    """For a mind that gives no account of itself."""
    things = {thing["id"]: thing["attributes"] for thing in seen.get("things", ())}

    def named(name: str) -> str:
        qualities = things.get(name, {})
        words = [qualities[key] for key in ("size", "colour", "shape", "label") if key in qualities]
        return f"the {' '.join(map(str, words))}" if words else name.replace("_", " ")

    arguments = [named(name) for name in (act["entity"], *act["args"]) if name]
    target = f" to the {named(act['place'])}" if act["place"] else ""
    return f"{act['skill'].replace('_', ' ')} {', '.join(arguments)}".rstrip() + target


def _follow(plan: Sequence[Record], taken: Sequence[Record]) -> None:
    """Mark each step by what then happened, as far as the plan was kept to."""
    for step in plan:
        step["fate"] = "not reached"
    for step, choice in zip(plan, taken, strict=False):
        if step is not plan[0] and choice["text"] != step["text"]:
            step["fate"], step["instead"] = "dropped", choice["text"]
            return
        step["fate"] = choice["outcome"] or "begun"
        if choice["outcome"] in _WENT_WRONG:
            return


def _fate(choice: Record) -> str:
    """The referee's word comes before a place's own, which may be false."""
    if choice["refused"]:
        return "refused"
    if choice["outcome"] in _WENT_WRONG:
        return "failed"
    if choice["accepted"] is None:
        return "replanned" if [s["fate"] for s in choice["plan"][1:2]] == ["dropped"] else ""
    right = choice["accepted"]
    if choice["belongs"] not in (None, "anywhere"):
        right = choice["belongs"] == choice["place"]
    return "wrong" if not right else "right" if choice["accepted"] else "misjudged"
