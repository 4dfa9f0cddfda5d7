//! The glow round what burns.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::gates::Switch;

/// Glows, unless it is a switch that is still off.
#[derive(Clone, Serialize, Deserialize)]
struct Glows;

pub(crate) fn register(app: &mut App<Progress>) {
    app.component::<Glows>("glows").requires("body");
    app.draw_room(draw_glows);
}

fn draw_glows(world: &World<Progress>, cx: &mut Draw) {
    cx.canvas.set_depth(None);
    world
        .actors
        .each::<(&Glows, &Body, &Place, Option<&Switch>)>(|(_, body, place, switch)| {
            if switch.is_none_or(|switch| switch.on)
                && let Some(mut glow) = cx.sprite("glow", body.center(place))
            {
                glow.size = [64.0; 2];
                cx.canvas.sprite(glow.tint(Color::hex(0x4fb4ee)).additive());
            }
        });
}
