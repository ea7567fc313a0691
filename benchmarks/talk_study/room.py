"""Five things on a table without physics, and someone who types to the robot."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from aci_ext.config import compose
from aci_ext.interfaces.body import Entity, Percept
from aci_ext.run.session import Session, prepare
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.reader import read_scenario

# From the left. A thing's key is its colour.
THINGS = (
    {"colour": "red", "size": "small", "shape": "cube"},
    {"colour": "blue", "size": "large", "shape": "cube"},
    {"colour": "green", "size": "small", "shape": "cylinder"},
    {"colour": "black", "size": "small", "shape": "cube"},
    {"colour": "yellow", "size": "large", "shape": "cylinder"},
)
_MOST_TICKS = 600


def key(thing: Entity) -> str:
    return str(thing.attributes["colour"])


class Room:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.touched: set[str] = set()  # the keys of things, and the places that they came to
        self.percept, sense = Percept(0.0), session.arena.sense

        def watched() -> Percept:
            self.percept = sense()
            return self.percept

        session.arena.sense = watched  # type: ignore[method-assign]

    def begin(self) -> None:
        """The same episode again, with the mind as it was last saved."""
        self.session.abandon_episode()
        self.session.begin_episode()
        self.session.keep_open, self.touched, self.percept = True, set(), Percept(0.0)

    @property
    def places(self) -> dict[str, str]:
        """Of the things that are in one."""
        things = self.percept.entities
        return {key(thing): thing.place for thing in things if thing.place}

    def say(self, line: str, then: str = "") -> str:
        """Its replies, once it has finished. `then` is said as the arm first reaches out."""
        session, heard, idle = self.session, len(self.session.speech), 0
        session.hear("operator", line)
        for _ in range(_MOST_TICKS):
            before = {thing.id: thing.position for thing in self.percept.entities}
            going = session.on_step()
            things = self.percept.entities
            self.touched |= {key(t) for t in things if before.get(t.id, t.position) != t.position}
            self.touched |= {key(thing) for thing in things if thing.held}
            self.touched |= set(self.places.values())
            if then and session.last_trace.get("stage") == "deliberate":
                session.hear("operator", then)
                then = ""
            resting = not self.percept.busy and session.last_trace.get("stage") in (
                "idle",
                "wander",
            )
            idle = idle + 1 if resting else 0
            if idle > 12 or not going:  # longer than it waits for a verdict
                break
        return " ".join(said["text"] for said in session.speech[heard:] if said["who"] == "robot")


@contextmanager
def room(
    overrides: Sequence[str] = (), brain: Path | None = None, order: int = 0
) -> Iterator[Room]:
    """With `order` 0 the things stand as `THINGS` has them; otherwise that seed lays them out."""
    with TemporaryDirectory() as folder:
        scenario = Path(folder, "room.yaml")
        scenario.write_text(
            yaml.safe_dump({"objects": list(THINGS), "feedback": None, "time_limit": 2000}),
            encoding="utf-8",
        )
        keys = ["sim=abstract", "device=cpu", f"scenario={scenario}", f"out={folder}/run"]
        keys += ["outputs.trace=false", "language.embedding_model=null", *overrides]
        keys += [f"brain={brain}"] * bool(brain)
        config = compose([*keys, f"seed={order or _seed_in_order(keys)}"])
        with closing(Session(prepare(config), report=False)) as session:
            yield Room(session)


def _seed_in_order(keys: Sequence[str]) -> int:
    config = compose(keys)
    scenario = read_scenario(config.scenario, config.stage)

    def in_order(seed: int) -> bool:
        placed = sorted(
            draw_episode(scenario, seed, 1, 1).layout.objects, key=lambda o: -o.position[1]
        )
        return [each.colour for each in placed] == [thing["colour"] for thing in THINGS]

    return next(filter(in_order, count()))
