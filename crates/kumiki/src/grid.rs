//! The Collision that `kumiki-app` knows only as a trait.

use kumiki_app::{Definition, Driver};
use kumiki_collide::Grid;
use kumiki_services::Collision;

/// The Collision that games run on: `kumiki-collide`'s grid.
pub fn collision() -> Box<dyn Collision> {
    Box::new(Grid::new())
}

/// A new game of what `define` defines, for a test to play with no window.
///
/// # Panics
/// If its files have problems.
#[track_caller]
pub fn drive<D: Definition>(define: impl Fn() -> D + 'static) -> Driver<D::Game> {
    Driver::new(define, collision)
}

/// A tester that plays what `define` defines. `seed` is that of the game, and of what is pressed.
///
/// ```
/// # fn test<D: kumiki::Definition>(coins: fn() -> D) {
/// kumiki::explorer(coins, 0).assert_passes();
/// # }
/// ```
#[cfg(feature = "explore")]
pub fn explorer<D: Definition>(
    define: impl Fn() -> D + Clone + Send + 'static,
    seed: u64,
) -> kumiki_replay::explore::Explorer<kumiki_app::Explored<D::Game>> {
    kumiki_app::explorer(define, None, collision, seed)
}
