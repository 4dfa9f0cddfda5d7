//! The stages, one after another: scrolling, waking, culling, winning and losing.

use std::collections::BTreeSet;

use glam::Vec2;
use kumiki_actor::{Actor, Limits};
use kumiki_frame::Frame;
use kumiki_services::HasAudio;
use serde::{Deserialize, Serialize};

use super::field::Field;
use super::survivors::Survivors;
use crate::components::{Body, ObjectKey, Pilot, Position, Side};
use crate::content::{Content, Sleeper};
use crate::dice::Dice;
use crate::media::Sound;
use crate::mediator::{Armory, Tally};
use crate::messages::Linger;
use crate::units::{FIELD, covered};
use crate::view::View;

/// An object wakes when its centre is this near the top of the view.
const WAKING_DISTANCE: f32 = 64.0;
/// An actor counts as gone when its body is this far outside the view.
const CULLING_DISTANCE: f32 = 24.0;
/// The ticks between clearing a stage and starting the next.
const INTERVAL: u32 = 240;
/// Room for actors that no level lists: missiles, fragments, parts and gifts.
const EXTRAS: usize = 512;

/// How a game stands. Once it is won or lost it stays so, and the world keeps moving.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Undecided.
    #[default]
    Playing,
    /// The last stage is clear.
    Won,
    /// The last life is gone.
    Lost,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Campaign {
    seed: u64,
    pub(crate) outcome: Outcome,
    pub(crate) stage: usize,
    /// The ticks since the stage began.
    pub(crate) age: u32,
    /// The ticks until the next stage, once this one is clear.
    pub(crate) interval: Option<u32>,
    /// How far up the stage began, and the ticks of scrolling since. Counted, not summed, so that
    /// rounding errors cannot add up.
    climb: (f32, u32),
    /// How many of the stage's sleepers have woken.
    woken: usize,
}

impl Campaign {
    pub(super) const BULLETS: usize = 4096;

    pub(super) fn limits(content: &Content) -> Limits {
        let sleepers = content.stages.iter().map(|stage| stage.sleepers.len());
        let actors = sleepers.max().unwrap_or(0) + EXTRAS;
        // A gun, a launcher and a lifetime for everyone, and the player's gifts and recoveries.
        let timers = 3 * actors + 16;
        // In one tick every timer may fire, every bullet hit, and every pair touch both ways.
        let queue = timers + Self::BULLETS + 2 * actors;
        Limits::new(actors)
            .timers(timers)
            .queue(queue)
            .budget(4 * queue)
    }

    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            outcome: Outcome::Playing,
            stage: 0,
            age: 0,
            interval: None,
            climb: (0.0, 0),
            woken: 0,
        }
    }

    /// Whether a campaign from a save can go on with this content.
    pub(super) fn check(&self, content: &Content) -> Result<(), String> {
        let next = self.stage.saturating_add(self.interval.is_some().into());
        if next >= content.stages.len() {
            Err(format!("there is no stage {}", next.saturating_add(1)))
        } else if self.interval == Some(0) {
            Err("the time until the next stage is 0".into())
        } else {
            Ok(())
        }
    }

    /// The objects that have woken in this stage.
    pub(super) fn woken(&self, content: &Content) -> Vec<ObjectKey> {
        let sleepers = &content.stages[self.stage].sleepers[..self.woken];
        sleepers.iter().map(|sleeper| sleeper.key).collect()
    }

    /// Finds a saved campaign's place among the sleepers, which may have been edited since. It is after the
    /// last that the view has reached and that is `named` as woken, if the save has the names.
    pub(super) fn count_woken(
        &mut self,
        content: &Content,
        view: View,
        named: Option<Vec<ObjectKey>>,
    ) {
        let named = named.map(BTreeSet::from_iter);
        let sleepers = &content.stages[self.stage].sleepers;
        let reached = &sleepers[..sleepers.partition_point(|sleeper| is_due(sleeper, view))];
        let has_woken = |sleeper: &Sleeper| {
            // One that has been added behind the view is too late.
            let is_behind = sleeper.center.y > view.corner.y + FIELD.y + WAKING_DISTANCE;
            is_behind
                || named
                    .as_ref()
                    .is_none_or(|named| named.contains(&sleeper.key))
        };
        self.woken = reached
            .iter()
            .rposition(has_woken)
            .map_or(0, |last| last + 1);
    }

    /// Warms the field for every stage, so that not even a change of stage allocates.
    pub(super) fn open(&mut self, field: &mut Field) {
        let Field {
            actors, content, ..
        } = field;
        let room = actors.stats().capacity;
        for (template, most) in content.offspring(room) {
            actors.warm(&**template.bundle(), most);
        }
        for stage in content.stages.iter() {
            let sleepers = stage.sleepers.iter().map(|sleeper| &sleeper.template);
            for template in sleepers.chain([&stage.player]) {
                actors.warm(&**template.bundle(), 1);
            }
        }
        self.restart(field);
    }

    fn restart(&mut self, field: &mut Field) {
        *self = Self::new(self.seed);
        field.mediator.scene.dice = Dice::new(self.seed);
        self.enter(field, 0, 0.0, None);
        self.wake_sleepers(field);
        let pilot = field
            .mediator
            .scene
            .player
            .and_then(|player| field.actors.get::<Pilot>(player));
        field.mediator.tally = pilot.map_or_else(Tally::default, |pilot| Tally {
            score: 0,
            lives: pilot.lives,
            bombs: pilot.bombs,
        });
    }

    pub(super) fn resume(&mut self, field: &mut Field, old: &Self, old_field: &Field) {
        let stage = old.stage.min(field.content.stages.len() - 1);
        let old_view = old_field.mediator.scene.view;
        let climbed = old_field.content.stages[old.stage].height - FIELD.y - old_view.corner.y;
        self.enter(field, stage, climbed, old_field.player_on_field());
        if climbed > 0.0 {
            let old_stage = &old_field.content.stages[old.stage];
            self.pass_sleepers(field, &Survivors::of(&old_field.actors, old_stage));
        }
        self.wake_sleepers(field);
        self.age = old.age;
        if old.outcome != Outcome::Lost {
            field.mediator.tally = old_field.mediator.tally;
        }
    }

    /// Starts a stage `climbed` pixels up, with the player at a place on the field or at its start.
    /// Nothing else has woken yet.
    fn enter(&mut self, field: &mut Field, index: usize, climbed: f32, player_at: Option<Vec2>) {
        let Field {
            actors,
            mediator,
            content,
            ..
        } = field;
        let stage = &content.stages[index];
        actors.clear_without_hooks();
        mediator.bullets.clear();
        mediator.fireworks.clear();

        let mut view = View::at_bottom(stage.height, FIELD);
        view.scroll_to(stage.height, climbed.into());
        view.step = Vec2::ZERO;
        mediator.scene.view = view;
        let start = player_at.map_or(stage.player_start, |place| view.corner + place);
        let start = (Position::at(start),);
        mediator.scene.player = actors.spawn_from(stage.player.bundle(), start, mediator);

        (self.stage, self.age, self.interval) = (index, 0, None);
        (self.climb, self.woken) = ((climbed, 0), 0);
    }

    /// Deals with the objects that lie below the view. Their actors may have kept up with it.
    fn pass_sleepers(&mut self, field: &mut Field, survivors: &Survivors) {
        let bottom = field.mediator.scene.view.corner.y + FIELD.y;
        let sleepers = &field.content.stages[self.stage].sleepers;
        self.woken = sleepers.partition_point(|sleeper| sleeper.center.y > bottom);
        for sleeper in &sleepers[..self.woken] {
            let survivor = survivors.get(sleeper);
            if survivor.is_none() && sleeper.center.y > bottom + WAKING_DISTANCE {
                continue;
            }
            let actor =
                (field.actors).spawn_from(sleeper.template.bundle(), (), &mut field.mediator);
            if let (Some(actor), Some(survivor)) = (actor, survivor) {
                survivor.hand_over(&mut field.actors, actor, sleeper);
            }
        }
    }

    pub(super) fn wake(&mut self, field: &mut Field, restart: bool) {
        self.interval = self.interval.map(|ticks| ticks - 1);
        if restart {
            self.restart(field);
        } else if self.interval == Some(0) {
            self.enter(field, self.stage + 1, 0.0, None);
            self.wake_sleepers(field);
        }
        self.age = self.age.saturating_add(1);
        let (stage, (start, ticks)) = (&field.content.stages[self.stage], &mut self.climb);
        *ticks = ticks.saturating_add(1);
        let climbed = f64::from(*start) + covered(stage.scroll_speed, *ticks);
        field.mediator.scene.view.scroll_to(stage.height, climbed);
        self.wake_sleepers(field);
    }

    fn wake_sleepers(&mut self, field: &mut Field) {
        let view = field.mediator.scene.view;
        for sleeper in &field.content.stages[self.stage].sleepers[self.woken..] {
            if !is_due(sleeper, view) {
                break;
            }
            field
                .actors
                .spawn_from(sleeper.template.bundle(), (), &mut field.mediator);
            self.woken += 1;
        }
    }

    pub(super) fn retire(&mut self, field: &mut Field, frame: &Frame) {
        if field.content.stages[self.stage].height > FIELD.y {
            cull(field, frame);
        }
        if self.outcome != Outcome::Playing {
            return;
        }
        let scene = &field.mediator.scene;
        let sound = if !scene
            .player
            .is_some_and(|player| field.actors.contains(player))
        {
            (self.outcome, self.interval) = (Outcome::Lost, None);
            Sound::GameOver
        } else if self.interval.is_some() || !scene.view.has_arrived() || enemies_live(field) {
            return;
        } else if self.stage + 1 < field.content.stages.len() {
            self.interval = Some(INTERVAL);
            Sound::StageClear
        } else {
            self.outcome = Outcome::Won;
            Sound::Victory
        };
        field.mediator.douse();
        field.mediator.audio().play(sound.id());
    }
}

/// Whether the view has come near enough for an object to wake.
fn is_due(sleeper: &Sleeper, view: View) -> bool {
    sleeper.center.y >= view.corner.y - WAKING_DISTANCE || view.has_arrived()
}

fn enemies_live(field: &Field) -> bool {
    let mut found = false;
    field
        .actors
        .each::<&Body>(|body| found |= body.side == Side::Enemy);
    found
}

/// Removes the actors that are outside the view, are not closing on it, and give no reason to stay.
fn cull(field: &mut Field, frame: &Frame) {
    let Field {
        actors, mediator, ..
    } = field;
    let view = mediator.scene.view;
    let mut strays = frame.vec();
    actors.each::<(Actor, &Position, Option<&Body>)>(|(actor, position, body)| {
        let margin = match body {
            // An enemy that stayed just out of reach would keep the stage from ever being won.
            Some(body) if body.side == Side::Enemy && view.has_arrived() => {
                if position.step() == Vec2::ZERO {
                    0.0
                } else {
                    body.radius
                }
            }
            Some(body) => CULLING_DISTANCE + body.radius,
            None => CULLING_DISTANCE + WAKING_DISTANCE,
        };
        let way_in = view.clamp(position.now, margin) - position.now;
        let closing = (position.step() - view.step).dot(way_in) > 0.0;
        let ahead = way_in.y > 0.0 && !view.has_arrived();
        if way_in != Vec2::ZERO && !closing && !ahead {
            strays.push(actor);
        }
    });
    for &stray in strays.iter() {
        if let Some(Linger(false)) = actors.ask(stray, Linger(false), mediator) {
            actors.despawn(stray, mediator);
        }
    }
}
