//! Finds buttons that reach the ending without a fall, by trying futures from snapshots. It steers
//! by the hidden polyline `route` in each room. After changing the rules or a room, run:
//!
//! `cargo run --release --example find_route > window/autoplay.txt`

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::path::Path;

use kumiki_level::{Map, Source};
use kumiki_replay::{GameError, Pass, Simulation};
use platformer_rules::components::{Body, Platform, Pushable};
use platformer_rules::{Buttons, Data, Game, Vec2};

const LETTERS: [char; 7] = ['r', 'R', 's', 'S', 'l', 'L', 'd'];
const MOST_SNAPSHOTS: usize = 40_000;

fn press(game: &mut Game, letter: char) {
    let buttons = Buttons::from_letter(letter).expect("the letters are those of a script");
    (0..6).for_each(|_| game.step(&buttons, Pass::CatchUp));
}

/// Two moments that agree in this are not worth telling apart.
fn gist(game: &Game) -> Vec<i32> {
    let (fox, Body { at, velocity, at_wall, .. }) = game.fox();
    let mut gist = vec![at.x / 8.0, at.y / 8.0, velocity.x, velocity.y / 2.0, fox.held.into()];
    game.actors.each::<(&Body, &Platform)>(|(it, _)| {
        // Small steps count only while the fox waits for a platform, or pushes it.
        let step = if it.at != it.was && (velocity == Vec2::ZERO || at_wall) { 0.5 } else { 16.0 };
        if it.at.distance(at) < 300.0 {
            gist.extend((it.at / step).to_array());
        }
    });
    gist.into_iter().map(|it| it.round() as i32).collect()
}

/// Roughly how many pixels are left. A crate on the way is to be pushed along, not jumped over.
fn distance(game: &Game, from: Vec2, goal: Vec2) -> usize {
    let fox = game.fox().1.center();
    let mut distance = fox.distance(goal);
    game.actors.each::<(&Body, &Pushable)>(|(it, _)| {
        let to_push = goal.x - it.at.x;
        if (from.x..goal.x).contains(&it.home.x) {
            let jumped_over = to_push > 80.0 && fox.x > it.at.x - 8.0;
            distance += 4.0 * to_push.abs() + if jumped_over { 500.0 } else { 0.0 };
        }
    });
    distance as usize
}

/// Takes the fox past `goal` and back on to its feet, or else out of the room, and gives the letters.
fn reach(game: &mut Game, goal: Vec2, next: Option<Vec2>) -> Result<String, GameError> {
    // The cost, the snapshot before the last letter, whether the goal has been passed, and the letters so far.
    let mut open = BinaryHeap::from([Reverse((0, 0, false, String::new()))]);
    let (mut snapshots, mut seen) = (vec![Default::default()], HashSet::new());
    game.snapshot(&mut snapshots[0])?;
    let from = game.fox().1.at;
    while let Some(Reverse((_, before, passed, letters))) = open.pop()
        && snapshots.len() < MOST_SNAPSHOTS
    {
        game.restore(&snapshots[before])?;
        letters.chars().next_back().inspect(|&letter| press(game, letter));
        let here = snapshots.len();
        snapshots.push(Default::default());
        game.snapshot(&mut snapshots[here])?;
        for letter in LETTERS {
            game.restore(&snapshots[here])?;
            press(game, letter);
            let (progress, body) = (&game.world.progress, game.fox().1);
            let passed = passed || (next.is_some() && body.center().distance(goal) < 9.0);
            let letters = format!("{letters}{letter}");
            if progress.falls > 0 || !seen.insert((passed, gist(game))) {
                continue;
            }
            if progress.next_room.is_some() || progress.won.is_some() || (passed && body.on_floor) {
                return Ok(letters);
            }
            let left = match next.filter(|_| passed) {
                Some(next) => distance(game, from, next),
                None => 1000 + distance(game, from, goal),
            };
            // Waiting is nearly free, or else every way to fidget would be tried first.
            let [waits, jumps] =
                ["s", "RSL"].map(|of| letters.matches(|it| of.contains(it)).count());
            let cost = left + 2 * (letters.len() - waits) + waits / 8 + jumps;
            open.push(Reverse((cost, here, passed, letters)));
        }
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
