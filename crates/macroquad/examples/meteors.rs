//! A whole game with no actors and no messages: a pool, frame memory, and one mediator.
//!
//! A shot or a meteor never touches another object. It tells the `Sky` what it needs to know or
//! what has happened, and the sky decides what follows.

use std::io::Cursor;

use kumiki_frame::FrameVec;
use kumiki_macroquad::{Config, Draw, Error, Game, Key, Tick};
use kumiki_pool::Pool;
use kumiki_services::{Action, Align, Audio, Axis, Canvas, Color, Input, Playback, SoundId};
use kumiki_services::{Storage, TextStyle};

const FIRE: Action = Action(0);
const STEER: Axis = Axis(0);
const POP: SoundId = SoundId(0);
const GROUND: f32 = 600.0;

/// A shot if it rises, and a meteor if it falls.
#[derive(Clone, Copy)]
struct Ball {
    at: [f32; 2],
    fall: f32,
    radius: f32,
}

impl Ball {
    /// Moves, and says whether it is still there.
    fn tick(&mut self, sky: &mut Sky<'_>) -> bool {
        self.at[1] += self.fall;
        let hit = sky.is_hit(self);
        match (self.fall > 0.0, hit) {
            (true, true) => sky.meteor_burst(self.at),
            (true, false) if self.at[1] > GROUND => sky.meteor_landed(),
            _ => return !hit && self.at[1] > -50.0,
        }
        false
    }
}

/// The mediator: all that one object can learn of the others, or do to the game.
struct Sky<'a> {
    /// Where everything was when the tick began, so that both sides of a hit agree on it.
    before: FrameVec<'a, Ball>,
    tally: &'a mut Tally,
    audio: &'a mut dyn Audio,
}

impl Sky<'_> {
    fn is_hit(&self, ball: &Ball) -> bool {
        self.before.iter().any(|other| {
            let gap = (other.at[0] - ball.at[0]).hypot(other.at[1] + other.fall - ball.at[1]);
            other.fall * ball.fall < 0.0 && gap < other.radius + ball.radius
        })
    }

    fn meteor_burst(&mut self, [x, _]: [f32; 2]) {
        self.tally.score += 1;
        self.audio
            .play_with(POP, Playback::new().pan(x / 240.0 - 1.0));
    }

    fn meteor_landed(&mut self) {
        self.tally.misses += 1;
    }
}

#[derive(Default)]
struct Tally {
    ticks: u32,
    score: u32,
    misses: u32,
}

struct Meteors {
    balls: Pool<Ball>,
    /// Where the gun was a tick ago, and where it is.
    gun: [f32; 2],
    tally: Tally,
    best: u32,
}

impl Game for Meteors {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        self.gun = [
            self.gun[1],
            (self.gun[1] + 6.0 * cx.input.axis(STEER)).clamp(0.0, 480.0),
        ];
        if self.tally.misses >= 3 {
            self.balls.clear();
            if cx.input.pressed(FIRE) {
                self.tally = Tally::default();
            }
            return;
        }
        // A full pool refuses a ball, and the game goes on without it.
        if cx.input.pressed(FIRE) {
            let at = [self.gun[1], GROUND - 20.0];
            let _ = self.balls.insert(Ball {
                at,
                fall: -9.0,
                radius: 4.0,
            });
        }
        if self.tally.ticks.is_multiple_of(50) {
            let number = (self.tally.ticks / 50) as f32;
            let (at, fall) = (
                [40.0 + (200.0 + number * 247.0) % 400.0, -30.0],
                1.5 + number / 20.0,
            );
            let _ = self.balls.insert(Ball {
                at,
                fall,
                radius: 14.0 + number * 7.0 % 12.0,
            });
        }
        self.tally.ticks += 1;

        let mut sky = Sky {
            before: cx.frame.vec(),
            tally: &mut self.tally,
            audio: cx.audio,
        };
        sky.before.extend(self.balls.as_slice().iter().copied());
        self.balls.retain(|_, ball| ball.tick(&mut sky));
        if self.tally.misses >= 3 && self.tally.score > self.best {
            self.best = self.tally.score;
            if let Err(error) = cx.storage.save("best", &self.best.to_le_bytes()) {
                eprintln!("{error}");
            }
        }
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let (canvas, gold) = (&mut *cx.canvas, Color::hex(0xffd166));
        canvas.rect([240.0, 320.0], [480.0, 640.0], Color::hex(0x101830));
        for ball in self.balls.as_slice() {
            let at = [ball.at[0], ball.at[1] - ball.fall * (1.0 - cx.alpha)];
            let color = if ball.fall > 0.0 {
                Color::hex(0xef6f47)
            } else {
                gold
            };
            canvas.line(
                at,
                [at[0], at[1] - ball.fall * 20.0],
                ball.radius,
                color.faded(0.2),
            );
            canvas.circle(at, ball.radius, color);
        }
        let gun = self.gun[0] + (self.gun[1] - self.gun[0]) * cx.alpha;
        canvas.rect([gun, GROUND - 16.0], [8.0, 28.0], gold);
        canvas.circle([gun, GROUND], 18.0, Color::WHITE);
        canvas.rect([240.0, GROUND + 20.0], [480.0, 40.0], Color::hex(0x24555a));

        let (score, best, lives) = (self.tally.score, self.best, 3 - self.tally.misses.min(3));
        let status = cx
            .frame
            .format(format_args!("Score {score}  Best {best}  Lives {lives}"));
        let style = TextStyle::new(16.0).align(Align::Center);
        canvas.text(status, [240.0, GROUND + 12.0], style);
        canvas.text(
            "Arrows move, Space fires",
            [240.0, 12.0],
            style.color(gold.faded(0.6)),
        );
        if lives == 0 {
            canvas.text(
                "GAME OVER",
                [240.0, 280.0],
                TextStyle::new(40.0).align(Align::Center),
            );
        }
    }
}

/// A short falling note, as the bytes of a WAV file.
fn pop() -> hound::Result<Vec<u8>> {
    let (sample_format, mut bytes) = (hound::SampleFormat::Int, Vec::new());
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 16,
        sample_format,
    };
    let mut wav = hound::WavWriter::new(Cursor::new(&mut bytes), spec)?;
    for left in (0..4000_u16).rev().map(|n| f32::from(n) / 4000.0) {
        wav.write_sample(((left * left * 500.0).sin() * left * 12_000.0) as i16)?;
    }
    wav.finalize()?;
    Ok(bytes)
}

fn main() -> Result<(), Error> {
    kumiki_macroquad::run(Config::new("kumiki-meteors", [480, 640]), |setup| {
        setup.input.bind(FIRE, &[Key::Space]);
        setup.input.bind_axis(STEER, &[Key::Left], &[Key::Right]);
        setup.load_sound(POP, &pop()?)?;
        let saved = setup
            .storage
            .load("best")?
            .and_then(|bytes| bytes.try_into().ok());
        let best = saved.map_or(0, u32::from_le_bytes);
        Ok(Meteors {
            balls: Pool::fixed(64),
            gun: [240.0; 2],
            tally: Tally::default(),
            best,
        })
    })
}
