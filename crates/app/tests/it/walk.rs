//! A walk along a line, with a room to every hundred steps.

use kumiki_actor::{Actor, Actors, Limits, Wiring};
use kumiki_app::{Assets, Draw, Driver, Loader, Outcome, Playable, Settings, Sounds};
use kumiki_inspect::Inspect;
use kumiki_level::{Loaded, Problem};
use kumiki_replay::{Actions, GameError, Origin, Pass, Saveable, Simulation};
use kumiki_services::{Action, Audio, Axis, Collision, Input, Key, NullCollision, Playback};
use serde::{Deserialize, Serialize};

const ACTIONS: [&str; 6] = ["jump", "hum", "lose", "win", "allocate", "slip"];
const ROOMS: [&str; 2] = ["meadow", "cave"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) ticks: u64,
    /// Of each player.
    pub(crate) x: [i32; 2],
    pub(crate) jumps: u32,
    pub(crate) outcome: Outcome,
    pub(crate) had_help: bool,
    /// What the profile gave it.
    pub(crate) head_start: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    pub(crate) jumps: u32,
}

pub(crate) struct Walk {
    pub(crate) state: State,
    speed: i32,
    assets: Assets,
    sounds: Sounds,
    actors: Actors<()>,
}

pub(crate) const FILES: [(&str, &[u8]); 5] = [
    ("speed.txt", b"1"),
    ("sound/jump.wav", b""),
    ("sound/hum.wav", b""),
    ("music/meadow.ogg", b""),
    ("music/cave.ogg", b""),
];

pub(crate) fn walk() -> Settings<Walk> {
    walk_in(Assets::from_files(FILES))
}

pub(crate) fn walk_in(assets: Assets) -> Settings<Walk> {
    let mut settings = Settings::new("walk", [640, 480], assets, |loading| {
        let text = Loaded::text(loading.assets.source(), "speed.txt").check(|text, problems| {
            if text.parse::<i32>().is_err() {
                problems.push(Problem::new("speed.txt", "it is no number"));
            }
        });
        text.map(|text| (text.parse().unwrap_or(0), loading.assets.clone()))
    });
    settings.history_bytes(200_000).axis("run");
    for name in ACTIONS {
        settings.action(name);
    }
    settings
}

/// The usual keys of "jump", "lose" and "win".
pub(crate) const JUMP: Key = Key::Space;
pub(crate) const LOSE: Key = Key::C;
pub(crate) const WIN: Key = Key::V;

pub(crate) fn no_collision() -> Box<dyn Collision> {
    Box::new(NullCollision::new())
}

pub(crate) fn loader(define: impl Fn() -> Settings<Walk> + 'static) -> Loader<Walk> {
    Loader::new(define, None, no_collision).unwrap()
}

pub(crate) fn drive(define: impl Fn() -> Settings<Walk> + 'static) -> Driver<Walk> {
    Driver::new(define, no_collision)
}

impl Simulation for Walk {
    type Input = [Actions; 2];
    type Snapshot = (State, Sounds);

    fn step(&mut self, players: &[Actions; 2], _: Pass) {
        let (state, sounds) = (&mut self.state, &mut self.sounds);
        sounds.next_tick();
        state.ticks += 1;
        for (x, input) in state.x.iter_mut().zip(players) {
            *x += self.speed * input.axis(Axis(0)) as i32;
        }
        let [jump, hum, lose, win, allocate, slip] = [0, 1, 2, 3, 4, 5].map(Action);
        let input = players[0];
        if input.pressed(jump) && state.outcome == Outcome::Playing {
            state.jumps += 1;
            for _ in 0..2 {
                sounds.play(self.assets.sound("jump").unwrap());
            }
        }
        if input.pressed(hum) {
            let hum = self.assets.sound("hum").unwrap();
            match sounds.is_playing(Sounds::voice(hum)) {
                true => sounds.stop(Sounds::voice(hum)),
                false => _ = sounds.play_with(hum, Playback::new().looping()),
            }
        }
        for (action, outcome) in [(lose, Outcome::Lost), (win, Outcome::Won)] {
            if input.pressed(action) {
                state.outcome = outcome;
            }
        }
        if input.pressed(allocate) {
            std::hint::black_box(Box::new(0));
        }
        if input.pressed(slip) {
            self.assets.sound("jumb");
        }
    }

    fn ticks(&self) -> u64 {
        self.state.ticks
    }

    fn snapshot(&self, snapshot: &mut Self::Snapshot) -> Result<(), GameError> {
        *snapshot = (self.state, self.sounds.clone());
        Ok(())
    }

    fn restore(&mut self, snapshot: &Self::Snapshot) -> Result<(), GameError> {
        (self.state, self.sounds) = snapshot.clone();
        Ok(())
    }

    fn hash(&self) -> Result<u64, GameError> {
        let State {
            x,
            jumps,
            head_start,
            ..
        } = self.state;
        let parts = [x[0] as u32, x[1] as u32, jumps, head_start];
        Ok(parts.iter().fold(self.state.ticks, |hash, &part| {
            hash.wrapping_mul(31) ^ u64::from(part)
        }))
    }
}

impl Saveable for Walk {
    type Save = State;

    fn origin(&self) -> Origin {
        Origin::new("walk", 1)
    }

    fn save(&self) -> Result<State, GameError> {
        Ok(self.state)
    }

    fn load(&mut self, save: State) -> Result<(), GameError> {
        self.state = save;
        self.sounds.stop_all();
        Ok(())
    }
}

impl Inspect for Walk {
    type Mediator = ();

    fn actors(&self) -> &Actors<()> {
        &self.actors
    }

    fn actors_mut(&mut self) -> &mut Actors<()> {
        &mut self.actors
    }

    fn place(&self, _: Actor) -> Option<[f32; 2]> {
        None
    }
}

impl Playable for Walk {
    type Data = (i32, Assets);
    type Profile = Best;

    fn new((speed, assets): &Self::Data, _: u64) -> Result<Self, GameError> {
        Ok(Self {
            state: State::default(),
            speed: *speed,
            assets: assets.clone(),
            sounds: Sounds::new(),
            actors: Wiring::new().build(Limits::new(0))?,
        })
    }

    fn carry_over(&mut self, old: &Self) -> Result<(), GameError> {
        self.state = old.state;
        Ok(())
    }

    fn input(&mut self, players: &[&dyn Input]) -> [Actions; 2] {
        let read =
            |input: &&dyn Input| Actions::read(*input, &[0, 1, 2, 3, 4, 5].map(Action), &[Axis(0)]);
        [0, 1].map(|player| players.get(player).map(read).unwrap_or_default())
    }

    fn draw(&self, cx: &mut Draw<'_>, _: &Best) {
        cx.text(format_args!("press {}", cx.prompt("jump")), [0.0, 0.0]);
    }

    fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    fn room(&self) -> &str {
        ROOMS[self.state.x[0].div_euclid(100).rem_euclid(2) as usize]
    }

    fn music(&self) -> Option<&str> {
        Some(self.room())
    }

    fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    fn update_profile(&self, best: &mut Best) {
        if !self.state.had_help {
            best.jumps = best.jumps.max(self.state.jumps);
        }
    }

    fn begin(&mut self, best: &Best) {
        self.state.head_start = best.jumps;
    }

    fn mark_assisted(&mut self) {
        self.state.had_help = true;
    }
}
