use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use kumiki_pool::{Pool, Reset};

/// Unwinds without the noise of a panic message.
fn explode() -> ! {
    resume_unwind(Box::new(()))
}

fn explodes<R>(work: impl FnOnce() -> R) {
    assert!(catch_unwind(AssertUnwindSafe(work)).is_err());
}

#[derive(Default)]
struct Mine {
    on_reset: bool,
    on_drop: bool,
    _witness: Rc<()>,
}

impl Reset for Mine {
    fn reset(&mut self) {
        if std::mem::take(&mut self.on_reset) {
            explode();
        }
    }
}

impl Drop for Mine {
    fn drop(&mut self) {
        if self.on_drop {
            explode();
        }
    }
}

/// Sets off a spare mine in a pool of three, and checks that no slot is lost and every object is dropped.
fn check(on_reset: bool, on_drop: bool, set_off: impl FnOnce(&mut Pool<Mine>)) {
    let witness = Rc::new(());
    let mine = |on_reset, on_drop| Mine {
        on_reset,
        on_drop,
        _witness: witness.clone(),
    };
    let mut pool = Pool::fixed(3);
    let (live, spare) = (
        pool.insert(mine(false, false)).unwrap(),
        pool.insert(mine(on_reset, on_drop)).unwrap(),
    );
    pool.release(spare).unwrap();

    explodes(|| set_off(&mut pool));

    assert!(pool.iter().map(|(handle, _)| handle).eq([live]));
    assert_eq!(
        [(); 3].map(|()| pool.acquire().is_ok()),
        [true, true, false]
    );
    assert!(pool.contains(live) && !pool.contains(spare));
    drop(pool);
    assert_eq!(Rc::strong_count(&witness), 1);
}

#[test]
fn a_panic_in_an_initialiser_loses_no_slot() {
    check(false, false, |pool| _ = pool.acquire_with(|_| explode()));
    check(false, false, |pool| pool.warm(3, || explode()));
}

#[test]
fn a_panic_in_a_reset_loses_no_slot() {
    check(true, false, |pool| _ = pool.acquire());
}

#[test]
fn a_panic_in_a_destructor_loses_no_slot() {
    check(false, true, |pool| _ = pool.insert(Mine::default()));
    check(false, true, |pool| pool.trim(0));
}

#[test]
fn a_panic_in_retain_releases_what_was_turned_down_and_no_more() {
    let mut pool = Pool::new();
    let handles = [0, 1, 2, 3, 4, 5].map(|number| pool.insert(number).unwrap());
    explodes(|| pool.retain(|_, &mut number| if number == 3 { explode() } else { number == 1 }));
    assert_eq!(
        handles.map(|handle| pool.get(handle).ok().copied()),
        [None, Some(1), None, Some(3), Some(4), Some(5)]
    );
    assert_eq!(pool.len(), 4);
}

#[cfg(feature = "registry")]
#[test]
fn a_panic_while_clearing_a_registry_leaves_the_rest_reachable() {
    let mut registry = kumiki_pool::Registry::new();
    let handles = [false, true, false].map(|on_drop| {
        registry.insert(Mine {
            on_reset: false,
            on_drop,
            _witness: Rc::new(()),
        })
    });
    explodes(|| registry.clear());
    assert_eq!(
        handles.map(|handle| registry.get(handle).is_ok()),
        [true, false, false]
    );
    assert_eq!((registry.len(), registry.iter_mut().count()), (1, 1));
}
