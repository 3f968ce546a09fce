"""Paints the district's ground. Water is left clear, for the water sprites to show through."""

from collections.abc import Callable
from math import dist, hypot

from . import layout
from .canvas import Canvas, chance, grids, oval, tone
from .layout import HEIGHT, WIDTH
from .palette import (BLUE, CLEAR, DARKER, GOLD, GRASS, PAVING, PLUM, RED, SAND, SHADOW, SHALLOWS,
                      STONE, WATER, WHITE, WOOD)
from .terrain import WATERS, Land, inside, noise, sides

GRASSES: dict[int, tuple[int, ...]] = {Land.MEADOW: GRASS[2:5], Land.WOOD: GRASS[1:4],
                                       Land.GREEN: GRASS[4:7], Land.PASTURE: GRASS[3:6]}
PETALS = WHITE, GOLD[3], PLUM[4], WHITE, BLUE[4], RED[3]

KEY = {"o": WOOD[2], "O": WOOD[1], "g": GRASS[3], "G": GRASS[1], "l": GRASS[7], "m": GRASS[5],
       "p": PLUM[2], "P": PLUM[1], "v": PLUM[3], "t": RED[3], "T": RED[2], "u": RED[4],
       "y": GOLD[3], "Y": GOLD[4], "w": GOLD[2], "W": GOLD[1], "x": WHITE}
CROPS = dict(zip(("wheat", "lavender", "cabbages", "pumpkins", "tulips"), grids("""
yYyyyy .v..v. ...... ..G... t..t..
yyyYyw vpvppv .mlm.. .uut.. TtTTtT
ywyyyy pppPpp mlmmg. utttTg TTTTTT
wywywy PpPPpP gmmgG. tttTTG gTgGTg
wwwwww GPGGPG .GGG.. .TTTO. GgGGgG
WwWwwW .O..O. ...... ...... ......
""", KEY)))
TULIP_COLOURS = RED[2:4], GOLD[2:4], PLUM[3:5], (STONE[4], WHITE)


def grass(terrain: Canvas, x: int, y: int) -> int:
    """Drifts of three greens. Lawns and woods fray into the meadow."""
    grain = chance(x, y // 2)
    near = terrain.get(x + int(grain * 13) - 6, y + int(grain * 169) % 13 - 6)
    patch = 0.6 * noise(x, 2 * y, 100) + 0.33 * noise(x, 2 * y, 25) + 0.07 * grain
    return tone(GRASSES.get(near, GRASS[2:5]), 1.4 * patch - 0.05)


def dirt(_: Canvas, x: int, y: int) -> int:
    return tone(SAND[3:5], 0.85 * noise(x, 2 * y, 20) + 0.15 * chance(x // 2, y))


def bank(terrain: Canvas, x: int, y: int) -> int:
    for down in 1, 2:
        if terrain.get(x, y + down) in WATERS:
            return SAND[down - 1]
    return SAND[3] if noise(x, y, 25) + 0.2 * chance(x, y) > 0.5 else SAND[2]


def shore(terrain: Canvas, x: int, y: int) -> int:
    around = (terrain.get(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return WATER[4] if Land.BANK in around else SHALLOWS[1]


def cobbles(_: Canvas, x: int, y: int) -> int:
    along = x + y // 3 % 2 * 2
    if y % 3 == 2 or along % 5 == 4:
        return PAVING[2]
    return tone(PAVING[2:], 0.25 + 0.55 * chance(along // 5, y // 3))


def square(terrain: Canvas, x: int, y: int) -> int:
    """Cobbles, with darker rings about the square's centre."""
    cx, cy, rx, ry = min(layout.SQUARES, key=lambda s: hypot((x - s[0]) / s[2], (y - s[1]) / s[3]))
    out = hypot((x - cx) / rx, (y - cy) / ry)
    stone = cobbles(terrain, x, y)
    return DARKER[stone] if 0.6 < out < 0.66 or 0.93 < out < 0.97 else stone


def flower_bed(terrain: Canvas, x: int, y: int) -> int:
    """Bands of flowers inside a low stone kerb."""
    cx, cy, rx, ry = min(layout.FLOWER_BEDS, key=lambda bed: dist(bed[:2], (x, y)))
    if terrain.get(x, y + 2) != Land.BED:
        return STONE[2] if terrain.get(x, y + 1) == Land.BED else STONE[1]
    inward = (1 - hypot((x + 0.5 - cx) / (rx - 2), (y + 1.5 - cy) / (ry - 2.5))) * ry
    if inward < 0:
        return WHITE
    if 2 < inward < 8 and chance(x // 2, y // 2) < 0.55:
        return (PLUM[3:] if inward < 5.5 else (PLUM[4], WHITE))[chance(x, y) < 0.5]
    return tone(GRASS[1:3] if inward < 8 else GRASS[3:5], chance(x, y))


PAINTERS: dict[int, Callable[[Canvas, int, int], int]] = {
    Land.MEADOW: grass, Land.WOOD: grass, Land.GREEN: grass, Land.PASTURE: grass,
    Land.FIELD: lambda _, x, y: WOOD[3] if y % 7 == 5 else WOOD[2],
    Land.BANK: bank, Land.SHORE: shore, Land.SHALLOW: lambda *_: SHALLOWS[0],
    Land.RIVER: lambda *_: CLEAR, Land.POND: lambda *_: CLEAR,
    Land.VERGE: lambda _, x, y: GRASS[3] if chance(x, y // 2) < 0.45 else SAND[2],
    Land.ROAD: dirt, Land.KERB: lambda *_: PAVING[1], Land.STREET: cobbles, Land.SQUARE: square,
    Land.BRIDGE: cobbles, Land.BED: flower_bed,
    Land.PIER: lambda _, x, y: WOOD[2] if x % 4 == 0 else tone(WOOD[3:], chance(x // 4, 0)),
}


def strew(ground: Canvas, terrain: Canvas) -> None:
    """Tufts, drifts of flowers, pebbles and lily pads."""
    for i in range(26000):
        x, y = int(chance(i, 0, 7) * WIDTH), int(chance(i, 1, 7) * HEIGHT)
        land = terrain.get(x, y)
        if land in GRASSES and noise(x, y, 50, 3) > 0.74:
            ground.box(x, y, 1 + (i % 3 == 0), 1, tone(PETALS, noise(x, y, 100, 4) + i % 2 * 0.2))
            ground.darken(x, y + 1)
        elif land in GRASSES and i % 3 == 0:
            for dx, dy in (-1, -1), (0, 0), (2, 0), (2, -1):
                ground.darken(x + dx, y + dy)
        elif land in (Land.ROAD, Land.BANK) and i % 3 == 0:
            ground.darken(x, y, 1 + i % 2, 1)
        elif land == Land.POND and noise(x, y, 25, 5) > 0.68:
            ground.disc(x, y, 3, 2, GRASS[2])
            ground.disc(x, y - 0.5, 2.6, 1.5, GRASS[5])
            ground.box(x, y - 2, 2 * (i % 4 == 0), 2, PLUM[4])


def sow(ground: Canvas, crop: str, corners: layout.Path) -> None:
    plot = set(inside(corners))
    for x, y in sorted(plot):
        row = y // 6 if crop == "wheat" else y // 7
        if (y % (6 if crop == "wheat" else 7) or (x + 3 * row) % 6
                or not {(x - 1, y - 1), (x + 6, y - 1), (x - 1, y + 6), (x + 6, y + 6)} <= plot
                or (crop == "pumpkins" and chance(x, y) < 0.4)):
            continue
        for u, v, colour in CROPS[crop].inked():
            if crop == "tulips" and colour in RED:
                colour = TULIP_COLOURS[row // 2 % 4][colour == RED[3]]
            if crop == "wheat" and noise(x + u, 2 * y, 25) + 0.3 * chance(x + u, y) < 0.5:
                colour = DARKER[colour]
            ground.put(x + u, y + v, colour)


def fence(ground: Canvas, corners: layout.Path) -> None:
    for (ax, ay), (bx, by) in sides(corners):
        for rise, colour in (-1, GRASS[2]), (1, WOOD[2]), (3, WOOD[4]):
            ground.line((ax, ay - rise), (bx, by - rise), colour)
        posts = int(dist((ax, ay), (bx, by)) / 8)
        for post in range(posts):
            x, y = ax + (bx - ax) * post // posts, ay + (by - ay) * post // posts
            ground.box(x, y - 4, 2, 5, WOOD[1])
            ground.box(x, y - 5, 2, 1, WOOD[4])
            ground.box(x, y - 4, 1, 4, WOOD[3])


def hearth(ground: Canvas, x: int, y: int, radius: int) -> None:
    for px, py, u, v in oval(x, y - 2, 2 * radius, 1.3 * radius):
        if hypot(u, v) + 0.3 * chance(px, py) < 1:
            ground.put(px, py, SAND[2])
    for px, py, u, v in oval(x, y - 2, radius, 0.6 * radius):
        ring = hypot(u, v) > 1 - 2.5 / radius
        ground.put(px, py, tone(STONE[1:5] if ring else (WOOD[0], WOOD[0], WOOD[1], RED[2]),
                                chance(px // 2, py)))


def paint(terrain: Canvas, shadows: set[tuple[int, int]]) -> Canvas:
    ground = Canvas(WIDTH, HEIGHT, wraps=True)
    ground.pixels = bytearray(PAINTERS[terrain.get(x, y)](terrain, x, y)
                              for y in range(HEIGHT) for x in range(WIDTH))
    strew(ground, terrain)
    for crop, corners in layout.FIELDS:
        sow(ground, crop, corners)
    for corners in layout.PASTURES:
        fence(ground, corners)
    for radius, fires in (21, layout.BONFIRES), (7, layout.CAMPFIRES):
        for x, y in fires:
            hearth(ground, x, y, radius)
    left, top, width, height = layout.PIER
    ground.box(left, top + height, width, 2, WOOD[1])
    for x in range(left + 2, left + width, 9):
        ground.box(x, top + height - 3, 2, 8, WOOD[0])
        ground.box(x, top - 2, 2, 4, WOOD[1])
    for x, y in shadows:
        if terrain.get(x, y) in WATERS:
            ground.put(x, y, SHADOW)
        else:
            ground.darken(x, y)
    return ground
