"""What all the painting shares: the palette, pictures written as text, and shaded shapes."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw

INKS = {
    "k": "#1a1426", "w": "#fff6e6", "e": "#d8d0c0", "E": "#9c9490",  # ink and bone
    "f": "#f6c49a", "F": "#d08c68",  # skin
    "1": "#2a2640", "2": "#403c5c", "3": "#5a5878", "4": "#7c7c9c", "5": "#a8acc4",  # stone
    "a": "#173438", "b": "#1f5040", "c": "#2f7048", "d": "#4c9450", "D": "#8cc860",  # leaves
    "m": "#3c2428", "n": "#6c4030", "o": "#a05c3c", "O": "#d9935a",  # wood and clay
    "q": "#58203c", "r": "#9c2c44", "R": "#e0464e", "P": "#ff9a9a",  # reds
    "x": "#c8442c", "X": "#ff8a34", "y": "#ffcf5a", "Y": "#fff0b0",  # fire
    "s": "#243c78", "t": "#3468b8", "T": "#58a8e8", "C": "#a8f0ff",  # blues
    "u": "#38245c", "v": "#6440a0", "V": "#a478e8", "M": "#ff8ae0",  # violets
}  # fmt: skip


def color(ink):
    return ImageColor.getcolor(INKS.get(ink, ink), "RGBA")


def canvas(width, height, ink="#0000"):
    return Image.new("RGBA", (width, height), color(ink))


def text(rows, mirror=False, **swaps):
    """A letter of INKS for each pixel and a dot for none. With `mirror`, the rows are the left half."""
    rows = [row + row[::-1] if mirror else row for row in rows.split()]
    image = canvas(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, ink in enumerate(row):
            if ink != ".":
                image.putpixel((x, y), color(swaps.get(ink, ink)))
    return image


def over(image, part, x=0, y=0):
    layer = canvas(*image.size)
    layer.paste(part, (int(x), int(y)))
    image.alpha_composite(layer)
    return image


def box(image, x, y, width, height, ink):
    return over(image, canvas(width, height, ink), x, y)


def stain(image, mask, ink):
    pixels = np.zeros((*mask.shape, 4), np.uint8)
    pixels[mask] = color(ink)
    return over(image, Image.fromarray(pixels))


def inked(image, ink="k"):
    """The picture in an outline, a pixel larger on each side."""
    image = over(canvas(image.width + 2, image.height + 2), image, 1, 1)
    solid = np.array(image)[..., 3] > 0
    near = sum(np.roll(solid, by, axis) for by in (1, -1) for axis in (0, 1)) > 0
    return stain(image, near & ~solid, ink)


def ball(width, height, ramp, rough=0.0, seed=0):
    """An ellipse that is lit from the top left. `ramp` runs from dark to light."""
    y, x = np.mgrid[:height, :width]
    u, v = (2 * x + 1) / width - 1, (2 * y + 1) / height - 1
    noise = np.random.default_rng(seed).uniform(-rough, rough, (height, width))[y // 2, (x + y // 2) // 3 % width]
    light = 1 - np.hypot(u + 0.35, v + 0.5) / 1.55 + noise
    shade = np.clip((light * len(ramp)).astype(int), 0, len(ramp) - 1)
    image = canvas(width, height)
    for index, ink in enumerate(ramp):
        stain(image, (u * u + v * v <= 1 + noise) & (shade == index), ink)
    return image


def shadow(width, height):
    image = canvas(width, height)
    ImageDraw.Draw(image).ellipse((0, 0, width - 1, height - 1), color("#10081c50"))
    return image


def flame(width, height, phase, ramp="xXyY"):
    """One of four frames of a fire."""
    y, x = np.mgrid[:height, :width]
    up = 1 - (y + 0.5) / height
    sway = np.sin(up * 5 - phase * np.pi / 2) * up * 0.45
    heat = np.sqrt(np.minimum(1, up * 4)) * (1 - up) * 1.3 - abs((2 * x + 1) / width - 1 + sway)
    image = canvas(width, height)
    for index, ink in enumerate(ramp):
        stain(image, heat > index * 0.22, ink)
    return image
