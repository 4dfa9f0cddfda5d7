//! The inspector itself: what its keys and clicks do.

use std::fmt;
use std::time::Duration;

use kumiki_actor::Actor;
use kumiki_replay::{Error, History};
use kumiki_services::{Canvas, Input};
use serde::{Deserialize, Serialize};

use crate::actions::{ACCEPT, BACK, CANCEL, CLICK, FORWARD, OPEN, PAUSE, PLAY_ON};
use crate::editing::edit;
use crate::game::Inspect;
use crate::log::Log;
use crate::panel::Panel;
use crate::state::{Bar, Command, Field, State, Tab};
use crate::travel::{Trail, go_to_change};

/// The ticks for which a key is held before it repeats.
const REPEAT_AFTER: u64 = 20;

/// Looks into a game and moves it through time. The [crate's front page](crate) has an example.
#[derive(Debug)]
pub struct Inspector {
    open: bool,
    /// Whether it was opened at the latest tick, as in play, and not part of the way through a recording.
    was_live: bool,
    state: State,
    panel: Panel,
    trail: Trail,
    log: Log,
    command: Option<Command>,
    /// Whether the mouse button went down on the panel, and has not been up for a whole tick since.
    has_mouse: bool,
    /// The ticks since the game last ran, when it is slowed.
    waited: u32,
    /// The ticks for which a step's key has been held.
    held: u64,
}

/// What an [`Inspector`] is showing. It is for another build of the same game to show too.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct View {
    open: bool,
    paused: bool,
    slowness: u32,
    tab: Tab,
    scroll: f32,
    folded: Vec<u64>,
    chosen: Option<u64>,
    mark: Option<u64>,
    path: Vec<[f32; 2]>,
}

impl Default for Inspector {
    fn default() -> Self {
        Self::new()
    }
}

impl Inspector {
    /// A closed inspector, with all the memory that it needs.
    pub fn new() -> Self {
        let state = State {
            folded: Vec::with_capacity(256),
            typed: String::with_capacity(256),
            ..State::default()
        };
        Self {
            open: false,
            was_live: true,
            state,
            panel: Panel::new(),
            trail: Trail::new(),
            log: Log::new(),
            command: None,
            has_mouse: false,
            waited: 0,
            held: 0,
        }
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Whether it holds the game still.
    pub fn is_paused(&self) -> bool {
        self.state.paused
    }

    /// Holds the game still, or lets it run. A closed inspector holds nothing.
    pub fn set_paused(&mut self, paused: bool) {
        self.state.paused = paused && self.open;
    }

    /// Opens it, and holds the game still.
    pub fn open_paused(&mut self) {
        self.open = true;
        self.was_live = true;
        self.state.paused = true;
    }

    /// Whether a value is being typed, so that no key should work a shortcut.
    pub fn is_typing(&self) -> bool {
        self.state.typing.is_some()
    }

    /// Whether this tick's input is meant for the panel. The game should then get none of it.
    pub fn has_input(&self) -> bool {
        self.open && (self.has_mouse || self.is_typing())
    }

    /// Adds a button that sets the [`mark`](Self::mark).
    pub fn offer_mark(&mut self) {
        self.state.offers_mark = true;
    }

    /// The tick from which the user wants the input to run again when the code changes.
    pub fn mark(&self) -> Option<u64> {
        self.state.mark
    }

    /// What it is showing.
    pub fn view(&self) -> View {
        let state = &self.state;
        View {
            open: self.open,
            paused: state.paused,
            slowness: state.slowness,
            tab: state.tab,
            scroll: state.scroll,
            folded: state.folded.clone(),
            chosen: state.chosen.map(|actor| actor.to_bits().get()),
            mark: state.mark,
            path: self.trail.places().filter(|_| self.open).collect(),
        }
    }

    /// Shows what another inspector did. The path that its actor had is drawn beside the new one.
    pub fn set_view(&mut self, view: View) {
        self.choose(view.chosen.and_then(Actor::from_bits));
        self.open = view.open;
        self.trail.old.extend(view.path);
        let state = &mut self.state;
        state.paused = view.paused;
        state.slowness = view.slowness;
        state.tab = view.tab;
        state.scroll = view.scroll;
        state.folded.extend(view.folded);
        state.mark = view.mark;
    }

    /// The actor that it shows.
    pub fn chosen(&self) -> Option<Actor> {
        self.state.chosen
    }

    /// Shows an actor, or none. Choose none when you give it another history.
    pub fn choose(&mut self, actor: Option<Actor>) {
        self.trail.forget();
        self.log.forget();
        let state = &mut self.state;
        (state.chosen, state.typing, state.scroll) = (actor, None, 0.0);
        state.tab = actor.map_or(Tab::Actors, |_| Tab::Chosen);
    }

    /// Turns a frame's `alpha` into the one to draw the game with, so that it keeps still when paused.
    pub fn alpha(&self, alpha: f32) -> f32 {
        match self.state.paused {
            true => 1.0,
            false => (self.waited as f32 + alpha) / (1 << self.state.slowness) as f32,
        }
    }

    /// Adds a line to the page of figures, for the next [`draw`](Self::draw) only. It does nothing while
    /// the inspector is closed.
    pub fn note(&mut self, line: fmt::Arguments<'_>) {
        if self.open {
            self.panel.figures.note(line);
        }
    }

    /// Adds to the time that a part of this frame took, for the graph. It shows the first eight names.
    pub fn note_time(&mut self, name: &'static str, time: Duration) {
        self.panel.figures.note_time(name, time);
    }

    /// Call it in every tick. It gives true if the game should now run a tick with the player's input,
    /// through [`History::step`]. While it is closed, that is always so.
    ///
    /// # Errors
    /// As for [`History::seek`]. An edit that fails is no error: the panel says why.
    pub fn tick<S: Inspect>(
        &mut self,
        input: &mut dyn Input,
        game: &mut S,
        history: &mut History<S>,
    ) -> Result<bool, Error> {
        let was_typing = self.state.typing.is_some();
        if input.pressed(OPEN) {
            self.open_or_close(game, history)?;
        }
        let runs = !self.open || self.obey(input, game, history)?;
        if !self.open || self.state.chosen.is_none() {
            self.log.rest(game);
        }
        if was_typing || self.state.typing.is_some() {
            input.set_typing(self.state.typing.is_some());
        }
        Ok(runs)
    }

    /// Call it in every frame, after the game has drawn itself. It uses the canvas's margin, and its
    /// two highest layers.
    pub fn draw<S: Inspect>(&mut self, canvas: &mut dyn Canvas, game: &S, history: &History<S>) {
        if self.open {
            let found = (&self.trail, &self.log);
            let clicked = (self.panel).draw(canvas, &mut self.state, found, game, history);
            self.command = clicked.or(self.command);
        }
        self.state.area = self.panel.end_frame(canvas, self.open);
    }

    fn open_or_close<S: Inspect>(
        &mut self,
        game: &mut S,
        history: &mut History<S>,
    ) -> Result<(), Error> {
        self.open = !self.open;
        let state = &mut self.state;
        (state.paused, state.slowness, state.typing, state.dragging) = (false, 0, None, None);
        (self.command, self.waited) = (None, 0);
        if self.open {
            self.was_live = history.tick() == *history.ticks().end();
        } else if self.was_live {
            history.seek(game, u64::MAX)?;
        }
        Ok(())
    }

    fn obey<S: Inspect>(
        &mut self,
        input: &dyn Input,
        game: &mut S,
        history: &mut History<S>,
    ) -> Result<bool, Error> {
        let state = &mut self.state;
        state.pointer = input.pointer();
        state.scroll += 3.0 * input.wheel()[1];
        if let Some(field) = state.typing {
            input.type_into(&mut state.typed);
            if input.pressed(ACCEPT) {
                self.edit(field, game, history);
            } else if input.pressed(CANCEL) {
                state.typing = None;
            }
        }
        self.has_mouse = match input.pressed(CLICK) {
            true => self.state.is_over_panel(),
            false => self.has_mouse && (input.held(CLICK) || input.released(CLICK)),
        };

        let stepping = input.held(BACK) || input.held(FORWARD);
        self.held = if stepping { self.held + 1 } else { 0 };
        let repeats = self.held.saturating_sub(REPEAT_AFTER).div_ceil(30);
        let now = history.tick();
        let keys = [
            (input.pressed(PAUSE), Command::Pause),
            (input.pressed(PLAY_ON), Command::PlayOn),
            (input.pressed(BACK), Command::Back),
            (input.pressed(FORWARD), Command::Forward),
        ];
        let keys = keys
            .into_iter()
            .filter_map(|(pressed, command)| pressed.then_some(command));
        let mut runs = false;
        for command in self.command.take().into_iter().chain(keys) {
            runs |= self.act(command, game, history)?;
        }
        if repeats > 0 {
            let back = now.saturating_sub(repeats);
            history.seek(
                game,
                if input.held(BACK) {
                    back
                } else {
                    now + repeats
                },
            )?;
        }
        self.state.dragging.take_if(|_| !input.held(CLICK));
        if input.pressed(CLICK) {
            (self.state.click, self.state.typing) = (input.pointer(), None);
        }

        if let Some(actor) = self.state.chosen {
            self.log.follow(actor, game, history)?;
            self.trail.follow(actor, game, history)?;
            // Following the path may have run other ticks, which have no place in the trace.
            self.log.follow(actor, game, history)?;
        }
        if runs || self.state.paused {
            return Ok(runs);
        }
        self.waited = (self.waited + 1) % (1 << self.state.slowness);
        if self.waited > 0 {
            return Ok(false);
        }
        let replayed = history.forward(game)?;
        // The player would not be ready if the game became theirs again without warning.
        self.state.paused = replayed && history.tick() == *history.ticks().end();
        Ok(!replayed)
    }

    /// Gives true if the game should run a tick with the player's input.
    fn act<S: Inspect>(
        &mut self,
        command: Command,
        game: &mut S,
        history: &mut History<S>,
    ) -> Result<bool, Error> {
        let state = &mut self.state;
        state.remark.clear();
        let found = state.found.take();
        match command {
            Command::Pause => state.paused = !state.paused,
            Command::Back => {
                state.paused = true;
                history.seek(game, history.tick().saturating_sub(1))?;
            }
            Command::Forward => {
                state.paused = true;
                return Ok(!history.forward(game)?);
            }
            Command::Slower => (state.slowness, self.waited) = ((state.slowness + 1) % 4, 0),
            Command::PlayOn => {
                (state.paused, self.was_live) = (false, true);
                history.keep_future();
                return Ok(true);
            }
            Command::BringBack => {
                state.paused = true;
                history.bring_back(game)?;
            }
            Command::Mark => {
                state.mark = Some(history.tick()).filter(|&now| state.mark != Some(now))
            }
            Command::Drag(tick) => {
                (state.paused, state.dragging) = (true, Some(Bar::Time));
                history.seek(game, tick)?;
            }
            Command::Show(tab) => (state.tab, state.scroll) = (tab, 0.0),
            Command::Scroll(line) => (state.scroll, state.dragging) = (line, Some(Bar::Scroll)),
            Command::Filter(name) => (state.filter, state.scroll) = (name, 0.0),
            Command::Choose(actor) => self.choose(Some(actor)),
            Command::Fold(branch) => match state.folded.iter().position(|&it| it == branch) {
                Some(index) => _ = state.folded.swap_remove(index),
                None => state.folded.push(branch),
            },
            Command::Flip(field) => self.edit(field, game, history),
            Command::Type(field) => {
                (state.paused, state.typing) = (true, Some(field));
                state.typed.clear();
            }
            Command::FindChange(name) => {
                state.paused = true;
                // A second click looks further back.
                let is_second = found == Some(name);
                let latest = history.tick().saturating_sub(is_second.into());
                if let Some(actor) = state.chosen
                    && go_to_change((actor, name), latest, game, history)?
                {
                    state.found = Some(name);
                    state.remark =
                        format!("`{name}` changed in this tick. Click again to look further back.");
                } else if is_second {
                    state.found = found;
                    state.remark = format!("`{name}` changed in this tick, and in none before.");
                } else {
                    state.remark = format!("`{name}` has not changed since the history began.");
                }
            }
        }
        Ok(false)
    }

    fn edit<S: Inspect>(&mut self, field: Field, game: &mut S, history: &mut History<S>) {
        let state = &mut self.state;
        state.typing = None;
        history.keep_future();
        match history.edit(game, |game| edit(game, field, &state.typed)) {
            Ok(()) => self.was_live = true,
            Err(error) => state.remark = format!("Not changed: {error}"),
        }
    }
}
