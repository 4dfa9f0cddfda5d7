//! A whole game with no actors and no messages: a pool, frame memory, and one mediator.
//! No shot or meteor touches another. Each talks to the `Sky`, which decides what follows.

use kumiki_macroquad::{Config, Draw, Error, Game, Key, Tick};
use kumiki_pool::Pool;
use kumiki_services::{Action, Align, Audio, Axis, Canvas, Color, Input};
use kumiki_services::{Playback, SoundId, Storage, TextStyle};

const FIRE: Action = Action(0);
const STEER: Axis = Axis(0);
const POP: SoundId = SoundId(0);
const GROUND: f32 = 600.0;
const GOLD: Color = Color::hex(0xffd166);
const EMBER: Color = Color::hex(0xef6f47);

/// A shot if it rises, and a meteor if it falls.
#[derive(Clone, Copy)]
struct Ball {
    x: f32,
    y: f32,
    fall: f32,
    size: f32,
}

impl Ball {
    /// Moves, and says whether it is still there.
    fn tick(&mut self, sky: &mut Sky<'_>) -> bool {
        let hit = sky.is_hit(self);
        self.y += self.fall;
        match (self.fall > 0.0, hit) {
            (true, true) => sky.meteor_burst(self.x),
            (true, false) if self.y > GROUND => sky.meteor_landed(),
            _ => return !hit && self.y > -50.0,
        }
        false
    }
}

/// The mediator: all that one object can learn of the others, or do to the game.
struct Sky<'a> {
    /// Where everything was when the tick began, so that both sides of a hit agree on it.
    before: &'a [Ball],
    round: &'a mut Round,
    audio: &'a mut dyn Audio,
}

impl Sky<'_> {
    fn is_hit(&self, ball: &Ball) -> bool {
        let mut foes = self.before.iter().filter(|b| b.fall * ball.fall < 0.0);
        foes.any(|foe| (foe.x - ball.x).hypot(foe.y - ball.y) < foe.size + ball.size)
    }

    fn meteor_burst(&mut self, x: f32) {
        self.round.score += 1;
        let from_there = Playback::new().pan(x / 240.0 - 1.0);
        self.audio.play_with(POP, from_there);
    }

    fn meteor_landed(&mut self) {
        self.round.lost = true;
    }
}

#[derive(Default)]
struct Round {
    ticks: u32,
    score: u32,
    lost: bool,
}

struct Meteors {
    balls: Pool<Ball>,
    /// Where the gun was a tick ago, and where it is.
    gun: [f32; 2],
    round: Round,
    best: u32,
}

impl Game for Meteors {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        let gun = (self.gun[1] + 6.0 * cx.input.axis(STEER)).clamp(0.0, 480.0);
        self.gun = [self.gun[1], gun];
        if self.round.lost && !cx.input.pressed(FIRE) {
            return self.balls.clear();
        } else if self.round.lost {
            self.round = Round::default();
        }
        // A full pool refuses a ball, and the game goes on without it.
        let mut add = |x, y, fall, size| _ = self.balls.insert(Ball { x, y, fall, size });
        if cx.input.pressed(FIRE) {
            add(gun, GROUND - 20.0, -9.0, 4.0);
        }
        if self.round.ticks.is_multiple_of(50) {
            let n = (self.round.ticks / 50) as f32;
            let x = 40.0 + (200.0 + n * 247.0) % 400.0;
            add(x, -30.0, 1.5 + n / 20.0, 14.0 + n * 7.0 % 12.0);
        }
        self.round.ticks += 1;

        let mut sky = Sky {
            before: cx.frame.alloc_slice(self.balls.as_slice()),
            round: &mut self.round,
            audio: cx.audio,
        };
        self.balls.retain(|_, ball| ball.tick(&mut sky));
        if self.round.lost && self.round.score > self.best {
            self.best = self.round.score;
            let saved = cx.storage.save("best", &self.best.to_le_bytes());
            saved.unwrap_or_else(|error| eprintln!("{error}"));
        }
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let (canvas, frame) = (&mut *cx.canvas, cx.frame);
        canvas.rect([240.0, 280.0], [480.0, 640.0], Color::hex(0x101830));
        for &Ball { x, y, fall, size } in self.balls.as_slice() {
            let y = y - fall * (1.0 - cx.alpha);
            let color = if fall > 0.0 { EMBER } else { GOLD };
            canvas.line([x, y], [x, y - fall * 20.0], size, color.faded(0.2));
            canvas.circle([x, y], size, color);
        }
        let gun = self.gun[0] + (self.gun[1] - self.gun[0]) * cx.alpha;
        canvas.rect([gun, GROUND - 14.0], [10.0, 28.0], GOLD);

        let (score, best) = (self.round.score, self.best);
        let style = |size| TextStyle::new(size).align(Align::Center);
        let status = frame.format(format_args!("Score {score}  Best {best}"));
        canvas.text(status, [240.0, GROUND + 12.0], style(16.0));
        canvas.text("Arrows move, Space fires", [240.0, 12.0], style(12.0));
        if self.round.lost {
            canvas.text("GAME OVER", [240.0, 280.0], style(40.0));
        }
    }
}

/// A short falling note, as the bytes of a WAV file.
fn pop() -> hound::Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut wav = hound::WavWriter::new(&mut bytes, spec)?;
    for left in (0..4000_u16).rev().map(|n| f32::from(n) / 4000.0) {
        wav.write_sample(((left * left * 500.0).sin() * left * 12_000.0) as i16)?;
    }
    wav.finalize()?;
    Ok(bytes.into_inner())
}

fn main() -> Result<(), Error> {
    kumiki_macroquad::run(Config::new("kumiki-meteors", [480, 640]), |setup| {
        setup.input.bind(FIRE, &[Key::Space]);
        setup.input.bind_axis(STEER, &[Key::Left], &[Key::Right]);
        setup.load_sound(POP, &pop()?)?;
        // A damaged score is reported, and is no reason not to play.
        let saved = setup.storage.load("best").inspect_err(|e| eprintln!("{e}"));
        let saved = saved.ok().flatten().unwrap_or_default();
        Ok(Meteors {
            balls: Pool::fixed(64),
            gun: [240.0; 2],
            round: Round::default(),
            best: saved.try_into().map_or(0, u32::from_le_bytes),
        })
    })
}
