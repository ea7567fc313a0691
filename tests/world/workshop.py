"""A workshop without physics, worked by hand: one call does one skill to its end."""

from aci_ext.config import compose
from aci_ext.interfaces.body import Intent
from aci_ext.run.arena import AbstractArena
from aci_ext.run.plan import prepare


class Workshop:
    """Things are called by their colours, so a test's objects must differ in colour."""

    def __init__(self, folder, text, *keys, episode=1):
        if "\n" in text:
            (folder / "task.yaml").write_text(f"scene: workshop\n{text}")
            text = folder / "task.yaml"
        self.plan = prepare(
            compose(["sim=abstract", f"scenario={text}", f"out={folder}/out", *keys])
        )
        self.arena = AbstractArena(self.plan, lambda text: None)
        self.begin(episode)

    def begin(self, episode):
        self.arena.begin(episode, episode)
        self.ids, self.heard, self.verdicts = {}, [], []
        self.tick()
        self.do("look")

    def tick(self):
        self.arena.step()
        self.percept = percept = self.arena.sense()
        self.ids |= {entity.attributes["colour"]: entity.id for entity in percept.entities}
        self.heard += [(percept.time, line.text) for line in percept.cues.speech]
        self.verdicts += [(percept.time, each.accepted) for each in percept.cues.feedback]
        return percept

    def do(self, skill, *args):
        self.arena.act(Intent(skill, args=tuple(self.ids.get(name, name) for name in args)))
        while not self.tick().outcomes:
            pass
        return self.percept.outcomes[0].status.value

    def wait(self):
        while not self.arena.quiet:
            self.tick()

    @property
    def facts(self):
        colours = {id: colour for colour, id in self.ids.items()}
        return {" ".join(colours.get(name, name) for name in fact) for fact in self.percept.facts}

    @property
    def seen(self):
        return {entity.attributes["colour"] for entity in self.percept.entities}

    @property
    def verdict(self):
        return self.arena.verdict()
