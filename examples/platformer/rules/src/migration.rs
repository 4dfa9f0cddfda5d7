//! Reads the saves of version 1 of the rules, whose actors had components of the game's own for their
//! place, box and look.
//!
//! It enters the saved room afresh, and finds each actor's old self by its size and where it was placed.

use kumiki_app::prelude::*;
use kumiki_app::replay::{GameError, OldSave, Saveable};
use kumiki_app::tiles::Edits;
use kumiki_app::{Save, actor};

use crate::Progress;
use crate::fox::Fox;
use crate::gates::{Gate, Switch};
use crate::movement::Follow;
use crate::things::{Checkpoint, Flame, Squashable};

/// Two days of play. A save that claims more is damaged, and counting up to it would take too long.
const MOST_TICKS: u64 = 10_000_000;

#[derive(Deserialize)]
struct OldProgress {
    room: String,
    next_room: Option<String>,
    #[serde(rename = "dark")]
    _dark: f32,
    coins: u32,
    falls: u32,
    won: Option<u64>,
}

#[derive(Deserialize)]
struct OldActor {
    body: OldBody,
    look: Option<OldLook>,
    follow: Option<OldFollow>,
    fox: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct OldBody {
    size: Vec2,
    at: Vec2,
    home: Vec2,
    /// In pixels a tick.
    velocity: Vec2,
    faces_left: bool,
}

#[derive(Deserialize)]
struct OldLook {
    active: bool,
}

#[derive(Deserialize)]
struct OldFollow {
    gone: f32,
}

pub(crate) fn from_version_1(
    save: &OldSave,
    mut world: World<Progress>,
) -> Result<Save<Progress>, GameError> {
    let (mut actors, progress, edits): (actor::Save, OldProgress, Edits) = save.read()?;
    let mut old_actors = Vec::<OldActor>::new();
    actors.edit_actors(|_, components| {
        old_actors.push(components.to()?);
        Ok(())
    })?;

    for _ in 0..actors.tick().min(MOST_TICKS) {
        world.actors.advance();
    }
    world.enter(&progress.room, "")?;
    world.game.tiles.set_edits(&edits)?;
    world.game.state.coins = progress.coins;
    world.game.state.falls = progress.falls;
    world.game.state.won = progress.won;
    if progress.won.is_some() {
        world.game.win();
    }
    if let Some(room) = &progress.next_room {
        world.game.go_to(room, "");
    }

    let fox = world.find::<Fox>().ok_or("the room has no fox")?;
    let mut placed = Vec::new();
    world
        .actors
        .each::<(Actor, &Place, &Body)>(|(actor, place, body)| {
            placed.push((actor, place.home, body.size));
        });
    for (actor, home, size) in placed {
        let is_old_self = |old: &&OldActor| match old.fox {
            Some(_) => actor == fox,
            None => old.body.home == home && old.body.size == size,
        };
        match old_actors.iter().find(is_old_self) {
            Some(old) => carry_over(&mut world, actor, old, fox)?,
            None if can_vanish(&world, actor) => _ = world.actors.despawn_without_hooks(actor),
            None => {}
        }
    }
    world.save()
}

fn can_vanish(world: &World<Progress>, actor: Actor) -> bool {
    let actors = &world.actors;
    actors.get::<Squashable>(actor).is_some() || actors.get::<Flame>(actor).is_some()
}

fn carry_over(
    world: &mut World<Progress>,
    actor: Actor,
    old: &OldActor,
    fox: Actor,
) -> Result<(), GameError> {
    let actors = &mut world.actors;
    if let Some(place) = actors.get_mut::<Place>(actor) {
        place.teleport(old.body.at);
        place.home = old.body.home;
    }
    if let Some(body) = actors.get_mut::<Body>(actor) {
        body.velocity = old.body.velocity / TICK;
    }
    if let Some((follow, old)) = actors.get_mut::<Follow>(actor).zip(old.follow.as_ref()) {
        follow.gone = old.gone;
    }
    // A flame moves only when it is carried.
    if actors.get::<Flame>(actor).is_some() && old.body.at != old.body.home {
        actors.attach(actor, fox)?;
    }

    let mut animation = None;
    if old.look.as_ref().is_some_and(|look| look.active) {
        if let Some(gate) = actors.get_mut::<Gate>(actor) {
            gate.open = true;
        }
        if let Some(flag) = actors.get_mut::<Checkpoint>(actor) {
            flag.raised = true;
            animation = Some(Name::from("checkpoint_raised"));
        }
        if let Some(switch) = actors.get_mut::<Switch>(actor) {
            switch.on = true;
            animation = Some(switch.animation.clone());
        }
    }
    if let Some(look) = actors.get_mut::<Look>(actor) {
        look.flipped = old.body.faces_left;
        if let Some(animation) = animation {
            look.play(animation);
        }
    }
    Ok(())
}
