//! The game as `kumiki-replay` and `kumiki-inspect` see it.

use std::fmt::{self, Write};
use std::time::Duration;

use hdrhistogram::Histogram;
use kumiki::backend::now;
use kumiki_actor::{Actor, Actors};
use kumiki_frame::Frame;
use kumiki_inspect::{Inspect, Parts};
use kumiki_replay::{GameError, Origin, Pass, Saveable, Simulation, Value};
use kumiki_rules::{Controls, Game, Mediator, Phase, Snapshot};
use kumiki_services::Space;
use serde::{Deserialize, Serialize};

use crate::data::Data;

#[derive(Debug)]
pub(crate) struct Lantern {
    pub(crate) game: Game,
    pub(crate) frame: Frame,
    origin: Origin,
    /// Whether a person has played all of this game, on the shipped stages, with no help. A save keeps it.
    pub(crate) is_fair: bool,
    pub(crate) lists_actors: bool,
    /// How long each live tick took, in nanoseconds. Its size does not depend on their number.
    pub(crate) tick_times: Histogram<u64>,
    /// The time spent in each phase since somebody last took these.
    pub(crate) phase_times: [Duration; Phase::ALL.len()],
}

impl Lantern {
    pub(crate) fn of(data: &Data, seed: u64) -> Result<Self, GameError> {
        let (content, collision) = (data.content(), (data.collision)());
        let game = match data.flags.stress {
            Some(load) => Game::stress(&content, load, seed, collision)?,
            None => Game::new(&content, seed, collision),
        };
        let longest = Duration::from_secs(600).as_nanos() as u64;
        Ok(Self {
            frame: Frame::with_capacity(game.frame_bytes()),
            game,
            origin: data.origin.clone().seed(seed),
            is_fair: true,
            lists_actors: data.flags.list_actors,
            tick_times: Histogram::new_with_max(longest, 3)?,
            phase_times: Default::default(),
        })
    }
}

impl Simulation for Lantern {
    /// The bits of the [`Controls`].
    type Input = u8;
    type Snapshot = (Snapshot, bool);

    fn step(&mut self, &bits: &u8, pass: Pass) {
        let controls = Controls::from_bits(bits);
        self.frame.reset();
        if pass == Pass::CatchUp {
            return self.game.tick(controls, &self.frame);
        }
        let start = now();
        let mut latest = start;
        self.game.tick_with(controls, &self.frame, |phase| {
            let before = std::mem::replace(&mut latest, now());
            self.phase_times[phase as usize] += latest - before;
        });
        self.tick_times
            .saturating_record((latest - start).as_nanos() as u64);
    }

    fn ticks(&self) -> u64 {
        self.game.ticks()
    }

    fn snapshot(&self, (game, is_fair): &mut Self::Snapshot) -> Result<(), GameError> {
        *is_fair = self.is_fair;
        Ok(self.game.snapshot(game)?)
    }

    fn restore(&mut self, (game, is_fair): &Self::Snapshot) -> Result<(), GameError> {
        self.is_fair = *is_fair;
        Ok(self.game.restore(game)?)
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.game.state_hash())
    }

    fn difference(expected: &Self::Snapshot, found: &Self::Snapshot) -> Option<String> {
        expected.0.difference(&found.0)
    }

    fn snapshot_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.0.bytes()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Save {
    game: kumiki_rules::Save,
    is_fair: bool,
}

impl Saveable for Lantern {
    type Save = Save;

    fn origin(&self) -> Origin {
        self.origin.clone()
    }

    fn save(&self) -> Result<Save, GameError> {
        Ok(Save {
            game: self.game.save()?,
            is_fair: self.is_fair,
        })
    }

    fn load(&mut self, save: Save) -> Result<(), GameError> {
        self.is_fair = save.is_fair;
        self.game.load(save.game)
    }
}

impl Inspect for Lantern {
    type Mediator = Mediator;

    fn actors(&self) -> &Actors<Mediator> {
        self.game.world()
    }

    fn actors_mut(&mut self) -> &mut Actors<Mediator> {
        self.game.world_mut()
    }

    fn place(&self, actor: Actor) -> Option<[f32; 2]> {
        Some(self.game.actor(actor)?.position().into())
    }

    fn space(&self) -> Space {
        Space::World(self.game.camera())
    }

    fn parts(&self, parts: &mut Parts<'_>) {
        parts.add("tally", &self.game.tally());
        parts.add("dice", &self.game.dice());
    }

    fn set_part(&mut self, name: &str, value: &Value) -> Result<(), GameError> {
        self.game.set_part(name, value)
    }

    fn after_edit(&mut self, actor: Actor, component: &str, field: &str) {
        if component == "pilot" {
            self.game.take_from_pilot(actor, field);
        }
    }

    fn label(&self, actor: Actor, out: &mut dyn Write) -> fmt::Result {
        let actor = self.game.actor(actor);
        actor.map_or(Ok(()), |actor| {
            actor.names(|name, prefab| write!(out, "{prefab} {name}"))
        })
    }
}
