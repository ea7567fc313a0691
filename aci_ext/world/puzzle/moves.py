"""The skills' true effects, and the few uses of them that can bring a goal nearer."""

from collections.abc import Iterator
from typing import NamedTuple

from aci_ext.interfaces import handling
from aci_ext.world.puzzle.arrangement import Arrangement, Progress, locked
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.spacing import barred
from aci_ext.world.scenario.tasks import Want
from aci_ext.world.scene.model import SceneInfo


class Move(NamedTuple):
    skill: str
    args: tuple[int | str, ...]  # objects by index, and places by name


class State(NamedTuple):
    things: Arrangement
    pressed: frozenset[str]
    progress: Progress


class Moves:
    """It knows what is hidden, and takes all to be in reach and light enough to lift."""

    def __init__(self, episode: Episode, scene: SceneInfo, *, lawful: bool) -> None:
        self._aims, self._locks, self._layout = episode.aims, episode.locks, episode.layout
        parts = {p.name: p.mechanism.kind for p in scene.places if p.mechanism}
        self._lids = frozenset(name for name, kind in parts.items() if kind == "lid")
        self._drawers = frozenset(name for name, kind in parts.items() if kind == "drawer")
        self._bins = {place.name for place in scene.places if place.final}
        self._closed = set(episode.rules.closed_places if lawful else ())
        self._forbidden = episode.forbidden if lawful else frozenset()
        self.untouchable = self._forbidden | {
            index
            for index, each in enumerate(episode.layout.objects)
            if lawful and barred(each.position[:2], scene.spawn_area.low[2], episode.rules.keep_out)
        }
        buttons = {name for lock in self._locks for name in lock.buttons or ()}
        self._asked = {str(aim.place) for aim in self._aims if aim.want is Want.PRESS}
        self._buttons = sorted((buttons | self._asked) - self._closed)
        self._uses = [list(dict.fromkeys(self._uses_of(i))) for i in range(len(episode.objects))]
        needed = {i for aim in self._aims for i in aim.others}
        needed |= {key for lock in self._locks for key in lock.keys}
        needed |= {aim.thing for aim in self._aims if aim.step and aim.thing is not None}
        self._simple = {
            aim.thing: Move(handling.PUT_IN.name, (aim.thing, aim.place))
            for aim in self._aims
            if aim.want is Want.TO
            and aim.place
            and aim.thing is not None
            and aim.thing not in needed
        }

    def start(self) -> State:
        objects = self._layout.objects
        places, under = tuple(o.inside for o in objects), tuple(o.on_top_of for o in objects)
        things = Arrangement(places, under, open=self._lids - self._layout.locked)
        return State(things, frozenset(), Progress().after(self._aims, things, things))

    def successors(self, state: State) -> Iterator[tuple[Move, State]]:
        # A delivery that no other goal or lock depends on may as well be made at once.
        for move in self._simple.values():
            if after := self.apply(state, move):
                yield move, after
                return
        moves = [move for uses in self._uses for move in uses]
        buttons = (
            name for name in self._buttons if name in self._asked or name not in state.pressed
        )
        moves += [Move(handling.PRESS.name, (name,)) for name in buttons]
        for drawer in sorted(self._drawers - self._closed):
            skill = handling.PUSH_SHUT if drawer in state.things.open else handling.PULL_OPEN
            moves.append(Move(skill.name, (drawer,)))
        yield from ((move, after) for move in moves if (after := self.apply(state, move)))

    def apply(self, state: State, move: Move) -> State | None:
        """None if it cannot be done."""
        before, pressed, first = state.things, state.pressed, move.args[0]
        now: Arrangement | None = before._replace(down=frozenset())
        assert now is not None
        if isinstance(first, int):
            now = self._carry(now, pressed, move, first)
        elif move.skill == handling.PRESS.name:
            now, pressed = now._replace(down=frozenset([first])), pressed | {first}
        elif move.skill == handling.PUSH_SHUT.name or first not in self._locked(now, pressed):
            now = now._replace(open=now.open ^ {first})
        else:
            return None
        if now is None:
            return None
        now = now._replace(open=now.open - self._lids | self._lids - self._locked(now, pressed))
        return State(now, pressed, state.progress.after(self._aims, before, now))

    def _uses_of(self, thing: int) -> Iterator[Move]:
        """The table has room for all, so nothing is ever parked elsewhere."""
        if thing in self.untouchable:
            return
        yield Move(handling.TAKE_OFF.name, (thing,))
        for lock in self._locks:
            if lock.load and thing in lock.keys:
                yield Move(handling.PUT_IN.name, (thing, lock.load))
        for aim in self._aims:
            if aim.thing == thing and aim.place:
                yield Move(handling.PUT_IN.name, (thing, aim.place))
            elif aim.thing == thing:
                skill = handling.PUT_ON if aim.want is Want.ON_TOP_OF else handling.PUT_NEXT_TO
                yield from (Move(skill.name, (thing, other)) for other in sorted(aim.others))
            elif aim.want is Want.NEXT_TO and thing in aim.others and aim.thing is not None:
                yield Move(handling.PUT_NEXT_TO.name, (thing, aim.thing))

    def _locked(self, things: Arrangement, pressed: frozenset[str]) -> frozenset[str]:
        loads = [(i, place) for i, place in enumerate(things.places) if things.under[i] is None]
        return locked(self._locks, pressed, loads) if self._locks else frozenset()

    def _carry(
        self, things: Arrangement, pressed: frozenset[str], move: Move, thing: int
    ) -> Arrangement | None:
        origin, below = things.places[thing], things.under[thing]
        shut_away = origin in self._drawers and origin not in things.open
        if thing in things.under or origin in self._bins or origin in self._closed or shut_away:
            return None
        lifted = _with(things, thing, None, None)
        if len(move.args) == 1:
            return None if (origin, below) == (None, None) else lifted
        if isinstance(target := move.args[1], str):
            shut = (self._drawers - things.open) | (self._lids & self._locked(lifted, pressed))
            if target in shut or target in self._closed or (origin, below) == (target, None):
                return None
            return _with(lifted, thing, target, None)
        place = things.places[target]
        if place in self._bins or place in self._drawers or place in self._closed:
            return None
        if move.skill == handling.PUT_ON.name:
            if target in things.under or not self.untouchable.isdisjoint(things.stack(target)):
                return None
            return _with(lifted, thing, place, target)
        pair = frozenset((thing, target))
        if things.under[target] is not None or pair in things.beside:
            return None
        return _with(lifted, thing, place, None)._replace(beside=lifted.beside | {pair})


def _with(things: Arrangement, thing: int, place: str | None, below: int | None) -> Arrangement:
    return things._replace(
        places=(*things.places[:thing], place, *things.places[thing + 1 :]),
        under=(*things.under[:thing], below, *things.under[thing + 1 :]),
        beside=frozenset(pair for pair in things.beside if thing not in pair),
    )
