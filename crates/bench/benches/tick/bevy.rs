//! The scene in bevy_ecs: systems in a schedule on one thread, observers for damage and death, and parry.
//!
//! Bullets are entities. As Bevy's users do when spawning is dear, it fires a spent bullet's entity again instead of
//! despawning it, which the other two games do not.

use bevy_ecs::component::{Mutable, StorageType};
use bevy_ecs::prelude::*;

use crate::field::Field;
use crate::scene::{
    ACTORS, Armor, BRUISE, BULLETS, Bullet, Checksum, Disc, Game, Health, Score, Seat, Velocity,
    recruit,
};

/// What `#[derive(Component)]` writes, kept here so that the scene names no contender.
macro_rules! components {
    ($($name:ty),*) => {$(
        impl Component for $name {
            const STORAGE_TYPE: StorageType = StorageType::Table;
            type Mutability = Mutable;
        }
    )*};
}
components!(Seat, Disc, Velocity, Health, Armor, Bullet);

#[derive(Resource)]
struct Space(Field<Entity>);

#[derive(Resource, Default)]
struct Scoreboard(Score);

#[derive(EntityEvent)]
struct Damage {
    entity: Entity,
    points: u32,
}

fn spawn(commands: &mut Commands, seat: Seat, tick: u32) {
    match recruit(seat, tick) {
        (common, Some(armor)) => commands.spawn((common, armor)),
        (common, None) => commands.spawn(common),
    };
}

fn advance(
    actors: Query<(Entity, &Seat, &mut Disc, &mut Velocity)>,
    mut space: ResMut<Space>,
    mut score: ResMut<Scoreboard>,
) {
    score.0.ticks += 1;
    let field = &mut space.0;
    actors
        .into_iter()
        .for_each(|(actor, seat, mut disc, mut velocity)| {
            disc.advance(&mut velocity);
            field.place(*seat, actor, *disc);
        });
    field.refit();
}

fn fly_bullets(
    bullets: Query<&mut Bullet>,
    space: Res<Space>,
    mut score: ResMut<Scoreboard>,
    mut commands: Commands,
) {
    let (field, score, mut fired) = (&space.0, &mut score.0, 0);
    bullets.into_iter().for_each(|mut bullet| {
        if let Some(entity) = field.first_hit(&bullet) {
            score.hits += 1;
            commands.trigger(Damage {
                entity,
                points: bullet.damage,
            });
        } else if bullet.advance() {
            return;
        }
        *bullet = Bullet::fire(fired, score.ticks);
        fired += 1;
    });
}

fn bruise(mut space: ResMut<Space>, mut score: ResMut<Scoreboard>, mut commands: Commands) {
    space.0.pairs(|pair| {
        score.0.contacts += 1;
        pair.into_iter().for_each(|entity| {
            commands.trigger(Damage {
                entity,
                points: BRUISE,
            })
        });
    });
}

/// One observer does the work of Kumiki's two handlers, since observers of one event run in no set order.
fn take_damage(
    damage: On<Damage>,
    mut targets: Query<(&mut Health, Option<&Armor>)>,
    mut commands: Commands,
) {
    if let Ok((mut health, armor)) = targets.get_mut(damage.entity)
        && health.lose(armor.map_or(damage.points, |armor| armor.soften(damage.points)))
    {
        commands.entity(damage.entity).despawn();
    }
}

fn respawn(
    death: On<Despawn<Seat>>,
    seats: Query<&Seat>,
    mut space: ResMut<Space>,
    mut score: ResMut<Scoreboard>,
    mut commands: Commands,
) {
    let seat = *seats.get(death.entity).expect("it has not gone yet");
    score.0.deaths += 1;
    space.0.vacate(seat);
    spawn(&mut commands, seat, score.0.ticks);
}

pub(crate) struct Bevy {
    world: World,
    schedule: Schedule,
}

impl Game for Bevy {
    const NAME: &str = "bevy";

    fn new() -> Self {
        let mut world = World::new();
        world.insert_resource(Space(Field::new(Entity::PLACEHOLDER)));
        world.init_resource::<Scoreboard>();
        world.add_observer(take_damage);
        world.add_observer(respawn);
        (0..ACTORS).for_each(|seat| spawn(&mut world.commands(), Seat(seat), 0));
        world.flush();
        world.spawn_batch((0..BULLETS).map(|nth| Bullet::fire(nth, 0)));

        let mut schedule = Schedule::default();
        schedule.add_systems((advance, fly_bullets, bruise).chain_ignore_deferred());
        Self { world, schedule }
    }

    fn tick(&mut self) {
        self.schedule.run(&mut self.world);
        self.world.clear_trackers();
    }

    fn checksum(&mut self) -> Checksum {
        let world = &mut self.world;
        let mut checksum = Checksum::new(world.resource::<Scoreboard>().0);
        world
            .query::<(&Seat, &Disc, &Velocity, &Health, Option<&Armor>)>()
            .iter(world)
            .for_each(|actor| checksum.add_actor(actor));
        world
            .query::<&Bullet>()
            .iter(world)
            .for_each(|bullet| checksum.add_bullet(bullet));
        checksum
    }
}
