"""The grammar of orders and advice, over the terminals that the lexicon gives to words.

It is ambiguous, as English is. A number after a rule's name is its weight, and the parse with the
greatest sum wins. A parse depends only on the sequence of terminals, so
"the red cube" and "the blue mug" share one cache entry.
"""

import re
from functools import cache, lru_cache

from aci_ext.mind.language.reading.chart import Parser, Tree

_MOST_TOKENS = 120
VERBS = (
    "PUT", "LIFT", "TAKE", "SORT", "DISCARD", "CLEAR", "FILL", "WEIGH", "LOOK", "SKILL", "CALL",
    "STATE", "STACK", "BUILD", "TOWER", "LEAVE", "SKIP", "NOT",
)  # fmt: skip

_RULES = r"""
start: _item ((AND | ANEW) _item | BUT? _command)*
_item: _command | wish | claim | pair | fragment | answer
_command: _action | forbid | leave | when | stop | resume | cancel | remark
_action: put | take | sort | clear | fill | weigh | look | skill | call | decide | ensure
       | state | tower

put: PUT things (dest _tail?)? | fronted | PUT things (FROM | UP | OUT | AND) dest
fronted.-2: dest AND? PUT things | PUT dest things | dest WITH things
take: (LIFT | TAKE) things UP? (toward _tail?)? | TAKE things dest _tail?
    | TAKE things AND dest | LIFT things UP? AND dest
    | TAKE (OUT | FROM) things | TAKE things (OUT | FROM)
sort: SORT things? (UP | OUT)? dest? _tail? | SORT THE? TABLE
    | (DISCARD | CLEAR) things dest? _tail?
clear.1: CLEAR place toward? _tail?
fill: FILL place WITH things
weigh: WEIGH things IS?
look: LOOK
skill: SKILL things? dest? | SKILL things onto
onto.-1: (IN | TO | FROM) thing
call: CALL (_argument | linked)? (linked | bare)* exception?
linked.1: (AND | AND? (IN | TO | FROM | WITH | BY)) _argument
_argument: thing | spot
spot.-1: place
bare.-1: NAME
named: THE? (NOUN | EITHER | THING | PLACE)? NAME
state.1: STATE UP? _argument (AND _argument)* UP? exception?
       | (LEAVE | ENSURE | NEED | CALL | TAKE) _argument IS? STATE | _argument SHOULD IS STATE
tower: TOWER
decide: DECIDE (WHERE | THAT PLACE) things SHOULD? GO (IN | TO)?
ensure: (NEED | TAKE) things (TO IS)? (SORTED | (PUT | PLACED) dest) _tail?
      | NEED things (TO (GO | IS))? dest _tail?
      | ENSURE things (GO | IS (PUT | PLACED)?) dest _tail?
wish: things ALL? SHOULD ALL? NOT? (GO | IS)? ((PUT | PLACED)? dest | SORTED) _tail?
claim: things ALL? NOT? GO dest _tail?
pair.-1: things dest _tail? | terse
terse.-4: PUT? things AND? bin | bin FOR things
bin: THE? (ADJECTIVE | SIDE)* PLACE
fragment.-4: things | dest | place | exception
answer: YES | NO

forbid: NOT (_action | (TOUCH (OR _verb)? | _verb OR (TOUCH | _verb)) things | TOUCH place)
_verb: PUT | LIFT | TAKE
leave: LEAVE things (ALONE | dest | barring)? | SKIP things | SKIP place
     | (LEAVE | PUT) things ASIDE
barring.1: AWAY? FROM place
remark: REMARK
when: IF (SEE things | things APPEARS | things IS quality) AND? (_action | forbid | leave)
stop: STOP (_action | IT | THAT | EVERYTHING)? | NOT PUT
resume: RESUME _action?
cancel: CANCEL (IT | THAT | EVERYTHING | things | _action)?
      | (CANCEL | SKIP) (ALL | THE | THAT | THEM | OF)* ORDER ((ABOUT | IN) things | TO _action)?

_tail: exception | contrast
exception: (EXCEPT | BUT) thing ((AND | OR) thing)*
contrast.1: (AND? NOT | RATHER) (thing | dest | place)

things: thing ((AND | OR) thing)* exception?
thing: _determiner* kinds? _head _after*
     | _determiner* (IT | THEM | THAT) ALL?
     | EVERYTHING REST? (IS? quality)? _after*
     | _determiner* REST _after*
     | headless
     | named
headless.-2: _determiner* kinds | _determiner+
_determiner: THE | A | ALL | NUMBER | OF | OTHER | RANK | THAT | THEM | (ONE | REST) OF
_head: NOUN | EITHER | THING | ONE | NOUN (THING | ONE) | strange
strange.-1: WORD
kinds: kind ((AND | OR) kind)*
kind: (NON? ADJECTIVE | shaped | sided | strange)+
shaped.-1: NOUN
sided.-1: SIDE
ranked: THAT? IS THE? RANK
_after: THAT IS quality | ranked | FROM place | located | linking
quality: NOT? A? (kinds | NOUN)
located.-3: (THAT? IS)? IN place
linking.-4: (THAT? IS)? ((IN | FROM | LINK) thing | STATE)

toward: TO place
dest: (AWAY | DOWN)? (IN | TO) place by? | by | AWAY | DOWN | THERE | WITH thing
    | WHERE (IT | THEM) SHOULD? GO | related
related.-2: DOWN? (IN | TO | LINK) thing
by: BY THE? (ATTRIBUTE | THING)
place: _article* (name ((AND | OR) THE? name)* | TABLE) _which? | THAT (PLACE | ONE)
_article: THE | A | ALL | OF | ONE OF?
name: _modifier* (PLACE | EITHER | ONE | strange) NUMBER? | unheaded | PLACE PLACE
unheaded.-1: _modifier* (SIDE | ADJECTIVE)
_modifier: ADJECTIVE | SIDE | CORRECT | MATCHING | SAME | OWN | ATTRIBUTE | strange
_which: side | likeness | THAT IS ADJECTIVE | AS thing | THAT? (IT | THEM) GO (IN | TO)?
side.2: (THAT IS)? (IN | TO) THE SIDE
likeness: (OF | WITH | THAT? MATCHING) THE? (OWN | SAME | MATCHING)? ATTRIBUTE
"""


@cache
def parser() -> Parser:
    kinds = sorted(set(re.findall(r"\b[A-Z]+\b", _RULES)))
    terminals = "".join(f'{kind}: "{kind}"\n' for kind in kinds)
    return Parser(_RULES + terminals, ("start", "things", "place"))


@lru_cache(maxsize=1024)
def parse(kinds: tuple[str, ...], rule: str = "start") -> Tree | None:
    """The best tree, whose leaves index `kinds`; None if there is none."""
    return parser().parse(kinds, rule) if len(kinds) <= _MOST_TOKENS else None
