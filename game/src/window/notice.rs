//! Something that the player or the designer should read.

use kumiki_rules::{ABOVE_GAME, FIELD, Hue, TICKS_PER_SECOND};
use kumiki_services::{Canvas, Layer};

use super::typist::Typist;

/// Above the inspector.
const LAYER: Layer = Layer(ABOVE_GAME.0 + 2);
const TOP: f32 = 50.0;
const SIZE: f32 = 10.0;
/// How many characters a line holds, at the least, once it is wrapped between words.
const LINE: usize = 50;

#[derive(Debug)]
pub(super) struct Notice {
    headline: &'static str,
    text: String,
    hue: Hue,
    /// `None` stays until another notice replaces it.
    ticks_left: Option<u32>,
}

impl Notice {
    /// Logs it too, for the sake of whatever the font cannot show.
    pub(super) fn news(headline: &'static str, text: String) -> Self {
        tracing::info!("{headline} {text}");
        Self::new(headline, text, Hue::Leaf, Some(3 * TICKS_PER_SECOND))
    }

    pub(super) fn warning(headline: &'static str, text: String) -> Self {
        tracing::warn!("{headline}\n{text}");
        Self::new(headline, text, Hue::Rose, Some(10 * TICKS_PER_SECOND))
    }

    fn new(headline: &'static str, text: String, hue: Hue, ticks_left: Option<u32>) -> Self {
        Self {
            headline,
            text,
            hue,
            ticks_left,
        }
    }

    /// Keeps it up until another replaces it.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn lasting(self) -> Self {
        Self {
            ticks_left: None,
            ..self
        }
    }

    /// Whether its time is up.
    pub(super) fn tick(&mut self) -> bool {
        self.ticks_left = self.ticks_left.map(|ticks| ticks - 1);
        self.ticks_left == Some(0)
    }

    pub(super) fn draw(&self, canvas: &mut dyn Canvas) {
        let lines: usize = self
            .text
            .lines()
            .map(|line| line.chars().count() / LINE + 1)
            .sum();
        let bottom = (TOP + 10.0 + (SIZE + 3.0) * (lines + 1) as f32).min(FIELD.y - TOP);
        canvas.set_layer(LAYER);
        let mut typist = Typist::on_panel(canvas, TOP, bottom, SIZE);
        typist.paragraph(self.hue, 1, format_args!("{}", self.headline));
        for line in self.text.lines() {
            typist.paragraph(Hue::Paper, 12, format_args!("{line}"));
        }
    }
}
