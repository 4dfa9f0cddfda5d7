//! Three kinds of actor and two behaviours, shared in a way that no class tree can express.
//!
//! A barrel and a fire crate explode; a chest and a fire crate drop loot. Each behaviour is
//! written once.

use kumiki_actor::{Context, Limits, Wiring, WiringError};

#[derive(Clone)]
struct Smashed;

struct Name(&'static str);
struct Explosive {
    radius: u32,
}
struct Loot {
    coins: u32,
}

/// The mediator.
#[derive(Default)]
struct Game {
    news: Vec<String>,
}

fn explode(_: &mut Smashed, (name, bomb): (&Name, &Explosive), _: &mut Context, game: &mut Game) {
    let news = format!("the {} explodes over {} pixels", name.0, bomb.radius);
    game.news.push(news);
}

fn spill(_: &mut Smashed, (name, loot): (&Name, &Loot), _: &mut Context, game: &mut Game) {
    let news = format!("the {} drops {} coins", name.0, loot.coins);
    game.news.push(news);
}

fn play() -> Result<Game, WiringError> {
    let mut wiring = Wiring::new();
    wiring.on_in_order((explode, spill));
    let mut actors = wiring.build(Limits::default())?;
    println!("{}", actors.report());

    let mut game = Game::default();
    let fire_crate = (
        Name("fire crate"),
        Explosive { radius: 8 },
        Loot { coins: 3 },
    );
    actors.spawn((Name("barrel"), Explosive { radius: 40 }), &mut game);
    actors.spawn((Name("chest"), Loot { coins: 25 }), &mut game);
    actors.spawn(fire_crate, &mut game);
    actors.broadcast(Smashed);
    actors.deliver(&mut game).expect("no handler sends");
    Ok(game)
}

fn main() -> Result<(), WiringError> {
    println!("{}", play()?.news.join("\n"));
    Ok(())
}

#[test]
fn two_behaviours_are_shared_among_three_kinds() {
    assert_eq!(
        play().unwrap().news,
        [
            "the barrel explodes over 40 pixels",
            "the chest drops 25 coins",
            "the fire crate explodes over 8 pixels",
            "the fire crate drops 3 coins",
        ]
    );
}
