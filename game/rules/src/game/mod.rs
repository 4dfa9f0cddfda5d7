//! A running game, and the phases of its tick.

mod campaign;
mod contacts;
mod field;
mod state;
mod stress;
mod survivors;

use std::fmt;

use kumiki_actor::{Limits, Report, WiringError};
use kumiki_app::Sounds;
use kumiki_frame::Frame;
use kumiki_services::Collision;
use serde::{Deserialize, Serialize};

pub(crate) use self::campaign::Campaign;
pub use self::campaign::Outcome;
use self::contacts::Contacts;
pub(crate) use self::field::Field;
pub use self::state::{Save, Snapshot};
pub use self::stress::{StressError, StressLoad};
use crate::content::{Content, Stage};
use crate::controls::Controls;
use crate::dice::Dice;
use crate::features;
use crate::mediator::{Mediator, Scene};
use crate::messages::Pace;
use crate::setup::{Named, Setup};
use crate::units::FIELD;
use crate::view::View;

/// A part of a tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// The view scrolls, actors wake and timers fire.
    Wake,
    /// Actors, bullets and particles move.
    Move,
    /// Contacts become messages.
    Collide,
    /// Messages are delivered.
    Deliver,
    /// What has left the field is removed, and the outcome is decided.
    Retire,
}

impl Phase {
    /// In the order that they run.
    pub const ALL: [Self; 5] = [
        Self::Wake,
        Self::Move,
        Self::Collide,
        Self::Deliver,
        Self::Retire,
    ];

    /// The name of its `tracing` span's `name` field.
    pub fn name(self) -> &'static str {
        ["wake", "move", "collide", "deliver", "retire"][self as usize]
    }
}

/// The figures of a game so far.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Stats {
    /// Actors, messages and timers.
    pub actors: kumiki_actor::Stats,
    /// The pool of bullets.
    pub bullets: kumiki_pool::Stats,
    /// The particles.
    pub particles: kumiki_pool::Stats,
    /// The pool of trails.
    pub trails: kumiki_pool::Stats,
    /// Touching pairs and bullet hits.
    pub contacts: u64,
    /// Everything that was refused for want of room.
    pub overflows: u64,
}

/// What decides who is on the field.
#[derive(Debug, Clone, Serialize, Deserialize)]
enum Director {
    Campaign(Campaign),
    Stress(StressLoad),
}

/// One game. After it is made, nothing that it does allocates.
pub struct Game {
    pub(crate) field: Field,
    pub(crate) components: Vec<Named>,
    director: Director,
    contacts: Contacts,
}

/// Which components respond to which messages.
///
/// # Errors
/// Every mistake in how the features registered their handlers.
pub fn wiring() -> Result<Report, WiringError> {
    let actors = features::all().wiring.build(Limits::new(0))?;
    Ok(actors.report().clone())
}

impl Game {
    /// A game at the start of its first stage.
    ///
    /// # Panics
    /// If the content has no stage.
    pub fn new(content: &Content, seed: u64, collision: Box<dyn Collision>) -> Self {
        assert!(!content.stages.is_empty(), "a game needs a stage");
        let limits = Campaign::limits(content);
        let campaign = Campaign::new(seed);
        let mut game = Self::empty(
            content,
            seed,
            collision,
            limits,
            Campaign::BULLETS,
            Director::Campaign(campaign),
        );
        if let Director::Campaign(campaign) = &mut game.director {
            campaign.open(&mut game.field);
        }
        game
    }

    /// A scene with no player and no end, which keeps `load` alive.
    ///
    /// # Errors
    /// If the load is past its limits, or the prefab that it uses is missing.
    pub fn stress(
        content: &Content,
        load: StressLoad,
        seed: u64,
        collision: Box<dyn Collision>,
    ) -> Result<Self, StressError> {
        load.check(content)?;
        let bullets = load.bullets as usize;
        let mut game = Self::empty(
            content,
            seed,
            collision,
            load.limits(),
            bullets,
            Director::Stress(load),
        );
        load.open(&mut game.field);
        Ok(game)
    }

    fn empty(
        content: &Content,
        seed: u64,
        collision: Box<dyn Collision>,
        limits: Limits,
        bullets: usize,
        director: Director,
    ) -> Self {
        let Setup {
            wiring, components, ..
        } = features::all();
        // Collision, drawing and frame memory are sized by the actors, so their room is a limit.
        let actors = wiring.build(limits.hard());
        let actors = actors.expect("the wiring depends on no data, and a test builds it");
        let scene = Scene {
            view: View::at_bottom(FIELD.y, FIELD),
            dice: Dice::new(seed),
            player: None,
            templates: content.templates.clone(),
        };
        let mut mediator = Mediator::new(collision, scene, bullets);
        let most_actors = actors.stats().capacity;
        mediator.collision.warm(most_actors);
        Self {
            field: Field {
                actors,
                mediator,
                pace: Pace::default(),
                content: content.clone(),
            },
            components,
            director,
            contacts: Contacts::new(most_actors),
        }
    }

    /// Carries on from where `old` is, with its score and its place in the level. Whatever the
    /// new data has on or near the field starts afresh, and an actor that has outlived the
    /// passing of its object goes on from where it is.
    pub fn resume(&mut self, old: &Self) {
        if let (Director::Campaign(new), Director::Campaign(from)) =
            (&mut self.director, &old.director)
        {
            new.resume(&mut self.field, from, &old.field);
        }
    }

    /// The frame memory that a tick can need, at the most.
    pub fn frame_bytes(&self) -> usize {
        let stats = self.stats();
        Contacts::frame_bytes(stats.bullets.capacity) + 256 * stats.actors.capacity + (1 << 18)
    }

    /// How many sprites, shapes and letters [`draw`](Self::draw) and
    /// [`draw_guides`](Self::draw_guides) need together, given paths of ordinary length.
    pub fn most_drawn(&self) -> usize {
        let Stats {
            actors,
            bullets,
            particles,
            ..
        } = self.stats();
        8 * actors.capacity + 2 * bullets.capacity + particles.capacity + 4096
    }

    /// Moves the game on by a sixtieth of a second.
    pub fn tick(&mut self, controls: Controls, frame: &Frame) {
        self.tick_with(controls, frame, |_| {});
    }

    /// Like [`tick`](Self::tick), and tells `finished` of each phase, for a caller with a clock.
    pub fn tick_with(
        &mut self,
        controls: Controls,
        frame: &Frame,
        mut finished: impl FnMut(Phase),
    ) {
        let field = &mut self.field;
        let _tick = tracing::debug_span!("tick", number = field.actors.tick() + 1).entered();
        for phase in Phase::ALL {
            let _phase = tracing::debug_span!("phase", name = phase.name()).entered();
            match (phase, &mut self.director) {
                (Phase::Wake, director) => {
                    field.mediator.sounds.next_tick();
                    field.actors.advance();
                    match director {
                        Director::Campaign(campaign) => campaign.wake(field, controls.restart),
                        Director::Stress(load) => load.top_up(field),
                    }
                }
                (Phase::Move, _) => field.move_all(controls),
                (Phase::Collide, _) => self.contacts.find(field, frame),
                (Phase::Deliver, _) => {
                    if let Err(error) = field.actors.deliver(&mut field.mediator) {
                        tracing::warn!("{error}");
                    }
                }
                (Phase::Retire, Director::Campaign(campaign)) => campaign.retire(field, frame),
                (Phase::Retire, Director::Stress(_)) => {}
            }
            finished(phase);
        }
    }

    /// How many ticks have run, restarts included.
    pub fn ticks(&self) -> u64 {
        self.field.actors.tick()
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.campaign()
            .map_or(Outcome::Playing, |campaign| campaign.outcome)
    }

    /// What the latest tick asked to be heard.
    pub fn sounds(&self) -> &Sounds {
        &self.field.mediator.sounds
    }

    /// The title of the stage, if it has one.
    pub fn stage_title(&self) -> &str {
        self.stage().map_or("", |stage| &stage.title)
    }

    /// The score.
    pub fn score(&self) -> u64 {
        self.field.mediator.tally.score
    }

    /// The figures so far.
    pub fn stats(&self) -> Stats {
        let Field {
            actors, mediator, ..
        } = &self.field;
        let (actors, bullets) = (actors.stats(), mediator.bullets.stats());
        let particles = mediator.fireworks.particles.stats();
        let trails = mediator.fireworks.ribbons.stats();
        let pools = bullets.refused + particles.refused + trails.refused;
        Stats {
            actors,
            bullets,
            particles,
            trails,
            contacts: self.contacts.found,
            overflows: actors.refused + pools + self.contacts.refused,
        }
    }

    pub(crate) fn campaign(&self) -> Option<&Campaign> {
        match &self.director {
            Director::Campaign(campaign) => Some(campaign),
            Director::Stress(_) => None,
        }
    }

    pub(crate) fn stage(&self) -> Option<&Stage> {
        Some(&self.field.content.stages[self.campaign()?.stage])
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("ticks", &self.ticks())
            .field("director", &self.director)
            .finish_non_exhaustive()
    }
}
