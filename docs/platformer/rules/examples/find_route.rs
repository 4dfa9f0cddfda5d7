//! Finds buttons that reach the ending without a fall, by trying futures from snapshots. It steers
//! by the hidden polyline `route` in each room. After changing the rules or a room, run:
//!
//! `cargo run --release --example find_route > window/autoplay.txt`

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::path::Path;

use kumiki_level::{Map, Source};
use kumiki_replay::{GameError, Pass, Simulation};
use platformer_rules::components::{Body, Platform};
use platformer_rules::{Buttons, Data, Game, Vec2};

const LETTERS: [char; 7] = ['r', 'R', 's', 'S', 'l', 'L', 'd'];
const MOST_SNAPSHOTS: usize = 20_000;

fn press(game: &mut Game, letter: char) {
    let buttons = Buttons::from_letter(letter).expect("the letters are those of a script");
    (0..6).for_each(|_| game.step(&buttons, Pass::CatchUp));
}

/// Two moments that agree in this are not worth telling apart.
fn gist(game: &Game) -> Vec<i32> {
    let (fox, Body { at, velocity, .. }) = game.fox();
    let mut gist = vec![at.x / 8.0, at.y / 8.0, velocity.x, velocity.y / 2.0, fox.held.into()];
    game.actors.each::<(&Body, &Platform)>(|(it, _)| {
        // Waiting is worth while only for a platform that moves, and only on the floor.
        let step = if it.at != it.was && velocity.y == 0.0 { 0.5 } else { 16.0 };
        if it.at.distance(at) < 200.0 {
            gist.extend((it.at / step).to_array());
        }
    });
    gist.into_iter().map(|it| it.round() as i32).collect()
}

/// Takes the fox past `goal` and back on to its feet, or else out of the room, and gives the letters.
fn reach(game: &mut Game, goal: Vec2, next: Option<Vec2>) -> Result<String, GameError> {
    // The cost, whether the goal has been passed, the letters, and the snapshot before the last letter.
    let mut open = BinaryHeap::from_iter(LETTERS.map(|it| Reverse((0, false, it.to_string(), 0))));
    let (mut snapshots, mut seen) = (vec![Default::default()], HashSet::new());
    game.snapshot(&mut snapshots[0])?;
    while let Some(Reverse((_, passed, letters, before))) = open.pop() {
        game.restore(&snapshots[before])?;
        letters.chars().next_back().inspect(|&letter| press(game, letter));
        let (progress, body) = (&game.world.progress, game.fox().1);
        let passed = passed || (next.is_some() && body.center().distance(goal) < 9.0);
        if progress.falls > 0 || !seen.insert((passed, gist(game))) {
            continue;
        } else if progress.next_room.is_some() || progress.won.is_some() || (passed && body.on_floor) {
            return Ok(letters);
        } else if snapshots.len() > MOST_SNAPSHOTS {
            break;
        }
        let (aim, penalty) = next.filter(|_| passed).map_or((goal, 1000), |next| (next, 0));
        let jumps = letters.matches(char::is_uppercase).count();
        let cost = 2 * letters.len() + jumps + body.center().distance(aim) as usize + penalty;
        open.extend(LETTERS.map(|it| Reverse((cost, passed, format!("{letters}{it}"), snapshots.len()))));
        let mut snapshot = Default::default();
        game.snapshot(&mut snapshot)?;
        snapshots.push(snapshot);
    }
    Err(format!("no way to {goal} in {}", game.world.progress.room).into())
}

fn main() -> Result<(), GameError> {
    let (source, assets) =
        (Source::disk(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets"));
    let mut game = Game::new(&Data::load(&source, &assets, "woods.tmx").into_result()?);
    while game.world.progress.won.is_none() {
        let map = Map::load(&source, assets.join(&*game.world.progress.room)).into_result()?;
        let route = map.objects.into_iter().find(|it| it.name == "route").and_then(|it| it.path);
        let route = route.ok_or("the room has no route")?;
        for (index, &goal) in route.points().iter().enumerate() {
            let next = route.points().get(index + 1).map(|&next| next.into());
            println!("{}", reach(&mut game, goal.into(), next)?);
        }
        while game.world.progress.next_room.is_some() {
            press(&mut game, 's');
            print!("s");
        }
    }
    Ok(())
}
