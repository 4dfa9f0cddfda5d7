"""Each room's sky, and the three layers that scroll before it. They repeat from left to right."""

import numpy as np

from pixels import blank, dither, fill, shifted

WIDTH, HEIGHT = 384, 256
Y, X = np.mgrid[:HEIGHT, :WIDTH]
DITHER = dither(WIDTH, HEIGHT)


def away(x):
    """How far right of `x` each pixel is, the short way round."""
    return (X - x + WIDTH / 2) % WIDTH - WIDTH / 2


def hills(seed, *waves):
    """A height for each column, from pairs of how often a wave repeats and how high it is."""
    rng = np.random.default_rng(seed)
    return sum(high * np.sin(X * count * 2 * np.pi / WIDTH + rng.random() * 7) for count, high in waves)


def gradient(image, mask, top, bottom, colors):
    """Flat bands, dithered where they meet."""
    level = (Y - top) / (bottom - top) * (len(colors) - 1)
    band = np.floor(level + 0.5 + (DITHER - 0.5) * 0.45).clip(0, len(colors) - 1)
    for index, color in enumerate(colors):
        fill(image, mask & (band == index), color)
    return image


def layer():
    return blank(WIDTH, HEIGHT)


def sky(colors):
    return gradient(layer(), Y >= 0, 0, 150, colors)


def disc(x, y, radius):
    return np.hypot(away(x), Y - y) < radius


def cloud(image, x, y, width, light, shade):
    rng = np.random.default_rng(x)
    shape = Y < 0
    for along in np.linspace(-1, 1, width // 7):
        radius = 3 + (1 - along**2) * width / 7 * rng.uniform(0.6, 1.2)
        shape |= disc(x + along * width / 2, y - radius * 0.3, radius)
    shape &= Y <= y
    fill(image, shape, shade)
    fill(image, shape & shifted(shape, 1, -3), light)


def forest(seed, ground, count, tallest):
    rng, shape = np.random.default_rng(seed), Y > ground
    for x in (np.arange(count) + rng.random(count)) * WIDTH / count:
        down = Y - ground[0, int(x)] + rng.uniform(0.5, 1) * tallest
        shape |= (down > 0) & (np.abs(away(int(x))) < down * 0.2 + down % 6 * 0.4) & (down < tallest + 6)
    return shape


def mountain(image, x, top, slope, colors, snow):
    """`colors` and `snow` each have a lit side and a shaded one."""
    shape = Y > top + np.clip(np.abs(away(x)) - 5, 0, None) ** 0.88 * slope + hills(x, (31, 0.6), (13, 0.8))
    shaded = away(x) > (Y - top) * 0.25 + 2.5 * np.sin(Y / 3.5)
    capped = Y < top + 19 + hills(x, (37, 3), (59, 2))
    for part, (lit, dark) in [(shape, colors), (shape & capped, snow)]:
        fill(image, part, lit)
        fill(image, part & shaded, dark)


def woods():
    back = sky(["#62b0dc", "#79c0e0", "#96d1e2", "#b7e0df", "#d9ebd6", "#f8f0cc"])
    fill(back, disc(62, 44, 19) & (DITHER < 0.5), "#d9ebd6")
    fill(back, disc(62, 44, 14), "#fffbe6")
    far = layer()
    for x, y, width in [(40, 84, 60), (150, 46, 44), (310, 66, 76)]:
        cloud(far, x, y, width, "#ffffff", "#d5e6f2")
    mountain(far, 236, 62, 1.25, ("#9db9dd", "#8aa5d2"), ("#ffffff", "#d5e0f5"))
    gradient(far, Y > 128 + hills(1, (2, 7), (5, 4), (11, 1.5)), 120, 170, ["#9cc8cf", "#aed5d0", "#c4e2d2"])
    middle = gradient(layer(), forest(2, 152 + hills(2, (2, 8), (3, 5)), 60, 20), 140, 210, ["#7ab8b0", "#88c2b2", "#9bcdb6"])
    near = gradient(layer(), forest(3, 192 + hills(3, (1, 6), (4, 4)), 24, 52), 160, 250, ["#569c94", "#4d908e", "#448488"])
    return back, far, middle, near


def cavern(seed, gap, middle, count):
    """Rock above and below, with spikes and a few that have met."""
    rng = np.random.default_rng(seed)
    opening = gap + hills(seed, (2, 8), (7, 4), (23, 1.5))
    roof, floor = middle - opening, middle + np.roll(opening, 90, 1)
    for x in (np.arange(count) + rng.random(count)) * WIDTH / count:
        length, half = rng.uniform(0.2, 1.25) * gap, rng.uniform(7, 17)
        spike = length * np.clip(1 - np.abs(away(x)) / half, 0, 1) ** 1.7
        roof, floor = roof + spike, floor - spike * rng.uniform(0, 1)
    return (Y < roof) | (Y > floor)


def cave():
    back = sky(["#1a2548", "#1e3358", "#234468", "#2a5a78", "#2a5a78", "#234468"])
    layers = []
    for seed, gap, middle, count, rock, rim in [
        (4, 40, 104, 16, "#21406a", "#2f6484"),
        (5, 62, 114, 11, "#1c3058", "#27496e"),
        (6, 88, 128, 7, "#182446", "#203860"),
    ]:
        image, shape = layer(), cavern(seed, gap, middle, count)
        fill(image, shape, rim)
        fill(image, shape & np.roll(shape, 2, 1), rock)
        specks = np.random.default_rng(seed).random(shape.shape)
        fill(image, shape & (specks < 0.0012), "#4fd6b4" if seed == 4 else "#3f86a8")
        layers.append(image)
    return back, *layers


def peak():
    back = sky(["#141338", "#1d1a4a", "#2a225c", "#3f2c6e", "#5d3a7e", "#874c88"])
    stars = np.random.default_rng(7).random(X.shape) * (1 + Y / 40)
    fill(back, (stars < 0.012) & (Y < 120), "#6f68b0")
    fill(back, (stars < 0.004) & (Y < 120), "#fff6e3")
    fill(back, disc(246, 46, 31) & (DITHER < 0.25), "#5d4c96")
    fill(back, disc(246, 46, 26) & (DITHER < 0.5), "#6f60a8")
    fill(back, disc(246, 46, 21), "#fff3d0")
    for x, y, radius in [(239, 39, 5), (254, 52, 4), (242, 56, 2.5), (253, 37, 2)]:
        fill(back, disc(x, y, radius), "#ecd9bc")
    far = layer()
    for x, top in [(40, 96), (290, 104), (150, 82)]:
        mountain(far, x, top, 1.7, ("#4c3f85", "#3e3474"), ("#a79fdc", "#7b70b8"))
    banks = []
    for seed, level, light, shades in [(8, 158, "#b08fc6", ["#8f6fb4", "#7a5ca6"]), (9, 196, "#8f7cc0", ["#66549e", "#52448a"])]:
        rng, shape = np.random.default_rng(seed), Y > level
        for x in range(0, WIDTH, 16):
            shape |= disc(x + rng.integers(8), level + rng.integers(8), rng.uniform(8, 19))
        image = gradient(layer(), shape, level - 10, level + 40, shades)
        fill(image, shape & ~shifted(shape, 0, 2), light)
        banks.append(image)
    return back, far, *banks


def layers():
    parts = ["sky", "far", "middle", "near"]
    return {f"{room.__name__}-{part}": image for room in (woods, cave, peak) for part, image in zip(parts, room())}
