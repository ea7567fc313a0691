"""A locked door and three keys, under three wirings: does what the mind learns follow the world?

python -m benchmarks.minigrid_keys DIR [--practice 30] [--test 30] [--seed 0]
"""

import argparse
import json
from pathlib import Path
from typing import Any

import gymnasium
from minigrid.core.grid import Grid
from minigrid.core.mission import MissionSpace
from minigrid.core.world_object import Door, Key
from minigrid.minigrid_env import MiniGridEnv

from benchmarks.minigrid_study import frozen, kept, live

COLOURS = ("red", "green", "blue")
WIRINGS = {  # the key for each door
    "usual": dict(zip(COLOURS, COLOURS, strict=True)),
    "master": dict.fromkeys(COLOURS, "green"),
    "shifted": dict(zip(COLOURS, (*COLOURS[1:], COLOURS[0]), strict=True)),
}
LEVEL = "ThreeKeys-v0"


class _WiredDoor(Door):
    def __init__(self, colour: str, key: str) -> None:
        super().__init__(colour, is_locked=True)
        self._key = key

    def toggle(self, env: Any, pos: Any) -> bool:
        if isinstance(env.carrying, Key) and env.carrying.color == self._key:
            self.is_locked, self.is_open = False, True
        return self.is_open


class ThreeKeys(MiniGridEnv):
    """With `one_try`, to try the door without its key loses the episode."""

    def __init__(self, wiring: str, one_try: bool = False) -> None:
        missions = MissionSpace(mission_func=lambda: "open the door")
        super().__init__(missions, width=9, height=7, max_steps=300)
        self._wiring, self._one_try = WIRINGS[wiring], one_try

    def _gen_grid(self, width: int, height: int) -> None:
        self.grid, colour = Grid(width, height), self._rand_elem(COLOURS)
        self.grid.wall_rect(0, 0, width, height)
        self.grid.vert_wall(6, 0)
        self._door = _WiredDoor(colour, self._wiring[colour])
        self.put_obj(self._door, 6, self._rand_int(1, height - 1))
        for each in COLOURS:
            self.place_obj(Key(each), top=(1, 1), size=(4, height - 2))
        self.place_agent(top=(1, 1), size=(5, height - 2))

    def step(self, action: Any) -> Any:
        tried = action == self.actions.toggle and self.grid.get(*self.front_pos) is self._door
        observation, _, _, truncated, info = super().step(action)
        won = self._door.is_open
        return observation, float(won), won or (tried and self._one_try), truncated, info


gymnasium.register(LEVEL, f"{__name__}:ThreeKeys")


def rules_of_toggling(run: Path) -> list[str]:
    beliefs = json.loads((run / "summary.json").read_text())["knowledge"]["beliefs"]
    return [each["text"] for each in beliefs if each["text"].startswith("The skill toggle")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--practice", type=int, default=30)
    parser.add_argument("--test", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    for wiring in WIRINGS:
        first = given.folder / f"{wiring}-{given.seed}" / f"practice-{given.practice}"
        keys = [f"env_args.wiring={wiring}", "gymnasium.max_ticks=500"]
        practice = kept(LEVEL, given.practice, first, [*keys, f"seed={given.seed}"])
        keys += ["env_args.one_try=true", *frozen(first, given.seed)]
        right = sum(trial.won for trial in live(LEVEL, given.test, first.with_name("test"), keys))
        print(f"{wiring}: won {sum(trial.won for trial in practice)}/{len(practice)} in practice;")
        print(f"  the right key at the first try in {right}/{given.test} new layouts")
        print(*(f"  {text}" for text in rules_of_toggling(first)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
