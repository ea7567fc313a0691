"""The CPU time of the ticks in which an utterance is read, by an agent that has never heard it."""

from collections.abc import Iterator, Sequence
from time import process_time

from aci_ext.mind.language.reading import grammar
from benchmarks.talk_study.room import room

_CLAUSES = "put the small red cube in the left bin, then put the large blue cube on the pad, "
UTTERANCES = {
    "a plain order": "Put the red cube in the left bin.",
    "a question": "Could you tell me which cube is to the left of the green one?",
    "a long order": 2 * _CLAUSES + "and weigh the large yellow cylinder first.",
    "many typos": "Plaese putt teh smal rde cueb in hte lfet bin, tehn mvoe the "
    "lagre bleu cube to the pad and weihg the grene cylindr before you go on.",
    "only adjectives": "red " * 99 + "red",
    "many sentences of typos": "Putt cueb. Mvoe rde. " * 19,
}
_MOST_TICKS = 200


def reading_times(
    overrides: Sequence[str], repeats: int
) -> Iterator[tuple[str, list[list[float]]]]:
    """For each utterance and repeat, the seconds of each tick until the robot has replied."""
    runs: dict[str, list[list[float]]] = {name: [] for name in UTTERANCES}
    for _ in range(repeats):
        with room(overrides) as table:
            for name, text in UTTERANCES.items():
                table.begin()
                table.say("Hello.")
                grammar.parse.cache_clear()
                session, seconds = table.session, list[float]()
                heard = len(session.speech)
                session.hear("operator", text)
                while len(seconds) < _MOST_TICKS and not session.speech[heard + 1 :]:
                    began = process_time()
                    session.on_step()
                    seconds.append(process_time() - began)
                runs[name].append(seconds)
    yield from runs.items()
