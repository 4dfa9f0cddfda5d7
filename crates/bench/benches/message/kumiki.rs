//! kumiki-actor, through its public API.

use kumiki_actor::hecs::EntityBuilder;
use kumiki_actor::{Actor, Actors, Context, Limits, Wiring};

use crate::scene::{ACTORS, Armor, Contender, Health, Reading, Shape, for_each_component};

/// The mediator.
pub(crate) struct Game;

struct Hit<const KIND: u8>(u32);

fn take<const KIND: u8>(hit: &mut Hit<KIND>, health: &mut Health, _: &mut Context, _: &mut Game) {
    health.take(KIND, hit.0);
}

fn wear<const KIND: u8>(hit: &mut Hit<KIND>, armor: &mut Armor, _: &mut Context, _: &mut Game) {
    armor.wear(KIND, hit.0);
}

pub(crate) fn build(wiring: Wiring<Game>) -> Actors<Game> {
    let actors = wiring.build(Limits::new(ACTORS));
    actors.expect("the wiring is sound")
}

pub(crate) fn builder(shape: Shape) -> EntityBuilder {
    let mut builder = EntityBuilder::new();
    for_each_component!(shape, |component| builder.add(component));
    builder
}

pub(crate) struct Kumiki(Actors<Game>);

impl Contender for Kumiki {
    const NAME: &str = "kumiki";
    type Id = Actor;

    fn new() -> Self {
        fn register<const KIND: u8>(wiring: &mut Wiring<Game>) {
            wiring.on_in_order((take::<KIND>, wear::<KIND>));
        }

        let mut wiring = Wiring::new();
        register::<0>(&mut wiring);
        register::<1>(&mut wiring);
        register::<2>(&mut wiring);
        Self(build(wiring))
    }

    fn spawn(&mut self, shape: Shape) -> Actor {
        let actor = self.0.spawn(builder(shape).build(), &mut Game);
        actor.expect("there is room")
    }

    fn send<const KIND: u8>(&mut self, target: Actor, points: u32) {
        self.0.send(target, Hit::<KIND>(points));
    }

    fn deliver(&mut self) {
        self.0.deliver(&mut Game).expect("the budget is enough");
    }

    fn read(&self, id: Actor) -> Reading {
        let health = self.0.get::<Health>(id).expect("every actor has health");
        (health.0, self.0.get::<Armor>(id).map(|armor| armor.0))
    }
}
