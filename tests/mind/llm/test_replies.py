import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aci_ext.mind.llm.monologue_reply import read_reply
from aci_ext.mind.llm.reply_repair import repair_reply
from aci_ext.mind.llm.thought_buffer import Remark, ThoughtBuffer

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["memory", "text", "relevance"]), inner)
    ),
    max_leaves=8,
)
replies = st.fixed_dictionaries(
    {"thought": st.text(max_size=12) | values, "valence": values, "claims": values},
    optional={"next_step": values},
)
pieces = st.sampled_from([*'{}[]",:\\\n 1-', "<think>", "</think>", "```", "null", "/*", "\ud800"])


@pytest.mark.parametrize(
    "text",
    [
        '{"thought": "Left it is."}',
        'Here you are:\n```json\n{"thought": "Left it is."}\n```\nAnything else?',
        '<think>{"thought": "No."}</think>{"thought": "Left it is."}',
        '{"thought": "Left it is.", "claims": [{"memory": "m',
        '```json\n{"thought": "Left it is.',
        "{thought: 'Left it is.',}",
    ],
)
def test_a_damaged_reply_is_repaired(text):
    assert repair_reply(text)["thought"] == "Left it is."


@pytest.mark.parametrize("text", ["", "No.", '<think>{"thought": "Hm', "[" * 10**6, "{" * 10**6])
def test_a_reply_with_no_object_is_none(text):
    assert repair_reply(text) is None


@quick
@given(st.lists(pieces | st.text(max_size=3), max_size=60).map("".join))
def test_any_text_gives_an_object_or_none(text):
    assert isinstance(repair_reply(text), dict | None)


@quick
@given(replies, st.integers(0, 200))
def test_any_reply_cut_anywhere_reads_within_bounds(reply, length):
    for data in (reply, repair_reply(json.dumps(reply)[:length]) or {}):
        said = read_reply(data, {"m1"}, 2)
        assert said is None or (-1 <= said.valence <= 1 and 0 <= said.next_step <= 2)
        assert said is None or all(claim.memory in (None, "m1") for claim in said.claims)


def test_the_reviewer_breaks_repetition_and_a_downward_spiral():
    for remarks in (
        [Remark("Red goes left.", 0.0)] * 3,
        [Remark(text, -0.9) for text in ("That failed.", "Nothing works.", "Why try at all?")],
    ):
        buffer = ThoughtBuffer(5, 0.3)
        assert [buffer.add(remark) for remark in remarks] == [False, False, True]
        assert (buffer.texts, buffer.push()) == ([], (0.0, 0.0))


def test_thoughts_push_affect_by_no_more_than_the_gain():
    buffer = ThoughtBuffer(5, 0.3)
    for text in ("one", "two", "three", "four", "five", "six", "seven"):
        buffer.add(Remark(text, 1.0))
    assert buffer.texts == ["three", "four", "five", "six", "seven"]
    assert buffer.push() == pytest.approx((0.3, 0.3))
