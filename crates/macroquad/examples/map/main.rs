//! Shows any Tiled map. The arrow keys move the camera, and Z and X zoom.
//!
//! ```sh
//! cargo run --release -p kumiki-macroquad --example map -- FILE [--screenshot OUT.png]
//! ```

mod screenshot;

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use kumiki_level::{Map, Source};
use kumiki_macroquad::{Config, Draw, Game, Key, Tick};
use kumiki_services::{Axis, Camera, Canvas, ImageId, Input, Space};
use kumiki_tiles::{Art, TileMap};

type Failure = Box<dyn Error + Send + Sync>;

const FIELD: [u16; 2] = [960, 640];
const PAN: [Axis; 2] = [Axis(0), Axis(1)];
const ZOOM: Axis = Axis(2);

struct Viewer {
    map: TileMap,
    art: Art,
    camera: Camera,
    seconds: f32,
}

impl Game for Viewer {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        let camera = &mut self.camera;
        camera.zoom = (camera.zoom * 1.02_f32.powf(cx.input.axis(ZOOM))).clamp(0.125, 16.0);
        for (position, axis) in camera.position.iter_mut().zip(PAN) {
            *position += 8.0 * cx.input.axis(axis) / camera.zoom;
        }
        self.seconds += 1.0 / 60.0;
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        if let Some(color) = self.map.data().background {
            let size = cx.canvas.size();
            cx.canvas.rect(size.map(|side| side / 2.0), size, color);
        }
        cx.canvas.set_space(Space::World(self.camera));
        self.art.draw(cx.canvas, &self.map, .., self.seconds);
    }
}

fn load(path: &Path) -> Result<TileMap, Failure> {
    Ok(Map::load_with_tiles(&Source::disk(), path).into_result()?.1)
}

fn load_art(canvas: &mut dyn Canvas, map: &TileMap) -> Result<Art, Failure> {
    let (mut art, source) = (Art::new(ImageId(0)), Source::disk());
    art.load(canvas, map, |path| source.bytes(path))?;
    Ok(art)
}

fn view(map: TileMap, config: Config) -> Result<(), Failure> {
    Ok(kumiki_macroquad::run(config, |setup| {
        setup.input.bind_axis(PAN[0], &[Key::Left], &[Key::Right]);
        setup.input.bind_axis(PAN[1], &[Key::Up], &[Key::Down]);
        setup.input.bind_axis(ZOOM, &[Key::X], &[Key::Z]);
        let bounds = map.bounds();
        Ok(Viewer {
            art: load_art(setup.canvas, &map)?,
            camera: Camera::new([0, 1].map(|i| bounds.min[i].midpoint(bounds.max[i]))),
            seconds: 0.0,
            map,
        })
    })?)
}

fn run() -> Result<(), Failure> {
    let config = Config::new("kumiki-map", FIELD).voices(0);
    match &Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))[..] {
        [file] if !file.as_os_str().as_encoded_bytes().starts_with(b"--") => {
            view(load(file)?, config)
        }
        [file, flag, out] | [flag, out, file] if flag == "--screenshot" => {
            let mut shot = screenshot::Screenshot::new(&load(file)?, out)?;
            Ok(kumiki_macroquad::run(config, |setup| {
                shot.art = load_art(setup.canvas, &shot.map)?;
                Ok(shot)
            })?)
        }
        _ => Err("usage: map FILE [--screenshot OUT.png]".into()),
    }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
