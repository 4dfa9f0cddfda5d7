//! The fields and variants that are not for designers.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::fields::{Members, Names};

/// For each type that keeps something from designers, the names that are left to them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Withheld(Vec<(Members, Names)>);

impl Withheld {
    pub(crate) fn add(&mut self, members: Members, name: &str) {
        let offered = self.offered(members.owner, members.names).iter().copied();
        let offered = intern(offered.filter(|offered| *offered != name).collect());
        self.0.retain(|(other, _)| *other != members);
        self.0.push((members, offered));
    }

    /// Those of the `names` of `owner` that designers may use.
    pub(crate) fn offered(&self, owner: &str, names: Names) -> Names {
        (self.0.iter())
            .find(|(members, _)| members.owner == owner && members.names == names)
            .map_or(names, |(_, offered)| offered)
    }
}

/// Serde and [`fields`](crate::ComponentType::fields) deal in static lists. Each is made once,
/// however many catalogs a game builds.
fn intern(names: Vec<&'static str>) -> Names {
    static LISTS: Mutex<BTreeSet<Names>> = Mutex::new(BTreeSet::new());
    let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
    lists.get(&names[..]).copied().unwrap_or_else(|| {
        let list = &*names.leak();
        lists.insert(list);
        list
    })
}
