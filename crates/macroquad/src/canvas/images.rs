//! The loaded images, found by the numbers that the game gave them.

use kumiki_services::ImageId;

use super::atlas::Place;

#[derive(Clone, Copy)]
pub(super) struct Image {
    pub(super) place: Place,
    pub(super) nearest: bool,
}

#[derive(Default)]
pub(super) struct Images {
    /// Sorted by id.
    loaded: Vec<(ImageId, Image)>,
    removed: Vec<Place>,
}

impl Images {
    /// The id must be free.
    pub(super) fn insert(&mut self, id: ImageId, image: Image) {
        let index = self.loaded.partition_point(|entry| entry.0 < id);
        self.loaded.insert(index, (id, image));
    }

    pub(super) fn remove(&mut self, id: ImageId) {
        if let Some(index) = self.search(id) {
            self.removed.push(self.loaded.remove(index).1.place);
        }
    }

    pub(super) fn take_removed(&mut self) -> impl Iterator<Item = Place> {
        self.removed.drain(..)
    }

    #[inline]
    pub(super) fn get(&self, id: ImageId) -> Option<&Image> {
        // Games mostly number things without gaps, and then no search is needed.
        let guess = id.0.wrapping_sub(self.loaded.first()?.0.0) as usize;
        match self.loaded.get(guess) {
            Some((found, image)) if *found == id => Some(image),
            _ => Some(&self.loaded[self.search(id)?].1),
        }
    }

    #[inline(never)]
    fn search(&self, id: ImageId) -> Option<usize> {
        self.loaded.binary_search_by_key(&id, |entry| entry.0).ok()
    }
}
