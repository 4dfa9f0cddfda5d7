//! How hits, deaths and flight look and sound.

use kumiki_actor::Context;
use kumiki_pool::Handle;
use kumiki_services::{HasAudio, Playback};
use serde::{Deserialize, Serialize};

use crate::components::{Look, Position};
use crate::media::{Hue, Sound};
use crate::mediator::{HasEffects, HasScene, Ribbon};
use crate::messages::{Damage, Destroyed, FINISH, Move, REACT};
use crate::setup::Setup;

const FLASH_TICKS: u64 = 3;
/// From this size on, an explosion booms and shakes the screen.
const BIG: f32 = 2.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
struct Explodes {
    size: f32,
    color: Hue,
}

impl Default for Explodes {
    fn default() -> Self {
        Self {
            size: 1.0,
            color: Hue::Ember,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Trail {
    color: Hue,
    /// Left out of the state hash: it holds its pool's identity, and decides nothing.
    #[serde(skip)]
    ribbon: Option<Handle<Ribbon>>,
}

pub(super) fn register<G: HasAudio + HasEffects + HasScene + 'static>(setup: &mut Setup<G>) {
    setup
        .component::<Explodes>("explodes")
        .range("size", 0.1..=10.0);
    setup.component::<Trail>("trail");

    setup.wiring.on(flash).stage(REACT);
    setup.wiring.on(explode).stage(REACT);
    setup.wiring.on(leave_trail).after(FINISH);
}

fn flash(_: &mut Damage, look: &mut Look, cx: &mut Context, game: &mut impl HasAudio) {
    look.lit_until = cx.tick() + FLASH_TICKS;
    game.audio().play(Sound::Hit.id());
}

fn explode(
    _: &mut Destroyed,
    (explodes, position): (&Explodes, &Position),
    _: &mut Context,
    game: &mut (impl HasAudio + HasEffects + HasScene),
) {
    game.effects()
        .explosion(position.now, explodes.size, explodes.color);
    let sound = if explodes.size < BIG {
        Sound::Explode
    } else {
        game.effects().shake(explodes.size * 1.6);
        Sound::ExplodeBig
    };
    let pan = position.now.x / game.scene().view.size.x - 0.5;
    game.audio().play_with(sound.id(), Playback::new().pan(pan));
}

fn leave_trail(
    _: &mut Move,
    (trail, position): (&mut Trail, &Position),
    _: &mut Context,
    game: &mut impl HasEffects,
) {
    game.effects()
        .trail(&mut trail.ribbon, position.before, trail.color);
}
