//! One whole tick of a game, written five times.

mod app;
mod bevy;
mod by_hand;
mod field;
mod kumiki;
mod rules;
mod same_grid;
mod scene;

use std::sync::LazyLock;

use criterion::Criterion;
use scene::{ACTORS, BULLETS, Checksum, Game};

/// Long enough for the first bullets to be spent and most of the first actors to die.
const CHECKED_TICKS: u32 = 150;

static EXPECTED: LazyLock<Checksum> = LazyLock::new(|| {
    let checksum = played::<kumiki::Kumiki>().checksum();
    assert_eq!(checksum.objects, ACTORS + BULLETS);
    assert!(checksum.score.deaths > ACTORS as usize, "{checksum:?}");
    checksum
});

fn played<G: Game>() -> G {
    let mut game = G::new();
    (0..CHECKED_TICKS).for_each(|_| game.tick());
    game
}

fn checked<G: Game>() -> G {
    let mut game = played::<G>();
    assert_eq!(game.checksum(), *EXPECTED, "{} plays another game", G::NAME);
    game
}

fn measure<G: Game>(criterion: &mut Criterion, case: &str) {
    let mut game = None;
    criterion
        .benchmark_group(case)
        .bench_function(G::NAME, |bencher| {
            let game = game.get_or_insert_with(checked::<G>);
            bencher.iter(|| game.tick());
        });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    measure::<kumiki::Kumiki>(&mut criterion, "tick");
    measure::<bevy::Bevy>(&mut criterion, "tick");
    measure::<by_hand::ByHand>(&mut criterion, "tick");
    measure::<same_grid::SameGrid>(&mut criterion, "tick");
    measure::<app::OnApp>(&mut criterion, "tick_app");
    measure::<same_grid::SameGrid>(&mut criterion, "tick_app");
    criterion.final_summary();
}
