//! Structural changes that wait for the running handlers to finish.
//!
//! They live in an arena, so a spawn or an insert of any type needs neither a heap allocation nor
//! a queue declared for that type.

use std::any::TypeId;
use std::cell::Cell;

use bumpalo::Bump;

use crate::limits::Limits;
use crate::message::{Envelope, Owner, Timer};
use crate::world::Storage;

/// The part of a change that knows the components' types.
pub(crate) trait Edit {
    /// Makes the edit, or with no storage only drops what it holds.
    fn finish(&self, storage: Option<&mut Storage>);
}

// The arena runs no destructor, so the closure is always moved out of it.
impl<F: FnOnce(&mut Storage)> Edit for Cell<Option<F>> {
    fn finish(&self, storage: Option<&mut Storage>) {
        if let (Some(edit), Some(storage)) = (self.take(), storage) {
            edit(storage);
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Action<'a> {
    Spawn(&'a dyn Edit),
    Insert(fn() -> TypeId, &'a dyn Edit),
    Remove(fn() -> TypeId, &'a dyn Edit),
    Despawn,
    /// Gives a timer to a component, or cancels it if the target lacks that by now.
    Own(Timer, Owner),
}

pub(crate) struct Change<'a> {
    pub(crate) envelope: Envelope,
    pub(crate) action: Action<'a>,
    next: Cell<Option<&'a Change<'a>>>,
}

/// A first-in, first-out list.
pub(crate) struct Changes<'a> {
    arena: &'a Bump,
    first: Option<&'a Change<'a>>,
    last: Option<&'a Change<'a>>,
    /// How many more may be asked for, despawns aside.
    pub(crate) room: usize,
}

impl<'a> Changes<'a> {
    pub(crate) fn arena(limits: &Limits, actors: usize) -> Bump {
        // Each actor may be despawned once, and so may each that a change spawns.
        let change = size_of::<Change<'_>>();
        let changes = limits.reserved().changes.saturating_mul(2 * change + 64);
        Bump::with_capacity(changes.saturating_add(actors * change))
    }

    #[inline]
    pub(crate) fn new(arena: &'a Bump, room: usize) -> Self {
        Self {
            arena,
            first: None,
            last: None,
            room,
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub(crate) fn edit(&mut self, edit: impl FnOnce(&mut Storage) + 'a) -> &'a dyn Edit {
        self.room -= 1;
        self.arena.alloc(Cell::new(Some(edit)))
    }

    pub(crate) fn push(&mut self, envelope: Envelope, action: Action<'a>) {
        let change = &*self.arena.alloc(Change {
            envelope,
            action,
            next: Cell::new(None),
        });
        match (self.first, self.last.replace(change)) {
            (Some(_), Some(last)) => last.next.set(Some(change)),
            _ => self.first = Some(change),
        }
    }

    pub(crate) fn pop(&mut self) -> Option<&'a Change<'a>> {
        let change = self.first?;
        self.first = change.next.get();
        Some(change)
    }

    #[cold]
    fn discard(&mut self) {
        while let Some(change) = self.pop() {
            if let Action::Spawn(edit) | Action::Insert(_, edit) = change.action {
                edit.finish(None);
            }
        }
    }
}

/// Changes are left over only when a handler panics.
impl Drop for Changes<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.is_empty() {
            self.discard();
        }
    }
}
