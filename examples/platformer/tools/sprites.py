"""The sheet of everything that moves. Cells are 32 pixels, and each thing stands on its cell's floor.

A row is one thing: four frames at rest, and four for when it is active. The fox takes two rows.
"""

import json
import math

import numpy as np
from PIL import ImageDraw

from pixels import blank, fill, flip, grown, mirrored, outlined, picture, put, rgba, shifted

HEAD = """
.d......d...  .dO....Od...  .opO..Opo...  .opOOOOOo...  .oOOOOOOOO..
ooOOOkOOOkO.  cwoOOkOOOkO.  .cwwOOwwwwwk  ..cwwwwwwww."""
BLINK = HEAD.replace("ooOOOkOOOkO.", "ooOOOOOOOOO.").replace("cwoOOkOOOkO.", "cwoOkkOOkkO.")
TORSO = "rRRRRRR .roOww. .oOOww. .oOOOc."
TAILS = [
    ".ww.... www.... wwOO... OOOOO.. oOOOO.. .oOOOOo ..ooooo",
    "ww..... www.... wwOO... .OOOO.. oOOOO.. .oOOOOo ..ooooo",
    "....... ....... ww.OO.. wwOOOO. wwOOOOO .coOOoo ...oo..",
    "....... ....... ....... ..OOOOO wwOOOOo wwwOoo. wwc....",
]
LEGS = {
    "stand": "..o..o.. ..d..dd.",
    "stride": "do....od ........",
    "land": ".do..o.. .....dd.",
    "pass": "...oo... ...dd...",
    "kick": "..o..od. .dd.....",
}


def cell(*parts, outline=True):
    """Stacks parts, each with how far right of the middle and how far above the floor it is."""
    image = blank(32, 32)
    for part, right, up in parts:
        put(image, part, 16 - part.width // 2 + right, 32 - part.height - up)
    return outlined(image) if outline else image


def fox(legs="stand", tail=0, bob=0, lean=0, head=HEAD, paws=False):
    parts = [
        (picture(TAILS[tail]), -6, 2 + max(bob, 0)),
        (picture(LEGS[legs]), 0, max(bob, 0)),
        (picture(TORSO), 0, 2 + max(bob, 0)),
        (picture(head), 1 + lean, 6 + bob),
    ]
    return cell(*parts, *[(picture("OOd"), 4, 4)] * paws)


def fox_rows():
    idle = [fox(), fox(tail=1), fox(tail=1, bob=-1), fox(head=BLINK)]
    run = [fox("stride", 2, 1, 1), fox("land", 2, 0, 1), fox("pass", 3, 0, 1), fox("kick", 3, 1, 1)]
    air = [fox("kick", 3, 1), fox("stride", 0, 1)]
    push = [fox(legs, 2, -1, 0, BLINK, paws=True) for legs in ("kick", "pass")]
    return [idle + run, air + push + [fox("stride", 1, 1, -1, BLINK)]]


def beetle(frame):
    shell = picture("...vVVVv... .vVVwVVvvv. .VVwVVvvvv. vVVVvvvvvvu vvvvvvvvvuu uvvvvvvuuuu .uuuuuuuuu.")
    head = picture(".....S ....SS .ttts. ttwkt. ttwkt. .ttt..")
    legs = picture(["t..t...t... t...t...t..", ".t..t..t... .t..t..t...", "..t..t..t.. .t..t..t...", ".t..t..t... .t..t..t..."][frame])
    return cell((legs, -1, 0), (shell, -2, 2), (head, 5, 2 + frame % 2))


def frog(frame, leaping=False):
    body = """
    ....GG...GG.  ...GwkG.GwkG  ...GwkGGGwkG  ..gGGGGGGGGG  .gGGGGGeeeee  ggGgGGYYYYY."""
    rest = "gggGGgYYYY.. egggGgYYYg.. .eeeeeg.gg.."
    leap = "gggGGYYYYgg. eggggYYY..g. egg..g...... ee.ee....... e..e........"
    breath = " gGGGGGYYYYYY " * (frame >= 2 and not leaping)
    return cell((picture(body + " " + breath + (leap if leaping else rest)), 0, 0))


def bat(frame):
    wings = [
        "V....... VV...... vVV..... vvVV.... .vvvV... ..v.vv.. ........ ........",
        "........ ........ ..VVV... VVvvvV.. vvvvvv.. v.v.v... ........ ........",
        "........ ........ ........ ...VVV.. ..Vvvv.. .Vvvv... .Vv..... .v......",
    ][[0, 1, 2, 1][frame]]
    body = mirrored("v... vv.. vvvv vYvv vvvv .vwu ..uu")
    return cell((mirrored(wings), 0, 3), (body, 0, 2 + (frame == 2)))


def tortoise(frame):
    shell = mirrored("""
    ..GGGGGGGGG .GgggeGgggg .ggggeggggg gggggeggggg eeeeeeeeeee gggeGggggeG gggegggggeg yYYYYYYYYYY .yyyyyyyyyy
    """)
    head = picture(".WWWW. WWWkWW WWWWWW xxWWx. xx....")
    step = [0, 1, 0, -1][frame]
    leg = picture("xWW xWW xWW xxx")
    return cell((leg, -6 + step, 0), (leg, 5 - step, 0), (head, 11, 4 + frame // 2), (shell, -1, 4))


def spikes(frame):
    spike = picture("..w.. ..w.. .wSs. .wSs. .SSs. SSsst Sssst")
    glint = [(picture("w"), [-5, 0, 5][frame], 4)] if frame < 3 else []
    return cell(*[(spike, x, 0) for x in (-5, 0, 5)], *glint)


def burr(frame):
    image = blank(32, 32)
    y, x = np.mgrid[:32, :32] - np.array([23, 15.5]).reshape(2, 1, 1)
    reach = np.hypot(x, y)
    point = np.abs((np.arctan2(y, x) * 4 / math.pi - frame / 4) % 1 - 0.5) * 2
    fill(image, reach < 3.6 + 4.6 * point, "S")
    fill(image, reach < 4.8, "r")
    fill(image, np.hypot(x + 0.8, y + 0.8) < 3.4, "R")
    fill(image, np.hypot(x + 1.5, y + 2) < 1.2, "p")
    return outlined(image)


def lift(frame):
    deck = mirrored("yYWWWWWWWWWWWWW yyxxxxxzxxxxxxx yyxxxxxzxxxxxxx .rRRRRRRRRRRRRR ..rrrrrrrrrrrrr")
    jet = picture([".bBb. ..b..", "bBBBb .bBb.", ".bBb. .b.b.", "bBwBb ..B.."][frame])
    image = cell((deck, 0, 2))
    return put(put(image, jet, 5, 30), jet, 22, 30)


def crate():
    image = blank(14, 15)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 13, 14), rgba("x"), rgba("W"), 2)
    draw.rectangle((2, 2, 11, 12), outline=rgba("z"))
    draw.line((3, 11, 10, 3), rgba("W"), 2)
    draw.line((0, 14, 13, 14), rgba("x"))
    draw.point([(1, 1), (12, 1), (1, 13), (12, 13)], rgba("z"))
    return cell((image, 0, 0))


def mushroom(squash):
    cap = mirrored("....RRR ..RRwwR .RRRwwR RwwRRRR RwwRRRw rrRRRRw .rrrrrr")
    cap = cap.resize((14 + 2 * squash, 7 - squash), 0)
    return cell((mirrored("cw cw cw cw cc"), 0, 0), (cap, 0, 4 - squash))


def sign():
    board = picture("""
    WWWWWWWWWWWWWW WWzzzWzzWzzzWx WWWWWWWWWWWWWx WWzzWzzzzWzWWx WWWWWWWWWWWWWx WWzzzzWzzWWWWx xxxxxxxxxxxxxx""")
    return cell((picture("xz " * 15), 0, 0), (board, 0, 6))


def flag(frame, raised):
    pole = picture("Yy yy " + "Wx " * 22)
    if not raised:
        return cell((pole, -3, 0), (picture("Ss.. Sss. Sss. Ssst Ssst sst. st.."), 0, 4))
    cloth = blank(11, 10)
    design = picture("wwwwwwwwwww wwwwRRRwwww wwwRRRRRww. wwwRRRRRw.. wwwwRRRwww. ccccccccccc")
    for x in range(11):
        wave = round(math.sin(x * 0.6 - frame * math.pi / 2) * min(x / 4, 1.2))
        put(cloth, design.crop((x, 0, x + 1, 6)), x, 2 + wave)
    return cell((pole, -3, 0), (cloth, 3, 13))


def lever(pulled):
    arm = picture("pR..... RRr.... .rW.... ...W... ...Wx.. ....Wx. .....Wx", **({"R": "G", "r": "g", "p": "w"} if pulled else {}))
    return cell((flip(arm) if pulled else arm, 3 if pulled else -3, 3), (mirrored("..SSS .Ssst sssss ttttt"), 0, 0))


def gate():
    bar, band = "Rr.Rr.R", "YYYYYYY yzyyyzy"
    return cell((mirrored(" ".join([bar] * 5 + [band] + [bar] * 14 + [band] + [bar] * 8)), 0, 0))


def flame(frame):
    tips = ["...b.... ...bb... ..bBb..b", "....b... ...bb... b.bBBb..", ".....b.. ....bb.. ..bbBb..", "..b..... ...bb..b ..bBBb.."]
    return picture(tips[frame] + " .bBBBBb. bBBwwBBb bBwwwwBb bBkwwkBb nbBwwBbn .nbBBbn. ..nnnn..")


def lantern(frame, lit):
    light = {"B": "Bw"[frame % 2], "b": "bB"[frame // 2]} if lit else {"B": "k", "b": "k"}
    return cell((mirrored("""
    ......S .....SS ...SSSs S.SSsss sSsssss .tttttt ...Ssss ...SbBB ...SbBB ...SbbB ...ssss ..SSSSS ..ttttt
    .....Ss .....Ss .....Ss .....Ss ...SSSS ..sssss ..ttttt""", **light), 0, 0))


def beacon(frame, lit):
    bowl = mirrored("""
    YY.......... yYYYYYYYYYYY .yyyyyyyyyyy ..rRRRRRRRRR ...rRRRYRRRY ....rrRRRRRR ......rrrrrr
    .........yYY .........rRR .........rRR ......SSSSSS ....SSSsssss ....tttttttt""")
    image = cell((bowl, 0, 0))
    if lit:
        fire = flame(frame).crop((0, 0, 8, 6)).resize((16, 18), 0)
        put(image, fire, 8, 1)
    return image


def door(frame):
    image = blank(32, 32)
    y, x = np.mgrid[:32, :32]
    for radius, color in [(11, "u"), (9, "v"), (6.5, "V"), (3.5, "w")]:
        ripple = np.sin(y * 0.5 + frame * math.pi / 2) * 0.9
        fill(image, (np.abs(x - 15.5) < radius + ripple) & (y > 6), color)
    frame_ = mirrored(" ".join(
        ["ttt............ .tttttttttttttt ..RRRRRRRRRRRRR ..rrrrrrrrrrrrr ....RRr.......Y ....RRr.......y"]
        + [".RRRRRRRRRRRRRR .rrrrrrrrrrrrrr"] + ["....RRr........"] * 20 + ["...ttttt......."] * 3
    ))  # fmt: skip
    return put(image, cell((frame_, 0, 0)), 0, 0)


def glow():
    y, x = np.mgrid[:32, :32] - 15.5
    image = blank(32, 32)
    for radius in range(16, 1, -1):
        fill(image, np.hypot(x, y) < radius, f"#ffffff{int(255 * (1 - (radius - 1) / 16) ** 2):02x}")
    return image


def coin(frame):
    faces = [
        "..YYYY.. .YwYYYy. YwYyyYYy YYy..YYy YYy..YYy YYYYYYYy .YYYYyy. ..yyyy..",
        "..YY.. .wYYy. .wyYy. .Yy.y. .Yy.y. .YYYy. .YYyy. ..yy..",
        "wY wY wY Yy Yy Yy Yy yy",
    ]
    face = flip(picture(faces[1])) if frame == 3 else picture(faces[frame])
    return outlined(put(blank(16, 16), face, 8 - face.width // 2, 4), "z")


def sheet():
    def row(rest, active=None):
        return [draw(frame) for draw in (rest, active or rest) for frame in range(4)]

    rows = fox_rows() + [
        row(beetle),
        row(frog, lambda frame: frog(frame, leaping=True)),
        row(bat),
        row(tortoise),
        row(spikes),
        row(burr),
        row(lift),
        row(lambda _: crate()),
        row(lambda frame: mushroom(frame // 3)),
        row(lambda _: sign()),
        row(lambda frame: flag(frame, False), lambda frame: flag(frame, True)),
        row(lambda _: lever(False), lambda _: lever(True)),
        row(lambda _: gate()),
        row(lambda frame: cell((flame(frame), 0, [0, 1, 2, 1][frame]), outline=False)),
        row(lambda frame: lantern(frame, False), lambda frame: lantern(frame, True)),
        row(lambda frame: beacon(frame, False), lambda frame: beacon(frame, True)),
        row(door),
    ]
    image = blank(8 * 32, len(rows) * 32)
    for y, cells in enumerate(rows):
        for x, one in enumerate(cells):
            image.paste(one, (x * 32, y * 32))
    return image


def tags():
    """Each animation's name, with its cells and the ticks for which each shows."""

    def loop(row, first=0):
        return [(8 * row + first + frame, 9) for frame in range(4)]

    rows = "beetle frog bat tortoise spikes burr lift crate mushroom sign checkpoint lever gate flame lantern beacon door"
    row_of = {name: row for row, name in enumerate(rows.split(), 2)}
    active = "frog_leaping checkpoint_raised lever_pulled lantern_lit beacon_lit"
    return {
        "fox_idle": [(0, 40), (1, 20), (2, 20), (1, 20), (0, 50), (3, 8)],
        "fox_run": [(cell, 5) for cell in range(4, 8)],
        "fox_jump": [(8, 6)],
        "fox_fall": [(9, 6)],
        "fox_push": [(10, 12), (11, 12)],
        "fox_hurt": [(12, 6)],
        **{name: loop(row) for name, row in row_of.items()},
        **{name: loop(row_of[name.split("_")[0]], 4) for name in active.split()},
    }


def sheet_json():
    """The sheet's frames and tags, as Aseprite would export them."""
    frames, frame_tags = [], []
    for name, cells in tags().items():
        frame_tags.append({"name": name, "from": len(frames), "to": len(frames) + len(cells) - 1})
        for cell, ticks in cells:
            region = {"x": cell % 8 * 32, "y": cell // 8 * 32, "w": 32, "h": 32}
            frames.append({"frame": region, "duration": round(ticks * 1000 / 60)})
    lines = lambda items: ",\n".join(json.dumps(item) for item in items)
    return f'{{"frames": [\n{lines(frames)}\n], "meta": {{"image": "sprites.png", "frameTags": [\n{lines(frame_tags)}\n]}}}}\n'


def logo():
    letters = {
        "F": "wwwwww wwwwww ww.... ww.... wwwww. wwwww. ww.... ww.... ww.... ww....",
        "o": ". . . .wwww. wwwwww ww..ww ww..ww ww..ww wwwwww .wwww.",
        "x": ". . . ww..ww ww..ww .wwww. ..ww.. .wwww. ww..ww ww..ww",
        "f": "..www .wwww .ww.. wwwww wwwww .ww.. .ww.. .ww.. .ww.. .ww..",
        "i": ". . . ww ww ww ww ww ww ww",
        "r": ". . . ww.ww wwwww www.. ww... ww... ww... ww...",
        "e": ". . . .wwww. wwwwww ww..ww wwwwww ww.... wwwwww .wwww.",
    }
    small, x = blank(46, 14), 2
    for letter in "Foxfire":
        put(small, picture(letters[letter]), x, 2)
        x += picture(letters[letter]).width + (letter != "F")
    shape = np.kron(np.array(small)[..., 3] > 0, np.ones((4, 4), bool))
    shape = grown(grown(~grown(grown(~shape))))
    image, (y, _) = blank(184, 56), np.mgrid[:56, :184]
    rim = grown(grown(shape))
    fill(image, rim | shifted(rim, 0, 2), "k")
    for top, color in [(0, "Y"), (24, "y"), (33, "O"), (42, "o")]:
        fill(image, shape & (y >= top), color)
    fill(image, shape & ~shifted(shape, 0, 1), "w")
    return put(image, outlined(put(blank(10, 12), flame(0), 1, 1)).resize((15, 18), 0), 109, 0)
