//! In play, a save waits for the disk while the game goes on.

use kumiki_app::Driver;

use crate::disk::Disk;
use crate::player::Player;
use crate::walk::{JUMP, Walk};

const DELAY: u32 = 10;

/// A new game in place of an older one, which has just entered a room and not yet been saved.
fn entering() -> (Disk, Driver<Walk>) {
    let disk = Disk::default();
    disk.open().pick("New game").walk(50).leave();
    let mut game = disk.open();
    game.pick("New game").pick("New game");
    disk.0.borrow_mut().delay = DELAY;
    disk.0.borrow_mut().waits = 0;
    game.walk(101);
    assert_eq!(disk.state("continue").unwrap().x[0], 50);
    (disk, game)
}

fn saved(disk: &Disk) -> Vec<i32> {
    Vec::from_iter(disk.states().iter().map(|state| state.x[0]))
}

#[test]
fn no_tick_waits_for_the_save_the_one_it_replaces_or_a_profile_that_keeps_changing() {
    let (disk, mut game) = entering();
    for _ in 0..2 * DELAY {
        assert!(!game.tap(JUMP).shows("Not saved"));
    }
    assert_eq!(disk.names(), ["continue", "earlier-1", "profile"]);
    assert_eq!((saved(&disk), disk.0.borrow().waits), (vec![101, 50], 0));
}

#[test]
fn leaving_meanwhile_saves_at_once() {
    let (disk, mut game) = entering();
    assert!(game.walk(1).leave());
    assert_eq!(saved(&disk), [102, 50]);
}

#[test]
fn what_another_copy_saves_meanwhile_stays() {
    let (disk, mut game) = entering();
    let other = crate::walk::drive(crate::walk::walk).walk(7).save();
    disk.put("continue", &other);
    game.run((3 * DELAY).into());
    assert_eq!(saved(&disk), [7, 101]);
}

#[test]
fn a_failure_is_shown_and_tried_again() {
    let (disk, mut game) = entering();
    disk.set_room(Some(0));
    game.tap(JUMP).run((2 * DELAY).into());
    for _ in 0..200 {
        assert!(game.run(1).shows("Not saved"));
    }
    disk.set_room(None);
    assert!(!game.run(200).shows("Not saved"));
    assert_eq!(saved(&disk), [101, 50]);
}
