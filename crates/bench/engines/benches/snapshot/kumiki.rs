use kumiki_actor::{Actor, Actors, Limits, Snapshot, Wiring};

use crate::scene::*;

pub struct Kumiki {
    actors: Actors<()>,
    ring: [Snapshot; RING],
    latest: usize,
}

impl Kumiki {
    fn spawn(&mut self, serial: u32) {
        spawn!(serial, |bundle| self
            .actors
            .spawn(bundle, &mut ())
            .expect("there is room"));
    }
}

impl Contender for Kumiki {
    const NAME: &str = "kumiki";

    fn new(count: u32) -> Self {
        let mut wiring = Wiring::new();
        wiring.register_clone::<Serial>("serial");
        wiring.register_clone::<Position>("position");
        wiring.register_clone::<Velocity>("velocity");
        wiring.register_clone::<Health>("health");
        wiring.register_clone::<Shield>("shield");
        wiring.register_clone::<Cooldown>("cooldown");
        wiring.register_clone::<Team>("team");
        wiring.register_clone::<Target>("target");
        let actors = wiring
            .build(Limits::new(count as usize))
            .expect("the wiring is sound");
        let mut new = Self {
            actors,
            ring: Default::default(),
            latest: 0,
        };
        (0..count).for_each(|serial| new.spawn(serial));
        new
    }

    fn move_all(&mut self) {
        self.actors
            .each_mut::<(&mut Position, &Velocity)>(|(at, velocity)| at.advance(velocity));
    }

    fn replace_some(&mut self, first: u32) {
        let mut doomed = Vec::new();
        self.actors.each::<(Actor, &Serial)>(|(actor, serial)| {
            doomed.extend(serial.is_doomed().then_some((actor, serial.0)));
        });
        for (actor, serial) in doomed {
            self.actors.despawn(actor, &mut ());
            self.spawn(first + serial);
        }
    }

    fn save(&mut self) {
        self.latest = (self.latest + 1) % RING;
        self.actors
            .snapshot(&mut self.ring[self.latest])
            .expect("all is registered");
    }

    fn load(&mut self) {
        self.actors
            .restore(&self.ring[self.latest])
            .expect("it is ours");
    }

    fn sum(&mut self) -> u64 {
        self.actors
            .query_mut::<Whole>()
            .into_iter()
            .map(digest)
            .sum()
    }
}
