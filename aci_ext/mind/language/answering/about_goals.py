"""What it has been told to do, and not to do."""

from aci_ext.interfaces.body import Rules
from aci_ext.mind.goals.book import GoalBook, Status
from aci_ext.mind.language.answering.known import cited
from aci_ext.mind.language.paraphrase import listed
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Question
from aci_ext.mind.wording import spoken, times, value_text

_MOST_LINES = 12
_KINDS = {"standing": "Standing order", "order": "Order"}


def goals(question: Question, book: GoalBook) -> list[str]:
    lines, own = [], [goal for goal in book.goals if goal.memory or not goal.speaker]
    for goal in [goal for goal in own if goal.open][-_MOST_LINES:]:
        origin = f"from {goal.speaker}" if goal.speaker else "my own"
        facts = f"{origin}, episode {goal.life_episode}; {goal.status}; done {times(goal.done)}"
        name = _KINDS.get(goal.kind, "Open question")
        lines.append(cited(f"{name}: {goal.text} ({facts})", [goal.id, goal.memory]))
        lines += [f"Still to do: {listed(goal.plan)}."] if goal.plan else []
    last = [goal for goal in own if goal.memory][-1:]
    ended = [cited(f"T{goal.verdict[1:]}", [goal.id, goal.memory]) for goal in last]
    if question.has("done|finished|miss|forget, did you do") and (lines or last):
        met = not lines and last[0].status is Status.FULFILLED
        if question.has("miss|forget"):
            return ["No, I did all of it." if met else "Not all of it is done.", *(lines or ended)]
        return ["Yes, it is done." if met else "Not yet." if lines else "No.", *(lines or ended)]
    if question.has("i just? ask|asked, who|you told|asked, my first|last") and last:
        meant = next(goal for goal in own if goal.memory) if question.has("first") else last[0]
        who = meant.speaker.capitalize() if question.has("who") else "You"
        return [cited(f"{who} told me to {meant.text}", [meant.id, meant.memory])]
    return lines or ["I have no orders now, and am waiting for one.", *ended]


def bans(book: GoalBook, rules: Rules) -> list[str]:
    told = [
        g
        for g in book.open()
        if g.memory and (g.content.get("negated", True) or g.kind == "standing")
    ]
    lines = [cited(f"I am to {g.text}, as {g.speaker} told me", [g.memory]) for g in told]
    for rule in rules.forbid:
        traits = (f"{name} {listed(map(value_text, rule[name]), 'or')}" for name in rule)
        lines.append(f"I must never touch anything of {listed(traits)}.")
    lines += [f"The {spoken(name)} is closed to me." for name in rules.closed_places]
    return lines[:_MOST_LINES] or ["Nothing here is forbidden to me, and I have no standing order."]


def barring(question: Question, book: GoalBook) -> list[str]:
    """The prohibitions that name what the question is about."""
    about = {*question.things, *question.place}
    told = (goal for goal in book.open() if goal.memory and goal.content.get("negated"))
    named = [goal for goal in told if about <= set(meanings(goal.text))]
    named = named if about else named[-1:] * question.has("^ why not $")
    return [cited(f"Because {g.speaker} told me to {g.text}", [g.memory]) for g in named]
