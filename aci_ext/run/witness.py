"""What the run adds to a tick's record: what passed between body and mind, whichever mind it is."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from aci_ext.body.vision.camera import is_sound, project
from aci_ext.interfaces.body import Intent, Percept, Place
from aci_ext.interfaces.geometry import Vec3
from aci_ext.interfaces.mind import Mind
from aci_ext.interfaces.robot import Frame
from aci_ext.run.arena import Arena, PhysicsArena

Record = dict[str, Any]

_MOST_THINGS, _MOST_FACTS, _MOST_BELIEFS = 60, 100, 60


class Witness:
    def __init__(self, arena: Arena, *, pictures: bool) -> None:
        self._arena = arena
        self._tap = arena.tap if pictures and isinstance(arena, PhysicsArena) else None

    def complete(self, record: Record, percept: Percept, steps: Sequence[Intent]) -> Frame | None:
        """Add to the record. Where it holds a choice, returns the robot's latest picture."""
        if percept.outcomes:
            record["outcomes"] = [
                {"skill": each.intent.skill, "status": each.status.value, "reason": each.reason}
                for each in percept.outcomes
            ]
        if percept.cues.feedback:
            record["feedback"] = [vars(each) for each in percept.cues.feedback]
        act = next(iter(steps), None)
        if act is None and "decision" not in record:
            return None
        if act is not None:
            record["act"] = {key: getattr(act, key) for key in ("skill", "entity", "place", "args")}
        concerned = _concerned(record)
        subject = next((e for e in percept.entities if e.id in concerned[:1]), None)
        if subject and (belongs := self._arena.belongs(subject)):
            record["belongs"] = belongs
        frame = self._tap.frame if self._tap else None
        frame = frame if frame and is_sound(frame) else None
        record["seen"] = _seen(percept, concerned, frame)
        return frame


def learned(mind: Mind) -> Record:
    """For an episode's last record. A mind need not tell."""
    told: Record = getattr(mind, "learned_so_far", dict)()
    keys = ("id", "text", "mean", "low", "high", "confident", "outcome")
    beliefs = sorted(told.get("beliefs", ()), key=lambda belief: not belief["confident"])
    kept = [{key: belief[key] for key in keys} for belief in beliefs[:_MOST_BELIEFS]]
    return {"learned": told | {"beliefs": kept}} if told else {}


def _concerned(record: Record) -> list[str]:
    """The ids and names that the choice is about, the thing first."""
    decision = record.get("decision")
    options = (decision.get("options") if isinstance(decision, dict) else None) or [{}]
    call = record.get("act") or options[0].get("detail", {})
    return [name for name in (call.get("entity"), *call.get("args", ()), call.get("place")) if name]


def _seen(percept: Percept, concerned: Sequence[str], frame: Frame | None) -> Record:
    things = sorted(percept.entities, key=lambda entity: entity.id not in concerned)
    facts = sorted(percept.facts, key=lambda fact: (set(fact).isdisjoint(concerned), fact))
    return {
        "concerned": concerned,
        "things": [
            {"id": each.id, "attributes": each.attributes, "place": each.place}
            | _located(each.position, frame)
            | ({"forbidden": True} if percept.rules.may_forbid(each) else {})
            for each in things[:_MOST_THINGS]
        ],
        "places": [_place(each, percept, frame) for each in percept.places],
        "facts": facts[:_MOST_FACTS],
        "left_out": max(0, len(things) - _MOST_THINGS) + max(0, len(facts) - _MOST_FACTS),
        "pictured_at": round(frame.time, 2) if frame else None,
    }


def _place(place: Place, percept: Percept, frame: Frame | None) -> Record:
    seen: Record = {"id": place.name, "attributes": place.attributes}
    if place.name in percept.rules.closed_places:
        seen["forbidden"] = True
    if extent := place.extent:
        if place.mechanism and place.mechanism.kind == "drawer":
            extent = place.mechanism.slid(extent, ("open", place.name) in percept.facts)
        seen |= {"extent": _rounded([extent.low, extent.high])} | _located(extent.centre, frame)
    return seen


def _located(position: Vec3 | None, frame: Frame | None) -> Record:
    """`pixel` is in shares of the picture's width and height."""
    if position is None or not np.isfinite(position).all():
        return {}
    located = {"position": _rounded(position)}
    if frame is not None:
        (rows, columns, _), (height, width) = (
            project(frame, np.array([position])),
            frame.depth.shape,
        )
        if len(rows):
            located["pixel"] = _rounded([columns[0] / width, rows[0] / height])
    return located


def _rounded(values: Any) -> Any:
    return np.round(values, 3).tolist()
