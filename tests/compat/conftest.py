import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def stored(tmp_path):
    """What release 0.1.0 wrote with `sim=abstract`. It is never made anew.

    `NAME.db` is its brain after some episodes of that scenario, and `stopped` is the folder of a
    `sorting` run that a signal ended after 8 episodes, without its report.
    """
    with tarfile.open(Path(__file__).with_name("stored_0.1.0.tar.xz")) as archive:
        archive.extractall(tmp_path / "stored", filter="data")
    return tmp_path / "stored"
