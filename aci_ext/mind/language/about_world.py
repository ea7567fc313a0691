"""What it believes, what it expects, and what it sees."""

from aci_ext.interfaces.body import Attributes, Entity
from aci_ext.mind.language.grounding import answers_to, known_things, words_for
from aci_ext.mind.language.known import Known, belief_text, cited
from aci_ext.mind.language.paraphrase import destination, kind, listed
from aci_ext.mind.language.relations import resting
from aci_ext.mind.language.text import spelling
from aci_ext.mind.language.tree import Question, Things, Where
from aci_ext.mind.language.why import is_place, mentions
from aci_ext.mind.thought import Belief, Situation
from aci_ext.mind.wording import called, name_of, spoken

_MOST_BELIEFS = 6
_MOST_SEEN = 20


def beliefs(question: Question, known: Known) -> list[str]:
    """The confident first; and where a thing does go, before where it does not."""
    words = set(question.things)
    outcome = "succeeded" if "probe" in question.roles else None

    def bears(belief: Belief) -> bool:
        own = answers_to(belief.conditions)
        about = not words or (bool(own) and (own <= words or words <= own))
        placed = not question.place or is_place(question, belief.place)
        if belief.outcome == "effect":  # a general rule is known by its words
            about = about or mentions(belief.text, question.things)
        return (
            about
            and mentions(belief.text, question.named)
            and placed
            and outcome in (None, belief.outcome)
        )

    def telling(belief: Belief) -> tuple[bool, bool, float]:
        news = (belief.mean > 0.5) == (belief.outcome != "succeeded")
        return not news, not belief.confident, belief.high - belief.low

    found = sorted(filter(bears, known.beliefs()), key=telling)
    lines = [belief_text(belief) for belief in found[:_MOST_BELIEFS]]
    if len(found) > _MOST_BELIEFS:
        lines.append(f"I hold {len(found) - _MOST_BELIEFS} more; `aci inspect --all` lists them.")
    return lines


def what_if(question: Question, attributes: Attributes, known: Known) -> list[str]:
    places = [name for name in known.place_names if is_place(question, name)]
    outcomes = [(found, name) for name in places if (found := known.what_if(attributes, name))]
    thing = f"the {name_of(attributes)}"
    return [
        cited(f"I would expect the {spoken(name)} to accept {thing} with a chance of {p:.0%}", ids)
        for (p, ids), name in sorted(outcomes, reverse=True)
    ]


def scene(question: Question, situation: Situation) -> list[str]:
    if not situation.looked:
        return ["I do not know: I am not looking at a table now."]
    found = [
        f"the {called(entity)}{_whereabouts(entity)}"
        for entity in situation.entities.values()
        if words_for(entity).issuperset(question.things)
        and (not question.place or is_place(question, entity.place))
    ]
    if not found:
        return [f"I see no {kind(Things(question.things, at=question.place))}."]
    shown = found[:_MOST_SEEN] + [f"{len(found) - _MOST_SEEN} more"] * (len(found) > _MOST_SEEN)
    return [f"I see {len(found)}: {listed(shown)}."]


def whereabouts(name: str, situation: Situation) -> str:
    things = known_things(situation)
    entity, under = things[name], things.get(resting(situation).get(name, ""))
    if entity.held:
        where = "in my hand"
    elif under:
        where = f"on the {called(under)}"
    elif entity.place:
        where = destination(Where("named", (spelling(entity.place),)))
    else:
        where = "on the table" if situation.places else "in view"
    return f"The {called(entity)} {'is' if name in situation.entities else 'was last'} {where}."


def _whereabouts(entity: Entity) -> str:
    on_a_table = entity.position or not entity.types  # an abstract world may have no table
    where = "held" if entity.held else entity.place or ("table" if on_a_table else "")
    return where and f" ({spoken(where)})"
