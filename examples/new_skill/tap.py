"""A new skill in one file. From the repository's root:

aci run scenario=examples/new_skill/tap.yaml 'body.skills=[examples/new_skill/tap.py:Tap]'
"""

from aci_ext.api import Attributes, Effect, Failed, Hand, Intent, Skill, SkillSpec, Steps

CONTACT, FIRM = 2.0, 8.0  # newtons


class Tap(Skill):
    """Touch the top of an object with closed fingers, and report how firm it feels."""

    spec = SkillSpec("tap", Effect.OTHER, ("entity",), seconds=3.0, verbs=("tap", "poke"))

    def run(self, hand: Hand, intent: Intent) -> Steps[Attributes]:
        arm = hand.arm
        yield from hand.empty()
        thing = arm.scene.thing(intent.entity)
        x, y, _ = thing.bounds.centre
        surface = thing.bounds.top + arm.gripper.reach

        yield from arm.open(0.0)
        yield from arm.go((x, y, surface + 0.01), yaw=0.0, touching=thing.id)
        firmest = 0.0
        for _ in arm.move_to_height(surface - 0.004, speed=0.3):
            firmest = max(firmest, arm.touch.push)
            if firmest > FIRM:
                break  # any harder, and the guard would stop the arm
            yield
        yield from arm.rise()

        if firmest < CONTACT:
            raise Failed("I felt nothing there")
        return {"feel": "firm" if firmest > FIRM else "soft"}
