from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from aci_ext.mind.cycle.latency import allowance
from aci_ext.mind.cycle.workspace import Workspace
from aci_ext.mind.planning.ordering import best_orders
from aci_ext.mind.thought import Candidate, Source, Thought
from tests.mind import lives

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def thought(words, salience):
    return Thought("word " * words, "test", Source.INFERRED, salience)


@quick
@given(st.lists(st.tuples(st.integers(0, 3000), st.floats(), st.floats(), st.floats())))
def test_the_workspace_keeps_its_limit_whatever_is_offered(offers):
    config = lives.settings().cycle
    workspace = Workspace(config)
    for words, salience, threshold, time in offers:
        workspace.advance(time)
        workspace.offer(thought(words, salience), threshold)
        assert sum(len(item.text.split()) for item in workspace.thoughts) <= config.workspace_words


def test_the_more_salient_thought_takes_the_room_until_it_fades():
    workspace = Workspace(replace(lives.settings().cycle, workspace_words=10))
    assert workspace.offer(thought(8, 0.9), 0.1)
    assert not workspace.offer(thought(8, 0.5), 0.1)
    workspace.advance(6.0)
    assert workspace.offer(thought(8, 0.5), 0.1)
    assert [item.salience for item in workspace.thoughts] == [0.5]


def test_latency_pressure_cuts_depth_first_and_then_candidates():
    config = lives.settings().cycle
    modulation = replace(lives.awake().parts.regulation.modulation, beam_width=4, beam_depth=6)
    calm, hurried = (allowance(config, modulation, hz, 24, 0.0) for hz in (5, 20))
    late = allowance(config, modulation, 20, 24, 500.0)
    assert calm.depth > hurried.depth > late.depth == 1
    assert calm.candidates == hurried.candidates > late.candidates


def test_the_beam_puts_first_a_step_that_teaches_about_the_others():
    steps = [Candidate("deliver", "", terms={"information": 0.2}, score=0.5) for _ in range(3)]
    things = [{"colour": "blue"}, {"colour": "red"}, {"colour": "red"}]
    worths, _ = best_orders(steps, things, width=6, depth=3, discount=0.7)
    assert worths[1] == worths[2] == 0 > worths[0]
