"""Long plans are kept by the shape of their problem, and recalled for other things."""

import yaml

from aci_ext.generators import finish
from aci_ext.mind.memory.routines import shape_of
from aci_ext.resources import CONFIGS
from tests.mind.lives import live, recorded

RESTACK = f"scenario={CONFIGS / 'study' / 'restack.yaml'}"
ROUTINES = "memory.routines=true"


def shape(names, wanted):
    a, b, c = names
    facts = [("on", a, b), ("on", b, c), ("wanted", "on", *(names[n] for n in wanted))]
    return finish(shape_of(dict.fromkeys(names, ("block",)), facts))


def test_a_shape_goes_by_roles_and_not_by_names():
    one, other = shape("abc", (2, 0)), shape("zxy", (2, 0))
    assert one.key == other.key != shape("abc", (0, 2)).key
    assert dict(zip(one.roles, other.roles, strict=True)) == {"a": "z", "b": "x", "c": "y"}


def test_a_routine_outlasts_the_run_and_spares_the_search(tmp_path):
    first = live(tmp_path / "first", RESTACK, ROUTINES, "episodes=7")
    assert first.summary["knowledge"]["kinds"]["routine"] >= 1

    def thinking(name, *keys):
        from_there = f"brain_from={tmp_path / 'first' / 'brain.db'}"
        run = live(tmp_path / name, from_there, "seed=1", ROUTINES, *keys, **_the_job_alone())
        assert run.rows[0]["success"]
        return recorded(run, "stage").count("think")

    assert thinking("on") + 2 < min(thinking(m, f"disable=[{m}]") for m in ("memory", "concepts"))


def _the_job_alone():
    whole = yaml.safe_load((CONFIGS / "study" / "restack.yaml").read_text())
    (job,) = whole.pop("phases")
    del job["from_episode"]
    return whole | job | {"episodes": 1}
