//! What this game adds to the inspector's page of figures.

use kumiki_inspect::Inspector;
use kumiki_macroquad::Stats;
use kumiki_rules::Phase;

use crate::simulation::Lantern;

/// `last` is of the frame before this one.
pub(super) fn note(inspector: &mut Inspector, lantern: &mut Lantern, last: Stats) {
    for (phase, time) in Phase::ALL.into_iter().zip(&mut lantern.phase_times) {
        inspector.note_time(phase.name(), std::mem::take(time));
    }
    inspector.note_time("draw", last.draw_time);
    inspector.note_time("submit", last.submit_time);
    if !inspector.is_open() {
        return;
    }

    let (stats, memory) = (lantern.game.stats(), lantern.frame.stats());
    for (name, pool) in [
        ("bullets", stats.bullets),
        ("particles", stats.particles),
        ("trails", stats.trails),
    ] {
        let (live, peak, room) = (pool.live, pool.peak, pool.capacity);
        inspector.note(format_args!(
            "{name}: {live} live, {peak} peak, room for {room}"
        ));
    }
    let (used, peak, room) = (memory.used, memory.peak, memory.capacity);
    inspector.note(format_args!(
        "frame bytes: {used} used, {peak} peak, room for {room}"
    ));
    let (ours, theirs) = (last.allocations, last.macroquad_allocations);
    inspector.note(format_args!(
        "allocations a frame: {ours} ours, {theirs} macroquad's"
    ));
}
