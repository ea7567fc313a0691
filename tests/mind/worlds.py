"""Small worlds whose rules are plain Python, for the whole mind to find out."""

from collections import deque
from itertools import product

import numpy as np

from aci_ext.api import Effect, Entity, Intent, Outcome, Percept, Rules, SkillSpec, Status
from aci_ext.mind.agent import Agent
from aci_ext.mind.brain.store import BrainStore
from tests.mind.lives import settings


class Toy:
    """Each skill is a method: it changes `facts` and returns True, or returns False."""

    types = {}  # noqa: RUF012 - skill -> its arguments' types
    seek_reward = False
    places = ()

    def __init__(self, entities=(), facts=(), goal=(), seed=0, rules=Rules()):  # noqa: B008
        self.entities = {entity.id: entity for entity in entities}
        self.facts, self.goal, self.rules = set(facts), frozenset(goal), rules
        self.rng = np.random.default_rng(seed)
        self.reward, self.over, self.findings = 0.0, False, {}
        self.tried, self.failed, self.earned, self.traces = [], 0, 0.0, []

    @classmethod
    def mind(cls, *overrides, store=None):
        skills = [SkillSpec(name, Effect.OTHER, types=kinds) for name, kinds in cls.types.items()]
        return Agent(settings("device=cpu", *overrides), skills, store or BrainStore.in_memory())

    @property
    def solved(self):
        return self.goal <= self.facts

    def visible(self):
        return tuple(self.entities.values())

    def change(self, add=(), delete=()):
        self.facts = self.facts - set(delete) | set(add)
        return True

    def live(self, agent, most=150):
        agent.wake(agent.describe()["episodes_lived"] + 1)
        outcomes = ()
        for number in range(20_000):
            seen, reward, self.reward = self.visible(), self.reward, 0.0
            hidden = self.entities.keys() - {entity.id for entity in seen}
            facts = frozenset(fact for fact in self.facts if hidden.isdisjoint(fact[1:]))
            told = {"goal": self.goal, "reward": reward, "seek_reward": self.seek_reward}
            tick = agent.tick(
                Percept(
                    number / 10,
                    seen,
                    self.places,
                    self.rules,
                    outcomes=outcomes,
                    facts=facts,
                    **told,
                )
            )
            self.traces.append(tick.trace)
            self.earned += reward
            if tick.finished or self.over or len(self.tried) >= most:
                break
            outcomes = tuple(map(self.perform, tick.intents))
        agent.sleep()
        agent.save({})
        return self

    def perform(self, intent: Intent):
        self.tried.append((intent.skill, *intent.args))
        self.findings = {}
        worked = getattr(self, intent.skill)(*intent.args)
        self.failed += not worked
        return Outcome(intent, Status.DONE if worked else Status.FAILED, findings=self.findings)

    def fewest_steps(self):
        """By breadth-first search of the true rules."""
        start = frozenset(self.facts)
        queue, seen = deque([(start, 0)]), {start}
        while queue:
            facts, depth = queue.popleft()
            if self.goal <= facts:
                self.facts = set(start)
                return depth
            for skill, kinds in self.types.items():
                options = [[e.id for e in self.entities.values() if k in e.types] for k in kinds]
                for args in product(*options):
                    self.facts = set(facts)
                    if getattr(self, skill)(*args) and frozenset(self.facts) not in seen:
                        seen.add(frozenset(self.facts))
                        queue.append((frozenset(self.facts), depth + 1))
        self.facts = set(start)
        return None


def things(kind, *names, **attributes):
    """Each attribute has a value for each name."""
    return [
        Entity(name, {key: values[n] for key, values in attributes.items()}, types=(kind,))
        for n, name in enumerate(names)
    ]


class Towers(Toy):
    """No skill names the block underneath, and nothing says that a block is clear."""

    types = {"take": ("block",), "drop": ("block",), "put": ("block", "block")}  # noqa: RUF012

    @classmethod
    def of(cls, start, wanted, slip=0.0, **more):
        def stacked(towers):
            return [
                ("on", *pair) for tower in towers for pair in zip(tower[1:], tower, strict=False)
            ]

        world = cls(
            things("block", *"".join(start)), [*stacked(start), ("idle",)], stacked(wanted), **more
        )
        world.slip = slip
        return world

    def covered(self, block):
        return any(fact[0] == "on" and fact[2] == block for fact in self.facts)

    def slips(self):
        return self.slip and self.rng.random() < self.slip

    def take(self, block):
        if ("idle",) not in self.facts or self.covered(block) or self.slips():
            return False
        under = [fact for fact in self.facts if fact[:2] == ("on", block)]
        return self.change([("held", block)], [("idle",), *under])

    def drop(self, block):
        held = ("held", block) in self.facts and not self.slips()
        return held and self.change([("idle",)], [("held", block)])

    def put(self, block, other):
        if (
            ("held", block) not in self.facts
            or block == other
            or self.covered(other)
            or self.slips()
        ):
            return False
        return self.change([("idle",), ("on", block, other)], [("held", block)])


class Doors(Toy):
    """A door opens while the key of its colour is in the hand, which holds one key."""

    types = {"grab": ("key",), "open": ("door",)}  # noqa: RUF012

    @classmethod
    def of(cls, colours, **more):
        keys, doors = (
            things(kind, *(f"{kind}{n}" for n in range(len(colours))), colour=order)
            for kind, order in (("key", colours), ("door", colours[::-1]))
        )
        return cls([*keys, *doors], goal=[("ajar", door.id) for door in doors], **more)

    def grab(self, key):
        return self.change([("holding", key)], [f for f in self.facts if f[0] == "holding"])

    def open(self, door):
        held = [self.entities[f[1]].attributes["colour"] for f in self.facts if f[0] == "holding"]
        return self.entities[door].attributes["colour"] in held and self.change([("ajar", door)])


class Vault(Toy):
    """It opens with two of the levers down and the alarm's lever up. Pulling never fails."""

    types = {"pull": ("lever",), "enter": ()}  # noqa: RUF012

    @classmethod
    def of(cls, tag):
        names = [f"{tag}{n}" for n in range(3)]
        return cls(things("lever", *names, mark=["sun", "moon", "skull"]), goal=[("inside",)])

    def pull(self, lever):
        down = [("down", lever)]
        return self.change(delete=down) if down[0] in self.facts else self.change(down)

    def enter(self):
        down = {self.entities[f[1]].attributes["mark"] for f in self.facts if f[0] == "down"}
        return down == {"sun", "moon"} and self.change([("inside",)])


class Corridor(Toy):
    """A coin lies at the near end, and ten at the far one. Either ends the episode."""

    types = {"back": (), "forth": ()}  # noqa: RUF012
    seek_reward = True

    def __init__(self, length=6, **more):
        super().__init__(facts=[("at", "1")], **more)
        self.length, self.position = length, 1

    def back(self):
        return self.walk(-1)

    def forth(self):
        return self.walk(1)

    def walk(self, step):
        self.position += step
        self.reward = {0: 1.0, self.length: 10.0}.get(self.position, 0.0)
        self.over, self.facts = self.reward > 0, {("at", str(self.position))}
        return True
