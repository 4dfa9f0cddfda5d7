use core::{fmt, ops};

use generational_arena::{Arena, Index};

use crate::pool::or_panic;
use crate::{Handle, HandleError, Pool, Stats};

/// Values that are made elsewhere, moved in, and handed back on removal: sounds, textures, open files.
/// It needs the feature `registry`.
///
/// Take a [`Pool`] for objects that come and go all the time, since it recycles them. Take a registry when a
/// removed value must come back or be dropped there and then. Handles and errors are the same for both.
///
/// The values are kept in a [generational-arena](https://docs.rs/generational-arena). That crate has no unsafe
/// code, is under the MPL-2.0, and is archived (RUSTSEC-2024-0014). None of its types show here.
///
/// ```
/// use kumiki_pool::{HandleErrorKind, Registry};
///
/// let mut sounds = Registry::new();
/// let shot = sounds.insert(vec![0.0, 0.5, -0.5]);
/// assert_eq!(sounds.remove(shot)?, [0.0, 0.5, -0.5]);
/// assert_eq!(sounds.get(shot).unwrap_err().kind(), HandleErrorKind::Released);
/// # Ok::<(), kumiki_pool::HandleError>(())
/// ```
#[derive(Clone)]
pub struct Registry<T> {
    /// An arena accepts another arena's index, and forgets removals when saved, so a pool guards the way in.
    pub(crate) indices: Pool<Index>,
    pub(crate) values: Arena<(Handle<T>, T)>,
}

impl<T> Registry<T> {
    /// An empty registry.
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// An empty registry with room for `capacity` values to begin with.
    ///
    /// # Panics
    ///
    /// If there is not that much memory.
    pub fn with_capacity(capacity: usize) -> Self {
        let indices = Pool::with_capacity(capacity);
        Self {
            values: Arena::with_capacity(indices.stats().capacity),
            indices,
        }
    }

    /// Takes a value in.
    ///
    /// # Panics
    ///
    /// If the registry already holds [`MAX_CAPACITY`](crate::MAX_CAPACITY) values.
    #[track_caller]
    pub fn insert(&mut self, value: T) -> Handle<T> {
        let key = self
            .indices
            .insert(Index::from_raw_parts(0, 0))
            .expect("a registry holds at most MAX_CAPACITY values");
        let handle = key.raw.typed();
        self.indices[key] = self.values.insert((handle, value));
        handle
    }

    /// Hands a value back and kills its handle for good.
    ///
    /// # Errors
    ///
    /// If the handle names no value here, as on a second removal. Nothing changes.
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub fn remove(&mut self, handle: Handle<T>) -> Result<T, HandleError> {
        let index = self.index_of(handle)?;
        self.indices.release(handle.raw.typed())?;
        Ok(self
            .values
            .remove(index)
            .expect("a live handle has a value")
            .1)
    }

    /// Drops every value and kills every handle.
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub fn clear(&mut self) {
        // One at a time, so that a panic in a destructor leaves the rest reachable.
        while let Some((key, _)) = self.indices.iter().next_back() {
            drop(self.remove(key.raw.typed()));
        }
    }

    fn index_of(&self, handle: Handle<T>) -> Result<Index, HandleError> {
        self.indices.get(handle.raw.typed()).copied()
    }

    /// The value that `handle` names. `registry[handle]` is the form that panics.
    ///
    /// # Errors
    ///
    /// If the handle names no value here; the error says why.
    pub fn get(&self, handle: Handle<T>) -> Result<&T, HandleError> {
        Ok(&self.values[self.index_of(handle)?].1)
    }

    /// The value that `handle` names, to change.
    ///
    /// # Errors
    ///
    /// If the handle names no value here; the error says why.
    pub fn get_mut(&mut self, handle: Handle<T>) -> Result<&mut T, HandleError> {
        let index = self.index_of(handle)?;
        Ok(&mut self.values[index].1)
    }

    /// Whether `handle` names a value here.
    pub fn contains(&self, handle: Handle<T>) -> bool {
        self.index_of(handle).is_ok()
    }

    /// The values with their handles, in an order that depends only on the calls made.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Handle<T>, &T)> + Clone {
        self.indices
            .iter()
            .map(|(key, &index)| (key.raw.typed(), &self.values[index].1))
    }

    /// The values, to change, with their handles. The order is not that of [`iter`](Self::iter), and a save does
    /// not keep it.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (Handle<T>, &mut T)> {
        self.values
            .iter_mut()
            .map(|(_, (handle, value))| (*handle, value))
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether there is no value.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// The live, peak and capacity figures.
    pub fn stats(&self) -> Stats {
        let stats = self.indices.stats();
        Stats {
            capacity: stats.capacity.min(self.values.capacity()),
            spare: 0,
            ..stats
        }
    }

    /// Reports the values that are at least `min_age` old, as [`Pool::leaks`] does. It needs the feature `diagnostics`.
    #[cfg(feature = "diagnostics")]
    pub fn leaks(&self, min_age: u64) -> crate::LeakReport {
        self.indices.leaks(min_age)
    }
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for Registry<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<T> ops::Index<Handle<T>> for Registry<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        or_panic(self.get(handle))
    }
}

impl<T> ops::IndexMut<Handle<T>> for Registry<T> {
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        or_panic(self.get_mut(handle))
    }
}
