"""Trees and bushes, lit from the top left."""

from math import cos, sin, sqrt

from .canvas import Canvas, chance, grids, oval, tone
from .palette import GOLD, GRASS, PINE, PLUM, RED, WHITE, WOOD, Ramp
from .sheet import Clip, standing

GREEN = (PINE[1], GRASS[1], GRASS[2], GRASS[3], GRASS[5], GRASS[7])
DEEP = (PINE[0], PINE[1], PINE[2], PINE[3], PINE[4], GRASS[5])
YELLOW = (WOOD[1], GOLD[0], GOLD[1], GOLD[2], GOLD[3], GOLD[4])
RUSSET = (RED[0], RED[1], RED[2], RED[3], RED[4], GOLD[3])
BLOSSOM = (PLUM[1], PLUM[2], PLUM[3], PLUM[3], PLUM[4], PLUM[4], WHITE)
GOLDEN_ANGLE = 2.399963


def crown(width: int, height: int, leaves: Ramp, salt: int) -> Canvas:
    """Round clumps of leaves in a sunflower spiral, drawn from the bottom up."""
    picture = Canvas(width, height)
    picture.disc(width / 2, height / 2, width / 2 - 4, height / 2 - 3, leaves[1])
    count, radius = 4 + width * height // 75, 1.6 + min(width, height)**0.5 * 0.62
    clumps = []
    for i in range(count):
        out, angle = min(1, sqrt((i + 0.3) / count) * 1.2), i * GOLDEN_ANGLE + salt
        clumps.append((out * sin(angle), out * cos(angle)))
    for down, across in sorted(clumps, reverse=True):
        cx = width / 2 + across * (width / 2 - radius - 1)
        cy = height / 2 + down * (height / 2 - radius - 1)
        for x, y, u, v in oval(cx, cy, radius, radius):
            light = 0.5 - 0.13 * across - 0.18 * down - 0.12 * u - 0.22 * v
            light -= 0.2 * (u * u + v * v > 0.6 and v > 0.1)
            picture.put(x, y, tone(leaves[1:], light + 0.2 * (chance((x + y % 2) // 2, y) - 0.5)))
    picture.outline(leaves[0])
    return picture


def broadleaf(width: int, height: int, leaves: Ramp, salt: int, fruit: int = 0) -> Canvas:
    stem = 2 + width // 10
    picture = Canvas(width, height + stem)
    middle = width // 2
    half = max(2, width // 14)
    picture.box(middle - half - 1, height + stem - 2, 2 * half + 2, 2, WOOD[0])
    picture.box(middle - half, height - 7, 2 * half, stem + 7, WOOD[0])
    picture.box(middle - half + 1, height - 7, 2 * half - 2, stem + 6, WOOD[2])
    picture.box(middle - half + 1, height, half - 1, stem - 1, WOOD[3])
    picture.paste(crown(width, height, leaves, salt), 0, 0)
    for i in range(9 if fruit else 0):
        out = sqrt((i + 0.5) / 9) * 0.34
        picture.box(round(width * (0.5 + out * cos(i * GOLDEN_ANGLE))) - 1,
                    round(height * (0.5 + out * sin(i * GOLDEN_ANGLE))) - 1, 2, 2, fruit)
    return picture


def pine(width: int, tiers: int) -> Canvas:
    height = 6 * tiers + 9
    picture = Canvas(width, height)
    for tier in reversed(range(tiers)):
        reach = (width / 2 - 1) * (tier + 1.6) / (tiers + 0.6)
        for row in range(10):
            half = 0.6 + (reach - 0.6) * min(1, row / 8)
            for x in range(width):
                across = (x + 0.5 - width / 2) / half
                if abs(across) <= 1 and (row < 9 or (x + tier) % 3):
                    light = 0.1 + 0.06 * row - 0.3 * across + 0.2 * chance(x, row // 2, tier)
                    picture.put(x, 1 + 6 * tier + row - (tier > 0), tone(PINE[1:], light))
    picture.outline(PINE[0])
    picture.box(width // 2 - 1, height - 4, 2, 4, WOOD[1])
    picture.darken(width // 2, height - 4, 1, 4)
    return picture


def rosebush() -> Canvas:
    picture = crown(14, 10, DEEP, 2)
    for x, y in (4, 3), (8, 2), (6, 5), (10, 5), (3, 6):
        picture.box(x, y, 2, 1, PLUM[4])
        picture.put(x + 1, y + 1, PLUM[3])
    return picture


REEDS = """
.o.....o.
.o..o..o.
.g..o..g.
.g..g.G..
G.g.g.G.g
G.g.gG.g.
.GG.gG.G.
..GGGGG..
"""


def clips() -> list[Clip]:
    """The scene sways whatever has a name that begins with tree_."""
    pictures = {
        "tree_oak": broadleaf(30, 26, GREEN, 1),
        "tree_ash": broadleaf(24, 22, GREEN, 2),
        "tree_elm": broadleaf(28, 26, DEEP, 3),
        "tree_lime": broadleaf(24, 23, YELLOW, 4),
        "tree_maple": broadleaf(26, 23, RUSSET, 5),
        "tree_cherry": broadleaf(26, 21, BLOSSOM, 6),
        "tree_apple": broadleaf(20, 17, GREEN, 7, RED[3]),
        "tree_poplar": broadleaf(14, 28, GREEN, 8),
        "tree_great": broadleaf(68, 50, BLOSSOM, 9),
        "tree_pine": pine(22, 4),
        "tree_fir": pine(18, 3),
        "tree_reeds": grids(REEDS, {"o": WOOD[1], "g": GRASS[5], "G": GRASS[2]})[0],
        "bush": crown(16, 11, GREEN, 1),
        "rosebush": rosebush(),
    }
    return [standing(name, picture) for name, picture in pictures.items()]
