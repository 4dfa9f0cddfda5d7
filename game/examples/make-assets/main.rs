//! Paints every picture and synthesises every sound in Lantern Run.
//!
//! `cargo run --release --example make-assets -- game/assets` writes `art/` and `sound/` in the
//! given folder. Randomness is seeded and trigonometry comes from libm, so the result does not
//! depend on the platform's maths library. It needs Debian's pngquant, zopfli and vorbis-tools.

mod bosses;
mod canvas;
mod effects;
mod enemies;
mod filter;
mod logo;
mod music;
mod noise;
mod ornament;
mod palette;
mod player;
mod shape;
mod skies;
mod sounds;
mod synth;

use std::{env, error::Error, fs, path::Path, process::ExitCode};

use canvas::Canvas;

type Painter = fn(&mut Canvas);

/// Each sprite's name, logical width and height, and painter.
const SPRITES: &[(&str, i32, i32, Painter)] = &[
    ("player", 44, 44, player::flyer),
    ("flame", 16, 28, player::flame),
    ("hit_point", 14, 14, player::hit_point),
    ("shield", 64, 64, player::shield),
    ("shot_player", 24, 10, player::shot),
    ("pickup_shield", 28, 28, player::pickup_shield),
    ("pickup_spread", 28, 28, player::pickup_spread),
    ("pickup_speed", 28, 28, player::pickup_speed),
    ("pickup_bomb", 28, 28, player::pickup_bomb),
    ("pickup_life", 28, 28, player::pickup_life),
    ("icon_life", 16, 16, player::icon_life),
    ("icon_bomb", 16, 16, player::icon_bomb),
    ("fighter", 36, 36, enemies::fighter),
    ("drone", 26, 26, enemies::drone),
    ("gunship", 60, 52, enemies::gunship),
    ("spinner", 48, 48, enemies::spinner),
    ("hunter", 48, 48, enemies::hunter),
    ("missile", 24, 12, enemies::missile),
    ("carrier", 44, 52, enemies::carrier),
    ("turret", 40, 40, enemies::turret),
    ("mine", 30, 30, enemies::mine),
    ("pebble", 24, 24, |c| enemies::stone(c, 10.5, 3)),
    ("rock", 48, 48, |c| enemies::stone(c, 22.5, 8)),
    ("boulder", 80, 80, enemies::boulder),
    ("warden", 104, 84, bosses::warden),
    ("boss_core", 128, 112, bosses::core),
    ("boss_wing", 88, 72, bosses::wing),
    ("boss_cannon", 44, 56, bosses::cannon),
    ("shot_orb", 16, 16, effects::orb),
    ("shot_needle", 22, 10, effects::needle),
    ("shot_star", 18, 18, effects::star_shot),
    ("glow", 32, 32, effects::glow),
    ("spark", 16, 6, effects::spark),
    ("ring", 96, 96, effects::ring),
    ("smoke", 32, 32, effects::smoke),
    ("shard", 10, 10, effects::shard),
    ("cloud", 160, 80, effects::cloud),
    ("logo", 360, 140, logo::logo),
];

const SKIES: [(&str, Painter); 3] = [
    ("sky_1", skies::sea),
    ("sky_2", skies::valley),
    ("sky_3", skies::fortress),
];

fn write(
    path: &Path,
    save: impl FnOnce(&Path) -> Result<(), Box<dyn Error>>,
) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let saved = folder.map_err(Box::from).and_then(|()| save(path));
    saved.map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn make(folder: &Path) -> Result<(), String> {
    let sprites = SPRITES
        .iter()
        .map(|&(name, width, height, paint)| (name, Canvas::sprite(width, height), paint));
    let skies = SKIES.map(|(name, paint)| (name, Canvas::background(), paint));
    for (name, mut canvas, paint) in sprites.chain(skies) {
        paint(&mut canvas);
        write(&folder.join(format!("art/{name}.png")), |path| {
            canvas.save(path)
        })?;
    }
    for (name, peak, track) in sounds::all() {
        write(&folder.join(format!("sound/{name}.ogg")), |path| {
            track.save(path, peak)
        })?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [folder] if !folder.as_encoded_bytes().starts_with(b"-") => make(Path::new(folder)),
        _ => Err("usage: make-assets FOLDER (the game's is game/assets)".to_owned()),
    };
    if let Err(message) = outcome {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
