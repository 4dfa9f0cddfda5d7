//! A game's actions and axes, by name.

use kumiki_services::{Action, Axis, Bindings, Key, Target, TouchControls};

use super::default_keys;

pub(crate) const MOST_PLAYERS: usize = 4;
/// What `kumiki_replay::Actions` can record.
pub(crate) const MOST_ACTIONS: usize = 32;
pub(crate) const MOST_AXES: usize = 8;

/// The players, actions and axes of a game.
///
/// Each action and axis gets keys, a pad's control and a touch control by its order. The first axis
/// runs to the right, the second down, and the next two aim.
///
/// The actions from `Action(220)` up are the runner's.
///
/// ```
/// use kumiki_app::Controls;
/// use kumiki_services::{Action, Key};
///
/// let mut controls = Controls::default();
/// controls.add_axis("run");
/// controls.add_action("jump");
/// controls.add_action("drop").keys(0, &[Key::Down, Key::PadDown]);
///
/// assert_eq!(controls.action("drop"), Some(Action(1)));
/// assert_eq!(controls.bindings(0).keys(Action(0)), [Key::Space, Key::Z, Key::PadSouth]);
/// ```
#[derive(Debug, Clone)]
pub struct Controls {
    players: usize,
    actions: Vec<ActionSetup>,
    axes: Vec<AxisSetup>,
}

/// What a game can say about an action.
#[derive(Debug, Clone)]
pub struct ActionSetup {
    name: String,
    label: String,
    keys: Vec<(usize, Vec<Key>)>,
    has_touch_button: bool,
    is_held_on_touch: bool,
}

/// What a game can say about an axis.
#[derive(Debug, Clone)]
pub struct AxisSetup {
    name: String,
    labels: [String; 2],
    keys: Vec<(usize, [Vec<Key>; 2])>,
}

impl ActionSetup {
    /// Gives it these keys and pad controls for a player, counted from 0, in place of the usual ones.
    pub fn keys(&mut self, player: usize, keys: &[Key]) -> &mut Self {
        self.keys.push((player, keys.to_vec()));
        self
    }

    /// Sets what the options and its touch button call it. By default, its name with a capital.
    pub fn label(&mut self, label: &str) -> &mut Self {
        label.clone_into(&mut self.label);
        self
    }

    /// Gives it no button on a touch screen.
    pub fn no_touch(&mut self) -> &mut Self {
        self.has_touch_button = false;
        self
    }

    /// Holds it all the time on a touch screen, in place of a button: for a gun that may as well fire.
    pub fn held_on_touch(&mut self) -> &mut Self {
        self.is_held_on_touch = true;
        self.no_touch()
    }
}

impl AxisSetup {
    /// Gives it these keys and pad controls for a player, counted from 0, in place of the usual ones.
    pub fn keys(&mut self, player: usize, negative: &[Key], positive: &[Key]) -> &mut Self {
        self.keys
            .push((player, [negative.to_vec(), positive.to_vec()]));
        self
    }

    /// Sets what the options call its two sides.
    pub fn labels(&mut self, negative: &str, positive: &str) -> &mut Self {
        self.labels = [negative.to_owned(), positive.to_owned()];
        self
    }
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            players: 1,
            actions: Vec::new(),
            axes: Vec::new(),
        }
    }
}

impl Controls {
    /// Sets how many people play, from one to four.
    pub fn set_players(&mut self, players: usize) {
        self.players = players;
    }

    /// Declares the next action, of at most 32.
    pub fn add_action(&mut self, name: &str) -> &mut ActionSetup {
        let place = self.actions.len();
        self.actions.push(ActionSetup {
            name: name.to_owned(),
            label: as_label(name),
            keys: Vec::new(),
            has_touch_button: true,
            is_held_on_touch: false,
        });
        &mut self.actions[place]
    }

    /// Declares the next axis, of at most 8.
    pub fn add_axis(&mut self, name: &str) -> &mut AxisSetup {
        let place = self.axes.len();
        let ways = [["Left", "Right"], ["Up", "Down"]][place % 2];
        let label = |way: &str| match place {
            0 | 1 => way.to_owned(),
            _ => format!("{} {}", as_label(name), way.to_lowercase()),
        };
        self.axes.push(AxisSetup {
            name: name.to_owned(),
            labels: ways.map(label),
            keys: Vec::new(),
        });
        &mut self.axes[place]
    }

    /// How many people play.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The names of `Action(0)` onwards.
    pub fn actions(&self) -> impl Iterator<Item = &str> + Clone {
        self.actions.iter().map(|action| action.name.as_str())
    }

    /// The names of `Axis(0)` onwards.
    pub fn axes(&self) -> impl Iterator<Item = &str> + Clone {
        self.axes.iter().map(|axis| axis.name.as_str())
    }

    /// The action of this name.
    pub fn action(&self, name: &str) -> Option<Action> {
        Some(Action(self.actions().position(|it| it == name)? as u8))
    }

    /// The axis of this name.
    pub fn axis(&self, name: &str) -> Option<Axis> {
        Some(Axis(self.axes().position(|it| it == name)? as u8))
    }

    /// The keys of a player who has changed none.
    ///
    /// # Panics
    /// If `player` is over 3.
    pub fn bindings(&self, player: usize) -> Bindings {
        let mut bindings = Bindings::new();
        for (number, axis) in self.axes.iter().enumerate() {
            let own = axis.keys.iter().rfind(|keys| keys.0 == player);
            for (side, target) in sides(Axis(number as u8)).into_iter().enumerate() {
                let usual = default_keys::of_axis(number, side, player, self.players);
                bindings.bind(target, own.map_or(&usual, |own| &own.1[side]));
                bindings.set_name(target, &format!("{}{}", axis.name, ["-", "+"][side]));
            }
        }
        for (number, action) in self.actions.iter().enumerate() {
            let own = action.keys.iter().rfind(|keys| keys.0 == player);
            let usual = default_keys::of_action(number, player, self.players);
            bindings.bind(Action(number as u8), own.map_or(&usual, |own| &own.1));
            bindings.set_name(Action(number as u8), &action.name);
        }
        bindings
    }

    /// Each side of each axis, and then each action.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Target> + use<> {
        let axes = (0..self.axes.len() as u8).map(Axis).flat_map(sides);
        axes.chain((0..self.actions.len() as u8).map(|number| Action(number).into()))
    }

    pub(crate) fn label(&self, target: Target) -> &str {
        match target {
            Target::Action(Action(number)) => &self.actions[usize::from(number)].label,
            Target::Negative(Axis(number)) => &self.axes[usize::from(number)].labels[0],
            Target::Positive(Axis(number)) => &self.axes[usize::from(number)].labels[1],
        }
    }

    pub(crate) fn is_held_on_touch(&self, Action(number): Action) -> bool {
        let action = self.actions.get(usize::from(number));
        action.is_some_and(|action| action.is_held_on_touch)
    }

    pub(crate) fn touch_controls(&self) -> TouchControls {
        let mut controls = match self.axes.len() {
            0 => TouchControls::new(),
            1 => TouchControls::new().strip(Axis(0)),
            _ => TouchControls::new().stick([Axis(0), Axis(1)]),
        };
        for (number, action) in (0..).zip(&self.actions) {
            if action.has_touch_button {
                controls = controls.button(Action(number), &action.label);
            }
        }
        controls
    }

    /// What is wrong with what was declared.
    pub(crate) fn check(&self) -> Result<(), String> {
        let names = Vec::from_iter(self.actions().chain(self.axes()));
        let is_twice = |name: &&&str| names.iter().filter(|other| other == name).count() > 1;
        let actions = self
            .actions
            .iter()
            .flat_map(|it| it.keys.iter().map(|keys| keys.0));
        let axes = self
            .axes
            .iter()
            .flat_map(|it| it.keys.iter().map(|keys| keys.0));
        if !(1..=MOST_PLAYERS).contains(&self.players) {
            Err(format!(
                "a game has 1 to {MOST_PLAYERS} players, not {}",
                self.players
            ))
        } else if self.actions.len() > MOST_ACTIONS || self.axes.len() > MOST_AXES {
            Err(format!(
                "a game has at most {MOST_ACTIONS} actions and {MOST_AXES} axes"
            ))
        } else if let Some(name) = names.iter().find(is_twice) {
            Err(format!("the action or axis `{name}` is declared twice"))
        } else if let Some(player) = actions.chain(axes).find(|&it| it >= self.players) {
            Err(format!(
                "keys are given for player {player}, but the game has {}, counted from 0",
                self.players
            ))
        } else {
            Ok(())
        }
    }
}

fn sides(axis: Axis) -> [Target; 2] {
    [Target::Negative(axis), Target::Positive(axis)]
}

/// "Double jump" for `double_jump`.
fn as_label(name: &str) -> String {
    let mut letters = name.chars().map(|it| if it == '_' { ' ' } else { it });
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).collect()
}
