"""The example map's layout, as the XML that Tiled saves. Places are in pixels, with y down."""

from collections.abc import Callable, Mapping
from math import hypot, sin
from xml.etree.ElementTree import Element, SubElement

from . import tiles
from .canvas import Canvas, chance
from .tiles import SIDE

COLUMNS, ROWS = 30, 17
CLIFF_ROW, BRIDGE_ROW = 2, 11
FALL = 292, 31, 40, 46  # left, top, width and height
RIVER = COLUMNS * SIDE, ROWS * SIDE
FIRST_PROP = 1 + 4 * tiles.COLUMNS

Value = str | int | float | bool
Values = Mapping[str, Value]

SWAY: Values = {"effect": "sway"}
FLAME: Values = {"effect": "sheet", "params": "4,2", "unlit": True, "light_color": "#ffff8430"}
LAMPLIGHT: Values = {"light": 48, "light_color": "#ffffa050", "light_strength": 0.7}

# What any object that shows one of these inherits.
PROPS: dict[str, Values] = {
    "pine": SWAY, "oak": SWAY, "cherry": SWAY, "reeds": SWAY, "rock": {}, "logs": {}, "brazier": {},
    "cottage": LAMPLIGHT, "inn": {**LAMPLIGHT, "light": 62}, "tent": {**LAMPLIGHT, "light": 40},
    "fire": {**FLAME, "light": 130, "light_strength": 1.0}, "torch": {**FLAME, "light": 44},
    "waterfall": {}}

# Each stands on these points.
STANDING = {
    "pine": [(x + int(9 * chance(x, 1)), 20 + int(13 * chance(x, 2)))
             for x in (*range(10, 280, 17), *range(348, 468, 17))]
    + [(12, 104), (30, 96), (12, 136), (468, 270), (444, 272), (466, 240), (14, 272), (212, 98)],
    "oak": [(60, 104), (16, 236), (44, 272), (404, 272), (250, 270), (180, 104)],
    "cherry": [(396, 112), (222, 246), (466, 150)],
    "reeds": [(248, 122), (256, 134), (374, 124), (278, 158), (344, 222), (290, 236), (350, 246)],
    "rock": [(278, 84), (346, 86), (268, 92), (120, 90), (362, 226)],
    "cottage": [(382, 168), (440, 116), (396, 240)], "inn": [(432, 172)],
    "tent": [(84, 140), (150, 128), (40, 176), (198, 152)], "logs": [(124, 186)]}
TORCHES = [(268, 180), (356, 180), (268, 214), (356, 214)]

CAMP = [(52, 186), (100, 148), (180, 160), (230, 184), (230, 206), (180, 236), (80, 236), (60, 214),
        (112, 208), (148, 200), (148, 178), (120, 168), (96, 184), (98, 196)]


def is_land(column: int, row: int) -> bool:
    """Of a corner between cells: the stream, the pool below the fall, and the river."""
    if row <= CLIFF_ROW + 2:
        return not 19 <= column <= 20
    if hypot((column - 19.5) / 4, (row - 6.2) / 2.9) < 1:
        return False
    return abs(column - 19.5 - 0.9 * sin((row - BRIDGE_ROW - 1) / 2) * (row > 13)) > 1.6


def is_road(column: int, row: int) -> bool:
    is_dry = all(is_land(column + step, row) for step in (-1, 0, 1))
    return is_dry and (hypot((column - 8) / 4.4, (row - 11.8) / 2.6) < 1
                       or (column > 9 and row == BRIDGE_ROW + 1) or (column > 22 and row == 11))


def terrain(first: int, holds: Callable[[int, int], bool], x: int, y: int) -> int:
    around = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
    corners = sum(holds(*corner) << bit for bit, corner in enumerate(around))
    return corners and 1 + first + corners


def detail(x: int, y: int) -> int:
    if CLIFF_ROW <= y < CLIFF_ROW + tiles.CLIFF_HEIGHT:
        return 1 + tiles.CLIFF + (y - CLIFF_ROW) * tiles.CLIFF_KINDS + int(chance(x, 7) * 4)
    if BRIDGE_ROW <= y <= BRIDGE_ROW + 1 and 17 <= x <= 21:
        return 1 + tiles.BRIDGE + y - BRIDGE_ROW
    is_lawn = terrain(0, is_land, x, y) == 16 and not terrain(0, is_road, x, y)
    return 1 + tiles.TUFTS + int(chance(x, y, 2) ** 2 * 8) if is_lawn and chance(x, y) < 0.7 else 0


def add(parent: Element, tag: str, properties: Values | None = None, **values: object) -> Element:
    element = SubElement(parent, tag, {key: str(value) for key, value in values.items()})
    if properties:
        add_properties(element, properties)
    return element


def add_properties(element: Element, properties: Values) -> None:
    holder = SubElement(element, "properties")
    for name, value in sorted(properties.items()):
        kind = "file" if name == "sheet" else "color" if str(value)[0] == "#" else (
            "string" if isinstance(value, str) else type(value).__name__)
        text = str(value).lower() if isinstance(value, bool) else value
        add(holder, "property", name=name, type=kind, value=text)


def ground_tileset(picture: Canvas) -> Element:
    root = Element("tileset", version="1.8", name="ground", tilewidth=str(SIDE),
                   tileheight=str(SIDE), tilecount=str(FIRST_PROP - 1), columns=str(tiles.COLUMNS))
    add(root, "image", source="ground.png", width=picture.width, height=picture.height)
    sets = add(root, "wangsets")
    for name, first, colour in ("meadow", tiles.MEADOW, "#5d964a"), ("road", tiles.ROAD, "#d6b987"):
        brush = add(sets, "wangset", name=name, type="corner", tile=first + 15)
        add(brush, "wangcolor", name=name, color=colour, tile=first + 15, probability=1)
        for corners in range(1, 16):  # Tiled goes clockwise from the top, by sides and corners
            add(brush, "wangtile", tileid=first + corners,
                wangid=",".join(f"0,{corners >> bit & 1}" for bit in (1, 2, 3, 0)))
    return root


def prop_tileset(pictures: Mapping[str, Canvas]) -> Element:
    root = Element("tileset", version="1.8", name="props", tilecount=str(len(PROPS)), columns="0",
                   tilewidth=str(max(pictures[name].width for name in PROPS)),
                   tileheight=str(max(pictures[name].height for name in PROPS)),
                   objectalignment="bottom")
    for number, (name, properties) in enumerate(PROPS.items()):
        add(add(root, "tile", properties, id=number), "image", width=pictures[name].width,
            height=pictures[name].height, source=f"{name}.png")
    return root


def add_tile_layer(root: Element, name: str, number_at: Callable[[int, int], int]) -> None:
    rows = (",".join(str(number_at(x, y)) for x in range(COLUMNS)) for y in range(ROWS))
    layer = add(root, "layer", name=name, width=COLUMNS, height=ROWS)
    add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"


def add_prop(layer: Element, name: str, at: tuple[int, int], size: tuple[int, int],
             properties: Values | None = None) -> Element:
    return add(layer, "object", properties, gid=FIRST_PROP + list(PROPS).index(name), x=at[0],
               y=at[1], width=size[0], height=size[1])


def add_box(layer: Element, name: str, box: tuple[int, ...], properties: Values) -> Element:
    return add(layer, "object", properties, name=name, x=box[0], y=box[1], width=box[2],
               height=box[3])


def add_waterfall(root: Element) -> None:
    layer = add(root, "objectgroup", name="waterfall", draworder="index")
    left, top, width, height = FALL
    middle = left + width // 2
    add_prop(layer, "waterfall", (middle, top + height), (width, height),
             {"effect": "scroll", "params": "0,12.5"}).set("name", "waterfall")
    foam: Values = {"sheet": "foam.png", "grid": "1x4", "fps": 8, "light": 84,
                    "light_color": "#ff9cd8ff", "light_strength": 0.7}
    add(add(layer, "object", foam, name="foam", x=middle, y=top + height + 8), "point")


def add_crowds(layer: Element) -> None:
    folk: Values = {"sheet": "folk.json"}
    camp = add(layer, "object", {**folk, "crowd": 64}, name="camp", x=0, y=0)
    add(camp, "polygon", points=" ".join(f"{x},{y}" for x, y in CAMP))
    lantern: Values = {"light": 26, "light_color": "#ffffc070", "light_strength": 0.6}
    add_box(layer, "road", (200, 186, 276, 14), {**folk, "crowd": 22})
    add_box(layer, "watch", (150, 184, 320, 16), {**folk, **lantern, "crowd": 4, "clip": "guard"})
    wildlife: Values = {"sheet": "wildlife.json"}
    add(add_box(layer, "ducks", (274, 98, 76, 34),
                {**wildlife, "crowd": 5, "clip": "duck", "speed": 4}), "ellipse")
    add_box(layer, "sheep", (90, 248, 110, 20),
            {**wildlife, "crowd": 5, "clip": "sheep", "speed": 4})


def tile_map(pictures: Mapping[str, Canvas]) -> Element:
    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down",
                   width=str(COLUMNS), height=str(ROWS), tilewidth=str(SIDE), tileheight=str(SIDE),
                   infinite="0", backgroundcolor="#101426")
    add_properties(root, {"over": "night", "night_moon": "#ff46569a", "pass": "bloom",
                          "bloom_strength": 0.6, "bloom_threshold": 0.75})
    add(root, "tileset", firstgid=1, source="ground.tsx")
    add(root, "tileset", firstgid=FIRST_PROP, source="props.tsx")
    river = add(root, "imagelayer", name="river")
    add(river, "image", source="river.png", width=RIVER[0], height=RIVER[1])
    add_properties(river, {"effect": "scroll", "params": "0,0.4"})
    add_tile_layer(root, "meadow", lambda x, y: terrain(tiles.MEADOW, is_land, x, y))
    add_tile_layer(root, "road", lambda x, y: terrain(tiles.ROAD, is_road, x, y))
    add_tile_layer(root, "details", detail)
    add_waterfall(root)
    things = add(root, "objectgroup", {"ysort": True}, name="things")
    for name, places in {**STANDING, "brazier": TORCHES}.items():
        for place in places:
            add_prop(things, name, place, (pictures[name].width, pictures[name].height))
    add_prop(things, "fire", (124, 187), (32, 48)).set("name", "bonfire")
    add_crowds(add(root, "objectgroup", {"ysort": True}, name="crowds"))
    above = add(root, "objectgroup", name="above")
    for x, y in TORCHES:
        add_prop(above, "torch", (x, y - 6), (8, 12), {"params": f"4,2,0,{(x + y) % 7}"})
    add_box(above, "fireflies", (0, 60, 480, 200),
            {"sheet": "wildlife.json", "clip": "firefly", "crowd": 36, "blend": "add", "speed": 3})
    return numbered(root)


def numbered(root: Element) -> Element:
    layers = [child for child in root if child.tag in ("layer", "objectgroup", "imagelayer")]
    for kind, elements in ("layer", layers), ("object", list(root.iter("object"))):
        for number, element in enumerate(elements, 1):
            element.attrib = {"id": str(number), **element.attrib}
        root.set(f"next{kind}id", str(len(elements) + 1))
    return root
