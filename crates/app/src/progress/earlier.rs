//! Saves that have left their slots, from which a player can get them back.
//!
//! Each is stored as `earlier-N`: a [`Header`] as a line of JSON, and then the save.

use std::cmp::Reverse;

use kumiki_services::StorageError;
use serde::{Deserialize, Serialize};

use super::shelf::Shelf;

/// How many are kept, apart from those that could not be read, which all are.
const KEPT: usize = 12;

#[derive(Debug, Serialize, Deserialize)]
struct Header {
    /// Greater for one that came later.
    order: u64,
    /// Where it came from. Many from one place do not push out the few from another.
    from: String,
    /// `None` if the game that put it here could not read it.
    ticks: Option<u64>,
}

struct Entry {
    name: String,
    /// `None` for a name that is free.
    stored: Option<Vec<u8>>,
}

impl Entry {
    fn parts(&self) -> Option<(Header, &[u8])> {
        let stored = self.stored.as_ref()?;
        let (header, save) = stored.split_at(stored.iter().position(|&byte| byte == b'\n')? + 1);
        Some((serde_json::from_slice(header).ok()?, save))
    }

    fn holds(&self, save: &[u8]) -> bool {
        self.parts().is_some_and(|(_, held)| held == save)
    }
}

/// Every name up to one that is free, and at least [`KEPT`], since a damaged entry leaves a gap.
fn entries(shelf: &mut Shelf, prefix: &str) -> Result<Vec<Entry>, StorageError> {
    let mut entries = Vec::<Entry>::new();
    while entries.len() <= KEPT || entries.last().is_some_and(|last| last.stored.is_some()) {
        let name = format!("{prefix}earlier-{}", entries.len() + 1);
        let stored = match shelf.read(&name) {
            Err(StorageError::NewerFormat { .. }) => Some(Vec::new()),
            read => read?,
        };
        entries.push(Entry { name, stored });
    }
    Ok(entries)
}

/// The saves, the latest first.
pub(super) fn list(shelf: &mut Shelf, prefix: &str) -> Result<Vec<Vec<u8>>, StorageError> {
    let entries = entries(shelf, prefix)?;
    let mut saves = Vec::from_iter(entries.iter().filter_map(Entry::parts));
    saves.sort_by_key(|(header, _)| Reverse(header.order));
    Ok(saves.into_iter().map(|(_, save)| save.to_vec()).collect())
}

/// A save to keep.
pub(super) struct Leaving<'a> {
    pub(super) save: &'a [u8],
    pub(super) from: &'a str,
    pub(super) ticks: Option<u64>,
    /// An earlier point of the same run, which it may take the place of.
    pub(super) follows: Option<&'a [u8]>,
}

pub(super) fn keep(shelf: &mut Shelf, prefix: &str, new: &Leaving<'_>) -> Result<(), StorageError> {
    loop {
        let entries = entries(shelf, prefix)?;
        if entries.iter().any(|entry| entry.holds(new.save)) {
            return Ok(());
        }
        let orders = entries
            .iter()
            .filter_map(|entry| Some(entry.parts()?.0.order));
        let header = Header {
            order: orders.max().unwrap_or(0).saturating_add(1),
            from: new.from.to_owned(),
            ticks: new.ticks,
        };
        let mut value = serde_json::to_vec(&header).expect("numbers and text serialize");
        value.push(b'\n');
        value.extend(new.save);

        let followed = new
            .follows
            .and_then(|old| entries.iter().find(|entry| entry.holds(old)));
        let free = entries.iter().find(|entry| entry.stored.is_none());
        let Entry { name, stored } =
            (followed.or(least_missed(&entries)).or(free)).expect("the last entry is free");
        if shelf.replace(name, stored.as_deref(), &value)? {
            return Ok(());
        }
    }
}

/// If there is no room: the oldest from the place that has most, but never the furthest from there.
fn least_missed(entries: &[Entry]) -> Option<&Entry> {
    let headers = entries
        .iter()
        .filter_map(|entry| Some((entry, entry.parts()?.0)));
    let readable = Vec::from_iter(headers.filter(|(_, header)| header.ticks.is_some()));
    if readable.len() < KEPT {
        return None;
    }
    let alike = |header: &Header| {
        let all = readable.iter().map(|(_, other)| other);
        Vec::from_iter(all.filter(|other| other.from == header.from))
    };
    let is_passed = |header: &Header| {
        let is_further =
            |other: &&Header| (other.ticks, other.order) > (header.ticks, header.order);
        alike(header).iter().any(is_further)
    };
    let passed = readable.iter().filter(|(_, header)| is_passed(header));
    let least = passed.min_by_key(|(_, header)| (Reverse(alike(header).len()), header.order));
    least.map(|(entry, _)| *entry)
}
