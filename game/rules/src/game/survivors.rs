//! What a reload keeps of the actors whose objects the view has passed.
//!
//! Starting afresh would put them behind the view, although a path, a drift or a chase may have
//! kept them on the field.

use std::collections::BTreeMap;

use glam::Vec2;
use kumiki_actor::{Actor, Actors};

use crate::components::{FollowPath, Identity, ObjectKey, Position};
use crate::content::{Sleeper, Stage};
use crate::units::{covered, per_tick};

/// The objects of a stage whose actors still live.
pub(super) struct Survivors(BTreeMap<ObjectKey, Survivor>);

pub(super) struct Survivor {
    /// From its object to where it is, so that moving the object in Tiled moves it too.
    travelled: Vec2,
    /// How far it has come along a path.
    along: f64,
}

impl Survivors {
    pub(super) fn of<G: 'static>(actors: &Actors<G>, stage: &Stage) -> Self {
        let objects = stage.sleepers.iter();
        let centers = BTreeMap::from_iter(objects.map(|sleeper| (sleeper.key, sleeper.center)));
        let mut all = BTreeMap::new();
        actors.each::<(&Identity, &Position, Option<&FollowPath>)>(|(identity, at, follower)| {
            if let Some((&key, &center)) =
                identity.object.and_then(|key| centers.get_key_value(&key))
            {
                let follower = follower.filter(|follower| follower.path.is_some());
                let survivor = Survivor {
                    travelled: at.now - center,
                    along: follower.map_or(0.0, |follower| covered(follower.speed, follower.ticks)),
                };
                all.insert(key, survivor);
            }
        });
        Self(all)
    }

    pub(super) fn get(&self, sleeper: &Sleeper) -> Option<&Survivor> {
        self.0.get(&sleeper.key)
    }
}

impl Survivor {
    /// Puts `actor`, which has just woken from `sleeper`, where the old one had got to.
    pub(super) fn hand_over<G: 'static>(
        &self,
        actors: &mut Actors<G>,
        actor: Actor,
        sleeper: &Sleeper,
    ) {
        let mut place = sleeper.center + self.travelled;
        if let Some(follower) = actors.get_mut::<FollowPath>(actor)
            && let Some(path) = &follower.path
        {
            if follower.speed > 0.0 {
                follower.ticks = (self.along / f64::from(per_tick(follower.speed))).round() as u32;
            }
            place = path
                .point_at(covered(follower.speed, follower.ticks) as f32)
                .into();
        }
        if let Some(position) = actors.get_mut::<Position>(actor) {
            *position = Position::at(place);
        }
    }
}
