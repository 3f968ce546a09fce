"""Market stalls, tents, the fountain, and small things that stand about."""

from math import cos, sin, tau

from .buildings import pennant
from .canvas import Canvas, chance, grids, oval, tone
from .palette import (BLUE, GOLD, GRASS, INK, PINE, PLUM, RED, SHADOW, SKIN, STONE, WATER, WHITE,
                      WOOD, Ramp)
from .sheet import Clip, standing

KEY = {"k": WOOD[0], "O": WOOD[1], "o": WOOD[2], "b": WOOD[3], "B": WOOD[4], "d": STONE[0],
       "s": STONE[2], "S": STONE[3], "l": STONE[5], "y": GOLD[3], "Y": GOLD[4], "g": GOLD[2],
       "G": GOLD[1], "r": RED[2], "R": RED[1], "t": RED[3], "w": WATER[1], "f": SKIN[3]}
SMALL_THINGS = {
    "barrels": """
        .kkkk.......
        kBBBbk......
        kbbbokkkkkkk
        ksssdkBBBBBk
        kbbookboooOk
        kbbookobooOk
        ksssdkoobbOk
        .kkkk.kkkkkk""",
    "haystack": """
        .....GG.....
        ...GGYyGG...
        ..GYYyyygG..
        .GYyYygyggG.
        .GyyygyggGG.
        GyYygyyggGgG
        GyygyygggGGG
        GgygggGgGGGG
        .OOOOOOOOOO.""",
    "cart": """
        ...gyYyg.trt......
        ..gyyygygrtrR.....
        .kBBBBBBBBBBBk....
        .kbbkkkbbbbbbkoooo
        .kokbbbkoooook..O.
        .kkkbkbkkkkkkk..O.
        ...kbbbk........O.
        ....kkk...........""",
    "well": """
        ..RRRRRRRR..
        .RttttttttR.
        RrtrrtrrtrrR
        RRRRRRRRRRRR
        .o...k....O.
        .o...b....O.
        .ollllllllO.
        dlwwwwwwwwSd
        dllllllllSSd
        dSsSSsSSsssd
        dSSsSSsSsssd
        .dddddddddd.""",
    "rock": """
        ...dddd...
        ..dllSSd..
        .dlSSSssd.
        dlSSsSssdd
        dSSssssdsd
        .dddddddd.""",
    "brazier": """
        dsSSsd
        .dssd.
        ..dd..
        ..sd..
        ..sd..
        .dddd.""",
    "scarecrow": """
        ...gg...
        .gyyygg.
        ...ff...
        yrrrrRRy
        ..rrRR..
        ..yrRy..
        ...O....
        ...O....""",
    "grave": """
        .ddd.
        dllSd
        dlsSd
        dlSSd
        dSSsd""",
    "boat": """
        .kkkkkkkkkkkkkkk....
        kBBBBBBBBBBBBBBBkk..
        kBOOObOOOOObOOOOBBkk
        kBooobooooobooooBBbk
        kBBBBBBBBBBBBBBBbbk.
        .krrrrrrrrrrrrrRkk..
        ..kkkkkkkkkkkkkk....""",
}


def stall(cloth: Ramp, wares: tuple[int, ...]) -> Canvas:
    picture = Canvas(24, 22)
    picture.box(2, 8, 20, 8, WOOD[0])
    picture.box(10, 11, 3, 2, SKIN[2])
    picture.box(9, 13, 5, 2, cloth[1])
    picture.box(1, 15, 22, 7, WOOD[1])
    picture.box(2, 15, 20, 3, WOOD[4])
    picture.box(2, 19, 20, 2, WOOD[2])
    for x in range(3, 21):
        if x % 6 != 2:
            picture.box(x, 14 + x % 2, 1, 3 - x % 2, wares[(x - 3) // 6])
            picture.darken(x, 16 - x % 2)
    for x in 1, 22:
        picture.box(x, 8, 1, 13, WOOD[2])
    for x in range(24):
        shade, lit = cloth[1:] if x // 3 % 2 else cloth[:2]
        top = 3 * (x in (0, 23))
        picture.box(x, top, 1, 8 - top, lit)
        picture.box(x, 8, 1, 2 + (x % 3 == 1), shade)
        picture.put(x, top, shade)
    framed = Canvas(26, 23)
    framed.paste(picture, 1, 1)
    framed.outline(WOOD[0])
    return framed


def tent(radius: int, cloth: Ramp, step: int) -> Canvas:
    """A round pavilion, whose stripes meet at the peak."""
    wall = 4 + radius // 3
    eaves = 12 + radius * 2 // 3
    picture = Canvas(2 * radius + 4, eaves + wall + radius // 3 + 1)
    middle = radius + 2
    for y in range(7, picture.height):
        for x in range(-radius, radius):
            across = (x + 0.5) / radius
            rim = eaves + radius / 3 * (1 - across * across)**0.5
            spread = min(1, (y - 6) / (rim - 6))**1.15
            if abs(across) <= spread and y < rim + wall:
                shade, lit = (STONE[4], WHITE) if (across / spread * 4.5 + 9.5) % 2 < 1 else cloth
                dim = across / spread > 0.45 or rim <= y < rim + 2
                door = abs(x + 0.5) < (y - rim - 1) / 2
                picture.put(middle + x, y, INK if door else shade if dim else lit)
    picture.outline(WOOD[0])
    pennant(picture, middle, 0, step)
    return picture


def fountain(step: int) -> Canvas:
    picture = Canvas(52, 42)
    for drop, colour in (29, STONE[1]), (28, STONE[2]), (26, STONE[3]), (24, STONE[5]):
        picture.disc(26, drop, 25, 12, colour)
    picture.disc(26, 24, 21.5, 9.5, STONE[2])
    for x, y, u, v in oval(26, 25, 21, 8.5):
        ring = ((u * u + v * v)**0.5 * 3 - step / 4) % 1
        picture.put(x, y, WATER[3] if ring < 0.3 else WATER[2])
    picture.outline(STONE[0])
    picture.box(24, 8, 4, 18, STONE[4])
    picture.box(27, 8, 1, 18, STONE[2])
    picture.disc(26, 15, 8, 3.5, STONE[2])
    picture.disc(26, 13.5, 8, 3, STONE[5])
    picture.disc(26, 13.5, 6, 1.8, WATER[3])
    picture.box(25, 3, 2, 11, WATER[4])
    for jet in range(8):
        for drop in range(6):
            age = (drop + step / 4) / 6
            x = 26 + 15 * age * cos(tau * (jet + 0.5) / 8)
            y = 4 - 17 * age + 37 * age * age + 5 * age * sin(tau * (jet + 0.5) / 8)
            picture.box(int(x), int(y), 1, 2, tone((WATER[4], WHITE), chance(jet, drop)))
    return picture


def parapet(height: int) -> Canvas:
    """The side of a bridge, down to `height`. Its three arches hang below its pivot."""
    picture = Canvas(104, height)
    for x in range(104):
        hump = round(4 * ((x - 51.5) / 52)**2)
        opening = 1 - (((x - 10) % 28 - 13.5) / 11)**2 if 10 <= x < 94 else 0
        bottom = 19 - round(9 * max(0, opening)**0.5) - (7 if min(x, 103 - x) < 6 else 0)
        for y in range(hump, bottom):
            light = 0.3 + 0.5 * chance((x + y // 2 * 2) // 4, y // 2)
            picture.put(x, y, tone(STONE[2:5], light))
        picture.box(x, hump, 1, 3, STONE[5])
        picture.put(x, hump, STONE[1])
        picture.put(x, hump + 3, STONE[1])
        picture.put(x, bottom, STONE[0])
        picture.box(x, bottom + 1, 1, 21 - bottom if 6 <= x < 98 else 0, SHADOW)
    return picture


def bunting(step: int) -> Canvas:
    """A string of flags between two poles, high enough to walk under."""
    picture = Canvas(76, 28)
    for x in range(76):
        y = round(8 - 6 * ((x - 37.5) / 38)**2)
        picture.put(x, y, WHITE)
        if x % 6 == 2 and x < 72:
            colour = (RED[2], GOLD[3])[x // 6 % 2]
            picture.box(x, y + 1, 5, 2, colour)
            picture.box(x + 1, y + 3, 3, 2, colour)
            picture.box(x + 2 + (x // 6 + step) % 3 // 2, y + 5, 1, 1, colour)
    picture.outline(WOOD[0])
    for x in 0, 74:
        picture.box(x, 0, 2, 28, WOOD[1])
        picture.box(x, 0, 1, 27, WOOD[3])
    return picture


def maypole(step: int) -> Canvas:
    picture = Canvas(48, 56)
    for ribbon in range(8):
        turn = tau * (ribbon + step / 6) / 8
        if ribbon == 4:  # the ribbons so far were behind the pole
            picture.box(23, 2, 2, 54, WHITE)
            for y in range(8, 56, 4):
                picture.box(23, y, 2, 2, RED[2])
        picture.line((23.5, 6), (23.5 - 22 * cos(turn), 47 - 7 * sin(turn)),
                     GOLD[3] if sin(turn) > 0 else RED[2])
    picture.disc(24, 5, 6, 3, PINE[2])
    for x in range(19, 29, 3):
        picture.box(x, 4 + x % 2, 2, 2, PLUM[4])
    return picture


def clips() -> list[Clip]:
    pictures = {name: grids(text, KEY)[0] for name, text in SMALL_THINGS.items()}
    pictures.update({
        "stall_fruit": stall((*RED[1:3], RED[4]), (RED[3], GRASS[5], GOLD[3])),
        "stall_fish": stall((*BLUE[1:3], BLUE[4]), (BLUE[4], STONE[5], BLUE[3])),
        "stall_greens": stall((*PINE[2:4], GRASS[7]), (GRASS[4], RED[4], GRASS[7])),
        "stall_bread": stall((*GOLD[1:3], GOLD[4]), (GOLD[2], WOOD[3], GOLD[4])),
        "stall_cloth": stall((*PLUM[1:3], PLUM[4]), (PLUM[3], BLUE[3], RED[2])),
    })
    tents = {"tent_great": (32, RED[1:3]), "tent_blue": (15, BLUE[1:3]),
             "tent_gold": (14, GOLD[1:3]), "tent_plum": (15, PLUM[1:3])}
    return [standing(name, picture) for name, picture in pictures.items()] + [
        *(standing(name, *(tent(radius, cloth, step) for step in range(4)), duration=160)
          for name, (radius, cloth) in tents.items()),
        standing("bunting", *map(bunting, range(3)), duration=220),
        standing("maypole", *map(maypole, range(6)), duration=130),
        standing("fountain", *map(fountain, range(4)), duration=110),
        Clip("parapet", [parapet(22)], (52, 6)), Clip("railing", [parapet(8)], (52, 6))]
