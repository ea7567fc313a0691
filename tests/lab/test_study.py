import json
from multiprocessing import get_context
from pathlib import Path

import pytest
import yaml

from aci_ext import cli
from aci_ext.config import compose
from aci_ext.lab.config import AblateConfig, parse_batch
from aci_ext.lab.study.measures import REFEREE
from aci_ext.lab.study.protocol import protocol
from aci_ext.lab.study.tuned import TUNED
from aci_ext.mind.context import MODULES
from aci_ext.report.folder import COLUMNS


def ablate(out, *keys):
    assert cli.main(["ablate", f"out={out}", "workers=1", *keys]) == 0
    return json.loads((out / "ablation.json").read_text())


def test_a_module_that_helps_has_a_positive_effect_and_the_page_is_filled_in(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("Mine.\n<!-- study: abstract -->\nold\n<!-- end of study -->\nMine too.\n")
    study = ablate(tmp_path / "study", "modules=[safety]", "seeds=3", f"publish={page}")
    safety = study["modules"]["safety"]
    assert (safety["scenario"], safety["also_off"]) == ("hazard", [])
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


def test_every_module_is_judged_in_the_whole_agent_by_a_column_of_the_referee():
    config = parse_batch(AblateConfig, "ablate", ["sections=[modules]"]).config
    lines = protocol(config, llm=True)["modules"]
    assert tuple(line.name for line in lines) == MODULES
    for line in lines:
        assert line.reading.measure in REFEREE.keys() & COLUMNS
        assert (line.reading.arm.off, line.against.arm.off) == ((), (line.name,))


def test_a_modules_own_signal_gives_no_verdict():
    config = parse_batch(AblateConfig, "ablate", ["modules=[self_model]", "measure=spe"]).config
    assert protocol(config, llm=False)["modules"][0].target is None


def test_every_tuned_setting_is_a_valid_key_that_the_study_uses():
    sections = "sections=[modules,baselines,life]"
    lines = protocol(parse_batch(AblateConfig, "ablate", [sections]).config, llm=False)
    arms = {each.arm for part in lines.values() for line in part for each in line.readings}
    for tasks in yaml.safe_load(TUNED.read_text()).values():
        for task, keys in tasks.items():
            compose(keys)
            assert any(Path(a.scenario).stem == task and {*keys} <= {*a.settings} for a in arms)


def test_a_life_sets_aci_beside_its_best_rival_and_beside_fixed_settings(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- study: abstract -->\n<!-- end of study -->\n")
    keys = ["sections=[life]", "life_seeds=2", "episodes=2", f"publish={page}", "brief=true"]
    lines = ablate(tmp_path / "study", *keys)["lines"]
    rivals = {line["rival"]: line for line in lines if line["rival"]}
    assert {"linear", "model"} <= rivals.keys()
    best, fixed = (line for line in lines if line["headline"])
    assert best["means"][1] == max(line["means"][1] for line in rivals.values())
    assert (fixed["name"], fixed["seeds"]) == ("no self-regulation", 2)
    assert page.read_text().splitlines()[3].startswith(f"| {best['rival']} | life |")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_the_benchmark_gives_the_contracts_figures(tmp_path, monkeypatch):
    # Seven fresh processes would spend most of the time on imports.
    monkeypatch.setattr("aci_ext.lab.bench.job.get_context", lambda _: get_context("fork"))
    sizes = ["memories=[200,400]", "physics_episodes=1", "abstract_episodes=3", "cues=5"]
    page = tmp_path / "page.md"
    page.write_text("<!-- study: bench -->\n<!-- end of study -->\n")
    assert (
        cli.main(["bench", "sections=[scale]", *sizes, f"out={tmp_path}", f"publish={page}"]) == 0
    )
    assert "Tick p99 at 400 memories, ms |" in page.read_text()
    assert "The largest brain opens in" in page.read_text()
    ticks = json.loads((tmp_path / "bench.json").read_text())["tick_p99_ms"]
    assert list(ticks) == ["200", "400"]
    assert min(ticks.values()) > 0
