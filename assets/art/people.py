"""The villagers. Each is a head, a body, legs and perhaps a tool, in its own colours.

Grids come in threes, side by side: facing down, up and right.
"""

from dataclasses import dataclass

from .canvas import Canvas, grids, oval
from .palette import (BLUE, CLEAR, GOLD, GRASS, HALO, INK, PINE, PLUM, RED, SHADOW, SKIN, STONE,
                      WATER, WHITE, WOOD, Ramp)
from .sheet import Clip

FACINGS = "down", "up", "side"
WIDTH, HEIGHT, FEET = 13, 18, (6, 16)

# h hair, s skin, e eye, a hat, c clothes, p legs; a capital is the same in shade.
SHORT_HAIR = """
..hhH.. ..hhH.. ..hhh..
.hhhhH. .hhhhH. .Hhhhh.
.seseS. .hhhHH. .Hhses.
..ssS.. ..SSS.. ..Sss..
"""
LONG_HAIR = """
..hhH.. ..hhH.. ..hhh..
.hhshH. .hhhhH. .hhhhh.
.heseH. .hhhhH. .Hhses.
.hssSH. .hhhHH. HH.ss..
"""
STRAW_HAT = """
..aaA.. ..aaA.. ..aaa..
aaaaaAA aaaaaAA Aaaaaaa
.SeSeS. .hhhHH. .HhSeS.
..ssS.. ..SSS.. ..Sss..
"""
HELMET = """
...c... ...c... ..cc...
..aaA.. ..acA.. .Caaa..
.aaaAA. .aaaAA. .Aaaaa.
.AeseA. .AAAAA. .AAses.
..ssS.. ..SSS.. ..Sss..
"""
HOOD = """
..aaA.. ..aaA.. .Aaaa..
.aaaaA. .aaaaA. .Aaaaa.
.aeseA. .aaaAA. .Aase..
.AssSA. ..aAA.. .AAss..
"""
POINTED_HAT = """
....a.. ..a.... .A.....
...aA.. ..aA... ..Aa...
..aaA.. ..aaA.. ..Aaa..
aaaaaAA aaaaaAA AAaaaaa
.seseS. .hhhHH. .Hhses.
.hhhhH. ..hHH.. ..hhhh.
"""
TOQUE = """
.aaaaA. .aaaaA. .Aaaaa.
..aaA.. ..aaA.. ..Aaa..
.hsssH. .hhhhH. .Hhsss.
.seseS. .hhhHH. .Hhses.
..ssS.. ..SSS.. ..Sss..
"""
FEATHER_CAP = """
.....w. .w..... .w.....
..aaw.. ..waA.. ..waa..
.aaaAA. .aaaAA. .AAaaaa
.seseS. .hhhHH. .Hhses.
..shS.. ..SSS.. ..Shh..
"""
BASKET = """
..aAa.. ..aAa.. ..aAa..
.ooooO. .ooooO. .Ooooo.
..hhH.. ..hhH.. ..hhh..
.heseS. .hhhhH. .Hhses.
..ssS.. ..hHH.. ..Hss..
"""

# For each facing: standing, one step, the other step.
BODIES = ("""
.ccccC. .ccccC. .ccccC.
.cccCC. .sccCC. .cccCS.
.sccCS. ..ccCS. .sccC..
""", """
.ccccC. .ccccC. .ccccC.
.ccCCC. .ccCCS. .scCCC.
.sccCS. .sccC.. ..ccCS.
""", """
..ccc.. ..ccc.. ..ccc..
..cCc.. ..cCCs. .SCcc..
..csc.. ..ccc.. ..cccS.
""")
TROUSERS = ("""
..ppp.. ..ppp.. ..ppp..
..p.p.. ..p.k.. ..k.p..
..k.k.. ..k.... ....k..
""", """
..ppp.. ..ppp.. ..ppp..
..pp... ..p.p.. .kp.p..
..kkk.. .k...k. ....kk.
""")
SKIRT = ("""
..ccC.. ..ccC.. ..ccC..
.ccCcC. .cccCC. .cCccC.
..k.k.. ..k.... ....k..
""", """
..ccc.. ..ccc.. ..ccc..
.CCccc. .Ccccc. .CcCcc.
...kk.. .k...k. ..k.k..
""")

SPEAR = "w\nm\n" + "o\n" * 9
STAFF = "g\nO\n" + "o\n" * 7
FORK = "m.m\nmmm\n" + ".o.\n" * 7


@dataclass
class Person:
    name: str
    head: str
    hair: Ramp  # each of these is two colours: in shade, and lit
    skin: Ramp
    clothes: Ramp
    hat: Ramp = WOOD[:2]
    legs: tuple[str, str] = TROUSERS
    tool: str = ""
    height: int = 5  # of the shoulders
    pace: int = 150  # milliseconds for each frame of a walk


FAIR, TAN, DARK = SKIN[2:], SKIN[1:3], SKIN[:2]
BLACK, BROWN, BLOND, GINGER, GREY = (INK, WOOD[0]), WOOD[1:3], GOLD[2:4], RED[2:4], STONE[5:]
PEOPLE = (
    Person("lad", SHORT_HAIR, BROWN, FAIR, WATER[1:3]),
    Person("smith", SHORT_HAIR, BLACK, DARK, GOLD[2:4]),
    Person("clerk", SHORT_HAIR, BLACK, TAN, (BLUE[4], WHITE)),
    Person("maid", LONG_HAIR, BLOND, FAIR, BLUE[1:3], legs=SKIRT),
    Person("dancer", LONG_HAIR, BLACK, TAN, RED[1:3], legs=SKIRT),
    Person("weaver", LONG_HAIR, GINGER, FAIR, PINE[3:], legs=SKIRT),
    Person("granny", HOOD, GREY, FAIR, PLUM[1:3], (STONE[4], WHITE), SKIRT, pace=200),
    Person("porter", BASKET, BLACK, DARK, WATER[3:], (GRASS[5], RED[3]), SKIRT),
    Person("merchant", FEATHER_CAP, BROWN, FAIR, RED[1:3], PINE[2:4]),
    Person("baker", TOQUE, BROWN, TAN, (STONE[4], WHITE), (STONE[5], WHITE)),
    Person("monk", HOOD, BROWN, FAIR, WOOD[1:3], WOOD[2:4], SKIRT, pace=200),
    Person("guard", HELMET, BROWN, TAN, RED[1:3], (STONE[2], STONE[4]), tool=SPEAR),
    Person("wizard", POINTED_HAT, GREY, FAIR, PLUM[1:3], PLUM[1:3], SKIRT, STAFF, pace=200),
    Person("farmer", STRAW_HAT, BROWN, TAN, BLUE[2:4], GOLD[3:], tool=FORK),
    Person("boy", SHORT_HAIR, BLOND, FAIR, WATER[2:4], height=3, pace=100),
    Person("girl", LONG_HAIR, BROWN, TAN, PLUM[3:], height=3, pace=100),
)


def pose(person: Person, facing: int, step: int, rise: int = 0, nod: int = 0,
         blink: bool = False) -> Canvas:
    key = {"e": person.skin[0] if blink else INK, "k": WOOD[0], "p": WOOD[1],
           "w": WHITE, "m": STONE[3], "o": WOOD[3], "O": WOOD[2], "g": BLUE[4]}
    for letter, (shade, lit) in zip("hsca", (person.hair, person.skin, person.clothes, person.hat)):
        key[letter.upper()], key[letter] = shade, lit
    frame = Canvas(WIDTH, HEIGHT)
    frame.paste(grids(person.legs[facing == 2], key)[step], 3, FEET[1] - 3)
    shoulders = FEET[1] - person.height - rise
    frame.paste(grids(BODIES[facing], key)[step], 3, shoulders - (person.height < 5))
    head = grids(person.head, key)[facing]
    frame.paste(head, 3, shoulders - head.height + nod)
    frame.outline(HALO)  # parts one figure from the next in a crowd
    for x, y, _, _ in oval(7, FEET[1], 3, 1):
        if frame.get(x, y) in (CLEAR, HALO):
            frame.put(x, y, SHADOW)
    for tool in grids(person.tool, key):
        frame.paste(tool, (3, 9, 9)[facing] - tool.width // 2, FEET[1] - tool.height - rise - 1)
    return frame


def clips() -> list[Clip]:
    made = []
    for person in PEOPLE:
        for facing, name in enumerate(FACINGS):
            stand, passing = pose(person, facing, 0), pose(person, facing, 0, rise=1)
            walk = [pose(person, facing, 1), passing, pose(person, facing, 2), passing]
            idle = [stand, pose(person, facing, 0, nod=1), stand,
                    pose(person, facing, 0, blink=True)]
            made += [Clip(f"{person.name}_walk_{name}", walk, FEET, (person.pace,)),
                     Clip(f"{person.name}_idle_{name}", idle, FEET, (600, 450, 700, 120))]
    return made
