import json

import numpy as np
import pytest

from aci_ext.commands.gamma import main
from aci_ext.errors import InputError
from aci_ext.lab.gamma import self_trace
from aci_ext.lab.gamma.measure import gamma
from aci_ext.lab.gamma.self_trace import Beat
from aci_ext.lab.gamma.tree import ContextTree
from aci_ext.run import headless
from tests.support import config


def sticky(rows, seed=0):
    """A bit that flips one time in ten."""
    flips = np.random.default_rng(seed).random(rows) < 0.1
    return [Beat("tick", {"bit": int(bit)}) for bit in flips.cumsum() % 2]


def test_gamma_approaches_a_markov_chains_known_information_from_below():
    result = gamma(sticky(20_000))["tick"]
    information = 1 + 0.1 * np.log2(0.1) + 0.9 * np.log2(0.9)
    assert result.gamma / result.held_out == pytest.approx(information, abs=0.03)
    assert result.gamma < result.memorised and min(result.windows) > 0.4


@pytest.mark.parametrize("rows", [8, 20, 100, 2000])
def test_gamma_is_not_positive_on_a_shuffled_trace(rows):
    for seed in range(20):
        beats = self_trace.shuffled(sticky(rows, seed), np.random.default_rng(seed))
        assert gamma(beats)["tick"].gamma <= 0


def test_what_holds_only_in_the_training_windows_earns_nothing():
    noise = np.random.default_rng(0).integers(2, size=800)
    bits = np.where(np.arange(800) // 100 % 2, noise, np.arange(800) % 2)
    assert gamma([Beat("tick", {"bit": int(bit)}) for bit in bits])["tick"].gamma < 0


def test_the_nested_model_beats_the_flat_one_where_a_slower_clock_sets_the_pattern():
    beats, rng = [], np.random.default_rng(0)
    for mood in rng.integers(4, size=400).tolist():
        beats += [Beat("action", {"mood": mood}), *[Beat("tick", {"echo": mood})] * 3]
    results = gamma(beats)
    tick = results["tick"]
    assert tick.gamma > max(tick.flat_gamma, tick.best_flat_gamma) + 200 > 200
    assert results["action"].gamma < 0 and results["life"].gamma is None


def test_a_tree_can_be_held_to_an_exact_size():
    questions, codes = np.zeros((30, 2), dtype=bool), np.arange(30) % 3
    assert ContextTree(questions, codes, 3).parameters == 2
    assert ContextTree(questions, codes, 3, leaves=5).parameters == 10


def test_a_run_and_its_exported_self_trace_give_the_same_table(tmp_path, capsys):
    out, export = tmp_path / "run", tmp_path / "self.jsonl"
    headless.run(config("sim=abstract", "episodes=10", f"out={out}"), progress=False, report=False)
    assert main([str(out), "--json", "--export", str(export)]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["episode"]["rows"], found["life"]["rows"]) == (10, 2)
    assert found["action"]["rows"] >= 30 and found["tick"]["shuffled_gamma"] < 0
    main([str(export)])
    assert f"{found['tick']['gamma']:+.1f}" in capsys.readouterr().out
    with pytest.raises(InputError, match="exists"):
        main([str(out), "--export", str(export)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no self-trace"),
        ("{", "line 1 is not JSON"),
        ('{"level": "day", "symbols": {}}', "needs a 'level'"),
        ('{"level": "tick", "symbols": {"a": 0.5}}', "needs 'symbols'"),
        ("\n".join(f'{{"level": "tick", "symbols": {{"a": {n}}}}}' for n in range(99)), "Bin it"),
        (None, "no such folder"),
    ],
    ids=range(6),
)
def test_a_bad_trace_is_refused_with_its_cause(tmp_path, text, cause):
    path = tmp_path / "trace"
    if text is not None:
        path.write_text(text)
    with pytest.raises(InputError, match=cause):
        main([str(path)])
