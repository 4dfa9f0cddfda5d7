//! Finds buttons that reach the ending without a fall, by trying futures from snapshots. It steers
//! by the hidden polyline `route` in each room. After changing the rules or a room, run:
//!
//! `cargo run --release --example find_route > rules/autoplay.txt`

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use kumiki_app::Loader;
use kumiki_app::level::{Map, Source};
use kumiki_app::prelude::*;
use kumiki_app::replay::{GameError, Pass, Simulation};
use kumiki_collide::Grid;
use platformer_rules::fox::Fox;
use platformer_rules::movement::Pushable;
use platformer_rules::{Progress, autoplay, foxfire};

type Game = World<Progress>;

const LETTERS: [char; 7] = ['r', 'R', 's', 'S', 'l', 'L', 'd'];
const MOST_SNAPSHOTS: usize = 40_000;

fn press(game: &mut Game, letter: char) {
    let inputs = game.inputs(|bot| autoplay::press(letter as u8, bot));
    (0..autoplay::TICKS_A_LETTER).for_each(|_| game.step(&inputs, Pass::CatchUp));
}

fn fox(game: &Game) -> (Place, Body) {
    let mut found = Default::default();
    game.actors
        .each::<(&Fox, &Place, &Body)>(|(_, place, body)| found = (*place, body.clone()));
    found
}

/// Two moments that agree in this are not worth telling apart.
fn gist(game: &Game) -> Vec<i32> {
    let (
        Place { at, .. },
        Body {
            velocity, at_wall, ..
        },
    ) = fox(game);
    let held = game.game.player(0).held("jump");
    let mut gist = vec![
        at.x / 8.0,
        at.y / 8.0,
        velocity.x / 60.0,
        velocity.y / 120.0,
        held.into(),
    ];
    game.actors.each::<(&Place, &Body)>(|(it, body)| {
        // Small steps count only while the fox waits for a platform, or pushes it.
        let step = if it.at != it.was && (velocity == Vec2::ZERO || at_wall) {
            0.5
        } else {
            16.0
        };
        if body.solid != Solidity::No && it.at.distance(at) < 300.0 {
            gist.extend((it.at / step).to_array());
        }
    });
    gist.into_iter().map(|it| it.round() as i32).collect()
}

/// Roughly how many pixels are left. A crate on the way is to be pushed along, not jumped over.
fn distance(game: &Game, from: Vec2, goal: Vec2) -> usize {
    let (place, body) = fox(game);
    let fox = body.center(&place);
    let mut distance = fox.distance(goal);
    game.actors.each::<(&Place, &Pushable)>(|(it, _)| {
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
    let from = fox(game).0.at;
    while let Some(Reverse((_, before, passed, letters))) = open.pop()
        && snapshots.len() < MOST_SNAPSHOTS
    {
        game.restore(&snapshots[before])?;
        letters
            .chars()
            .next_back()
            .inspect(|&letter| press(game, letter));
        let here = snapshots.len();
        snapshots.push(Default::default());
        game.snapshot(&mut snapshots[here])?;
        for letter in LETTERS {
            game.restore(&snapshots[here])?;
            press(game, letter);
            let (progress, (place, body)) = (&game.game.state, fox(game));
            let passed = passed || (next.is_some() && body.center(&place).distance(goal) < 9.0);
            let letters = format!("{letters}{letter}");
            if progress.falls > 0 || !seen.insert((passed, gist(game))) {
                continue;
            }
            if game.game.is_leaving() || progress.won.is_some() || (passed && body.on_floor) {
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
    Err(format!("no way to {goal} in {}", game.game.room()).into())
}

fn main() -> Result<(), GameError> {
    let source = Source::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets"));
    let mut game = Loader::new(foxfire, None, || Box::new(Grid::new()))?.new_game(0)?;
    while game.game.state.won.is_none() {
        let map = Map::load(&source, format!("{}.tmx", game.game.room())).into_result()?;
        let route = map
            .objects
            .into_iter()
            .find(|it| it.name == "route")
            .and_then(|it| it.path);
        let route = route.ok_or("the room has no route")?;
        for (index, &goal) in route.points().iter().enumerate() {
            let next = route.points().get(index + 1).map(|&next| next.into());
            print!("{}", reach(&mut game, goal.into(), next)?);
        }
        while game.game.is_leaving() {
            press(&mut game, 's');
            print!("s");
        }
    }
    Ok(())
}
