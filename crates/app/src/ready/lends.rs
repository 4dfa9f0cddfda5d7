//! What a [`Game`] lends to a feature that names only the services that it uses.

use glam::Vec2;
use kumiki_actor::Actor;
use kumiki_services::{Audio, Collision, HasAudio, HasCollision};
use kumiki_tiles::Paths;

use super::feel::HasEffects;
use super::game::Game;
use super::hits::{HasStrikes, Reach, Strike};
use super::stock::{Body, Place};
use super::story::{Bookmark, HasSequences, Speech};
use super::ways::HasPaths;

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
        self.head_for(body, place, |paths, from| {
            paths.find(from, goal)?.first().copied()
        })
    }

    fn chase(&self, body: &Body, place: &Place, goals: &[Vec2]) -> Option<Vec2> {
        self.head_for(body, place, |paths, from| paths.chase(from, goals))
    }

    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.tiles.sees(from, to, &self.ways.borrow().solids)
    }
}

impl<S> Game<S> {
    fn head_for(
        &self,
        body: &Body,
        place: &Place,
        next: impl FnOnce(&mut Paths, Vec2) -> Option<[f32; 2]>,
    ) -> Option<Vec2> {
        let (from, mut ways) = (body.center(place), self.ways.borrow_mut());
        let paths = ways.paths(body, &self.tiles);
        let paths = paths.map_err(|error| self.assets().complain(error)).ok()?;
        Some((Vec2::from(next(paths, from)?) - from).normalize_or_zero())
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
