"""A small world of blocks, lived through the public API."""

from itertools import pairwise

from aci_ext.api import Cues, Effect, Entity, Outcome, Percept, SkillSpec, Speech, Status

COLOURS = {"a": "red", "b": "blue", "c": "green"}
SKILLS = (
    SkillSpec("stack", Effect.OTHER, types=("block", "block")),
    SkillSpec("unstack", Effect.OTHER, types=("block", "block")),
    SkillSpec("say", Effect.SPEAK, ("text",)),
)


class Blocks:
    """One episode. A tower is written from the bottom up, as in "ab" for b on a."""

    def __init__(self, agent, towers, goal=()):
        self.agent, self.goal = agent, frozenset(goal)
        self.on = {top: under for tower in towers for under, top in pairwise(tower)}
        self.tried, self.said, self._outcomes, self._time = [], [], [], 0.0
        agent.wake(agent.describe()["episodes_lived"] + 1)

    @property
    def facts(self):
        facts = {("on", top, under) for top, under in self.on.items()}
        facts |= {("clear", name) for name in COLOURS if name not in self.on.values()}
        return frozenset(facts | {("low", name) for name in COLOURS if name not in self.on})

    def tick(self, *lines):
        """Whether the agent has finished."""
        blocks = tuple(Entity(n, {"colour": c}, types=("block",)) for n, c in COLOURS.items())
        cues = Cues(tuple(Speech("operator", line) for line in lines))
        outcomes, self._outcomes, self._time = tuple(self._outcomes), [], self._time + 0.1
        view = {"facts": self.facts, "goal": self.goal, "cues": cues, "outcomes": outcomes}
        tick = self.agent.tick(Percept(self._time, blocks, **view))
        for intent in tick.intents:
            if intent.skill == "say":
                self.said.append(intent.text)
            else:
                self.tried.append(" ".join((intent.skill, *intent.args)))
                worked = self._perform(intent.skill, *intent.args)
                self._outcomes.append(Outcome(intent, Status.DONE if worked else Status.FAILED))
        return tick.finished

    def run(self, *lines):
        finished = self.tick(*lines)
        for _ in range(1000):
            if finished:
                return self
            finished = self.tick()
        raise TimeoutError(self.tried)

    def ask(self, question):
        before = len(self.said)
        self.tick(question)
        return self.said[before]

    def end(self):
        self.agent.sleep()
        self.agent.save({})

    def _perform(self, skill, top, under):
        if skill == "unstack" and {("on", top, under), ("clear", top)} <= self.facts:
            del self.on[top]
            return True
        needs = {("low", top), ("clear", top), ("clear", under)}
        if skill == "stack" and top != under and needs <= self.facts:
            self.on[top] = under
            return True
        return False


def practise(agent):
    for start, (under, top, highest) in (("abc", "cba"), ("bca", "abc"), ("cab", "bac")) * 2:
        Blocks(agent, [start], [("on", top, under), ("on", highest, top)]).run().end()
