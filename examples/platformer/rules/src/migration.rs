//! Reads the saves of version 1 of the rules, whose actors had components of the game's own for their
//! place, box and look.
//!
//! It enters the saved room afresh, and finds each actor's old self by its size and where it was placed.

use kumiki_app::prelude::*;
use kumiki_app::replay::{GameError, OldSave, Saveable, Value};
use kumiki_app::tiles::Edits;
use kumiki_app::{Save, State, actor};

use crate::Progress;
use crate::fox::Fox;
use crate::gates::{Gate, Switch};
use crate::movement::Follow;
use crate::things::{Checkpoint, Flame, Squashable};

/// Two days of play. A save that claims more is damaged, and counting up to it would take too long.
const MOST_TICKS: u64 = 10_000_000;

#[derive(Serialize, Deserialize)]
struct OldProgress {
    room: String,
    next_room: Option<String>,
    dark: f32,
    coins: u32,
    falls: u32,
    won: Option<u64>,
}

/// What play could change in an actor. The rest came from its prefab.
struct OldActor {
    is_fox: bool,
    size: Vec2,
    at: Vec2,
    home: Vec2,
    /// In pixels a tick.
    velocity: Vec2,
    faces_left: bool,
    /// Pulled, lit or raised.
    active: bool,
    /// How far along its path it is.
    gone: f32,
}

impl OldActor {
    fn read(components: &Value) -> Result<Self, GameError> {
        Ok(Self {
            is_fox: components.get("fox").is_some(),
            size: field(components, "body", "size")?,
            at: field(components, "body", "at")?,
            home: field(components, "body", "home")?,
            velocity: field(components, "body", "velocity")?,
            faces_left: field(components, "body", "faces_left")?,
            active: field(components, "look", "active")?,
            gone: field(components, "follow", "gone")?,
        })
    }
}

/// The default, if the actor has no such component.
fn field<T: State>(components: &Value, component: &str, name: &str) -> Result<T, GameError> {
    match components.get(component).and_then(|it| it.get(name)) {
        Some(value) => Ok(value.to()?),
        None => Ok(T::default()),
    }
}

pub(crate) fn from_version_1(
    save: &OldSave,
    mut world: World<Progress>,
) -> Result<Save<Progress>, GameError> {
    let (mut actors, progress, edits): (actor::Save, OldProgress, Edits) = save.read()?;
    let mut old_actors = Vec::new();
    actors.edit_actors(|_, components| {
        old_actors.push(OldActor::read(components)?);
        Ok(())
    })?;

    for _ in 0..actors.tick().min(MOST_TICKS) {
        world.actors.advance();
    }
    world.enter(&progress.room, "")?;
    world.game.tiles.set_edits(&edits)?;
    world.game.state.coins = progress.coins;
    world.game.state.falls = progress.falls;
    world.game.state.dark = progress.dark;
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
        let is_old_self = |old: &&OldActor| match old.is_fox {
            true => actor == fox,
            false => old.home == home && old.size == size,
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
        place.teleport(old.at);
        place.home = old.home;
    }
    if let Some(body) = actors.get_mut::<Body>(actor) {
        body.velocity = old.velocity / TICK;
    }
    if let Some(follow) = actors.get_mut::<Follow>(actor) {
        follow.gone = old.gone;
    }
    // A flame moves only when it is carried.
    if actors.get::<Flame>(actor).is_some() && old.at != old.home {
        actors.attach(actor, fox)?;
    }

    let mut animation = None;
    if old.active {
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
        look.flipped = old.faces_left;
        if let Some(animation) = animation {
            look.play(animation);
        }
    }
    Ok(())
}
