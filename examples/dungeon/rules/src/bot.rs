//! The bot behind `--autoplay`. With an even seed it plays both heroes, and with an odd one the first alone.

use kumiki_app::prelude::*;
use kumiki_app::replay::Simulation;

use crate::components::{Errand, Health, Monster};
use crate::quest::Quest;

/// A monster that is nearer than this comes before any errand.
const THREAT: f32 = 70.0;

/// Up to eight places, of which the bot goes to the nearest.
#[derive(Default)]
struct Goals {
    places: [Vec2; 8],
    count: usize,
}

impl Goals {
    fn add(&mut self, place: Vec2) {
        if let Some(free) = self.places.get_mut(self.count) {
            *free = place;
            self.count += 1;
        }
    }

    fn all(&self) -> &[Vec2] {
        &self.places[..self.count]
    }
}

pub(crate) fn play(world: &World<Quest>, bot: &mut Bot) {
    let (game, ticks) = (&world.game, world.ticks());
    if game.speech().is_some() || game.menu().is_some() {
        // The first choice goes on, takes the blade, or drinks a potion.
        if ticks % 50 == 0 {
            bot.choose(0);
        }
    } else if !game.has_joined(bot.player) {
        if world.seed().is_multiple_of(2) && ticks % 2 == 0 {
            bot.hold("sword");
        }
    } else {
        world.actors.each::<(&Controlled, &Health, &Body, &Place)>(
            |(controlled, health, body, place)| {
                if controlled.player == bot.player {
                    let needs_potion = health.is_low() && game.state.potions > 0;
                    if needs_potion && ticks % 2 == 0 {
                        bot.hold("bag");
                    }
                    act(world, bot, body, place);
                }
            },
        );
    }
}

fn act(world: &World<Quest>, bot: &mut Bot, body: &Body, place: &Place) {
    let mut target: Option<(f32, Vec2)> = None;
    world
        .actors
        .each::<(&Health, &Body, &Place, Without<Controlled>)>(|(_, other, at, _)| {
            let gap = at.at.distance(place.at) - other.size.x / 2.0;
            if gap < target.map_or(23.0, |it| it.0) && world.game.sees(place.at, at.at) {
                target = Some((gap, (at.at - place.at).normalize_or_zero()));
            }
        });
    if let Some((gap, direction)) = target {
        // It backs off between swings, and turns for each.
        let swings = world.ticks().is_multiple_of(4);
        let pace = if swings || gap > 19.0 { 0.2 } else { -1.0 };
        bot.steer("across", "down", direction * pace);
        if swings {
            bot.hold("sword");
        }
        return;
    }

    let goals = goals(world, place.at);
    let beside = goals
        .all()
        .iter()
        .find(|goal| goal.distance(place.at) < 20.0);
    let way = match beside {
        Some(&goal) => Some((goal - place.at).normalize_or_zero()),
        None => world.game.chase(body, place, goals.all()),
    };
    let pace = if bot.player == 0 { 1.0 } else { 0.9 };
    bot.steer("across", "down", way.unwrap_or_default() * pace);
}

fn goals(world: &World<Quest>, from: Vec2) -> Goals {
    let mut first = u32::MAX;
    world.actors.each::<&Errand>(|errand| {
        if !errand.is_done {
            first = first.min(errand.order);
        }
    });
    let [mut near, mut monsters, mut errands] = [(); 3].map(|()| Goals::default());
    world.actors.each::<(&Monster, &Place)>(|(_, place)| {
        monsters.add(place.at);
        if place.at.distance(from) < THREAT && world.game.sees(from, place.at) {
            near.add(place.at);
        }
    });
    world.actors.each::<(&Errand, &Place)>(|(errand, place)| {
        if !errand.is_done && errand.order == first {
            errands.add(place.at);
        }
    });
    // The stairs are the last errand, and come after the monsters.
    let lists = if first < 9 {
        [near, errands, monsters]
    } else {
        [near, monsters, errands]
    };
    lists
        .into_iter()
        .find(|goals| goals.count > 0)
        .unwrap_or_default()
}
