"""What is left when a module is off must still be a fair agent."""

import pytest

from tests.mind.lives import live, mean, recorded


@pytest.mark.parametrize(("chance", "least", "most"), [(0, 0, 0.7), (1, 0.9, 1)])
def test_without_foresight_it_can_still_probe_and_use_what_it_finds(tmp_path, chance, least, most):
    keys = ["scenario=detector", "episodes=8", "disable=[efe]", f"cycle.probe_chance={chance}"]
    run = live(tmp_path, *keys)
    roles = [decision["options"][0]["role"] for decision in recorded(run, "decision")]
    assert roles.count("probe") == 2 * 24 * chance  # a lift and the pad, for each thing
    assert least <= mean(run, 5, 8) <= most
