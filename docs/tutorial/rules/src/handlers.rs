//! The messages, and how each component answers them.

use kumiki_actor::{Actor, Context, Stage, Wiring, With};
use kumiki_services::HasInput;

use crate::components::{Armour, Ball, Brittle, Paddle, Position, Worth};
use crate::{HasScore, STEER};

/// Goes to everyone, once a tick.
pub struct Step;

/// Goes to whatever a ball bounces off.
pub struct Struck {
    pub ball: Actor,
    pub at: [f32; 2],
}

/// Gives a ball a new sideways speed.
struct Aim(f32);

fn steer(_: &mut Step, me: (&Paddle, &mut Position), _: &mut Context, game: &mut impl HasInput) {
    let (paddle, Position([x, _])) = me;
    *x = (*x + paddle.speed * game.input().axis(STEER)).clamp(40.0, 440.0);
}

fn absorb<G>(_: &mut Struck, _: With<Armour>, cx: &mut Context, _: &mut G) {
    cx.remove::<Armour>(cx.me());
    cx.consume();
}

fn pay(struck: &mut Struck, worth: &Worth, _: &mut Context, game: &mut impl HasScore) {
    game.score().add(worth.0, struck.at);
}

fn shatter<G>(_: &mut Struck, _: With<Brittle>, cx: &mut Context, _: &mut G) {
    cx.despawn(cx.me());
}

fn deflect<G>(struck: &mut Struck, (_, at): (&Paddle, &Position), cx: &mut Context, _: &mut G) {
    cx.send(struck.ball, Aim((struck.at[0] - at.0[0]) / 8.0));
}

fn aim<G>(aim: &mut Aim, ball: &mut Ball, _: &mut Context, _: &mut G) {
    ball.velocity[0] = aim.0;
}

pub fn wiring<G: HasInput + HasScore + 'static>() -> Wiring<G> {
    const ABSORB: Stage = Stage::new("absorb");
    const APPLY: Stage = Stage::new("apply");

    let mut wiring = Wiring::new();
    wiring.stages([ABSORB, APPLY]);
    wiring.on(absorb).stage(ABSORB);
    wiring.on(pay).stage(APPLY);
    wiring.on(shatter).stage(APPLY);
    wiring.on(deflect).stage(APPLY);
    wiring.on(steer);
    wiring.on(aim);
    wiring
}
