"""Paints the district's ground. Water is left clear, for the water sprites to show through."""

from math import atan2, dist, hypot

from . import layout
from .canvas import Canvas, chance, grids, oval, tone
from .layout import HEIGHT, WIDTH
from .palette import (BLUE, CLEAR, DARKER, GOLD, GRASS, PLUM, RED, SAND, SHADOW, SHALLOWS, STONE,
                      WATER, WHITE, WOOD)
from .terrain import WATERS, Land, inside, noise, sides

GRASSES = {Land.MEADOW: GRASS[2:5], Land.WOOD: GRASS[1:4], Land.GREEN: GRASS[3:6],
           Land.PASTURE: GRASS[3:6], Land.FIELD: GRASS[2:5]}
PETALS = WHITE, GOLD[3], PLUM[4], WHITE, BLUE[4], RED[3]

KEY = {"o": WOOD[2], "O": WOOD[1], "g": GRASS[3], "G": GRASS[1], "l": GRASS[6], "m": GRASS[5],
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


def cobble(x: int, y: int) -> int:
    along = x + y // 3 % 2 * 2
    stone = chance(along // 5, y // 3)
    if y % 3 == 2 or along % 5 == 4:
        return STONE[4]
    return STONE[4] if stone < 0.14 else SAND[4] if stone > 0.9 else STONE[5]


def flagstone(x: int, y: int) -> int:
    """A square's paving: rings about its centre, and rays about the middle of that."""
    cx, cy, rx, ry = min(layout.SQUARES, key=lambda s: hypot((x - s[0]) / s[2], (y - s[1]) / s[3]))
    u, v = x - cx, (y - cy) * rx / ry
    out = hypot(u, v)
    if 66 < out < 71 or rx - 9 < out < rx - 5:
        return STONE[3]
    if out < 66 and int(atan2(v, u) * 3.82 + 24) % 2:
        return SAND[3] if cobble(x, y) == STONE[4] else SAND[4]
    return cobble(x, y)


def surface(terrain: Canvas, x: int, y: int) -> int:
    land = Land(terrain.get(x, y))
    grain = chance(x, y // 2)
    if land == Land.VERGE and grain < 0.45:
        return GRASS[3]
    if land in GRASSES:
        if land in (Land.WOOD, Land.GREEN, Land.MEADOW):
            near = terrain.get(x + int(grain * 15) - 7, y + int(chance(x, y // 2, 1) * 15) - 7)
            land = Land(near) if near <= Land.GREEN else land
        patch = 0.55 * noise(x, 2 * y, 100) + 0.35 * noise(x, 2 * y, 25) + 0.1 * grain
        return tone(GRASSES[land], 1.5 * patch - 0.15)
    if land == Land.ROAD:
        return tone(SAND[3:5], 0.85 * noise(x, 2 * y, 20) + 0.15 * grain)
    if land == Land.BANK:
        if any(terrain.get(x, y + down) in WATERS for down in (1, 2)):
            return SAND[0] if terrain.get(x, y + 1) in WATERS else SAND[1]
        return SAND[3] if noise(x, y, 25) + 0.2 * grain > 0.5 else SAND[2]
    if land == Land.SHORE:
        around = (terrain.get(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        return WATER[4] if Land.BANK in around else SHALLOWS[1]
    if land in (Land.STREET, Land.BRIDGE):
        return cobble(x, y)
    if land == Land.SQUARE:
        return flagstone(x, y)
    return {Land.VERGE: SAND[2], Land.KERB: STONE[3], Land.SHALLOW: SHALLOWS[0]}.get(land, CLEAR)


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
    for x, y in plot:
        ground.put(x, y, WOOD[3] if y % 7 == 5 else WOOD[2])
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
    ground.pixels = bytearray(surface(terrain, x, y)
                              for y in range(HEIGHT) for x in range(WIDTH))
    strew(ground, terrain)
    for crop, corners in layout.FIELDS:
        sow(ground, crop, corners)
    for corners in layout.PASTURES:
        fence(ground, corners)
    for radius, fires in (17, layout.BONFIRES), (7, layout.CAMPFIRES):
        for x, y in fires:
            hearth(ground, x, y, radius)
    for x, y in shadows:
        if terrain.get(x, y) in WATERS:
            ground.put(x, y, SHADOW)
        else:
            ground.darken(x, y)
    return ground
