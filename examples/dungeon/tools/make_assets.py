"""Makes the game's art, tilesets and sound. Name a part to make only that: make_assets.py art

It needs the packages in requirements.txt, and `oggenc` from vorbis-tools. The rooms are made in Tiled.
"""

import json
import subprocess
import sys
from pathlib import Path

import figures
import scenery
import sound
from paint import canvas, over

ASSETS = Path(__file__).resolve().parent.parent / "assets"
PLAYED_ONCE = {"swing", "gate_opens"}
# The tag that stands for each prefab in Tiled.
PLACED = {name: name for name in "elder slime bat skeleton shade pot chest potion torch brazier sconce campfire ember gate".split()}
PLACED |= {"hero": "stand_down", "king": "sleep", "nest": "rune"}


def save(image, name):
    image.save(ASSETS / f"art/{name}.png", optimize=True)


def packed(pictures, columns):
    side = pictures[0].width
    image = canvas(side * min(columns, len(pictures)), side * -(-len(pictures) // columns))
    for index, picture in enumerate(pictures):
        over(image, picture, index % columns * side, index // columns * side)
    return image


def save_sheet(name, table):
    """As Aseprite's Export Sprite Sheet writes it."""
    pictures, frames, tags = [], [], []
    for tag, (duration, own) in table.items():
        tags.append({"name": tag, "from": len(frames), "to": len(frames) + len(own) - 1, "direction": "forward"})
        if tag in PLAYED_ONCE:
            tags[-1]["repeat"] = "1"
        for picture in own:
            side, index = picture.width, len(frames)
            frames.append({"frame": {"x": index % 8 * side, "y": index // 8 * side, "w": side, "h": side}, "duration": duration})
            pictures.append(picture)
    save(packed(pictures, 8), name)
    lines = lambda items: ",\n".join(map(json.dumps, items))
    meta = f'"meta": {{"image": "{name}.png", "frameTags": [\n{lines(tags)}\n]}}'
    (ASSETS / f"art/{name}.json").write_text(f'{{"frames": [\n{lines(frames)}\n], {meta}}}\n')


def save_tileset(name, attributes, lines):
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<tileset version="1.8" name="{name}" {attributes}>'
    (ASSETS / f"tilesets/{name}.tsx").write_text("\n ".join([head, *lines]) + "\n</tileset>\n")


def image_tag(name, image):
    return f'<image source="../art/{name}.png" width="{image.width}" height="{image.height}"/>'


def blocking(boxes):
    objects = (f'<object id="{n}" x="{x}" y="{y}" width="{w}" height="{h}"/>' for n, (x, y, w, h) in enumerate(boxes, 1))
    return f'<objectgroup>{"".join(objects)}</objectgroup>'


def make_art():
    sheets = figures.sheets()
    for name, table in sheets.items():
        save_sheet(name, table)
    for name, picture in figures.pictures().items():
        save(picture, name)

    tiles = [tile for row in scenery.tiles() for tile in row + [canvas(16, 16)] * (16 - len(row))]
    ground = packed(tiles, 16)
    save(ground, "ground")
    quarters = lambda corners: [(bit % 2 * 8, bit // 2 * 8, 8, 8) for bit in range(4) if corners >> bit & 1]
    water = [f'<tile id="{32 + corners}">{blocking(quarters(corners))}</tile>' for corners in range(1, 16)]
    save_tileset("ground", f'tilewidth="16" tileheight="16" tilecount="{len(tiles)}" columns="16"', [image_tag("ground", ground), *water])

    lines = []
    for number, (name, (picture, (width, height))) in enumerate(scenery.props().items()):
        save(picture, f"prop-{name}")
        foot = ((picture.width - width) / 2, picture.height - height - 3, width, height)
        lines.append(f'<tile id="{number}">{image_tag(f"prop-{name}", picture)}{blocking([foot])}</tile>')
    save_tileset("props", f'tilewidth="66" tileheight="59" tilecount="{len(lines)}" columns="0" objectalignment="bottom"', lines)

    tags = sheets["hero"] | sheets["king"] | sheets["things"]
    middle = lambda frame: frame.crop([(frame.width + by) // 2 for by in (-48, -48, 48, 48)])
    prefabs = packed([middle(tags[tag][1][0]) for tag in PLACED.values()], 8)
    save(prefabs, "prefabs")
    lines = [image_tag("prefabs", prefabs), *(f'<tile id="{number}" type="{name}"/>' for number, name in enumerate(PLACED))]
    save_tileset("prefabs", 'tilewidth="48" tileheight="48" tilecount="24" columns="8" objectalignment="center"', lines)


def make_sound():
    for folder, sounds in [("sound", sound.effects()), ("music", sound.music())]:
        for name, samples in sounds.items():
            command = f"oggenc --quiet --raw --raw-chan=1 --raw-rate={sound.RATE} --quality=0 --serial=1 - -o".split()
            subprocess.run([*command, ASSETS / folder / f"{name}.ogg"], input=(samples * 32767).astype("<i2").tobytes(), check=True)


for part in sys.argv[1:] or ["art", "sound"]:
    {"art": make_art, "sound": make_sound}[part]()
