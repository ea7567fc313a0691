"""The README's recording: a blank brain's first try at `locks`, beside its tenth.

    python -m benchmarks.recording docs/locks.gif [--seed 0]

It then prints the rules that the agent states.
"""

import argparse
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from aci_ext.config import compose
from aci_ext.run.arena import PhysicsArena
from aci_ext.run.plan import prepare
from aci_ext.run.session import Session

TRIES = {1: "First try", 10: "Tenth try"}
SIZE = (360, 240)
EVERY = 1.0  # simulated seconds from one frame to the next
FRAME_MS, PAUSE_MS = 140, 2000


def film(session: Session, title: str) -> list[Image.Image]:
    """Lives one episode."""
    arena, frames = session.arena, list[Image.Image]()
    assert isinstance(arena, PhysicsArena)

    def shoot(caption: str) -> None:
        frames.append(Image.fromarray(arena.simulator.photograph(*SIZE)))
        font, pen = ImageFont.load_default(16), ImageDraw.Draw(frames[-1])
        pen.text((8, 6), caption, "white", font, stroke_width=2, stroke_fill="black")

    def on_step() -> bool:
        if title and arena.time >= EVERY * len(frames):
            shoot(f"{title}: {arena.time:.0f} s")
        return session.on_step()

    session.begin_episode()
    session.drive(on_step)
    session.end_episode()
    if title:
        row = session.rows[-1]
        shoot(f"{title}: {'done' if row['success'] else 'failed'} in {row['steps']} steps")
    return frames


def side_by_side(films: list[list[Image.Image]]) -> list[Image.Image]:
    frames = []
    for number in range(max(map(len, films))):
        frames.append(Image.new("RGB", (len(films) * (SIZE[0] + 4) - 4, SIZE[1]), "white"))
        for column, each in enumerate(films):
            frames[-1].paste(each[min(number, len(each) - 1)], (column * (SIZE[0] + 4), 0))
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as out:
        keys = ["scenario=locks", f"seed={given.seed}", f"episodes={max(TRIES)}", f"out={out}"]
        session = Session(prepare(compose(keys)), None, report=False)
        films = [film(session, TRIES.get(number, "")) for number in range(1, max(TRIES) + 1)]
        beliefs = session.mind.describe()["beliefs"]
        session.close()
    frames = side_by_side(list(filter(None, films)))
    # The blocks are small, so a palette that goes by area would lose their colours.
    sample = side_by_side([[frame] for each in films for frame in each[:: len(each) // 3 + 1]])[0]
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [FRAME_MS] * len(rest) + [PAUSE_MS]
    first.save(given.file, save_all=True, append_images=rest, duration=durations, loop=0)
    print(*(belief["text"] for belief in beliefs), sep="\n")


if __name__ == "__main__":
    main()
