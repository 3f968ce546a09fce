#!/usr/bin/env python3
"""Writes the example map and its art, into examples/map or the folder given."""

import argparse
from pathlib import Path
from xml.etree import ElementTree

from art import (animals, buildings, elements, fair, falls, night, normals, people, plants, png,
                 props, tiles)
from art.canvas import Canvas, chance, oval, tone
from art.palette import RED, RGBA, STONE, WOOD
from art.sheet import pack

FOLK = "lad", "maid", "dancer", "weaver", "smith", "wizard", "boy", "girl", "monk", "guard"
FROM_THE_VILLAGE = {"pine": "tree_pine", "oak": "tree_oak", "cherry": "tree_cherry",
                    "reeds": "tree_reeds", "rock": "rock", "brazier": "brazier",
                    "cottage": "cottage_thatch", "inn": "inn_tile", "tent": "tent_gold"}


def encoded(picture: Canvas, colours: list[bytes] = RGBA) -> bytes:
    return png.encode_indexed([picture.row(y) for y in range(picture.height)], colours)


def logs() -> Canvas:
    """Embers in a ring of stones."""
    picture = Canvas(32, 12)
    for x, y, u, v in oval(16, 6, 16, 6):
        colours = STONE[1:5] if u * u + v * v > 0.6 else (WOOD[0], WOOD[1], RED[2])
        picture.put(x, y, tone(colours, chance(x // 2, y)))
    return picture


def foam() -> Canvas:
    picture = Canvas(64, 4 * 16)
    for step in range(4):
        picture.paste(tiles.foam(picture.width, step), 0, 16 * step)
    return picture


def draw() -> dict[str, Canvas]:
    village = {clip.name: clip.frames[0]
               for clip in plants.clips() + props.clips() + buildings.clips() + fair.clips()}
    pictures = {name: village[known_as] for name, known_as in FROM_THE_VILLAGE.items()}
    for name in "cottage", "inn", "tent":
        pictures[name].paste(night.glow_of(FROM_THE_VILLAGE[name], pictures[name]), 0, 0)
    return {**pictures, "logs": logs(), "foam": foam(), "ground": tiles.tileset(),
            "fire": elements.fire("", 2).frames[0], "torch": elements.fire("", 0.5).frames[0],
            "river": tiles.river(*falls.RIVER), "waterfall": tiles.waterfall(*falls.FALL[2:])}


def as_xml(root: ElementTree.Element) -> bytes:
    ElementTree.indent(root, " ")
    return ('<?xml version="1.0" encoding="UTF-8"?>\n'
            + ElementTree.tostring(root, encoding="unicode") + "\n").encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path,
                        default=Path(__file__).parents[1] / "examples/map")
    folder = parser.parse_args().folder
    pictures = draw()
    files = {f"{name}.png": encoded(picture) for name, picture in pictures.items()}
    for name in "pine", "oak", "cherry", "rock":
        files[f"{name}_n.png"] = encoded(normals.of(name, pictures[name]), normals.NORMALS)
    folk = [clip for clip in people.clips() if clip.name.startswith(FOLK)]
    wildlife = [clip for clip in animals.clips() if clip.name.startswith(("duck", "sheep"))]
    for name, clips in ("folk", folk), ("wildlife", [*wildlife, night.firefly()]):
        page, descriptor = pack(clips, f"{name}.png", 160)
        files |= {f"{name}.png": page.png(), f"{name}.json": descriptor.encode()}
    files |= {"ground.tsx": as_xml(falls.ground_tileset(pictures["ground"])),
              "props.tsx": as_xml(falls.prop_tileset(pictures)),
              "falls.tmx": as_xml(falls.tile_map(pictures))}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    main()
