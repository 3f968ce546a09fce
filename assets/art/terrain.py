"""Turns the layout into a map that says what every texel of the district is."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from math import dist, sqrt

from . import layout
from .canvas import Canvas, Point, chance
from .layout import HEIGHT, WIDTH, Path


class Land(IntEnum):
    MEADOW = 0
    WOOD = 1
    GREEN = 2
    PASTURE = 3
    FIELD = 4
    BANK = 5
    SHORE = 6  # from here to POND is water, ever deeper
    SHALLOW = 7
    RIVER = 8
    POND = 9
    VERGE = 10
    ROAD = 11
    KERB = 12
    STREET = 13
    SQUARE = 14
    BRIDGE = 15
    BED = 16
    PIER = 17


WATERS = Land.SHORE, Land.SHALLOW, Land.RIVER, Land.POND
WAYS = Land.ROAD, Land.KERB, Land.STREET, Land.SQUARE, Land.BRIDGE


@cache
def lattice(cell: int, salt: int) -> list[list[float]]:
    columns, rows = WIDTH // cell, HEIGHT // cell
    return [[chance(x % columns, y % rows, salt) for x in range(columns + 1)]
            for y in range(rows + 1)]


def noise(x: float, y: float, cell: int, salt: int = 0) -> float:
    """From 0 to 1, changing over about `cell` texels, which must divide both sides."""
    x, y = x % WIDTH / cell, y % HEIGHT / cell
    column, row = int(x), int(y)
    u, v = x - column, y - row
    upper, lower = lattice(cell, salt)[row:row + 2]
    return ((upper[column] * (1 - u) + upper[column + 1] * u) * (1 - v)
            + (lower[column] * (1 - u) + lower[column + 1] * u) * v)


def curve(path: Path) -> Iterator[Point]:
    """Points a few texels apart on a Catmull-Rom spline."""
    for four in zip(path, path[1:], path[2:], path[3:]):
        steps = int(dist(four[1], four[2]) / 3)
        for t in (step / steps for step in range(steps + 1)):
            x, y = (b + (c - a) * t / 2 + (2 * a - 5 * b + 4 * c - d) * t * t / 2
                    + (3 * (b - c) + d - a) * t * t * t / 2
                    for a, b, c, d in zip(*four))
            yield x, y


def sides(corners: Path) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    return list(zip(corners, corners[1:] + corners[:1]))


def inside(corners: Path) -> Iterator[tuple[int, int]]:
    """The texels of a convex polygon."""
    ys = [y for _, y in corners]
    for y in range(min(ys), max(ys)):
        xs = [ax + (bx - ax) * (y - ay) // (by - ay)
              for (ax, ay), (bx, by) in sides(corners) if min(ay, by) <= y < max(ay, by)]
        for x in range(min(xs), max(xs)):
            yield x, y


def blot(terrain: Canvas, cx: float, cy: float, rx: float, ry: float, land: Land,
         wobble: float = 0) -> None:
    """An ellipse, with an edge that wanders by up to `wobble` texels."""
    for y in range(round(cy - ry), round(cy + ry)):
        half = rx * sqrt(max(0, 1 - ((y + 0.5 - cy) / ry)**2))
        left, right = (round(x + 2 * wobble * (noise(x, y, 20) - 0.5) if wobble else x)
                       for x in (cx - half, cx + half))
        start = y % HEIGHT * WIDTH
        if 0 <= left <= right <= WIDTH:
            terrain.pixels[start + left:start + right] = bytes([land]) * (right - left)
        else:
            terrain.box(left, y, right - left, 1, land)


def stroke(terrain: Canvas, path: Path, width: float, land: Land, wobble: float = 0) -> None:
    for x, y in curve(path):
        radius = width / 2 + wobble * (noise(x, y, 50) + noise(x, y, 20) - 1)
        blot(terrain, x, y, radius, radius, land)


def survey() -> Canvas:
    terrain = Canvas(WIDTH, HEIGHT, Land.MEADOW, wraps=True)
    for land, ellipses in (Land.WOOD, layout.WOODS), (Land.GREEN, layout.GREENS):
        for ellipse in ellipses:
            blot(terrain, *ellipse, land, wobble=10)
    plots = [(Land.FIELD, corners) for _, corners in layout.FIELDS]
    for land, corners in plots + [(Land.PASTURE, corners) for corners in layout.PASTURES]:
        for x, y in inside(corners):
            terrain.put(x, y, land)
    for land, grow in (Land.VERGE, 2), (Land.ROAD, 0):
        for width, path in layout.ROADS:
            stroke(terrain, path, width + 2 * grow, land, wobble=4)
        for x, y in layout.BONFIRES:
            blot(terrain, x, y - 4, 72 + grow, 52 + grow, land, wobble=4)
    for land, grow in (Land.KERB, 2), (Land.STREET, 0):
        for width, path in layout.STREETS:
            stroke(terrain, path, width + 2 * grow, land)
        for x, y, rx, ry in layout.SQUARES:
            blot(terrain, x, y, rx + grow, ry + grow, land if grow else Land.SQUARE)
    for land, grow in (Land.BANK, 4), (Land.SHORE, 0), (Land.SHALLOW, -3), (Land.RIVER, -8):
        stroke(terrain, layout.RIVER, layout.RIVER_WIDTH + 2 * grow, land, wobble=7)
        for x, y, rx, ry in layout.POND:
            blot(terrain, x, y, rx + grow, ry + grow, Land.POND if land == Land.RIVER else land, 4)
    for land, grow in (Land.SHALLOW, 12), (Land.SHORE, 7), (Land.BANK, 4), (Land.WOOD, 0):
        x, y, rx, ry = layout.ISLAND
        blot(terrain, x, y, rx + grow, ry + grow, land, 2)
    for x, y, rx, ry in layout.FLOWER_BEDS:
        blot(terrain, x, y, rx, ry, Land.BED)
    for x, y in layout.BRIDGES:
        terrain.box(x - 52, y - 28, 104, 56, Land.BRIDGE)
    terrain.box(*layout.PIER, Land.PIER)
    return terrain
