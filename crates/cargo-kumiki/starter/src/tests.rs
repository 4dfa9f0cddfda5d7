//! Plays the game with no window.

use super::*;

#[test]
fn running_to_a_coin_scores_it() {
    let mut played = kumiki::drive(coin_hunt);
    let coins_at_first = played.game().count::<Coin>();

    played.tilt("run", 1.0).run(30).press("jump").run(30);

    assert_eq!(played.game().game.state.0, 10);
    assert_eq!(played.game().count::<Coin>(), coins_at_first - 1);
    assert_eq!(played.heard("coin"), 1);
}
