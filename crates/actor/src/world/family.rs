//! Parents and children, by slot.

use std::cell::Cell;

use super::table::Table;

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

pub(crate) struct Family {
    links: Table<Links>,
    /// How many slots have a parent.
    attached: Cell<usize>,
}

impl Family {
    pub(crate) fn new(slots: usize) -> Self {
        let links = Table::new(Links::ALONE, slots);
        let attached = Cell::new(0);
        Self { links, attached }
    }

    pub(super) fn add_slot(&self) {
        self.links.push(Links::ALONE);
    }

    pub(super) fn settle(&mut self) {
        self.links.settle();
    }

    /// Copies the links of the first `slots`, or none if nobody has a parent.
    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn copy_to(&self, copy: &mut Vec<Links>, slots: usize) {
        copy.clear();
        if self.attached.get() != 0 {
            copy.extend(self.links.cells()[..slots].iter().map(Cell::get));
        }
    }

    /// Only the first `slots` may have links now.
    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn restore(&mut self, copy: &[Links], slots: usize) {
        if self.attached.get() != 0 || !copy.is_empty() {
            for (slot, links) in self.links.cells()[..slots].iter().enumerate() {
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
        if self.search(child, parent).any(|ancestor| ancestor == child) {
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

    /// `parent` and those of its ancestors that could be `child`.
    ///
    /// If `child` is n steps above, it has at least n descendants. So the search ends with the
    /// shorter of the two walks, and joining a long chain costs little at either end.
    #[inline]
    fn search(&self, child: u32, parent: u32) -> impl Iterator<Item = u32> {
        let line = std::iter::successors(Some(parent), |&slot| self.parent(slot));
        let tree = std::iter::successors(Some(child), move |&slot| self.next_in_tree(child, slot));
        line.zip(tree).map(|(ancestor, _)| ancestor)
    }

    /// The slot after this one, in a walk of `root` and its descendants.
    fn next_in_tree(&self, root: u32, mut slot: u32) -> Option<u32> {
        let mut next = self.get(slot).first_child;
        while next == NONE && slot != root {
            let links = self.get(slot);
            (next, slot) = (links.next, links.parent);
        }
        some(next)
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
            _ => self.links.at(slot),
        }
    }

    #[inline]
    fn edit(&self, slot: u32, change: impl FnOnce(&mut Links)) {
        // Not through `get`, since the last child is counted out before its links are undone.
        let mut links = self.links.at(slot);
        change(&mut links);
        self.links.set(slot, links);
    }
}

#[inline]
fn some(slot: u32) -> Option<u32> {
    (slot != NONE).then_some(slot)
}

#[cfg(test)]
mod tests {
    use super::Family;

    /// The steps that it takes to make one chain, by giving each slot's child in this order.
    fn steps(parents: impl ExactSizeIterator<Item = u32>) -> usize {
        let (last, mut steps) = (parents.len() as u32, 0);
        let family = Family::new(last as usize + 1);
        for parent in parents {
            steps += family.search(parent + 1, parent).count();
            assert!(family.attach(parent + 1, parent));
        }
        assert!(!family.attach(0, last));
        steps
    }

    #[test]
    fn a_chain_costs_a_few_steps_a_link_in_whatever_order_it_is_joined() {
        const LINKS: u32 = 10_000;
        assert_eq!(steps(0..LINKS), 10_000);
        assert_eq!(steps((0..LINKS).rev()), 10_000);
        // Always joining two chains of one length is the worst order.
        let mut by_halves = Vec::from_iter(0..LINKS);
        by_halves.sort_by_key(|link| link.trailing_ones());
        assert!(steps(by_halves.into_iter()) < 80_000);
    }
}
