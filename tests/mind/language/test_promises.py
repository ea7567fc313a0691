from benchmarks.language_study.promises import errands
from tests.mind.lives import live, mean

CUBE = [{"colour": "red"}]


def says(text):
    return [{"who": "operator", "text": text}]


def test_a_standing_order_survives_restarts_until_it_is_cancelled(tmp_path):
    kept, still = errands(tmp_path, 0, ["sim=abstract", "device=cpu"])
    assert kept == [True] * 8
    assert still == [True] * 8


def test_a_plain_order_ends_with_its_episode_and_so_does_any_without_visionary(tmp_path):
    def moved(name, text, *overrides):
        later = [{"from_episode": 2, "say": []}]
        run = live(
            tmp_path / name, *overrides, objects=CUBE, say=says(text), episodes=2, phases=later
        )
        return [row["moved"] for row in run.rows]

    standing = "From now on, put red cubes in the left bin."
    assert moved("plain", "Put the red cube in the left bin.") == [1, 0]
    assert moved("standing", standing) == [1, 1]
    assert moved("off", standing, "disable=[visionary]") == [1, 0]


def test_it_learns_whom_to_trust_and_does_better_for_it(tmp_path):
    run = live(tmp_path / "on", "scenario=advisers")
    blind = live(tmp_path / "off", "scenario=advisers", "disable=[identity]")
    trust = run.summary["knowledge"]["trust"]
    best, middling, worst = (trust[name] for name in sorted(trust) if name.startswith("adviser"))
    assert best > 0.75 > middling > 0.25 > worst
    assert mean(run, 6, 20) > mean(blind, 6, 20) + 0.15
