use std::panic::Location;

use kumiki_pool::{HandleError, Pool};

fn lines(error: HandleError) -> [Option<u32>; 2] {
    let places = [error.acquired_at(), error.released_at()];
    assert!(
        places.iter().flatten().all(|place| place.file() == file!()),
        "{error}"
    );
    places.map(|place| place.map(Location::line))
}

#[test]
fn an_error_says_where_the_object_was_acquired_and_released() {
    let mut pool = Pool::<u8>::new();
    let (a, inserted) = (pool.insert(1).unwrap(), line!());
    let (b, acquired) = (pool.acquire().unwrap().0, line!());
    let (c, initialised) = (pool.acquire_with(|_| ()).unwrap(), line!());
    let (_, released) = (pool.release(a).unwrap(), line!());
    let (_, retained) = (pool.retain(|handle, _| handle != b), line!());
    let (_, cleared) = (pool.clear(), line!());
    assert_eq!(
        [a, b, c].map(|handle| lines(pool.get(handle).unwrap_err())),
        [
            [inserted, released],
            [acquired, retained],
            [initialised, cleared]
        ]
        .map(|pair| pair.map(Some))
    );
    let text = pool.get(a).unwrap_err().to_string();
    assert!(
        text.contains(&format!("released at {}:{released}:", file!())),
        "{text}"
    );
}

#[test]
fn a_later_tenants_places_are_never_given_for_an_earlier_one() {
    let mut pool = Pool::new();
    let (old, acquired) = (pool.insert(1).unwrap(), line!());
    let (_, released) = (pool.release(old).unwrap(), line!());
    let new = pool.insert(2).unwrap();
    assert_eq!(
        lines(pool.get(old).unwrap_err()),
        [Some(acquired), Some(released)]
    );
    pool.release(new).unwrap();
    assert_eq!(lines(pool.get(old).unwrap_err()), [None, None]);
    assert!(
        pool.get(old)
            .unwrap_err()
            .to_string()
            .contains("released at an unknown place")
    );

    let mut other = Pool::new();
    let foreign = other.insert(3).unwrap();
    other.clear();
    assert_eq!(lines(other.get(old).unwrap_err()), [None, None]);
    assert_eq!(lines(pool.get(foreign).unwrap_err()), [None, None]);
}

#[test]
fn a_leak_report_groups_by_line_with_the_oldest_first() {
    let mut pool = Pool::new();
    let (_, early) = ([1, 2, 3].map(|n| pool.insert(n).unwrap()), line!());
    let (_, late) = ([4, 5].map(|n| pool.insert(n).unwrap()), line!());
    pool.retain(|_, number| *number != 2);
    let groups = |min_age| -> Vec<_> {
        let groups = pool.leaks(min_age).groups.into_iter();
        groups
            .map(|group| {
                (
                    group.acquired_at.unwrap().line(),
                    group.live,
                    group.youngest,
                    group.oldest,
                )
            })
            .collect()
    };
    assert_eq!(groups(0), [(early, 2, 2, 4), (late, 2, 0, 1)]);
    assert_eq!(groups(3), [(early, 1, 4, 4)]);
    assert_eq!(pool.leaks(5).to_string(), "no leaks\n");
}

#[cfg(feature = "serde")]
#[test]
fn a_loaded_object_comes_from_an_unknown_place() {
    let mut pool = Pool::new();
    let handle = pool.insert(1).unwrap();
    let mut pool: Pool<i32> = serde_json::from_value(serde_json::to_value(&pool).unwrap()).unwrap();
    assert_eq!(
        pool.leaks(0).to_string(),
        "1 live, aged 0 to 0, acquired at an unknown place\n"
    );
    let (_, released) = (pool.release(handle).unwrap(), line!());
    assert_eq!(lines(pool.get(handle).unwrap_err()), [None, Some(released)]);
}

#[cfg(feature = "registry")]
#[test]
fn a_registry_gives_its_callers_places() {
    let mut registry = kumiki_pool::Registry::new();
    let ([a, b], inserted) = ([1, 2].map(|number| registry.insert(number)), line!());
    let (_, removed) = (registry.remove(a).unwrap(), line!());
    assert_eq!(registry.leaks(0).groups[0].live, 1);
    let (_, cleared) = (registry.clear(), line!());
    assert_eq!(
        lines(registry.get(a).unwrap_err()),
        [Some(inserted), Some(removed)]
    );
    assert_eq!(
        lines(registry.get(b).unwrap_err()),
        [Some(inserted), Some(cleared)]
    );
}
