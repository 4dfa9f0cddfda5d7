use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Index, IndexMut};

use crate::table::{Caller, Table};
use crate::{FullError, Handle, HandleError, HandleErrorKind, MAX_CAPACITY, Reset, Stats};

/// Objects behind [`Handle`]s. Released objects are kept and lent out again with their heap buffers.
///
/// Put plain values in with [`insert`](Self::insert). For a type that owns buffers, implement [`Reset`] and call
/// [`acquire`](Self::acquire). A released object is not dropped until it is overwritten, [trimmed](Self::trim) or
/// goes with the pool.
///
/// The live objects lie together in one slice. A new one goes at the end, and releasing one moves the last into
/// its place, so the order depends only on the calls made.
///
/// A panic in an initialiser, a reset or a destructor leaves the pool consistent.
///
/// ```
/// use kumiki_pool::Pool;
///
/// let mut heights = Pool::fixed(2);
/// let low = heights.insert(5.0)?;
/// let high = heights.insert(600.0)?;
/// assert!(heights.insert(300.0).is_err());
///
/// heights.retain(|_, height| {
///     *height -= 8.0;
///     *height > 0.0
/// });
/// assert!(!heights.contains(low));
/// assert_eq!(heights[high], 592.0);
/// assert_eq!(heights.stats().refused, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pool<T> {
    pub(crate) table: Table,
    /// The live objects, then the spare ones.
    pub(crate) objects: Vec<T>,
}

impl<T> Pool<T> {
    /// An empty pool that grows as needed. It allocates nothing yet.
    pub fn new() -> Self {
        Self {
            table: Table::new(None),
            objects: Vec::new(),
        }
    }

    /// A pool that grows as needed, with room for `capacity` objects (at most [`MAX_CAPACITY`]) to begin with.
    ///
    /// # Panics
    ///
    /// If there is not that much memory.
    pub fn with_capacity(capacity: usize) -> Self {
        let mut pool = Self::new();
        pool.reserve(capacity.min(MAX_CAPACITY));
        pool
    }

    /// A pool that holds `capacity` objects (at most [`MAX_CAPACITY`]) and refuses any more.
    ///
    /// It takes its memory now, so plain values need no warming.
    ///
    /// # Panics
    ///
    /// If there is not that much memory.
    pub fn fixed(capacity: usize) -> Self {
        let capacity = capacity.min(MAX_CAPACITY);
        let mut pool = Self::with_capacity(capacity);
        pool.table.limit = Some(capacity);
        pool
    }

    pub(crate) fn try_reserve(&mut self, total: usize) -> Result<(), TryReserveError> {
        self.objects
            .try_reserve_exact(total.saturating_sub(self.objects.len()))?;
        self.table.try_reserve(total)
    }

    fn reserve(&mut self, total: usize) {
        self.try_reserve(total)
            .unwrap_or_else(|error| panic!("no room for a pool of {total}: {error}"));
    }

    /// Makes spare objects until the pool has `count`, live ones included, so that [`acquire`](Self::acquire) need
    /// not allocate later. A fixed pool stops at its capacity.
    ///
    /// # Panics
    ///
    /// If there is not that much memory.
    pub fn warm(&mut self, count: usize, make: impl FnMut() -> T) {
        let count = count.min(self.table.limit.unwrap_or(MAX_CAPACITY));
        self.reserve(count);
        if count > self.objects.len() {
            self.objects.resize_with(count, make);
        }
    }

    /// Drops all spare objects but `keep`, with their buffers. A growing pool also gives back the room that they
    /// took, but not the 16 bytes a slot that keep old handles dead.
    pub fn trim(&mut self, keep: usize) {
        self.objects.truncate(self.len().saturating_add(keep));
        if self.table.limit.is_none() {
            self.objects.shrink_to_fit();
        }
    }

    /// Adds a value. It overwrites a spare object if there is one, so it reuses no buffer.
    ///
    /// # Errors
    ///
    /// If the pool is full. The error holds the value, and the refusal is counted.
    #[inline]
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub fn insert(&mut self, value: T) -> Result<Handle<T>, FullError<T>> {
        if !self.table.admit() {
            return Err(FullError {
                value,
                live: self.len(),
            });
        }
        match self.objects.get_mut(self.table.live) {
            Some(spare) => *spare = value,
            None => self.objects.push(value),
        }
        Ok(self.table.issue(Caller::here()).typed())
    }

    /// Lends a spare object, or else a default one, after [resetting](Reset) it either way.
    ///
    /// # Errors
    ///
    /// If the pool is full. The refusal is counted.
    #[inline]
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub fn acquire(&mut self) -> Result<(Handle<T>, &mut T), FullError>
    where
        T: Reset,
    {
        let position = self.len();
        let handle = self.acquire_with(|_| ())?;
        Ok((handle, &mut self.objects[position]))
    }

    /// Like [`acquire`](Self::acquire), but the object becomes live only once `init` has filled it in. If `init`
    /// panics, the object stays spare.
    ///
    /// # Errors
    ///
    /// If the pool is full. `init` is not called, and the refusal is counted.
    #[inline]
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub fn acquire_with(&mut self, init: impl FnOnce(&mut T)) -> Result<Handle<T>, FullError>
    where
        T: Reset,
    {
        let position = self.len();
        if !self.table.admit() {
            return Err(FullError {
                value: (),
                live: position,
            });
        }
        if position == self.objects.len() {
            self.objects.push(T::default());
        }
        let object = &mut self.objects[position];
        object.reset();
        init(object);
        Ok(self.table.issue(Caller::here()).typed())
    }

    /// Kills the handle for good and keeps its object as a spare.
    ///
    /// # Errors
    ///
    /// If the handle names no live object here, as on a second release. Nothing changes.
    #[inline]
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub fn release(&mut self, handle: Handle<T>) -> Result<(), HandleError> {
        let position = self.table.position(handle.raw)?;
        self.table
            .release(handle.raw, position, &mut self.objects, Caller::here());
        Ok(())
    }

    /// Visits every live object once, in slice order, and releases those for which `keep` returns `false`.
    ///
    /// If `keep` panics, the objects that it has turned down are released and the rest stay.
    #[inline]
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub fn retain(&mut self, mut keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        self.table
            .retain(&mut self.objects, Caller::here(), |handle, object| {
                keep(handle.typed(), object)
            });
    }

    /// Releases every object.
    #[cfg_attr(feature = "diagnostics", track_caller)]
    pub fn clear(&mut self) {
        self.retain(|_, _| false);
    }

    /// The object that `handle` names. `pool[handle]` is the form that panics.
    ///
    /// # Errors
    ///
    /// If the handle names no live object here; the error says why.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Result<&T, HandleError> {
        let live = self.as_slice();
        Ok(&live[self.table.position(handle.raw)?])
    }

    /// The object that `handle` names, to change.
    ///
    /// # Errors
    ///
    /// If the handle names no live object here; the error says why.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Result<&mut T, HandleError> {
        let live = &mut self.objects[..self.table.live];
        Ok(&mut live[self.table.position(handle.raw)?])
    }

    /// Several objects to change at once.
    ///
    /// # Errors
    ///
    /// For the first handle that names no live object here, or that is [repeated](HandleErrorKind::Repeated).
    #[inline]
    pub fn get_disjoint_mut<const N: usize>(
        &mut self,
        handles: [Handle<T>; N],
    ) -> Result<[&mut T; N], HandleError> {
        let mut positions = [0; N];
        for (nth, handle) in handles.iter().enumerate() {
            positions[nth] = self.table.position(handle.raw)?;
            if handles[..nth].contains(handle) {
                return Err(HandleError::new(HandleErrorKind::Repeated, handle.raw));
            }
        }
        Ok(self
            .objects
            .get_disjoint_mut(positions)
            .expect("distinct live handles have distinct positions"))
    }

    /// Whether `handle` names a live object here.
    #[inline]
    pub fn contains(&self, handle: Handle<T>) -> bool {
        self.table.position(handle.raw).is_ok()
    }

    /// The live objects.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.objects[..self.table.live]
    }

    /// The live objects, to change. Handles go with positions, so sorting the slice gives them other objects.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.objects[..self.table.live]
    }

    /// The handle of the object at `position` in [`as_slice`](Self::as_slice). A release changes positions.
    #[inline]
    pub fn handle_at(&self, position: usize) -> Option<Handle<T>> {
        self.table
            .live_handles()
            .get(position)
            .map(|handle| handle.typed())
    }

    /// How many objects are live.
    #[inline]
    pub fn len(&self) -> usize {
        self.table.live
    }

    /// Whether no object is live.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that it has reserved, apart from whatever its objects point to.
    pub fn bytes(&self) -> usize {
        fn room<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        room(&self.objects) + room(&self.table.slots) + room(&self.table.handles)
    }

    /// The live, peak and capacity figures.
    pub fn stats(&self) -> Stats {
        let table = &self.table;
        Stats {
            live: table.live,
            peak: table.peak,
            capacity: table
                .limit
                .unwrap_or(self.objects.capacity().min(table.handles.capacity())),
            spare: self.objects.len() - table.live,
            refused: table.refused,
            retired: table.retired(),
        }
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// A snapshot: the handles issued so far work in both pools. Those issued afterwards must be kept apart, because
/// both pools issue the same ones. Spare objects are not copied.
impl<T: Clone> Clone for Pool<T> {
    fn clone(&self) -> Self {
        let mut clone = Self {
            table: self.table.clone(),
            objects: Vec::new(),
        };
        clone.reserve(self.table.limit.unwrap_or(self.len()));
        clone.objects.extend_from_slice(self.as_slice());
        clone
    }

    /// Takes a snapshot into this pool, or restores this pool from one. The source's handles then
    /// work here, and those that this pool gave out since will be given out again.
    ///
    /// It keeps its buffers, takes room for the source's whole capacity, and ends with as many
    /// objects as the source has, spares included. So only the first call allocates. An object that
    /// owns a buffer needs a `clone_from` of its own for that, since a derived `Clone` has none.
    fn clone_from(&mut self, source: &Self) {
        let room = source.stats().capacity;
        if self.objects.capacity().min(self.table.handles.capacity()) < room {
            self.reserve(room);
        }
        let ours = self.objects.len();
        let over = source.len().min(ours);
        self.objects[..over].clone_from_slice(&source.objects[..over]);
        self.objects
            .extend_from_slice(source.objects.get(ours..).unwrap_or_default());
        self.objects
            .truncate(source.table.limit.unwrap_or(MAX_CAPACITY));
        self.table.copy_from(&source.table);
    }
}

/// Hashes the live handles and objects in slice order. Pools given the same calls hash the same.
impl<T: Hash> Hash for Pool<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.len() as u64);
        self.iter().for_each(|entry| entry.hash(state));
    }
}

impl<T: fmt::Debug> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<T> Index<Handle<T>> for Pool<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        or_panic(self.get(handle))
    }
}

impl<T> IndexMut<Handle<T>> for Pool<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        or_panic(self.get_mut(handle))
    }
}

#[inline]
#[track_caller]
pub(crate) fn or_panic<R>(found: Result<R, HandleError>) -> R {
    match found {
        Ok(object) => object,
        Err(error) => panic!("{error}"),
    }
}
