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

const MOST_TRIES: usize = 30_000;

fn press(game: &mut Game, letter: char) {
    let buttons = Buttons::from_letter(letter).expect("the letters are those of a script");
    (0..6).for_each(|_| game.step(&buttons, Pass::CatchUp));
}

/// Two moments that agree in this are not worth telling apart.
fn gist(game: &Game) -> Vec<i32> {
    let (fox, body) = game.fox();
    let rough = [body.at.x / 5.0, body.at.y / 6.0, body.velocity.y / 2.0, f32::from(fox.held)];
    let mut gist = rough.map(|it| it.floor() as i32).to_vec();
    game.actors.each::<(&Body, &Platform)>(|(it, _)| {
        if it.at.distance(body.at) < 150.0 {
            gist.extend((it.at / 8.0).as_ivec2().to_array());
        }
    });
    gist
}

/// Takes the game to where the fox stands at `goal`, or has left or won, and gives the letters.
fn reach(game: &mut Game, goal: Vec2, is_last: bool) -> Result<String, GameError> {
    let (mut start, mut here) = Default::default();
    game.snapshot(&mut start)?;
    let (mut open, mut seen) = (BinaryHeap::from([Reverse((0, String::new()))]), HashSet::new());
    for _ in 0..MOST_TRIES {
        let Some(Reverse((_, letters))) = open.pop() else { break };
        game.restore(&start)?;
        letters.chars().for_each(|letter| press(game, letter));
        game.snapshot(&mut here)?;
        for letter in "rRslLSd".chars() {
            game.restore(&here)?;
            press(game, letter);
            let (progress, body, letters) =
                (&game.world.progress, game.fox().1, format!("{letters}{letter}"));
            let distance = body.center().distance(goal);
            let is_out = progress.next_room.is_some() || progress.won.is_some();
            if progress.falls > 0 {
                continue;
            } else if is_out || (!is_last && distance < 9.0 && body.on_floor) {
                return Ok(letters);
            } else if seen.insert(gist(game)) {
                open.push(Reverse((4 * letters.len() + distance as usize, letters)));
            }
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
            println!("{}", reach(&mut game, goal.into(), index + 1 == route.points().len())?);
        }
        while game.world.progress.next_room.is_some() {
            press(&mut game, 's');
            print!("s");
        }
    }
    Ok(())
}
