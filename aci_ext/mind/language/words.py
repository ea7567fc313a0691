"""The everyday words, by the part they play in the grammar. A scene adds its own to these.

A heading is a terminal of the grammar, with the value that its words carry after a colon.
"""

from aci_ext.interfaces.appearance import COLOURS

_GRAMMAR = {
    "PUT": """put, putting, place, placing, move, moving, drop, dropping, stick, sticking, toss,
        tossing, chuck, throw, throwing, pop, popping, dump, dumping, set, setting, bring, bringing,
        carry, carrying, transfer, transferring, send, sending, deposit, deliver, load, pack,
        packing, store, stow, stash, shift, lay, relocate, transport, return, add, plop, plonk,
        bung, guide, lead, position, park, tuck, slip, plunk, lob, dunk, ferry,
        drop off, move over""",
    "PUT:down": "put down, set down, let go of, release",
    "PUT:match": "match",
    "PLACED": """placed, moved, relocated, dropped, transferred, brought, taken, sent, stored,
        thrown""",
    "LIFT": """pick up, picking up, pick, picking, lift, lifting, lift up, raise, grab, grabbing,
        grasp, pick out""",
    "TAKE": """take, taking, get, getting, fetch, fetching, gather, gather up, collect, remove,
        removing, choose, select""",
    "TAKE:find": "find, finding, locate, look for, looking for, search for, hunt for, track down",
    "STACK": "stack, stacking, stacked, stack up, pile, piling, pile up",
    "BUILD": """build, building, built, make, making, made, construct, assemble, erect, form,
        create, rebuild""",
    "TOWER": "tower, column",
    "END:bottom": """at the bottom, on the bottom, at the base, as the base, for the base,
        as its base, at the very bottom, lowest""",
    "END:top": "on top, at the top, on the top, at the very top, uppermost, highest",
    "WAY:up": """from the bottom up, from the bottom, from bottom to top, bottom to top, bottom up,
        from the bottom to the top, bottom first, from the ground up, in order, in this order,
        in that order, in the order, in the following order, from largest to smallest,
        from biggest to smallest""",
    "WAY:down": """from the top down, from the top, from top to bottom, top to bottom, top down,
        from the top to the bottom, top first""",
    "BEFORE": "before, before you, prior to",
    "AFTER": """after, after you, after you have, after having, once you, once you have,
        when you have, as soon as you have, only after, only after you, only after you have""",
    "WEIGH": """weigh, weighing, weighed, check how heavy, see how heavy, find out how heavy,
        test how heavy,
        check the weight of, measure the weight of, find the weight of, feel the weight of""",
    "SORT": """sort, sorting, sort out, tidy, tidying, tidy up, tidying up, clean up, cleaning up,
        clear up, organise, organize, classify, separate, distribute, group, pack up""",
    "SORTED": "sorted, tidied, tidied up, cleared, binned",
    "DISCARD": """get rid of, getting rid of, throw away, throw out, discard, dispose of, put away,
        putting away, clear away, tidy away, pack away, take away, deal with, take care of""",
    "CLEAR": "clear, clearing, clear off, empty",
    "FILL": "fill, fill up",
    "TOUCH": "touch, touching, handle, disturb, use, using, go near",
    "LEAVE": "leave, leaving, keep, keeping",
    "ASIDE": "aside, to one side",
    "SKIP": """skip, skipping, ignore, ignoring, avoid, avoiding,
        spare, leave out, stay away from, keep away from, hands off,
        keep out of, stay out of, keep off, stay off, keep clear of, stay clear of""",
    "ALONE": """alone, untouched, where it is, where they are, as it is, as they are, in place,
        out of it""",
    "LOOK": """look, look around, look again, have a look, take a look, have a look around,
        take a look around, look at the table, scan the table""",
    "DECIDE": "work out, figure out, find out, decide, learn, discover",
    "NEED": """i need, i want, i would like, we need, we want, we would like, can i have, can i get,
        could i have, could i get, can we have, can we get, let us have, i would love""",
    "ENSURE": "make sure, make sure that, ensure, ensure that, see to it that, see that",
    "SHOULD": """should, must, needs to, need to, has to, have to, ought to, is to be, are to be,
        can go, is to go, are to go, needs, need""",
    "GO": "go, goes, end up, ends up, live, lives, is meant for, are meant for",
    "GO:belong": "belong, belongs, should have gone, should have been, was meant to go",
    "IS": "is, are, be, gets",
    "DO": "do, does",
    "NOT": "not, do not, does not, must not",
    "NOT:never": "never, never ever, do not ever",
    "NON": "non",
    "STOP": """stop, halt, freeze, pause, stand still, stay still, hold still, hold it, enough,
        that is enough, quit, whoa, emergency stop, stop moving, stop there, stop right there,
        stop what you are doing""",
    "STOP:wait": """wait, hold on, hang on, wait a second, wait a moment, wait a minute, wait a sec,
        one moment""",
    "RESUME": """resume, continue, carry on, go on, keep going, proceed, as you were, do not stop,
        you can continue, start again, go ahead, you may go on, you can go on""",
    "REMARK:undo": """undo, undo that, undo it, undo the last move, undo your last move,
        undo what you did, undo what you just did, undo the last thing you did, reverse that,
        revert that, take that back""",
    "REMARK:retry": """try again, try it again, try that again, retry, try once more, do it again,
        do that again, have another go, have another try, give it another go, give it another try,
        one more time, once more, try one more time""",
    "REMARK:changed": """things have changed, things changed, things are different,
        the rules have changed, the rule has changed, the rules changed, the rule changed,
        something has changed, everything has changed, the rules are different,
        i changed the rules, i have changed the rules, it is different now""",
    "REMARK:right": """that was right, that was correct, that one was right, you got it right,
        you got that right, you were right, that was the correct bin, that is the correct bin,
        that was the right bin, that was the right place, good choice, right choice, spot on,
        that is what i wanted, that is exactly what i wanted, that is exactly right""",
    "REMARK:wrong": """that was wrong, that one was wrong, you got it wrong, you got that wrong,
        you were wrong, you did it wrong, that was incorrect, that was a mistake, bad choice,
        you made a mistake, that was not right, that was not correct, that was the wrong bin,
        that was the wrong place, that was the wrong one, you put it in the wrong bin,
        you put it in the wrong place, that was not what i wanted, that was not what i asked""",
    "REMARK:wrong now": """wrong, incorrect, that is wrong, that is incorrect, that is not right,
        that is not correct, wrong bin, wrong place, wrong one, that is the wrong bin,
        that is the wrong place, that is the wrong one, not that one, not that bin, not there,
        it does not go there, that does not go there, it does not belong there,
        that does not belong there, that is not what i wanted, that is not what i meant,
        that is not what i asked, that is not what i asked for, that is not what i said""",
    "CANCEL": """cancel, forget, forget about, never mind, nevermind, disregard, scratch, scrap,
        revoke, withdraw, abort, belay, do not bother, do not bother with, do not worry about,
        just kidding, i take that back, ignore that""",
    "ORDER": """order, instruction, rule, request, command, task, errand, goal, what i said,
        what i told you, what i asked""",
    "ORDER:all": "orders, instructions, rules, requests, commands, tasks, errands, goals",
    "ORDER:standing": "standing order, standing instruction, standing rule",
    "ORDER:every standing": "standing orders, standing instructions, standing rules",
    "ABOUT": "about, regarding, concerning",
    "IF": "if",
    "IF:always": """whenever, when, every time, each time, any time, anytime, if ever,
        should you ever""",
    "IF:once": "next time, the next time",
    "SEE": "you see, you find, you spot, you notice, you come across, you get, there is, there are",
    "SEE:always": "you ever see, you ever find, you ever spot, you ever come across",
    "APPEARS": "appears, appear, shows up, show up, turns up, turn up, arrives, comes along",
    "YES": "yes, yeah, yep, yup, sure, that is right, that is correct, do it, exactly",
    "NO": "no, nope, nah",
    "THE": "the, my, your, our, this",
    "THE:own": "its, their",
    "A": "a, an, any, either, some, whichever",
    "A:other": "another",
    "ALL": "all, every, each, both, every single, each one, every one",
    "EVERYTHING": "everything, anything, whatever, the lot, the whole lot, it all",
    "REST": """rest, others, remainder, else, leftovers, what is left, whatever is left,
        what remains, everything that is left""",
    "OTHER": "other, remaining, leftover",
    "IT": "it",
    "THEM": "them, they, these, those",
    "THAT": "that, which",
    "ONE": "one",
    "ONE:many": "ones",
    "THING": "block, object, thing, item, piece, toy, shape, brick, part",
    "THING:many": "blocks, objects, things, items, pieces, toys, shapes, bricks, parts, stuff",
    "TABLE": "table, tabletop, table top, desk, workspace, work surface",
    "ATTRIBUTE:colour": "colour, color, colours, colors",
    "ATTRIBUTE:size": "size, sizes",
    "ATTRIBUTE:weight": "weight",
    "ATTRIBUTE:kind": "type, kind",
    "RANK:large": "largest, larger, biggest, bigger",
    "RANK:small": "smallest, smaller, tiniest",
    "RANK:heavy": "heaviest, heavier",
    "RANK:light": "lightest, lighter",
    "RANK:top": "top, topmost, upper",
    "RANK:bottom": "bottom, bottommost, lower",
    "CORRECT": "correct, proper, appropriate, respective, designated, rightful, suitable",
    "MATCHING": "matching, matches, corresponding",
    "SAME": "same",
    "OWN": "own",
    "IN": "in, inside, on, at, on top of, within, inside of, atop, upon, on the top of",
    "TO": "to, into, onto, in to, on to, over to, across to, over into",
    "FROM": "from, off, off of, out of, from off",
    "LINK": """next to, beside, alongside, adjacent to, right next to, side by side with, near,
        close to, under, underneath, beneath, below, above, behind, in front of""",
    "OUT": "out",
    "WITH": "with, that has",
    "OF": "of",
    "FOR": "for",
    "AS": "as",
    "BY": "by, according to, based on, depending on",
    "THERE": "there, in there, over there, on there",
    "WHERE": "where, wherever",
    "AWAY": "away",
    "UP": "up",
    "DOWN": "down",
    "EXCEPT": """except, except for, apart from, other than, aside from, excluding, besides, save,
        but not, with the exception of, bar, barring, minus""",
    "RATHER": "instead of, rather than",
    "BUT": "but",
    "AND": "and, plus, as well as, along with, together with, followed by",
    "OR": "or, nor",
    # Understood, so that they are declined by name and are never taken for a typo of another verb.
    "UNABLE": """push, pushing, pull, pulling, slide, sliding, sweep, rotate, rotating, turn, spin,
        twist, flip, tilt, roll, unstack, open, close, shut, press, toggle,
        switch, pour, shake, wipe, wash, clean, paint, cut, fold, draw, write, align, insert,
        drag, nudge, shove, poke, tap, swap, hand, give, pass, hold, squeeze, knock, tip, wave,
        dance, jump, sing, cook, drive, walk, point, screw, unscrew, arrange, line up, collapse""",
}

# These colour a sentence without changing its structure, and may stand anywhere in it.
_MARKS = {
    "please": "please, kindly, if you please",
    "thanks": """thanks, thank you, cheers, thanks a lot, thank you very much, many thanks,
        thank you so much, thanks so much, thanks a bunch, thanks a million, thanks in advance,
        much appreciated, i appreciate it, much obliged, ta""",
    "request": """can you, could you, would you, will you, would you mind, do you mind,
        can we, could we, shall we, i need you to, i want you to, i would like you to,
        we need you to, we need to, we have to, you need to, you should, you must, you have to,
        you can, you could, you may, let us, go ahead and, go and, try to, try and, be sure to,
        make sure to, make sure you, remember to, do not forget to, how about, why do not you,
        why not, would you be so kind as to, would you be able to, are you able to,
        do you think you could, i wonder if you could, i was wondering if you could,
        it would be great if you could, it would be nice if you could, is it possible to,
        i would appreciate it if you could, do me a favour and, do me a favor and, be a dear and,
        your job is to, your task is to, time to, it is time to, help me, start, begin, start by,
        finish, when you get a chance, when you have a moment, when you can, if you can,
        if you could, if you do not mind, if possible, for me, for us, feel free to,
        if you would, if you would not mind, when you are ready, whenever you are ready,
        when you get a moment, when you have a second, when you have a sec, when you get a second,
        i would love it if you could, i would like it if you could, do me a favour, do me a favor,
        would it be possible to, would it be possible for you to, any chance you could,
        is there any chance you could, i would be grateful if you could, it would help if you could,
        could i ask you to, can i ask you to, can i get you to, could i get you to""",
    "hello": """hello, hi, hey, good morning, good afternoon, good evening, hi there, hello there,
        hey there, morning, howdy, hiya, greetings, yo, excuse me, nice to meet you,
        pleased to meet you""",
    "bye": """bye, goodbye, good night, see you, see you later, see you tomorrow, see you soon,
        bye bye, farewell, have a nice day, have a good day, i have to go, i have got to go,
        that is all, that will be all, that is it""",
    "praise": """well done, good job, nice work, good work, great job, great, perfect, nice, good,
        nice job, great work, nicely done, excellent, brilliant, awesome, amazing, impressive,
        cool, wow, lovely, wonderful, fantastic, very good, bravo""",
    "okay": "ok, okay, alright, all right, fine, i see, got it, fair enough, no problem",
    "back": "back, where it was, where they were, where you found it, where it came from",
    "filler": """robot, panda, aci, buddy, mate, now, just, simply, so, well, um, uh, oh, hmm,
        carefully, gently, quickly, slowly, neatly, safely, straight, directly, again, today,
        for now, this time, coloured, colored, shaped, sized, one by one, one at a time, and see,
        you see here, you can see, lying, sitting, currently, last, previous, earlier,
        haha, ha, lol, ah, flat, for a start, for starters, by the way, anyway, real quick""",
    "hedge": "maybe, perhaps, probably, possibly, i think, i guess, i believe, i suppose, sort of",
    "standing": """from now on, from here on, in future, in the future, going forward, henceforth,
        from today, from this point on, until further notice, until i say otherwise,
        until i tell you otherwise, until i say stop, as a rule, as a standing order, every day,
        in every episode, every episode, new rule""",
    "always": "always",
    "ended": "any more, anymore, any longer, after all",
    "then": "then, after that, afterwards, next, finally, lastly, once that is done",
    "urgent": """first, first of all, right now, right away, immediately, at once, urgently,
        before that, before anything else""",
    "also": "also, too, as well, same for, same with, do the same with, do the same for, likewise",
    "only": "only",
    "instead": """instead, actually, no wait, wait no, sorry, oops, i mean, i meant, make that,
        make it, on second thought, on second thoughts, change of plan, change of plans,
        i changed my mind, i have changed my mind, correction""",
}

_SYNONYMS = {
    "large": "big huge", "small": "little tiny", "cube": "square cubic cuboid",
    "cylinder": "round cylindrical", "grey": "gray", "purple": "violet", "cyan": "turquoise",
    "middle": "centre center central mid", "left": "leftmost", "right": "rightmost",
    "bin": "container basket bucket crate tub receptacle", "pad": "mat platform",
    "light": "lightweight",
}  # fmt: skip
SYNONYMS = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}

# Other ways to say what a body may have a word for; and the words that swap the two things.
SAME_LINKS = {
    "atop": "on", "upon": "on", "on top of": "on", "on the top of": "on", "onto": "on",
    "on to": "on", "above": "on", "into": "in", "in to": "in", "inside": "in", "inside of": "in",
    "within": "in", "beside": "next to", "alongside": "next to", "adjacent to": "next to",
    "right next to": "next to", "side by side with": "next to", "near": "next to",
    "close to": "next to",
}  # fmt: skip
CONVERSES = dict.fromkeys(("under", "underneath", "beneath", "below"), "on")

SIDES = ("left", "middle", "right")
SCALES = {"size": ("small", "medium", "large"), "weight": ("light", "medium", "heavy")}
MEASURES = {"size": "edge", "weight": "mass"}  # the number behind each scale
ADJECTIVES = (*COLOURS, "grey", "brown", "small", "large", "light", "medium", "heavy")
NUMBERS = {
    word: number
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "  # noqa: SIM905
        "fifteen sixteen seventeen eighteen nineteen twenty".split()
    )
}

ORDINALS = {
    word: number
    for number, word in enumerate(
        "first second third fourth fifth sixth seventh eighth ninth tenth".split(),  # noqa: SIM905
        start=1,
    )
}

CONTRACTIONS = {
    "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not",
    "arent": "are not", "shouldnt": "should not", "mustnt": "must not", "cant": "can not",
    "cannot": "can not", "can't": "can not", "won't": "will not", "let's": "let us",
    "lets": "let us", "whats": "what is", "thats": "that is", "theres": "there is",
    "it's": "it is", "that's": "that is", "what's": "what is", "there's": "there is",
    "who's": "who is", "where's": "where is", "whatever's": "whatever is",
}  # fmt: skip
ENDINGS = {"n't": "not", "'d": "would", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}


def _phrases(table: dict[str, str]) -> dict[tuple[str, ...], str]:
    return {
        tuple(phrase.split()): heading
        for heading, phrases in table.items()
        for phrase in phrases.split(",")
    }


PHRASES = _phrases(_GRAMMAR) | _phrases({f"MARK:{name}": text for name, text in _MARKS.items()})
PHRASES |= {
    phrase: f"SIDE:{side}"
    for side in ("left", "right")
    for phrase in (
        (side, "hand"),
        (side, "most"),
        ("far", side),
        ("furthest", side),
        ("farthest", side),
        (side, "hand", "side"),
        (side, "side"),
    )
}
