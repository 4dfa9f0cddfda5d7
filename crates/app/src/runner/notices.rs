//! What the player or the designer should read, drawn over the top of the game.

use kumiki_menu::Style;
use kumiki_services::{Canvas, Layer, Space, TextStyle};

const LAYER: Layer = Layer(250);
const MARGIN: f32 = 8.0;
/// The rest of a longer text is in the log.
const MOST_LINES: usize = 12;
const NEWS_TICKS: u32 = 3 * 60;
const WARNING_TICKS: u32 = 10 * 60;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Notice {
    headline: String,
    text: String,
    is_warning: bool,
}

impl Notice {
    pub(super) fn news(headline: &str, text: impl ToString) -> Self {
        Self {
            headline: headline.to_owned(),
            text: text.to_string(),
            is_warning: false,
        }
    }

    pub(super) fn warning(headline: &str, text: impl ToString) -> Self {
        Self {
            is_warning: true,
            ..Self::news(headline, text)
        }
    }

    /// Adds a line to its text.
    pub(super) fn and(self, line: impl std::fmt::Display) -> Self {
        Self {
            text: format!("{}\n{line}", self.text),
            ..self
        }
    }

    /// For the sake of whatever does not fit, or the font cannot show.
    fn log(&self) {
        let Self { headline, text, .. } = self;
        match self.is_warning {
            true => tracing::warn!("{headline}\n{text}"),
            false => tracing::info!("{headline} {text}"),
        }
    }
}

/// What stays on the screen for as long as it is so.
#[derive(Debug, Clone, Copy)]
pub(super) enum Lasting {
    /// The storage fails.
    NotSaved,
    /// The game cannot save its state.
    Unsavable,
    NotReloaded,
    Mistakes,
    /// The next build is on its way, or has failed.
    Build,
    CatchingUp,
    /// The game has panicked.
    Stopped,
    /// The other player keeps us waiting, or has gone.
    #[cfg(all(feature = "net", not(target_arch = "wasm32")))]
    Network,
}

#[derive(Debug, Default)]
pub(super) struct Notices {
    lasting: [Option<Notice>; 8],
    /// The latest news and the latest warning, each with the ticks that it has left.
    passing: [Option<(Notice, u32)>; 2],
}

impl Notices {
    pub(super) fn show(&mut self, notice: Notice) {
        notice.log();
        let place = usize::from(notice.is_warning);
        self.passing[place] = Some((notice, [NEWS_TICKS, WARNING_TICKS][place]));
    }

    pub(super) fn set(&mut self, about: Lasting, notice: Option<Notice>) {
        let shown = &mut self.lasting[about as usize];
        if *shown != notice {
            notice.iter().for_each(Notice::log);
            *shown = notice;
        }
    }

    /// As [`set`](Self::set), for what the terminal has already shown.
    pub(super) fn set_quietly(&mut self, about: Lasting, notice: Option<Notice>) {
        if let Some(Notice { headline, text, .. }) = &notice {
            tracing::info!("{headline} {text}");
        }
        self.lasting[about as usize] = notice;
    }

    /// Takes down the news, which may no longer be true.
    pub(super) fn forget_news(&mut self) {
        self.passing[0] = None;
    }

    pub(super) fn text_of(&self, about: Lasting) -> Option<&str> {
        Some(&self.lasting[about as usize].as_ref()?.text)
    }

    pub(super) fn tick(&mut self) {
        for passing in &mut self.passing {
            passing.take_if(|(_, ticks)| {
                *ticks -= 1;
                *ticks == 0
            });
        }
    }

    /// They are drawn in the window's pixels, so that a long one can be read on a small canvas.
    pub(super) fn draw(&self, canvas: &mut dyn Canvas, style: &Style) {
        let passing = self.passing.iter().flatten().map(|(notice, _)| notice);
        let mut top = 0.0;
        canvas.set_space(Space::Window);
        for notice in self.lasting.iter().flatten().chain(passing) {
            top = draw_one(canvas, notice, style, top);
        }
        canvas.set_space(Space::Canvas);
    }
}

/// Gives the height at which it ends.
fn draw_one(canvas: &mut dyn Canvas, notice: &Notice, style: &Style, top: f32) -> f32 {
    let field = canvas.field_bounds();
    let (left, width) = (field.min[0], field.max[0] - field.min[0]);
    let size = if width < 640.0 { 12.0 } else { 16.0 };
    let as_menus = style.text_size_on(canvas.size()) * width / canvas.size()[0];
    let headline = TextStyle::new(as_menus.clamp(size, 2.0 * size));
    let headline = style.font.map_or(headline, |font| headline.font(font));
    let color = if notice.is_warning {
        style.warning
    } else {
        style.accent
    };
    // The game's font has its own words, but may lack the letters of a path or an error.
    let parts = [
        (notice.headline.as_str(), headline.color(color)),
        (notice.text.trim(), TextStyle::new(size).color(style.text)),
    ];

    // A word or two go in the middle, clear of the corners where games keep their scores.
    let needed = canvas.line_width(&notice.headline, headline).ceil() + 3.0 * MARGIN;
    let (left, width) = if notice.text.trim().is_empty() && needed < width {
        (left + ((width - needed) / 2.0).floor(), needed)
    } else {
        (left, width)
    };

    let mut y = top + MARGIN;
    canvas.set_layer(Layer(LAYER.0 + 1));
    for (mut rest, style) in parts {
        for _ in 0..MOST_LINES {
            if !rest.is_empty() {
                let line;
                (line, rest) = canvas.wrap(rest, width - 2.0 * MARGIN, style);
                canvas.text(line, [left + MARGIN, y], style);
                y += style.size * style.line_spacing;
            }
        }
    }
    let bottom = y + MARGIN / 2.0;
    canvas.set_layer(LAYER);
    let middle = [left + width / 2.0, (top + bottom) / 2.0];
    canvas.rect(middle, [width, bottom - top], style.panel.faded(0.9));
    bottom
}
