"""Why it did something, or did not: read from the recorded decision and from nothing else."""

from collections.abc import Callable, Sequence

from rapidfuzz.distance import LCSseq

from aci_ext.mind.language.answering.known import cited
from aci_ext.mind.language.grounding import answers_to
from aci_ext.mind.language.paraphrase import listed
from aci_ext.mind.language.text import meaning, meanings, spelling
from aci_ext.mind.language.tree import Question
from aci_ext.mind.thought import Decision, Option

_TERMS = {
    "utility": "how likely it was to get the job done",
    "information": "what I would learn from it",
    "discovery": "what it might show that my rules do not yet cover",
    "novelty": "that it was untried",  # in decisions that a format 1 brain made
    "social": "what I had been told, weighed by my trust in the speakers",
    "identity": "how well it fits my values",
    "risk": "a lower risk of failing",
    "delay": "the time that it saves",
    "habit": "that it had paid off before",
    "recall": "how similar cases that I remember had gone",
    "what_if": "that it tested a what-if of mine",
    "lookahead": "what it would teach me about the other things on the table",
    "caution": "that it kept further from what is forbidden",
    "monologue": "a suggestion of my inner monologue",
}
_MOST_SOURCES = 4

Lookup = Callable[[str], str]  # an id -> a cited sentence, or nothing if it is forgotten


def choose(question: Question, decisions: Sequence[Decision]) -> Decision | None:
    """The latest that the question could be about."""
    fitting = [decision for decision in decisions if concerns(question, decision)]
    fitting = _most_like(question, fitting)
    roles = [decision for decision in fitting if decision.options[0].role in question.roles]
    placed = [d for d in roles or fitting if is_place(question, d.place) != question.negated]
    if question.roles and not roles and not question.negated:
        return None
    return next(reversed((placed if question.place else roles) or fitting), None)


def _most_like(question: Question, decisions: list[Decision]) -> list[Decision]:
    """Those worded most like the question, since a brain at rest knows no skills or ids."""
    asked = [word for word in spelling(question.text) if word not in ("the", "and")]
    calls = any("args" in each.options[0].detail for each in decisions)
    texts = {_worded(each.options[0]) for each in decisions if calls}
    shared = {text: LCSseq.similarity(asked, spelling(text)) for text in texts}
    most = max(shared.values(), default=0)
    return (
        [d for d in decisions if shared.get(_worded(d.options[0])) == most]
        if most > 1
        else decisions
    )


def _worded(option: Option) -> str:
    """With the ids of its things, by which a question may name them."""
    return " ".join((option.text, *option.detail.get("args", ())))


def concerns(question: Question, decision: Decision) -> bool:
    """A thing with no qualities is known by the words of the choice, or of what was ruled out."""
    winner, own = decision.options[0], answers_to(decision.attributes)
    gave_up = winner.role == "leave"
    texts = (decision.obstacle, *(_worded(o) for o in decision.options if gave_up or o is winner))
    unmatched = [word for word in question.things if word not in own]
    is_call = "args" in winner.detail  # it may be about several things
    if (own and unmatched and not is_call) or question.episode not in (None, decision.life_episode):
        return False
    return mentions(" ".join(texts), (*unmatched, *question.named))


def mentions(text: str, names: Sequence[str]) -> bool:
    line = f" {' '.join(map(meaning, spelling(text)))} " if names else ""
    return all(f" {' '.join(meanings(name))} " in line for name in names)


def is_place(question: Question, place: str | None) -> bool:
    return bool(place) and set(question.place) - {"bin", "box"} <= set(meanings(place or ""))


def explain(decision: Decision, question: Question, lookup: Lookup, order: str) -> list[str]:
    winner = decision.options[0]
    when = f"In episode {decision.life_episode}, at {decision.time:.1f} s,"
    lines = [cited(f"{when} I chose to {winner.text}, because {decision.why}", [decision.id])]
    if decision.plan and decision.plan[0].purpose:
        lines.append(f"I did it {decision.plan[0].purpose}.")
    if decision.deciding_terms:
        lines.append(f"What decided it: {listed(map(_glossed, decision.deciding_terms))}.")
    if question.place and not is_place(question, decision.place):
        if not question.negated:
            lines.insert(
                0, f"I have no record of choosing the {' '.join(question.place)} for that."
            )
        other = next(
            (o for o in decision.options if is_place(question, o.detail.get("place"))), None
        )
        lines.append(_against(winner, other) if other else "That place was not among my options.")
    elif other := _next_best_place(decision):
        lines.append(_against(winner, other))
    if order:
        lines.append(f"The order: {order}")
    sources = [text for text in map(lookup, winner.evidence) if text][:_MOST_SOURCES]
    return [*lines, *(["It rested on these, as they stand now:", *sources] if sources else [])]


def had_no_choice(decision: Decision) -> bool:
    """But to do as it was told, or to leave it."""
    winner, *others = decision.options
    return winner.role != "leave" and all(option.role == "leave" for option in others)


def _next_best_place(decision: Decision) -> Option | None:
    """Where the closest rival was only to test first, the choice of place needs its own reason."""
    winner, *others = decision.options
    if decision.rival is None or decision.options[decision.rival].role == winner.role:
        return None
    same = (winner.role, winner.detail["entity"])
    return next((o for o in others if (o.role, o.detail["entity"]) == same), None)


def _against(winner: Option, other: Option) -> str:
    if other.vetoed:
        return f"I could not {other.text}, because {other.vetoed}."
    behind = {name: value - other.terms.get(name, 0.0) for name, value in winner.terms.items()}
    most = max(behind, key=lambda name: behind[name])
    scores = f"To {other.text} scored {other.score:.2f}, against {winner.score:.2f}"
    if behind[most] <= 1e-9:
        return f"{scores}."
    return f"{scores}; it fell shortest on {_glossed(most)}."


def _glossed(term: str) -> str:
    return f"{term} ({_TERMS[term]})" if term in _TERMS else term
