"""Chooses where every house, tree and prop stands, on a grid of cells."""

from collections.abc import Container, Iterator
from math import cos, hypot, sin, tau

from . import layout
from .buildings import CHIMNEY
from .canvas import Canvas, chance, oval
from .layout import CHUNK_HEIGHT, CHUNK_WIDTH, HEIGHT, WIDTH
from .sheet import Clip
from .terrain import WATERS, WAYS, Land, noise

CELL = 4

TOWN_HOUSES = ("inn_tile", "house_narrow", "house_tile", "house_slate", "cottage_tile",
               "house_narrow", "house_copper", "cottage_slate", "house_stone", "cottage_thatch")
FARM_HOUSES = ("inn_thatch", "cottage_thatch", "cottage_long", "cottage_stone", "cottage_tile")
STALLS = "stall_fruit", "stall_fish", "stall_bread", "stall_greens", "stall_cloth"
WOOD_TREES = ("tree_pine", "tree_pine", "tree_fir", "tree_pine", "tree_elm", "tree_oak",
              "tree_ash", "tree_lime", "tree_maple")
TOWN_TREES = ("tree_poplar", "tree_elm", "tree_oak", "tree_ash", "tree_oak", "tree_ash",
              "tree_lime", "tree_maple")


def pick(names: tuple[str, ...], share: float) -> str:
    return names[max(0, min(len(names) - 1, int(share * len(names))))]


def cells(left: int, top: int, right: int, bottom: int) -> Iterator[tuple[int, int]]:
    """The top left corners of the cells that a rectangle touches."""
    for y in range(top - top % CELL, bottom, CELL):
        for x in range(left - left % CELL, right, CELL):
            yield x % WIDTH, y % HEIGHT


class Sites:
    def __init__(self, terrain: Canvas, clips: list[Clip]) -> None:
        self.terrain = terrain
        self.pictures = {clip.name: clip.frames[0] for clip in clips}
        self.names: dict[tuple[int, int], str] = {}
        self.solid: set[tuple[int, int]] = set()  # cells where nobody walks
        self.taken: set[tuple[int, int]] = set()  # cells where nothing else may stand
        self.shadows: set[tuple[int, int]] = set()

    def mark(self, name: str, x: int, y: int) -> None:
        """Notes a sprite that takes no room."""
        place = x % WIDTH, y % HEIGHT
        if x % CELL or y % CELL or place in self.names:
            raise ValueError(f"{name} needs a cell of its own, and {place} is not one")
        self.names[place] = name
        self.taken.add(place)

    def room(self, name: str, x: int, y: int) -> Iterator[tuple[int, int]]:
        picture = self.pictures[name]
        if name.startswith("tree_"):
            return cells(x - picture.width // 4, y - 8, x + picture.width // 4, y + 1)
        half = picture.width // 2 - 2
        return cells(x - half, y - picture.height * 5 // 8, x + half, y + 1)

    def fits(self, name: str, x: int, y: int, lands: Container[int] = (Land.MEADOW,)) -> bool:
        return all(cell not in self.taken and self.terrain.get(*cell) in lands
                   for cell in self.room(name, x, y))

    def stand(self, name: str, x: int, y: int) -> None:
        self.mark(name, x, y)
        self.taken.update(self.room(name, x, y))
        picture = self.pictures[name]
        half = picture.width // 2
        if name.startswith("tree_") or name.endswith("bush"):
            self.solid.update(cells(x - 3, y - 3, x + 3, y + 1))
            shade = [(u, v) for u, v, _, _ in oval(x + half / 3, y - 1, half * 0.95, half * 0.45)]
        else:
            self.solid.update(cells(x - half, y - picture.height // 2, x + half, y + 2))
            shade = [(x - half + u + (picture.height - v) // 4 + 2,
                      y + 2 - (picture.height - v) // 2) for u, v, _ in picture.inked()
                     if name != "maypole"]  # whose dancers would leave their shadows behind
            if half > 11 and not name.startswith("stall_"):  # keep trees from hiding its front
                self.taken.update(cells(x - half // 2, y, x + half // 2, y + 8))
        self.shadows.update((u % WIDTH, v % HEIGHT) for u, v in shade)
        flue = (x + CHIMNEY[0]) % WIDTH, (y - CHIMNEY[1]) % HEIGHT
        if name.startswith("cottage_") and flue not in self.names and chance(x, y) < 0.6:
            self.mark("smoke", *flue)

    def near(self, x: int, y: int, reach: int, lands: Container[int]) -> bool:
        return any(self.terrain.get(x + dx * reach, y + dy * reach) in lands
                   for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0)))


def place_landmarks(sites: Sites) -> None:
    for name, x, y in layout.LANDMARKS:
        sites.stand(name, x, y)
    for x, y in layout.BRIDGES:
        sites.mark("parapet", x, y + 28)
        sites.mark("railing", x, y - 28)
        sites.taken.update(cells(x - 60, y - 32, x + 60, y + 52))
        for side in -32, 24:
            sites.solid.update(cells(x - 52, y + side, x + 52, y + side + 8))
    for name, reach, fires in ("fire", 40, layout.BONFIRES), ("fire_camp", 15, layout.CAMPFIRES):
        for x, y in fires:
            sites.mark(name, x, y)
            sites.solid.update((u - u % CELL, v - v % CELL)
                               for u, v, _, _ in oval(x, y + 2, reach, reach * 0.75))
    for x, y in layout.BRAZIERS:
        sites.stand("brazier", x, y)
        sites.mark("fire_torch", x, y + CELL)
    for x, y in layout.BUNTING:
        sites.mark("bunting", x, y)
    cx, cy, rx, ry = layout.SQUARES[0]
    for ring, count in (0.52, 8), (0.86, 24):
        for i in range(count):
            if i % (count // 4):  # leave the four ways in open
                x = cx + CELL * round(rx * ring * cos(tau * i / count) / CELL)
                y = cy + CELL * round(ry * ring * sin(tau * i / count) / CELL) + 8
                sites.stand(STALLS[i * 2 % len(STALLS)] if ring > 0.6 else "tree_cherry", x, y)
    for left, top, columns, rows in layout.ORCHARDS:
        for row in range(rows):
            for x in range(left + row % 2 * 8, left + 24 * columns, 24):
                if sites.fits("tree_apple", x, top + 24 * row):
                    sites.stand("tree_apple", x, top + 24 * row)
        sites.taken.update(cells(left - 12, top - 12, left + 24 * columns, top + 24 * rows))


def place_water(sites: Sites) -> None:
    for top in range(0, HEIGHT, CHUNK_HEIGHT):
        for left in range(0, WIDTH, CHUNK_WIDTH):
            if any(sites.terrain.get(*cell) in WATERS
                   for cell in cells(left, top, left + CHUNK_WIDTH, top + CHUNK_HEIGHT)):
                sites.mark("pond" if left >= layout.POND_LEFT else "water", left, top)


def place_houses(sites: Sites) -> None:
    """First those whose doors open on a way, from west to east, then those further back."""
    cx, cy, _, _ = layout.SQUARES[0]
    meadow = sorted(c for c in cells(0, 0, WIDTH, HEIGHT) if sites.terrain.get(*c) == Land.MEADOW)
    for reach in 4, 8, 20, 32, 44:
        for x, y in meadow:
            out = hypot(x - cx, 1.2 * (y - cy))
            if noise(x, y, 50, 8) < out / 1100 - 0.25:
                continue
            if sites.terrain.get(x, y + reach) in WAYS or (
                    reach > 8 and out < 420 and sites.near(x, y, reach, WAYS)):
                name = pick(TOWN_HOUSES if out < 380 else FARM_HOUSES, chance(len(sites.names), 0))
                if sites.fits(name, x, y, (Land.MEADOW, Land.VERGE)):
                    sites.stand(name, x, y)


def place_plants(sites: Sites) -> None:
    for x, y in sorted(cells(0, 0, WIDTH, HEIGHT), key=lambda cell: chance(*cell)):
        land, luck = sites.terrain.get(x, y), chance(x, y, 2)
        if land == Land.WOOD and luck < 0.25:
            name = pick(WOOD_TREES, 1.3 * noise(x, y, 100, 6) - 0.35 + 0.4 * chance(x, y, 3))
        elif land == Land.MEADOW and luck < 0.25 * noise(x, y, 50, 7)**4:
            name = pick(TOWN_TREES, 0.6 * noise(x, y, 100, 6) + 0.5 * chance(x, y, 3) - 0.05)
        elif land == Land.MEADOW and luck > 0.985:
            clutter = ("barrels", "rosebush", "bush") if sites.near(x, y, 12, WAYS) else (
                "bush", "bush", "rock", "rosebush")
            name = pick(clutter, chance(x, y, 3))
        elif land == Land.BANK and luck < 0.5 * noise(x, y, 50, 7)**2 and (x, y) not in sites.taken:
            sites.mark("tree_reeds" if chance(x, y, 3) < 0.85 else "rock", x, y)
            continue
        else:
            continue
        if sites.fits(name, x, y, (Land.MEADOW, Land.WOOD)):
            sites.stand(name, x, y)


def choose(terrain: Canvas, clips: list[Clip]) -> Sites:
    sites = Sites(terrain, clips)
    for place in place_water, place_landmarks, place_houses, place_plants:
        place(sites)
    return sites
