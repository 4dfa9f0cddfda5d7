//! The whole state of a game: as a snapshot, a save and a hash.

use std::error::Error;

use kumiki_actor::{Actor, StateError};
use kumiki_pool::Pool;
use serde::{Deserialize, Serialize};

use super::{Director, Field, Game};
use crate::components::ObjectKey;
use crate::dice::Dice;
use crate::features::catalog;
use crate::mediator::{Bullet, FireworksCopy, MOST_HELD, Tally};
use crate::messages::Pace;
use crate::state_hash::StateHash;
use crate::view::View;

/// All the state that is in neither the actors nor a pool.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Rest {
    director: Director,
    view: View,
    dice: Dice,
    player: Option<Actor>,
    tally: Tally,
    pace: Pace,
}

/// A copy of a game, to go back to. Once it has been filled, filling it again allocates nothing.
#[derive(Debug, Default)]
pub struct Snapshot {
    actors: kumiki_actor::Snapshot,
    bullets: Pool<Bullet>,
    others: Option<(Rest, FireworksCopy)>,
}

impl Snapshot {
    /// The memory that it has reserved.
    pub fn bytes(&self) -> usize {
        let fireworks = self.others.as_ref().map_or(0, |(_, copy)| copy.bytes());
        size_of::<Self>() + self.actors.bytes() + self.bullets.bytes() + fireworks
    }

    /// The first thing that differs in the actors of `other`.
    pub fn difference(&self, other: &Self) -> Option<String> {
        self.actors.difference(&other.actors)
    }
}

/// A game's state, for serde. Particles and trails are left out.
#[derive(Debug, Serialize, Deserialize)]
pub struct Save {
    actors: kumiki_actor::Save,
    bullets: Vec<Bullet>,
    rest: Rest,
    /// The objects of the stage that have woken. The campaign only counts them, which an edit of the level
    /// would upset. The first saves had no such list.
    #[serde(default)]
    woken: Option<Vec<ObjectKey>>,
}

impl Game {
    /// Copies the game.
    ///
    /// # Errors
    /// If a feature has not registered one of its types.
    pub fn snapshot(&self, to: &mut Snapshot) -> Result<(), StateError> {
        let Field {
            actors, mediator, ..
        } = &self.field;
        actors.snapshot(&mut to.actors)?;
        to.bullets.clone_from(&mediator.bullets);
        let new = || (self.rest(), FireworksCopy::new(&mediator.fireworks));
        let (rest, fireworks) = to.others.get_or_insert_with(new);
        *rest = self.rest();
        fireworks.take(&mediator.fireworks);
        Ok(())
    }

    /// Goes back, or forward, to a snapshot.
    ///
    /// # Errors
    /// If the snapshot is empty, or is of a game with other content.
    pub fn restore(&mut self, from: &Snapshot) -> Result<(), StateError> {
        let (rest, fireworks) = from.others.as_ref().ok_or(StateError::Foreign)?;
        self.field.actors.restore(&from.actors)?;
        self.field.mediator.bullets.clone_from(&from.bullets);
        fireworks.restore(&mut self.field.mediator.fireworks);
        self.set_rest(rest.clone());
        Ok(())
    }

    /// The state, ready to be written.
    ///
    /// # Errors
    /// As for [`snapshot`](Self::snapshot).
    pub fn save(&self) -> Result<Save, StateError> {
        Ok(Save {
            actors: self.field.actors.save()?,
            bullets: self.field.mediator.bullets.as_slice().to_vec(),
            rest: self.rest(),
            woken: match &self.director {
                Director::Campaign(campaign) => Some(campaign.woken(&self.field.content)),
                Director::Stress(_) => None,
            },
        })
    }

    /// Goes on from a save.
    ///
    /// # Errors
    /// If the save does not fit this content, or holds a number that no game could reach. The game may
    /// then be half loaded, so restore a snapshot.
    pub fn load(&mut self, save: Save) -> Result<(), Box<dyn Error + Send + Sync>> {
        let (
            Save {
                actors,
                bullets,
                mut rest,
                woken,
            },
            catalog,
        ) = (save, catalog());
        match (&mut rest.director, &self.director) {
            (Director::Campaign(campaign), Director::Campaign(_)) => {
                campaign.check(&self.field.content)?;
                campaign.count_woken(&self.field.content, rest.view, woken);
            }
            (Director::Stress(theirs), Director::Stress(ours)) if theirs == ours => {}
            _ => return Err("it is of another kind of scene".into()),
        }
        if rest.tally.lives.max(rest.tally.bombs) > MOST_HELD {
            return Err(format!("it has over {MOST_HELD} lives or bombs").into());
        }
        if rest.view.size != self.field.mediator.scene.view.size {
            return Err("its field has another size".into());
        }
        catalog.check_numbers("game", &rest)?;
        catalog.check_numbers("bullets", &bullets)?;
        self.set_rest(rest);

        let Field {
            actors: ours,
            mediator,
            ..
        } = &mut self.field;
        mediator.fireworks.clear();
        mediator.bullets.clear();
        for bullet in bullets {
            mediator
                .bullets
                .insert(bullet)
                .map_err(|_| "it has too many bullets")?;
        }
        ours.load(&actors)?;
        let mut checked = Ok(());
        for actor in ours.world() {
            ours.components(actor.entity(), |value| {
                checked = checked
                    .clone()
                    .and(catalog.check_numbers(value.name, &value));
            })?;
        }
        for pending in ours.pending() {
            let value = ours.message(&pending)?;
            // It carries a gun, which it hands over whole.
            let name = if value.name == "rearm" {
                "gun"
            } else {
                value.name
            };
            catalog.check_numbers(name, &value)?;
        }
        Ok(checked?)
    }

    /// A hash of everything that can affect a later tick, the same on every platform.
    ///
    /// Particles, trails and screen shake are left out, because nothing reads them but the drawing.
    ///
    /// # Panics
    /// If a feature has not registered one of its types.
    pub fn state_hash(&self) -> u64 {
        // The pace is worked out afresh in each tick, before anything reads it.
        let Rest {
            director,
            view,
            dice,
            player,
            tally,
            pace: _,
        } = self.rest();
        let mut hash = StateHash::new();
        hash.add(&(director, view, dice, player, tally));
        hash.add(self.field.mediator.bullets.as_slice());
        let added = hash.add_actors(&self.field.actors, &self.components);
        added.unwrap_or_else(|error| panic!("{error}"));
        hash.finish()
    }

    fn rest(&self) -> Rest {
        let Field { mediator, pace, .. } = &self.field;
        Rest {
            director: self.director.clone(),
            view: mediator.scene.view,
            dice: mediator.scene.dice.clone(),
            player: mediator.scene.player,
            tally: mediator.tally,
            pace: *pace,
        }
    }

    fn set_rest(&mut self, rest: Rest) {
        let Field { mediator, pace, .. } = &mut self.field;
        let scene = &mut mediator.scene;
        Rest {
            director: self.director,
            view: scene.view,
            dice: scene.dice,
            player: scene.player,
            tally: mediator.tally,
            pace: *pace,
        } = rest;
    }
}
