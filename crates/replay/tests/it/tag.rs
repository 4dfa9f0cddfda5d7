//! Two runners who drop marks, which fade.

use kumiki_actor::{Actors, Context, Limits, Wiring};
use kumiki_replay::{GameError, Origin, Pass, Saveable, Simulation};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Runner {
    player: usize,
    pub(crate) at: i64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Mark(i64);

#[derive(Clone, Serialize, Deserialize)]
struct Fade;

struct Run([u8; 2], i64);

pub(crate) struct Tag {
    pub(crate) actors: Actors<()>,
    /// The game's data.
    speed: i64,
    pub(crate) name: &'static str,
    pub(crate) live_ticks: u64,
    /// Every call of `step`. It is outside the snapshot.
    pub(crate) steps: u64,
    /// From this tick on, the runners' speed depends on `steps`.
    pub(crate) leaks_from: u64,
    pub(crate) panics_at: u64,
}

impl Tag {
    pub(crate) fn new(speed: i64) -> Self {
        let mut wiring = Wiring::new();
        wiring.register::<Runner>("runner");
        wiring.register::<Mark>("mark");
        wiring.register::<Fade>("fade");
        wiring.on(run);
        wiring.on(|_: &mut Fade, _: &Mark, cx: &mut Context, _: &mut ()| cx.despawn(cx.me()));
        let mut actors = wiring.build(Limits::new(64).timers(64)).unwrap();
        actors.warm((Mark(0),), 64);
        for player in 0..2 {
            actors.spawn((Runner { player, at: 0 },), &mut ());
        }
        Self {
            actors,
            speed,
            name: "tag",
            live_ticks: 0,
            steps: 0,
            leaks_from: u64::MAX,
            panics_at: u64::MAX,
        }
    }

    pub(crate) fn state(&self) -> u64 {
        self.hash().unwrap()
    }
}

fn run(Run(buttons, speed): &mut Run, runner: &mut Runner, _: &mut Context, _: &mut ()) {
    runner.at += *speed * (i64::from(buttons[runner.player] % 4) - 1);
}

/// An input that changes every few ticks.
pub(crate) fn input(tick: u64) -> [u8; 2] {
    [5, 7].map(|run| ((tick / run).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8)
}

impl Simulation for Tag {
    type Input = [u8; 2];
    type Snapshot = kumiki_actor::Snapshot;

    fn step(&mut self, &buttons: &[u8; 2], pass: Pass) {
        self.actors.advance();
        assert!(self.ticks() != self.panics_at, "the game's own fault");
        self.live_ticks += u64::from(pass == Pass::Live);
        self.steps += 1;
        let leak = if self.ticks() >= self.leaks_from {
            self.steps as i64
        } else {
            0
        };
        self.actors.sweep(Run(buttons, self.speed + leak), &mut ());
        if buttons[0] > 160 {
            let mark = self.actors.spawn((Mark(self.speed),), &mut ()).unwrap();
            self.actors
                .send_after(mark, 1 + u32::from(buttons[1] % 16), Fade);
        }
        self.actors.deliver(&mut ()).unwrap();
    }

    fn ticks(&self) -> u64 {
        self.actors.tick()
    }

    fn snapshot(&self, to: &mut Self::Snapshot) -> Result<(), GameError> {
        Ok(self.actors.snapshot(to)?)
    }

    fn restore(&mut self, from: &Self::Snapshot) -> Result<(), GameError> {
        Ok(self.actors.restore(from)?)
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.actors.state_hash(&())?)
    }

    fn difference(expected: &Self::Snapshot, found: &Self::Snapshot) -> Option<String> {
        expected.difference(found)
    }

    fn snapshot_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.bytes()
    }
}

impl Saveable for Tag {
    type Save = kumiki_actor::Save;

    fn origin(&self) -> Origin {
        Origin::new(self.name, 1).data("speed", self.speed as u64, Some("speed.toml"))
    }

    fn save(&self) -> Result<Self::Save, GameError> {
        Ok(self.actors.save()?)
    }

    fn load(&mut self, save: Self::Save) -> Result<(), GameError> {
        self.actors.load(&save)?;
        let mut is_far = false;
        self.actors
            .each::<&Runner>(|runner| is_far |= runner.at.abs() > 1 << 40);
        if is_far {
            Err("a runner is off the field".into())
        } else {
            Ok(())
        }
    }
}

/// A game after these inputs, with no history.
pub(crate) fn after(speed: i64, inputs: impl IntoIterator<Item = [u8; 2]>) -> Tag {
    let mut game = Tag::new(speed);
    inputs
        .into_iter()
        .for_each(|input| game.step(&input, Pass::Live));
    game
}

#[track_caller]
pub(crate) fn fails_with<T>(result: Result<T, kumiki_replay::Error>, words: &str) {
    let text = result.err().expect("it fails").to_string();
    assert!(text.contains(words), "{text}");
}
