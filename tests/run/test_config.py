from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aci_ext.config import compose
from aci_ext.errors import InputError
from tests.support import config


@pytest.mark.parametrize(
    "path", ["my runs/é", "a,b", "run (2) [old]", "lr=0.1", "12", "true", "it's", r"C:\runs", "*"]
)
def test_a_path_is_taken_as_typed(path):
    assert config(f"out={path}").out == path


def test_hydras_own_spellings_work():
    chosen = config("out='a b'", "++seed=3", "brain=null", "brain_from=b${seed}.db", "llm=ollama")
    assert (chosen.out, chosen.brain, chosen.brain_from) == ("a b", None, "b3.db")
    assert chosen.llm.provider == "ollama"
    assert config("disable=[causal, memory]").disable == ["causal", "memory"]
    assert config("disable=efe").disable == ["efe"]
    assert config("+replace.memory=my file.py:Mine").replace == {"memory": "my file.py:Mine"}


def test_a_key_within_a_group_wins_whatever_the_order():
    assert config("llm.model=tiny", "llm=ollama").llm.model == "tiny"


def test_a_saved_config_composes_to_itself():
    original = config("seed=4", "temperament=bold")
    assert compose([], base=asdict(original)) == original != config()


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("senario=fetch", "Did you mean 'scenario'"),
        ("llm.modle=x", "Did you mean 'llm.model'"),
        ("seed.x=1", "no key 'seed.x'"),
        ("episodes=many", "episodes should be a whole number, not 'many'"),
        ("episodes=0", "1 or more"),
        ("episodes=2.5", "whole number"),
        ("seed=-1", "0 or more"),
        ("seed=1,2", "aci sweep"),
        ("tick_hz=nan", "a number"),
        ("learn=maybe", "true or false"),
        ("sim=mujocco", "Did you mean 'mujoco'"),
        ("llm=olama", "Did you mean 'ollama'"),
        ("disable=[memmory]", "Did you mean 'memory'"),
        ("disable=efe,memory", "in brackets"),
        ("resume=true", "needs out=DIR"),
        ("out=${nowhere}", "nowhere"),
        ("--seed", "Write seed=VALUE"),
        ("fetch", "key=value"),
    ],
)
def test_a_mistake_is_named(override, message):
    with pytest.raises(InputError, match=message):
        config(override)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.sampled_from(
        ["seed", "out", "disable", "replace", "outputs", "outputs.picture_size", "llm"]
    ),
    st.text("[]{}(),:'\"\\$ =.-1eaé", max_size=8),
)
def test_any_value_is_accepted_or_refused_clearly(key, text):
    try:
        assert config(f"{key}={text}").tick_hz == 10
    except InputError as error:
        assert key in str(error)
