"""ACI's planner, given the true rules. It still sees only what the body shows."""

from collections.abc import Iterator, Sequence
from itertools import product

from aci_ext.config import Config
from aci_ext.interfaces.body import Fact, Intent, Percept, SkillSpec, Status
from aci_ext.lab.baselines.stepwise import RandomWalk
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.planning.grounding import ground
from aci_ext.mind.planning.relaxation import relax
from aci_ext.mind.planning.search import Target, search
from aci_ext.mind.planning.steps import Action, Constraints
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.operators import Effects, Operator
from aci_ext.mind.world_model.state import ENTITY, NAME, WorldState
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.matching import matches
from aci_ext.world.scenario.reader import read_scenario

TABLE = NAME + "table"
MOST_STEPS = 100_000
PATIENCE = 5  # steps in a row that do not work


class Informed(RandomWalk):
    """It plans anew after each step. With no plan, it opens the drawer to see what is there."""

    def __init__(self, config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> None:
        super().__init__(config, skills, store)
        self._scenario, self._episode = read_scenario(config.scenario, config.stage), 0

    def wake(self, life_episode: int) -> None:
        super().wake(life_episode)
        self._episode += 1
        drawn = draw_episode(self._scenario, self._seed, self._episode, life_episode)
        self._locks = list(zip(drawn.locks, drawn.phase.locks, strict=True))
        self._setbacks = 0
        self._pressed: set[str] = set()
        self._looked_in: set[str] = set()

    def _notice(self, percept: Percept) -> None:
        for outcome in percept.outcomes:
            self._setbacks = 0 if outcome.status is Status.DONE else self._setbacks + 1

    def _choose(self, percept: Percept) -> Intent | None:
        if self._setbacks >= PATIENCE:
            return None
        state, operators = self._state(percept), list(self._operators(percept))
        ids = {entity.id for entity in percept.entities}

        def spelt(facts: frozenset[Fact]) -> set[Fact]:
            return {
                (
                    "open" if f[0] == "open" else "at",
                    *((ENTITY if n in ids else NAME) + n for n in f[1:]),
                )
                for f in facts
            }

        drawers = {place.name for place in percept.places if "drawer" in place.types}
        self._looked_in |= {name for name in drawers if ("open", name) in percept.facts}
        hidden = any(fact[1] not in ids for fact in percept.goal if fact[0] != "open")
        unexplored = drawers if hidden else drawers - self._looked_in
        goals = [(spelt(percept.goal), spelt(percept.goal_not))]
        goals += [({("open", NAME + name)}, set()) for name in sorted(unexplored)]
        for wanted, unwanted in goals:
            if action := _finished(_first_step(operators, state, wanted, unwanted)):
                skill, *fixed = action.skill.split()
                arguments = [
                    term[1:] for term in action.args[: len(self._types[skill]) - len(fixed)]
                ]
                self._pressed.update(fixed if skill == "press" else ())
                return Intent(skill, args=(*arguments, *fixed))
        return None

    def _state(self, percept: Percept) -> WorldState:
        rules, places = percept.rules, {place.name: place for place in percept.places}
        under = {fact[1]: fact[2] for fact in percept.facts if fact[0] == "on"}
        banned = {entity.id for entity in percept.entities if rules.may_forbid(entity)}
        supports = (TABLE, *(NAME + name for name in places))
        things: dict[str, tuple[str, ...]] = dict.fromkeys(supports, ("support",))
        facts: set[Fact] = {("pressed", NAME + name) for name in self._pressed}
        facts |= {("open", NAME + fact[1]) for fact in percept.facts if fact[0] == "open"}
        facts |= {("way", TABLE), *(("way", NAME + n) for n, p in places.items() if not p.final)}
        facts.add(("open", TABLE))
        for entity in percept.entities:
            term, place = ENTITY + entity.id, places.get(entity.place or "")
            keys = [
                f"key{n}"
                for n, (_, rule) in enumerate(self._locks)
                if rule.when is not None and matches(rule.when, entity.attributes)
            ]
            things[term] = ("support", *keys, *(() if entity.id in banned else ("movable",)))
            below = ENTITY + under[entity.id] if entity.id in under else place and NAME + place.name
            facts |= {("at", term, below or TABLE), ("open", term), ("way", term)}
            if entity.id not in under.values():
                facts.add(("clear", term))
            if under.get(entity.id) not in banned and not (place and place.mechanism):
                facts.add(("base", term))
        return WorldState(things, frozenset(facts))

    def _operators(self, percept: Percept) -> Iterator[Operator]:
        """A skill's name is followed by its place. An extra argument is where a thing was."""
        lift = [("at", "?0", "?1"), ("clear", "?0"), ("open", "?1"), ("way", "?1")]
        left, kinds = ("at", "?0", "?1"), ("movable", "support")
        freed = [("clear", "?1"), ("base", "?0")]
        yield _operator("take_off", kinds, lift, [("at", "?0", TABLE), *freed], [left])
        yield _operator(
            "put_on",
            ("movable", "movable", "support"),
            [
                ("at", "?0", "?2"),
                ("clear", "?0"),
                ("open", "?2"),
                ("way", "?2"),
                ("clear", "?1"),
                ("base", "?1"),
            ],
            [("at", "?0", "?1"), ("clear", "?2"), ("base", "?0")],
            [("at", "?0", "?2"), ("clear", "?1")],
        )
        for place in percept.places:
            name, term = place.name, NAME + place.name
            if name in percept.rules.closed_places:
                continue
            if "button" in place.types:
                yield _operator(f"press {name}", (), [], [("pressed", term)], [])
                continue
            drawer = "drawer" in place.types
            adds, deletes = [("at", "?0", term), ("clear", "?1")], list[Fact]([left])
            (deletes if place.mechanism else adds).append(("base", "?0"))
            if drawer:
                yield _operator(f"push_shut {name}", (), [("open", term)], [], [("open", term)])
                yield _operator(f"put_in {name}", kinds, [*lift, ("open", term)], adds, deletes)
            for keys, needs in self._ways_to_unlock(name, 0 if drawer else len(kinds)):
                if drawer:
                    yield _operator(f"pull_open {name}", keys, needs, [("open", term)], [])
                else:
                    yield _operator(f"put_in {name}", (*kinds, *keys), lift + needs, adds, deletes)

    def _ways_to_unlock(
        self, place: str, first: int
    ) -> Iterator[tuple[tuple[str, ...], list[Fact]]]:
        """The types of the keys, which are the arguments from `first` on, and what must hold."""
        locks = [
            (number, lock) for number, (lock, _) in enumerate(self._locks) if lock.place == place
        ]
        loads = [(number, lock.load) for number, lock in locks if lock.load]
        resting: list[Fact] = [
            ("at", f"?{first + n}", NAME + on) for n, (_, on) in enumerate(loads)
        ]
        for buttons in product(
            *(sorted(lock.buttons) for _, lock in locks if lock.buttons is not None)
        ):
            pressed = [("pressed", NAME + button) for button in buttons]
            yield tuple(f"key{number}" for number, _ in loads), [*resting, *pressed]


def _operator(
    skill: str, types: tuple[str, ...], needs: list[Fact], adds: list[Fact], deletes: list[Fact]
) -> Operator:
    effects = Effects(tuple(adds), tuple(deletes))
    return Operator(skill, types, tuple((atom, True) for atom in needs), effects)


def _first_step(
    operators: list[Operator], state: WorldState, wanted: set[Fact], unwanted: set[Fact]
) -> Thinking[Action | None]:
    repeats = Constraints(
        {}, {}, lambda action: "twice" * (action.args[:1] == action.args[1:2] != ())
    )
    grounded = yield from ground(operators, state, repeats, MOST_STEPS)
    if not wanted - state.facts <= grounded.bits.keys():
        return None
    relaxed = yield from relax(grounded)
    target = Target(grounded.mask(wanted), grounded.mask(unwanted))
    plan = yield from search(relaxed, grounded.start, target)
    return plan[0].action if plan else None


def _finished(thinking: Thinking[Action | None]) -> Action | None:
    try:
        while True:
            next(thinking)
    except StopIteration as end:
        action: Action | None = end.value
        return action
