"""Packs clips into one page, and writes it as an indexed PNG and Aseprite's JSON."""

import json
from dataclasses import dataclass

from . import normals
from .canvas import Canvas
from .palette import RGBA
from .png import encode_indexed

PAGE_WIDTH = 1640


@dataclass
class Clip:
    name: str
    frames: list[Canvas]
    pivot: tuple[int, int] | None = None  # None is the centre
    durations: tuple[int, ...] = (100,)  # milliseconds, repeated over the frames
    trim: bool = True
    once: bool = False


def standing(name: str, *frames: Canvas, duration: int = 100) -> Clip:
    """A clip whose pivot is the middle of its bottom edge."""
    return Clip(name, list(frames), (frames[0].width // 2, frames[0].height), (duration,))


def rect(x: int, y: int, width: int, height: int) -> dict[str, int]:
    return {"x": x, "y": y, "w": width, "h": height}


def patch_of(frame: Canvas, trim: bool) -> tuple[int, int, Canvas]:
    """The part of a frame to store, and its offset."""
    if not trim:
        return 0, 0, frame
    xs, ys, _ = zip(*frame.inked())
    patch = Canvas(max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    patch.paste(frame, -min(xs), -min(ys))
    return min(xs), min(ys), patch


class Page:
    """Shelves of patches, filled left to right. A patch that repeats is stored once."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.rows: list[bytearray] = []
        self.x = self.y = 0
        self.places: dict[tuple[int, bytes], tuple[int, int]] = {}
        self.patches: list[tuple[str, Canvas, int, int]] = []

    def store(self, patch: Canvas, clip: str = "") -> tuple[int, int]:
        key = patch.width, bytes(patch.pixels)
        if key not in self.places:
            if self.x + patch.width > self.width:
                self.x, self.y = 0, len(self.rows)
            while len(self.rows) < self.y + patch.height:
                self.rows.append(bytearray(self.width))
            for y in range(patch.height):
                self.rows[self.y + y][self.x:self.x + patch.width] = patch.row(y)
            self.places[key] = self.x, self.y
            self.patches.append((clip, patch, self.x, self.y))
            self.x += patch.width
        return self.places[key]

    def png(self) -> bytes:
        return encode_indexed(self.rows, RGBA)

    def normals_png(self) -> bytes:
        rows = [bytearray(self.width) for _ in self.rows]
        for clip, patch, left, top in self.patches:
            leaning = normals.of(clip, patch)
            for y in range(patch.height):
                rows[top + y][left:left + patch.width] = leaning.row(y)
        return encode_indexed(rows, normals.NORMALS)


def lines(entries: list[dict[str, object]]) -> str:
    """A JSON array with one entry on each line, so that changes are easy to read."""
    return "[\n" + ",\n".join(json.dumps(e, separators=(",", ":")) for e in entries) + "\n]"


def pack(clips: list[Clip], image_name: str, page_width: int = PAGE_WIDTH) -> tuple[Page, str]:
    """The page and the JSON. Tags keep the order of `clips`."""
    page = Page(page_width)
    frames: list[dict[str, object]] = []
    tags: list[dict[str, object]] = []
    keys: list[dict[str, object]] = []
    for clip in clips:
        width, height = clip.frames[0].width, clip.frames[0].height
        pivot_x, pivot_y = clip.pivot or (width // 2, height // 2)
        keys.append({"frame": len(frames), "bounds": rect(0, 0, width, height),
                     "pivot": {"x": pivot_x, "y": pivot_y}})
        tags.append({"name": clip.name, "from": len(frames),
                     "to": len(frames) + len(clip.frames) - 1, "direction": "forward",
                     **({"repeat": "1"} if clip.once else {})})
        for number, frame in enumerate(clip.frames):
            left, top, patch = patch_of(frame, clip.trim)
            frames.append({
                "filename": f"{clip.name} {number}",
                "frame": rect(*page.store(patch, clip.name), patch.width, patch.height),
                "rotated": False,
                "trimmed": len(patch.pixels) < len(frame.pixels),
                "spriteSourceSize": rect(left, top, patch.width, patch.height),
                "sourceSize": {"w": width, "h": height},
                "duration": clip.durations[number % len(clip.durations)],
            })
    return page, (
        f'{{"frames": {lines(frames)},\n'
        f'"meta": {{"image": {json.dumps(image_name)}, "format": "I8", "scale": "1",\n'
        f'"size": {{"w": {page.width}, "h": {len(page.rows)}}},\n'
        f'"frameTags": {lines(tags)},\n'
        f'"slices": [{{"name": "pivot", "keys": {lines(keys)}}}]}}}}\n')
