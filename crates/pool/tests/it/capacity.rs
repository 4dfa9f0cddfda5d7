use kumiki_heap::{assert_none, count};
use kumiki_pool::Pool;

#[test]
fn a_full_pool_hands_the_value_back_and_counts_the_refusal() {
    let mut pool = Pool::fixed(1);
    let only = pool.insert(String::from("first")).unwrap();
    assert_eq!(
        pool.insert(String::from("second"))
            .unwrap_err()
            .into_inner(),
        "second"
    );
    assert!(
        pool.acquire_with(|_| panic!("there is no object to initialise"))
            .is_err()
    );
    pool.release(only).unwrap();
    assert!(pool.acquire().is_ok());
    assert_eq!(pool.stats().refused, 2);
    assert!(Pool::fixed(0).insert(1).is_err());
}

#[test]
fn a_fixed_pool_of_plain_values_never_allocates_nor_does_its_clone() {
    let original = Pool::fixed(500);
    for mut pool in [original.clone(), original] {
        assert_none(|| {
            for round in 0..10_u32 {
                while pool.insert([round; 8]).is_ok() {}
                pool.retain(|handle, _| handle.index() % 3 == 0);
                pool.trim(0);
            }
            pool.clear();
        });
        assert_eq!(pool.stats().peak, 500);
    }
}

#[test]
fn a_warm_pool_lends_buffers_without_allocating() {
    for mut pool in [Pool::new(), Pool::fixed(40)] {
        pool.warm(40, || Vec::with_capacity(16));
        assert_none(|| {
            for _ in 0..3 {
                for _ in 0..40 {
                    pool.acquire().unwrap().1.extend(0..16);
                }
                pool.clear();
            }
        });
    }
}

#[test]
fn warming_counts_live_objects_and_stops_at_a_fixed_capacity() {
    let mut pool = Pool::fixed(4);
    pool.insert(1).unwrap();
    pool.warm(3, || 0);
    assert_eq!(pool.stats().spare, 2);
    pool.warm(usize::MAX, || 0);
    pool.warm(0, || 0);
    assert_eq!((pool.stats().spare, pool.as_slice()), (3, &[1][..]));
}

#[test]
fn trimming_frees_spare_buffers_and_nothing_live() {
    let mut pool = Pool::fixed(10);
    pool.warm(10, || Vec::<u8>::with_capacity(1_000));
    let live = pool.acquire_with(|bytes| bytes.push(7)).unwrap();
    assert_eq!(count(|| pool.trim(2)).1.freed_bytes, 7_000);
    assert_eq!(
        (&pool[live][..], pool.stats().spare, pool.stats().capacity),
        (&[7][..], 2, 10)
    );
}

#[test]
fn a_growing_pool_gives_its_room_back_and_remembers_its_peak() {
    let mut pool = Pool::new();
    for number in 0..1_000 {
        pool.insert(number).unwrap();
    }
    pool.retain(|_, number| *number < 10);
    pool.trim(0);
    let stats = pool.stats();
    assert_eq!((stats.live, stats.peak, stats.capacity), (10, 1_000, 10));
}
