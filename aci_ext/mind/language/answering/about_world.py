"""What it believes, and what it expects."""

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.language.answering.known import Known, belief_text, cited
from aci_ext.mind.language.answering.why import is_place, mentions
from aci_ext.mind.language.grounding import answers_to
from aci_ext.mind.language.tree import Question
from aci_ext.mind.thought import Belief
from aci_ext.mind.wording import name_of, spoken

_MOST_BELIEFS = 6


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
