"""Houses, and the landmarks: church, castle and windmill."""

from collections.abc import Callable
from math import atan2, cos, hypot, sin, tau

from .canvas import Canvas, chance, oval
from .masonry import (ARCH, COPPER, DOOR, SHINGLE, SLATE, THATCH, TILE, WINDOWS, battlements,
                      chimney, cone_roof, gable_roof, long_roof, stone_wall, timber_wall)
from .palette import BLUE, GOLD, INK, RED, SAND, STONE, WATER, WHITE, WOOD, Ramp
from .sheet import Clip, standing

Wall = Callable[[Canvas, int, int, int, int], None]

CHIMNEY = 4, 32  # of every cottage: pixels right of its pivot, and above it


def front(picture: Canvas, left: int, base: int, width: int, floors: int, salt: int) -> None:
    """A door in one bay of a wall, and windows in the others."""
    bays = max(1, width // 9)
    for bay in range(bays):
        middle = left + 1 + (2 * bay + 1) * (width - 1) // (2 * bays)
        for floor in range(floors):
            if floor == 0 and bay == salt % bays:
                picture.paste(DOOR, middle - 4, base - 9)
            else:
                window = WINDOWS[int(chance(bay, floor, salt) * 3)]
                picture.paste(window, middle - 3, base - 10 - 9 * floor)


def cottage(width: int, roof: Ramp, salt: int, wall: Wall = timber_wall) -> Canvas:
    picture = Canvas(width + 4, 32)
    wall(picture, 2, 19, width, 13)
    front(picture, 2, 32, width, 1, salt)
    long_roof(picture, 0, 20, width + 4, 17, roof)
    chimney(picture, picture.width // 2 + CHIMNEY[0] - 2, 0)
    return picture


def gabled(picture: Canvas, left: int, width: int, floors: int, depth: int, roof: Ramp,
           salt: int, wall: Wall = timber_wall) -> None:
    """A wing whose gable faces the viewer, standing on the picture's bottom edge."""
    base, height = picture.height, 3 + 9 * floors
    peak = width * 3 // 8 + 2
    wall(picture, left + 2, base - height - peak, width, height + peak)
    front(picture, left + 2, base, width, floors, salt)
    picture.box(left + 1 + width // 2, base - height - 4, 2, 3, BLUE[0])
    gable_roof(picture, left, base - height + 2, width + 4, depth, roof)


def townhouse(width: int, floors: int, roof: Ramp, salt: int, wall: Wall = timber_wall) -> Canvas:
    picture = Canvas(width + 4, 20 + 9 * floors + width * 3 // 8)
    gabled(picture, 0, width, floors, 17, roof, salt, wall)
    return picture


def inn(width: int, floors: int, roof: Ramp, salt: int) -> Canvas:
    """A long house with a gabled wing in front."""
    wall = 3 + 9 * floors
    picture = Canvas(width + 4, wall + 27)
    timber_wall(picture, 2, 23, width, wall + 1)
    front(picture, 2, wall + 24, width, floors, 0)
    long_roof(picture, 0, 24, width + 4, 21, roof, 0.15)
    chimney(picture, 7, 0)
    gabled(picture, width - 24 if floors == 1 else width // 2 - 10, 20, floors, 13, roof, salt)
    return picture


def pennant(picture: Canvas, x: int, top: int, step: int) -> None:
    picture.box(x, top, 1, 9, WOOD[0])
    for along in range(8):
        wave = round(sin(tau * (along / 7 - step / 4)) * min(1, along / 3))
        y = top + 1 + wave + along // 5
        picture.box(x + 1 + along, y, 1, 3 - along // 3, RED[3 if wave < 0 else 2])


def church() -> Canvas:
    picture = Canvas(92, 96)
    stone_wall(picture, 22, 69, 68, 24)
    for x in range(30, 84, 12):
        picture.paste(ARCH, x, 76)
        picture.box(x + 8, 74, 2, 20, STONE[4])
        picture.box(x + 10, 74, 1, 20, STONE[1])
    long_roof(picture, 18, 71, 74, 24, SLATE, 0.2)
    stone_wall(picture, 3, 38, 24, 58)
    for x in 9, 17:
        picture.box(x, 47, 4, 7, INK)
        picture.box(x + 1, 46, 2, 1, INK)
        picture.box(x + 1, 50, 2, 3, GOLD[2])
    picture.disc(15, 64, 5.5, 5.5, GOLD[1])
    picture.disc(15, 64, 4.4, 4.4, WHITE)
    picture.line((15, 61), (15, 64), INK)
    picture.line((15, 64), (12, 65), INK)
    picture.paste(ARCH, 12, 74)
    picture.paste(DOOR, 12, 87)
    cone_roof(picture, 15, 39, 15, 35, SLATE)
    picture.box(14, 0, 1, 6, GOLD[3])
    picture.box(12, 2, 5, 1, GOLD[3])
    return picture


def turret(picture: Canvas, middle: int, base: int, radius: int, height: int, step: int) -> None:
    stone_wall(picture, middle - radius, base - height, 2 * radius, height, curved=True)
    for y in range(base - height + 9, base - 10, 13):
        picture.box(middle - 1, y, 2, 5, INK)
    pennant(picture, middle - 1, base - height - 2 * radius - 14, step)
    cone_roof(picture, middle, base - height, radius + 3, 2 * radius + 7, SLATE)


def castle(step: int) -> Canvas:
    picture = Canvas(192, 124)
    picture.box(20, 84, 152, 12, STONE[1])
    for middle in 36, 156:
        turret(picture, middle, 88, 9, 36, step)
    stone_wall(picture, 40, 68, 112, 24)
    long_roof(picture, 42, 70, 108, 16, SLATE)
    turret(picture, 110, 74, 8, 42, step + 2)
    stone_wall(picture, 67, 48, 58, 48)
    battlements(picture, 67, 36, 58, 13)
    for x in 75, 87, 98, 110:
        picture.paste(ARCH, x, 56)
    for x in 50, 58, 128, 136:
        picture.paste(WINDOWS[1], x, 75)
    turret(picture, 68, 92, 7, 54, step + 1)
    stone_wall(picture, 16, 98, 160, 22)
    battlements(picture, 16, 91, 160, 8)
    stone_wall(picture, 76, 90, 40, 33)
    battlements(picture, 76, 80, 40, 10)
    picture.disc(96, 110, 11, 11, STONE[5])
    picture.box(85, 110, 22, 13, STONE[4])
    picture.disc(96, 110, 9, 9, INK)
    picture.box(87, 110, 18, 13, INK)
    for x in range(88, 105, 3):
        picture.box(x, 103 + abs(x - 96) // 3, 1, 9 - abs(x - 96) // 3, WOOD[2])
    picture.box(88, 109, 16, 1, WOOD[2])
    for x in 38, 56, 130, 148:
        picture.box(x, 103, 6, 10, RED[2])
        picture.box(x + 1, 113, 4, 1, RED[1])
        picture.box(x + 2, 106, 2, 3, GOLD[3])
    for middle, radius, height in (15, 11, 40), (177, 11, 40), (75, 6, 38), (117, 6, 38):
        turret(picture, middle, 124, radius, height, step + middle)
    return picture


def windmill(step: int) -> Canvas:
    picture = Canvas(60, 68)
    for y in range(30, 68):
        half = 8 + (y - 30) // 7
        for x in range(-half, half):
            across = (x + 0.5) / half
            colour = WHITE if across < 0.1 else STONE[5] if across < 0.55 else STONE[3]
            picture.put(30 + x, y, STONE[1] if x in (-half, half - 1) else colour)
    stone_wall(picture, 17, 61, 26, 7, curved=True)
    picture.paste(DOOR, 26, 59)
    picture.paste(WINDOWS[0], 27, 46)
    cone_roof(picture, 30, 31, 11, 15, TILE)
    for sail in range(4):
        dx, dy = cos(tau * (sail + step / 8) / 4), sin(tau * (sail + step / 8) / 4)
        for out in range(16, 56):
            u, v = 30 + dx * out / 2, 30 + dy * out / 2
            picture.line((u, v), (u - 6 * dy, v + 6 * dx), SAND[5] if out % 8 < 6 else WOOD[3])
        picture.line((30 + 8 * dx - 7 * dy, 30 + 8 * dy + 7 * dx),
                     (30 + 27 * dx - 7 * dy, 30 + 27 * dy + 7 * dx), WOOD[2])
        picture.line((30, 30), (30 + 28 * dx, 30 + 28 * dy), WOOD[0])
    picture.disc(30.5, 30.5, 2, 2, WOOD[1])
    return picture


def watermill(step: int) -> Canvas:
    """Its wheel is on the right, in the river."""
    picture = Canvas(64, 52)
    picture.paste(townhouse(28, 2, THATCH, 1, stone_wall), 6, 1)
    for x, y, u, v in oval(48, 38, 13, 13):
        out, turn = hypot(u, v), (atan2(v, u) / tau * 8 + step / 4) % 1
        if out > 0.84:
            picture.put(x, y, WOOD[0] if turn % 0.5 < 0.25 else WOOD[2])
        elif out > 0.64 or out < 0.2:
            picture.put(x, y, WOOD[4] if v < -u else WOOD[3])
        elif turn * out < 0.2:
            picture.put(x, y, WOOD[1])
    for x in range(39, 61, 2):
        picture.box(x, 48 + int(3 * chance(x, step)), 2, 2, WATER[4] if x % 3 else WHITE)
    return picture


def clips() -> list[Clip]:
    pictures = {
        "cottage_thatch": cottage(28, THATCH, 1), "cottage_long": cottage(38, THATCH, 2),
        "cottage_stone": cottage(28, THATCH, 3, stone_wall),
        "cottage_tile": cottage(30, TILE, 4), "cottage_slate": cottage(28, SLATE, 5, stone_wall),
        "house_narrow": townhouse(20, 2, TILE, 1), "house_tile": townhouse(28, 1, TILE, 4),
        "house_slate": townhouse(22, 2, SLATE, 2), "house_copper": townhouse(20, 1, COPPER, 3),
        "house_stone": townhouse(20, 1, TILE, 6, stone_wall),
        "barn": townhouse(30, 1, SHINGLE, 7),
        "inn_tile": inn(46, 1, TILE, 1), "inn_thatch": inn(46, 1, THATCH, 2),
        "hall_copper": inn(64, 2, COPPER, 3), "hall_tile": inn(56, 2, TILE, 4),
        "church": church(),
    }
    return [standing(name, picture) for name, picture in pictures.items()] + [
        standing("castle", *map(castle, range(4)), duration=160),
        standing("watermill", *map(watermill, range(4)), duration=150),
        standing("windmill", *map(windmill, range(8)), duration=140)]
