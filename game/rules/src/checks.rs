//! What this game asks of levels and prefabs, beyond what the loader checks.

use std::path::Path;

use kumiki_actor::hecs::EntityBuilderClone;
use kumiki_level::{
    Level, Prefabs, Problem, Problems, Property, Spawn, mistyped_name, nearest_name,
};

use crate::components::{Part, Parts, Pilot};
use crate::media::Art;
use crate::units::FIELD;

/// The prefab that every stage starts with.
pub(crate) const PLAYER: &str = "player";
pub(crate) const SCROLL_SPEED: f32 = 40.0;
/// The properties of a map that hold numbers. The only other is `title`.
const NUMBERS: [&str; 2] = ["sky", "scroll_speed"];
const SKIES: [Art; 3] = [Art::Sky1, Art::Sky2, Art::Sky3];
/// Beyond this, an `f32` is too coarse to scroll smoothly.
const TALLEST: f32 = 1_000_000.0;

/// Adds what this game has against the prefabs that were loaded from `place`.
pub fn check_prefabs(prefabs: &Prefabs, place: &Path, problems: &mut Problems) {
    if prefabs.get(PLAYER).is_none() {
        problems.push(Problem::new(place, "there is no prefab `player`; add one"));
    }
    for prefab in prefabs.iter() {
        let faults = faults(prefab.name(), &prefab.builder(), prefabs);
        problems.extend(faults.into_iter().map(|fault| prefab.problem(fault)));
    }
}

/// Adds what this game has against a level that was loaded with these prefabs.
pub fn check_level(level: &Level, prefabs: &Prefabs, problems: &mut Problems) {
    let [width, height] = level.size;
    if width != FIELD.x {
        problems.push(level.problem(format_args!(
            "the map is {width} pixels wide, and the field is {}; use Map > Resize Map",
            FIELD.x
        )));
    }
    if height > TALLEST {
        problems.push(level.problem(format_args!(
            "the map is {height} pixels tall, and the limit is {TALLEST}; split it into stages"
        )));
    }
    let wrong = [
        title(level).err(),
        sky(level).err(),
        scroll_speed(level).err(),
    ];
    problems.extend(
        wrong
            .into_iter()
            .flatten()
            .map(|message| level.problem(message)),
    );
    // Any other property is a designer's note.
    for (name, value) in &level.properties {
        // Few notes are numbers, so a number may be further from the name that was meant.
        let numeric = || value.as_f64().and(nearest_name(name, NUMBERS));
        let meant = mistyped_name(name, NUMBERS.into_iter().chain(["title"])).or_else(numeric);
        if let Some(meant) = meant.filter(|meant| meant != name) {
            problems.push(level.problem(format_args!(
                "unknown map property `{name}`; did you mean `{meant}`?"
            )));
        }
    }

    for second in level.spawns.iter().filter(|spawn| is_player(spawn)).skip(1) {
        problems.push(second.problem("this is a second `player`; a level has at most one"));
    }
    for spawn in &level.spawns {
        let mut own = faults(&spawn.prefab, &spawn.builder(), prefabs);
        // What its prefab brought has been reported there.
        if let Some(prefab) = prefabs.get(&spawn.prefab).filter(|_| !own.is_empty()) {
            let inherited = faults(&spawn.prefab, &prefab.builder(), prefabs);
            own.retain(|fault| !inherited.contains(fault));
        }
        problems.extend(own.into_iter().map(|fault| spawn.problem(fault)));
    }
}

/// What is wrong with these components, for something of this prefab.
fn faults(prefab: &str, components: &EntityBuilderClone, prefabs: &Prefabs) -> Vec<String> {
    let mut faults = Vec::new();
    if prefab == PLAYER && !components.has::<Pilot>() {
        faults.push("the player needs a `pilot` component".to_owned());
    }
    let sockets = components.get::<&Parts>().map(|parts| parts.list.iter());
    for part in sockets
        .into_iter()
        .flatten()
        .filter_map(|socket| prefabs.get(&socket.prefab))
    {
        let (name, components) = (part.name().as_str(), part.builder());
        if !components.has::<Part>() || components.has::<Parts>() {
            faults.push(format!("`{name}` is in `parts.list`, so it needs a `part` component and no `parts` of its own"));
        }
    }
    faults
}

pub(crate) fn is_player(spawn: &Spawn) -> bool {
    spawn.prefab.as_str() == PLAYER
}

pub(crate) fn title(level: &Level) -> Result<&str, &'static str> {
    let title = level.properties.get("title");
    title
        .map_or(Some(""), Property::as_str)
        .ok_or("the map's property `title` must be a string")
}

pub(crate) fn sky(level: &Level) -> Result<Art, &'static str> {
    let number = level
        .properties
        .get("sky")
        .map_or(Some(1.0), Property::as_f64);
    let mut skies = (1..).zip(SKIES);
    skies
        .find_map(|(index, sky)| (number == Some(f64::from(index))).then_some(sky))
        .ok_or("the map's property `sky` must be the number 1, 2 or 3")
}

pub(crate) fn scroll_speed(level: &Level) -> Result<f32, &'static str> {
    let speed = level.properties.get("scroll_speed");
    speed
        .map_or(Some(SCROLL_SPEED.into()), Property::as_f64)
        .filter(|speed| (5.0..=1000.0).contains(speed))
        .map(|speed| speed as f32)
        .ok_or("the map's property `scroll_speed` must be a number from 5 to 1000")
}

#[cfg(test)]
mod tests {
    use kumiki_level::Source;

    use super::*;

    #[test]
    fn a_map_property_is_a_note_unless_it_is_very_like_a_known_one() {
        for (property, is_note) in [
            ("name='time' value='dusk'", true),
            ("name='time' type='int' value='90'", true),
            ("name='key' value='under the rock'", true),
            ("name='titel' value='Dusk'", false),
            ("name='ski' type='int' value='2'", false),
        ] {
            let map = format!(
                "<map width='15' height='20' tilewidth='32' tileheight='32'>
                   <properties><property {property}/></properties>
                 </map>"
            );
            let (source, prefabs) = (
                Source::embedded([("m", map.into_bytes())]),
                Prefabs::default(),
            );
            let level = Level::load(&source, "m", &prefabs)
                .check(|level, problems| check_level(level, &prefabs, problems));
            assert_eq!(level.problems().is_empty(), is_note, "{property}");
        }
    }
}
