"""The market and the fair: stalls, tents, bunting and a maypole."""

from math import cos, sin, tau

from . import people
from .buildings import pennant
from .canvas import Canvas
from .palette import BLUE, GOLD, GRASS, INK, PINE, PLUM, RED, SKIN, STONE, WHITE, WOOD, Ramp
from .sheet import Clip, standing

MAY_DANCER = people.Person("", people.LONG_HAIR, people.BROWN, people.FAIR, (STONE[4], WHITE),
                           legs=people.SKIRT)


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
    """Eight dancers, who move one place round in the course of the clip."""
    picture = Canvas(64, 68)
    turns = sorted((tau * (place + step / 8) / 8 for place in range(8)), key=sin)
    for order, turn in enumerate(turns):
        if order == 4:  # the dancers so far were behind the pole
            picture.box(30, 4, 4, 48, WOOD[1])
            for y in range(4, 51):
                picture.box(31, y, 2, 1, RED[2] if y % 6 < 3 else WHITE)
        x, y = round(32 + 25 * cos(turn)), round(52 + 14 * sin(turn))
        facing = 2 if abs(sin(turn)) > 0.6 else 0 if cos(turn) > 0 else 1
        dancer = people.pose(MAY_DANCER, facing, (1, 0, 2, 0)[step % 4], rise=step % 2)
        for u, v, colour in dancer.inked():
            across = u - people.FEET[0]
            picture.put(x - across if sin(turn) > 0 else x + across, y + v - people.FEET[1], colour)
        picture.line((31.5, 7), (x, y - 10), RED[2])
    picture.disc(32, 5, 7, 3.5, PINE[2])
    for x in range(26, 38, 3):
        picture.box(x, 3 + x % 2 * 2, 2, 2, PLUM[4])
    return picture


def clips() -> list[Clip]:
    stalls = {
        "stall_fruit": stall((*RED[1:3], RED[4]), (RED[3], GRASS[5], GOLD[3])),
        "stall_fish": stall((*BLUE[1:3], BLUE[4]), (BLUE[4], STONE[5], BLUE[3])),
        "stall_greens": stall((*PINE[2:4], GRASS[7]), (GRASS[4], RED[4], GRASS[7])),
        "stall_bread": stall((*GOLD[1:3], GOLD[4]), (GOLD[2], WOOD[3], GOLD[4])),
        "stall_cloth": stall((*PLUM[1:3], PLUM[4]), (PLUM[3], BLUE[3], RED[2])),
    }
    tents = {"tent_great": (32, RED[1:3]), "tent_blue": (15, BLUE[1:3]),
             "tent_gold": (14, GOLD[1:3]), "tent_plum": (15, PLUM[1:3])}
    return [
        *(standing(name, picture) for name, picture in stalls.items()),
        *(standing(name, *(tent(radius, cloth, step) for step in range(4)), duration=160)
          for name, (radius, cloth) in tents.items()),
        standing("bunting", *map(bunting, range(3)), duration=220),
        standing("maypole", *map(maypole, range(8)), duration=130),
    ]
