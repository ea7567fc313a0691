"""Solves a few episodes of a phase by the true rules, to name one that cannot be solved."""

from itertools import cycle, islice, takewhile

from aci_ext.errors import InputError
from aci_ext.interfaces.handling import DRAWER
from aci_ext.world.puzzle.arrangement import in_words
from aci_ext.world.puzzle.solver import Solution, is_plain, solve
from aci_ext.world.scenario.draw import draw_phase
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.model import Phase
from aci_ext.world.scenario.phases import Written
from aci_ext.world.scenario.tasks import Want
from aci_ext.world.scene.model import SceneInfo

SAMPLES = 16
_ON_PURPOSE = "If that is meant, add `unsolvable: true`."


def check_solvable(written: Written, scene: SceneInfo) -> list[str]:
    """An error if no episode that was tried can be solved, and a warning if some cannot."""
    phase, keys = written.phase, written.keys
    if all(_only_sorts(form, scene) for form in written.forms):
        return []
    forms = islice(cycle(written.forms), max(SAMPLES, len(written.forms)))
    try:
        episodes = [draw_phase(form, scene, 0, number) for number, form in enumerate(forms, 1)]
    except InputError as error:
        raise keys["objects"].error(str(error)) from error
    if phase.unsolvable:
        return []
    node = keys.get("goal", keys["objects"])
    since = f" from episode {phase.from_episode}" * (phase.from_episode > 1)
    for lawful in (False, True) if phase.forbid or phase.keep_out else (False,):
        tried = [episode for episode in episodes if not is_plain(episode, scene)]
        attempts = ((episode, solve(episode, scene, lawful=lawful)) for episode in tried)
        solved = takewhile(
            lambda pair: pair[1].plan is not None, attempts
        )  # until one is too large
        if not (failed := [pair for pair in solved if pair[1].missed]):
            continue
        fault = "unsolvable" if failed[0][1].never else "contradictory"
        fault += " without breaking `forbid` or `keep_out`" * lawful
        why = f"{_why(*failed[0])}. {_ON_PURPOSE}"
        if len(failed) == len(episodes) and not lawful:
            raise node.error(f"the scenario is {fault}{since}: {why}")
        return [
            node.locate(
                f"{len(failed)} of {len(episodes)} trial episodes{since} are {fault}: {why}"
            )
        ]
    return []


def _only_sorts(phase: Phase, scene: SceneInfo) -> bool:
    drawers = {place.name for place in scene.places if DRAWER in place.types}
    return not (
        phase.locks
        or any(any(group.inside) or group.on_top_of or group.stacked for group in phase.objects)
        or any(r.want is not Want.TO or r.step or drawers.intersection(r.to) for r in phase.goal)
    )


def _why(episode: Episode, solution: Solution) -> str:
    names = [drawn.look.name for drawn in episode.objects]
    aim = (solution.never or solution.missed)[0]
    goal = in_words(aim, names)
    goal = goal if aim.thing is None else f"the {names[aim.thing]} {goal}"
    if not solution.never:
        return f'the goal "{goal}" cannot be met together with the others'
    stuck = sorted({lock.place for lock in episode.locks} - solution.opened)
    return f'nothing achieves "{goal}"' + f" ({' and '.join(stuck)} cannot be opened)" * bool(stuck)
