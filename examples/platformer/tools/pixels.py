"""What all the painting shares: the palette, and pictures written as text."""

import numpy as np
from PIL import Image, ImageColor

PALETTE = {
    "k": "#241a30", "w": "#fff6e3", "c": "#ecd0b0",  # ink, white, cream
    "O": "#f78d3a", "o": "#d15a2c", "d": "#6e3230",  # fur
    "R": "#ea4a4a", "r": "#a62a45", "p": "#ffa9b4",  # reds
    "Y": "#ffe66b", "y": "#f2ac32",  # golds
    "G": "#8fdb5a", "g": "#3f9e52", "e": "#26654c",  # greens
    "B": "#a8f4ff", "b": "#4fb4ee", "n": "#3566c4",  # blues
    "V": "#b583ee", "v": "#7a4fc0", "u": "#4b3182",  # violets
    "S": "#d5dbe6", "s": "#969fba", "t": "#5f6688",  # stone
    "W": "#dca46a", "x": "#a56a44", "z": "#6b4136",  # wood
}  # fmt: skip


def rgba(color):
    return ImageColor.getcolor(PALETTE.get(color, color), "RGBA")


def blank(width, height):
    return Image.new("RGBA", (width, height))


def picture(text, **recolor):
    """One letter of the palette for each pixel, a dot for none, and a space between rows."""
    rows = text.split()
    image = blank(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                image.putpixel((x, y), rgba(recolor.get(letter, letter)))
    return image


def mirrored(text, **recolor):
    """A symmetrical picture, from its left half."""
    return picture(" ".join(row + row[::-1] for row in text.split()), **recolor)


def flip(image):
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def put(image, part, x, y):
    image.paste(part, (x, y), part)
    return image


def fill(image, mask, color):
    image.paste(rgba(color), mask=Image.fromarray(mask))


def shifted(mask, x, y):
    padded = np.pad(mask, 16)
    return padded[16 - y :, 16 - x :][: mask.shape[0], : mask.shape[1]]


def grown(mask):
    return mask | shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1) | shifted(mask, 0, -1)


def outlined(image, color="k"):
    shape = np.array(image)[..., 3] > 0
    fill(image, grown(shape) & ~shape, color)
    return image


def dither(width, height):
    """An ordered dither's thresholds, from 0 to 1."""
    bayer = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
    return (np.tile(bayer, (height // 4 + 1, width // 4 + 1))[:height, :width] + 0.5) / 16
