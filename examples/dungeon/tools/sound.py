"""The sounds and the tunes, as samples from -1 to 1."""

import numpy as np

RATE = 22050
MINOR = [0, 2, 3, 5, 7, 8, 10]
WAVES = {
    "sine": lambda turns: np.sin(2 * np.pi * turns),
    "reed": lambda turns: sum(np.sin(2 * np.pi * n * turns) / n for n in (1, 3, 5)),
    "harp": lambda turns: sum(np.sin(2 * np.pi * n * turns) / n**1.5 for n in (1, 2, 3, 4)),
}


def shaped(samples, decay):
    time = np.linspace(0, 1, len(samples))
    return samples * np.minimum(1, np.arange(len(samples)) / 60) * (1 - time) ** decay


def tone(start, end, seconds, wave="reed", decay=1.5):
    pitch = np.geomspace(start, end, int(seconds * RATE))
    return shaped(WAVES[wave](np.cumsum(pitch) / RATE), decay)


def hiss(seconds, dullness, decay=2):
    noise = np.random.default_rng(dullness).uniform(-1, 1, int(seconds * RATE))
    return shaped(np.convolve(noise, np.ones(dullness) / dullness**0.5, "same"), decay)


def mix(*parts, gap=0.0):
    """Each part starts `gap` seconds after the one before."""
    starts = [int(index * gap * RATE) for index in range(len(parts))]
    total = np.zeros(max(start + len(part) for start, part in zip(starts, parts)))
    for start, part in zip(starts, parts):
        total[start : start + len(part)] += part
    return total


def note(root, degree, seconds, wave):
    pitch = root * 2 ** (degree // 7 + MINOR[degree % 7] / 12)
    return tone(pitch, pitch, seconds, wave)


def run(root, degrees, gap, seconds=0.3):
    return mix(*(note(root, degree, seconds, "harp") for degree in degrees), gap=gap)


def loud(samples, peak):
    return samples * peak / abs(samples).max()


def tune(root, step, chords, melody, drums=False):
    """Eight steps to a chord. The melody has a digit of the scale for each step, or a dot."""
    total = np.zeros(int(len(melody) * step * RATE))

    def add(index, samples):
        # What rings past the end comes round to the start, so the loop has no seam.
        np.add.at(total, (int(index * step * RATE) + np.arange(len(samples))) % len(total), samples)

    for index, letter in enumerate(melody):
        chord = chords[index // 8 % len(chords)]
        add(index, 0.25 * note(root, chord + [0, 4, 7, 9, 7, 4, 2, 4][index % 8], step * 3, "harp"))
        if index % (2 if drums else 8) == 0:
            add(index, 0.5 * note(root / 2, chord, step * (2 if drums else 8), "harp"))
        if letter != ".":
            for echo, volume in [(0, 0.4), (3, 0.1)]:
                add(index + echo, volume * note(root * 2, int(letter), step * 4, "reed" if drums else "sine"))
        if drums and index % 2 == 0:
            add(index, 0.3 * hiss(0.1, 2) if index % 4 else 0.8 * tone(130, 40, 0.15, "sine"))
    return loud(total, 0.4)


def music():
    return {
        "glade": tune(220, 0.27, [0, -2, 2, -1], "4...2.4.7...5.4.2...4.6.6...3...4...2.4.7...9.7.6...4.2.1...3.1."),
        "hall": tune(165, 0.16, [0, 0, -2, -1], "0.02.4..7.64.2..5.54.2..1.36.3..0.02.4..7.89.7..9.75.7..8.63.1..", True),
        "crypt": tune(123, 0.38, [0, -2, 0, -3], "7.......5...4.......2...1.......7...8...9.......4.......3...1..."),
        "throne": tune(147, 0.125, [0, 1, -2, -3], "7.7.47.98.8.58.55.7.9.754.6.8.647.7.47.98.8.58.89.7.5.798.6.4.1.", True),
    }


def effects():
    sounds = {
        "swing": (0.25, hiss(0.13, 4, 1) * np.linspace(0.2, 1, int(0.13 * RATE))),
        "cut": (0.45, mix(hiss(0.08, 2), tone(420, 110, 0.11))),
        "wound": (0.55, mix(hiss(0.15, 6), tone(300, 70, 0.28))),
        "puff": (0.35, mix(hiss(0.28, 14), tone(160, 520, 0.16, "sine"))),
        "shatter": (0.4, mix(hiss(0.1, 2), tone(900, 700, 0.06), hiss(0.16, 3), gap=0.04)),
        "notice": (0.15, tone(500, 950, 0.09)),
        "stir": (0.3, mix(tone(110, 330, 0.9), tone(113, 345, 0.9))),
        "cast": (0.25, tone(900, 260, 0.22, "harp")),
        "gem": (0.25, run(1047, [0, 4], 0.06, 0.18)),
        "heal": (0.35, run(440, [2, 4, 6, 9], 0.07)),
        "kindle": (0.45, mix(hiss(0.6, 12), run(330, [0, 4, 7], 0.08, 0.5))),
        "rumble": (0.55, mix(hiss(0.9, 70, 1), 0.5 * tone(55, 45, 0.9))),
        "beam": (0.4, mix(tone(180, 140, 0.2, decay=0.5), hiss(0.2, 5))),
        "roar": (0.6, mix(tone(120, 45, 0.9), tone(127, 50, 0.9), hiss(0.9, 25))),
        "stairs": (0.3, mix(*(hiss(0.07, dullness) for dullness in (12, 18, 26, 36)), gap=0.11)),
        "step": (0.15, tone(660, 660, 0.04, "harp")),
        "accept": (0.2, run(660, [0, 4], 0.04, 0.09)),
        "win": (0.5, run(330, [2, 4, 6, 9, 6, 9, 11, 13, 16], 0.13, 0.8)),
        "lose": (0.5, run(220, [7, 5, 4, 1, 0], 0.22, 0.7)),
    }
    return {name: loud(samples, peak) for name, (peak, samples) in sounds.items()}
