"""Normal maps, worked out from the drawings. A picture's normals are a canvas too, whose colours
are indexes into NORMALS."""

from math import sqrt

from .canvas import Canvas
from .palette import RGBA

STEPS = 5  # of leaning, to each side
SIDE = 2 * STEPS + 1
STEEPEST = 1.5  # rise over run

LIGHTNESS = [(3 * r + 6 * g + b) / 2550 * a / 255 for r, g, b, a in RGBA]


def colour(right: int, up: int) -> bytes:
    x, y = right * STEEPEST / STEPS, up * STEEPEST / STEPS
    length = sqrt(x * x + y * y + 1)
    return bytes([round(128 + 127 * part / length) for part in (x, y, 1)] + [255])


# The first is clear, which reads as flat.
NORMALS = [bytes(4)] + [colour(i % SIDE - STEPS, i // SIDE - STEPS) for i in range(SIDE * SIDE)]


def index(right: float, up: float) -> int:
    across, down = (min(max(round(lean * STEPS / STEEPEST), -STEPS), STEPS) for lean in (right, up))
    return 1 + (down + STEPS) * SIDE + across + STEPS


def of_ground(picture: Canvas) -> Canvas:
    """What is lighter stands higher, so cobbles and furrows catch a low light."""
    normals = Canvas(picture.width, picture.height)
    known: dict[tuple[int, int, int], int] = {}
    pixels = bytes(picture.pixels)
    for i, trio in enumerate(zip(pixels, pixels[1:], pixels[picture.width:])):
        if trio not in known:
            here, right, below = (LIGHTNESS[each] for each in trio)
            known[trio] = index(4 * (here - right), 4 * (below - here)) if all(trio) else 0
        normals.pixels[i] = known[trio]
    return normals


def of_standing(picture: Canvas) -> Canvas:
    """It faces south, and is round toward its outline, with its lighter parts in relief."""
    normals = Canvas(picture.width, picture.height)
    roundness = min(max(picture.width // 4, 2), 7)

    def edge(x: int, y: int, dx: int, dy: int) -> float:
        gap = next((n for n in range(roundness)
                    if RGBA[picture.get(x + dx * (n + 1), y + dy * (n + 1))][3] < 255), roundness)
        return 1 - gap / roundness

    def lightness(x: int, y: int, own: int) -> float:
        return LIGHTNESS[picture.get(x, y) or own]

    for x, y, own in picture.inked():
        right = edge(x, y, 1, 0) - edge(x, y, -1, 0)
        right += lightness(x - 1, y, own) - lightness(x + 1, y, own)
        up = 1.2 * edge(x, y, 0, -1) - 0.45 + lightness(x, y + 1, own) - lightness(x, y - 1, own)
        normals.put(x, y, index(right, up))
    return normals


def of(name: str, picture: Canvas) -> Canvas:
    if name == "ground":
        return of_ground(picture)
    is_flat = name in ("plan", "water", "pond", "smoke") or name.startswith("fire")
    return Canvas(picture.width, picture.height) if is_flat else of_standing(picture)
