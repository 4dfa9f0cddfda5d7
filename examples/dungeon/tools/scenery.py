"""The ground's tiles, in rows of 16, and the props that stand on it."""

import numpy as np
from paint import ball, box, canvas, inked, over, shadow, stain, text

GRASS, DIRT = "#3c8050", "#a8805c"
Y, X = np.mgrid[:16, :16]


def specks(image, seed, count, *marks):
    random = np.random.default_rng(seed)
    for index in range(count):
        mark = marks[index % len(marks)]
        over(image, mark, random.integers(17 - mark.width), random.integers(17 - mark.height))
    return image


def grass(seed):
    image = specks(canvas(16, 16, GRASS), seed, seed % 4, text("d.d .d."), text("c.c .c."), text("d d"))
    petals = {8: "w", 9: "y", 10: "P", 11: "C"}.get(seed)
    if petals:
        specks(image, seed + 50, 2, text(".Z. ZXZ .Z. .b.", Z=petals))
    if seed > 11:
        specks(image, seed, 1, text([".RR. RwRR .ee. .cc.", ".54. 5443 c33c", "D..D. d.Dd. .dd.D .cddc", ".D.D Dd.d .ddc"][seed - 12]))
    return image


def depth(corners):
    """How far each pixel is into a patch that covers some corners: top left is bit 0, and bottom right bit 3."""
    u, v = (X + 0.5) / 16, (Y + 0.5) / 16
    weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v]
    wobble = 0.05 * np.sin(X * np.pi / 4) * np.cos(Y * np.pi / 4)
    return sum(weight * (corners >> bit & 1) for bit, weight in enumerate(weights)) + wobble


def patch(corners, bands):
    image = canvas(16, 16)
    for least, ink in bands:
        stain(image, depth(corners) > least, ink)
    return image


def path(corners):
    image = patch(corners, [(0.36, "c"), (0.46, "#80604c"), (0.56, DIRT)])
    grit = np.random.default_rng(corners).random((16, 16))
    stain(image, (depth(corners) > 0.6) & (grit > 0.96), "#c49c70")
    return stain(image, (depth(corners) > 0.6) & (grit < 0.03), "#8c684c")


def water(corners):
    image = patch(corners, [(0.25, "c"), (0.36, "n"), (0.46, "C"), (0.54, "T"), (0.75, "t")])
    return box(box(image, 2, 4, 4, 1, "T"), 9, 11, 3, 1, "T") if corners == 15 else image


def flagstones(seed):
    random, image = np.random.default_rng(seed), canvas(16, 16, "#504a60")
    layouts = [[(0, 0, 16, 16)], [(0, 0, 8, 8), (8, 0, 8, 8), (0, 8, 16, 8)], [(0, 0, 16, 8), (0, 8, 9, 8), (9, 8, 7, 8)], [(0, 0, 16, 16)]]
    for x, y, width, height in layouts[seed % 4]:
        box(image, x, y, width - 1, height - 1, random.choice(["#726c7e", "#787282", "#6c667a"]))
        box(image, x, y, width - 1, 1, "#ffffff14")
    if seed >= 6:
        specks(image, seed, 1, text("2.... .22.. ...2. ...22 ..2..") if seed == 6 else text(".cb. bccb .bb."))
    return image


def wall_top(sides):
    """`sides` has a bit for each edge that is open: north, east, south, west."""
    image = canvas(16, 16, "#2e2842")
    for thickness, ink in [(5, "k"), (4, "3"), (3, "4"), (1, "5")]:
        edges = [Y < thickness, X > 15 - thickness, Y > 15 - thickness, X < thickness]
        stain(image, sum(edge * (sides >> bit & 1) for bit, edge in enumerate(edges)) > 0, ink)
    return image


def wall_face(seed):
    random, image = np.random.default_rng(seed), canvas(16, 16, "1")
    for row in range(4):
        for x in range(-4 * (row % 2), 16, 8):
            box(box(image, x, row * 4, 7, 3, random.choice(["3", "#625c80", "#504c6c"])), x, row * 4, 7, 1, "#ffffff20")
        box(image, 0, row * 4, 16, 4, f"#10081c{row * 22:02x}")
    if seed == 3:
        specks(image, 3, 4, text("cd bc .b"), text("dc c."))
    if seed == 4:
        over(image, inked(text("yyyy rRRR rRRR rRRy rRyY rRyY rRRy rRRR rRRR rRr. rr.. y...", True)), 3, 0)
    return image


def stairs(far):
    image = canvas(16, 16, "k")
    for step in range(4 * (not far)):
        box(image, 0, step * 4 + 1, 16, 3, ["#221e34", "1", "2", "3"][step])
    return image


def carpet(edge):
    image = stain(canvas(16, 16, "#84283e"), abs(X - 7.5) + abs(Y - 7.5) == 5, "r")
    if edge is not None:
        box(box(image, edge, 0, 3, 16, "q"), edge + 1, 0, 1, 16, "O")
    return image


def tiles():
    cast = box(box(canvas(16, 16), 0, 0, 16, 3, "#10081c40"), 0, 0, 16, 6, "#10081c30")
    litter = [text(rows) for rows in [".eee. eeeee ekeke .eEe.", "e...... .eeee.e .....e.", ".4... 432.4 .2.32"]]
    thicket = specks(canvas(16, 16, "a"), 1, 6, text("bb. .bb"))
    return [
        [grass(seed) for seed in range(16)],
        [path(corners) for corners in range(16)],
        [water(corners) for corners in range(16)],
        [*map(flagstones, range(8)), cast, *(specks(canvas(16, 16), 7, 1, it) for it in litter), *map(carpet, (0, None, 13))],
        [wall_top(sides) for sides in range(16)],
        [*map(wall_face, range(5)), stairs(False), stairs(True), thicket],
    ]


def grounded(picture, width):
    image = canvas(picture.width + 4, picture.height + 3)
    over(image, shadow(width, width // 3), (image.width - width) // 2, image.height - width // 3)
    return over(image, picture, 2, 0)


def tree(seed, ramp):
    image = canvas(46, 54)
    over(image, text("..mnoon.. " * 12 + ".mnnoonm. .mnoonnm. mnnomnnnm mn.mm.mnm"), 19, 38)
    for index, (x, y, side) in enumerate([(11, 22, 22), (0, 17, 22), (24, 17, 22), (3, 6, 22), (21, 6, 22), (12, 0, 22), (11, 12, 24)]):
        over(image, ball(side, side - 2, ramp[:-1] if index < 3 else ramp, 0.13, seed + index), x, y)
    return grounded(inked(image, "a"), 34)


def pillar():
    shaft = text("455555 344444 .12222 " + "..2345 " * 20 + ".23444 344555 233444 122222", True)
    return grounded(inked(box(shaft, 7, 3, 3, 20, "#10081c50")), 18)


def tomb():
    rows = ".45555555 " + "345444444 " * 3 + "345444443 345444433 345444443 345444443 " + "345444444 " * 2 + "455555555 122222222 233333333 232333233 233333333 122222222"
    return grounded(inked(text(rows, True)), 22)


def hut():
    image = box(canvas(60, 54), 6, 28, 48, 26, "e")
    for x in (6, 21, 37, 52):
        box(image, x, 28, 2, 26, "n")
    box(box(box(image, 24, 37, 12, 17, "m"), 25, 38, 10, 16, "o"), 32, 46, 2, 1, "y")
    for x in (10, 41):
        over(image, text("nnnnnnnnn nyYYnyYYn nyyynyyyn nnnnnnnnn nXyynXyyn nnnnnnnnn"), x, 38)
    box(box(image, 6, 28, 48, 6, "#10081c60"), 6, 51, 18, 3, "3")
    box(image, 36, 51, 18, 3, "3")
    for row in range(7, -1, -1):
        for x in range(8 - row, 52 + row - 4, 5):
            over(image, text("rRRRr rRRrr rrrrq qrrqq .qqq."), x + row % 2, row * 26 // 7)
    return grounded(inked(image), 62)


def props():
    """Each with the size of the box at its foot that blocks."""
    return {
        "oak": (tree(1, "bbcddD"), (10, 8)),
        "elm": (tree(9, "aabccd"), (10, 8)),
        "maple": (tree(20, "qrxxXy"), (10, 8)),
        "bush": (grounded(inked(ball(18, 14, "bcddD", 0.15), "a"), 20), (14, 8)),
        "rock": (grounded(inked(ball(16, 12, "2345", 0.1, 3)), 20), (14, 8)),
        "pillar": (pillar(), (14, 10)),
        "tomb": (tomb(), (18, 12)),
        "hut": (hut(), (48, 24)),
    }
