//! Gifts. Most plug a component into the player, and a timer takes it out again.

use kumiki_actor::{Context, Removed};
use kumiki_services::HasAudio;
use serde::{Deserialize, Serialize};

use crate::components::{Collector, Gift, Haste, Position, Shield, Side, Spread, Term};
use crate::media::{Hue, Sound};
use crate::mediator::{HasEffects, HasScoreboard};
use crate::messages::{MODIFY, Pace, Touch};
use crate::setup::Setup;
use crate::units::{LONGEST, ticks};

const SHIELD: Shield = Shield { points: 3 };
const SPREAD: Spread = Spread { angle: 11.0 };
const HASTE: Haste = Haste { factor: 1.35 };
const POINTS: u32 = 250;

/// A component, and also the message that hands it over.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Pickup {
    gives: Gift,
    #[serde(default = "twenty")]
    seconds: f32,
}

fn twenty() -> f32 {
    20.0
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct WearOff(Gift);

pub(super) fn register<G>(setup: &mut Setup<G>)
where
    G: HasAudio + HasEffects + HasScoreboard + 'static,
{
    setup
        .component::<Pickup>("pickup")
        .requires("body")
        .range("seconds", 0.0..=LONGEST);
    setup.component::<Collector>("collector").requires("pilot");
    setup
        .component::<Haste>("haste")
        .requires("pilot")
        .range("factor", 0.0..=10.0);
    setup.wiring.pluggable::<Collector>(SHIELD);
    setup.wiring.pluggable::<Collector>(SPREAD);
    setup.wiring.pluggable::<Collector>(HASTE);
    setup.catalog.not_for_designers::<Collector>(&["terms"]);
    setup.wiring.register::<WearOff>("wear_off");

    setup.wiring.on(hand_over);
    setup.wiring.on(collect);
    setup.wiring.on(wear_off);
    setup.wiring.hook(forget_shield);
    setup.wiring.on(hasten).stage(MODIFY);
}

/// In the order of a collector's terms.
type Plugged<'a> = (Option<&'a Shield>, Option<&'a Spread>, Option<&'a Haste>);

fn place(gift: Gift) -> Option<usize> {
    Gift::PLUG_INS.iter().position(|&other| other == gift)
}

impl Collector {
    /// Ends the term of `gift`, if one is running, and gives its place.
    fn end_term(&mut self, gift: Gift, cx: &mut Context) -> Option<&mut Option<Term>> {
        let term = &mut self.terms[place(gift)?];
        if let Some(timer) = term.take().and_then(|term| term.timer) {
            cx.cancel(timer);
        }
        Some(term)
    }
}

fn hand_over<G>(touch: &mut Touch, pickup: &Pickup, cx: &mut Context, _: &mut G) {
    if let (Side::Player, Some(player)) = (touch.side, cx.sender()) {
        cx.send(player, pickup.clone());
        cx.despawn(cx.me());
    }
}

fn collect(
    pickup: &mut Pickup,
    (collector, position, plugged): (&mut Collector, &Position, Plugged),
    cx: &mut Context,
    game: &mut (impl HasAudio + HasEffects + HasScoreboard),
) {
    game.scoreboard().award(POINTS);
    game.audio().play(Sound::Pickup.id());
    game.effects().shock_wave(position.now, 56.0, Hue::Leaf);

    // What the ship has of its own is not replaced, since the gift would take it along when it went.
    let has = [
        plugged.0.is_some(),
        plugged.1.is_some(),
        plugged.2.is_some(),
    ];
    if place(pickup.gives).is_some_and(|index| has[index] && collector.terms[index].is_none()) {
        return;
    }
    let me = cx.me();
    match pickup.gives {
        Gift::Shield => cx.insert(me, SHIELD),
        Gift::Spread => cx.insert(me, SPREAD),
        Gift::Speed => cx.insert(me, HASTE),
        Gift::Bomb => game.scoreboard().gain_bomb(),
        Gift::Life => game.scoreboard().gain_life(),
    }
    if let Some(term) = collector.end_term(pickup.gives, cx) {
        let length = ticks(pickup.seconds);
        *term = Some(Term {
            length,
            ends: cx.tick() + u64::from(length),
            timer: cx.send_after(me, length, WearOff(pickup.gives)),
        });
    }
}

fn wear_off<G>(worn: &mut WearOff, collector: &mut Collector, cx: &mut Context, _: &mut G) {
    collector.end_term(worn.0, cx);
    match worn.0 {
        Gift::Shield => cx.remove::<Shield>(cx.me()),
        Gift::Spread => cx.remove::<Spread>(cx.me()),
        Gift::Speed => cx.remove::<Haste>(cx.me()),
        Gift::Bomb | Gift::Life => {}
    }
}

/// A shield that breaks ends its term early. One that a new shield replaces does not.
fn forget_shield<G>(
    _: &mut Removed<Shield>,
    (shield, collector): (&Shield, &mut Collector),
    cx: &mut Context,
    _: &mut G,
) {
    if shield.points == 0 {
        collector.end_term(Gift::Shield, cx);
    }
}

fn hasten<G>(pace: &mut Pace, haste: &Haste, _: &mut Context, _: &mut G) {
    pace.speed *= haste.factor;
}
