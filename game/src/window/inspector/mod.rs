//! F1: what the game is doing inside. It draws through Canvas, and allocates nothing.

mod dossier;
mod graph;

use std::time::Duration;

use kumiki_frame::Frame;
use kumiki_rules::{ABOVE_GAME, Game, Hue, Phase};
use kumiki_services::{Canvas, Input, Layer};

use self::dossier::Dossier;
use self::graph::Graph;
use super::keys;
use super::typist::Typist;

/// More shapes and letters than the inspector, a card and a notice come to together.
pub(super) const MOST_DRAWN: usize = 12_000;

const PANELS: Layer = Layer(ABOVE_GAME.0 + 1);
const TEXT: f32 = 8.0;
/// The height of the panel of figures, at the top.
const FIGURES: f32 = 172.0;

#[derive(Debug)]
pub(super) struct Inspector {
    open: bool,
    graph: Graph,
    dossier: Dossier,
    last_frame: kumiki_macroquad::Stats,
    /// The bytes of frame memory that the latest tick used.
    tick_bytes: usize,
}

impl Inspector {
    pub(super) fn new() -> Self {
        Self {
            open: false,
            graph: Graph::new(),
            dossier: Dossier::new(),
            last_frame: kumiki_macroquad::Stats::default(),
            tick_bytes: 0,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.open
    }

    pub(super) fn obey(&mut self, input: &dyn Input, game: &Game) {
        self.open ^= input.pressed(keys::INSPECT);
        if let Some(point) = input
            .pointer()
            .filter(|_| self.open && input.pressed(keys::CHOOSE))
        {
            self.dossier.choose(game.actor_at(point.into()));
            self.dossier.follow(game);
        }
    }

    pub(super) fn choose(&mut self, actor: Option<kumiki_actor::Actor>) {
        self.dossier.choose(actor);
    }

    pub(super) fn note_phase(&mut self, phase: Phase, time: Duration) {
        self.graph.add_phase(phase, time);
    }

    pub(super) fn note_tick(&mut self, game: &Game, frame: &Frame) {
        self.tick_bytes = frame.stats().used;
        self.dossier.follow(game);
    }

    /// Takes the figures of the frame before this one.
    pub(super) fn note_frame(&mut self, stats: kumiki_macroquad::Stats) {
        self.last_frame = stats;
        self.graph.end_frame(&stats);
    }

    pub(super) fn draw(&self, canvas: &mut dyn Canvas, frame: &Frame, game: &Game, alpha: f32) {
        game.draw_guides(canvas, alpha, self.dossier.actor());
        canvas.set_layer(PANELS);
        let mut typist = Typist::on_panel(canvas, 0.0, FIGURES, TEXT);
        let mut line = |hue, text: std::fmt::Arguments<'_>| typist.paragraph(hue, 1, text);

        let (stats, memory, last) = (game.stats(), frame.stats(), self.last_frame);
        line(
            Hue::Gold,
            format_args!(
                "tick {:<9} P pause   N step   click an actor   F1 close",
                game.ticks()
            ),
        );
        let actors = stats.actors;
        let pools = [
            ("bullets", stats.bullets),
            ("particles", stats.particles),
            ("trails", stats.trails),
        ];
        let pools = pools.map(|(name, pool)| (name, pool.live, pool.peak, pool.capacity));
        let rows = [("actors", actors.live, actors.peak, actors.capacity)]
            .into_iter()
            .chain(pools);
        for (name, live, peak, capacity) in rows {
            line(
                Hue::Paper,
                format_args!("{name:<13}{live:>8} live {peak:>8} peak {capacity:>8} capacity"),
            );
        }
        let (used, peak, capacity) = (self.tick_bytes, memory.peak, memory.capacity);
        line(
            Hue::Paper,
            format_args!("frame bytes  {used:>8} used {peak:>8} peak {capacity:>8} capacity"),
        );
        let (ours, theirs) = (last.allocations, last.macroquad_allocations);
        let hue = if ours == 0 { Hue::Leaf } else { Hue::Rose };
        line(
            hue,
            format_args!("allocations  {ours:>8} ours {theirs:>8} macroquad's, last frame"),
        );

        let top = typist.skip(0.0);
        self.graph.draw(canvas, frame, top + 4.0);
        self.dossier.draw(canvas, game);
    }
}
