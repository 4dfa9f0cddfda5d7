use kumiki_heap::{Counts, assert_none, scope, scope_counts, scopes};

use crate::allocate;

#[test]
fn only_the_innermost_scope_is_charged() {
    allocate(1);
    {
        let _outer = scope("outer");
        allocate(10);
        {
            let _inner = scope("inner");
            allocate(100);
        }
        allocate(1_000);
    }
    allocate(10_000);
    assert_eq!(
        (scope_counts("outer").bytes, scope_counts("inner").bytes),
        (1_010, 100)
    );
}

#[test]
fn a_name_adds_up_across_uses_and_can_be_read_while_open() {
    for frame in 1..=3 {
        let _scope = scope("draw");
        allocate(8);
        assert_eq!(scope_counts("draw").allocations, frame);
    }
}

#[test]
fn guards_may_be_dropped_in_any_order() {
    let (first, second) = (scope("first"), scope("second"));
    drop(first);
    allocate(2);
    drop(second);
    allocate(4);
    assert_eq!(
        (scope_counts("first").bytes, scope_counts("second").bytes),
        (0, 2)
    );
}

#[test]
fn opening_and_reading_scopes_shows_in_no_count() {
    assert_none(|| {
        let _guards = [scope("zebra"), scope("aardvark")];
        assert_eq!(scope_counts("never used"), Counts::default());
        let ours = scopes().filter(|(name, _)| ["aardvark", "zebra"].contains(name));
        assert!(ours.eq([
            ("zebra", Counts::default()),
            ("aardvark", Counts::default())
        ]));
    });
}

#[test]
fn each_thread_has_its_own_scopes() {
    std::thread::spawn(|| {
        let _scope = scope("loader");
        allocate(16);
        assert_eq!(scope_counts("loader").bytes, 16);
    })
    .join()
    .unwrap();
    assert_eq!(scope_counts("loader").bytes, 0);
}
