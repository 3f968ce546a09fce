"""What shines after dark: NAME_glow for each thing that has windows or bulbs, and a few sprites
that only the night has. src/app/scenes/village/night.c places them, and adds the lights."""

from collections.abc import Iterator
from math import cos, sin, sqrt, tau

from .canvas import Canvas, chance, oval
from .elements import flame
from .masonry import ARCH, WINDOWS
from .palette import BLUE, BULBS, FIREFLY, GOLD, INK, LAMP, PLUM, RED, STAR, WHITE, WOOD
from .sheet import Clip, standing

FRAME, EMBER, WARM, BRIGHT = LAMP
PANES = {BLUE[1]: WARM, BLUE[4]: BRIGHT, GOLD[3]: WARM, GOLD[4]: BRIGHT}
STAINED = RED[3], PLUM[3]


def find(picture: Canvas, part: Canvas) -> Iterator[tuple[int, int]]:
    """Where `part` was pasted. Eaves may shade its top rows, and a door may overlap its sides."""
    lower = [(u, v, colour) for u, v, colour in part.inked() if v > 1 and 0 < u < part.width - 2]
    for y in range(picture.height):
        for x in range(picture.width):
            if all(picture.get(x + u, y + v) == colour for u, v, colour in lower):
                yield x, y


def light_windows(glow: Canvas, picture: Canvas) -> None:
    for window in (*WINDOWS, ARCH):
        for left, top in find(picture, window):
            for u, v, colour in window.inked():
                if colour in PANES or colour == WOOD[1]:
                    glow.put(left + u, top + v, PANES.get(colour, FRAME))
                elif window is ARCH and colour in STAINED:
                    glow.put(left + u, top + v, colour)


def light_inside(glow: Canvas, picture: Canvas, dark: int, rows: range) -> None:
    """A lamp within a tent, a stall or a gate shows where the day had shade."""
    for u, v, colour in picture.inked():
        aside = abs(u + 0.5 - picture.width // 2)
        if colour == dark and v in rows and aside < 10:
            glow.put(u, v, WARM if aside < rows.stop - v else EMBER)


def light_tent(glow: Canvas, picture: Canvas) -> None:
    light_inside(glow, picture, INK, range(picture.height))
    radius = picture.width // 2 - 2
    for number, x in enumerate(range(1 - radius, radius, 3)):  # along the eaves
        rim = 12 + radius * 2 // 3 + radius / 3 * sqrt(1 - ((x + 0.5) / radius)**2)
        glow.put(radius + 2 + x, int(rim), BULBS[number % 2])


def glow_of(name: str, picture: Canvas) -> Canvas:
    glow = Canvas(picture.width, picture.height)
    if PANES.keys() & picture.pixels:
        light_windows(glow, picture)
    if name.startswith("tent_"):
        light_tent(glow, picture)
    elif name.startswith("stall_"):
        light_inside(glow, picture, WOOD[0], range(10, 16))
    elif name == "castle":
        light_inside(glow, picture, INK, range(101, 124))
    elif name in ("windmill", "boat"):
        glow.box(*((35, 60) if name == "windmill" else (16, 4)), 2, 2, BRIGHT)
    for u, v, colour in picture.inked():
        if name == "bunting" and colour == WHITE and u % 6 == 1:
            glow.box(u - 1, v, 2, 2, BULBS[u // 6 % len(BULBS)])
        elif (name in ("tree_cherry", "tree_great") and colour in PLUM[2:]
              and (u + v // 5 * 3) % 6 == 0 and v % 5 == 2 + u % 4 // 2):
            glow.put(u, v, BULBS[chance(u, v) < 0.4])
    return glow


def torch() -> Clip:
    frames = [Canvas(6, 12) for _ in range(4)]
    for step, frame in enumerate(frames):
        frame.box(2, 7, 1, 5, FRAME)
        frame.paste(flame(step / 4, 0.33), 0, 0)
    return standing("torch", *frames)


def firefly() -> Clip:
    """It flies a figure of eight, and is dim for half of it."""
    frames = [Canvas(21, 13) for _ in range(32)]
    for step, frame in enumerate(frames):
        x, y = round(10 + 8 * sin(tau * step / 32)), round(6 + 4 * sin(tau * step / 16))
        shine = cos(tau * step / 32)
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)) if shine > 0 else ():
            frame.put(x + dx, y + dy, FIREFLY[shine > 0.6])
        frame.put(x, y, FIREFLY[2 if shine > 0 else shine > -0.5])
    return Clip("firefly", frames, durations=(130,))


def star() -> Clip:
    frames = [Canvas(width, 1, STAR[shade]) for width, shade in ((1, 0), (1, 1), (1, 2), (1, 1))]
    return Clip("star", frames, (0, 0), (900, 300, 400, 300))


def moon() -> Clip:
    """As ripples break it."""
    frames = [Canvas(28, 22) for _ in range(4)]
    for step, frame in enumerate(frames):
        for x, y, u, v in oval(14, 11, 11, 10):
            if y % 2 and u * u + v * v < 0.45 + 0.55 * chance(x // 4, y, step // 2):
                frame.put(x + round(2 * sin(y + tau * step / 4)), y, STAR[2])
    return Clip("moon", frames, durations=(300,))


def clips(scenery: list[Clip]) -> list[Clip]:
    glows = [Clip(f"{clip.name}_glow", [glow_of(clip.name, clip.frames[0])], clip.pivot)
             for clip in scenery if not clip.name.startswith("fire")]
    return [glow for glow in glows if any(glow.frames[0].pixels)] + [
        torch(), firefly(), star(), moon()]
