//! The crate through its public API.

mod allocation;
mod by_name;
mod changes;
mod delivery;
mod explanation;
mod family;
mod groups;
mod growth;
mod hecs_assumptions;
mod hooks;
mod immediate;
mod lending;
mod model;
mod order;
mod others;
mod overflow;
mod refusals;
mod reserving;
mod saves;
mod snapshots;
mod ties;
mod timers;
mod world;

use kumiki_actor::hecs::DynamicBundle;
use kumiki_actor::{Actor, Actors, Context, Limits, Wiring};
use serde::{Deserialize, Serialize};

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

/// The mediator of most tests, in which handlers note what they see.
type Log = Vec<String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Health(u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Shield(u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Damage(u32);

/// A message that [`hear`] writes down.
#[derive(Clone)]
struct Say(&'static str);

fn hear(say: &mut Say, (): (), _: &mut Context, log: &mut Log) {
    log.push(say.0.into());
}

fn take_damage(hit: &mut Damage, health: &mut Health, cx: &mut Context, _: &mut Log) {
    health.0 = health.0.saturating_sub(hit.0);
    if health.0 == 0 {
        cx.despawn(cx.me());
    }
}

/// Actors that [`hear`], with their mediator.
struct Scene {
    actors: Actors<Log>,
    log: Log,
}

impl Scene {
    fn new(register: impl FnOnce(&mut Wiring<Log>)) -> Self {
        Self::with(Limits::default(), register)
    }

    fn with(limits: Limits, register: impl FnOnce(&mut Wiring<Log>)) -> Self {
        let mut wiring = Wiring::new();
        wiring.on(hear);
        register(&mut wiring);
        Self {
            actors: wiring.build(limits).unwrap(),
            log: Log::new(),
        }
    }

    fn spawn(&mut self, components: impl DynamicBundle) -> Actor {
        self.actors.spawn(components, &mut self.log).unwrap()
    }

    fn despawn(&mut self, actor: Actor) {
        assert!(self.actors.despawn(actor, &mut self.log));
    }

    /// Delivers, and gives what has been noted since the last time.
    fn deliver(&mut self) -> Log {
        self.actors.deliver(&mut self.log).unwrap();
        std::mem::take(&mut self.log)
    }

    fn tick(&mut self) -> Log {
        self.actors.advance();
        self.deliver()
    }

    fn health(&self, actor: Actor) -> u32 {
        self.actors.get::<Health>(actor).unwrap().0
    }
}

const NOTHING: [&str; 0] = [];
