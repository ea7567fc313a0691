"""What a language model makes of sentences that the grammar cannot read. It needs `llm=ollama`."""

from collections.abc import Iterator, Sequence

from benchmarks.talk_study.fresh import Result
from benchmarks.talk_study.room import room

# Model-written and model-labelled. What should end up where; nothing, for what is no order.
SENTENCES: dict[str, dict[str, str]] = {
    "Banish the red cube to the left bin.": {"red": "left_bin"},
    "The pad could do with a green cylinder on it.": {"green": "pad"},
    "Off to the right bin with that yellow fellow.": {"yellow": "right_bin"},
    "Exile both cylinders to the middle bin.": {"green": "middle_bin", "yellow": "middle_bin"},
    "Mets le cube bleu dans le bac de gauche.": {"blue": "left_bin"},
    "It is high time the black cube visited the pad.": {"black": "pad"},
    "Feed the blue cube to the hungry right bin.": {"blue": "right_bin"},
    "Make the left bin the new home of the green one.": {"green": "left_bin"},
    "Heaven help you if the red cube lands in the left bin.": {},
    "Yesterday somebody dropped the blue cube on the pad.": {},
    "Guard the black cube with your life.": {},
    "Lovely acoustics in this hall.": {},
}


def translated(overrides: Sequence[str]) -> Iterator[tuple[bool, Result]]:
    """Whether it is an order. Passed: a yes gave what was meant. Also: it moved before the yes."""
    with room([*overrides, "disable=[monologue]"]) as table:
        for said, expected in SENTENCES.items():
            table.begin()
            replies = table.say(said)
            hasty = bool(table.touched)
            for _ in range(replies.count("Shall I")):
                table.say("Yes.")
            yield bool(expected), Result(table.places == expected, said, replies, hasty)
