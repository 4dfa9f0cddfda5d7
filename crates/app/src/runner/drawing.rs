//! One frame: the game, and all that lies over it.

use kumiki_frame::Frame;
use kumiki_menu::Style;
use kumiki_services::{Align, Audio, Canvas, Layer, Space, TextStyle};

use super::notices::{Lasting, Notice};
use super::state::{HAS_INSPECTOR, Runner};
use crate::game::{Draw, Playable, Prompts};
use crate::run::PlayedBy;

const PICTURE: Layer = Layer(240);
pub(super) const MENU: Layer = Layer(248);

impl<G: Playable> Runner<G> {
    /// Loads the sounds and the first room's art now, and not in the first tick and frame.
    pub fn prepare(&mut self, canvas: &mut dyn Canvas, audio: &mut dyn Audio) {
        self.load_art(canvas);
        self.load_sounds(audio);
        self.mix(audio);
    }

    /// Draws one frame. `alpha` is how far it is from the tick before last (0) to the last (1).
    pub fn draw(&mut self, canvas: &mut dyn Canvas, frame: &Frame, alpha: f32) {
        self.load_art(canvas);
        self.draw_game(canvas, frame, alpha);
        start_afresh(canvas, MENU);
        self.menu.draw(canvas);
        self.show_mistakes();
        self.notices.draw(canvas, &self.menu.style);

        let session = &mut self.session;
        session.game.note_figures(&mut self.inspector);
        if HAS_INSPECTOR {
            self.inspector.draw(canvas, &session.game, &session.history);
        }
    }

    fn load_art(&mut self, canvas: &mut dyn Canvas) {
        let (settings, assets) = (&self.loader.settings, self.loader.assets());
        if std::mem::take(&mut self.stale.images) {
            self.media.start_again(assets, canvas);
            let numbered = settings.numbered[0].iter().map(String::as_str);
            for name in numbered.chain(settings.screens.images()) {
                self.media.image(assets, canvas, name);
            }
        }
        let game = self.online.shown_mut().unwrap_or(&mut self.session.game);
        let loaded = match std::mem::take(&mut self.stale.room) {
            true => game.enter_room(canvas),
            false => game.prepare_next_room(canvas),
        };
        if let Err(error) = loaded {
            assets.complain(error);
        }
    }

    /// Draws the game, the screen's picture, and a word about who plays.
    fn draw_game(&mut self, canvas: &mut dyn Canvas, frame: &Frame, alpha: f32) {
        let settings = &self.loader.settings;
        let words = &settings.screens.words;
        let mode = match self.session.player {
            PlayedBy::Bot => Some(&words.autoplay),
            PlayedBy::Recording => Some(&words.replay),
            PlayedBy::People => self.is_muted().then_some(&words.muted),
        };
        // Whatever is reached from the title has the title behind it, and not a game that is hidden.
        let pictures = &settings.screens.pictures;
        let picture = pictures.get(&self.screen());
        let picture = picture.or(pictures.get(&self.first_screen()));

        let (device, [width, height]) = (self.controller.last_device(), canvas.size());
        let cx = &mut Draw {
            style: text_style(&self.menu.style, canvas.size()),
            canvas,
            frame,
            alpha: if self.is_moving {
                self.inspector.alpha(alpha)
            } else {
                1.0
            },
            assets: self.loader.assets(),
            seconds: (self.clocks.since_start as f32 + alpha) / 60.0,
            device,
            screen: self.first_screen(),
            inspecting: self.inspector.is_open(),
            media: &mut self.media,
            bindings: &self.options.bindings,
            prompts: Prompts {
                controls: &settings.controls,
                bindings: &self.options.bindings[0],
                words,
                device,
            },
        };
        let game = self.online.shown().unwrap_or(&self.session.game);
        let profile = &self.profile.current;
        game.draw(cx, profile);
        if let Some(picture) = picture {
            start_afresh(cx.canvas, PICTURE);
            picture(game, cx, profile);
        }
        if let Some(mode) = mode {
            start_afresh(cx.canvas, MENU);
            let style = cx.style().color(self.menu.style.dim).align(Align::Center);
            cx.text_with(mode, [width / 2.0, height - 1.5 * style.size], style);
        }
    }

    fn show_mistakes(&mut self) {
        let assets = self.loader.assets();
        if self.mistakes_shown != assets.mistake_count() {
            let mistakes = assets.mistakes();
            self.mistakes_shown = mistakes.len();
            let notice = Notice::warning("The game has a mistake.", mistakes.join("\n"));
            let notice = (!mistakes.is_empty()).then_some(notice);
            self.notices.set(Lasting::Mistakes, notice);
        }
    }
}

/// Undoes whatever the drawing so far has left set.
pub(super) fn start_afresh(canvas: &mut dyn Canvas, layer: Layer) {
    canvas.set_space(Space::Canvas);
    canvas.set_clip(None);
    canvas.set_depth(None);
    canvas.set_layer(layer);
}

fn text_style(style: &Style, canvas: [f32; 2]) -> TextStyle {
    let plain = TextStyle::new(style.text_size_on(canvas)).color(style.text);
    style.font.map_or(plain, |font| plain.font(font))
}
