//! As bevy_ggrs's own benchmark does it: the snapshot schedules alone, with no session and no checksum.

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{ConfirmedFrameCount, LoadWorld, RollbackFrameCount, SaveWorld, SnapshotPlugin};

use crate::scene::*;

pub struct BevyGgrs {
    app: App,
    frame: i32,
}

impl BevyGgrs {
    fn spawn(&mut self, serial: u32) {
        spawn!(serial, |bundle| self
            .app
            .world_mut()
            .spawn((bundle, Rollback)));
    }
}

impl Contender for BevyGgrs {
    const NAME: &str = "bevy_ggrs";

    fn new(count: u32) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, SnapshotPlugin))
            .rollback_component_with_copy::<Serial>()
            .rollback_component_with_copy::<Position>()
            .rollback_component_with_copy::<Velocity>()
            .rollback_component_with_copy::<Health>()
            .rollback_component_with_copy::<Shield>()
            .rollback_component_with_copy::<Cooldown>()
            .rollback_component_with_copy::<Team>()
            .rollback_component_with_copy::<Target>()
            .update();
        let mut new = Self { app, frame: 0 };
        (0..count).for_each(|serial| new.spawn(serial));
        new.app.world_mut().flush();
        new
    }

    fn move_all(&mut self) {
        let world = self.app.world_mut();
        for (mut at, velocity) in world.query::<(&mut Position, &Velocity)>().iter_mut(world) {
            at.advance(velocity);
        }
    }

    fn replace_some(&mut self, first: u32) {
        let world = self.app.world_mut();
        let mut all = world.query::<(Entity, &Serial)>();
        let doomed = all.iter(world).filter(|(_, serial)| serial.is_doomed());
        for (entity, serial) in Vec::from_iter(doomed.map(|(entity, serial)| (entity, serial.0))) {
            self.app.world_mut().despawn(entity);
            self.spawn(first + serial);
        }
        self.app.world_mut().flush();
    }

    fn save(&mut self) {
        self.frame += 1;
        self.app.insert_resource(RollbackFrameCount(self.frame));
        self.app
            .insert_resource(ConfirmedFrameCount(self.frame + 1 - RING as i32));
        self.app.world_mut().run_schedule(SaveWorld);
    }

    fn load(&mut self) {
        self.app.world_mut().run_schedule(LoadWorld);
    }

    fn sum(&mut self) -> u64 {
        let world = self.app.world_mut();
        world.query::<Whole>().iter(world).map(digest).sum()
    }
}
