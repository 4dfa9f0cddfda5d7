//! The gameplay of Lantern Run. It knows no window, device, clock or file: a tick is a pure
//! function of the [`Content`], the seed and the [`Controls`] so far, and everything outside is
//! reached through service traits.
//!
//! Load prefabs with the [`catalog`], check them and some levels, make [`Content`] of all that, and
//! tick a [`Game`].

mod checks;
mod components;
mod content;
mod controls;
mod dice;
mod draw;
mod features;
mod game;
mod hints;
mod inspect;
mod media;
mod mediator;
mod messages;
mod setup;
mod sight;
mod state_hash;
mod units;
mod view;

pub use checks::{check_level, check_prefabs};
pub use content::Content;
pub use controls::Controls;
pub use draw::{ABOVE_GAME, draw_backdrop};
pub use features::catalog;
pub use game::{Game, Outcome, Phase, Save, Snapshot, Stats, StressError, StressLoad, wiring};
pub use inspect::ActorView;
pub use media::{Art, Hue, Sound};
pub use mediator::Mediator;
pub use sight::{Seen, SeenKind, Ship};
pub use units::{FIELD, TICKS_PER_SECOND};

/// Goes up whenever the same data and input would give another [`Game::state_hash`].
///
/// A recording holds it, so that a replay under other rules can say so. A test fails when the rules
/// change and this does not.
pub const RULES_VERSION: u32 = 1;
