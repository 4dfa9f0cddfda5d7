//! Which keys work which actions and axes, as plain data.

use std::fmt;

use super::key::{Device, Key};
use super::{Action, Axis};

/// What a key can be bound to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    /// An action.
    Action(Action),
    /// The side of an axis that runs to -1.
    Negative(Axis),
    /// The side of an axis that runs to 1.
    Positive(Axis),
}

impl From<Action> for Target {
    #[inline]
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

/// A key that works something else too. See [`Bindings::conflicts`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// Whose the other target is.
    pub player: usize,
    /// The other target.
    pub target: Target,
    /// The key that the two share.
    pub key: Key,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Binding {
    target: Target,
    name: Option<String>,
    keys: Vec<Key>,
}

/// One player's keys, which [`Controller::set_bindings`](super::Controller::set_bindings) puts to work.
///
/// Keep a clone of the defaults, for the player to go back to.
///
/// ```
/// use kumiki_services::{Action, Bindings, Device, Key};
///
/// const JUMP: Action = Action(0);
/// let mut bindings = Bindings::new();
/// bindings.bind(JUMP, &[Key::Z, Key::Space, Key::PadSouth]);
/// assert_eq!(bindings.labels(JUMP, Device::Keyboard).to_string(), "Z, Space");
///
/// bindings.rebind(JUMP, Key::X);
/// assert_eq!(bindings.keys(JUMP), [Key::PadSouth, Key::X]);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Bindings(Vec<Binding>);

impl Bindings {
    /// Nothing is bound.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Gives `target` these keys, in place of those that it had.
    pub fn bind(&mut self, target: impl Into<Target>, keys: &[Key]) {
        keys.clone_into(&mut self.entry(target.into()).keys);
    }

    /// Binds both sides of an axis.
    #[inline]
    pub fn bind_axis(&mut self, axis: Axis, negative: &[Key], positive: &[Key]) {
        self.bind(Target::Negative(axis), negative);
        self.bind(Target::Positive(axis), positive);
    }

    /// Gives `target` this key, in place of those that it had on the same device.
    pub fn rebind(&mut self, target: impl Into<Target>, key: Key) {
        let keys = &mut self.entry(target.into()).keys;
        keys.retain(|old| !old.goes_with(key.device()));
        keys.push(key);
    }

    /// Names `target`. Its keys are then [stored](Self::save) by that name, and not by its number,
    /// so they find it again when a later version numbers its actions differently.
    pub fn set_name(&mut self, target: impl Into<Target>, name: &str) {
        self.entry(target.into()).name = Some(name.to_owned());
    }

    /// The name that `target` was given.
    pub fn name(&self, target: impl Into<Target>) -> Option<&str> {
        self.find(target.into())?.name.as_deref()
    }

    /// All that has been bound or named, in that order.
    #[inline]
    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.0.iter().map(|binding| binding.target)
    }

    /// The keys of `target`, on every device.
    pub fn keys(&self, target: impl Into<Target>) -> &[Key] {
        self.find(target.into())
            .map_or(&[], |binding| &binding.keys)
    }

    /// The keys of `target` that [go with](Key::goes_with) `device`. Touch has none.
    pub fn keys_on(
        &self,
        target: impl Into<Target>,
        device: Device,
    ) -> impl Iterator<Item = Key> + Clone {
        let keys = self.keys(target).iter().copied();
        keys.filter(move |key| key.goes_with(device))
    }

    /// The [labels](Key::label) of those keys, with commas between.
    pub fn labels(&self, target: impl Into<Target>, device: Device) -> impl fmt::Display {
        Labels(self.keys_on(target, device))
    }

    /// What else the keys of one player's `target` work. All players share the keyboard and the
    /// mouse, but each has a pad of their own.
    pub fn conflicts(
        players: &[Self],
        player: usize,
        target: impl Into<Target>,
    ) -> impl Iterator<Item = Conflict> {
        let target = target.into();
        let own = players.get(player).map_or(&[][..], |own| own.keys(target));
        let uses = players.iter().enumerate().flat_map(|(player, bindings)| {
            bindings.0.iter().flat_map(move |binding| {
                let target = binding.target;
                binding.keys.iter().map(move |&key| Conflict {
                    player,
                    target,
                    key,
                })
            })
        });
        uses.filter(move |other| {
            let is_rival = if other.player == player {
                other.target != target
            } else {
                other.key.device() != Device::Gamepad
            };
            is_rival && own.contains(&other.key)
        })
    }

    #[inline]
    fn find(&self, target: Target) -> Option<&Binding> {
        self.0.iter().find(|binding| binding.target == target)
    }

    #[inline]
    fn entry(&mut self, target: Target) -> &mut Binding {
        let known = self.targets().position(|known| known == target);
        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push(Binding {
                target,
                name: None,
                keys: Vec::new(),
            });
        }
        &mut self.0[index]
    }
}

struct Labels<I>(I);

impl<I: Iterator<Item = Key> + Clone> fmt::Display for Labels<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, key) in self.0.clone().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            f.write_str(key.label())?;
        }
        Ok(())
    }
}
