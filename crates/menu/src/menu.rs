//! What a menu remembers from tick to tick, and what it makes of the player's input.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use kumiki_services::{Audio, Canvas, Controller, Device, Key, SoundId};

use crate::actions::{Command, Commands, MenuActions};
use crate::content::Content;
use crate::cursor::Cursor;
use crate::editor::Editor;
use crate::layout::Layout;
use crate::paint::Painter;
use crate::pointer::{Gesture, Pointer};
use crate::style::Style;

/// The ticks without a press after which a guarded page wakes.
const GUARD_TICKS: u32 = 45;
/// The ticks for which a key is waited for. A pad has no button that could mean "never mind".
pub(crate) const LISTEN_TICKS: u32 = 300;
/// A stick that has just been bound is still on its way, and would move the focus.
const DEAF_TICKS: u32 = 10;

/// What the player asks of the control that has the focus, or of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Request {
    Accept,
    Back,
    Step(isize),
    /// So far along the control's value, from 0 at its left to 1 at its right.
    Tap(f32),
    Slide(f32),
    Bind(Key),
    /// The editor's text is final.
    Commit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Browsing,
    Typing,
    /// For a key, for so many more ticks.
    Listening(u32),
    /// For so many more ticks.
    Deaf(u32),
}

/// What the player did in this tick.
#[derive(Clone, Copy, Debug, Default)]
struct News {
    command: Option<Command>,
    gesture: Option<Gesture>,
    key: Option<Key>,
}

/// Shows one [`Page`](crate::Page) at a time.
///
/// In every tick call [`tick`](Self::tick), and then describe a [`page`](Self::page) if one is to
/// show. In every frame call [`draw`](Self::draw). Delays assume 60 ticks a second.
///
/// The pointer is tested against the last drawing, which depends on fonts and on the window. So run
/// a menu outside the game's own tick, and pass what was chosen into that tick as input.
#[derive(Debug)]
pub struct Menu {
    /// How it looks and sounds. It may be changed at any time.
    pub style: Style,
    actions: MenuActions,
    commands: Commands,
    pointer: Pointer,
    news: News,
    for_touch: bool,
    /// What the input was last told.
    typing: bool,
    /// Whether this tick has described a page.
    open: bool,
    /// The pages that led to this one, and this one last, each as it was left.
    trail: Vec<(u64, Cursor)>,
    /// The ticks without a press that a guarded page still waits for.
    guard: u32,
    layout: Layout,
    pub(crate) cursor: Cursor,
    pub(crate) content: Content,
    pub(crate) mode: Mode,
    pub(crate) editor: Editor,
    pub(crate) request: Option<Request>,
    pub(crate) sound: Option<SoundId>,
}

impl Menu {
    /// A closed menu in the default style.
    pub fn new(actions: MenuActions) -> Self {
        Self {
            style: Style::default(),
            actions,
            commands: Commands::default(),
            pointer: Pointer::default(),
            news: News::default(),
            for_touch: false,
            typing: false,
            open: false,
            trail: Vec::with_capacity(8),
            guard: 0,
            layout: Layout::new(),
            cursor: Cursor::default(),
            content: Content::default(),
            mode: Mode::Browsing,
            editor: Editor::default(),
            request: None,
            sound: None,
        }
    }

    /// Reads this tick's input, and plays the last tick's sound. Call it while no page shows too:
    /// a tick that describes none closes the menu.
    pub fn tick(&mut self, input: &mut dyn Controller, audio: &mut dyn Audio) {
        if let Some(sound) = self.sound.take() {
            audio.play(sound);
        }
        if !std::mem::take(&mut self.open) {
            self.trail.clear();
            self.mode = Mode::Browsing;
        }
        let typing = self.mode == Mode::Typing;
        if std::mem::replace(&mut self.typing, typing) != typing {
            input.set_typing(typing);
        }
        if typing {
            self.editor.take_typed(input);
        }
        self.for_touch = input.last_device() == Device::Touch;
        self.news = News {
            command: self.commands.read(input, &self.actions),
            gesture: self.pointer.read(input, self.actions.click, &self.layout),
            key: input.pressed_key(),
        };
        if self.guard > 0 {
            let MenuActions {
                accept,
                back,
                click,
                ..
            } = self.actions;
            let pressed = [accept, back, click]
                .into_iter()
                .any(|action| input.pressed(action));
            self.guard = if pressed { GUARD_TICKS } else { self.guard - 1 };
        }
    }

    /// Whether this tick has described a page.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Whether the player is typing, or choosing a key. The game's own shortcuts should wait.
    pub fn is_capturing(&self) -> bool {
        self.mode != Mode::Browsing
    }

    /// Draws the page of the latest tick, if it had one, on the canvas's present layer.
    pub fn draw(&mut self, canvas: &mut dyn Canvas) {
        if !self.open {
            return;
        }
        let awake = self.is_awake();
        let Self {
            content,
            style,
            layout,
            cursor,
            ..
        } = self;
        cursor.settle(content);
        layout.arrange(canvas, content, style, self.for_touch, cursor);
        Painter {
            canvas,
            content,
            layout,
            style,
        }
        .page(*cursor, awake);
    }

    /// Applies this tick's input to the page as the last tick left it, and empties it.
    pub(crate) fn begin(&mut self, id: impl Hash) {
        let id = BuildHasherDefault::<DefaultHasher>::new().hash_one(id);
        let news = std::mem::take(&mut self.news);
        self.request = None;
        self.cursor.settle(&self.content);
        if self.trail.last().is_none_or(|page| page.0 != id) {
            self.turn_to(id);
        } else if self.is_awake() {
            self.request = self.respond(news);
        } else {
            self.pointer.forget();
        }
        self.content.clear();
        self.open = true;
    }

    fn is_awake(&self) -> bool {
        !self.content.guarded || self.guard == 0
    }

    fn turn_to(&mut self, id: u64) {
        if self.content.asks {
            self.trail.pop();
        } else if let Some((_, left)) = self.trail.last_mut() {
            *left = self.cursor;
        }
        let known = self.trail.iter().position(|page| page.0 == id);
        self.cursor = known.map_or_else(Cursor::default, |index| self.trail[index].1);
        self.trail.truncate(known.unwrap_or(usize::MAX));
        self.trail.push((id, self.cursor));
        self.mode = Mode::Browsing;
        self.guard = GUARD_TICKS;
        self.layout.clear();
        self.commands.forget();
        self.pointer.forget();
    }

    fn respond(&mut self, news: News) -> Option<Request> {
        match self.mode {
            Mode::Browsing => match news.command {
                Some(command) => self.obey(command),
                None => self.follow(news.gesture?),
            },
            Mode::Typing => self.edit(news),
            Mode::Listening(ticks) => self.listen(news, ticks),
            Mode::Deaf(ticks) => {
                self.mode = ticks.checked_sub(1).map_or(Mode::Browsing, Mode::Deaf);
                self.commands.forget();
                self.pointer.forget();
                None
            }
        }
    }

    fn obey(&mut self, command: Command) -> Option<Request> {
        match command {
            Command::Accept => {
                // Nothing is chosen unseen.
                let hidden = [-1, 1].into_iter().any(|side| self.focus_is_beyond(side));
                self.cursor.reveal = true;
                (!hidden).then_some(Request::Accept)
            }
            Command::Back => Some(Request::Back),
            Command::Horizontal(step) => match self.cursor.horizontal(&self.content, step) {
                Some(next) => {
                    self.focus_on(next, true);
                    None
                }
                None => Some(Request::Step(step)),
            },
            Command::Vertical(step) => {
                self.move_vertically(step);
                None
            }
        }
    }

    /// Whether the focus has scrolled out above the view, for -1, or below it.
    fn focus_is_beyond(&self, side: isize) -> bool {
        let view = self.layout.view;
        let cell = self.layout.cell(self.cursor.focus);
        !self.cursor.reveal
            && cell.is_some_and(|cell| match side {
                ..0 => cell.bounds.max[1] <= view.min[1],
                _ => cell.bounds.min[1] >= view.max[1],
            })
    }

    /// Scrolls where there is no control to go to, so that keys can reach all of a long text.
    fn move_vertically(&mut self, step: isize) {
        let next = self.cursor.vertical(&self.content, step);
        let can_scroll = match step {
            ..0 => self.cursor.scroll > 0.0,
            _ => self.cursor.scroll < self.layout.most_scroll,
        };
        if can_scroll && (next.is_none() || self.focus_is_beyond(step)) {
            self.scroll(step as f32 * self.layout.row_height * 2.0);
        } else if let Some(next) = next {
            self.focus_on(next, true);
        } else if !self.commands.is_repeating()
            && let Some(next) = self.cursor.wrapped(&self.content, step)
        {
            self.focus_on(next, true);
        }
    }

    fn scroll(&mut self, by: f32) {
        self.cursor.scroll = (self.cursor.scroll + by)
            .min(self.layout.most_scroll)
            .max(0.0);
    }

    fn focus_on(&mut self, control: usize, reveal: bool) {
        if std::mem::replace(&mut self.cursor.focus, control) != control {
            self.sound = self.style.sounds.step;
            self.cursor.reveal = reveal;
        }
    }

    fn follow(&mut self, gesture: Gesture) -> Option<Request> {
        match gesture {
            Gesture::Over(control) => self.focus_on(control, false),
            Gesture::Scroll(by) => self.scroll(by),
            Gesture::Tap(control, point) => {
                return self.point_at(control?, point).map(Request::Tap);
            }
            Gesture::Slide(control, point) => {
                return self.point_at(control, point).map(Request::Slide);
            }
        }
        None
    }

    /// Gives a control the focus, and says how far along its value `point` is.
    fn point_at(&mut self, control: usize, point: [f32; 2]) -> Option<f32> {
        let [left, right] = self.layout.cell(control)?.value;
        self.focus_on(control, false);
        Some((point[0] - left) / (right - left).max(1.0))
    }

    fn edit(&mut self, news: News) -> Option<Request> {
        // A tap on the field itself is how a phone's keyboard is brought back.
        let taps_away =
            matches!(news.gesture, Some(Gesture::Tap(on, _)) if on != Some(self.cursor.focus));
        if taps_away || news.command == Some(Command::Accept) {
            self.mode = Mode::Deaf(0);
            return Some(Request::Commit);
        }
        match news.command? {
            Command::Back => self.cancel(),
            command => self.editor.spell(command),
        }
        None
    }

    fn listen(&mut self, news: News, ticks: u32) -> Option<Request> {
        let taps = matches!(news.gesture, Some(Gesture::Tap(..)));
        match news.key {
            Some(Key::Escape) => self.cancel(),
            Some(key) => {
                self.mode = Mode::Deaf(DEAF_TICKS);
                return Some(Request::Bind(key));
            }
            None if taps || ticks == 0 => self.cancel(),
            None => self.mode = Mode::Listening(ticks - 1),
        }
        None
    }

    fn cancel(&mut self) {
        // Still capturing in this tick, so that the game does not take the same Escape for its own.
        self.mode = Mode::Deaf(0);
        self.sound = self.style.sounds.back;
    }
}
