//! Submits 100,000 sprites through the `Canvas` and through `draw_texture_ex`, in alternate frames.
//!
//! Ours is timed from the first `sprite` call to just before the OpenGL draw call, so it includes
//! ordering by layer and the upload. macroquad's is its `draw_texture_ex` calls alone, without the
//! upload that it makes later. Every sprite has a colour and a place of its own, and a screenshot
//! of each contender is checked for all of them.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::Duration;

use kumiki_macroquad::{Config, Draw, Game, Saves, Tick};
use kumiki_services::{Canvas, Color, ImageData, ImageId, Layer, Sprite};
use macroquad::math::{Rect, vec2};
use macroquad::texture::{DrawTextureParams, Texture2D, draw_texture_ex};

const COLUMNS: usize = 400;
const ROWS: usize = 250;
/// The side of a sprite, in logical pixels.
const SIDE: f32 = 2.0;
const IMAGES: usize = 45;
const ROUNDS: usize = 21;

#[derive(Clone, Copy, PartialEq)]
enum Contender {
    Kumiki,
    /// The layer changes every hundred sprites and in no order, so that the frame has to be sorted.
    KumikiLayered,
    DrawTextureEx,
}

const CONTENDERS: [(Contender, &str); 3] = [
    (Contender::DrawTextureEx, "draw_texture_ex"),
    (Contender::Kumiki, "kumiki"),
    (Contender::KumikiLayered, "kumiki_layered"),
];

struct Bench {
    sprites: Vec<Sprite>,
    /// macroquad gets one atlas too, or it would break its batch at every sprite.
    atlas: Texture2D,
    frames: usize,
    submit_times: [Vec<Duration>; 3],
    frame_times: [Vec<Duration>; 3],
    screenshots: Vec<Result<PathBuf, kumiki_macroquad::Error>>,
}

fn sprite(n: usize) -> Sprite {
    let center = [n % COLUMNS, n / COLUMNS].map(|cell| (cell as f32 + 0.5) * SIDE);
    let (red, green) = (n % COLUMNS % 200, n / COLUMNS);
    let tint = Color::rgba(
        55 + red as u8,
        green as u8,
        255 - (n % COLUMNS / 200 * 128) as u8,
        255,
    );
    // Quarter turns cost as much as any other, and leave every pixel predictable.
    Sprite::new(ImageId((n * 7 % IMAGES) as u32), center, [SIDE; 2])
        .rotation((n % 4) as f32 * std::f32::consts::FRAC_PI_2)
        .tint(tint)
}

impl Bench {
    fn submit(&self, contender: Contender, canvas: &mut dyn Canvas) {
        match contender {
            Contender::Kumiki => self
                .sprites
                .iter()
                .for_each(|&sprite| canvas.sprite(sprite)),
            Contender::KumikiLayered => {
                for (n, group) in self.sprites.chunks(100).enumerate() {
                    canvas.set_layer(Layer((n * 5 % 8) as u8));
                    group.iter().for_each(|&sprite| canvas.sprite(sprite));
                }
            }
            Contender::DrawTextureEx => {
                for sprite in &self.sprites {
                    let params = DrawTextureParams {
                        dest_size: Some(vec2(sprite.size[0], sprite.size[1])),
                        source: Some(Rect::new(sprite.image.0 as f32 * 4.0, 0.0, 4.0, 4.0)),
                        rotation: sprite.rotation,
                        ..DrawTextureParams::default()
                    };
                    let [x, y] = sprite.center.map(|middle| middle - SIDE / 2.0);
                    draw_texture_ex(
                        &self.atlas,
                        x,
                        y,
                        <[u8; 4]>::from(sprite.tint).into(),
                        params,
                    );
                }
            }
        }
    }

    fn count_shown(&self, screenshot: &Path) -> Result<usize, Box<dyn Error + Send + Sync>> {
        let mut reader = png::Decoder::new(BufReader::new(File::open(screenshot)?)).read_info()?;
        let (width, height) = reader.info().size();
        let mut rgb = vec![0; width as usize * height as usize * 3];
        reader.next_frame(&mut rgb)?;
        let scale = width as f32 / (COLUMNS as f32 * SIDE);
        let shown = self.sprites.iter().filter(|sprite| {
            let [x, y] = sprite.center.map(|at| (at * scale) as usize);
            let pixel = rgb.as_chunks::<3>().0.get(y * width as usize + x);
            pixel == Some(&[sprite.tint.r, sprite.tint.g, sprite.tint.b])
        });
        Ok(shown.count())
    }
}

fn median_ms(times: &mut [Duration]) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}

impl Game for Bench {
    fn tick(&mut self, _: &mut Tick<'_>) {}

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let (round, turn) = (self.frames / 3, self.frames % 3);
        // The figures are the last frame's. The first round warms up and takes the screenshots.
        if self.frames > 3 {
            let (stats, last) = (cx.window.stats(), (turn + 2) % 3);
            self.submit_times[last].push(match CONTENDERS[last].0 {
                Contender::DrawTextureEx => stats.draw_time,
                _ => stats.draw_time + stats.submit_time,
            });
            self.frame_times[last].push(stats.frame_time);
        }
        if round > ROUNDS {
            return cx.window.quit();
        }
        let (contender, name) = CONTENDERS[turn];
        self.submit(contender, std::hint::black_box(&mut *cx.canvas));
        if round == 0 {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("sprites-{name}.png"));
            self.screenshots
                .push(cx.save_screenshot(&path).map(|()| path));
        }
        self.frames += 1;
    }

    fn finish(&mut self, _: &mut Saves) -> Result<(), Box<dyn Error + Send + Sync>> {
        if self.frames <= ROUNDS * 3 {
            return Err("the window was closed before the end".into());
        }
        let peer = median_ms(&mut self.submit_times[0]);
        for (turn, screenshot) in std::mem::take(&mut self.screenshots)
            .into_iter()
            .enumerate()
        {
            let (name, screenshot) = (CONTENDERS[turn].1, screenshot?);
            let (shown, all) = (self.count_shown(&screenshot)?, self.sprites.len());
            let submit = median_ms(&mut self.submit_times[turn]);
            println!(
                "sprites/{name:16} submit {submit:6.2} ms  ratio {:.3}  whole frame {:6.1} ms  \
                 {shown} of {all} in {}",
                submit / peer,
                median_ms(&mut self.frame_times[turn]),
                screenshot.display(),
            );
            if shown != all {
                return Err(format!("{name} did not draw every sprite").into());
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), kumiki_macroquad::Error> {
    // `cargo test --all-targets` runs this too, without the flag, and perhaps without a display.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let field = [COLUMNS, ROWS].map(|cells| (cells as f32 * SIDE) as u16);
    let config = Config::new("sprites", field)
        .sprites(COLUMNS * ROWS)
        .voices(0);
    kumiki_macroquad::run(config, |setup| {
        let mut white = Vec::new();
        let mut writer = png::Encoder::new(&mut white, 4, 4).write_header()?;
        writer.write_image_data(&[255; 16])?;
        writer.finish()?;
        for id in 0..IMAGES {
            setup
                .canvas
                .load_image(ImageId(id as u32), ImageData::png(&white))?;
        }
        Ok(Bench {
            sprites: (0..COLUMNS * ROWS).map(sprite).collect(),
            atlas: Texture2D::from_rgba8(IMAGES as u16 * 4, 4, &[255; IMAGES * 64]),
            frames: 0,
            submit_times: Default::default(),
            frame_times: Default::default(),
            screenshots: Vec::new(),
        })
    })
}
