//! Saved games, and the rule for writing over one.
//!
//! A slot is written only while it holds what this copy of the game has a *claim* on: a save that it
//! wrote, that it loaded, or that the player agreed to replace. Anything else there is another copy's,
//! and stays; the new save is then kept among the [earlier](super::earlier) ones. What is replaced goes
//! there too, unless the new save is only a later tick of the same run.

use std::collections::{BTreeMap, VecDeque};

use kumiki_services::StorageError;

use super::earlier::{self, Leaving};
use super::shelf::{Describe, Shelf, Summary};

pub(crate) const NUMBERED_SLOTS: [Slot; 3] =
    [Slot::Numbered(1), Slot::Numbered(2), Slot::Numbered(3)];
/// Where the last release kept a save that it had replaced.
const OLD_COPIES: [&str; 2] = ["continue-old", "quick-save-old"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    /// Written without being asked.
    Continue,
    Quick,
    Numbered(u8),
}

/// A save as it was when the player was shown it.
#[derive(Debug, Clone)]
pub(crate) struct Listed {
    /// `None` for an earlier save.
    pub(crate) slot: Option<Slot>,
    pub(crate) save: Vec<u8>,
    pub(crate) summary: Result<Summary, String>,
}

impl Listed {
    /// What Continue loads. A player of an older version may have only a quick save.
    pub(crate) fn to_continue(all: &[Self]) -> Option<&Self> {
        let in_slot = |slot| all.iter().find(|save| save.slot == Some(slot));
        in_slot(Slot::Continue).or(in_slot(Slot::Quick))
    }
}

/// Where a save has gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Written {
    To(Slot),
    /// Among the earlier saves, since its slot holds another copy's.
    Apart,
}

/// A save, and if this copy has played through it, its run and tick.
#[derive(Debug, Clone)]
struct Point {
    save: Vec<u8>,
    place: Option<(u32, u64)>,
}

impl Point {
    fn leads_to(&self, later: &Self) -> bool {
        let places = self.place.zip(later.place);
        places.is_some_and(|((run, tick), later)| run == later.0 && tick <= later.1)
    }
}

#[derive(Debug)]
pub(crate) struct Slots {
    /// Sets a designer's saves apart from the player's.
    prefix: &'static str,
    /// Goes up whenever another game takes the place of the one being played.
    run: u32,
    claims: BTreeMap<Slot, Point>,
    /// The latest save that had to be kept apart.
    apart: Option<Point>,
    /// Saves that the storage has not taken yet, in order.
    waiting: VecDeque<(Slot, Point)>,
    /// What Continue held when it was last looked at, and its ticks if it loads. To find those in play
    /// would take a frame or more.
    seen: Option<(Vec<u8>, Option<u64>)>,
}

impl Slots {
    pub(crate) fn new(is_designers: bool) -> Self {
        Self {
            prefix: if is_designers { "designer-" } else { "" },
            run: 0,
            claims: BTreeMap::new(),
            apart: None,
            waiting: VecDeque::new(),
            seen: None,
        }
    }

    pub(crate) fn are_designers(&self) -> bool {
        !self.prefix.is_empty()
    }

    fn name(&self, slot: Slot) -> String {
        match slot {
            Slot::Continue => format!("{}continue", self.prefix),
            Slot::Quick => format!("{}quick-save", self.prefix),
            Slot::Numbered(number) => format!("{}slot-{number}", self.prefix),
        }
    }

    pub(crate) fn read(
        &self,
        shelf: &mut Shelf,
        slot: Slot,
    ) -> Result<Option<Vec<u8>>, StorageError> {
        shelf.read(&self.name(slot))
    }

    /// What a slot holds, unless it is empty.
    pub(crate) fn look(
        &mut self,
        shelf: &mut Shelf,
        slot: Slot,
        describe: Describe<'_>,
    ) -> Option<Listed> {
        let (summary, save) = match self.read(shelf, slot) {
            Ok(save) => (describe(save.as_ref()?), save?),
            Err(error) => (Err(error.to_string()), Vec::new()),
        };
        if slot == Slot::Continue {
            let ticks = summary.as_ref().ok().map(|summary| summary.ticks);
            self.seen = Some((save.clone(), ticks));
        }
        Some(Listed {
            slot: Some(slot),
            save,
            summary,
        })
    }

    /// Every save: those in slots, and then the earlier ones.
    pub(crate) fn list(&mut self, shelf: &mut Shelf, describe: Describe<'_>) -> Vec<Listed> {
        let slots = [Slot::Continue, Slot::Quick]
            .into_iter()
            .chain(NUMBERED_SLOTS);
        let mut list = Vec::from_iter(slots.filter_map(|slot| self.look(shelf, slot, describe)));
        let mut saves = earlier::list(shelf, self.prefix).unwrap_or_else(|error| {
            shelf.complaints.push(error.to_string());
            Vec::new()
        });
        for name in OLD_COPIES {
            saves.extend(shelf.read(&format!("{}{name}", self.prefix)).ok().flatten());
        }
        list.extend(saves.into_iter().map(|save| Listed {
            slot: None,
            summary: describe(&save),
            save,
        }));
        list
    }

    /// Whether the slot holds a save that this copy has no claim on.
    pub(crate) fn is_anothers(&self, shelf: &mut Shelf, slot: Slot) -> bool {
        let stored = self.read(shelf, slot).ok().flatten();
        stored.is_some_and(|stored| self.claim_on(slot, &stored).is_none())
    }

    fn claim_on(&self, slot: Slot, stored: &[u8]) -> Option<&Point> {
        self.claims.get(&slot).filter(|claim| claim.save == stored)
    }

    /// Lets the next save replace what the slot holds now.
    pub(crate) fn claim(&mut self, shelf: &mut Shelf, slot: Slot) {
        if let Ok(Some(save)) = self.read(shelf, slot)
            && self.claim_on(slot, &save).is_none()
        {
            self.claims.insert(slot, Point { save, place: None });
        }
    }

    /// Keeps the next save from replacing what the slot holds now.
    #[cfg(all(feature = "net", not(target_arch = "wasm32")))]
    pub(crate) fn disclaim(&mut self, slot: Slot) {
        self.claims.remove(&slot);
    }

    /// Notes that another game has taken the place of the one that was being played.
    pub(crate) fn begin_run(&mut self) {
        self.run += 1;
    }

    /// Notes that the run goes on from this save, and says whether `slot` still holds it. With no `ticks`
    /// it did not load exactly, so it will be kept when it is replaced.
    pub(crate) fn go_on_from(
        &mut self,
        shelf: &mut Shelf,
        slot: Slot,
        save: Vec<u8>,
        ticks: Option<u64>,
    ) -> bool {
        let is_there = self
            .read(shelf, slot)
            .is_ok_and(|stored| stored.as_ref() == Some(&save));
        if is_there {
            let place = ticks.map(|ticks| (self.run, ticks));
            self.claims.insert(slot, Point { save, place });
        }
        is_there
    }

    /// Adds a save of the present run to those that wait to be [written](Self::write_next).
    pub(crate) fn put(&mut self, slot: Slot, save: Vec<u8>, ticks: u64) {
        let place = Some((self.run, ticks));
        let new = Point { save, place };
        (self.waiting).retain(|(other, old)| *other != slot || !old.leads_to(&new));
        self.waiting.push_back((slot, new));
    }

    /// Writes the save that has waited longest, if any has. After an error, it still waits.
    pub(crate) fn write_next(
        &mut self,
        shelf: &mut Shelf,
        describe: Describe<'_>,
    ) -> Result<Option<Written>, StorageError> {
        let Some((slot, new)) = self.waiting.front().cloned() else {
            return Ok(None);
        };
        let written = if self.write_in_slot(shelf, slot, &new, describe)? {
            self.claims.insert(slot, new);
            Written::To(slot)
        } else {
            let follows = self.apart.as_ref().filter(|old| old.leads_to(&new));
            let leaving = Leaving {
                save: &new.save,
                from: "another copy",
                ticks: new.place.map(|(_, ticks)| ticks),
                follows: follows.map(|old| &old.save[..]),
            };
            earlier::keep(shelf, self.prefix, &leaving)?;
            self.apart = Some(new);
            Written::Apart
        };
        self.waiting.pop_front();
        Ok(Some(written))
    }

    /// `None` for a save that does not load.
    fn ticks_of(&self, point: &Point, describe: Describe<'_>) -> Option<u64> {
        match (point.place, &self.seen) {
            (Some((_, ticks)), _) => Some(ticks),
            (None, Some((save, ticks))) if *save == point.save => *ticks,
            _ => describe(&point.save).ok().map(|summary| summary.ticks),
        }
    }

    /// Gives false, and changes nothing in the slot, if that holds another copy's save.
    fn write_in_slot(
        &self,
        shelf: &mut Shelf,
        slot: Slot,
        new: &Point,
        describe: Describe<'_>,
    ) -> Result<bool, StorageError> {
        let name = self.name(slot);
        let stored = match shelf.read(&name) {
            Err(StorageError::NewerFormat { .. }) => return Ok(false),
            read => read?,
        };
        if let Some(stored) = stored.as_ref().filter(|stored| **stored != new.save) {
            let Some(claim) = self.claim_on(slot, stored) else {
                return Ok(false);
            };
            // A player may save in a hopeless spot, so their own saves are kept in any case.
            if slot != Slot::Continue || !claim.leads_to(new) {
                let leaving = Leaving {
                    save: stored,
                    from: &name,
                    ticks: self.ticks_of(claim, describe),
                    follows: None,
                };
                earlier::keep(shelf, self.prefix, &leaving)?;
            }
        }
        shelf.replace(&name, stored.as_deref(), &new.save)
    }
}
