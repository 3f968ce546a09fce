"""Water, fire, smoke and an explosion."""

from math import cos, sin, tau

from .canvas import Canvas, chance, oval, tone
from .layout import CHUNK_HEIGHT, CHUNK_WIDTH
from .palette import GOLD, RED, SMOKE, STONE, WATER, WHITE
from .sheet import Clip, standing

HEAT = (RED[2], RED[3], GOLD[2], GOLD[3], GOLD[4], WHITE)


def water() -> Canvas:
    """Whole numbers of waves across and down, so that it tiles, with glints on top."""
    tile = Canvas(CHUNK_WIDTH, CHUNK_HEIGHT, wraps=True)
    for y in range(tile.height):
        for x in range(tile.width):
            u, v = tau * x / tile.width, tau * y / tile.height
            swell = (sin(21 * v + 1.5 * sin(11 * u + 3 * v) + 1.2 * sin(4 * u - 5 * v))
                     + 0.7 * sin(13 * v - 2 * u + 1.6 * sin(17 * u + 2 * v))
                     + 0.5 * sin(3 * u + 2 * v + sin(2 * u - 3 * v)))
            tile.put(x, y, WATER[2] if swell > 0.6 else WATER[0] if swell < -1.5 else WATER[1])
    for i in range(20 * 18):
        x = i % 20 * 16 + int(chance(i, 0) * 13)
        y = i // 20 * 10 + int(chance(i, 1) * 8)
        length = 2 + int(chance(i, 2) * 4)
        tile.box(x, y + 1, length, 1, WATER[4] if chance(i, 3) < 0.3 else WATER[3])
        tile.box(x - 2, y, 2, 1, WATER[3])
        tile.box(x + length, y, 1 + i % 2, 1, WATER[3])
    return tile


def flame(phase: float, size: float) -> Canvas:
    """Three tongues that rise and lean in turn, and the sparks that they shed."""
    cell = Canvas(round(16 * size), round(24 * size))
    for y in range(cell.height):
        for x in range(cell.width):
            across, up, heat = (x + 0.5) / size, 24 - (y + 0.5) / size, -1.0
            for root, tall, wide, lag in (8, 18, 5.2, 0), (5, 11, 3, 0.35), (11, 12, 3, 0.7):
                rise = up / (tall + 2.5 * sin(tau * (phase + lag)))
                middle = root + 1.8 * rise * sin(tau * (rise * 0.8 - phase + lag))
                half = wide * min(0.6 + 2.5 * rise, 1.25 * (1 - rise))
                if half > 0 and abs(across - middle) < half:
                    heat = max(heat, (half - abs(across - middle)) / 4.8)
            if heat >= 0:
                cell.put(x, y, tone(HEAT, heat))
    for root, lag in (4, 0.0), (11, 0.4), (7, 0.7):
        age = (phase + lag) % 1
        cell.put(round(size * (root + sin(tau * age))), round(size * (10 - 9 * age)),
                 tone(HEAT[:4], 1 - age))
    return cell


def fire(name: str, size: float, lift: int = 0) -> Clip:
    """One frame that holds 4 x 2 cells, for the sheet shader, `lift` texels above its pivot."""
    cells = [flame(step / 8, size) for step in range(8)]
    frame = Canvas(4 * cells[0].width, 2 * cells[0].height)
    for step, cell in enumerate(cells):
        frame.paste(cell, step % 4 * cell.width, step // 4 * cell.height)
    return Clip(name, [frame], (frame.width // 2, frame.height + 2 * lift), trim=False)


def smoke() -> Clip:
    frames = [Canvas(20, 20) for _ in range(6)]
    for step, frame in enumerate(frames):
        for puff in 2, 1, 0:
            age = (puff + step / 6) / 3
            radius = 1.2 + 2.2 * min(age, 3 * (1 - age))
            frame.disc(10 + 7 * age * age, 19 - 17 * age, radius, radius, SMOKE[age < 0.55])
    return standing("smoke", *frames, duration=180)


def explosion() -> Clip:
    frames = [Canvas(32, 32) for _ in range(6)]
    for step, frame in enumerate(frames):
        reach = (1, 5, 8, 10, 11.5, 13)[step]
        size = (4, 5.5, 6, 4.6, 3.2, 1.7)[step]
        colours = (*STONE[1:4], *HEAT)[(7, 4, 3, 3, 0, 0)[step]:(9, 9, 8, 6, 3, 3)[step]]
        puffs = [(16 + reach * cos(tau * i / 7), 16 + reach * sin(tau * i / 7),
                  size * (0.75 + 0.35 * chance(i, 9))) for i in range(7)]
        for cx, cy, radius in puffs + [(16, 16, size + 1)] * (step < 3):
            for x, y, u, v in oval(cx, cy, radius, radius):
                frame.put(x, y, tone(colours, 1 - 0.6 * ((u + 0.2)**2 + (v + 0.3)**2)))
    return Clip("explosion", frames, durations=(40, 50, 60, 70, 80, 90), once=True)


def clips() -> list[Clip]:
    return [Clip("water", [water()], (0, 0), trim=False),
            Clip("pond", [water()], (0, 0), trim=False),
            fire("fire", 2.5), fire("fire_camp", 0.75), fire("fire_torch", 0.5, lift=10), smoke(),
            explosion()]
