//! Aseprite's blend modes, on colours with straight alpha.
//!
//! The formulas are those of the W3C's "Compositing and Blending", and three more.

pub(super) type Rgba = [u8; 4];

/// Red, green and blue, from 0 to 1.
type Rgb = [f32; 3];

/// How the colour under a layer, which is given first, mixes with the layer's own.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    EachChannel(fn(f32, f32) -> f32),
    Whole(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    pub(super) fn numbered(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::EachChannel(|under, over| under * over),
            2 => Self::EachChannel(screen),
            3 => Self::EachChannel(|under, over| hard_light(over, under)),
            4 => Self::EachChannel(f32::min),
            5 => Self::EachChannel(f32::max),
            6 => Self::EachChannel(|under, over| divide(under, 1.0 - over)),
            7 => Self::EachChannel(|under, over| 1.0 - divide(1.0 - under, over)),
            8 => Self::EachChannel(hard_light),
            9 => Self::EachChannel(soft_light),
            10 => Self::EachChannel(|under, over| (under - over).abs()),
            11 => Self::EachChannel(|under, over| under + over - 2.0 * under * over),
            12 => Self::Whole(|under, over| lit(saturated(over, under), under)),
            13 => Self::Whole(|under, over| lit(saturated(under, over), under)),
            14 => Self::Whole(|under, over| lit(over, under)),
            15 => Self::Whole(lit),
            16 => Self::EachChannel(|under, over| under + over),
            17 => Self::EachChannel(|under, over| under - over),
            18 => Self::EachChannel(divide),
            _ => return None,
        })
    }

    pub(super) fn blend(self, under: Rgba, over: Rgba, opacity: u8) -> Rgba {
        let plain = cover(under, over, opacity);
        let rgb = |[red, green, blue, _]: Rgba| [red, green, blue].map(|n| f32::from(n) / 255.0);
        let mixed = match self {
            _ if under[3] == 0 => return plain,
            Self::Normal => return plain,
            Self::EachChannel(mix) => [0, 1, 2].map(|n| mix(rgb(under)[n], rgb(over)[n])),
            Self::Whole(mix) => mix(rgb(under), rgb(over)),
        };
        let [red, green, blue] = mixed.map(|level| (level * 255.0 + 0.5) as u8);
        let mixed = cover(under, [red, green, blue, over[3]], opacity);
        // The mode counts only as far as there is something under the layer to mix with.
        let overlap = multiply(multiply(over[3].into(), opacity), under[3]) as u8;
        towards(towards(plain, mixed, under[3]), mixed, overlap)
    }
}

/// `value * share / 255`, rounded as Aseprite rounds it.
pub(super) fn multiply(value: i32, share: u8) -> i32 {
    let product = value * i32::from(share) + 128;
    ((product >> 8) + product) >> 8
}

fn cover(under: Rgba, over: Rgba, opacity: u8) -> Rgba {
    let own = multiply(over[3].into(), opacity);
    if own == 0 {
        return under;
    }
    let alpha = own + i32::from(under[3]) - multiply(own, under[3]);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let [under, over] = [under[channel], over[channel]].map(i32::from);
        (under + (over - under) * own / alpha) as u8
    });
    [red, green, blue, alpha as u8]
}

fn towards(from: Rgba, to: Rgba, share: u8) -> Rgba {
    [0, 1, 2, 3].map(|channel| {
        let [from, to] = [from[channel], to[channel]].map(i32::from);
        (from + multiply(to - from, share)) as u8
    })
}

fn screen(under: f32, over: f32) -> f32 {
    under + over - under * over
}

fn divide(under: f32, over: f32) -> f32 {
    if under <= 0.0 {
        0.0
    } else {
        (under / over).min(1.0)
    }
}

fn hard_light(under: f32, over: f32) -> f32 {
    if over <= 0.5 {
        under * 2.0 * over
    } else {
        screen(under, 2.0 * over - 1.0)
    }
}

fn soft_light(under: f32, over: f32) -> f32 {
    if over <= 0.5 {
        return under - (1.0 - 2.0 * over) * under * (1.0 - under);
    }
    let lifted = if under <= 0.25 {
        ((16.0 * under - 12.0) * under + 4.0) * under
    } else {
        under.sqrt()
    };
    under + (2.0 * over - 1.0) * (lifted - under)
}

fn luminosity([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn least_and_most([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `color` with the luminosity of `like`, made greyer if it would leave the range.
fn lit(color: Rgb, like: Rgb) -> Rgb {
    let wanted = luminosity(like);
    let shifted = color.map(|level| level + wanted - luminosity(color));
    let scale = match least_and_most(shifted) {
        (least, _) if least < 0.0 => wanted / (wanted - least),
        (_, most) if most > 1.0 && most > wanted => (1.0 - wanted) / (most - wanted),
        _ => 1.0,
    };
    shifted.map(|level| wanted + (level - wanted) * scale)
}

/// `color` with the saturation of `like`.
fn saturated(color: Rgb, like: Rgb) -> Rgb {
    let ((least, most), (low, high)) = (least_and_most(color), least_and_most(like));
    color.map(|level| divide(level - least, most - least) * (high - low))
}
