"""The CPU time of the tick in which an utterance is read, by an agent that has never heard it."""

from collections.abc import Iterator, Sequence
from time import process_time

from aci_ext.mind.language import grammar
from benchmarks.talk_study.room import Room

_CLAUSES = "put the small red cube in the left bin, then put the large blue cube on the pad, "
UTTERANCES = {
    "a plain order": "Put the red cube in the left bin.",
    "a long order": 2 * _CLAUSES + "and weigh the large yellow cylinder first.",
    "many typos": "Plaese putt teh smal rde cueb in hte lfet bin, tehn mvoe the "
    "lagre bleu cube to the pad and weihg the grene cylindr before you go on.",
    "only adjectives": "red " * 99 + "red",
    "many sentences of typos": "Putt cueb. Mvoe rde. " * 19,
}


def reading_times(room: Room, repeats: int) -> Iterator[tuple[str, Sequence[float]]]:
    for name, text in UTTERANCES.items():
        seconds = []
        for _ in range(repeats):
            room.begin()
            room.say("Hello.")
            grammar.parse.cache_clear()
            room.session.hear("operator", text)
            began = process_time()
            room.session.on_step()
            seconds.append(process_time() - began)
        yield name, seconds
