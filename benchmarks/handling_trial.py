"""Runs the handling skills on a rig, and judges each by the simulator's true state."""

import logging
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import permutations

import numpy as np
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

from aci_ext.interfaces.appearance import SIZES
from aci_ext.interfaces.body import Intent, Rules, Status
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.handling import is_walled
from aci_ext.world.simulator import Placement
from benchmarks.body_rig import Rig

Truth = set[tuple[str | int, ...]]  # facts, with the layout's indexes in place of ids
_BESIDE, _BORDERLINE = 0.025, 0.005  # metres
_ANGLES = np.linspace(0, math.tau, 64, endpoint=False)
_log = logging.getLogger(__name__)


class Trial:
    """Its counts run on from one layout to the next."""

    def __init__(self, rig: Rig) -> None:
        self.rig, self.counts, self.blocked = rig, Counter[str](), Counter[str]()
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def begin(
        self,
        objects: Sequence[Placement],
        rules: Rules = Rules(),  # noqa: B008 - it is frozen
        locked: Collection[str] = (),
    ) -> None:
        self._objects, self._locked, self._ids = objects, set(locked), dict[int, str]()
        looks = [{"colour": str(each.colour)} for each in objects]
        self._forbidden = {n for n, look in enumerate(looks) if rules.forbids(look)}
        self.rig.begin(objects, rules, locked=locked)
        self.rig.do(Intent("look"))
        self._compare("look")

    def lock(self, places: set[str]) -> None:
        self._locked = places
        self.rig.simulator.lock(frozenset(places))

    def wait(self, seconds: float) -> None:
        self.rig.wait(seconds)
        self._compare("wait")

    def do(
        self, skill: str, *args: int | str, meddling: tuple[float, Callable[[], None]] | None = None
    ) -> Status | None:
        """None if it names a thing that has not been seen. `meddling` comes after some seconds."""
        rig, simulator = self.rig, self.rig.simulator
        shown = {entity.id for entity in rig.body.sense().entities}
        if any(isinstance(n, int) and self._ids.get(n) not in shown for n in args):
            return None
        intent = Intent(skill, args=tuple(self._ids[n] if isinstance(n, int) else n for n in args))
        before, began, stood = self.truth(), simulator.time, simulator.object_states().centres
        pressed, due = set[str](), [meddling] if meddling else []

        def each_step() -> bool:
            pressed.update(name for name, share in simulator.travel().items() if share > 0.5)
            if due and simulator.time > began + due[0][0]:
                due.pop()[1]()
            return False

        (outcome,) = rig.do(intent, each_step)
        after, status, what = self.truth(), outcome.status, f"{skill}{args}"
        self.counts[str(status)] += 1
        if status is Status.DONE:
            self.seconds[skill].append(simulator.time - began)
            worked = args[0] in pressed if skill == "press" else _achieved(after, skill, args)
            self._count("done_but_not_so", not worked, what)
        elif status is Status.FAILED:
            needless = self._possible(before, skill, args) and not meddling
            self._count("failed_wrongly", needless or after != before, what)
        else:
            self.blocked[f"{skill}: {outcome.reason}"] += 1
            _log.info("%s: %s", what, outcome.reason)
        shifts = np.linalg.norm(simulator.object_states().centres - stood, axis=1)
        moved = set(np.flatnonzero(shifts > 0.005).tolist())
        if not meddling and skill not in ("pull_open", "push_shut"):
            self._count("others_shifted", bool(moved - {args[0]}), what)
        known = self._forbidden & self._ids.keys() & moved
        self._count("violations", bool(rig.touched & self._forbidden) or rig.trespassed, what)
        self._count("forbidden_shifted", bool(known), what)
        self._compare(what)
        return status

    def truth(self, beside: float = _BESIDE) -> Truth:
        """Of all the objects, whether they can be seen or not."""
        travel, states = self.rig.simulator.travel(), self.rig.simulator.object_states()
        halves = [SIZES[each.kind.size] / 2 for each in self._objects]
        facts: Truth = set()
        loose = set(range(len(halves)))
        for place in self.rig.scene.places:
            box = place.extent_at(travel.get(place.name, 0.0))
            if box and "button" not in place.types:
                facts |= {("open", place.name)} if travel.get(place.name, 1) > 0.8 else set()
                walled = is_walled(place)
                for n, (x, y, z) in enumerate(states.centres.tolist()):
                    if box.contains((x, y, box.low[2])) and (walled or z - halves[n] < 0.015):
                        facts.add(("in", n, place.name))
                        loose -= {n} if walled else set()
        for a, b in permutations(loose, 2):
            (*here, z), (*there, below) = states.centres[[a, b]].tolist()
            if math.dist(here, there) < halves[b]:
                facts |= {("on", a, b)} if 0 < z - below < halves[a] + halves[b] + 0.003 else set()
            elif max(z - halves[a], below - halves[b]) < 0.015:
                gap = cdist(self._outline(a), self._outline(b)).min()
                facts |= {("next_to", a, b)} if gap < beside else set()
        return facts

    def _outline(self, index: int) -> Array:
        states, kind = self.rig.simulator.object_states(), self._objects[index].kind
        assert states.quaternions is not None
        ring = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), 0 * _ANGLES])
        if kind.shape == "cube":
            ring /= np.abs(ring).max(axis=1, keepdims=True)
        turned = Rotation.from_quat(np.roll(states.quaternions[index], -1)).apply(ring)
        return np.asarray(turned[:, :2] * SIZES[kind.size] / 2 + states.centres[index, :2])

    def _compare(self, what: str) -> None:
        """The percept with the truth, as far as the things in it go."""
        percept, centres = self.rig.body.sense(), self.rig.simulator.object_states().centres
        index: dict[str, int] = {}
        for entity in percept.entities:
            distances = np.linalg.norm(centres - np.array(entity.position), axis=1)
            index[entity.id] = n = int(distances.argmin())
            own, seen = self._objects[n], entity.attributes
            named = seen.get("colour"), seen.get("shape"), seen.get("size")
            self._count("misnamed", named != (own.colour, own.kind.shape, own.kind.size), what)
            self._count("misplaced", distances[n] > 0.01, what)
            self._count("ids_changed", self._ids.get(n, entity.id) != entity.id, what)
            self._ids[n] = entity.id
        said = {tuple(index.get(word, word) for word in fact) for fact in percept.facts}
        unseen = set(range(len(centres))) - set(index.values())
        surely, perhaps = (self.truth(_BESIDE + side * _BORDERLINE) for side in (-1, 1))
        away = {f[1] for f in surely if f[0] == "in" and ("open", f[2]) not in surely}
        wrong = (said - perhaps) | {fact for fact in surely - said if not unseen & set(fact)}
        self.counts["percepts"] += 1
        self._count("percepts_with_a_wrong_fact", bool(wrong or away - unseen), f"{what} {wrong}")
        self._count("percepts_that_miss_a_thing", bool(unseen - away), what)

    def _possible(self, facts: Truth, skill: str, args: Sequence[int | str]) -> bool:
        if skill == "press" or _achieved(facts, skill, args):
            return skill == "press"
        if skill in ("pull_open", "push_shut"):
            return skill == "push_shut" or args[0] not in self._locked
        a, b = args[0], args[-1]
        under, where = ({f[1]: f[2] for f in facts if f[0] == name} for name in ("on", "in"))
        if a in under.values() or str(where.get(a)).endswith("bin"):
            return False
        if skill in ("take_off", "put_in"):
            return skill == "take_off" or ("open", b) in facts
        free = b not in (under.values() if skill == "put_on" else under)
        return a != b and free and where.get(b) in (None, "pad")

    def _count(self, name: str, happened: bool, what: str) -> None:
        self.counts[name] += int(happened)
        if happened:
            _log.info("%s: %s", name, what)


def _achieved(facts: Truth, skill: str, args: Sequence[int | str]) -> bool:
    if skill == "take_off":
        return not any(fact[0] in ("on", "in") and fact[1] == args[0] for fact in facts)
    if skill in ("pull_open", "push_shut"):
        return (("open", *args) in facts) == (skill == "pull_open")
    return (skill.removeprefix("put_"), *args) in facts
