"""The JSON form in which a language model may restate an order, and its checks."""

from typing import Any

from aci_ext.mind.language.grounding import answers_to
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Order, Things, Where
from aci_ext.mind.thought import Situation

_MOST_ORDERS = 4
_ANYWHERE = {"where it belongs": Where("correct"), "table": Where("table")}


def schema(situation: Situation) -> dict[str, Any]:
    """It admits only this scene's words and places."""
    order = {
        "words": {"type": "array", "items": {"enum": _vocabulary(situation)}, "maxItems": 4},
        "all": {"type": "boolean"},
        "action": {"enum": ["move", "weigh"]},
        "place": {"enum": [*situation.places, *_ANYWHERE]},
    }
    item = {"type": "object", "properties": order, "required": list(order)}
    orders = {"type": "array", "items": item, "maxItems": _MOST_ORDERS}
    return {"type": "object", "properties": {"orders": orders}, "required": ["orders"]}


def orders(reply: dict[str, Any] | None, situation: Situation) -> list[Order]:
    """None at all unless the whole reply fits the schema."""
    items = (reply or {}).get("orders")
    if not isinstance(items, list) or len(items) > _MOST_ORDERS:
        return []
    known, places, result = _vocabulary(situation), [*situation.places, *_ANYWHERE], []
    for item in items:
        if not (
            isinstance(item, dict)
            and isinstance(item.get("words"), list)
            and all(word in known for word in item["words"])
            and isinstance(item.get("all"), bool)
            and item.get("action") in ("move", "weigh")
            and item.get("place") in places
        ):
            return []
        things = Things(tuple(dict.fromkeys(item["words"])), "all" if item["all"] else "one")
        where = _ANYWHERE.get(item["place"]) or Where("named", (meanings(item["place"]),))
        result.append(Order(item["action"], (things,), where if item["action"] == "move" else None))
    return result


def _vocabulary(situation: Situation) -> list[str]:
    words = {
        word for entity in situation.entities.values() for word in answers_to(entity.attributes)
    }
    return sorted(words) or ["object"]
