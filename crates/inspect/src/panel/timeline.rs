//! The controls of time, and the bar that drags it.

use kumiki_replay::{History, Simulation};
use kumiki_services::Bounds;

use super::page::{BUTTON, DIM, GOLD, GREEN, LINE, PLAIN, Page, contains, fill};
use crate::state::{Command, State};

pub(super) fn draw<S: Simulation>(page: &mut Page<'_>, state: &State, history: &History<S>) {
    let (now, (first, last)) = (history.tick(), history.ticks().into_inner());
    let pause = if state.paused { "play " } else { "pause" };
    page.button(PLAIN, Command::Back, format_args!("<"))
        .button(PLAIN, Command::Pause, format_args!("F2 {pause}"))
        .button(PLAIN, Command::Forward, format_args!(">"))
        .button(
            PLAIN,
            Command::Slower,
            format_args!("speed 1/{}", 1 << state.slowness),
        );

    page.line(0);
    let ([left, top], right) = (page.at, page.area.max[0]);
    let bar = Bounds {
        min: [left, top],
        max: [right, top + LINE],
    };
    let length = (last - first).max(1) as f64;
    let x = left + (right - left) * ((now - first) as f64 / length) as f32;
    let mut part = |from, to, inset, color| {
        fill(
            page.canvas,
            Bounds {
                min: [from, top + inset],
                max: [to, top + LINE - inset],
            },
            color,
        );
    };
    part(left, right, 3.0, BUTTON);
    part(left, x, 6.0, GOLD);
    part(x, right, 6.0, GREEN);
    part(x - 2.0, x + 2.0, 1.0, PLAIN);
    let grabbed = page.click.filter(|&click| contains(bar, click));
    if let Some([x, _]) = grabbed.or(page.pointer.filter(|_| state.dragging)) {
        let share = f64::from((x - left) / (right - left)).clamp(0.0, 1.0);
        page.command = Some(Command::Drag(first + (share * length).round() as u64));
    }

    page.line(0)
        .words(PLAIN, format_args!("tick {now} of {last}"));
    if history.is_altered() {
        page.words(DIM, format_args!("(the run has been altered)"));
    }
    // Below the bar, which must not move while it is dragged.
    if now < last {
        page.line(0)
            .button(GREEN, Command::PlayOn, format_args!("F3 play on from here"));
    }
}
