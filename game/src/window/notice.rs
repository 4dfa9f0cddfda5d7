//! Something that the player or the designer should read.

use kumiki_rules::{ABOVE_GAME, FIELD, Hue, TICKS_PER_SECOND};
use kumiki_services::{Canvas, Layer, TextStyle};

const LAYER: Layer = Layer(ABOVE_GAME.0 + 1);
const TOP: f32 = 50.0;
const SIZE: f32 = 10.0;
const MARGIN: f32 = 10.0;
/// The rest of a longer text is in the log.
const MOST_LINES: usize = 36;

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
        let (style, width) = (TextStyle::new(SIZE), FIELD.x - 2.0 * MARGIN);
        let mut y = TOP + MARGIN;
        canvas.set_layer(Layer(LAYER.0 + 1));
        for (mut rest, hue) in [(self.headline, self.hue), (self.text.trim(), Hue::Paper)] {
            for _ in 0..MOST_LINES {
                if !rest.is_empty() {
                    let line;
                    (line, rest) = canvas.wrap(rest, width, style);
                    canvas.text(line, [MARGIN, y], style.color(hue.color()));
                    y += SIZE + 3.0;
                }
            }
        }
        canvas.set_layer(LAYER);
        let (height, backing) = (y + MARGIN - TOP, Hue::Night.color().faded(0.82));
        canvas.rect(
            [FIELD.x / 2.0, TOP + height / 2.0],
            [FIELD.x, height],
            backing,
        );
    }
}
