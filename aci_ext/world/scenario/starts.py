"""Where objects start: on the table, inside a place, or on one another."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.body import Place
from aci_ext.world.scenario.aims import Aim
from aci_ext.world.scenario.model import Group, Phase
from aci_ext.world.scenario.packing import Spot, outline_of, pack, slots
from aci_ext.world.scenario.spacing import room_for, scatter, spread
from aci_ext.world.scenario.tasks import Want
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Placement

WALL_GAP = 0.004  # metres
_RESHUFFLES = 20


def draw_stacks(groups: Sequence[Group], rng: np.random.Generator) -> list[int | None]:
    """For each object, given as its group, the one that it starts on."""
    under: list[int | None] = [None] * len(groups)
    for index, group in enumerate(groups):
        if group.on_top_of:
            free = [i for i, g in enumerate(groups) if g.name == group.on_top_of and i not in under]
            under[index] = free[rng.integers(len(free))]
    loose = rng.permutation([i for i, group in enumerate(groups) if group.stacked]).tolist()
    if count := len(loose):
        # Lah numbers count the ways to make each number of stacks, so all ways are equally likely.
        ways = [math.comb(count - 1, cuts) / math.factorial(cuts + 1) for cuts in range(count)]
        cuts = rng.permutation(count - 1)[: rng.choice(count, p=np.divide(ways, sum(ways)))]
        for gap, (lower, upper) in enumerate(pairwise(loose)):
            under[upper] = None if gap in cuts else lower
    return under


def draw_unbuilt_stacks(
    groups: Sequence[Group], aims: Sequence[Aim], rng: np.random.Generator
) -> list[int | None]:
    """Drawn again if chance has built all that is asked for."""
    asked = {aim.thing: aim.others for aim in aims if aim.want is Want.ON_TOP_OF}
    for _ in range(_RESHUFFLES):
        under = draw_stacks(groups, rng)
        if not asked or any(below not in asked.get(i, [below]) for i, below in enumerate(under)):
            break
    return under


def table_spots(
    phase: Phase,
    things: Sequence[Placement],
    groups: Sequence[Group],
    builds: bool,
    scene: SceneInfo,
    rng: np.random.Generator,
) -> list[Spot]:
    """One for each object, wherever it starts. Where the arm `builds`, stacks get more room."""
    kinds = [thing.kind for thing in things]
    own_files = any(kind.usd for group in phase.objects for kind in group.kinds)
    if own_files and room_for(kinds, scene) < len(kinds):
        return pack(kinds, slots(phase, groups), scene, phase.keep_out, rng)
    bases = [i for i, each in enumerate(things) if not each.inside and each.on_top_of is None]
    wide = spread([kinds[i] for i in bases], scene, phase.keep_out, rng) if builds else None
    points = dict(enumerate(scatter(kinds, scene, phase.keep_out, rng)))
    points.update(zip(bases, wide or (), strict=False))
    return [(x, y, rng.uniform(-math.pi, math.pi)) for x, y in points.values()]


def arrange(
    placements: Sequence[Placement], scene: SceneInfo, rng: np.random.Generator
) -> tuple[Placement, ...]:
    """They come with `inside` and `on_top_of` set, and with a spot on the table each."""
    from aci_ext.world.scene.objects import model_of  # needs USD

    placed = list(placements)
    for place in scene.places:
        if held := [index for index, each in enumerate(placed) if each.inside == place.name]:
            order = rng.permutation(held).tolist()
            for index, each in zip(order, _within(place, [placed[i] for i in order]), strict=True):
                placed[index] = each

    def settled(index: int) -> Placement:
        own = placed[index]
        if own.on_top_of is None:
            return own
        base = settled(own.on_top_of)
        x, y, z = base.position
        z += 2 * float(model_of(base).half[2])
        return replace(own, position=(x, y, z), yaw=base.yaw, inside=base.inside)

    result = tuple(map(settled, range(len(placed))))
    for place, each in product(scene.places, result):
        if each.inside == place.name and place.mechanism and place.extent:
            over = each.position[2] + 2 * float(model_of(each).half[2]) - _ceiling(place, scene)
            if over > 0:
                raise InputError(f"what starts in {place.name} is {1000 * over:.0f} mm too tall.")
    return result


def _ceiling(place: Place, scene: SceneInfo) -> float:
    """The height of its shut lid, or of what a drawer slides under."""
    assert place.extent and place.mechanism
    x, y, floor = *place.extent.centre[:2], place.extent.low[2]
    lid = [place.mechanism.part] if place.mechanism.kind == "lid" else []
    over = (b for b in (*lid, *scene.obstacles) if b.contains((x, y, b.low[2])))
    return min((box.low[2] for box in over if box.low[2] > floor), default=math.inf)


def _within(place: Place, things: Sequence[Placement]) -> list[Placement]:
    """Squared up, on the grid that leaves the most room between them."""
    assert place.extent is not None
    (x0, y0, floor), (x1, y1, _) = place.extent.low, place.extent.high
    outlines = [outline_of(thing.kind) for thing in things]
    length, breadth = (max(outline.sides[side] for outline in outlines) for side in (0, 1))

    def slack(grid: tuple[int, bool]) -> float:
        columns, turned = grid
        wide, deep = (breadth, length) if turned else (length, breadth)
        return min((x1 - x0) / columns - wide, (y1 - y0) / math.ceil(len(things) / columns) - deep)

    columns, turned = best = max(product(range(1, len(things) + 1), (False, True)), key=slack)
    if slack(best) < 2 * WALL_GAP:
        raise InputError(f"the {len(things)} objects that start in {place.name} do not fit in it.")
    rows, placed = math.ceil(len(things) / columns), []
    for cell, (thing, outline) in enumerate(zip(things, outlines, strict=True)):
        row, column = divmod(cell, columns)
        x, y = x0 + (column + 0.5) * (x1 - x0) / columns, y0 + (row + 0.5) * (y1 - y0) / rows
        x, y, yaw = outline.spot(x, y, turned * math.pi / 2)
        placed.append(replace(thing, position=(x, y, floor), yaw=yaw))
    return placed
