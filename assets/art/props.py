"""The fountain, the sides of bridges, and small things that stand about."""

from math import cos, sin, tau

from .canvas import Canvas, chance, grids, oval, tone
from .palette import GOLD, RED, SHADOW, SKIN, STONE, WATER, WHITE, WOOD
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
        ........yyg.........
        ......yyyyggg.......
        .......fkfkf........
        .kkkkkkkfffkkkkk....
        kBBBBBBrrrrRBBBBkk..
        kBOOObOfrrRfOOOOBBkk
        kBoooboOOOObooooBBbk
        kBBBBBBBBBBBBBBBbbk.
        .krrrrrrrrrrrrrRkk..
        ..kkkkkkkkkkkkkk....""",
}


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
            x = int(26 + 15 * age * cos(tau * (jet + 0.5) / 8))
            y = int(4 - 17 * age + 37 * age * age + 5 * age * sin(tau * (jet + 0.5) / 8))
            picture.box(x, y, 1, 2, tone((WATER[4], WHITE), chance(jet, drop)))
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


def clips() -> list[Clip]:
    pictures = {name: grids(text, KEY)[0] for name, text in SMALL_THINGS.items()}
    return [standing(name, picture) for name, picture in pictures.items()] + [
        standing("fountain", *map(fountain, range(4)), duration=110),
        Clip("parapet", [parapet(22)], (52, 6)), Clip("railing", [parapet(8)], (52, 6))]
