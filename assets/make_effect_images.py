#!/usr/bin/env python3
"""Writes the example effects' images, into shaders/effects or into the folder given."""

import argparse
from math import cos, exp, floor, hypot, sin, tau
from pathlib import Path

from art import palette
from art.canvas import chance
from art.png import encode_grey, encode_rgb

SIDE = 64


def smooth_noise(x: float, y: float, cells: int) -> float:
    """Random values on a grid, blended. It repeats at 1 along both axes."""
    left, top = floor(x * cells), floor(y * cells)
    u, v = (t * t * (3 - 2 * t) for t in (x * cells - left, y * cells - top))
    return sum(chance((left + i) % cells, (top + j) % cells, cells)
               * (u if i else 1 - u) * (v if j else 1 - v) for i in (0, 1) for j in (0, 1))


def burn_noise() -> bytes:
    """Clouds. Every grey is as common as any other, so a sprite burns at an even pace."""
    places = [(x, y) for y in range(SIDE) for x in range(SIDE)]
    places.sort(key=lambda place: sum(
        smooth_noise(place[0] / SIDE, place[1] / SIDE, cells) / cells for cells in (8, 16, 32)))
    rows = [bytearray(SIDE) for _ in range(SIDE)]
    for rank, (x, y) in enumerate(places):
        rows[y][x] = rank * 256 // len(places)
    return encode_grey(rows)


def recolor_palettes() -> bytes:
    """Eight colours to a row, from the village's own ramps."""
    ramps = palette.RED, palette.GOLD, palette.GRASS[::2], palette.BLUE, palette.PLUM
    rows = []
    for ramp in ramps:
        shades = [palette.INK] + [ramp[i * len(ramp) // 6] for i in range(6)] + [palette.WHITE]
        rows.append(b"".join(palette.RGBA[shade][:3] for shade in shades))
    return encode_rgb(rows)


def stream(x: float, y: float) -> float:
    """Water runs along this function's contours: east in bends, and round an eddy."""
    eddy = exp(4 * (cos(tau * (x - 0.5)) + cos(tau * (y - 0.5)) - 2))
    return 0.5 * y + 0.04 * sin(tau * x) + 0.1 * eddy


def river_flow() -> bytes:
    """The current in red and green, and foam in blue where it runs fast. It tiles."""
    step = 1e-3
    rows = []
    for row in range(SIDE):
        pixels = bytearray()
        for column in range(SIDE):
            x, y = (column + 0.5) / SIDE, 1 - (row + 0.5) / SIDE
            east = (stream(x, y + step) - stream(x, y - step)) / (2 * step)
            north = (stream(x - step, y) - stream(x + step, y)) / (2 * step)
            pixels.extend(128 + round(96 * speed) for speed in (east, north))
            pixels.append(max(0, min(255, round(700 * (hypot(east, north) - 0.53)))))
        rows.append(pixels)
    return encode_rgb(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path,
                        default=Path(__file__).parent / "../shaders/effects")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for make in burn_noise, recolor_palettes, river_flow:
        (folder / f"{make.__name__}.png").write_bytes(make())


if __name__ == "__main__":
    main()
