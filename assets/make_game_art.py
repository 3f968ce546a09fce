#!/usr/bin/env python3
"""Writes the example game's sheets, into examples/game/art or the folder given."""

import argparse
from dataclasses import replace
from math import hypot
from pathlib import Path

from art import mascots, people, plants, png
from art.canvas import Canvas, tone
from art.palette import INK, RED, STONE, WHITE
from art.sheet import Page, pack

TREES = "tree_pine", "tree_fir", "tree_oak", "tree_elm"
JAW_DROPS = 2, 4, 6, 1, 1  # rows of mouth in each frame of a bite; the game marks the snap


def strip(frames: list[Canvas]) -> bytes:
    """A PNG of one row of equal cells, with each frame at the bottom middle of its own."""
    width = max(frame.width + frame.width % 2 for frame in frames)
    height = max(frame.height for frame in frames)
    row = Canvas(width * len(frames), height)
    for column, frame in enumerate(frames):
        row.paste(frame, column * width + (width - frame.width) // 2, height - frame.height)
    page = Page(row.width)
    page.store(row)
    return page.png()


def biting(ghost: Canvas, drop: int) -> Canvas:
    frame = Canvas(ghost.width, ghost.height)
    frame.paste(ghost, 0, 0)
    for eye in 5, 9:
        frame.box(eye, 4, 2, 2, RED[2])
    frame.box(4, 7, 8, drop, INK)
    for tooth in range(4, 12, 2):
        frame.put(tooth, 7, WHITE if drop > 1 else INK)
        frame.put(tooth + 1, 6 + max(drop, 2), WHITE if drop > 2 else INK)
    return frame


def glint(strength: float) -> Canvas:
    """A star of four points. It is added to the picture, so its dark parts are faint."""
    frame = Canvas(10, 10)
    for y in range(9):
        for x in range(9):
            light = strength - hypot(x - 4, y - 4) / 6 - abs((x - 4) * (y - 4)) / 7
            if light > 0:
                frame.put(x, y, tone(STONE, light))
    return frame


def shadow() -> bytes:
    """A half-clear ellipse."""
    return png.encode_indexed(
        [bytes(hypot((x - 5.5) / 6, (y - 1.5) / 2.2) < 1 for x in range(12)) for y in range(4)],
        [bytes(4), bytes((0, 0, 16, 110))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path,
                        default=Path(__file__).parents[1] / "examples/game/art")
    folder = parser.parse_args().folder
    wizard = [replace(clip, name=clip.name.removeprefix("wizard_")) for clip in people.clips()
              if clip.name.startswith("wizard_")]
    drawn = {clip.name: clip.frames for clip in mascots.clips() + plants.clips()}
    ghost = drawn["swarm"]
    page, descriptor = pack(wizard, "wizard.png", 64)
    files = {"wizard.png": page.png(), "wizard.json": descriptor.encode(),
             "trees.png": strip([drawn[name][0] for name in TREES]),
             "ghost.png": strip(ghost + [biting(ghost[0], drop) for drop in JAW_DROPS]),
             "spark.png": strip([glint(1.1 - 0.16 * step) for step in range(6)]),
             "shadow.png": shadow(),
             "coin.png": strip(drawn["coin"])}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    main()
