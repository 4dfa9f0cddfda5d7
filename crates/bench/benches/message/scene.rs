//! The actors and messages that every contender gets.

use bevy_ecs::component::Component as BevyComponent;
use evenio::component::Component as EvenioComponent;
use kumiki_bench::Dice;

pub(crate) const ACTORS: usize = 10_000;

/// Every actor has one.
#[derive(Default, BevyComponent, EvenioComponent)]
pub(crate) struct Health(pub(crate) u32);

/// Half the actors have one.
#[derive(Default, BevyComponent, EvenioComponent)]
pub(crate) struct Armor(pub(crate) u32);

/// Every actor has one, which only the sweep touches.
#[derive(Default, BevyComponent, EvenioComponent)]
pub(crate) struct Position(pub(crate) [f32; 2]);

/// Components that no handler wants, to spread the actors over archetypes.
#[derive(Default, BevyComponent, EvenioComponent)]
pub(crate) struct Extra<const N: u8> {
    _data: u32,
}

// Bevy runs observers in no fixed order, so neither handler depends on the other. Each message type
// has an effect of its own, so that a mix-up would show.
impl Health {
    pub(crate) fn take(&mut self, kind: u8, points: u32) {
        self.0 = self.0.wrapping_sub(points << kind);
    }
}

impl Armor {
    pub(crate) fn wear(&mut self, kind: u8, points: u32) {
        self.0 = self.0.wrapping_add(points + u32::from(kind));
    }
}

/// Which of the optional components an actor has, one a bit.
#[derive(Clone, Copy)]
pub(crate) struct Shape(pub(crate) usize);

/// Evaluates `$add` with `$component` bound to each component of a [`Shape`] in turn.
macro_rules! for_each_component {
    ($shape:expr, |$component:ident| $add:expr) => {{
        use $crate::scene::{Armor, Extra, Health, Position};
        let bit = |n: u8| $shape.0 >> n & 1 == 1;
        for_each_component!(@each $component, $add, true => Health, true => Position,
            bit(0) => Armor, bit(1) => Extra<1>, bit(2) => Extra<2>, bit(3) => Extra<3>,
            bit(4) => Extra<4>, bit(5) => Extra<5>);
    }};
    (@each $component:ident, $add:expr, $($present:expr => $type:ty),*) => {$(
        if $present {
            let $component = <$type>::default();
            $add;
        }
    )*};
}

pub(crate) use for_each_component;

#[derive(Clone, Copy)]
pub(crate) struct Letter<Id> {
    pub(crate) target: Id,
    pub(crate) kind: u8,
    pub(crate) points: u32,
}

/// An actor's health, and its armour if it has any.
pub(crate) type Reading = (u32, Option<u32>);

/// A way to get three types of message to [`Health::take`] and [`Armor::wear`], as two handlers.
pub(crate) trait Contender {
    const NAME: &str;
    type Id: Copy;

    fn new() -> Self;
    fn spawn(&mut self, shape: Shape) -> Self::Id;
    fn send<const KIND: u8>(&mut self, target: Self::Id, points: u32);
    /// Ends a round. Those that handle a message as it is sent have nothing left to do.
    fn deliver(&mut self) {}
    fn read(&self, id: Self::Id) -> Reading;
}

/// One message for each actor, in shuffled order.
pub(crate) struct Workload {
    archetypes: usize,
    letters: Vec<Letter<usize>>,
    /// How many are sent before each delivery.
    pub(crate) round: usize,
}

impl Workload {
    pub(crate) fn new(archetypes: usize, kinds: usize, round: usize) -> Self {
        let mut dice = Dice::new(4);
        let letters = dice.shuffled(ACTORS).into_iter().map(|target| Letter {
            target,
            kind: dice.below(kinds) as u8,
            points: 1 + dice.below(100) as u32,
        });
        Self {
            archetypes,
            letters: letters.collect(),
            round,
        }
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = Shape> {
        (0..ACTORS).map(|actor| Shape(actor % self.archetypes))
    }

    pub(crate) fn addressed<Id: Copy>(&self, ids: &[Id]) -> Vec<Letter<Id>> {
        let addressed = self.letters.iter().map(|letter| Letter {
            target: ids[letter.target],
            kind: letter.kind,
            points: letter.points,
        });
        addressed.collect()
    }

    pub(crate) fn expected(&self) -> Vec<Reading> {
        let mut actors: Vec<_> = self
            .shapes()
            .map(|shape| (Health(0), (shape.0 & 1 == 1).then_some(Armor(0))))
            .collect();
        for letter in &self.letters {
            let (health, armor) = &mut actors[letter.target];
            health.take(letter.kind, letter.points);
            if let Some(armor) = armor {
                armor.wear(letter.kind, letter.points);
            }
        }
        let readings = actors.into_iter();
        readings
            .map(|(health, armor)| (health.0, armor.map(|armor| armor.0)))
            .collect()
    }
}
