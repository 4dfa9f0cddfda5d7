use std::hash::{DefaultHasher, Hash, Hasher};

use kumiki_pool::HandleErrorKind::{Foreign, NeverIssued, Released, Repeated};
use kumiki_pool::{Handle, Pool};

use crate::{LAST_GENERATION, refusal};

#[test]
fn a_handle_is_eight_bytes_and_goes_anywhere() {
    fn goes_anywhere<T: Copy + Send + Sync + Ord + Hash>() {}
    goes_anywhere::<Handle<std::rc::Rc<f32>>>();
    assert_eq!(
        (
            size_of::<Handle<String>>(),
            size_of::<Option<Handle<String>>>()
        ),
        (8, 8)
    );
}

#[test]
fn a_released_handle_stays_dead_after_reuse_clear_and_trim() {
    let mut pool = Pool::new();
    let first = pool.insert(1).unwrap();
    pool.release(first).unwrap();
    let second = pool.insert(2).unwrap();
    assert_eq!(first.index(), second.index());
    pool.clear();
    pool.trim(0);
    let third = pool.insert(3).unwrap();
    assert_eq!(
        [first, second, third].map(|handle| refusal(pool.get(handle))),
        [Some(Released), Some(Released), None]
    );
}

#[test]
fn a_second_release_harms_nothing() {
    let mut pool = Pool::new();
    let old = pool.insert('a').unwrap();
    pool.release(old).unwrap();
    let new = pool.insert('b').unwrap();
    assert_eq!(refusal(pool.release(old)), Some(Released));
    assert_eq!((pool[new], pool.len()), ('b', 1));
}

#[test]
fn another_pools_handle_is_foreign() {
    let (mut ours, mut theirs) = (Pool::new(), Pool::new());
    ours.insert(1).unwrap();
    let foreign = theirs.insert(2).unwrap();
    assert_eq!(refusal(ours.get_mut(foreign)), Some(Foreign));
    assert_eq!(refusal(ours.release(foreign)), Some(Foreign));
    assert_eq!(ours.as_slice(), [1]);
}

#[test]
fn bits_round_trip_and_no_flipped_bit_resolves() {
    let mut pool = Pool::new();
    let handle = pool.insert(7).unwrap();
    let vacant = pool.insert(8).unwrap();
    pool.release(vacant).unwrap();
    assert_eq!(Handle::from_bits(handle.into()), Some(handle));
    assert_eq!(Handle::<i32>::from_bits(0), None);
    for forged in (0..64).filter_map(|bit| Handle::from_bits(handle.to_bits() ^ 1 << bit)) {
        assert!(!pool.contains(forged), "{forged:?}");
    }
    assert_eq!(
        refusal(pool.get(Handle::from_bits(1).unwrap())),
        Some(NeverIssued)
    );
}

#[test]
fn a_clone_takes_old_handles_and_its_new_ones_were_never_issued_by_the_original() {
    let mut pool = Pool::new();
    let (kept, gone) = (pool.insert(1).unwrap(), pool.insert(2).unwrap());
    pool.release(gone).unwrap();
    let mut clone = pool.clone();
    assert_eq!((clone[kept], refusal(clone.get(gone))), (1, Some(Released)));
    for in_a_vacant_then_a_new_slot in [clone.insert(3).unwrap(), clone.insert(4).unwrap()] {
        assert_eq!(
            refusal(pool.get(in_a_vacant_then_a_new_slot)),
            Some(NeverIssued)
        );
    }
}

#[test]
fn a_worn_out_slot_is_retired_and_a_fixed_pool_keeps_its_capacity() {
    let mut pool = Pool::fixed(1);
    let first = pool.insert(()).unwrap();
    let mut latest = first;
    kumiki_heap::assert_none(|| {
        for _ in 0..LAST_GENERATION {
            pool.release(latest).unwrap();
            latest = pool.insert(()).unwrap();
        }
    });
    assert_eq!((latest.index(), latest.generation()), (1, 0));
    assert_eq!(refusal(pool.get(first)), Some(Released));
    assert!(pool.insert(()).is_err());
    let stats = pool.stats();
    assert_eq!(
        (stats.live, stats.peak, stats.capacity, stats.retired),
        (1, 1, 1, 1)
    );
}

#[test]
fn two_runs_in_one_process_look_the_same() {
    let run = || {
        let mut pool = Pool::new();
        let handles: Vec<_> = (0..20).map(|number| pool.insert(number).unwrap()).collect();
        pool.retain(|_, number| *number % 3 != 0);
        pool.insert(99).unwrap();
        let mut hasher = DefaultHasher::new();
        (&pool, &handles).hash(&mut hasher);
        (
            hasher.finish(),
            format!("{pool:?} {:?}", pool.get(handles[0])),
        )
    };
    assert_eq!(run(), run());
}

#[test]
fn disjoint_access_lends_each_object_once() {
    let mut pool = Pool::new();
    let [a, b, gone] = [1, 2, 3].map(|number| pool.insert(number).unwrap());
    pool.release(gone).unwrap();
    let [second, first] = pool.get_disjoint_mut([b, a]).unwrap();
    *first += *second * 10;
    assert_eq!(pool.as_slice(), [21, 2]);
    assert_eq!(refusal(pool.get_disjoint_mut([a, b, a])), Some(Repeated));
    assert_eq!(refusal(pool.get_disjoint_mut([a, gone])), Some(Released));
}

#[test]
#[should_panic(expected = "handle 0v0 names an object that has been released")]
fn indexing_with_a_dead_handle_says_why() {
    let mut pool = Pool::new();
    let handle = pool.insert(1).unwrap();
    pool.clear();
    pool[handle] += 1;
}
