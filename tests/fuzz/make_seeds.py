"""make_seeds.py FOLDER: writes small, valid inputs for each fuzz target into FOLDER/TARGET."""

import base64
import gzip
import io
import json
import plistlib
import struct
import sys
import zlib
from pathlib import Path

from PIL import Image


def picture(mode, shade=0):
    image = Image.new("RGBA", (19, 17))
    image.putdata([(i * 7 % 256, i // 19 * 15, shade, 255 * (i % 5 > 0)) for i in range(19 * 17)])
    return image.convert("RGB").quantize(7) if mode == "P" else image.convert(mode)


def encoded(image, kind, **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def images():
    for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I"):
        yield encoded(picture(mode), "PNG")
    yield encoded(picture("P"), "PNG", transparency=1)
    yield encoded(picture("RGB"), "PNG", transparency=(0, 0, 0), compress_level=0)
    for mode in ("L", "RGB", "CMYK"):
        for progressive in (False, True):
            yield encoded(picture(mode), "JPEG", progressive=progressive, optimize=True)
    turned = Image.Exif()
    turned[0x112] = 6
    yield encoded(picture("RGB"), "JPEG", subsampling=1, exif=turned)
    for mode in ("1", "P", "RGB", "RGBA"):
        yield encoded(picture(mode), "BMP")
    for mode in ("L", "LA", "P", "RGB", "RGBA"):
        yield encoded(picture(mode), "TGA", rle=mode in ("P", "RGBA"))


def gifs():
    first, *others = (picture("P", shade) for shade in (0, 90, 200))
    yield encoded(first, "GIF", interlace=True)
    for disposal in (1, 2, 3):
        yield encoded(first, "GIF", save_all=True, append_images=others, disposal=disposal,
                      transparency=0, duration=[0, 30, 500], loop=disposal - 1, comment="seed")


def apngs():
    for mode, disposal in (("P", 0), ("RGBA", 1), ("RGBA", 2)):
        first, *others = (picture(mode, shade).crop((0, 0, 5, 4)) for shade in (0, 90, 200))
        for shift, image in enumerate(others):
            image.paste(image.rotate(180).crop((0, 0, 2, 2)), (shift, 1))
        for default_image in (False, True):
            yield encoded(first, "PNG", save_all=True, append_images=others, disposal=disposal,
                          blend=disposal % 2, duration=[0, 30, 500], loop=disposal,
                          default_image=default_image, bits=8)


def ase_chunk(kind, layout, *fields, rest=b""):
    data = struct.pack("<" + layout, *fields) + rest
    return struct.pack("<IH", len(data) + 6, kind) + data


def ase_file(bits, flags, mode):
    def layer(kind, level, flags=1):
        return ase_chunk(0x2004, "HHH4xHB3xH1sI", flags, kind, level, mode, 200, 1, b"L", 0)

    def cel(layer, kind, layout, *fields, rest=b""):
        return ase_chunk(0x2005, "HhhBHh5x" + layout, layer, 1, -1, 220, kind, mode % 3 - 1,
                         *fields, rest=rest)

    pixels = bytes(i * 37 % (256 if bits > 8 else 4) for i in range(12 * bits // 8))
    tiles = zlib.compress(struct.pack("<4I", 1, 0x80000002, 0x60000001, 0))
    first = [
        ase_chunk(0x0004, "HBB", 1, 0, 2, rest=b"abcdef"),
        ase_chunk(0x2019, "III8xH4sH1sH4s", 4, 2, 3, 1, b"rgba", 1, b"n", 0, b"RGBA"),
        ase_chunk(0x2023, "IIIHH16xHI", 0, 6, 3, 2, 2, 0, 0, rest=zlib.compress(pixels)),
        layer(0, 0, 9), layer(1, 0), layer(0, 1), layer(2, 1),
        ase_chunk(0x2018, "H8xHHBH10xH2s", 1, 0, 1, 2, 3, 2, b"go"),
        ase_chunk(0x2022, "III2xIiiII16xii", 1, 3, 0, 1, 1, 1, 2, 2, -1, 4),
        cel(0, 0, "HH", 4, 3, rest=pixels),
        cel(2, 2, "HH", 3, 4, rest=zlib.compress(pixels)),
        cel(3, 3, "HHH4I10x", 2, 2, 32, 2**29 - 1, 2**31, 2**30, 2**29, rest=tiles)]
    body = b""
    for chunks in (first, [cel(2, 1, "H", 0), cel(3, 1, "H", 0)]):
        data = b"".join(chunks)
        body += struct.pack("<IHHH6x", len(data) + 16, 0xF1FA, len(chunks), 50) + data
    header = struct.pack("<IHHHHHIH", 128 + len(body), 0xA5E0, 2, 6, 5, bits, flags, 100)
    return header.ljust(128, b"\0") + body


def ase_files():
    yield from (ase_file(32, 3, mode) for mode in (0, 6, 9, 12, 15))
    yield from (ase_file(16, 1, 16), ase_file(8, 0, 0), ase_file(8, 3, 1))


def folders():
    dot = picture("RGB").crop((0, 0, 3, 2))
    moving = {"save_all": True, "append_images": [dot.rotate(180)]}
    named = ("Run (2).png", "Run (10).png", "007.tga", "up/1.png", "a_1_x@2x.bmp", "a_2_x@2x.bmp",
             ".hidden.png", "LICENSE", "b.avif")
    for files in ({name: b"" for name in named},
                  {"1.png": encoded(dot, "PNG"), "2.bmp": encoded(dot, "BMP"), "3.tga": b"",
                   "a/b.gif": encoded(dot.quantize(2), "GIF"),
                   "c.png": encoded(dot, "PNG", **moving)}):
        yield b"".join(f"f/{name}\0".encode() + struct.pack("<H", len(data)) + data
                       for name, data in files.items())


def in_each_encoding(*texts):
    for text in texts:
        yield text.encode()
    yield texts[0].encode("utf-16")
    yield texts[0].replace("\n", "\r\n").encode("latin-1")


def jsons():
    plain = {"frame": {"x": 1, "y": 2, "w": 5, "h": 3}}
    packed = {**plain, "rotated": True, "trimmed": True, "sourceSize": {"w": 8, "h": 8},
              "spriteSourceSize": {"x": 1, "y": 2, "w": 5, "h": 3}, "anchor": {"x": 0.5, "y": 1}}
    meta = {"image": "art\\a.png", "size": {"w": 32, "h": 32}}
    tag = {"name": "gehé", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"}
    key = {"frame": 0, "bounds": {"x": 1, "y": 1}, "pivot": {"x": 2, "y": 2}}
    mesh = {"verticesUV": [[1, 2], [6, 2], [1, 5.5]], "triangles": [[0, 1, 2]]}
    embedded = "data:image/png;base64," + base64.b64encode(encoded(picture("1"), "PNG")).decode()
    documents = [
        {"frames": {"a": {**plain, "duration": 100}, "b": {**packed, "duration": 50}},
         "meta": {**meta, "frameTags": [tag], "slices": [{"keys": [key, {**key, "frame": 1}]}]}},
        {"frames": {"a1": packed, "a2": plain}, "animations": {"go": ["a2", "b1", "a1"]},
         "meta": {**meta, "related_multi_packs": ["b.json"]}},
        {"textures": [{"image": "B.PNG", "frames": [{"filename": "run_10002.png", **packed}]},
                      {**meta, "frames": [{"filename": "run_10001.png", **plain}]}]},
        {"frames": {"a (1)": {**plain, **mesh}, "b_1_x": {**packed, **mesh}, "b_2_x": plain},
         "meta": {"image": embedded}},
        {"frames": {f"{title} {i}.ase": plain for title in "ab" for i in (0, 1)},
         "meta": {"frameTags": [tag, tag]}},
        {"frames": {f"h ({layer}) #gehé {i}.ase": plain for layer in "ab" for i in (0, 2)},
         "meta": {"frameTags": [tag], "slices": [{"name": "s", "keys": [key]}]}},
        {"tilesets": [{"image": "a.png", "tilewidth": 8, "tileheight": 8, "margin": 1}]},
    ]
    texts = [json.dumps(d, separators=(",", ":"), ensure_ascii=False) for d in documents]
    return in_each_encoding(*texts, texts[0].replace("\\\\", "\\"))


def xmls():
    return in_each_encoding(
        """<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="a.png"><!-- seed -->
<SubTexture name="é&amp;0000" x="1" y="2" width="5" height="3" pivotX="1.5" pivotY="-2"/>
<SubTexture name="é&amp;0001" x="9" y="0" width="5" height="3" rotated="true" flipX="true"
 frameX="-1" frameY="-0" frameWidth="8" frameHeight="8"/>
</TextureAtlas>""", '<!DOCTYPE a><TextureAtlas><SubTexture name="empty"/></TextureAtlas>',
        '''<!-- free-tex-packer --><?xml version="1.0"?><TextureAtlas imagePath="b.png">
<sprite n="a" x="1" y="2" w="5" h="3" oX="1" oY="1" oW="8" oH="8" pX="0.5" pY="1" r="y">
<verticesUV>1 2 4 2 1 7</verticesUV><triangles>0 1 2</triangles></sprite></TextureAtlas>''',
        '<tileset tilewidth="8" tileheight="8"><image source="a.png" trans="ff00ff"/></tileset>')


def libgdx_atlases():
    return in_each_encoding(
        "a.png\nsize:32,32\npma:true\nrün\nbounds:1,2,5,3\noffsets:1,2,8,8\nrotate:270\nindex:2\n"
        "\nC:\\art\\b.png\nrün\nbounds:0,0,4,4\nindex:1\nidle_1\nbounds:4,4,0,0\n",
        "\na.png\nformat: RGBA8888\nrun\n  rotate: true\n  xy: 1, 2\n  size: 5, 3\n"
        "  orig: 8, 8\n  offset: 1, 2\n  index: -1\n")


def webps():
    first, second = (picture("RGBA", shade).crop((0, 0, 6, 5)) for shade in (0, 90))
    for lossless in (False, True):
        yield encoded(first, "WEBP", lossless=lossless)
        yield encoded(first, "WEBP", lossless=lossless, save_all=True, append_images=[second])


def unity_files():
    for mode in (1, 2):
        yield f"""fileFormatVersion: 2
TextureImporter:
  spriteMode: {mode}
  spritePivot: {{x: .5, y: 0}}
  spriteSheet:
    sprites:
    - name: "\\u5F85_0"
      rect: {{x: 1, y: 2.5, width: 5, height: 3}}
      alignment: 9
      pivot: {{x: 0.5, y: 1}}
""".encode()


def godot_files():
    image = '[gd_scene]\n[ext_resource path="res://a.png" id=1]\n'
    yield (image + """[sub_resource id="r"]
atlas = ExtResource( 1 )
region = Rect2(1, 2, 5, 3)
margin = Rect2(1, 1, 2, 2)
[sub_resource id="f"]
animations = Array[Dictionary]([{"frames": [{"duration": 2, "texture": SubResource("r")},
ExtResource(1)], "loop": 2, "name": &"\\u00e9", "speed": 5.0}]) ; seed
[node name="a" type="AnimatedSprite2D"]
sprite_frames = SubResource("f")
offset = Vector2(1, 2)
""").encode()
    yield (image + """[sub_resource id=1]
length = 0.5
tracks/0/path = NodePath("s:frame")
tracks/0/keys = {"times": PoolRealArray(0, 0.3), "update": 0, "values": [0, 3]}
tracks/1/path = NodePath("s:region_rect")
tracks/1/keys = {"times": [0.1], "values": [Rect2(0, 0, 8, 8)]}
[sub_resource id=2]
_data = {"go": SubResource(1)}
[node name="s" type="Sprite" parent="."]
texture = ExtResource(1)
hframes = 4
[node name="p" type="AnimationPlayer" parent="."]
anims/hit = SubResource(1)
libraries = {"": SubResource(2)}
""").encode()


def plists():
    for fields in ({"x": 1, "y": 2, "width": 5, "height": 3, "offsetX": 0.5, "originalWidth": 8,
                    "originalHeight": 8},
                   {"frame": "{{1,2},{5,3}}", "rotated": True, "sourceSize": "{8,8}"},
                   {"textureRect": "{{1,2},{5,3}}", "aliases": ["a2"], "anchor": "{0,1}",
                    "verticesUV": "1 2 6 2 1 5", "triangles": "0 1 2"}):
        text = plistlib.dumps({"frames": {"a1": fields}, "metadata": {"textureFileName": "a.png"}})
        yield text[text.index(b"<plist"):].replace(b"\t", b"")


def maps():
    numbers = struct.pack("<4I", 1, 0, 0xa0000002, 4)
    packed = {"zlib": zlib.compress(numbers), "gzip": gzip.compress(numbers, mtime=0),
              "zstd": b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0" + numbers}
    for orientation, (compression, data) in zip(("orthogonal", "isometric", "hexagonal"),
                                                packed.items()):
        yield f"""<map orientation="{orientation}" width="2" height="2" tilewidth="8" tileheight="6"
hexsidelength="2" infinite="1"><tileset firstgid="1" tilewidth="8" tileheight="8"><image
source="a.png" trans="000000"/><tile id="1"><animation><frame tileid="2" duration="9"/></animation>
<objectgroup><object x="1"><polyline points="0,0 3,4"/></object></objectgroup></tile></tileset>
<group parallaxx="0.5"><layer><data encoding="base64" compression="{compression}"><chunk x="-2"
width="2" height="2">{base64.b64encode(data).decode()}</chunk></data></layer></group><layer><data>
<tile gid="3"/><tile/><tile/><tile/></data></layer><imagelayer repeatx="1"><image source="a.png"/>
</imagelayer></map>""".encode()
    crowd = {"crowd": 3, "sheet": "a.png", "grid": "2x2", "clips": "walk_up=0,idle=1", "light": 9}
    yield json.dumps({
        "orientation": "staggered", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 4,
        "properties": [{"name": "ambient", "value": "#ff102030"}, {"name": "pass", "value": "crt"}],
        "tilesets": [{"firstgid": 1, "source": "t.tsj"}],
        "layers": [{"type": "tilelayer", "data": [1, 4], "properties": {"ysort": True}},
                   {"type": "objectgroup", "objects": [
                       {"template": "o.tj", "rotation": 30, "properties": {"effect": "sway"}},
                       {"width": 9, "text": {"text": "a b", "wrap": True}},
                       {"width": 9, "height": 9, "ellipse": True, "properties": crowd}]}]}).encode()


SEEDS = {"image": images, "gif": gifs, "json": jsons, "xml": xmls, "libgdx": libgdx_atlases,
         "apng": apngs, "ase": ase_files, "folder": folders, "webp": webps, "unity": unity_files,
         "godot": godot_files, "cocos": plists, "map": maps}

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for target, make in SEEDS.items():
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(make()):
            (folder / f"seed{number}").write_bytes(seed)
