"""Each room's sheet of tiles. All three have one layout, 16 tiles to a row:

0-46 ground, 48-59 slopes, 60-62 planks, 63 a kerb, 64-67 a coin, 68-72 water, 73-75 deep ground,
76 a post, 80-87 plants, 88-91 things that hang, and from 96 on, trees and other large things.
"""

import random
from itertools import product

import numpy as np

from pixels import blank, fill, flip, grown, mirrored, picture, put, shifted
from sprites import coin

# `rock` and `turf` run from light to dark.
THEMES = {
    "woods": {
        "rock": ["#c4885a", "#9c6049", "#74453f", "#52333a", "#3a2633"],
        "turf": ["#c6ef6e", "#79c94f", "#3f9450", "#2b5f48"],
        "water": ["#e9fbff", "#6fd0e8d8", "#3f95c8e0"],
    },
    "cave": {
        "rock": ["#7d86b8", "#565c93", "#3c3f70", "#282a50", "#17182f"],
        "turf": ["#a5ffd9", "#4fd6b4", "#2a9393", "#1f5568"],
        "water": ["#c8fff4", "#35b8c4d8", "#1d6c94e0"],
    },
    "peak": {
        "rock": ["#8d7fae", "#675b8f", "#4a416f", "#332d54", "#221e3c"],
        "turf": ["#ffffff", "#e4ecff", "#a9b9ea", "#4a416f"],
        "water": ["#ffffff", "#8fa8e8d8", "#5a6cc0e0"],
    },
}

AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
# Which neighbours are ground, clockwise from above. A corner counts only between two sides.
BLOBS = [n for n in product((0, 1), repeat=8) if all(n[i] <= n[i - 1] & n[(i + 1) % 8] for i in (1, 3, 5, 7))]
# The rise for each pixel across, and how far below the tile's top the surface is at its left edge.
SLOPES = [(1, 16), (1, 0), (0.5, 16), (0.5, 8), (0.5, 0), (0.5, -8)]

Y, X = np.mgrid[-16:32, -16:32]
TILE = np.s_[16:32, 16:32]


def cobbles():
    """For each pixel of a repeating tile: its stone, whether it is a crack, and whether it is lit."""
    seeds = [(3, 2), (11, 4), (6, 9), (14, 12), (1, 10)]
    wrap = lambda d: (d + 8) % 16 - 8
    stone = np.argmin([np.hypot(wrap(X - x) * 0.85, wrap(Y - y)) for x, y in seeds], axis=0)
    crack = (stone != np.roll(stone, -1, 0)) | (stone != np.roll(stone, -1, 1))
    return stone[TILE], crack[TILE], np.roll(crack, 1, 0)[TILE]


def ground(theme, solid):
    """Paints the middle tile of three by three, darker the farther it is from the air."""
    air_x, air_y = X[~solid], Y[~solid]
    depth = np.hypot(X[TILE][..., None] - air_x, Y[TILE][..., None] - air_y).min(axis=2, initial=99)
    stone, crack, lit = cobbles()
    shade = np.digitize(depth + np.array([0, 2, -1, 3, 1])[stone], [7, 11, 14.5]) + 1
    shade = np.where(crack, shade + 1, np.where(lit & (shade < 3), shade - 1, shade))
    shade = np.where(depth <= 1, 4, shade.clip(0, 4))
    image, inside = blank(16, 16), solid[TILE]
    for index, color in enumerate(theme["rock"]):
        fill(image, inside & (shade == index), color)
    below_air = np.full((16, 16), 99)
    for down in range(9, 0, -1):
        below_air[shifted(~solid, 0, down)[TILE]] = down
    fringe = np.array([5, 6, 6, 5, 4, 4, 5, 7, 7, 6, 4, 5, 6, 5, 4, 4])
    for reach, color in zip([fringe + 1, fringe, fringe - 2, 1], theme["turf"][::-1]):
        fill(image, inside & (below_air <= reach), color)
    return image


def blob(theme, neighbours):
    solid = (X // 16 == 0) & (Y // 16 == 0)
    for (x, y), present in zip(AROUND, neighbours):
        solid |= (X // 16 == x) & (Y // 16 == y) & bool(present)
    return ground(theme, solid & grown(grown(~grown(grown(~solid)))))


def slope(theme, rise, left, mirror):
    across = 15 - X if mirror else X
    return ground(theme, Y + 0.5 >= left - rise * (across + 0.5))


def tile(part, top=False):
    return put(blank(16, 16), part, 8 - part.width // 2, 0 if top else 16 - part.height)


def water(theme, frame):
    image, (y, x) = blank(16, 16), np.mgrid[:16, :16]
    surface = np.round(4 + 1.2 * np.sin((x / 8 + frame / 2) * np.pi))
    for below, color in zip([0, 1, 7], theme["water"]):
        fill(image, y >= surface + below, color)
    return image


def plants(name, theme):
    turf = dict(zip("YGge", theme["turf"]))
    stone = dict(zip("Sst", theme["rock"])) if name != "woods" else {}
    grass = {"G": "#a9b9ea", "g": "#8d7fae", "Y": "#e4ecff"} if name == "peak" else turf
    flower = ".p. pYp .p. .g. .gG Gg."
    crystal = "...w.... ..wBb... ..BBb... ..BBb..w w.BBb.Bb Bb.Bb.Bb BbBBbBbn .BbBbbn."
    special = {
        "woods": [picture(flower), picture(flower, p="w"), picture("..w....p. .wYw..pYp ..w....p. ..g..G.g. G.gG..Gg.")],
        "cave": [picture(crystal), picture(crystal, B="p", b="V", n="v"), picture(".BBB.... BwBBb... ..c..Bb. ..c.BBbb ..c..c..")],
        "peak": [picture("..ww.. .wSSw. .SkSk. .SSSs. .RRRR. SSRRSs SSSSss sssstt"), picture(flower, p="R", G="t", g="t"), picture("..ww.. ..Ss.. .wwww. .Ssst. wwwwww Ssssst")],
    }[name]
    return [tile(part) for part in [
        picture("..Y.......... Y.G......Y... .GG.G..Y.G... .gGg....GgG.G", **grass),
        picture("....Y... .Y..G... ..G.G..Y ..G.g.G. G.gGg.g. .ggggGg.", **grass),
        picture("Y.........Y. .G.G....G.G.", **grass),
        picture("..SSs.... .SSsss... Sssstt.Ss", **stone),
        picture("Y.....Y..... .G.Y.G...... .G.G.G..Y..Y ..GgG...G.G. Y.GgG.Y.GG.. .GgggG..gg..", **grass),
        *special,
    ]]  # fmt: skip


def hanging(name, theme):
    vine = {"G": theme["turf"][1], "g": theme["turf"][2]}
    point = dict(zip("Sst", ["#e4ecff", "#a9b9ea", "#7d86b8"] if name == "peak" else theme["rock"][1:]))
    return [tile(part, top=True) for part in [
        picture(".g....g. Gg....gG .g....g. .gG..Gg. .g....g. Gg...... .g...... .gG..... .g...... G.......", **vine),
        picture(".g. .gG Gg. .g. .gG .g. Gg. .g. .gG .g. Gg. .g. .G.", **vine),
        picture("Sssst.Sst Ssst..Sst .Sst...s. .Sst...s. .Ss...... ..s...... ..s......", **point),
        picture("SSssstt .Sssst. .Sssst. .SSst.. ..Sst.. ..Sst.. ..Ss... ...s... ...s... ...s...", **point),
    ]]  # fmt: skip


def foliage(image, clumps, colors, seed):
    """Round clumps of leaves, each lit from the upper left. `colors` run from light to dark."""
    y, x = np.mgrid[: image.height, : image.width]
    rough = np.kron(np.random.default_rng(seed).random((image.height // 2, image.width // 2)), np.ones((2, 2)))
    for cx, cy, radius in clumps:
        inside = np.hypot(x - cx, (y - cy) * 1.2) < radius - rough * 2
        light = np.hypot(x - cx + radius * 0.3, y - cy + radius * 0.5) / radius + rough * 0.3
        for reach, color in zip([9, 1.3, 0.95, 0.55], colors[::-1]):
            fill(image, inside & (light < reach), color)
    return image


def tree(colors, seed):
    image, (y, x) = blank(64, 80), np.mgrid[:80, :64]
    middle = 32 + 2 * np.sin(y / 9 + seed)
    half = 3 + np.clip(y - 70, 0, 9) ** 2 / 22
    for side in (-1, 1):
        fill(image, (np.abs(x - 32 - side * (56 + side * 3 - y)) < 2.2) & (y > 36) & (y < 56 + side * 3), "#5e4048")
    fill(image, (np.abs(x - middle) < half) & (y > 30), "#5e4048")
    fill(image, (np.abs(x - middle + half / 2) < half / 3) & (y > 52), "#86594f")
    return foliage(image, [(32, 15, 16), (17, 24, 14), (47, 24, 14), (12, 36, 11), (52, 37, 11), (32, 31, 15)], colors, seed)


def pine(tiers):
    image, (y, x) = blank(64, 80), np.mgrid[:80, :64]
    fill(image, (np.abs(x - 31.5) < 2) & (y > 60), "#332d54")
    for tier in range(tiers):
        bottom, half = 72 - tier * 12, 5 + (tiers - tier) * 4
        across, wobble = np.abs(x - 31.5), 1.5 * np.sin(x * 1.1 + tier)
        shape = (across < half * (y - bottom + 20) / 20) & (y < bottom + wobble - across / 8)
        fill(image, shape, "#27476b")
        fill(image, shape & (x > 34), "#20365a")
        fill(image, shape & (y < bottom - 5 + wobble), "#a9b9ea")
        fill(image, shape & (y < bottom - 6 + wobble) & (x < 33 + wobble), "#dbe4ff")
    return image


def crystals(colors, seed):
    image, (y, x) = blank(64, 80), np.mgrid[:80, :64]
    for foot, lean, height, half in [(32, 0.08, 44 - seed * 8, 6), (25, -0.45, 26, 4), (40, 0.5, 22, 4), (30, -0.1, 13, 3)]:
        across = x - foot - lean * (79 - y)
        shape = (np.abs(across) <= half) & (79 - y < height - np.abs(across) * 1.3)
        fill(image, grown(shape), colors[3])
        for edge, color in zip([half, half * 0.3, -half * 0.5], colors[2::-1]):
            fill(image, shape & (across <= edge), color)
    return image


def shrine():
    """A gateway, for behind the beacon."""
    post = "..........RRRr.................."
    rows = ["wwww" + "." * 28, "tttwwww" + "." * 25, ".tttttt" + "w" * 25, ".." + "t" * 30, "..." + "t" * 29]
    rows += ["....." + "R" * 27] * 2 + ["....." + "r" * 27] + [post[:29] + "yYY"] * 6
    rows += ["...." + "R" * 28] * 3 + ["...." + "r" * 28] + [post] * 40 + [".........tttttt" + "." * 17] * 5
    return put(blank(64, 80), mirrored(" ".join(rows), R="#c43c4a", r="#862a48", w="#e4ecff", t="#332d54"), 0, 17)


def sheet(name):
    theme, rng = THEMES[name], random.Random(1)
    tiles = dict(enumerate(blob(theme, neighbours) for neighbours in BLOBS))
    for index, (mirror, (rise, left)) in enumerate(product((False, True), SLOPES)):
        tiles[48 + index] = slope(theme, rise, left, mirror)

    plank = "WWWWWWWWWWWWWWWx xxxxxxxxxxxxxxxz xzxxxxxxxxxxxzxz zzzzzzzzzzzzzzzz"
    end = picture(plank + " ...xz ...xz ...xz ...zz")
    tiles.update({60: tile(end, True), 61: tile(picture(plank), True), 62: tile(flip(end), True)})
    tiles[63] = tile(picture(".SSSSSSSSSSSSSs. Ssssssstssssssst tttttttttttttttt"))
    for frame in range(4):
        tiles[64 + frame], tiles[68 + frame] = coin(frame), water(theme, frame)
    tiles[72] = picture(("w" * 16 + " ") * 16, w=theme["water"][2])
    for index in range(73, 76):
        pebble = picture([".ww. wwww .ww.", "ww.... ww..ww", ".www wwww www."][index - 73], w=theme["rock"][3])
        tiles[index] = put(tiles[46].copy(), pebble, rng.randrange(10), rng.randrange(12))
    tiles[76] = put(blank(16, 16), picture("xz " * 16, x="z", z="#52333a"), 3, 0)
    tiles.update(enumerate(plants(name, theme) + hanging(name, theme), 80))

    image = blank(256, 176)
    for index, one in tiles.items():
        image.paste(one, (index % 16 * 16, index // 16 * 16))
    green, pink = ["#a5dc6a", "#66b35c", "#41895a", "#2f6555"], ["#ffe6ea", "#ffb9cb", "#e88fb0", "#b56a9a"]
    large = {
        "woods": [tree(green, 1), tree(pink, 2)],
        "cave": [crystals(["#9fe6f5", "#56a8d8", "#3868ac", "#22346c"], 0), crystals(["#e9aef0", "#a772d6", "#6f4bab", "#38286c"], 1)],
        "peak": [pine(5), pine(3)],
    }[name]
    bush = {"woods": green, "cave": ["#3fb0a4", "#2a8088", "#1f5568", "#1a3d56"], "peak": ["#e4ecff", "#a9b9ea", "#7d86c0", "#5a5c98"]}[name]
    for index, one in enumerate([*large, shrine()]):
        image.paste(one, (index * 64, 96))
    image.paste(foliage(blank(32, 16), [(16, 11, 11), (8, 15, 8), (24, 15, 8)], bush, 3), (192, 96))
    return image
