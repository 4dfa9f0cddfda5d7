"""Turns the 10-pixel M+ bitmap fonts into one TrueType font, with only the characters in use."""

import re
import subprocess

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

UNIT = 100  # Font units to a pixel.
ALWAYS = [*range(0x20, 0x7F), *range(0x3041, 0x3094), *range(0x30A1, 0x30F7), *map(ord, "、。「」ー！？←→↓狐火")]


def bitmaps(name, decode):
    path = f"/usr/share/fonts/X11/misc/mplus_{name}.pcf.gz"
    bdf = subprocess.run(["pcf2bdf", path], capture_output=True, check=True, text=True).stdout
    pattern = r"ENCODING (\d+)\n.*\nDWIDTH (\d+).*\nBBX (.*)\nBITMAP\n((?:\w+\n)*?)ENDCHAR"
    for code, advance, box, rows in re.findall(pattern, bdf):
        yield decode(int(code)), (int(advance), [int(n) for n in box.split()], rows.split())


def outline(box, rows):
    """A rectangle for each run of pixels in a row."""
    (_, height, left, bottom), pen = box, TTGlyphPen(None)
    for index, row in enumerate(rows):
        y = bottom + height - 1 - index
        for run in re.finditer("1+", f"{int(row, 16):0{len(row) * 4}b}"):
            start, end = left + run.start(), left + run.end()
            pen.moveTo((start * UNIT, y * UNIT))
            for corner in [(start, y + 1), (end, y + 1), (end, y)]:
                pen.lineTo([n * UNIT for n in corner])
            pen.closePath()
    return pen.glyph()


def build(text):
    from_jis = lambda code: (code | 0x8080).to_bytes(2, "big").decode("euc_jp", "replace")
    source = dict([*bitmaps("j10r", from_jis), *bitmaps("h10r", chr)])
    names = {code: f"u{code:04X}" for code in sorted({*ALWAYS, *map(ord, text)}) if chr(code) in source}
    chosen = {".notdef": source["□"], **{name: source[chr(code)] for code, name in names.items()}}
    glyphs = {name: outline(box, rows) for name, (_, box, rows) in chosen.items()}

    font = FontBuilder(10 * UNIT)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (chosen[name][0] * UNIT, glyph.xMin) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=8 * UNIT, descent=-2 * UNIT)
    font.setupNameTable({"familyName": "Foxfire Pixels", "styleName": "Regular", "copyright": "Copyright (C) 2002-2004 COZ"})
    font.setupPost(keepGlyphNames=False)
    # With no dates in it, the same characters give the same file.
    font.updateHead(created=0, modified=0)
    font.font.recalcTimestamp = False
    return font
