"""The animals. Each has a body and a head for each facing, and legs that are drawn by rule."""

from dataclasses import dataclass

from .canvas import Canvas, grids
from .palette import GOLD, INK, PINE, PLUM, RED, SHADOW, STONE, WATER, WHITE, WOOD
from .people import FACINGS
from .sheet import Clip

KEY = {"w": WHITE, "W": STONE[4], "k": INK, "d": STONE[0], "b": WOOD[3], "B": WOOD[2],
       "O": WOOD[1], "p": PLUM[4], "P": PLUM[3], "r": RED[2], "y": GOLD[2], "g": PINE[3]}
WIDTH, HEIGHT, FEET = 18, 14, (9, 12)


@dataclass
class Animal:
    name: str
    bodies: str  # facing down, up and right
    heads: str  # laid over the bodies, and lowered to feed
    leg: str  # a letter of KEY; swimmers have none
    leg_length: int = 1


ANIMALS = (
    Animal("sheep", """
        ...... ...... .........
        .wwww. .wwww. .wwwww...
        wwwwwW wwwwwW wwwwwww..
        wwwwwW wwWwwW wwWwwWw..
        WwwwWW WwWWwW WwwwwwW..
        .WWWW. .WWWW. .WWWWW...
        """, """
        ...... ..ww.. .........
        ...... d....d ......ww.
        .dwwd. ...... ......ddd
        ..dd.. ...... .......dd
        ..dd.. ...... .........
        """, "d"),
    Animal("cow", """
        ...... ...... ..............
        .wwOO. .OOww. .wwOOwwwwO....
        wwwwOO wOOwwW OwwOOOwwwOO...
        OwwwwW wwwwOO OwwwOwwwwww...
        OOwwwW wwOwOO .OOwwwwOOwW...
        OOwwWW wwOwwW .OOWwwwOOWW...
        .WWWW. .WppW. .WWppWWWWW....
        """, """
        ...... .y..y. ..........y.y.
        .y..y. O....O ..........OOw.
        OOwwOO ...... ..........Okww
        .kwwk. ...... ...........wpp
        .wwww. ...... ..............
        .pppp. ...... ..............
        """, "O", 2),
    Animal("dog", """
        ..w.. ..... ........
        ..B.. ..... w.......
        .bbB. .bbB. .bbbbb..
        .bwB. .bwB. .BBBBw..
        """, """
        ..... .O.O. .....O..
        .O.O. .bbB. .....bbk
        .bbb. ..... .....bw.
        ..k.. ..... ........
        """, "B"),
    Animal("hen", """
        ..... ..... ......
        ..... ..... w.....
        .wwW. .wwW. wwwww.
        .wWW. .WwW. .WWw..
        """, """
        ..r.. ..r.. ....r.
        ..w.. ..w.. ....wy
        ..y.. ..... ......
        """, "y"),
    Animal("duck", """
        ..... ..... .......
        ..... ..... w......
        .wwW. .wwW. wwwww..
        .wwW. .WwW. .WWww..
        """, """
        ..g.. ..g.. ....g..
        ..g.. ..g.. ....gy.
        ..y.. ..... .......
        """, "", 0),
)


def pose(animal: Animal, facing: int, step: int, nod: int) -> Canvas:
    """`step` is 0 to stand, or 1 or -1 for the two strides."""
    body = grids(animal.bodies, KEY)[facing]
    frame = Canvas(WIDTH, HEIGHT)
    left, belly = FEET[0] - body.width // 2, FEET[1] - animal.leg_length
    under = [left + x for x, y, _ in body.inked() if y == body.height - 1]
    if animal.leg:
        frame.box(under[0], FEET[1] - 1, len(under) + 1, 2, SHADOW)
        for x, swing in (under[0], step), (under[-1], -step):
            if facing == 2:
                frame.line((x, belly - 1), (x + swing, FEET[1] - 1), KEY[animal.leg])
            else:
                frame.box(x, belly, 1, animal.leg_length - (swing > 0), KEY[animal.leg])
    else:
        frame.box(under[0] - 1 - step, belly - 1, len(under) + 2 + 2 * step, 1, WATER[4])
        frame.box(under[0], belly, len(under), 1, WATER[3])
    frame.paste(body, left, belly - body.height)
    frame.paste(grids(animal.heads, KEY)[facing], left, belly - body.height + nod)
    return frame


def clips() -> list[Clip]:
    made = []
    for animal in ANIMALS:
        for facing, name in enumerate(FACINGS):
            walk = [pose(animal, facing, step, 0) for step in (1, 0, -1, 0)]
            idle = [pose(animal, facing, 0, nod) for nod in (0, 1, 2, 1)]
            made += [Clip(f"{animal.name}_walk_{name}", walk, FEET, (150,)),
                     Clip(f"{animal.name}_idle_{name}", idle, FEET, (900, 120, 800, 120))]
    return made
