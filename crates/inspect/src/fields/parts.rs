//! Named values, lent one at a time.

use std::fmt;

use kumiki_actor::Value;
use kumiki_replay::GameError;
use serde::Serialize;

use super::tree::Tree;

/// Where a game [lists](crate::Inspect::parts) the state that is not in its actors.
pub struct Parts<'a>(Purpose<'a>);

enum Purpose<'a> {
    Show(&'a mut Tree, &'a mut dyn FnMut(&'static str, &Tree)),
    Copy(&'a str, &'a mut Tree, &'a mut Result<Value, GameError>),
}

impl<'a> Parts<'a> {
    /// Gives `show` the tree of each.
    pub(crate) fn show(tree: &'a mut Tree, show: &'a mut dyn FnMut(&'static str, &Tree)) -> Self {
        Self(Purpose::Show(tree, show))
    }

    /// Gives the value of the one with this name among those that `list` adds, and leaves it in `tree`.
    pub(crate) fn copy(
        name: &str,
        tree: &mut Tree,
        list: impl FnOnce(&mut Parts<'_>),
    ) -> Result<Value, GameError> {
        let mut value = Err(format!("there is no `{name}` now").into());
        list(&mut Parts(Purpose::Copy(name, tree, &mut value)));
        value
    }

    /// Lists a value under a name.
    pub fn add(&mut self, name: &'static str, value: &impl Serialize) {
        match &mut self.0 {
            Purpose::Show(tree, show) => {
                tree.fill(name, value);
                show(name, tree);
            }
            Purpose::Copy(wanted, tree, copy) if *wanted == name => {
                tree.fill(name, value);
                **copy = Value::of(value).map_err(GameError::from);
            }
            Purpose::Copy(..) => {}
        }
    }
}

impl fmt::Debug for Parts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").finish_non_exhaustive()
    }
}
