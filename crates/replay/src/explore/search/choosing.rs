//! Which state to play on from.

use super::archive::{Archive, Spot, Stage, Variant};
use super::hands::Dice;
use crate::explore::play::{Explorable, Key};

/// The share of runs that try to get out of a suspected dead end. Each is several times as long as others.
const PROBING: f32 = 0.02;
/// The share of runs that go to any stage, however far behind, with goals left and with none.
const ROAMING: [f32; 2] = [0.05, 0.9];
/// How fast a stage's share falls with its rank: at the least, and more while the best finds things.
const STEEPNESS: [f64; 2] = [1.5, 2.5];
/// After so many runs in the best stage with no new spot, half of that more is gone.
const VAIN_TRIES: f64 = 1000.0;
/// Only roaming goes to stages behind this rank.
const LAST_RANK: usize = 256;
/// The shares of the three ways to choose a spot: by distance, by visits and by variants.
const WAYS: [f64; 3] = [0.4, 0.4, 0.2];
/// A spot that is so many ticks short of the furthest is chosen by distance a quarter as often.
const NEARLY_AS_FAR: f64 = 20.0;
/// How often a spot that is only passed through is chosen, beside another.
const PASSING: f64 = 0.01;

pub(super) struct Choice<'a, S: Explorable> {
    pub(super) key: Key,
    pub(super) variant: &'a Variant<S>,
    pub(super) is_probe: bool,
}

pub(super) fn choose<'a, S: Explorable>(
    archive: &'a Archive<S>,
    dice: &mut Dice,
) -> Option<Choice<'a, S>> {
    let suspects = &archive.suspects;
    let suspect = (!suspects.is_empty() && dice.chance(PROBING))
        .then(|| archive.spot(suspects[dice.below(suspects.len())]))
        .flatten();
    let spot = match suspect {
        Some(spot) => spot,
        None => choose_spot(archive, choose_stage(archive, dice)?, dice)?,
    };
    let weights = spot.variants.iter().map(|it| rarity(it.tries).powi(2));
    Some(Choice {
        key: spot.key,
        variant: &spot.variants[dice.pick(weights)?],
        is_probe: suspect.is_some(),
    })
}

/// Mostly the one that is furthest along. The longer that finds nothing, the likelier it is doomed, and the
/// more go to those behind it.
fn choose_stage<'a, S: Explorable>(
    archive: &'a Archive<S>,
    dice: &mut Dice,
) -> Option<&'a Stage<S>> {
    if dice.chance(ROAMING[usize::from(!archive.has_goals_left)]) {
        let weights = archive
            .stages
            .values()
            .map(|stage| rarity(stage.vain_tries));
        return archive.stages.values().nth(dice.pick(weights)?);
    }
    let best = &archive.stages[archive.ranking.first()?];
    let vain = f64::from(best.vain_tries);
    let steepness = STEEPNESS[0] + STEEPNESS[1] / (1.0 + vain / VAIN_TRIES);
    let weights =
        (1..=archive.ranking.len().min(LAST_RANK)).map(|rank| (rank as f64).powf(-steepness));
    Some(&archive.stages[&archive.ranking[dice.pick(weights)?]])
}

/// One that is far from the start, or that has seldom been visited, or that has variants to try.
fn choose_spot<'a, S: Explorable>(
    archive: &Archive<S>,
    stage: &'a Stage<S>,
    dice: &mut Dice,
) -> Option<&'a Spot<S>> {
    let place = |spot: &Spot<S>| spot.place.map(|place| &archive.places.all[place]);
    let spots = stage.spots.iter();
    let weights: Vec<f64> = match dice.pick(WAYS.into_iter())? {
        0 => {
            let distance = |spot: &Spot<S>| {
                let trail = place(spot).and_then(|place| place.trail.as_ref());
                trail
                    .filter(|_| !spot.is_passing())
                    .map_or(0, |trail| trail.ticks())
            };
            let furthest = spots.clone().map(distance).max()?;
            let nearness = |spot| 1.0 / (1.0 + (furthest - distance(spot)) as f64 / NEARLY_AS_FAR);
            spots.map(|spot| nearness(spot).powi(2)).collect()
        }
        1 => {
            let in_any_stage = |spot| place(spot).map_or(0, |place| place.visits);
            let weight =
                |spot: &'a Spot<S>| rarity(spot.visits).powi(2) * rarity(in_any_stage(spot));
            spots.map(weight).collect()
        }
        _ => {
            let weight = |spot: &Spot<S>| {
                let variants = spot.variants.iter();
                variants.map(|it| rarity(it.tries).powi(2)).sum::<f64>() * rarity(spot.visits)
            };
            spots.map(weight).collect()
        }
    };
    let worth = |spot: &Spot<S>| if spot.is_passing() { PASSING } else { 1.0 };
    let weights = stage.spots.iter().zip(&weights);
    stage
        .spots
        .get(dice.pick(weights.map(|(spot, weight)| worth(spot) * weight))?)
}

fn rarity(count: u32) -> f64 {
    1.0 / (f64::from(count) + 1.0)
}
