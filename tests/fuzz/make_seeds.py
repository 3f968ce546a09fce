"""make_seeds.py FOLDER: writes small, valid inputs for each fuzz target into FOLDER/TARGET."""

import io
import json
import sys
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
    yield encoded(picture("RGB"), "JPEG", subsampling=1)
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
    documents = [
        {"frames": {"a": {**plain, "duration": 100}, "b": {**packed, "duration": 50}},
         "meta": {**meta, "frameTags": [tag], "slices": [{"keys": [key, {**key, "frame": 1}]}]}},
        {"frames": {"a1": packed, "a2": plain}, "animations": {"go": ["a2", "b1", "a1"]},
         "meta": {**meta, "related_multi_packs": ["b.json"]}},
        {"textures": [{"image": "B.PNG", "frames": [{"filename": "run_10002.png", **packed}]},
                      {**meta, "frames": [{"filename": "run_10001.png", **plain}]}]},
    ]
    texts = [json.dumps(d, separators=(",", ":"), ensure_ascii=False) for d in documents]
    return in_each_encoding(*texts, texts[0].replace("\\\\", "\\"))


def xmls():
    return in_each_encoding("""<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="a.png"><!-- seed -->
<SubTexture name="é&amp;0000" x="1" y="2" width="5" height="3" pivotX="1.5" pivotY="-2"/>
<SubTexture name="é&amp;0001" x="9" y="0" width="5" height="3" rotated="true"
 frameX="-1" frameY="-0" frameWidth="8" frameHeight="8"/>
</TextureAtlas>""", '<!DOCTYPE a><TextureAtlas><SubTexture name="empty"/></TextureAtlas>')


def libgdx_atlases():
    return in_each_encoding(
        "a.png\nsize:32,32\npma:true\nrün\nbounds:1,2,5,3\noffsets:1,2,8,8\nrotate:270\nindex:2\n"
        "\nC:\\art\\b.png\nrün\nbounds:0,0,4,4\nindex:1\nidle_1\nbounds:4,4,0,0\n",
        "\na.png\nformat: RGBA8888\nrun\n  rotate: true\n  xy: 1, 2\n  size: 5, 3\n"
        "  orig: 8, 8\n  offset: 1, 2\n  index: -1\n")


SEEDS = {"image": images, "gif": gifs, "json": jsons, "xml": xmls, "libgdx": libgdx_atlases}

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for target, make in SEEDS.items():
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(make()):
            (folder / f"seed{number}").write_bytes(seed)
