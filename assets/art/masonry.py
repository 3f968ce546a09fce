"""The parts of buildings: walls, roofs, doors and windows, seen from the south and above."""

from math import sqrt

from .canvas import Canvas, chance, grids, tone
from .palette import BLUE, GOLD, GRASS, INK, PINE, PLUM, RED, SAND, STONE, WHITE, WOOD, Ramp

# Roofs have five colours: the outline, then dark to light.
TILE = RED
SLATE = BLUE[:4] + (BLUE[4],)
THATCH = (WOOD[1],) + GOLD[:4]
COPPER = PINE
SHINGLE = WOOD

KEY = {"k": WOOD[0], "O": WOOD[1], "o": WOOD[2], "b": BLUE[1], "l": BLUE[4], "y": GOLD[3],
       "Y": GOLD[4], "g": GRASS[2], "r": RED[3], "p": PLUM[3], "s": STONE[2], "S": STONE[4]}
WINDOWS = grids("""
.OOOO. gOOOOg .OOOO.
.lbbO. gYyyOg .blbO.
.bbbO. gyyyOg .lbbO.
.bbbO. gyyyOg grgpgr
.OOOO. .OOOO. .oooo.
""", KEY)
DOOR, ARCH = grids("""
.kkkkk. ...s...
kOoOoOk ..sbs..
kOoOoOk .sblbs.
kOoOoOk .sybys.
kOoOoyk .sbrbs.
kOoOoOk .sybys.
kOoOoOk .sbpbs.
kOoOoOk .sbbbs.
sSSSSSs .SSSSS.
""", KEY)


def stone_wall(picture: Canvas, left: int, top: int, width: int, height: int,
               curved: bool = False) -> None:
    for y in range(height):
        for x in range(width):
            along = x + y // 3 % 2 * 3
            light = 0.5 + 0.3 * chance(along // 6, y // 3, left)
            light -= 0.22 * (y % 3 == 2 or along % 6 == 5)
            light -= curved * (0.7 * abs(x / width - 0.3) - 0.15)
            edge = x in (0, width - 1) or y == height - 1
            picture.put(left + x, top + y, STONE[0] if edge else tone(STONE[1:6], light))


def timber_wall(picture: Canvas, left: int, top: int, width: int, height: int) -> None:
    """Plaster between beams, on a stone footing."""
    picture.box(left, top, width, height, WOOD[1])
    bays = max(1, width // 9)
    for floor_top in range(top + height - 12, top - 9, -9):
        for bay in range(bays):
            x = left + 1 + bay * (width - 1) // bays
            end = left + (bay + 1) * (width - 1) // bays
            y = max(top, floor_top)
            picture.box(x, y, end - x, floor_top + 8 - y + (floor_top == top + height - 12),
                        SAND[5] if width % 4 else WHITE)
    picture.box(left + 1, top + height - 3, width - 2, 2, STONE[3])
    picture.box(left, top + height - 1, width, 1, STONE[0])


def roofing(colours: Ramp, along: int, down: int, light: float) -> int:
    """The colour at a place on a roof: straw in long strokes, or tiles in staggered rows."""
    if colours == THATCH:
        ragged = down + int(2 * chance(along, 0))
        light += 0.1 + 0.25 * chance(along, ragged // 5) - 0.25 * (ragged % 5 == 0)
    else:
        along += down // 3 % 2 * 2
        light += 0.2 * chance(along // 4, down // 3, 5)
        light -= 0.25 * (down % 3 == 2 or (along % 4 == 0 and down % 3 == 1))
    return tone(colours[1:], light)


def long_roof(picture: Canvas, left: int, eaves: int, width: int, height: int, colours: Ramp,
              hip: float = 0.3) -> None:
    """The ridge runs across the picture, and the ends slope in by `hip` pixels a row."""
    picture.darken(left + 2, eaves, width - 4, 2)
    for y in range(height):
        inset = round(hip * (height - 1 - y))
        for x in range(inset, width - inset):
            colour = roofing(colours, x, y, 0.6 - 0.2 * y / height)
            if y == 1 or x == inset + 1:
                colour = colours[4]
            if y in (2, height - 2) or x == width - inset - 2:
                colour = colours[2]
            if y in (0, height - 1) or x in (inset, width - inset - 1):
                colour = colours[0]
            picture.put(left + x, eaves - height + y, colour)


def gable_roof(picture: Canvas, left: int, eaves: int, width: int, depth: int,
               colours: Ramp) -> None:
    """The ridge runs away from the viewer. The wall below should reach up into the gable."""
    for x in range(width):
        from_edge = min(x, width - 1 - x)
        front = eaves - from_edge * 3 // 4
        lit = x < width / 2
        for y in range(depth):
            colour = roofing(colours, y, width - from_edge, 0.62 if lit else 0.25)
            if y == 1 or x == (width - 1) // 2:
                colour = colours[4 if lit else 3]
            if y in (0, depth - 1) or from_edge == 0:
                colour = colours[0]
            picture.put(left + x, front - 1 - y, colour)
        picture.darken(left + x, front)


def cone_roof(picture: Canvas, middle: int, eaves: int, radius: int, height: int,
              colours: Ramp) -> None:
    for x in range(-radius, radius):
        across = (x + 0.5) / radius
        top = eaves - round(height * (1 - abs(across))**1.25) - 1
        bottom = eaves + round(radius / 4 * sqrt(1 - across * across))
        for y in range(top, bottom + 1):
            side = (x + 0.5) / (1 + radius * (y - eaves + height) / height)
            edge = y in (top, bottom) or abs(side) > 0.86
            picture.put(middle + x, y,
                        colours[0] if edge else roofing(colours, x, y, 0.42 - 0.45 * side))
        picture.darken(middle + x, bottom + 1)


def chimney(picture: Canvas, left: int, top: int) -> None:
    picture.box(left, top, 5, 8, STONE[0])
    picture.box(left + 1, top + 1, 3, 6, STONE[3])
    picture.box(left + 1, top + 1, 3, 2, STONE[5])
    picture.put(left + 2, top + 1, INK)
    picture.darken(left + 3, top + 2, 1, 5)


def battlements(picture: Canvas, left: int, top: int, width: int, depth: int) -> None:
    """A flat top, with merlons along its back and front."""
    picture.box(left, top, width, depth, STONE[0])
    picture.box(left + 1, top + 1, width - 2, depth - 1, STONE[4])
    picture.box(left + 3, top + 2, width - 6, depth - 3, STONE[2])
    picture.darken(left + 3, top + 2, width - 6, 1)
    for x in range(left, left + width - 3, 6):
        for y in top - 2, top + depth - 3:
            picture.box(x, y, 4, 4, STONE[4])
            picture.box(x, y, 4, 1, WHITE)
            picture.box(x + 3, y + 1, 1, 3, STONE[1])
    picture.darken(left + 1, top + depth + 2, width - 2, 1)
