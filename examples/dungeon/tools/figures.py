"""All that moves. Each sheet is a table from a tag to the milliseconds of a frame and its frames."""

import numpy as np
from paint import ball, box, canvas, flame, inked, over, shadow, stain, text
from PIL import Image

HEADS = {
    "down": "....rRRr.... ..rRRPPRRr.. .rRRRRRRRRr. .rRnnnnnnRr. .rnfnffnfnr. .rffkffkffr. .qrfkffkfrq. ..qFffffFq..",
    "up": "....rRRr.... ..rRRPPRRr.. .rRRPRRRRRr. .rRRRRRRRRr. .rRRRRRRRRr. .rrRRRRRRrr. .qrrRRRRrrq. ..qqrRRrqq..",
    "side": "...rRRRr.... .rRRRPPRRr.. rRRRRRRRRRr. rrRRRRnnnnn. .rRRRnnfnff. .rrRRnffkff. .qrrRrffkff. ..qqrrFfff..",
}
CHESTS = {
    "down": "..rRyeeyRr.. .rRreeeeRrr. .fqnnyynnqf. ..qEeeeeEq..",
    "up": "..rRRrrRR5.. .rRRRRRR5Rr. .frRRRRyRrf. ..qrrrrrrq..",
    "side": "..rRRRye.... .rRRRreee... .rRrfnnyn... qrrqEeeeE...",
}
LEGS = ["...nn..nn... ...mm..mm...", "...nn..mm... ...mm.......", "...mm..nn... .......mm..."]
STRIDES = ["....nnnn.... ....mmmmm...", "..mnn..nn... ..m.....mm..", ".....nn..... .....mmm...."]


def stood(picture, lift=0, width=None, side=48):
    """A frame whose middle is the middle of the figure's body, on the ground."""
    frame, ground = canvas(side, side), side // 2 + (4 if side == 48 else 7)
    width = picture.width if width is None else width
    if width:
        over(frame, shadow(width, width // 3 + 2), (side - width) // 2, ground - width // 6 - 2)
    return over(frame, picture, (side - picture.width) // 2, ground - picture.height - lift)


def hero(**swaps):
    def pose(side, legs, bob):
        image = over(canvas(12, 15), text((STRIDES if side == "side" else LEGS)[legs]), 0, 13)
        over(image, text(CHESTS[side], **swaps), 0, 9)
        return inked(over(image, text(HEADS[side], **swaps), 0, 1 + bob))

    tags = {}
    for side in HEADS:
        tags[f"stand_{side}"] = 500, [stood(pose(side, 0, bob)) for bob in (0, 1)]
        tags[f"walk_{side}"] = 110, [stood(pose(side, legs, 0), int(legs > 0)) for legs in (1, 0, 2, 0)]
    tags["fallen"] = 500, [stood(pose("down", 0, 1).transpose(Image.Transpose.ROTATE_90), -2)]
    return tags


def slash():
    y, x = np.mgrid[:64, :64] - 31.5
    radius, angle = np.hypot(x, y), np.degrees(np.arctan2(y, x))
    frames = []
    for tail, head in [(-75, -15), (-75, 45), (-45, 75), (20, 75), (55, 75)]:
        along, frame = (angle - tail) / (head - tail), canvas(64, 64)
        for ink, depth in [("#58a8e880", 13), ("C", 8), ("w", 4)]:
            stain(frame, (along > 0) & (along < 1) & (radius < 26) & (radius > 26 - depth * along), ink)
        across = radius * abs(np.radians(angle - head))
        stain(frame, (across < 1.2) & (radius > 8) & (radius < 25), "w")
        frames.append(stain(frame, (across < 3) & (radius > 7) & (radius < 9), "y"))
    return {"swing": (33, frames)}


def slime(width, height):
    image = ball(width, height + 3, "stTTC").crop((0, 0, width, height))
    for x in (width // 2 - 2, width // 2 + 2):
        box(image, x, height // 2, 1, 2, "k")
    return inked(image)


def skeleton(step):
    skull = text("..eww .ewww .ewww .ekkw .ekRw .Eeww ..Ewk ..Eew", True)
    ribs = text("..EEe .e.ww e.Eke w..ww ...Ee", True)
    legs = text(["...e..e... ...e..e... ..ww..ww..", "...e..e... ...e..ww.. ..ww......", "...e..e... ..ww..e... ......ww.."][step])
    image = over(over(over(canvas(14, 17), legs, 2, 14), ribs, 2, 9), skull, 2, 1 + step % 2)
    return inked(over(image, text(".5. .5. .4. .5. .4. .4. ooo .n."), 11, 5 + step % 2))


def shade(phase, casts):
    image = text(".....v ....vV ...vVV ..vVVv ..vVkk .vVkMk .vVkkk .uvVkk uvvvVV uvuvvv .uuvvv ..uvuv ..uvuv " + ["..u.uv .....u", "...uuu ...u.."][phase % 2], True)
    if casts:
        over(image, ball(4 + phase % 2 * 2, 4 + phase % 2 * 2, "MMw"), 4 - phase % 2, 8 - phase % 2)
    return inked(image)


def bat(phase):
    wings = ["V....... vV...v.. vvV..vvv uvvVvvRv .uvvvvvv ..u.uvwv ......uu", "........ .....v.. ..VVVvvv .VvvvvRv Vvvuvvvv vu.u.vwv u.....uu", "........ .....v.. .....vvv ...VvvRv ..Vvvvvv .Vvvuvwv .vu...uu"]
    return inked(text(wings[phase], True))


def elder(step, bob):
    head = text("....b .bccd bcddd .cFff .wwkf .Ffff .ewwF .ewww ..eww", True)
    robe = text(".bcew bccew bcdce fcdcc .bcdy .bcdc bbccc", True)
    image = over(over(canvas(16, 18), robe, 3, 10), head, 3, 2 + bob)
    box(image, 5 + step * 4, 17, 2, 1, "m")
    return inked(over(box(image, 14, 3, 1, 15 - step, "O"), text(".D. DYD .D."), 13, 0))


def king(phase, raised, eyes):
    image = canvas(44, 48)
    if eyes == "Y":
        over(image, flame(20, 18, phase), 12, 0)
    cloak = text(
        "..........qqrrrr .......qqqrrrrrr .....qqrrrrqq111 ....qrrrrrq11111 ...qrrRrrq111111 ...qrrRrrq111111 ..qrrRrrq1111111 ..qrrRrrq1111111"
        " ..qrRrrrq1111211 .qrrRrrqq1111211 .qrrRrrq11112211 .qrRrrrq11112111 .qrRrrrq11122111 qrrRrrqq11122111 qrrrrrq111121111"
        " qyrrryq11.121111 .yyyyy.1...11.11 " + ["..y.y.......1..1", ".y...y.....1..1."][phase % 2], True)  # fmt: skip
    over(image, cloak, 6, 29)
    over(image, text("2334444 2345544 2344x44 123xXyY 1234xXy .1234xX .12334x ..12333 ..nnnyy", True), 15, 28)
    for x in (5, 28):
        over(image, inked(ball(9, 7, "2345")), x, 24)
        over(image, inked(text(".w .e eE")), x + 3, 20)
    skull = "y...y..Y y..yy..y yy.yyyyy yyyyRyyC oOOOOOOO .Eeewwww .Eewwwww .EkkkkwW .EkZZkww .EekkeWk ..EeewWk ...Ewkwk ...Ewkwk ....EEee"
    over(image, inked(text(skull, True, Z=eyes, W="w")), 13, 12 + phase // 2)
    for x in (0, 36):
        if raised:
            over(image, flame(8, 13, phase), x, 8)
        over(image, inked(ball(6, 6, "Eew")), x, 19 if raised else 34 + phase // 2)
    return stood(inked(image), 1 + phase // 2, 32, 112)


def king_sheet():
    return {
        "sleep": (700, [king(phase, False, "q") for phase in (0, 2)]),
        "stalk": (130, [king(phase, False, "Y") for phase in range(4)]),
        "cast": (80, [king(phase, True, "Y") for phase in range(4)]),
    }


GEM = "..CCC.. .CwCTT. CwCTTTt .TTTtt. ..Ttt.. ...t..."
HEART = ".RR.RR. RPRRRRr RPRRRRr .RRRRr. ..RRr.. ...r..."
POTION = "..OO.. ..55.. .5RR5. 5PRRR5 5RRRr5 5Rrrr5 .5555."
SWORD = "........ww .......wT5 ......wT5. .....wT5.. .y..wT5... .yywT5.... ..yy5..... ..nyy..... .on.yy.... yn........"
CHARM = ".yy...yy. y..y.y..y ....y.... ..nnnnn.. .noOooon. .nnnnnnn. ..DDddc.. ..Ddddc.. ...ddc... ....c...."
BOWL = "455555 344444 .23333 ..1222 ....23 ....23 ..2334 .12222"


def burning(base, width, height, sink, shade_width=None):
    base, frames = inked(base), []
    for phase in range(4):
        image = over(canvas(16, base.height + height - sink), base, (16 - base.width) // 2, height - sink)
        frames.append(stood(over(image, flame(width, height, phase), 8 - width // 2, 0), 0, shade_width))
    return 110, frames


def gate(raised):
    bars = canvas(32, 28)
    for y in (5, 17):
        box(box(bars, 0, y, 32, 3, "1"), 0, y, 32, 2, "3")
    for x in range(2, 32, 5):
        box(box(box(bars, x, 0, 3, 27, "1"), x, 0, 2, 27, "4"), x, 0, 1, 28, "5")
    return stood(over(canvas(32, 28), bars, 0, -raised), 0, 0)


def rune(phase):
    y, x = np.mgrid[:48, :48] - 23.5
    radius, angle = np.hypot(x, y * 1.5), np.arctan2(y * 1.5, x)
    frame = stain(canvas(48, 48), radius < 11, "#6440a060")
    stain(frame, abs(radius - 11) < 0.8, "V")
    return stain(frame, (abs(radius - 7) < 1) & (np.sin(angle * 5 + phase * np.pi / 2) > 0), "M")


def things():
    bobbing = lambda rows: (160, [stood(inked(text(rows)), lift, 7) for lift in (1, 2, 3, 2)])
    still = lambda picture: (100, [stood(inked(picture))])
    pot = over(over(canvas(12, 13), ball(12, 11, "nooOO"), 0, 2), text(".OOO Ommm .oOO", True), 2, 0)
    chest = text(".yOOOOO yyoOOOO yyooooo nnmmmmy yyooony yynnnnk yynnnny yyooooo OOnnnnn", True)
    return {
        "slime": (130, [stood(slime(w, h), lift, 14) for w, h, lift in [(14, 9, 0), (12, 11, 1), (11, 12, 3), (13, 10, 0), (16, 8, 0)]]),
        "bat": (80, [stood(bat(phase), 6 + phase, 9) for phase in (0, 1, 2, 1)]),
        "skeleton": (140, [stood(skeleton(step), 0, 12) for step in (0, 1, 0, 2)]),
        "shade": (180, [stood(shade(phase, False), 2 + phase // 2, 10) for phase in range(4)]),
        "shade_casts": (70, [stood(shade(phase, True), 4, 10) for phase in range(2)]),
        "bolt": (70, [stood(inked(ball(side, side, "VMMw"), "v"), 4 - side // 2 + 1, 5) for side in (6, 4)]),
        "elder": (600, [stood(elder(0, bob), 0, 13) for bob in (0, 1)]),
        "elder_walks": (170, [stood(elder(step, step), step, 13) for step in (0, 1)]),
        "gem": bobbing(GEM),
        "heart": bobbing(HEART),
        "potion": bobbing(POTION),
        "pot": still(box(pot, 1, 7, 10, 1, "y")),
        "chest": still(chest),
        "brazier": still(text(BOWL, True)),
        "brazier_lit": burning(text(BOWL, True), 12, 14, 3),
        "torch": burning(text("yy On On On On On nm"), 8, 10, 2, 7),
        "sconce": burning(text("4554 .33. .on. .33."), 8, 10, 2, 0),
        "campfire": burning(text(".4.onno 45nOoom 34.45.4 ...34.3", True), 12, 16, 4),
        "ember": burning(text("yYYYYY oyyyyy ..oOOy ...345 ...345 ..3455 .oyyyy", True), 14, 17, 3),
        "gate": (100, [gate(0)]),
        "gate_opens": (60, [gate(raised) for raised in range(0, 26, 3)]),
        "rune": (90, [rune(phase) for phase in range(4)]),
    }


def sheets():
    friend = hero(q="s", r="t", R="T", P="C", n="O")
    return {"hero": hero(), "friend": friend, "slash": slash(), "things": things(), "king": king_sheet()}


LETTERS = {
    "E": "##### ##... ##... ####. ##... ##... #####",
    "M": "##...## ###.### ####### ##.#.## ##...## ##...## ##...##",
    "B": "#####. ##..## ##..## #####. ##..## ##..## #####.",
    "R": "#####. ##..## ##..## #####. ##.##. ##..## ##..##",
    "K": "##..## ##.##. ####.. ###... ####.. ##.##. ##..##",
    "P": "#####. ##..## ##..## #####. ##.... ##.... ##....",
}


def logo():
    word, x = canvas(60, 7), 0
    for letter in "EMBERKEEP":
        glyph = text(LETTERS[letter], **{"#": "w"})
        over(word, glyph, x, 0)
        x += glyph.width + 1
    solid = np.array(word.crop((0, 0, x - 1, 7)).resize((4 * x - 4, 28), Image.Resampling.NEAREST))[..., 3] > 0
    word = canvas(*solid.shape[::-1])
    for top, ink in [(0, "Y"), (4, "y"), (15, "X"), (24, "x")]:
        stain(word, solid & (np.arange(28)[:, None] >= top), ink)
    word = inked(inked(word, "q"))
    fire = inked(flame(13, 17, 1)).resize((30, 38), Image.Resampling.NEAREST)
    return over(over(canvas(word.width, 74), fire, word.width // 2 - 15, 0), word, 0, 42)


def pictures():
    icons = {"gem": text(GEM), "heart": text(HEART), "hollow": text(HEART, R="2", r="1", P="3"), "potion": text(POTION)}
    icons |= {"sword": text(SWORD, w="5", T="4", y="O", **{"5": "3"}), "blade": text(SWORD), "charm": text(CHARM)}
    icons["torch"] = over(over(canvas(6, 12), text("yy On On On nm"), 2, 7), flame(6, 8, 0))
    return {"logo": logo(), **{f"icon-{name}": inked(icon) for name, icon in icons.items()}}
