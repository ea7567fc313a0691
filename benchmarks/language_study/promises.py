"""Standing orders across restarts, through the real run loop."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from aci_ext.config import compose
from aci_ext.run.session import Session, prepare
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.reader import read_scenario


def errands(folder: Path, seed: int, overrides: Sequence[str]) -> tuple[list[bool], list[bool]]:
    """Was the standing order kept each time it was due, and did nothing move while none was?

    The agent is shut down and started from its brain file before every episode.
    """
    keys = ["scenario=errands", f"seed={seed}", f"out={folder}", "resume=true", *overrides]
    config = compose(keys)
    scenario, kept, still = read_scenario(config.scenario, config.stage), [], []
    for _ in range(scenario.episodes):
        with closing(Session(prepare(config), report=False)) as session:
            session.begin_episode()
            session.drive()
            row = session.end_episode()
        drawn = draw_episode(scenario, seed, row["episode"], row["life_episode"])
        if not any(item.goal for item in drawn.objects):
            still.append(row["moved"] == 0)
        elif not drawn.speech:
            kept.append(row["score"] == 1)
    return kept, still
