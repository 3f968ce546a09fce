"""The example map's tileset, and its two waters. The rows are meadow, road, cliff and odds.

A terrain has a tile for each choice of its four corners: bit 0 is the top left, and the bits go on
clockwise. So Tiled's terrain brush can paint with it.
"""

from collections.abc import Callable
from math import sin, tau

from .canvas import Canvas, chance, tone
from .ground import PETALS
from .palette import CLEAR, GRASS, SAND, SHADOW, SHALLOWS, STONE, WATER, WHITE, WOOD

SIDE, COLUMNS = 16, 16
MEADOW, ROAD, CLIFF, ODDS = (row * COLUMNS for row in range(4))
TUFTS, FLOWERS, BRIDGE = ODDS, ODDS + 4, ODDS + 8  # four, four and two tiles
CLIFF_KINDS, CLIFF_HEIGHT = 4, 3


def cover(corners: int, x: int, y: int) -> float:
    """Over a half where the terrain is. Its edge wavers in a way that repeats with the tiles."""
    u, v = (x + 0.5) / SIDE, (y + 0.5) / SIDE
    weights = (1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v
    share = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)
    return share + 0.045 * sin(tau * (u + v)) + 0.03 * sin(tau * (2 * v - u))


def meadow(corners: int, x: int, y: int) -> int:
    """Where it ends, the water below it shows."""
    share = cover(corners, x, y)
    if share > 0.68:
        return GRASS[3 if chance(x, y // 2, 3) < 0.93 else 4]
    if share > 0.5:
        return SAND[1 if cover(corners, x, y + 1) <= 0.5 else 2 + (share > 0.58)]
    return WATER[4] if share > 0.44 else SHALLOWS[share > 0.34] if share > 0.2 else CLEAR


def road(corners: int, x: int, y: int) -> int:
    share = cover(corners, x, y) + 0.2 * (chance(x, y // 2, 5) - 0.5)
    if share < 0.5:
        return CLEAR
    return SAND[2] if share < 0.62 or chance(x // 2, y, 6) < 0.04 else SAND[3]


def cliff(number: int, x: int, y: int) -> int:
    """Courses of rock under a lip of turf, over three rows."""
    kind, down = number % CLIFF_KINDS, number // CLIFF_KINDS * SIDE + y
    lip, foot = 4 + round(1.5 * sin(tau * x / SIDE) + chance(x // 2, kind)), 42 + x // 4 % 2
    if down < lip:
        return GRASS[3 if down < lip - 1 else 1]
    if down > foot:
        return SHADOW if down < foot + 4 else CLEAR
    slanted = down + round(1.3 * sin(tau * x / SIDE + down // 7))
    course = slanted // 7
    along = (x + int(chance(course, kind * (2 < x < 13)) * 9) + slanted % 7 // 4) % SIDE
    if slanted % 7 == 6 or along % 8 == 0 or down < lip + 2:
        return STONE[0]
    if slanted % 7 == 0 and chance(x // 3, course, kind) < 0.3:
        return GRASS[2]
    light = 0.3 + 0.35 * chance(along // 8, course, kind) + 0.3 * (slanted % 7 < 2) - down / 160
    return tone(STONE[1:4], light)


def plants(number: int) -> Canvas:
    tile = Canvas(SIDE, SIDE)
    for i in range(3):
        x, y = 2 + int(chance(i, number) * 11), 2 + int(chance(i, number, 1) * 12)
        if number < FLOWERS:
            for dx, dy in (-1, -1), (0, 0), (2, 0), (2, -1):
                tile.put(x + dx, y + dy, GRASS[2])
        else:
            tile.box(x, y, 1 + i % 2, 1, PETALS[number % len(PETALS)])
            tile.put(x, y + 1, GRASS[2])
    return tile


def bridge(half: int, x: int, y: int) -> int:
    down = half * SIDE + y
    if down in (1, 2, 23, 24) or (x < 2 and (down < 7 or 21 < down < 31)):
        return WOOD[4 if down in (0, 1, 22, 23) else 1]
    if 4 < down < 27:
        return WOOD[2] if x % 4 == 3 else tone(WOOD[3:], 0.7 * chance(x // 4, 1))
    return (WOOD[0], SHADOW, SHADOW, SHADOW, CLEAR)[down - 27] if down >= 27 else CLEAR


def painted(painter: Callable[[int, int, int], int], which: int) -> Canvas:
    tile = Canvas(SIDE, SIDE)
    tile.pixels = bytearray(painter(which, x, y) for y in range(SIDE) for x in range(SIDE))
    return tile


def tileset() -> Canvas:
    tiles = {
        **{MEADOW + corners: painted(meadow, corners) for corners in range(1, 16)},
        **{ROAD + corners: painted(road, corners) for corners in range(1, 16)},
        **{CLIFF + number: painted(cliff, number) for number in range(CLIFF_KINDS * CLIFF_HEIGHT)},
        **{number: plants(number) for number in range(TUFTS, BRIDGE)},
        **{BRIDGE + half: painted(bridge, half) for half in range(2)}}
    picture = Canvas(COLUMNS * SIDE, 4 * SIDE)
    for number, tile in tiles.items():
        picture.paste(tile, number % COLUMNS * SIDE, number // COLUMNS * SIDE)
    return picture


def river(width: int, height: int) -> Canvas:
    """It tiles, so that it can scroll."""
    picture = Canvas(width, height, wraps=True)
    for y in range(height):
        for x in range(width):
            u, v = tau * x / width, tau * y / height
            swell = sin(30 * v + 1.5 * sin(16 * u + 3 * v)) + 0.7 * sin(19 * v + 1.6 * sin(25 * u))
            picture.put(x, y, WATER[2] if swell > 0.7 else WATER[0] if swell < -1.4 else WATER[1])
    for i in range(width * height // 170):
        x, y = int(chance(i, 0) * width), int(chance(i, 1) * height)
        picture.box(x, y + 1, 2 + i % 4, 1, WATER[3 + (i % 3 == 0)])
        picture.box(x - 2, y, 2, 1, WATER[3])
    return picture


def waterfall(width: int, height: int) -> Canvas:
    picture = Canvas(width, height, wraps=True)
    for x in range(width):
        start, edge = chance(x // 2, 0, 4), abs(2 * x + 1 - width) / width
        for y in range(height):
            streak = (2 * y / height + start) % 1 * (0.5 + 0.5 * chance(x, 1, 4))
            if edge < 0.9 + 0.2 * streak:
                picture.put(x, y, tone((*WATER[2:], WHITE), streak + 0.2 * edge))
    return picture


def foam(width: int, step: int) -> Canvas:
    """One of four frames of the spray at the fall's foot."""
    picture = Canvas(width, 16)
    for i in range(width // 2):
        age, x = (chance(i, 0, 8) + step / 4) % 1, 5 + chance(i, 1, 8) * (width - 10)
        radius = 0.8 + 9 * age * (1 - age)
        picture.disc(x, 7 + 9 * age * (chance(i, 2, 8) - 0.4), radius, 0.8 * radius,
                     WHITE if age < 0.6 else WATER[4])
    return picture
