//! Paths and sight for bodies.

use glam::Vec2;
use kumiki_actor::{Actor, Actors};
use kumiki_tiles::{Paths, Solid, TileMap, TooLarge};

use super::stock::{Body, Place, Solidity};

/// The steps of the search to a tile, so that it finds its way between trunks and pots.
const DETAIL: u8 = 2;

/// Finding the way round tiles, and round the solid bodies that have never had a velocity.
///
/// A goal is a place for the body's middle. Each answer is a direction of length 1, or zero at the goal, and is `None` if
/// there is no way. The first question for a size of body allocates, unless it was
/// [reserved](crate::App::reserve_paths).
pub trait HasPaths {
    /// The way for one body to a goal of its own.
    fn way_to(&self, body: &Body, place: &Place, goal: Vec2) -> Option<Vec2>;

    /// The way to the nearest of some goals. One search serves all the bodies of a size that have the same goals.
    fn chase(&self, body: &Body, place: &Place, goals: &[Vec2]) -> Option<Vec2>;

    /// Whether no tile or obstacle lies between two points. An obstacle that either is in does not count.
    fn sees(&self, from: Vec2, to: Vec2) -> bool;
}

pub(super) fn is_obstacle(body: &Body) -> bool {
    body.solid == Solidity::All && !body.disabled && !body.has_moved
}

/// It only saves work, and is no part of the game's state.
#[derive(Debug, Default)]
pub(super) struct Ways {
    pub(super) solids: Vec<Solid>,
    by_size: Vec<(Vec2, Paths)>,
}

impl Ways {
    pub(super) fn note_solids<G: 'static>(&mut self, actors: &Actors<G>) {
        self.solids.clear();
        actors.each::<(Actor, &Place, &Body)>(|(actor, place, body)| {
            if is_obstacle(body) {
                let id = actor.to_bits().get();
                self.solids
                    .push(Solid::new(id, body.center(place), body.size));
            }
        });
    }

    pub(super) fn reserve(&mut self, size: Vec2, tiles: &TileMap) -> Result<(), TooLarge> {
        let index = self.index(size);
        self.by_size[index].1.reserve(tiles)
    }

    /// The paths for a body, as the room is now.
    pub(super) fn paths(&mut self, body: &Body, tiles: &TileMap) -> Result<&mut Paths, TooLarge> {
        let index = self.index(body.size);
        let paths = &mut self.by_size[index].1;
        paths.update(tiles, &self.solids)?;
        Ok(paths)
    }

    /// Sizes are rounded up to whole pixels, so that a body that grows does not ask for new paths in every tick.
    fn index(&mut self, size: Vec2) -> usize {
        let size = size.abs().ceil().max(Vec2::ONE);
        let known = self.by_size.iter().position(|paths| paths.0 == size);
        known.unwrap_or_else(|| {
            self.by_size.push((size, Paths::new(size, DETAIL)));
            self.by_size.len() - 1
        })
    }
}
