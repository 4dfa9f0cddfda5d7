//! What the runner holds, and which screen is up.

use std::fmt;

use kumiki_inspect::Inspector;
use kumiki_menu::Menu;
use kumiki_replay::GameError;
use kumiki_services::{Bindings, Controller, Storage};

use super::hotkeys;
use super::jukebox::Jukebox;
use super::notices::{Notice, Notices};
use super::online::Online;
use super::request::Question;
use crate::assets::Media;
use crate::game::{Outcome, Playable, Screen, Words};
use crate::progress::{Listed, Options, Profile, Shelf, Slot, Slots};
use crate::run::{Loader, PlayedBy, Session};

/// Without it, the linker leaves the inspector's code out.
pub(super) const HAS_INSPECTOR: bool = cfg!(any(debug_assertions, feature = "inspector"));

/// For what cannot do without the inspector.
pub(super) fn require_inspector() -> Result<(), GameError> {
    match HAS_INSPECTOR {
        true => Ok(()),
        false => Err(
            "this release build has no inspector; build it with `--features kumiki/inspector`"
                .into(),
        ),
    }
}

/// What the command line and the window say about a run.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Launch {
    /// The seed of each new game.
    pub seed: u64,
    /// The tick at which to quit. It makes this a designer's run.
    pub stop_at: Option<u64>,
    /// Whether to start with the sound off, without that being remembered.
    pub mute: bool,
    /// Whether to start paused, with the inspector open.
    pub inspect: bool,
    /// Whether the options and the shortcuts offer full screen.
    pub offers_full_screen: bool,
}

/// A game with its screens, sound, saves, history and inspector. It needs no window.
///
/// Whoever owns the window calls [`tick`](Self::tick) 60 times a second, [`draw`](Self::draw) and
/// [`reload_if_saved`](Self::reload_if_saved) in each frame, and [`suspend`](Self::suspend) when the
/// player leaves. `kumiki::run` does so, and a [`Driver`](crate::Driver) does in a test.
pub struct Runner<G: Playable> {
    pub(super) loader: Loader<G>,
    pub(super) session: Session<G>,
    pub(super) launch: Launch,
    pub(super) inspector: Inspector,
    /// The run that a dropped recording has interrupted, its screen, and whether it was saved.
    pub(super) set_aside: Option<(Session<G>, Screen, bool)>,
    pub(super) online: Online<G>,

    /// Hears every pad, and has the runner's own keys.
    pub(super) controller: Box<dyn Controller>,
    /// One for each of several players. A single player uses `controller`.
    pub(super) players: Vec<Box<dyn Controller>>,
    pub(super) own_keys: Bindings,

    pub(super) menu: Menu,
    /// The screens that led to the one that is up, and that one last. In play there are none.
    pub(super) screens: Vec<Screen>,
    pub(super) question: Option<Question>,
    /// The saves that the screens offer.
    pub(super) listed: Vec<Listed>,
    /// The player whose controls are shown.
    pub(super) shown_player: usize,
    pub(super) notices: Notices,

    pub(super) shelf: Shelf,
    pub(super) slots: Slots,
    pub(super) profile: Profile<G>,
    pub(super) options: Options,
    /// The [point](Self::latest_point) that progress was last saved at.
    pub(super) saved_at: Option<(u64, u64)>,

    pub(super) jukebox: Jukebox,
    pub(super) media: Media,
    pub(super) stale: Stale,
    /// The room that the game was last seen in.
    pub(super) room: String,
    pub(super) mistakes_shown: usize,

    pub(super) clocks: Clocks,
    /// Whether the game ran in the latest tick, so that there is something to interpolate.
    pub(super) is_moving: bool,
    pub(super) had_focus: bool,
    pub(super) has_quit: bool,
    /// Why it had to quit.
    pub(super) failure: Option<GameError>,
}

/// What has to be loaded before it is next used.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stale {
    pub(super) sounds: bool,
    pub(super) images: bool,
    pub(super) room: bool,
}

impl Stale {
    pub(super) const ALL: Self = Self {
        sounds: true,
        images: true,
        room: true,
    };
}

/// Counts of the runner's ticks.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Clocks {
    pub(super) since_start: u64,
    /// Since the outcome was decided, or the recording ran out.
    pub(super) since_end: u32,
    /// Those in which the game ran.
    pub(super) since_save: u32,
}

impl<G: Playable> Runner<G> {
    /// A runner of `session`. A player's new game opens on the title, and their loaded one paused.
    pub fn new(
        loader: Loader<G>,
        mut session: Session<G>,
        launch: Launch,
        controller: Box<dyn Controller>,
        storage: Box<dyn Storage>,
    ) -> Self {
        session.is_own &= launch.stop_at.is_none();
        let is_designers = loader.settings.is_designers
            || launch.stop_at.is_some()
            || session.player == PlayedBy::Bot;
        let mut shelf = Shelf::new(storage);
        let mut slots = Slots::new(is_designers);
        slots.claim(&mut shelf, Slot::Quick);
        let players = match loader.controls().players() {
            1 => Vec::new(),
            players => Vec::from_iter((0..players).map(|player| controller.player(player))),
        };
        let mut runner = Self {
            launch,
            inspector: Inspector::new(),
            set_aside: None,
            online: Online::new(),
            controller,
            players,
            own_keys: Bindings::new(),
            menu: Menu::new(hotkeys::MENU),
            screens: Vec::with_capacity(8),
            question: None,
            listed: Vec::new(),
            shown_player: 0,
            notices: Notices::default(),
            slots,
            profile: Profile::open(&mut shelf),
            options: Options::open(&mut shelf, loader.controls()),
            shelf,
            saved_at: None,
            jukebox: Jukebox::new(),
            media: Media::new(loader.settings.pixel_art),
            stale: Stale::ALL,
            room: String::with_capacity(256),
            mistakes_shown: 0,
            clocks: Clocks::default(),
            is_moving: false,
            had_focus: true,
            has_quit: false,
            failure: None,
            loader,
            session,
        };
        runner.room.push_str(runner.session.game.room());
        runner.saved_at = Some(runner.latest_point());
        runner.dress();
        runner.open_first_screen();
        if launch.inspect {
            runner.failure = runner.failure.take().or(require_inspector().err());
            runner.inspector.open_paused();
        }
        runner.describe_page();
        runner
    }

    /// The game, its history and whoever plays it.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// The game's settings and data.
    pub fn loader(&self) -> &Loader<G> {
        &self.loader
    }

    /// The profile, with all that this game has added so far.
    pub fn profile(&self) -> &G::Profile {
        &self.profile.current
    }

    /// The inspector, for its page of figures.
    pub fn inspector(&mut self) -> &mut Inspector {
        &mut self.inspector
    }

    /// The screen that is up.
    pub fn screen(&self) -> Screen {
        self.screens.last().copied().unwrap_or(Screen::Playing)
    }

    /// Whether the player wants the game to fill the screen.
    pub fn wants_full_screen(&self) -> bool {
        self.options.switches.full_screen
    }

    /// Tells it that the window has gone to or from full screen by some other means.
    pub fn set_full_screen(&mut self, full_screen: bool) {
        self.options.switches.full_screen = full_screen;
    }

    /// Whether it is time to close the window, and call [`finish`](Self::finish).
    pub fn has_quit(&self) -> bool {
        // The other player has to agree on the last tick first.
        let has_stopped = |tick| self.session.ticks() >= tick && !self.online.is_linked();
        self.has_quit || self.failure.is_some() || self.launch.stop_at.is_some_and(has_stopped)
    }

    /// Leaves the other player and ends the recording, if there are any.
    ///
    /// # Errors
    /// Whatever made the runner quit. In a run of so many ticks, the game's mistakes too.
    pub fn finish(&mut self) -> Result<(), GameError> {
        self.hang_up();
        self.failure.take().map_or(Ok(()), Err)?;
        self.session.history.stop_recording()?;
        match self.launch.stop_at {
            Some(_) => self.loader.check_mistakes(),
            None => Ok(()),
        }
    }

    /// Gives the menu and the touch controls their style, and every action its keys.
    pub(super) fn dress(&mut self) {
        let settings = &self.loader.settings;
        self.menu.style = settings.screens.style_with(self.loader.assets());
        self.own_keys = hotkeys::bindings(&self.options.bindings);
        self.controller.set_bindings(&self.own_keys);
        for (player, bindings) in self.options.bindings.iter().enumerate() {
            let controller = self.players.get_mut(player).unwrap_or(&mut self.controller);
            controller.set_bindings(bindings);
        }
        let mut touch = settings
            .controls
            .touch_controls()
            .corner(hotkeys::PAUSE, "II");
        touch.font = self.menu.style.font;
        let first = self.players.first_mut().unwrap_or(&mut self.controller);
        first.set_touch_controls(&touch);
    }

    pub(super) fn words(&self) -> &Words {
        &self.loader.settings.screens.words
    }

    pub(super) fn has(&self, screen: Screen) -> bool {
        let is_possible = match screen {
            Screen::Online => Online::<G>::EXISTS && self.loader.controls().players() == 2,
            Screen::Load => !self.online.is_linked(),
            _ => true,
        };
        is_possible && self.loader.settings.screens.has(screen)
    }

    /// The screen from which any others that are open were reached.
    pub(super) fn first_screen(&self) -> Screen {
        self.screens.first().copied().unwrap_or(Screen::Playing)
    }

    /// Closes every screen, and opens this one.
    pub(super) fn go_to(&mut self, screen: Screen) {
        self.screens.clear();
        self.screens
            .extend((screen != Screen::Playing).then_some(screen));
        self.question = None;
        tracing::info!("screen: {screen:?}");
    }

    /// Holds the game still: by the inspector if that is open, since it hides nothing.
    pub(super) fn hold_still(&mut self) {
        if self.inspector.is_open() {
            self.inspector.set_paused(true);
            self.go_to(Screen::Playing);
        } else if self.has(Screen::Paused) {
            self.go_to(Screen::Paused);
        } else {
            self.go_to(Screen::Playing);
        }
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.session.player == PlayedBy::Recording
    }

    /// Whether the game is over, or the replay is.
    pub(super) fn has_ended(&self) -> bool {
        match self.session.player {
            PlayedBy::Recording => self.session.has_run_out(),
            _ => self.session.game.outcome() != Outcome::Playing,
        }
    }

    /// Whether a person is part of the way through the game that is loaded.
    pub(super) fn is_under_way(&self) -> bool {
        self.session.player == PlayedBy::People
            && self.session.game.ticks() > 0
            && !self.has_ended()
    }

    /// It changes whenever the game's latest tick does.
    pub(super) fn latest_point(&self) -> (u64, u64) {
        let history = &self.session.history;
        (history.revision(), *history.ticks().end())
    }

    /// Forgets what belonged to the game that another has just replaced.
    pub(super) fn note_new_game(&mut self) {
        self.inspector.choose(None);
        self.clocks.since_end = 0;
        self.stale.room = true;
        self.saved_at = None;
        self.session.game.room().clone_into(&mut self.room);
    }

    pub(super) fn warn(&mut self, headline: fn(&Words) -> &String, text: impl ToString) {
        let notice = Notice::warning(headline(self.words()), text);
        self.notices.show(notice);
    }

    pub(super) fn tell(&mut self, headline: fn(&Words) -> &String, text: impl ToString) {
        let notice = Notice::news(headline(self.words()), text);
        self.notices.show(notice);
    }
}

impl<G: Playable> fmt::Debug for Runner<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("session", &self.session)
            .field("screens", &self.screens)
            .finish_non_exhaustive()
    }
}
