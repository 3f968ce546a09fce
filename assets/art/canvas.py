"""A picture made of palette colours, and the few ways of drawing on it."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor

from .palette import CLEAR, DARKER

Point = tuple[float, float]


def chance(x: int, y: int, salt: int = 0) -> float:
    """A fixed number in [0, 1) for a place, unrelated to its neighbours'."""
    n = (x * 0x9E3779B1 + y * 0x85EBCA77 + salt * 0xC2B2AE3D + 1) & 0xFFFFFFFF
    n = (n ^ n >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    n = (n ^ n >> 13) * 0x297A2D39 & 0xFFFFFFFF
    return (n ^ n >> 16) / 2**32


def tone(colours: Sequence[int], light: float) -> int:
    """The colour of a ramp for a light from 0 to 1."""
    return colours[max(0, min(len(colours) - 1, floor(light * len(colours))))]


def oval(cx: float, cy: float, rx: float, ry: float) -> Iterator[tuple[int, int, float, float]]:
    """Each pixel of an ellipse, with its place from -1 to 1 along both axes."""
    for y in range(floor(cy - ry), ceil(cy + ry)):
        for x in range(floor(cx - rx), ceil(cx + rx)):
            u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
            if u * u + v * v <= 1:
                yield x, y, u, v


class Canvas:
    """Pixels from the top left. Drawing outside is ignored, unless the canvas wraps."""

    def __init__(self, width: int, height: int, fill: int = CLEAR, wraps: bool = False) -> None:
        self.width, self.height, self.wraps = width, height, wraps
        self.pixels = bytearray([fill]) * (width * height)

    def get(self, x: int, y: int) -> int:
        if self.wraps or (0 <= x < self.width and 0 <= y < self.height):
            return self.pixels[y % self.height * self.width + x % self.width]
        return CLEAR

    def put(self, x: int, y: int, colour: int) -> None:
        if self.wraps or (0 <= x < self.width and 0 <= y < self.height):
            self.pixels[y % self.height * self.width + x % self.width] = colour

    def row(self, y: int) -> bytearray:
        return self.pixels[y * self.width:(y + 1) * self.width]

    def inked(self) -> list[tuple[int, int, int]]:
        return [(i % self.width, i // self.width, c) for i, c in enumerate(self.pixels) if c]

    def box(self, left: int, top: int, width: int, height: int, colour: int) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, colour)

    def darken(self, left: int, top: int, width: int = 1, height: int = 1) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, DARKER[self.get(x, y)])

    def disc(self, cx: float, cy: float, rx: float, ry: float, colour: int) -> None:
        for x, y, _, _ in oval(cx, cy, rx, ry):
            self.put(x, y, colour)

    def line(self, start: Point, end: Point, colour: int) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        steps = max(1, ceil(max(abs(dx), abs(dy))))
        for i in range(steps + 1):
            self.put(floor(start[0] + dx * i / steps + 0.5),
                     floor(start[1] + dy * i / steps + 0.5), colour)

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        for x, y, colour in other.inked():
            self.put(left + x, top + y, colour)

    def outline(self, colour: int) -> None:
        for x, y, _ in self.inked():
            for near in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if not self.get(*near):
                    self.put(*near, colour)


def grids(text: str, key: Mapping[str, int]) -> list[Canvas]:
    """Pictures written side by side as text: a letter of `key` for each pixel, a dot for none."""
    pictures = []
    for rows in zip(*(line.split() for line in text.strip().splitlines()), strict=True):
        picture = Canvas(len(rows[0]), len(rows))
        for y, row in enumerate(rows):
            if len(row) != picture.width:
                raise ValueError(f"the row {row} should be {picture.width} pixels long")
            for x, letter in enumerate(row):
                picture.put(x, y, CLEAR if letter == "." else key[letter])
        pictures.append(picture)
    return pictures
