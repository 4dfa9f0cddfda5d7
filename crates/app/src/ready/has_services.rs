//! The services of a [`Game`], for a feature that names only those that it uses.

use glam::Vec2;
use kumiki_actor::Actor;
use kumiki_services::{Audio, Collision, HasAudio, HasCollision};
use kumiki_tiles::{Paths, Solid};

use super::feel::HasEffects;
use super::game::Game;
use super::hits::{HasStrikes, Reach, Strike};
use super::stock::{Body, Place};
use super::story::{Bookmark, HasSequences, Speech};
use super::ways::{HasPaths, is_obstacle};

impl<S> HasAudio for Game<S> {
    fn audio(&mut self) -> &mut dyn Audio {
        &mut self.sounds
    }
}

/// It holds every [`Body`], under the bits of its actor, as they stood after this tick's move. It is
/// empty before that, in the handlers of [`Step`](crate::Step).
impl<S> HasCollision for Game<S> {
    fn collision(&mut self) -> &mut dyn Collision {
        &mut *self.collision
    }
}

impl<S> HasEffects for Game<S> {
    fn effect_toward(&mut self, name: &str, at: Vec2, direction: Vec2) {
        let content = self.content.clone();
        if let Some((index, effect)) = content.effect(name) {
            self.bursts.start((index, effect), at, direction);
            if let Some(sound) = &effect.sound {
                self.play(sound);
            }
        }
    }

    fn hit_stop(&mut self, ticks: u8) {
        let stop = &mut self.progress.stop;
        stop.ticks_left = stop.ticks_left.max(ticks);
    }
}

impl<S> HasStrikes for Game<S> {
    fn strike(&mut self, striker: Actor, reach: Reach, mask: u32) {
        self.strikes.push(Strike {
            striker,
            reach,
            mask,
        });
    }
}

impl<S> HasPaths for Game<S> {
    fn way_to(&self, body: &Body, place: &Place, goal: Vec2) -> Option<Vec2> {
        let [next, _] = self.route(body, place, goal)?;
        Some((next - body.center(place)).normalize_or_zero())
    }

    fn chase(&self, body: &Body, place: &Place, goals: &[Vec2]) -> Option<Vec2> {
        let from = body.center(place);
        let next = match is_obstacle(body) {
            true => *goals.first()?,
            false => self
                .ask_paths(body, |paths| paths.chase(from, goals))?
                .into(),
        };
        Some((next - from).normalize_or_zero())
    }

    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        let solids = &self.ways.borrow().solids;
        // The middle of a solid body is a natural place to look from, or at.
        let is_in_the_way = |solid: &Solid| {
            let is_inside = |point: Vec2| {
                (point - Vec2::from(solid.center))
                    .abs()
                    .cmple(Vec2::from(solid.size) / 2.0)
                    .all()
            };
            let line = Reach::turned_box(from, to - from, from.distance(to), 0.0);
            !is_inside(from)
                && !is_inside(to)
                && line.touches(solid.center.into(), solid.size.into())
        };
        self.tiles.sees(from, to, &[]) && !solids.iter().any(is_in_the_way)
    }
}

impl<S> Game<S> {
    /// The first and the last point of a body's path. One that is itself an obstacle, and so in its own way, sets off
    /// straight: from the next tick on it is none.
    pub(super) fn route(&self, body: &Body, place: &Place, goal: Vec2) -> Option<[Vec2; 2]> {
        if is_obstacle(body) {
            return Some([goal; 2]);
        }
        self.ask_paths(body, |paths| {
            let path = paths.find(body.center(place), goal)?;
            Some([*path.first()?, *path.last()?].map(Vec2::from))
        })
    }

    fn ask_paths<T>(&self, body: &Body, ask: impl FnOnce(&mut Paths) -> Option<T>) -> Option<T> {
        let mut ways = self.ways.borrow_mut();
        let paths = ways.paths(body, &self.tiles);
        ask(paths.map_err(|error| self.assets().complain(error)).ok()?)
    }
}

impl<S> HasSequences for Game<S> {
    fn start_sequence(&mut self, name: &str) -> bool {
        let story = &mut self.progress.story;
        let sequence = self
            .content
            .sequence(name)
            .filter(|_| story.sequence.is_none());
        if let Some(name) = sequence {
            story.sequence = Some(Bookmark::start(name.clone()));
            story.turn_page();
        }
        sequence.is_some()
    }

    fn is_in_sequence(&self) -> bool {
        self.progress.story.sequence.is_some()
    }

    fn speech(&self) -> Option<&Speech> {
        let bookmark = self.progress.story.sequence.as_ref()?;
        self.content.beat(bookmark)?.speech()
    }
}
