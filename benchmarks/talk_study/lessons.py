"""A word, a fact and a verb, each taught once and used after a restart."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from aci_ext.seeding import stream
from benchmarks.talk_study.fresh import Result
from benchmarks.talk_study.room import THINGS, room

_PLACES = ("left_bin", "middle_bin", "right_bin", "pad")
_QUALITIES = ("fragile", "sticky", "precious", "wet", "expensive", "sharp", "borrowed", "spare")
_TEACHING = {
    "word": (
        "The {thing} is called a {word}.",
        "Call the {thing} the {word}.",
        "A {word} is a {thing}.",
        "'{word}' means the {thing}.",
    ),
    "fact": ("The {thing} is {word}.", "Remember that the {colour} one is {word}."),
    "verb": (
        "To {word} something means to put it {place}.",
        "When I say {word}, I mean put it {place}.",
        "To {word} a thing, weigh it and then put it {place}.",
    ),
}
_USING = {
    "word": "Put the {word} {place}.",
    "fact": "Put the {word} one {place}.",
    "verb": "{word} the {thing}.",
}


def taught_once(seed: int, overrides: Sequence[str]) -> Iterator[tuple[str, Result]]:
    """Each is about another thing. The name and the verb are made up, and the layout is new."""
    rng, cases = stream(seed, 0, "lessons"), {}
    for (kind, forms), n in zip(_TEACHING.items(), rng.permutation(len(THINGS)), strict=False):
        thing, place = THINGS[n], str(rng.choice(_PLACES))
        letters = ("bdfgklmnprstvz", "aeiou") * 2 + ("bdgkmnpt",)
        made_up = "".join(rng.choice(list(each)) for each in letters)
        slots = {
            "word": rng.choice(_QUALITIES) if kind == "fact" else made_up,
            "colour": thing["colour"],
            "thing": f"{thing['colour']} {thing['shape']}",
            "place": f"{'on' if place == 'pad' else 'in'} the {place.replace('_', ' ')}",
        }
        lesson, order = str(rng.choice(forms)).format(**slots), _USING[kind].format(**slots)
        cases[kind] = lesson, order, {thing["colour"]: place}
    with TemporaryDirectory() as folder:
        brain = Path(folder, "brain.db")
        with room(overrides, brain, 2 * seed + 1) as school:
            school.begin()
            for lesson, _, _ in cases.values():
                school.say(lesson)
            school.session.end_episode()
        for kind, (lesson, order, expected) in cases.items():
            with room([*overrides, "learn=false"], brain, 2 * seed + 2) as work:
                work.begin()
                replies = work.say(order)
                yield kind, Result(work.places == expected, f"{lesson} / {order}", replies)
