"""Writes fonts of every kind that is read into a folder, for the tests and as seeds for fuzzing.

At 10 texels to the em, each has A, V and 待 as blocks of 4 by 7 that advance by 5, in lines of 12,
and kerns AV by -2. The second font of the collection advances by 8."""

import struct
import sys
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from PIL import Image

NAMES = {32: "space", ord("A"): "A", ord("V"): "V", ord("待"): "dai"}
ORDER = [".notdef", *NAMES.values()]


def block(pen, name):
    if name != "space":
        pen.moveTo((0, 0))
        for corner in (0, 700), (400, 700), (400, 0):
            pen.lineTo(corner)
        pen.closePath()
    return pen


def outline_font(truetype=True, features=None, advance=500):
    builder = FontBuilder(1000, isTTF=truetype)
    builder.setupGlyphOrder(ORDER)
    builder.setupCharacterMap(NAMES)
    if truetype:
        builder.setupGlyf({name: block(TTGlyphPen(None), name).glyph() for name in ORDER})
    else:
        builder.setupCFF("Blocks", {}, {
            name: block(T2CharStringPen(advance, None), name).getCharString()
            for name in ORDER}, {})
    builder.setupHorizontalMetrics({name: (advance, 0) for name in ORDER})
    builder.setupHorizontalHeader(ascent=900, descent=-300)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    else:
        pairs = KernTable_format_0()
        pairs.coverage, pairs.kernTable = 1, {("A", "V"): -200}
        builder.font["kern"] = kern = newTable("kern")
        kern.version, kern.kernTables = 0, [pairs]
    return builder.font


def bmfont_tags(image, channels=15):
    chars = [("char", dict(id=code, x=1, y=1, width=4 * (code > 32), height=7, xoffset=0, yoffset=2,
                           xadvance=5, page=0, chnl=channels)) for code in reversed(NAMES)]
    return [("info", dict(face="A font", size=10)), ("common", dict(lineHeight=12, base=9)),
            ("page", dict(id=0, file=image)), *chars,
            ("kerning", dict(first=65, second=86, amount=-2))]


def as_text(tags):
    return "".join(tag + "".join(f' {key}="{value}"' if isinstance(value, str)
                                 else f"  {key}={value}"
                                 for key, value in fields.items()) + "\r\n" for tag, fields in tags)


def as_xml(tags):
    return "<font>" + "".join("<" + tag + "".join(f' {key}="{value}"'
                                                  for key, value in fields.items())
                              + "/>\n" for tag, fields in tags) + "</font>"


def as_binary(tags):
    chars = b"".join(struct.pack("<I4H3h2B", *fields.values())
                     for tag, fields in tags if tag == "char")
    blocks = {2: struct.pack("<2H11x", 12, 9), 3: b"a page.png\0", 4: chars,
              5: struct.pack("<2Ih", 65, 86, -2)}
    return b"BMF\3" + b"".join(struct.pack("<BI", kind, len(data)) + data
                               for kind, data in blocks.items())


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    outline_font().save(folder / "kern.ttf")
    outline_font(False, "feature kern { pos A V -200; } kern;").save(folder / "pairs.otf")
    outline_font(True,
                 "lookup classes useExtension { pos [A dai] [V space] <0 0 -200 0>; } classes;"
                 "feature kern { lookup classes; } kern;").save(folder / "classes.ttf")
    collection = TTCollection()
    collection.fonts = [outline_font(), outline_font(advance=800)]
    collection.save(folder / "both.ttc")
    for name, back, ink in (("a page.png", (0, 0, 0, 0), "white"), ("opaque.png", "black", "white"),
                            ("packed.png", (255, 0, 255, 0), (0, 255, 0, 0))):
        page = Image.new("RGBA", (8, 8), back)
        page.paste(ink, (1, 1, 5, 8))
        page.save(folder / name)
    tags = bmfont_tags("a page.png")
    (folder / "text.fnt").write_bytes(as_text(tags).encode("utf-8-sig"))
    (folder / "xml.fnt").write_bytes(as_xml(tags).encode("utf-16"))
    (folder / "binary.fnt").write_bytes(as_binary(tags))
    (folder / "opaque.fnt").write_text(as_text(bmfont_tags("opaque.png")))
    (folder / "packed.fnt").write_text(as_text(bmfont_tags("packed.png", 2)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
