//! Leaving one room and entering another.

use std::mem::swap;

use glam::Vec2;
use kumiki_actor::{Actor, Actors, With};
use kumiki_frame::Frame;
use kumiki_replay::GameError;

use super::{State, World};
use crate::ready::content::{Object, RoomData, stem};
use crate::ready::game::Game;
use crate::ready::stock::{Body, Place, Room, Spawned, Traveller};

impl<S: State, P> World<S, P> {
    /// Enters a room at once, as [`Game::go_to`] does after its fade. This is for tests and migrations.
    ///
    /// # Errors
    /// If there is no such room.
    pub fn enter(&mut self, room: &str, place: &str) -> Result<(), GameError> {
        let content = self.game.content.clone();
        let index = content.find_room(room).or(content.find_room(stem(room)));
        let index = index.ok_or_else(|| format!("there is no room `{room}`"))?;
        let room = &content.rooms[index];
        self.frame.reset();
        self.leave();

        let Self {
            actors,
            game,
            frame,
            ..
        } = self;
        swap(&mut game.tiles, &mut game.other_tiles[game.room]);
        swap(&mut game.tiles, &mut game.other_tiles[index]);
        game.other_tiles[index].clone_from(&room.tiles);
        game.room = index;
        game.bursts = Default::default();
        game.progress.story.pan = Default::default();
        game.progress.room = room.name.clone();

        let present = living_objects(actors, room, frame);
        let named = (!place.is_empty()).then(|| game.named_place(room, place));
        arrive(actors, room, named.flatten(), present, frame);
        let is_gone = |object: &Object| game.is_gone(&room.name, object.id());
        let wanted = frame.collect(
            (0..room.objects.len())
                .filter(|&index| present[index].is_none() && !is_gone(&room.objects[index])),
        );
        spawn_objects(actors, game, room, (wanted, present), frame);
        game.ways.get_mut().note_solids(actors);
        // hecs allocates when it first spawns a tuple, which after a load would be here.
        let mut actors = actors.lending(frame);
        actors.spawn_group(1, game, |_, _, builder| _ = builder.add(Room))?;
        self.deliver();
        Ok(())
    }

    /// Notes which objects will not come back, and despawns all but the travellers. No hook runs, since
    /// nothing has died.
    fn leave(&mut self) {
        let Self {
            actors,
            game,
            frame,
            ..
        } = self;
        if game.progress.room.is_empty() {
            return;
        }
        let mut travellers = frame.vec();
        actors.each::<(Actor, With<Traveller>)>(|(actor, _)| travellers.push(actor));
        for traveller in travellers {
            if (actors.parent(traveller)).is_some_and(|parent| !travels(actors, parent)) {
                actors.detach(traveller);
            }
        }

        let content = game.content.clone();
        let room = &content.rooms[game.room];
        let living = living_objects(actors, room, frame);
        for (object, actor) in room.objects.iter().zip(living.iter()) {
            let stays = actor.is_some_and(|actor| !travels(actors, actor));
            if !stays && !object.respawns {
                game.mark_gone(&room.name, object.id());
            }
        }

        let mut left = frame.vec();
        actors.each::<Actor>(|actor| left.extend((!travels(actors, actor)).then_some(actor)));
        for actor in left {
            actors.despawn_without_hooks(actor);
        }
    }
}

/// Whether it is a traveller, or descends from one.
pub(super) fn travels<G: 'static>(actors: &Actors<G>, actor: Actor) -> bool {
    std::iter::successors(Some(actor), |&actor| actors.parent(actor))
        .any(|actor| actors.get::<Traveller>(actor).is_some())
}

/// For each of a room's objects, the living actor that it became.
pub(super) fn living_objects<'f, G: 'static>(
    actors: &Actors<G>,
    room: &RoomData,
    frame: &'f Frame,
) -> &'f mut [Option<Actor>] {
    let living = frame.collect(room.objects.iter().map(|_| None));
    actors.each::<(Actor, &Spawned)>(|(actor, spawned)| {
        if let Some((_, id)) = spawned.object.as_ref().filter(|(of, _)| *of == room.name)
            && let Some(index) = room.index_of(*id)
        {
            living[index] = Some(actor);
        }
    });
    living
}

/// Puts each traveller in its place, and lets it stand for an object of its prefab in `present`.
fn arrive<G: 'static>(
    actors: &mut Actors<G>,
    room: &RoomData,
    named: Option<(Vec2, Vec2)>,
    present: &mut [Option<Actor>],
    frame: &Frame,
) {
    let mut travellers = frame.vec();
    actors.each::<(Actor, With<Traveller>)>(|(actor, _)| travellers.push(actor));
    travellers.retain(|&actor| actors.parent(actor).is_none());

    let mut usual = None;
    for &actor in travellers.iter() {
        let own = own_object(actors, actor, room, present);
        usual = usual.or(own);
        if let Some(index) = own {
            present[index] = Some(actor);
        }
    }

    for actor in travellers {
        let anchor = actors.get::<Body>(actor).map(|body| body.anchor);
        let at_named = named.map(|(center, size)| center + anchor.unwrap_or_default().offset(size));
        let own = present.iter().position(|&it| it == Some(actor));
        let at_own = own.or(usual).map(|index| room.objects[index].place.at);
        let from = actors.get::<Place>(actor).map(|place| place.at);
        if let Some((from, to)) = from.zip(at_named.or(at_own)) {
            shift_family(actors, actor, (from, to), frame);
        }
    }
}

/// The object that a traveller came from if that is in this room, or else the first free one of its prefab.
fn own_object<G: 'static>(
    actors: &Actors<G>,
    actor: Actor,
    room: &RoomData,
    present: &[Option<Actor>],
) -> Option<usize> {
    let spawned = actors.get::<Spawned>(actor)?;
    let is_free = |(object, taken): (&Object, &Option<Actor>)| {
        object.travels && taken.is_none() && object.spawned.prefab == spawned.prefab
    };
    let came_from = present.iter().position(|&it| it == Some(actor));
    came_from.or_else(|| room.objects.iter().zip(present).position(is_free))
}

/// Moves an actor between two points, and its descendants by as much.
fn shift_family<G: 'static>(
    actors: &mut Actors<G>,
    root: Actor,
    (from, to): (Vec2, Vec2),
    frame: &Frame,
) {
    let mut waiting = frame.vec();
    waiting.push(root);
    while let Some(actor) = waiting.pop() {
        waiting.extend(actors.children(actor));
        if let Some(place) = actors.get_mut::<Place>(actor) {
            *place = Place::new(to + (place.at - from));
        }
    }
}

/// Spawns the objects with the indices in `wanted`. They may refer to each other, and to those `present`.
pub(super) fn spawn_objects<S: 'static>(
    actors: &mut Actors<Game<S>>,
    game: &mut Game<S>,
    room: &RoomData,
    (wanted, present): (&[usize], &[Option<Actor>]),
    frame: &Frame,
) {
    let mut actors = actors.lending(frame);
    let spawned = actors.spawn_group(wanted.len(), game, |number, ids, builder| {
        room.objects[wanted[number]].add_to(builder, |id| {
            let index = room.index_of(id)?;
            let new = wanted.binary_search(&index).ok();
            new.map(|number| ids[number]).or(present[index])
        });
    });
    if let Err(refused) = spawned {
        game.assets().complain(refused);
    }
}
