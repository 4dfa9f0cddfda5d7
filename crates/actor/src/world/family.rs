//! Parents and children, by slot.

use std::cell::Cell;

const NONE: u32 = u32::MAX;

/// One slot's place in a forest whose children are in doubly linked lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Links {
    parent: u32,
    first_child: u32,
    last_child: u32,
    previous: u32,
    next: u32,
}

impl Links {
    const ALONE: Self = Self {
        parent: NONE,
        first_child: NONE,
        last_child: NONE,
        previous: NONE,
        next: NONE,
    };
}

#[derive(Debug)]
pub(crate) struct Family {
    links: Box<[Cell<Links>]>,
    /// How many slots have a parent.
    attached: Cell<usize>,
}

impl Family {
    pub(crate) fn new(slots: usize) -> Self {
        let links = vec![Cell::new(Links::ALONE); slots].into();
        let attached = Cell::new(0);
        Self { links, attached }
    }

    /// Copies the links of the first `slots`, or none if nobody has a parent.
    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn copy_to(&self, copy: &mut Vec<Links>, slots: usize) {
        copy.clear();
        if self.attached.get() != 0 {
            copy.extend(self.links[..slots].iter().map(Cell::get));
        }
    }

    /// Only the first `slots` may have links now.
    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn restore(&mut self, copy: &[Links], slots: usize) {
        if self.attached.get() != 0 || !copy.is_empty() {
            for (slot, links) in self.links[..slots].iter().enumerate() {
                links.set(copy.get(slot).copied().unwrap_or(Links::ALONE));
            }
            let children = copy.iter().filter(|links| links.parent != NONE);
            self.attached.set(children.count());
        }
    }

    #[inline]
    pub(crate) fn parent(&self, child: u32) -> Option<u32> {
        some(self.get(child).parent)
    }

    /// In the order that they were attached. It reads one child ahead, so the one that it has just
    /// given may leave. If the one ahead has left, it ends.
    #[inline]
    pub(crate) fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let mut next = self.get(parent).first_child;
        std::iter::from_fn(move || {
            let child = some(next).filter(|&child| self.get(child).parent == parent)?;
            next = self.get(child).next;
            Some(child)
        })
    }

    /// Makes `child` the last child of `parent`, unless it is one already. Gives false, and changes
    /// nothing, if that would make a cycle.
    #[inline]
    pub(crate) fn attach(&self, child: u32, parent: u32) -> bool {
        let mut line = std::iter::successors(Some(parent), |&slot| self.parent(slot));
        if line.any(|ancestor| ancestor == child) {
            return false;
        }
        if self.parent(child) != Some(parent) {
            self.detach(child);
            self.attached.update(|count| count + 1);
            let last = self.get(parent).last_child;
            self.edit(child, |links| {
                (links.parent, links.previous) = (parent, last)
            });
            self.edit(parent, |links| links.last_child = child);
            match last {
                NONE => self.edit(parent, |links| links.first_child = child),
                _ => self.edit(last, |links| links.next = child),
            }
        }
        true
    }

    /// Gives false if it had no parent.
    pub(crate) fn detach(&self, child: u32) -> bool {
        let Links {
            parent,
            previous,
            next,
            ..
        } = self.get(child);
        if parent == NONE {
            return false;
        }
        self.attached.update(|count| count - 1);
        match previous {
            NONE => self.edit(parent, |links| links.first_child = next),
            _ => self.edit(previous, |links| links.next = next),
        }
        match next {
            NONE => self.edit(parent, |links| links.last_child = previous),
            _ => self.edit(next, |links| links.previous = previous),
        }
        self.edit(child, |links| {
            (links.parent, links.previous, links.next) = (NONE, NONE, NONE)
        });
        true
    }

    /// Parts a slot from its parent and from its children.
    pub(crate) fn isolate(&self, slot: u32) {
        self.detach(slot);
        while let Some(child) = some(self.get(slot).first_child) {
            self.detach(child);
        }
    }

    #[inline]
    fn get(&self, slot: u32) -> Links {
        // A game that has no parents is spared a cache miss on every death.
        match self.attached.get() {
            0 => Links::ALONE,
            _ => self.links[slot as usize].get(),
        }
    }

    #[inline]
    fn edit(&self, slot: u32, change: impl FnOnce(&mut Links)) {
        // Not through `get`, since the last child is counted out before its links are undone.
        let mut links = self.links[slot as usize].get();
        change(&mut links);
        self.links[slot as usize].set(links);
    }
}

#[inline]
fn some(slot: u32) -> Option<u32> {
    (slot != NONE).then_some(slot)
}
