"""Synthesises the effects, and a tune for each room."""

import subprocess

import numpy as np

RATE = 22050


def times(seconds):
    return np.arange(int(seconds * RATE)) / RATE


def hertz(note):
    return 440 * 2 ** ((note - 69) / 12)


def shaped(wave, attack=0.003, release=0.02):
    t = np.arange(len(wave)) / RATE
    return wave * np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)


def pluck(note, seconds):
    """A string, whose higher partials die first."""
    t = times(seconds + 0.5)
    partials = [n for n in range(1, 9) if n * hertz(note) < RATE / 2]
    return shaped(sum(np.sin(2 * np.pi * n * hertz(note) * t) * np.exp(-t * (2.5 + 2.2 * n)) / n for n in partials)) * 0.6


def bell(note, seconds):
    t = times(seconds + 0.9)
    phase = 2 * np.pi * hertz(note) * t
    return shaped(np.sin(phase + 1.2 * np.exp(-t * 7) * np.sin(phase * 3)) * np.exp(-t * 4))


def flute(note, seconds):
    t = times(seconds)
    phase = 2 * np.pi * hertz(note) * t + np.minimum(t * 2, 1) * 0.6 * np.sin(2 * np.pi * 5.2 * t)
    return shaped(np.sin(phase) + 0.22 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase), 0.03, 0.08) * np.exp(-t * 0.7)


def glide(start, end, seconds, edge=0.25):
    t = times(seconds)
    phase = 2 * np.pi * np.cumsum(start * (end / start) ** (t / seconds)) / RATE
    return shaped((np.sin(phase) + edge * np.sin(3 * phase)) * (1 - t / seconds))


def noise(seconds, smooth):
    t = times(seconds)
    wave = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(t)), np.ones(smooth) / smooth**0.5, "same")
    return shaped(wave * (1 - t / seconds) ** 2)


def mix(*parts):
    """Adds up pairs of a time and a sound."""
    out = np.zeros(max(int(at * RATE) + len(wave) for at, wave in parts))
    for at, wave in parts:
        out[int(at * RATE) :][: len(wave)] += wave
    return out


def arpeggio(notes, gap, voice=bell):
    return mix(*[(index * gap, voice(note, 0)) for index, note in enumerate(notes)])


def tune(tempo, key, lead, melody, chords, drums):
    """A loop. `melody` has a word for each half beat: semitones above the key, `-` to hold, or `.` to rest."""
    step, words, parts = 30 / tempo, melody.replace("|", " ").split(), []
    assert len(words) == 8 * len(chords)
    for index, word in enumerate(words):
        at, beat, (root, third) = index * step, index % 8, chords[index // 8]
        if word not in ("-", "."):
            held = next(n for n, later in enumerate([*words[index + 1 :], "."], 1) if later != "-")
            parts.append((at, lead(key + int(word), held * step) * 0.42))
        broken = [0, 7, 12, 12 + third, 7, 12, 12 + third, 12][beat]
        parts.append((at, pluck(key - 24 + root + broken, step) * (0.3 if beat % 2 else 0.38)))
        if beat in (0, 4):
            parts.append((at, flute(key - 36 + root % 12, step * 3) * 0.3))
            parts.append((at, glide(130, 45, 0.14, 0) * 0.5 * drums))
        parts.append((at, noise(0.07 if beat % 4 == 2 else 0.025, 1) * 0.09 * drums))
    dry = mix(*parts)
    wet = mix((0, dry), (3 * step, dry * 0.24), (6 * step, dry * 0.08))
    # What rings on past the end goes under the start, so that the loop has no seam.
    length = int(len(words) * step * RATE)
    wet[: len(wet) - length] += wet[length:]
    return wet[:length]


def everything():
    one, two, three, four, five, six = (0, 4), (2, 3), (4, 3), (5, 4), (7, 4), (-3, 3)
    home, sixth, seventh, fourth = (0, 3), (-4, 4), (-2, 4), (5, 3)
    music = {
        "woods": tune(124, 72, flute, """
            4 - 7 - 9 7 4 2 | 0 - - 2 4 - . . | 9 - 12 - 9 7 9 12 | 7 - - - . . 4 7 |
            9 - 7 4 7 - 4 2 | 4 - 2 0 -3 - . 0 | 2 - 4 7 2 - -3 2 | 0 - - - . . . . |
            12 - - 9 12 - 14 12 | 14 - 12 9 7 - . . | 7 - 9 7 4 - 7 9 | 9 - - - . . 7 9 |
            12 - 9 - 7 9 12 - | 7 - 4 - 2 4 7 - | 2 - - 4 2 - -3 - | 2 - - - . . 0 2""",
            [one, six, four, five, six, four, five, one, four, five, three, six, four, one, two, five], 1),
        "cave": tune(88, 69, bell, """
            7 - . 3 5 - 7 - | 12 - - - 7 - . . | 10 - . 7 5 - 2 - | 3 - - - 0 - . . |
            5 - . 8 12 - 8 - | 7 - - - 3 - . . | 2 - 5 - 10 - 5 2 | 0 - - - . . . . |
            15 - . 12 8 - 12 - | 14 - - - 10 - . . | 12 - 8 - 5 - 8 - | 7 - - - . . 2 3""",
            [home, sixth, seventh, home, fourth, sixth, seventh, home, sixth, seventh, fourth, home], 0.35),
        "peak": tune(112, 74, flute, """
            0 - - 3 7 - 5 3 | 3 - - - 0 - . . | 5 - - 7 10 - 7 5 | 7 - - - - - . . |
            12 - - 10 7 - 10 12 | 15 - 12 - 8 - . . | 10 - 7 5 2 - 5 2 | 0 - - - - - . . |
            8 - 12 - 15 - 12 - | 14 - - 10 5 - . . | 12 - 8 - 5 - 8 12 | 12 - - - 7 - . . |
            8 - - 7 3 - 7 8 | 10 - - 5 2 - 5 10 | 12 - - - 7 - 3 - | 2 - - - -2 - . .""",
            [home, sixth, seventh, home, home, sixth, seventh, home, sixth, seventh, fourth, home, sixth, seventh, home, seventh], 0.8),
    }  # fmt: skip
    # Each effect, and how loud its peak is.
    effects = {
        "jump": (glide(280, 640, 0.13), 0.3),
        "land": (mix((0, noise(0.06, 14)), (0, glide(120, 60, 0.06))), 0.22),
        "coin": (arpeggio([88, 93], 0.06)[: RATE // 2], 0.28),
        "bounce": (glide(150, 720, 0.26, 0.4), 0.4),
        "squash": (mix((0, noise(0.12, 5)), (0, glide(520, 110, 0.14))), 0.45),
        "hurt": (mix((0, noise(0.2, 3)), (0, glide(700, 90, 0.5, 0.5))), 0.5),
        "chime": (arpeggio([72, 76, 79, 84], 0.07), 0.4),
        "open": (mix((0, noise(0.04, 2)), (0.05, noise(0.8, 50)), (0.05, glide(70, 95, 0.8, 0.6))), 0.5),
        "leave": (arpeggio([67, 72, 74, 79, 84, 86], 0.05, pluck), 0.45),
        "win": (arpeggio([62, 66, 69, 74, 69, 74, 78, 81, 86], 0.13), 0.55),
    }
    sounds = {name: (wave, 0.45) for name, wave in music.items()}
    sounds.update({name: (shaped(wave), peak) for name, (wave, peak) in effects.items()})
    return {name: wave / np.abs(wave).max() * peak for name, (wave, peak) in sounds.items()}


def save(samples, path):
    raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
    command = ["oggenc", "--quiet", *raw, "--quality=0", "--serial=1", f"--output={path}", "-"]
    subprocess.run(command, input=(samples * 32767).astype("<i2").tobytes(), check=True)
