//! How a game restyles, replaces or leaves out the standard screens.

use std::collections::BTreeMap;
use std::fmt;

use kumiki_menu::{Border, Page, Style};
use kumiki_services::{Bounds, Region};

use super::draw::Draw;
use super::playable::Playable;
use super::screen::{Choice, Screen};
use super::words::Words;
use crate::assets::Assets;

type Picture<G> = Box<dyn Fn(&G, &mut Draw<'_>, &<G as Playable>::Profile)>;
type Lines<G, R> = Box<dyn Fn(&mut Page<'_>, &G, &<G as Playable>::Profile) -> R>;

/// The look and the words of the standard screens, and what a game puts in their place.
pub struct Screens<G: Playable> {
    /// Colours and the size of text.
    pub style: Style,
    /// Every word.
    pub words: Words,
    pub(crate) pictures: BTreeMap<Screen, Picture<G>>,
    pub(crate) areas: BTreeMap<Screen, Bounds>,
    pub(crate) lines: BTreeMap<Screen, Lines<G, ()>>,
    pub(crate) replacements: BTreeMap<Screen, Lines<G, Option<Choice>>>,
    pub(crate) ending_delay: u32,
    pub(crate) shows_help: bool,
    left_out: Vec<Screen>,
    font: Option<String>,
    sounds: Option<[String; 3]>,
    /// Of the panel and of the focus, each with the side of its corners.
    frames: [Option<(String, u16)>; 2],
}

impl<G: Playable> Default for Screens<G> {
    fn default() -> Self {
        Self {
            style: Style::default(),
            words: Words::default(),
            pictures: BTreeMap::new(),
            areas: BTreeMap::new(),
            lines: BTreeMap::new(),
            replacements: BTreeMap::new(),
            ending_delay: 60,
            shows_help: true,
            left_out: Vec::new(),
            font: None,
            sounds: None,
            frames: [None, None],
        }
    }
}

impl<G: Playable> Screens<G> {
    /// Writes in this font of the assets, as [`Draw::text`] then does too.
    pub fn font(&mut self, name: &str) -> &mut Self {
        self.font = Some(name.to_owned());
        self
    }

    /// Plays these sounds when the focus moves, when a button is pressed, and on going back.
    pub fn sounds(&mut self, step: &str, accept: &str, back: &str) -> &mut Self {
        self.sounds = Some([step, accept, back].map(str::to_owned));
        self
    }

    /// Frames each page with an image, whose corners are so many pixels a side.
    pub fn panel_image(&mut self, name: &str, corner: u16) -> &mut Self {
        self.frames[0] = Some((name.to_owned(), corner));
        self
    }

    /// Marks the focus with an image, whose corners are so many pixels a side.
    pub fn focus_image(&mut self, name: &str, corner: u16) -> &mut Self {
        self.frames[1] = Some((name.to_owned(), corner));
        self
    }

    /// Draws a picture between the game and a screen's menu, such as a logo. The menu then has no
    /// heading or panel, and keeps to the lower half unless it is given an [`area`](Self::area).
    pub fn picture(
        &mut self,
        screen: Screen,
        draw: impl Fn(&G, &mut Draw<'_>, &G::Profile) + 'static,
    ) -> &mut Self {
        self.pictures.insert(screen, Box::new(draw));
        self
    }

    /// Keeps a screen's menu to a part of the canvas.
    pub fn area(&mut self, screen: Screen, area: Bounds) -> &mut Self {
        self.areas.insert(screen, area);
        self
    }

    /// Adds lines under a screen's heading, such as the score.
    pub fn lines(
        &mut self,
        screen: Screen,
        add: impl Fn(&mut Page<'_>, &G, &G::Profile) + 'static,
    ) -> &mut Self {
        self.lines.insert(screen, Box::new(add));
        self
    }

    /// Describes a screen's whole menu in place of the standard one, and gives what the player chose.
    pub fn replace(
        &mut self,
        screen: Screen,
        describe: impl Fn(&mut Page<'_>, &G, &G::Profile) -> Option<Choice> + 'static,
    ) -> &mut Self {
        self.replacements.insert(screen, Box::new(describe));
        self
    }

    /// Leaves a screen out, and the buttons that lead to it. With no title, the game opens on its
    /// saved progress, or else starts at once.
    pub fn leave_out(&mut self, screen: Screen) -> &mut Self {
        self.left_out.push(screen);
        self
    }

    /// Leaves the line about the controls off the title.
    pub fn no_help(&mut self) -> &mut Self {
        self.shows_help = false;
        self
    }

    /// Sets the ticks between a win or a loss and its screen. By default, 60.
    pub fn ending_delay(&mut self, ticks: u32) -> &mut Self {
        self.ending_delay = ticks;
        self
    }

    pub(crate) fn has(&self, screen: Screen) -> bool {
        !self.left_out.contains(&screen)
    }

    pub(crate) fn images(&self) -> impl Iterator<Item = &str> {
        self.frames.iter().flatten().map(|(name, _)| name.as_str())
    }

    /// The style, with the numbers of the files that it names.
    pub(crate) fn style_with(&self, assets: &Assets) -> Style {
        let mut style = self.style.clone();
        if let Some(name) = &self.font {
            style.font = assets.font(name);
        }
        if let Some([step, accept, back]) = &self.sounds {
            style.sounds.step = assets.sound(step);
            style.sounds.accept = assets.sound(accept);
            style.sounds.back = assets.sound(back);
        }
        let border = |frame: &Option<(String, u16)>| {
            let (name, corner) = frame.as_ref()?;
            Some(Border {
                image: assets.image(name)?,
                region: Region::ALL,
                corner: *corner,
            })
        };
        style.panel_image = border(&self.frames[0]).or(style.panel_image);
        style.focus_image = border(&self.frames[1]).or(style.focus_image);
        style
    }
}

impl<G: Playable> fmt::Debug for Screens<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screens")
            .field("left_out", &self.left_out)
            .finish_non_exhaustive()
    }
}
