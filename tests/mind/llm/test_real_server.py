"""`.ci/ollama` starts the server that these tests need."""

import os

import pytest

from aci_ext.errors import InputError
from tests.mind.lives import live, recorded

HOST, MODEL = os.environ.get("ACI_TEST_OLLAMA"), os.environ.get("ACI_TEST_MODEL")
pytestmark = pytest.mark.skipif(
    not (HOST and MODEL), reason="set ACI_TEST_OLLAMA and ACI_TEST_MODEL to a server and its model"
)


def test_an_episode_with_a_real_model(tmp_path):
    keys = ("llm.lockstep=true", "llm.threads=1", "llm.timeout=240", "scenario=fetch", "episodes=1")
    run = live(tmp_path / "run", "llm=ollama", f"llm.host={HOST}", f"llm.model={MODEL}", *keys)
    assert run.rows[0]["success"] == 1
    assert recorded(run, "monologue")[0]["text"]
    assert run.summary["knowledge"]["llm"]["answered"] > 0


def test_a_model_that_the_server_lacks_is_named(tmp_path):
    with pytest.raises(InputError, match=f"has no model 'absent'.*{MODEL}"):
        live(tmp_path / "run", "llm=ollama", f"llm.host={HOST}", "llm.model=absent")
