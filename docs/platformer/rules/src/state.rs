//! All that saving, rewinding and the inspector need to know about the game.

use kumiki_actor::{Actor, Actors, Save, Snapshot};
use kumiki_inspect::Inspect;
use kumiki_replay::{GameError, Origin, Pass, Saveable, Simulation};
use kumiki_services::Space;
use kumiki_tiles::Edits;

use crate::components::{Body, known};
use crate::draw::camera;
use crate::game::Game;
use crate::world::{Buttons, Progress, World};

impl Simulation for Game {
    type Input = Buttons;
    type Snapshot = (Snapshot, World);

    fn step(&mut self, buttons: &Buttons, pass: Pass) {
        let waiting = self.world.sounds;
        self.tick(*buttons);
        if pass == Pass::CatchUp {
            self.world.sounds = waiting;
        }
    }

    fn ticks(&self) -> u64 {
        self.actors.tick()
    }

    fn snapshot(&self, (actors, world): &mut Self::Snapshot) -> Result<(), GameError> {
        world.copy_from(&self.world);
        Ok(self.actors.snapshot(actors)?)
    }

    fn restore(&mut self, (actors, world): &Self::Snapshot) -> Result<(), GameError> {
        self.world.copy_from(world);
        Ok(self.actors.restore(actors)?)
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.actors.state_hash(&(&self.world.progress, self.world.tiles.edits()))?)
    }

    fn difference(expected: &Self::Snapshot, found: &Self::Snapshot) -> Option<String> {
        expected.0.difference(&found.0)
    }

    fn snapshot_bytes((actors, _): &Self::Snapshot) -> usize {
        actors.bytes() + World::BYTES
    }
}

impl Saveable for Game {
    type Save = (Save, Progress, Edits);

    fn origin(&self) -> Origin {
        Origin::new("foxfire", 1).data("rooms", self.data.fingerprint, Some(&self.data.first))
    }

    fn save(&self) -> Result<Self::Save, GameError> {
        Ok((self.actors.save()?, self.world.progress.clone(), self.world.tiles.edits().clone()))
    }

    fn load(&mut self, (actors, progress, edits): Self::Save) -> Result<(), GameError> {
        let room = self.data.rooms.get(&progress.room);
        let (_, tiles) = room.ok_or_else(|| format!("there is no room {}", progress.room))?;
        self.world.tiles.clone_from(tiles);
        self.world.tiles.set_edits(&edits)?;
        self.world.sparks.clear();
        self.actors.load(&actors)?;

        let catalog = known().catalog;
        let mut checks = vec![catalog.check_numbers("progress", &progress)];
        self.world.progress = progress;
        for actor in self.actors.world() {
            self.actors.components(actor.entity(), |value| {
                checks.push(catalog.check_numbers(value.name, &value));
            })?;
        }
        Ok(checks.into_iter().collect::<Result<(), _>>()?)
    }
}

impl Inspect for Game {
    type Mediator = World;

    fn actors(&self) -> &Actors<World> {
        &self.actors
    }

    fn actors_mut(&mut self) -> &mut Actors<World> {
        &mut self.actors
    }

    fn place(&self, actor: Actor) -> Option<[f32; 2]> {
        Some(self.actors.get::<Body>(actor)?.center().into())
    }

    fn space(&self) -> Space {
        Space::World(camera(self, 1.0))
    }
}
