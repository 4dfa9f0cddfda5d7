//! The actors that every contender is given.

pub const ACTORS: u32 = 5000;
pub const RING: usize = 8;

pub trait Contender {
    const NAME: &str;

    fn new(actors: u32) -> Self;
    fn move_all(&mut self);
    /// Despawns the actors whose serial [is doomed](Serial::is_doomed), and spawns as many, with `first` added to it.
    fn replace_some(&mut self, first: u32);
    /// Takes a snapshot in the place of the ring's oldest.
    fn save(&mut self);
    /// Goes back to the latest snapshot.
    fn load(&mut self);
    /// The sum of [`digest`] over all actors.
    fn sum(&mut self) -> u64;
}

macro_rules! components {
    ($($name:ident($field:ty)),*) => {$(
        #[derive(Clone, Copy)]
        #[cfg_attr(feature = "bevy_ggrs", derive(bevy::prelude::Component))]
        pub struct $name(pub $field);
    )*};
}

components!(
    Serial(u32),
    Position([f32; 2]),
    Velocity([f32; 2]),
    Health(u32)
);
components!(Shield(u32), Cooldown(u32), Team(u32), Target(u32));

impl Serial {
    /// One in twenty, spread over all the archetypes.
    pub fn is_doomed(self) -> bool {
        (self.0 / 8).is_multiple_of(20)
    }
}

impl Position {
    pub fn advance(&mut self, velocity: &Velocity) {
        self.0 = [self.0[0] + velocity.0[0], self.0[1] + velocity.0[1]];
    }
}

/// Calls `$spawn` with the actor's components: four to six, in eight archetypes.
macro_rules! spawn {
    ($serial:expr, |$bundle:ident| $spawn:expr) => {{
        let n: u32 = $serial;
        macro_rules! with {
            ($extra:expr, $more:expr) => {{
                let (a, b, c, d) = common(n);
                let $bundle = (a, b, c, d, $extra, $more);
                $spawn;
            }};
            ($extra:expr) => {{
                let (a, b, c, d) = common(n);
                let $bundle = (a, b, c, d, $extra);
                $spawn;
            }};
        }
        match n % 8 {
            0 => {
                let $bundle = common(n);
                $spawn;
            }
            1 => with!(Shield(n)),
            2 => with!(Cooldown(n)),
            3 => with!(Team(n)),
            4 => with!(Target(n)),
            5 => with!(Shield(n), Cooldown(n)),
            6 => with!(Cooldown(n), Team(n)),
            _ => with!(Team(n), Target(n)),
        }
    }};
}
pub(crate) use spawn;

pub fn common(n: u32) -> (Serial, Position, Velocity, Health) {
    let velocity = Velocity([1.0, (n % 5) as f32 - 2.0]);
    (
        Serial(n),
        Position([n as f32, 0.0]),
        velocity,
        Health(n % 9),
    )
}

pub type Whole<'a> = (
    (&'a Serial, &'a Position, &'a Health),
    (
        Option<&'a Shield>,
        Option<&'a Cooldown>,
        Option<&'a Team>,
        Option<&'a Target>,
    ),
);

pub fn digest(((serial, at, health), (shield, cooldown, team, target)): Whole) -> u64 {
    let extras = [
        shield.map(|it| it.0),
        cooldown.map(|it| it.0),
        team.map(|it| it.0),
        target.map(|it| it.0),
    ];
    let parts = [serial.0, at.0[0].to_bits(), at.0[1].to_bits(), health.0];
    let parts = parts.into_iter().chain(extras.map(|it| it.unwrap_or(0)));
    u64::from(parts.fold(0_u32, |sum, part| sum.wrapping_mul(31) ^ part))
}
