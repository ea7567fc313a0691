import json
from multiprocessing import get_context

import pytest

from aci_ext import cli
from tests.mind.lives import live, mean


def ablate(out, *keys):
    assert cli.main(["ablate", f"out={out}", "workers=1", *keys]) == 0
    return json.loads((out / "ablation.json").read_text())


def test_a_module_that_helps_has_a_positive_effect_and_the_page_is_filled_in(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("Mine.\n<!-- study: abstract -->\nold\n<!-- end of study -->\nMine too.\n")
    study = ablate(tmp_path / "study", "modules=[safety]", "seeds=3", f"publish={page}")
    safety = study["modules"]["safety"]
    assert safety["scenario"] == "hazard"
    assert 0 < safety["low"] <= safety["effect"] <= safety["high"]
    text = page.read_text()
    assert text.startswith("Mine.") and text.endswith("Mine too.\n")
    assert "| safety |" in text and "\nold\n" not in text


def test_on_a_users_scenario_a_module_with_nothing_to_do_claims_nothing(tmp_path):
    keys = ["scenario=examples/scenarios/shape_decides.yaml", "modules=[identity]", "episodes=3"]
    identity = ablate(tmp_path, *keys, "seeds=3")["modules"]["identity"]
    assert identity["scenario"] == "shape_decides"
    assert identity["low"] <= 0 <= identity["high"]


@pytest.mark.parametrize("key", ["modules=[memmory]", "sections=[target]", "measure=scor"])
def test_a_misspelt_name_gets_the_nearest_and_no_folder(tmp_path, capsys, key):
    assert cli.main(["ablate", key, f"out={tmp_path / 'study'}"]) == 2
    assert "Did you mean" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("agent", "least", "most"),
    [("random", 0.2, 0.45), ("tabular", 0.6, 1), ("pymdp", 0.6, 1), ("ideal", 0.9, 1)],
)
def test_each_baseline_learns_as_it_should(tmp_path, agent, least, most):
    run = live(tmp_path, f"agent={agent}", "episodes=60", "outputs.trace=false")
    assert least <= mean(run, 31, 60) <= most


@pytest.mark.filterwarnings("ignore:.*fork")
def test_the_benchmark_gives_the_contracts_figures(tmp_path, monkeypatch):
    # Seven fresh processes would spend most of the time on imports.
    monkeypatch.setattr("aci_ext.lab.bench.job.get_context", lambda _: get_context("fork"))
    sizes = ["memories=[200,400]", "physics_episodes=1", "abstract_episodes=3", "cues=5"]
    assert cli.main(["bench", "sections=[scale]", *sizes, f"out={tmp_path}"]) == 0
    ticks = json.loads((tmp_path / "bench.json").read_text())["tick_p99_ms"]
    assert list(ticks) == ["200", "400"]
    assert min(ticks.values()) > 0
