//! The specification changes: some rocks must now follow a path, as fighters do.
//!
//! The rock is given the fighters' component while the game runs. Neither module changes.

use kumiki_actor::{Actor, Actors, Limits, Wiring, WiringError};

struct Position([f32; 2]);

/// Swept once a tick.
struct Move;

mod fighter {
    use kumiki_actor::hecs::Bundle;
    use kumiki_actor::{Context, Wiring};

    use crate::{Move, Position};

    /// Moves the actor on by one point a tick.
    pub(crate) struct FollowPath(std::slice::Iter<'static, [f32; 2]>);

    impl FollowPath {
        pub(crate) fn new(points: &'static [[f32; 2]]) -> Self {
            Self(points.iter())
        }
    }

    pub(crate) fn new(path: FollowPath) -> impl Bundle {
        (Position([0.0, 0.0]), path)
    }

    pub(crate) fn register(wiring: &mut Wiring<()>) {
        wiring.on(follow);
    }

    fn follow(
        _: &mut Move,
        (path, position): (&mut FollowPath, &mut Position),
        _: &mut Context,
        _: &mut (),
    ) {
        if let Some(&point) = path.0.next() {
            position.0 = point;
        }
    }
}

mod rock {
    use kumiki_actor::hecs::Bundle;

    use crate::Position;

    pub(crate) fn new(at: [f32; 2]) -> impl Bundle {
        (Position(at),)
    }
}

use fighter::FollowPath;

const DIVE: &[[f32; 2]] = &[[1.0, 1.0], [2.0, 3.0], [3.0, 6.0], [4.0, 10.0], [5.0, 15.0]];

fn position(actors: &Actors<()>, actor: Actor) -> [f32; 2] {
    actors.get::<Position>(actor).expect("nobody dies").0
}

/// Where the fighter and the rock are after each of five ticks.
fn play() -> Result<Vec<[[f32; 2]; 2]>, WiringError> {
    let mut wiring = Wiring::new();
    fighter::register(&mut wiring);
    let mut actors = wiring.build(Limits::default())?;
    let fighter = actors.spawn(fighter::new(FollowPath::new(DIVE)), &mut ());
    let rock = actors.spawn(rock::new([9.0, 9.0]), &mut ());
    let (fighter, rock) = fighter.zip(rock).expect("there is room");

    let ticks = (1..=5).map(|tick| {
        match tick {
            2 => _ = actors.insert(rock, FollowPath::new(DIVE), &mut ()),
            4 => _ = actors.remove::<FollowPath>(rock, &mut ()),
            _ => {}
        }
        actors.sweep(Move, &mut ());
        [fighter, rock].map(|actor| position(&actors, actor))
    });
    Ok(ticks.collect())
}

fn main() -> Result<(), WiringError> {
    println!("The rock gains the path on tick 2 and loses it on tick 4.");
    for (tick, [fighter, rock]) in (1..).zip(play()?) {
        println!("tick {tick}: fighter at {fighter:?}, rock at {rock:?}");
    }
    Ok(())
}

#[test]
fn a_rock_follows_the_path_only_while_it_has_the_fighters_component() {
    let (fighter, rock): (Vec<_>, Vec<_>) =
        play().unwrap().into_iter().map(|[a, b]| (a, b)).unzip();
    assert_eq!(fighter, DIVE);
    assert_eq!(rock, [[9.0, 9.0], DIVE[0], DIVE[1], DIVE[1], DIVE[1]]);
}
