"""The meaning of a parsed sentence: its clauses as orders, advice and controls."""

from collections.abc import Sequence
from dataclasses import replace

from aci_ext.mind.language.reading import phrases
from aci_ext.mind.language.reading.phrases import Phrase, Senseless
from aci_ext.mind.language.tree import TABLE, Claim, Control, Fragment, Node, Order, Things, Where

Marks = Sequence[tuple[int, str]]  # (index of the token that follows, name)
_EVERYTHING = (Things(),)
_CORRECT = Where("correct")


def interpret(sentence: Phrase, marks: Marks, *, asked: bool) -> list[Node]:
    """Raises Senseless rather than act on a part of the sentence. `asked`: it ends in "?"."""
    nodes: list[Node] = []
    clauses = sentence.parts()
    prelude = False  # the last node is a "pick up X" that the next clause may complete
    start = -1
    for clause in clauses:
        # A mark just before a connective belongs to the clause that ends there.
        end = clause.span[-1] + 1
        here = {name for index, name in marks if start < index <= end}
        so_far = {name for index, name in marks if index <= end or index == len(clause.sentence)}
        start = end
        if asked and clause.rule in ("pair", "claim", "wish") and not (nodes or _polite(so_far)):
            raise Senseless
        node = _clause(clause, so_far)
        previous = nodes[-1] if nodes else None
        if isinstance(node, Order):
            node = _marked(node, here, so_far)
            if isinstance(previous, Claim) and clause.rule == "pair" and node.where:
                node = replace(previous, things=node.things, where=node.where)
            elif isinstance(previous, Claim) and node.where == Where("there"):
                node = replace(node, things=previous.things, where=previous.where)
            elif isinstance(previous, Fragment) and _completes(node, Order("move")):
                nodes.pop()  # "the red cube, put it on the pad"
                node = replace(node, things=previous.things)
            elif isinstance(previous, Order) and _only_lets_go(node, previous, clause):
                continue
            elif isinstance(previous, Order):
                node = _following(node, previous, clause.rule)
                if prelude and _completes(node, previous):
                    nodes.pop()
                    node = _completed(node, previous, clause.rule)
            elif isinstance(previous, Control) and previous.things and clause.rule == "pair":
                node = replace(previous, things=node.things, where=node.where)
        elif isinstance(node, Fragment):
            mode = node.mode or next((m for m in ("only", "instead", "also") if m in here), "")
            node = replace(node, mode=mode)
            if previous == Control("wrong now") or previous == Control("wrong"):
                node = replace(node, mode="instead")  # "not that one, the other cube"
            elif (
                isinstance(previous, Order)
                and "then" in here
                and node.things
                and not previous.links
            ):
                node = replace(previous, things=node.things, then=True)
            elif len(clauses) > 1 and not (clause is clauses[0] and _is_topic(node, clauses[1])):
                _amend(nodes, node, clause)
                continue
        elif isinstance(node, Control) and len(clauses) > 1 and _is_aside(clause, previous, here):
            continue
        prelude = clause.rule in ("take", "decide")
        nodes.append(node)
        if isinstance(node, Order) and clause.rule == "state" and clause.word("LEAVE"):
            nodes.append(replace(node, state=f"not {node.state}", negated=True, then=False))
    return [_ended(node) for node in nodes] if any(m == "ended" for _, m in marks) else nodes


def _polite(marks: set[str]) -> bool:
    return bool(marks & {"please", "request"})


def _clause(clause: Phrase, marks: set[str]) -> Node:
    rule = clause.rule
    if rule == "claim":
        order = _order(clause)
        assert order.where is not None
        if _polite(marks) or "standing" in marks:
            return order
        generic = "always" in marks or clause.tokens[0].kind not in ("THE", "THAT", "THEM", "IT")
        lasting = generic and not any(each.refers or each.number == "one" for each in order.things)
        directs = all(token.value != "belong" for token in clause.own)
        return Claim(order.things, order.where, order.negated, lasting, directs)
    if rule == "fragment":
        if exception := clause.part("exception"):
            return Fragment(phrases.things(exception), mode="except")
        named = clause.part("place")
        return Fragment(_things(clause), phrases.place(named) if named else _where(clause))
    where = _where(clause) if rule == "pair" and len(clause.span) == len(clause.sentence) else None
    if where and where.link in ("on", "at") and where.names in ((("left",),), (("right",),)):
        side = where.names[0][0]  # "the one on the left" is only a phrase
        return Fragment(tuple(replace(each, rank=side) for each in _things(clause)))
    if rule == "remark":
        return Control(clause.own[0].value)
    if rule == "answer":
        return Control("yes" if clause.word("YES") else "no")
    if rule not in ("stop", "resume", "cancel"):
        return _order(clause)
    inner = next((part for part in clause.parts() if part.rule != "things"), None)
    if inner:
        order = _order(inner)
        return order if rule == "resume" else Control("cancel", "all", order.things, order.where)
    if rule != "cancel":
        return Control(rule)
    named_order = clause.word("ORDER")
    scope = (named_order and named_order.value) or "last"
    if clause.word("ALL", "EVERYTHING") or clause.own[0].text == "abort":
        scope = "every standing" if "standing" in scope else "all"
    found = tuple(each for each in _things(clause) if each.refers != "it")
    return Control("cancel", ("all" if named_order else "things") if found else scope, found)


def _order(clause: Phrase) -> Order:
    if clause.rule == "pair" and {t.kind for t in clause.parts()[0].tokens} == {"WORD"}:
        raise Senseless  # "slow down"
    if terse := clause.part("terse"):  # "red cube, left bin"
        if any(token.kind == "WORD" for token in terse.tokens):
            raise Senseless
        name = phrases.content(terse.parts("bin")[0].own, "ADJECTIVE", "SIDE", "PLACE")
        return Order("move", _things(terse), Where("named", (name,)))
    clause = clause.part("fronted") or clause
    rule, found, where = clause.rule, _things(clause), _where(clause)
    named = clause.part("place")
    verb = clause.own[0] if clause.own else None
    if rule == "when":
        return _conditional(clause)
    if rule in ("forbid", "leave"):
        return _restriction(clause)
    if rule == "look":
        return Order("look")
    if verb and verb.order:
        return verb.order
    if rule == "state" and (state := clause.word("STATE")):
        return Order("state", phrases.arguments(clause)[0], state=state.value)
    if verb and verb.value == "find" and not where:
        return Order("find", found)
    if verb and (rule == "call" or clause.part("onto")):
        found, links = phrases.arguments(clause)
        return Order("skill", found, skill=verb.value, links=links)
    if rule == "skill" and verb:
        return Order("skill", found, where, skill=verb.value)
    if rule == "weigh" or (clause.word("LIFT") and not where):
        return Order("weigh", found, skill="" if rule == "weigh" else "lift")
    if rule == "clear" and named:
        found = (Things(at=phrases.place_words(named)),)
        where = where or (_CORRECT if found[0].at == TABLE else Where("table"))
    elif rule == "fill" and named:
        where = phrases.place(named)
    elif rule == "sort" or clause.word("SORTED"):
        found, where = found or _EVERYTHING, where or _CORRECT
    elif not where and verb and verb.value == "match":
        where = Where("matching", attribute="colour")
    elif not where and verb and verb.value == "down":
        where = Where("table")
    elif not where and rule == "take" and (clause.word("OUT", "FROM") or all(map(_rests, found))):
        where = Where("table")  # "take it off the pad"

    replaces = ""
    if exception := clause.part("exception"):
        found = phrases.excepting(found, phrases.things(exception))
    if contrast := clause.part("contrast"):
        replaces = "instead" if contrast.word("RATHER") else ""
        if other := contrast.part("thing"):
            others = tuple(each for each in phrases.thing(other) if each.words)
            found = phrases.excepting(found, others)
        elif where is None or where.kind != "named" or where.many:
            raise Senseless  # a choice of places with one struck out
    return Order("move", found, where, negated=bool(clause.word("NOT")), replaces=replaces)


def _rests(things: Things) -> bool:
    return things.at not in ((), TABLE) or things.link == "on"


def _conditional(clause: Phrase) -> Order:
    """ "Whenever you see a red cube, put it in the left bin" is an order about all red cubes."""
    subject = tuple(
        replace(each, number="all", count=0, refers=each.refers.replace("rest", ""), hints=())
        for each in _things(clause)
    )
    if quality := clause.part("quality"):
        subject = phrases.qualified(subject, quality)
    order = _order(clause.parts()[-1])
    others = order.things[1:] if order.links else ()
    if others and len(subject) == 1 and order.things[0].refers in ("it", "them"):
        order = replace(order, things=order.things[:1])
    if [each.refers for each in order.things] not in (["it"], ["them"]):
        raise Senseless
    lasting = next((t.value for t in clause.own if t.kind in ("IF", "SEE") and t.value), "")
    subject = phrases.excepting(subject, order.things[0].without)
    return replace(order, things=subject + others, lasting=lasting or order.lasting)


def _restriction(clause: Phrase) -> Order:
    named, where = clause.part("place"), _where(clause)
    if barring := clause.part("barring"):
        return Order("move", _things(clause), phrases.place(barring.parts()[0]), negated=True)
    inner = next((p for p in clause.parts() if p.rule not in ("things", "place", "dest")), None)
    if inner:
        order = _order(inner)
        if order.action == "weigh" and inner.rule == "take":
            order = replace(order, action="move", skill="")  # what is not picked up is not moved
        if order.where == _CORRECT:
            order = replace(order, where=None)
    elif named and not any(token.kind in ("PLACE", "EITHER") for token in named.tokens):
        raise Senseless  # "the one in the middle" may be a thing as well as a place
    elif named:
        order = Order("move", (), phrases.place(named))
    elif where and where.kind not in ("table", "there", "correct") and not where.beside:
        return Order("move", _things(clause), where)  # "leave it in the sink"
    else:
        order = Order("move", _things(clause))
    return replace(order, negated=True, lasting="always" if clause.own[0].value == "never" else "")


def _things(clause: Phrase) -> tuple[Things, ...]:
    part = clause.part("things")
    return phrases.things(part) if part else ()


def _where(clause: Phrase) -> Where | None:
    part = clause.part("dest", "toward")
    return phrases.destination(part) if part else None


def _marked(order: Order, here: set[str], so_far: set[str]) -> Order:
    replaces = "only" if "only" in here else "instead" if "instead" in here else order.replaces
    back = "back" in here and order.action == "move" and not (order.where or order.negated)
    return replace(
        order,
        where=Where("back") if back else order.where,
        lasting=order.lasting or ("always" if so_far & {"standing", "always"} else ""),
        then="then" in here,
        urgent="urgent" in here,
        replaces="" if "also" in here else replaces,
    )


def _following(order: Order, previous: Order, rule: str) -> Order:
    """What a clause takes over from the one before it."""
    earlier = previous.things[-1].words if previous.things else ()
    found = tuple(replace(t, hints=earlier) if t.hints else t for t in order.things)
    order = replace(order, things=found, lasting=order.lasting or previous.lasting)
    if rule == "pair" and previous.action in ("move", "skill"):
        return replace(
            order, action=previous.action, skill=previous.skill, negated=previous.negated
        )
    return order


def _is_topic(fragment: Fragment, following: Phrase) -> bool:
    refers = following.rule == "put" and following.tokens[1].kind in ("IT", "THEM")
    return refers and bool(fragment.things) and not fragment.mode


def _only_lets_go(order: Order, previous: Order, clause: Phrase) -> bool:
    """As in "carry it to the pad and put it down"."""
    carried = previous.where is not None and previous.where.kind == "named" and not previous.negated
    return carried and clause.tokens[-1].kind == "DOWN" and _completes(order, Order("move"))


def _completes(order: Order, prelude: Order) -> bool:
    handled = prelude.where is None or prelude.where.kind == "table"
    handled &= order.action != "state"
    return (
        handled and not order.links and [each.refers for each in order.things] in (["it"], ["them"])
    )


def _completed(order: Order, prelude: Order, rule: str) -> Order:
    """ "Pick up the cube and drop it in the bin" is one move, not a lift and then a move."""
    found = phrases.excepting(prelude.things, order.things[0].without)
    where = order.where
    if where and where.kind == "there" and all(each.number == "all" for each in found):
        where = _CORRECT if prelude.action == "move" else where
    if rule == "leave" and order.negated and order.replaces:  # "take it, no, leave it"
        return replace(order, things=found, replaces="")
    if rule == "leave" and order.negated:
        return replace(prelude, action="weigh", where=None)
    if where and where.kind in ("table", "back") and prelude.action == "weigh" and not found[0].at:
        return prelude  # "lift it and put it down"
    return replace(
        order,
        things=found,
        where=where,
        then=prelude.then,
        urgent=prelude.urgent or order.urgent,
        replaces=prelude.replaces or order.replaces,
    )


def _amend(nodes: list[Node], fragment: Fragment, clause: Phrase) -> None:
    """ "..., and the blue one too", or "..., no, the middle bin"."""
    previous = nodes[-1] if nodes else None
    if not isinstance(previous, Order | Claim) or clause.tokens[-1].kind == "WORD":
        raise Senseless
    if isinstance(previous, Order) and (previous.links or previous.action == "tower"):
        raise Senseless  # which of its arguments is meant cannot be told
    where = fragment.where or as_place(fragment.things)
    if where and fragment.mode == "instead":
        nodes[-1] = replace(previous, where=where)
    elif where:
        raise Senseless
    elif fragment.mode == "except":
        nodes[-1] = replace(previous, things=phrases.excepting(previous.things, fragment.things))
    elif fragment.mode in ("instead", "only"):
        nodes[-1] = replace(previous, things=fragment.things)
    elif fragment.mode or clause.sentence[clause.span[0] - 1].value == "said":
        nodes[-1] = replace(previous, things=previous.things + fragment.things)
    else:
        raise Senseless  # "the cubes, the small ones" may be more things, or fewer


def as_place(found: tuple[Things, ...]) -> Where | None:
    """ "The middle one", on its own, is more likely a bin than a block."""
    if len(found) == 1 and found[0].rank in ("left", "middle", "right") and not found[0].words:
        return Where("named", ((found[0].rank,),))
    return None


def _is_aside(clause: Phrase, previous: Node | None, marks: set[str]) -> bool:
    """ "Wait, put it there" and "put it there, then stop" ask for no halt."""
    if clause.rule == "answer":
        return clause.word("YES") is not None
    if clause.rule != "stop" or clause.parts():
        return False
    if previous is None:
        return clause.own[0].value == "wait"
    return isinstance(previous, Order) and "then" in marks


def _ended(node: Node) -> Node:
    """ "Do not put cubes there any more" withdraws an order."""
    if isinstance(node, Order) and node.negated and not node.lasting:
        return Control("cancel", "henceforth", node.things, node.where)
    return node
