"""Which things to take up: with no goal but reward, and when they must be compared."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from aci_ext.interfaces.body import Effect, SkillSpec
from aci_ext.mind.thought import Situation, Task


def forage(
    tasks: Sequence[Task],
    situation: Situation,
    skills: Sequence[SkillSpec],
    given_up: Collection[str | None],
    deliveries_pay: bool,
) -> list[Task]:
    """Each loose thing is a task. If deliveries earn nothing, the planner looks elsewhere."""
    carrying = [s for s in skills if s.effect is Effect.RELOCATE and s.types is None]
    bins = tuple(name for name, place in situation.places.items() if place.final)
    others = any(skill.types is not None for skill in skills)
    if not (carrying and bins and (deliveries_pay or not others)):
        return list(tasks)
    loose = [e.id for e in situation.entities.values() if e.place not in bins]
    return [task for task in tasks if not task.seek_reward] + [
        replace(task, skill=carrying[0].name, entity=entity, places=bins, seek_reward=False)
        for task in tasks
        for entity in (loose if task.seek_reward else ())
        if entity not in given_up
    ]


def unweighed_first(tasks: list[Task], situation: Situation, names: Collection[str]) -> list[Task]:
    """Where the heaviest goes elsewhere, no thing can be placed until all have been felt."""
    things, open_to_choice = situation.entities, [task for task in tasks if len(task.places) > 1]
    unknown = [
        task
        for task in open_to_choice
        if (thing := things.get(task.entity or ""))
        and any(n not in thing.attributes for n in names)
    ]
    return (
        [task for task in tasks if task in unknown or task not in open_to_choice]
        if unknown
        else tasks
    )
