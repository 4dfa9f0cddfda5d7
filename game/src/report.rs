//! What a run prints when it ends.

use std::io::{self, Write};

use kumiki_rules::{Game, Outcome};
use serde::Serialize;

use crate::cli::Output;
use crate::session::Session;

#[derive(Debug, Serialize)]
pub(crate) struct Report {
    pub(crate) ticks: u64,
    outcome: Outcome,
    score: u64,
    state_hash: String,
    heap_allocations: u64,
    overflows: u64,
    messages: u64,
    contacts: u64,
    peak_actors: usize,
    peak_bullets: usize,
    tick_us: Times,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rollbacks: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) window: Option<Frames>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actors: Option<Vec<Listed>>,
    #[serde(skip)]
    json: bool,
}

#[derive(Debug, Serialize)]
struct Times {
    p50: f64,
    p99: f64,
    max: f64,
}

/// Totals over a window's whole frames: input, ticks, sound and drawing.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct Frames {
    pub(crate) frames: u64,
    pub(crate) allocations: u64,
    pub(crate) macroquad_allocations: u64,
}

#[derive(Debug, Serialize)]
struct Listed {
    name: String,
    prefab: String,
    x: f32,
    y: f32,
    components: Vec<&'static str>,
}

impl Report {
    pub(crate) fn new(session: &Session, output: Output) -> Self {
        let (game, stats) = (&session.lantern.game, session.lantern.game.stats());
        let micros =
            |quantile| session.lantern.tick_times.value_at_quantile(quantile) as f64 / 1000.0;
        Self {
            ticks: session.ticks(),
            outcome: game.outcome(),
            score: game.score(),
            state_hash: format!("{:016x}", game.state_hash()),
            heap_allocations: session.allocations,
            overflows: stats.overflows,
            messages: stats.actors.delivered,
            contacts: stats.contacts,
            peak_actors: stats.actors.peak,
            peak_bullets: stats.bullets.peak,
            tick_us: Times {
                p50: micros(0.5),
                p99: micros(0.99),
                max: micros(1.0),
            },
            rollbacks: None,
            window: None,
            actors: output.list_actors.then(|| list(game)),
            json: output.json,
        }
    }

    pub(crate) fn print(&self) -> io::Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, self)?;
            writeln!(out)?;
        } else {
            self.write_text(&mut out)?;
        }
        out.flush()
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Times { p50, p99, max } = self.tick_us;
        writeln!(
            out,
            "{:?} after {} ticks, with a score of {}",
            self.outcome, self.ticks, self.score
        )?;
        writeln!(out, "state hash  {}", self.state_hash)?;
        writeln!(
            out,
            "memory      {} heap allocations, {} overflows",
            self.heap_allocations, self.overflows
        )?;
        writeln!(
            out,
            "traffic     {} messages, {} contacts",
            self.messages, self.contacts
        )?;
        writeln!(
            out,
            "peak        {} actors, {} bullets",
            self.peak_actors, self.peak_bullets
        )?;
        writeln!(
            out,
            "tick        median {p50:.1} us, p99 {p99:.1} us, longest {max:.1} us"
        )?;
        if let Some(rollbacks) = self.rollbacks {
            writeln!(out, "rollbacks   {rollbacks}, all in sync")?;
        }
        for Listed {
            name,
            prefab,
            x,
            y,
            components,
        } in self.actors.iter().flatten()
        {
            writeln!(
                out,
                "{prefab} {name:?} at {x:.1}, {y:.1}: {}",
                components.join(", ")
            )?;
        }
        Ok(())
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
