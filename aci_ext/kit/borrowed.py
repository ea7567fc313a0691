"""Edits to a user's stage that can be taken back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pxr import Sdf, Usd

_METADATA = ("metersPerUnit", "upAxis", "startTimeCode", "endTimeCode")


@contextmanager
def borrowed(stage: Usd.Stage, paths: Iterable[str]) -> Iterator[None]:
    """Edits go to the session layer. Those under the top prims of `paths` are then undone.

    The rest of that layer stays, since Replicator keeps its graph there, and a handle to it.
    """
    session, before = stage.GetSessionLayer(), Sdf.Layer.CreateAnonymous()
    before.TransferContent(session)
    tops, target = {Sdf.Path(path).GetPrefixes()[0] for path in paths}, stage.GetEditTarget()
    # PhysX writes poses to the edit target, where the session layer's would hide them.
    stage.SetEditTarget(session)
    try:
        yield
    finally:
        with Sdf.ChangeBlock():
            for top in tops:
                if before.GetPrimAtPath(top):
                    Sdf.CopySpec(before, top, session, top)
                elif session.GetPrimAtPath(top):
                    del session.rootPrims[top.name]
            for key in _METADATA:
                if before.pseudoRoot.HasInfo(key):
                    session.pseudoRoot.SetInfo(key, before.pseudoRoot.GetInfo(key))
                else:
                    session.pseudoRoot.ClearInfo(key)
        stage.SetEditTarget(target)
