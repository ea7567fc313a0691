"""What the commands that read a brain share."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from aci_ext.config import compose
from aci_ext.mind.brain.store import BrainStore
from aci_ext.paths import user_path
from aci_ext.report.folder import BRAIN

if TYPE_CHECKING:
    from aci_ext.mind.agent import Agent


def brain_file(argument: str) -> Path:
    """A run's folder stands for the brain in it."""
    path = user_path("BRAIN", argument)
    return path / BRAIN if path.is_dir() else path


@contextmanager
def stored_mind(path: Path, overrides: Sequence[str] = ()) -> Iterator["Agent"]:
    """The mind as last saved, with no body. It writes nothing, so it works during a run."""
    config = compose(["device=cpu", *overrides])
    with BrainStore.open(path, write=False) as store:
        from aci_ext.mind.agent import Agent  # slow to import, so the file is checked first

        with closing(Agent(config, (), store)) as agent:
            yield agent
