"""Makes the game's art, sound and font. Name parts to make only those: make_assets.py art font

It needs the packages in requirements.txt, and Debian's vorbis-tools, xfonts-mplus and pcf2bdf.
"""

import sys
from pathlib import Path

import backdrops
import font
import scenery
import sound
import sprites

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def make_font():
    signs = "".join(room.read_text(encoding="utf-8") for room in ASSETS.glob("*.tmx"))
    font.build(signs).save(ASSETS / "font/pixels.ttf")


def make_art():
    images = {"sprites": sprites.sheet(), "logo": sprites.logo(), **backdrops.layers()}
    images |= {"glow": sprites.glow(), "coin": sprites.coin(0)}
    (ASSETS / "art/sprites.json").write_text(sprites.sheet_json())
    for theme in scenery.THEMES:
        images[f"{theme}-tiles"] = scenery.sheet(theme)
    for name, image in images.items():
        image.save(ASSETS / f"art/{name}.png", optimize=True)


def make_sound():
    for name, samples in sound.everything().items():
        folder = "music" if name in scenery.THEMES else "sound"
        sound.save(samples, ASSETS / f"{folder}/{name}.ogg")


PARTS = {"font": make_font, "art": make_art, "sound": make_sound}
for part in sys.argv[1:] or PARTS:
    PARTS[part]()
