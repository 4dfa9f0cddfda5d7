//! `clone_from` as a snapshot and a restore.

use kumiki_heap::assert_none;
use kumiki_pool::{Handle, Pool, Reset};

#[derive(Debug, Default, PartialEq)]
struct Trail(Vec<u8>);

impl Clone for Trail {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Reset for Trail {
    fn reset(&mut self) {
        self.0.clear();
    }
}

fn lay(pool: &mut Pool<Trail>, mark: u8) -> Handle<Trail> {
    let (handle, trail) = pool.acquire().unwrap();
    trail.0.push(mark);
    handle
}

#[test]
fn a_restored_pool_keeps_its_handles_and_gives_the_same_ones_again() {
    let mut pool = Pool::fixed(4);
    let [kept, freed] = [1, 2].map(|mark| lay(&mut pool, mark));
    pool.release(freed).unwrap();
    let mut snapshot = Pool::new();
    snapshot.clone_from(&pool);

    let future = [3, 4, 5].map(|mark| lay(&mut pool, mark));
    pool.release(kept).unwrap();
    pool.clone_from(&snapshot);

    assert_eq!(pool.get(kept), Ok(&Trail(vec![1])));
    assert!(!pool.contains(freed) && !future.iter().any(|&handle| pool.contains(handle)));
    assert_eq!([3, 4, 5].map(|mark| lay(&mut pool, mark)), future);
    assert!(pool.acquire().is_err());
}

#[test]
fn warm_pools_take_and_restore_snapshots_with_no_allocation() {
    let [mut pool, mut snapshot] = [(); 2].map(|()| {
        let mut pool = Pool::fixed(50);
        pool.warm(50, || Trail(Vec::with_capacity(8)));
        pool
    });
    assert_none(|| {
        for count in [3, 50, 0, 20] {
            pool.clear();
            (0..count).for_each(|mark| _ = lay(&mut pool, mark));
            snapshot.clone_from(&pool);
            pool.clear();
            (0..30).for_each(|mark| _ = lay(&mut pool, mark));
            pool.clone_from(&snapshot);
            assert_eq!(pool.len(), usize::from(count));
        }
    });
}
