"""A tree back into words, so that the speaker hears what was understood."""

from collections.abc import Iterable

from aci_ext.interfaces.attributes import Attributes
from aci_ext.mind.language.tree import TABLE, Order, Things, Where
from aci_ext.mind.language.words import ADJECTIVES
from aci_ext.mind.wording import spoken

_RANKS = {
    "large": "largest",
    "small": "smallest",
    "heavy": "heaviest",
    "light": "lightest",
    "left": "leftmost",
    "right": "rightmost",
}


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def kind(things: Things) -> str:
    """Such as "red cube on the pad"; no article."""
    if things.name:
        return things.name
    nth, joint, side = things.rank.partition(" from ")
    words = [_RANKS.get(nth, nth), *things.words]
    if not things.words or things.words[-1] in ADJECTIVES:
        words.append("block" if things.block else "object")
    elif things.hints:
        words.append("one")
    place = joint + side + (f" {_at(things.at)}" if things.at else "")
    link = [things.link, noun_phrase(things.other) if things.other else ""]
    return " ".join(filter(None, words)) + place + "".join(f" {each}" for each in link if each)


def noun_phrase(things: Things, negated: bool = False) -> str:
    if things.name or (things.refers in ("it", "them") and not things.rank):
        text = things.name or things.refers
    else:
        article = {"one": "the", "all": "every"}.get(things.number, f"{things.count} x")
        article = "one" if things.number == "any" and things.count == 1 else article
        article = "any" if negated and things.number != "one" else article
        text = f"{article} {'other ' * (things.refers == 'rest')}{kind(things)}"
        text = text.replace("the mine ", "your ")
        if " x " in text:
            text = f"{things.count} of the {kind(things)}s"
    return text + (f" except {listed(map(noun_phrase, things.without))}" if things.without else "")


def destination(where: Where) -> str:
    if where.kind == "named" and where.link.startswith("on") and where.names[0][-1:] != ("bin",):
        return listed((f"on the {kind(Things(name))}" for name in where.names), "or")
    if where.kind == "named" and where.attribute in ("together", "apart"):
        return (
            f"{_at(where.names[0], True)} of {'its' if where.attribute == 'apart' else 'their'} own"
        )
    if where.kind == "named":
        return listed(
            (_at(name, where.many and len(where.names) == 1) for name in where.names), "or"
        )
    if where.beside:
        return f"{where.link if where.kind == 'related' else 'with'} {noun_phrase(where.beside)}"
    return {
        "correct": "where it belongs",
        "matching": f"in the bin for its {where.attribute}",
        "table": "on the table",
        "there": "there",
        "back": "back",
    }[where.kind]


def command(order: Order) -> str:
    """Such as "put every red cube in the left bin"."""
    verb = {"move": "put" if order.where else "move", "look": "look around"}.get(order.action)
    words = [verb or spoken(order.skill) or order.state or order.action]
    named = listed(noun_phrase(each, order.negated) for each in order.things)
    if order.negated and order.where and not order.things and order.action == "move":
        return f"keep away from {destination(order.where).partition(' ')[2]}"
    if order.negated and order.state.startswith("not "):
        return f"leave {named} {order.state.removeprefix('not ')}"
    if order.action == "tower":
        words = [f"build a tower of {named}{', from the bottom up' * bool(order.things[1:])}"]
    elif order.links:
        for link, things in zip(order.links, order.things, strict=False):
            words += filter(None, (link, noun_phrase(things, order.negated)))
    elif order.things:
        words.append(named)
    if order.where:
        words.append(destination(order.where))
    if order.negated:
        words.insert(0, "never" if order.lasting else "not")
    return " ".join(words)


def weight_text(attributes: Attributes, mass: float | None) -> str:
    word = str(attributes.get("weight", ""))
    return word if mass is None else f"{1000 * mass:.0f} g{word and f', which is {word}'}"


def _at(name: tuple[str, ...], any_one: bool = False) -> str:
    on = name == TABLE or (name and name[-1] in ("pad", "tray", "shelf", "plate"))
    return f"{'on' if on else 'in'} {'a' if any_one else 'the'} {' '.join(name) or 'place'}"
