//! The actions that work a menu, and what they ask for in one tick.

use kumiki_services::{Action, Bindings, Input, Key};

/// The ticks for which a direction is held before it repeats, and then between repeats.
const REPEAT: (u32, u32) = (24, 6);

/// The actions that work a menu. The game chooses their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenuActions {
    /// Moves the focus up.
    pub up: Action,
    /// Moves the focus down.
    pub down: Action,
    /// Moves the focus left in a grid, or lowers a value.
    pub left: Action,
    /// Moves the focus right in a grid, or raises a value.
    pub right: Action,
    /// Works the control that has the focus.
    pub accept: Action,
    /// Goes back.
    pub back: Action,
    /// Held while the mouse's button is down, or a finger is on the screen.
    pub click: Action,
}

impl MenuActions {
    /// Seven actions numbered from `first`. After 255 comes 0.
    pub const fn starting_at(Action(first): Action) -> Self {
        Self {
            up: Action(first),
            down: Action(first.wrapping_add(1)),
            left: Action(first.wrapping_add(2)),
            right: Action(first.wrapping_add(3)),
            accept: Action(first.wrapping_add(4)),
            back: Action(first.wrapping_add(5)),
            click: Action(first.wrapping_add(6)),
        }
    }

    /// The keys that players expect, for [`set_bindings`](kumiki_services::Controller::set_bindings).
    pub fn bindings(&self) -> Bindings {
        use Key::*;
        let mut bindings = Bindings::new();
        bindings.bind(self.up, &[Up, W, PadUp, LeftStickUp]);
        bindings.bind(self.down, &[Down, S, PadDown, LeftStickDown]);
        bindings.bind(self.left, &[Left, A, PadLeft, LeftStickLeft]);
        bindings.bind(self.right, &[Right, D, PadRight, LeftStickRight]);
        bindings.bind(self.accept, &[Enter, Space, NumpadEnter, PadSouth]);
        bindings.bind(self.back, &[Escape, PadEast]);
        bindings.bind(self.click, &[MouseLeft]);
        bindings
    }
}

/// What keys or a pad ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Up for -1, and down for 1.
    Vertical(isize),
    /// Left for -1, and right for 1.
    Horizontal(isize),
    Accept,
    Back,
}

/// Turns actions into commands, and repeats a direction that is held.
#[derive(Debug, Default)]
pub(crate) struct Commands {
    /// The direction that was pressed last, and the ticks since.
    held: Option<(Action, Command, u32)>,
}

impl Commands {
    pub(crate) fn read(&mut self, input: &dyn Input, actions: &MenuActions) -> Option<Command> {
        let commands = [
            (actions.back, Command::Back),
            (actions.accept, Command::Accept),
            (actions.up, Command::Vertical(-1)),
            (actions.down, Command::Vertical(1)),
            (actions.left, Command::Horizontal(-1)),
            (actions.right, Command::Horizontal(1)),
        ];
        if let Some((action, command)) = commands.into_iter().find(|pair| input.pressed(pair.0)) {
            let repeats = !matches!(command, Command::Accept | Command::Back);
            self.held = repeats.then_some((action, command, 0));
            return Some(command);
        }
        self.held.take_if(|held| !input.held(held.0));
        let (_, command, ticks) = self.held.as_mut()?;
        *ticks += 1;
        let (delay, period) = REPEAT;
        let due = ticks.checked_sub(delay)? % period == 0;
        due.then_some(*command)
    }

    /// Whether the last command came from holding, and not from a press.
    pub(crate) fn is_repeating(&self) -> bool {
        self.held.is_some_and(|held| held.2 > 0)
    }

    /// What is held now does not repeat.
    pub(crate) fn forget(&mut self) {
        self.held = None;
    }
}
