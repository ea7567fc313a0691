"""Which delivery mattered, from final scores alone."""

import json

from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.choices import Option
from aci_ext.mind.world_model.hindsight import Hindsight
from aci_ext.mind.world_model.judging import Delivery
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.state import attribute_facts
from aci_ext.resources import CONFIGS
from tests.mind.lives import live, mean

BINS = [Option(name) for name in "abc"]


def scored(hindsight, right, scene=0, **bins):
    made = [
        Delivery(View(frozenset(attribute_facts("?0", {"colour": colour}))), BINS, tried)
        for colour, tried in bins.items()
    ]
    hindsight.note(scene, made, [1 / 3] * len(made), right, 0)
    return [
        (*each.view.families["@colour", "?0"], each.tried, ok) for each, ok in hindsight.settle()
    ]


def in_doubt():
    hindsight = Hindsight()
    assert scored(hindsight, 1, red=0, blue=0) == []
    return hindsight


def test_a_later_score_settles_an_earlier_one_even_after_a_save():
    packer, hindsight = Packer(), Hindsight()
    state = json.loads(json.dumps(in_doubt().state(packer) | packer.tables()))
    hindsight.restore(state, Unpacker(state))
    verdicts = scored(hindsight, 2, red=0, blue=1) + scored(hindsight, 2, red=0, blue=1)
    assert verdicts.count(("=blue", 0, False)) == 1
    assert {verdict[:2] for verdict in verdicts if verdict[2]} == {("=red", 0), ("=blue", 1)}


def test_another_scene_says_nothing_of_it():
    hindsight = in_doubt()
    verdicts = [v for _ in range(2) for v in scored(hindsight, 2, scene=1, red=0, blue=1)]
    assert verdicts and all(accepted for *_, accepted in verdicts)


def test_the_whole_agent_learns_sooner_from_scores_alone(tmp_path):
    task = (f"scenario={CONFIGS / 'study' / 'score_alone.yaml'}", "episodes=12")
    on, off = (live(tmp_path / f"r{n}", *task, f"disable=[{n}]") for n in ("", "counterfactuals"))
    assert mean(on, 10, 12) > 0.9 > mean(off, 10, 12)


def test_a_score_that_no_account_foresaw_starts_it_afresh():
    hindsight = Hindsight()
    for _ in range(5):
        scored(hindsight, 2, red=0, blue=1)
    assert scored(hindsight, 0, red=0, blue=1) == [("=red", 0, False), ("=blue", 1, False)]
