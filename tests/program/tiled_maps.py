"""Makes Tiled maps at random, with all that the format has."""

import base64
import gzip
import random
import struct
import zlib
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from PIL import Image

from support import noise

ALIGNMENTS = "unspecified", "topleft", "top", "right", "center", "bottom", "bottomright"


def add(parent, tag, **values):
    return SubElement(parent, tag, {key: str(value) for key, value in values.items()})


def save(root, path):
    ElementTree.ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)


class RandomMap:
    """Every place is a whole number of pixels, so that Tiled's picture can be met exactly."""

    def __init__(self, folder, seed, orientation):
        self.folder, self.dice, self.numbers = folder, random.Random(seed), []
        self.is_hexagonal = orientation == "hexagonal"
        self.columns, self.rows = self.dice.randint(2, 7), self.dice.randint(2, 7)
        self.is_infinite = self.chance(0.3)
        self.chunks = [(-16, 0), (0, 0), (16, 0), (0, -16)]
        if self.is_infinite and orientation == "isometric":  # Tiled 1.8 frames others wrongly
            self.rows, self.chunks = 16, self.chunks[:3]
        self.root = Element("map", {key: str(value) for key, value in dict(
            orientation=orientation, width=self.columns, height=self.rows,
            tilewidth=self.pick(8, 16), tileheight=8, infinite=int(self.is_infinite),
            renderorder=self.pick("right-down", "right-up", "left-down", "left-up"),
            staggeraxis=self.pick("x", "y"), staggerindex=self.pick("odd", "even"),
            hexsidelength=self.pick(2, 4), backgroundcolor="#123456").items()})
        self.add_cut_tileset("inner", inside=True)
        self.add_template(*self.add_cut_tileset("outer", inside=False))
        self.add_collection()
        self.add_tiles(add(self.root, "layer", name="first"))
        self.add_layers(self.root, 4)
        self.path = folder / "map.tmx"
        save(self.root, self.path)
        for thing in self.root.iter("object"):  # tmxrasterizer 1.8 cannot draw a template's tile
            if thing.attrib.pop("template", None):
                thing.attrib |= self.in_full
        self.without_templates = folder / "plain.tmx"
        save(self.root, self.without_templates)

    def pick(self, *choices):
        return self.dice.choice(choices)

    def chance(self, share):
        return self.dice.random() < share

    def picture(self, name, width, height):
        pixels = noise(width, height, self.dice.randrange(1 << 30))
        pixels[pixels[..., 0] < 40] = 0
        pixels[pixels[..., 0] > 230] = 255, 0, 255, 255
        Image.fromarray(pixels.astype(np.uint8)).save(self.folder / name)
        return {"source": name, "width": width, "height": height}

    def tileset(self, name, inside, ids, **values):
        first = max(self.numbers, default=0) + 1
        self.numbers += [first + each for each in ids]
        made = add(self.root, "tileset", firstgid=first, **({} if inside else {"source": name}))
        made = made if inside else Element("tileset")
        made.attrib |= {"name": name, "objectalignment": self.pick(*ALIGNMENTS),
                        **{key: str(value) for key, value in values.items()}}
        if self.chance(0.4):
            add(made, "tileoffset", x=self.dice.randint(-3, 3), y=self.dice.randint(-3, 3))
        return made

    def add_cut_tileset(self, name, inside):
        width, height, margin, spacing = (self.pick(8, 16), self.pick(8, 8, 20), self.pick(0, 1),
                                          self.pick(0, 2))
        made = self.tileset(f"{name}.tsx", inside, range(6), tilewidth=width, tileheight=height,
                            margin=margin, spacing=spacing, tilecount=6, columns=3)
        add(made, "image", **({"trans": "ff00ff"} if self.chance(0.5) else {}),
            **self.picture(f"{name}.png", margin + 3 * (width + spacing) + 1,
                           margin + 2 * (height + spacing) + 1))
        if not inside:
            save(made, self.folder / f"{name}.tsx")
        return width, height

    def add_collection(self):
        ids = 0, 3, 9
        made = self.tileset("many", True, ids, tilewidth=24, tileheight=24, tilecount=3, columns=0)
        for each in ids:
            add(add(made, "tile", id=each), "image",
                **self.picture(f"{each}.png", self.pick(6, 12, 24), self.pick(6, 12, 24)))

    def add_template(self, width, height):
        (self.folder / "parts").mkdir(exist_ok=True)
        template = Element("template")
        add(template, "tileset", firstgid=1, source="../outer.tsx")
        flip = self.pick(0, 1 << 31)
        add(template, "object", gid=2 | flip, width=width, height=height)
        self.in_full = {"gid": str(8 | flip), "width": str(width), "height": str(height)}
        save(template, self.folder / "parts/thing.tx")

    def number(self, flags):
        flips = self.dice.randrange(flags) * (16 // flags) << 28 if self.chance(0.4) else 0
        return self.pick(*self.numbers) | flips

    def fill(self, element, count, encoding):
        numbers = [self.number(4 if self.is_hexagonal else 8) if self.chance(0.7) else 0
                   for _ in range(count)]
        packers = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}
        if encoding == "xml":
            for number in numbers:
                add(element, "tile", **({"gid": number} if number else {}))
        elif encoding == "csv":
            element.text = ",".join(map(str, numbers))
        else:
            packed = packers[encoding](struct.pack(f"<{count}I", *numbers))
            element.text = f"\n {base64.b64encode(packed).decode()}\n"

    def add_tiles(self, layer):
        layer.attrib |= {"width": str(self.columns), "height": str(self.rows)}
        encoding = self.pick("xml", "csv", "", "zlib", "gzip")
        data = add(layer, "data", **{"xml": {}, "csv": {"encoding": "csv"}}.get(
            encoding, {"encoding": "base64", **({"compression": encoding} if encoding else {})}))
        if not self.is_infinite:
            self.fill(data, self.columns * self.rows, encoding)
        for x, y in self.dice.sample(self.chunks, 2 * self.is_infinite):
            self.fill(add(data, "chunk", x=x, y=y, width=16, height=16), 256, encoding)

    def add_objects(self, layer):
        layer.set("draworder", self.pick("topdown", "index"))
        for _ in range(6):
            shown = {"template": "parts/thing.tx"} if self.chance(0.2) else {"gid": self.number(4)}
            add(layer, "object", **shown, x=2 * self.dice.randint(0, 20),
                y=2 * self.dice.randint(0, 20), rotation=self.pick(0, 0, 90, 180, -90),
                visible=int(self.chance(0.9)))

    def add_layers(self, parent, count):
        for _ in range(count):
            kind = self.pick("layer", "layer", "objectgroup", "imagelayer", "group")
            layer = add(parent, kind, name=kind, visible=int(self.chance(0.9)))
            if self.chance(0.3):
                layer.attrib |= {"offset" + axis: str(self.dice.randint(-9, 9)) for axis in "xy"}
            for key, value in ("opacity", "0.6"), ("tintcolor", "#ff80c0"), ("parallaxx", "0.5"):
                if self.chance(0.15):
                    layer.set(key, value)
            if kind == "group":
                self.add_layers(layer, count // 2)
            elif kind == "imagelayer":
                layer.attrib |= {key: str(int(self.chance(0.3))) for key in ("repeatx", "repeaty")}
                add(layer, "image", **self.picture(f"{self.dice.randrange(10**6)}.png", 30, 22))
            else:
                (self.add_tiles if kind == "layer" else self.add_objects)(layer)
