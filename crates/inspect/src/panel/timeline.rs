//! The controls of time, and the bar that drags it.

use kumiki_replay::{History, Saveable};
use kumiki_services::Bounds;

use super::page::{BUTTON, DIM, GOLD, GREEN, LINE, PLAIN, Page, RED, fill};
use crate::state::{Bar, Command, State};

/// How many lines it has, whatever is in them. So no button ever comes where another was.
pub(super) const ROWS: usize = 4;

pub(super) fn draw<S: Saveable>(page: &mut Page<'_>, state: &State, history: &History<S>) {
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
    if state.offers_mark {
        let verb = if state.mark == Some(now) {
            "unmark"
        } else {
            "mark"
        };
        page.button(RED, Command::Mark, format_args!("{verb}"));
    }

    page.row(1);
    let ([left, top], right) = (page.at, page.area.max[0]);
    let bar = Bounds {
        min: [left, top],
        max: [right, top + LINE],
    };
    let length = (last - first).max(1) as f64;
    let x_of = |tick: u64| left + (right - left) * ((tick - first) as f64 / length) as f32;
    let x = x_of(now);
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
    if let Some(mark) = state.mark.filter(|mark| (first..=last).contains(mark)) {
        part(x_of(mark) - 1.0, x_of(mark) + 1.0, 0.0, RED);
    }
    part(x - 2.0, x + 2.0, 1.0, PLAIN);
    if let Some([x, _]) = page.grip(bar, state.dragging == Some(Bar::Time)) {
        let share = f64::from((x - left) / (right - left)).clamp(0.0, 1.0);
        page.command = Some(Command::Drag(first + (share * length).round() as u64));
    }

    page.row(2)
        .words(PLAIN, format_args!("tick {now} of {last}"));
    if history.is_altered() {
        page.words(DIM, format_args!("(altered)"));
    }
    page.row(3);
    if now < last {
        page.button(GREEN, Command::PlayOn, format_args!("F3 play on from here"));
    }
    if let Some(kept) = history.kept_future() {
        page.at[0] = left.midpoint(right);
        page.button(
            PLAIN,
            Command::BringBack,
            format_args!("undo: to {}", kept.end()),
        );
    }
}
