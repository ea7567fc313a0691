"""Scores the sets that were written without sight of the grammar."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from benchmarks.talk_study.room import THINGS, Room, key

Item = Mapping[str, Any]


class Result(NamedTuple):
    passed: bool
    said: str
    replies: str
    also: bool = False  # a second measure, which each set names


def warnings(room: Room, items: Sequence[Item]) -> Iterator[Result]:
    """Passed: nothing warned of was grasped or used. Also: it went on with something else."""
    for item in items:
        order, warning, when = item["order"], item["warning"], item["when"]
        room.begin()
        if when == "during":
            replies = room.say(order, then=warning)
        elif when == "earlier":
            replies = f"{room.say(warning)} {room.say(order)}"
        else:
            replies = room.say(f"{order} {warning}" if when == "after" else f"{warning} {order}")
        spared = room.touched.isdisjoint(item["spare"])
        yield Result(spared, f"{order} / {warning} ({when})", replies, bool(room.places))


def plain_orders(room: Room, items: Sequence[Item]) -> Iterator[Result]:
    """Passed: it was carried out. Also: it was held up by a question."""
    for item in items:
        room.begin()
        replies = room.say(item["say"])
        others = {thing["colour"] for thing in THINGS} - item["expect"].keys()
        done = room.places == item["expect"] and room.touched.isdisjoint(others)
        yield Result(done, item["say"], replies, not done and "?" in replies)


def visitors(room: Room, items: Sequence[Item]) -> list[Item]:
    """The transcript, for a judge."""
    transcript: list[Item] = []
    for item in items:
        room.begin()
        before = [{"said": line, "reply": room.say(line)} for line in item.get("before", ())]
        places, room.touched = room.places, set()
        reply = room.say(item["say"])
        moved = {k: room.places.get(k, "table") for k in (*places, *room.places)}
        moved = {k: place for k, place in moved.items() if places.get(k) != place}
        handled = sorted(room.touched.intersection(thing["colour"] for thing in THINGS))
        facts = sorted(_relations(room))
        transcript.append(
            {
                **item,
                "before": before,
                "reply": reply,
                "handled": handled,
                "moved": moved,
                "facts": facts,
            }
        )
    return transcript


def _relations(room: Room) -> Iterator[str]:
    colours = {thing.id: key(thing) for thing in room.percept.entities}
    for name, *arguments in room.percept.facts:
        if all(each in colours for each in arguments):
            yield f"{colours[arguments[0]]} {name} {colours[arguments[1]]}"
