//! Writes each frame of an Aseprite file or JSON sheet as a picture, and prints its timing.
//!
//! ```sh
//! cargo run -p kumiki-level --example frames --features aseprite -- FILE DIR
//! ```

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use image::{RgbaImage, imageops};
use kumiki_level::{Aseprite, Source};
use kumiki_services::Pixels;

const TICKS_PER_SECOND: u32 = 60;

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [file, folder] = &arguments[..] else {
        eprintln!("usage: frames FILE DIR");
        return ExitCode::from(2);
    };
    match run(file, folder) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(file: &Path, folder: &Path) -> Result<(), Box<dyn Error>> {
    let sprite = Aseprite::load(&Source::disk(), file, TICKS_PER_SECOND).into_result()?;
    write_frames(&sprite, folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    for (index, frame) in (0..).zip(sprite.frames()) {
        let pivot = sprite.pivot(index);
        println!(
            "frame {}: {} ms, pivot {pivot:?}",
            index + 1,
            frame.milliseconds
        );
        for (name, bounds) in sprite.slices(index, pivot, [false; 2]) {
            println!("  slice {name}: {:?} to {:?}", bounds.min, bounds.max);
        }
    }
    for tag in sprite.tags() {
        let animation = sprite.animation(tag).ok_or("a tag has no animation")?;
        let ticks = animation.duration();
        // The start is enough of a tag that repeats for hours.
        let mut frames = Vec::from_iter((0..ticks.min(3600)).map(|tick| animation.frame(tick) + 1));
        frames.dedup();
        let end = if animation.is_over(ticks) {
            "stops"
        } else {
            "loops"
        };
        println!("tag {tag}: frames {frames:?} in {ticks} ticks, and then it {end}");
    }
    Ok(())
}

fn write_frames(sprite: &Aseprite, folder: &Path) -> Result<(), Box<dyn Error>> {
    let sheet = match sprite.image().pixels {
        Pixels::Rgba([width, height], bytes) => RgbaImage::from_raw(width, height, bytes.to_vec()),
        Pixels::Png(bytes) | Pixels::Jpeg(bytes) => {
            Some(image::load_from_memory(bytes)?.into_rgba8())
        }
        _ => None,
    };
    let sheet = sheet.ok_or("the image is in an unknown format")?;
    fs::create_dir_all(folder)?;
    for (number, frame) in (1..).zip(sprite.frames()) {
        let region = frame.region;
        let [x, y, width, height] =
            [region.x, region.y, region.width, region.height].map(u32::from);
        let part = imageops::crop_imm(&sheet, x, y, width, height);
        let mut picture = RgbaImage::new(frame.size[0].into(), frame.size[1].into());
        imageops::replace(
            &mut picture,
            &*part,
            frame.offset[0].into(),
            frame.offset[1].into(),
        );
        picture.save(folder.join(format!("{number}.png")))?;
    }
    Ok(())
}
