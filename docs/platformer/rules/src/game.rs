//! One tick, and going from room to room.

use std::sync::Arc;

use glam::{Vec2, vec2};
use kumiki_actor::{Actors, Limits, With};
use kumiki_frame::Frame;
use kumiki_pool::Pool;

use crate::components::{Body, Fallen, Fox, known};
use crate::data::Data;
use crate::movement::{Arrived, Step};
use crate::world::{Buttons, World};
use crate::{fox, movement, things};

pub struct Game {
    pub actors: Actors<World>,
    pub world: World,
    pub data: Data,
    frame: Frame,
}

impl Game {
    /// A game at its start, with all the memory that it will need.
    pub fn new(data: &Data) -> Self {
        let mut wiring = known().wiring;
        fox::wire(&mut wiring);
        movement::wire(&mut wiring);
        things::wire(&mut wiring);
        let spawns = data.rooms.values().flat_map(|(level, _)| &level.spawns);
        let limits = Limits::new(spawns.clone().count()).timers(64).trace(256);
        let mut actors = wiring.build(limits).expect("the wiring is sound");
        spawns.for_each(|spawn| actors.warm(&*spawn.bundle, 1));

        let world = World { sparks: Pool::fixed(96), ..World::default() };
        let (data, frame) = (data.clone(), Frame::with_capacity(1 << 16));
        let mut game = Self { actors, world, data, frame };
        game.enter(game.data.first.clone());
        game
    }

    pub(crate) fn tick(&mut self, buttons: Buttons) {
        let Self { actors, world, frame, .. } = self;
        let in_play = world.progress.next_room.is_none() && world.progress.won.is_none();
        let buttons = if in_play { buttons } else { Buttons::default() };
        world.move_sparks();
        frame.reset();
        actors.each_mut::<&mut Body>(|body| body.was = body.at);

        actors.advance();
        actors.sweep(Step(buttons), world);
        movement::slide(actors, world, buttons.down, frame);
        actors.sweep(Arrived, world);
        actors.deliver(world).expect("no messages go in a circle");

        let progress = &mut world.progress;
        let mut fading = progress.next_room.is_some();
        actors.each::<With<Fallen>>(|_| fading = true);
        progress.dark = (progress.dark + if fading { 0.03 } else { -0.06 }).clamp(0.0, 1.0);
        if let Some(room) = progress.next_room.take_if(|_| progress.dark == 1.0) {
            self.enter(room);
        }
    }

    /// Starts at a place in a room, as a designer wants to after saving it.
    pub fn go_to(&mut self, (room, at): &(Arc<str>, Vec2)) {
        self.enter(room.clone());
        self.actors.each_mut::<(&mut Body, With<Fox>)>(|(body, _)| body.at = *at);
    }

    /// The fox as it is now.
    pub fn fox(&self) -> (Fox, Body) {
        let mut found = Default::default();
        (self.actors).each::<(&Fox, &Body)>(|(fox, body)| found = (fox.clone(), body.clone()));
        found
    }

    fn enter(&mut self, room: Arc<str>) {
        let Self { actors, world, data, .. } = self;
        let Some((level, tiles)) = data.rooms.get(&room) else {
            return;
        };
        world.progress.room = room;
        world.tiles.clone_from(tiles);
        world.sparks.clear();
        actors.clear(world);
        let spawned = actors.spawn_group(level.spawns.len(), world, |index, ids, builder| {
            let spawn = level.add_to(index, ids, builder);
            if let Some(body) = builder.get_mut::<&mut Body>() {
                body.place(Vec2::from(spawn.center) + vec2(0.0, spawn.size[1] / 2.0));
            }
        });
        spawned.expect("there is room for every spawn");
    }
}
