"""What a Simulator must do with lids, drawers and buttons. Each check takes the first of a kind."""

from collections.abc import Callable
from dataclasses import replace

from aci_ext.checks.conformance_bench import CUBE, Bench, require
from aci_ext.interfaces.body import Intent, Place, Status

_NEAR = 0.05  # of the travel
_SECONDS = 2.0  # for a part to make its way


def lid(bench: Bench, place: Place) -> str:
    bench.reset(locked=[place.name])
    _require_at(bench, place, 0, "at the start, locked", seconds=0.0)
    times = []
    for locked, share in (((), 1), ((place.name,), 0)):
        bench.simulator.lock(frozenset(locked))
        times.append(_require_at(bench, place, share, "once locked" if locked else "once unlocked"))
    bench.reset()
    _require_at(bench, place, 1, "at the start, unlocked", seconds=0.0)
    return f"{place.name} opens in {times[0]:.2f} s and shuts in {times[1]:.2f} s"


def drawer(bench: Bench, place: Place) -> str:
    simulator, inside, drawn = bench.simulator, place.extent, place.extent_at(1)
    assert inside and drawn
    (cube,) = bench.objects((CUBE, "red"))
    bench.reset([replace(cube, position=(*inside.centre[:2], inside.low[2]))], [place.name])
    pull = Intent("pull_open", args=(place.name,))
    outcomes = bench.start(pull, lambda: False)
    _require_at(bench, place, 0, "after a pull while locked", seconds=0.0)
    ended = outcomes and outcomes[0].status is Status.FAILED
    require(ended, f"a pull at the locked {place.name} should fail: {outcomes or 'it never ended'}")
    simulator.lock(frozenset())
    bench.do(pull)
    share, centre = simulator.travel()[place.name], simulator.object_states().centres[0]
    require(share > 1 - 3 * _NEAR, f"{place.name} was pulled only {share:.0%} open")
    require(
        drawn.contains((centre[0], centre[1], drawn.low[2])), f"a cube did not ride in {place.name}"
    )
    bench.look(1)
    simulator.shut(place.name)
    _require_at(bench, place, 0, "after someone pushed it")
    return f"{place.name} holds while locked, and is pulled {share:.0%} open with a cube in it"


def button(bench: Bench, place: Place) -> str:
    bench.reset()
    shares: list[float] = []

    def note() -> bool:
        shares.append(bench.simulator.travel()[place.name])
        return False

    bench.start(Intent("press", args=(place.name,)), note)
    require(shares[0] < _NEAR, f"{place.name} starts {shares[0]:.0%} down")
    require(max(shares) > 0.5, f"a press took {place.name} only {max(shares):.0%} down")
    _require_at(bench, place, 0, "after the press")
    return f"{place.name} goes {max(shares):.0%} down, and springs back"


def _require_at(
    bench: Bench, place: Place, share: float, when: str, seconds: float = _SECONDS
) -> float:
    """Returns how long it took to get there."""
    simulator, began = bench.simulator, bench.simulator.time

    def there() -> bool:
        return abs(simulator.travel()[place.name] - share) < _NEAR

    bench.wait(seconds, there)
    found = simulator.travel()[place.name]
    require(there(), f"{when}, {place.name} is at {found:.0%} of its travel, not {share:.0%}")
    return simulator.time - began


PART_CHECKS: dict[str, Callable[..., str]] = {
    check.__name__: check for check in (lid, drawer, button)
}
