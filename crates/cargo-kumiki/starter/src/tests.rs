//! Plays the game with no window.

use super::*;

#[test]
fn jumping_to_a_coin_scores_it() {
    let mut played = kumiki::drive(coin_hunt);
    let coins_at_first = played.game().count::<Coin>();

    played.run(5).tilt("run", 1.0).press("jump").run(50);

    assert_eq!(played.game().game.state.0, 10);
    assert_eq!(played.game().count::<Coin>(), coins_at_first - 1);
    assert_eq!(played.heard("coin"), 1);
}
