"""What it has done in this episode, to the things that are still in front of it."""

from collections.abc import Sequence

from aci_ext.interfaces.body import Entity
from aci_ext.mind.language.answering.known import Known
from aci_ext.mind.language.answering.looking import Look, at, names
from aci_ext.mind.language.chronicle import Act
from aci_ext.mind.thought import Decision
from aci_ext.mind.wording import called, looks, name_of


def answer(look: Look, known: Known) -> str:
    today = known.chronicle.today
    done = [act for act in today if act.verb != "see" and act.result != "failed"]
    if look.has("how long * take|took") and not look.has("would|will|does|learn"):
        return _duration(done, known.decisions)
    if look.has(
        "where * before|originally|start|begin|beginning|from $, "
        "where was|were * first, ^ where was it $"
    ):
        return " ".join(_origin(entity, today) for entity in look.named[:3])
    if look.has(
        "^ what|which * have|did not you, ^ what|which * have|did you not, ^ what|which * not been"
    ):
        verbs = ("lift", "move") if look.has("weigh~|touch~|lift~") else ("move",)
        handled = [looks(act.thing) for act in done if act.verb in verbs or act.text]
        look.about = [e for e in look.named or look.pool if looks(e.attributes) not in handled]
        return f"In this episode, {names(look.about)}."
    if look.has("^ what happened to") and look.named:
        moved = [looks(act.thing) for act in done if act.verb != "lift"]
        return " ".join(
            f"I have {'' if looks(e.attributes) in moved else 'not '}moved it. {look.where(e)}"
            for e in look.named[:3]
        )
    if look.has("^ was that|it the") and look.places and done:
        place = done[-1].place or "table"
        return f"{'Yes' if place in look.places[0] else 'No'}, I put it {at(place)}."
    if look.has("^ who moved|put") and look.named:
        moved = [looks(act.thing) for act in done if act.verb != "lift"]
        mine = all(looks(entity.attributes) in moved for entity in look.named)
        return "I did, as I was told to." if mine else "I do not know. I did not."
    if look.has("what|which order * did") and done:
        things = (f"the {name_of(looks(act.thing))}" for act in done)
        return f"First {', then '.join(things)}."
    return ""


def _duration(done: Sequence[Act], decisions: Sequence[Decision]) -> str:
    if not done:
        return "I have done nothing yet."
    last = done[-1]
    begun = [d for d in decisions if d.life_episode == last.episode and d.time < last.time - 0.1]
    if not begun:
        return "I do not know: I have no record of when I began."
    return f"About {last.time - begun[-1].time:.0f} seconds [{begun[-1].id}]."


def _origin(entity: Entity, today: Sequence[Act]) -> str:
    own = looks(entity.attributes)
    stays = [
        a for a in today if looks(a.thing) == own and a.verb != "lift" and a.result != "failed"
    ]
    if not stays[1:]:
        return f"I have not moved the {called(entity)}."
    return f"The {called(entity)} was {at(stays[-2].place or 'table')} before I last moved it."
