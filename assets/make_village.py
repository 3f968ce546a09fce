#!/usr/bin/env python3
"""Writes the village's sheet and its normal map, beside this file or into the folder given."""

import argparse
from pathlib import Path

from art import animals, district, night, people
from art.sheet import pack


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    folder = parser.parse_args().folder
    scenery = district.scenery_clips()
    clips = scenery + people.clips() + animals.clips() + district.clips(scenery)
    page, descriptor = pack(clips + night.clips(scenery), "village.png")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "village.png").write_bytes(page.png())
    (folder / "village_n.png").write_bytes(page.normals_png())
    (folder / "village.json").write_bytes(descriptor.encode())


if __name__ == "__main__":
    main()
