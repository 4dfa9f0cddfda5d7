//! The game's own figures: in what a run prints, and in the inspector.

use kumiki::Fields;
use kumiki_inspect::Inspector;
use kumiki_rules::{Game, Phase};
use serde::Serialize;

use crate::lantern::Lantern;

#[derive(Debug, Serialize)]
struct Times {
    p50: f64,
    p99: f64,
    max: f64,
}

#[derive(Debug, Serialize)]
struct Listed {
    name: String,
    prefab: String,
    x: f32,
    y: f32,
    components: Vec<&'static str>,
}

pub(crate) fn add_fields(lantern: &Lantern, fields: &mut Fields) {
    let stats = lantern.game.stats();
    let micros = |quantile| lantern.tick_times.value_at_quantile(quantile) as f64 / 1000.0;
    let times = Times {
        p50: micros(0.5),
        p99: micros(0.99),
        max: micros(1.0),
    };
    fields.add("score", lantern.game.score());
    fields.add("overflows", stats.overflows);
    fields.add("messages", stats.actors.delivered);
    fields.add("contacts", stats.contacts);
    fields.add("peak_actors", stats.actors.peak);
    fields.add("peak_bullets", stats.bullets.peak);
    fields.add("tick_us", times);
    if lantern.lists_actors {
        fields.add("actors", list(&lantern.game));
    }
}

fn list(game: &Game) -> Vec<Listed> {
    let catalog = kumiki_rules::catalog();
    let listed = game.actors().map(|actor| {
        let mut components = Vec::new();
        actor.components(|name, _| components.extend(catalog.get(name).map(|_| name)));
        components.sort_unstable();
        let [x, y] = actor.position().into();
        actor.names(|name, prefab| Listed {
            name: name.to_owned(),
            prefab: prefab.to_owned(),
            x,
            y,
            components,
        })
    });
    listed.collect()
}

pub(crate) fn note_figures(lantern: &mut Lantern, inspector: &mut Inspector) {
    for (phase, time) in Phase::ALL.into_iter().zip(&mut lantern.phase_times) {
        inspector.note_time(phase.name(), std::mem::take(time));
    }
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
}
