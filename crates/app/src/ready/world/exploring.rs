//! What the explorer is told of any ready-made game, and the controls that are no actions or axes.

use glam::{Vec2, vec2};
use kumiki_actor::Actor;
use kumiki_replay::Observation;

use super::{State, World};
use crate::ready::input::Inputs;
use crate::ready::stock::{Body, CameraTarget, Controlled, Look, Place, Solidity, Spawned};
use crate::ready::story::HasSequences;

/// A player who is this far outside the room has left it. Games have their own limits nearer than that, for
/// a fall into a pit.
const OUTSIDE: f32 = 160.0;
/// Within the first length of the hero, it matters where a moving body is, to within the second. A solid
/// body, which the hero may wait for, ride or push, matters more than any other.
const SOLID: [f32; 2] = [112.0, 16.0];
const OTHER: [f32; 2] = [40.0, 40.0];
/// To within this length it matters where the other players are.
const COMPANY: f32 = 96.0;
/// How many of a page's choices are tried.
const CHOICES: u8 = 8;
/// The columns and the rows of the picture at which the pointer is tried.
const POINTS: u8 = 16;

impl<S: State, P> World<S, P> {
    pub(super) fn observe_with_defaults(&self, seen: &mut Observation) {
        for hints in &self.data.rules.hints {
            hints(self, seen);
        }
        let story = &self.game.progress.story;
        seen.pass_through_if(
            self.game.is_leaving() || story.sequence.is_some() || story.menu.is_some(),
        );
        seen.distinguish(story.sequence.as_ref().map(|it| (&*it.name, it.beat)));
        if !seen.has_progress() {
            seen.progress(self.changed_objects());
        }

        let hero = self
            .find::<Controlled>()
            .or_else(|| self.find::<CameraTarget>());
        if let Some((hero, at)) = hero.and_then(|hero| Some((hero, self.middle(hero)?))) {
            seen.place(at);
            self.observe_players(hero, seen);
            self.observe_surroundings(at, seen);
        }

        let (tiles, bounds) = (&self.game.tiles, self.game.tiles.bounds());
        seen.walls([bounds.min, bounds.max], |[x, y], width| {
            // Unlike a box, a ray finds one-way platforms.
            tiles
                .ray([x, y - width / 2.0], [0.0, width * 0.99], &[])
                .is_some()
        });
    }

    fn observe_players(&self, hero: Actor, seen: &mut Observation) {
        let bounds = self.game.tiles.bounds();
        let [min, max] = [
            Vec2::from(bounds.min) - OUTSIDE,
            Vec2::from(bounds.max) + OUTSIDE,
        ];
        let mut are_inside = true;
        let mut observe = |actor: Actor, place: &Place, body: Option<&Body>| {
            let falls = body.is_some_and(|body| body.gravity > 0.0);
            // What is thrown above the room comes down again.
            let min = if falls { min.with_y(f32::MIN) } else { min };
            are_inside &= place.at.cmpge(min).all() && place.at.cmple(max).all();
            if actor == hero {
                seen.pass_through_if(
                    body.is_some_and(|body| body.disabled || (falls && !body.on_floor)),
                );
            } else {
                seen.distinguish(square(place.at, COMPANY));
            }
        };
        self.actors
            .each::<(Actor, &Place, Option<&Body>, Option<&Controlled>)>(
                |(actor, place, body, controlled)| {
                    if actor == hero || controlled.is_some() {
                        observe(actor, place, body);
                    }
                },
            );
        seen.rule("the players stay in the room", are_inside);
    }

    fn observe_surroundings(&self, hero: Vec2, seen: &mut Observation) {
        self.actors.each::<(&Place, &Body)>(|(place, body)| {
            let distance = body.center(place).distance(hero);
            let [near, grain] = if body.solid == Solidity::No {
                OTHER
            } else {
                SOLID
            };
            if place.at != place.home && distance > 0.0 && distance < near {
                let way = (place.at - place.was).cmplt(Vec2::ZERO).bitmask();
                seen.distinguish((square(place.at, grain), way));
            }
        });
    }

    /// How many of the rooms' objects are gone, or stand still and show another animation than they began
    /// with: coins that are taken, and levers that are pulled.
    fn changed_objects(&self) -> u32 {
        let room = self.game.room_data();
        let elsewhere = self.game.gone.iter().filter(|(of, _)| *of != room.name);
        let mut changed = (elsewhere.count() + room.objects.len()) as u32;
        self.actors
            .each::<(&Spawned, &Place, Option<&Look>, Option<&Body>)>(
                |(spawned, place, look, body)| {
                    let own = spawned.object.as_ref().filter(|(of, _)| *of == room.name);
                    if let Some(index) = own.and_then(|(_, id)| room.index_of(*id)) {
                        let is_still =
                            place.at == place.home && body.is_none_or(|body| !body.has_moved);
                        let has_switched = look
                            .is_some_and(|look| look.animation != room.objects[index].animation);
                        changed = changed.saturating_sub((!(is_still && has_switched)).into());
                    }
                },
            );
        changed
    }

    /// The choice on a page, and the pointer's column and row. One that the game lacks has one position.
    pub(super) fn page_and_pointer(&self) -> Vec<u8> {
        let has_pages =
            !self.data.rules.menus.is_empty() || !self.game.content.sequences.is_empty();
        let [choices, points] = [(has_pages, CHOICES), (self.data.rules.uses_pointer, POINTS)]
            .map(|(is_there, positions)| 1 + positions * u8::from(is_there));
        vec![choices, points, points]
    }

    pub(super) fn work_page_and_pointer(&self, positions: &[u8], inputs: &mut Inputs) {
        let &[choice, column, row] = positions else {
            return;
        };
        let story = &self.game.progress.story;
        let choices = match self.game.speech() {
            _ if story.menu.is_some() => CHOICES,
            // It goes on, or skips.
            Some(speech) if speech.answers.is_empty() => 2,
            Some(speech) => speech.answers.len().min(CHOICES.into()) as u8,
            None => 0,
        };
        let choice = choice.checked_sub(1).and_then(|it| it.checked_rem(choices));
        inputs.players[0].choice = choice.map(|choice| (story.page, choice));

        if column > 0 && row > 0 {
            let size = self.data.rules.size;
            let part = (vec2(column.into(), row.into()) - 0.5) / f32::from(POINTS);
            let on_canvas = part * Vec2::from(size);
            inputs.pointer = Some(self.camera(1.0).to_world(on_canvas.to_array(), size).into());
        }
    }
}

fn square(at: Vec2, grain: f32) -> [i32; 2] {
    (at / grain).floor().to_array().map(|number| number as i32)
}
