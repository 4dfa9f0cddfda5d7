use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;
use core::panic::Location;

use crate::Pool;
use crate::places::Shown;

/// A pool's live objects, grouped by the line that acquired them. It prints one group a line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeakReport {
    /// The group with the oldest object comes first.
    pub groups: Vec<LeakGroup>,
}

/// The live objects that one call acquired.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeakGroup {
    /// The call; `None` for objects that came from a save.
    pub acquired_at: Option<&'static Location<'static>>,
    /// How many of them there are.
    pub live: usize,
    /// The age of the oldest.
    pub oldest: u64,
    /// The age of the youngest.
    pub youngest: u64,
}

impl<T> Pool<T> {
    /// Reports the live objects that are at least `min_age` old. It needs the feature `diagnostics`.
    ///
    /// A pool has no clock, so an object's age is the number of objects acquired after it. A bullet that has seen
    /// a hundred thousand others come is probably lost. At the end of a level, ask with 0 and expect no groups.
    ///
    /// ```
    /// let mut sparks = kumiki_pool::Pool::new();
    /// let _forgotten = sparks.insert('a')?;
    /// for _ in 0..100 {
    ///     let spark = sparks.insert('b')?;
    ///     sparks.release(spark)?;
    /// }
    /// assert!(sparks.leaks(50).to_string().starts_with("1 live, aged 100 to 100, acquired at "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn leaks(&self, min_age: u64) -> LeakReport {
        let mut by_place = BTreeMap::new();
        let origins = self
            .table
            .live_handles()
            .iter()
            .map(|&handle| self.table.history.origin(handle));
        for (acquired_at, age) in origins.filter(|&(_, age)| age >= min_age) {
            let group = by_place.entry(acquired_at).or_insert(LeakGroup {
                acquired_at,
                live: 0,
                oldest: age,
                youngest: age,
            });
            group.live += 1;
            group.oldest = group.oldest.max(age);
            group.youngest = group.youngest.min(age);
        }
        let mut groups: Vec<_> = by_place.into_values().collect();
        groups.sort_by_key(|group| Reverse(group.oldest));
        LeakReport { groups }
    }
}

impl fmt::Display for LeakReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.groups.is_empty() {
            return writeln!(f, "no leaks");
        }
        for &LeakGroup {
            acquired_at,
            live,
            oldest,
            youngest,
        } in &self.groups
        {
            writeln!(
                f,
                "{live} live, aged {youngest} to {oldest}, acquired at {}",
                Shown(acquired_at)
            )?;
        }
        Ok(())
    }
}
