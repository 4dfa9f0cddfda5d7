//! Writing a game's prefabs and components into a `.tiled-project`.

use std::fs;
use std::path::PathBuf;

use kumiki_level::{Level, Loaded, Prefabs, Source};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::game::*;

#[derive(Clone, Copy, Deserialize, Serialize)]
enum Key {
    Brass,
    Iron,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(default)]
struct Lock {
    #[serde(alias = "wait")]
    delay: f32,
    keys: Vec<Key>,
    spare: Option<Key>,
    tries: u8,
}

impl Default for Lock {
    fn default() -> Self {
        Self {
            delay: 0.1,
            keys: vec![Key::Iron],
            spare: None,
            tries: 0,
        }
    }
}

const ROCK: &str = "[prefab.rock]\nhealth.max = 3\nbody.size = [8, 8]\n";

/// A folder with a map of one rock.
struct Game(tempfile::TempDir);

impl Game {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), &[("m.tmx", layer(&object(1, "rock", &[])))]);
        Self(folder)
    }

    fn project(&self) -> PathBuf {
        self.0.path().join("game.tiled-project")
    }

    fn generate(&self, text: &str) -> bool {
        prefabs_of(text)
            .write_tiled_project(self.project())
            .unwrap()
    }

    fn read(&self) -> Value {
        serde_json::from_slice(&fs::read(self.project()).unwrap()).unwrap()
    }

    fn level(&self, text: &str) -> Loaded<Level> {
        Level::load(&Source::folder(self.0.path()), "m.tmx", &prefabs_of(text))
    }

    fn max(&self, text: &str) -> u16 {
        self.level(text).into_result().unwrap().spawns[0]
            .get::<Health>()
            .unwrap()
            .max
    }

    /// Changes a default of the rock, as a designer does in Tiled.
    fn choose(&self, member: &str, value: Value) {
        let mut file = self.read();
        named(
            &mut named(&mut file["propertyTypes"], "rock")["members"],
            member,
        )["value"] = value;
        fs::write(self.project(), file.to_string()).unwrap();
    }
}

fn prefabs_of(text: &str) -> Prefabs {
    let mut catalog = catalog();
    catalog.component::<Lock>("lock").show_defaults::<Lock>();
    catalog.not_for_designers::<Lock>(&["tries"]);
    Prefabs::load(&embed(&[("p.toml", text)]), "p.toml", &catalog)
        .into_result()
        .unwrap()
}

fn named<'a>(list: &'a mut Value, name: &str) -> &'a mut Value {
    let mut items = list.as_array_mut().unwrap().iter_mut();
    items.find(|item| item["name"] == name).unwrap()
}

/// Each member as `name: type = value`, with its enum's name if it has one.
fn members(file: &mut Value, class: &str) -> Vec<String> {
    let members = named(&mut file["propertyTypes"], class)["members"]
        .as_array()
        .unwrap();
    let lines = members.iter().map(|member| {
        let kind = member.get("propertyType").unwrap_or(&member["type"]);
        let [name, kind] = [&member["name"], kind].map(|text| text.as_str().unwrap());
        format!("{name}: {kind} = {}", member["value"])
    });
    lines.collect()
}

const EVERYTHING: &str = "body.shape = { circle = 4 }\nfollow_path.speed = 2.5\nobstacle = true\nscore = 5\n\
    splits.into = 'rock'\nweapon = { aim = 'at_player', shots = [{ angle = 5, speed = 1.5 }] }\nlock = true";

#[test]
fn a_prefabs_class_has_every_field_with_its_type_and_value() {
    let game = Game::new();
    assert!(game.generate(&format!("{ROCK}{EVERYTHING}")));
    let mut file = game.read();
    let expected = [
        r#"body.shape: string = "{ circle = 4 }""#,
        r#"body.size: string = "[8, 8]""#,
        "follow_path.path: object = 0",
        "follow_path.speed: float = 2.5",
        "health.max: int = 3",
        "lock.delay: float = 0.1",
        r#"lock.keys: lock.keys = "Iron""#,
        r#"lock.spare: lock.spare = """#,
        "obstacle: bool = true",
        "score: int = 5",
        r#"splits.into: splits.into = "rock""#,
        r#"weapon.aim: weapon.aim = "at_player""#,
        r#"weapon.shots: string = "[{ angle = 5, speed = 1.5 }]""#,
    ];
    assert_eq!(members(&mut file, "rock"), expected);
    assert_eq!(
        members(&mut file, "lock component")[0],
        "delay: float = 0.1"
    );
    let mut choices = |name| {
        let kind = named(&mut file["propertyTypes"], name);
        json!([kind["values"], kind["valuesAsFlags"]])
    };
    assert_eq!(choices("lock.keys"), json!([["Brass", "Iron"], true]));
    assert_eq!(choices("lock.spare"), json!([["", "Brass", "Iron"], false]));
    assert_eq!(
        choices("weapon.aim"),
        json!([["ahead", "at_player"], false])
    );
    assert!(!game.generate(&format!("{ROCK}{EVERYTHING}")));
}

#[test]
fn every_value_that_is_shown_can_be_set_on_an_object() {
    let (game, text) = (Game::new(), format!("{ROCK}{EVERYTHING}"));
    game.generate(&text);
    let mut file = game.read();
    for member in named(&mut file["propertyTypes"], "rock")["members"]
        .as_array()
        .unwrap()
    {
        let [name, kind, value] = ["name", "type", "value"].map(|key| {
            member[key]
                .as_str()
                .map_or(member[key].to_string(), str::to_owned)
        });
        let objects = object(1, "rock", &[(&name, &kind, &value)]);
        assert_problems(&level(&objects, &prefabs_of(&text)), &[]);
    }
}

#[test]
fn a_generated_default_never_overrides_the_prefab_and_a_designers_does() {
    let (game, stronger) = (Game::new(), ROCK.replace('3', "9"));
    let without = game.level(&stronger).fingerprint();
    game.generate(&format!("{ROCK}{EVERYTHING}"));
    assert_eq!(
        (game.max(&stronger), game.level(&stronger).fingerprint()),
        (9, without)
    );

    game.choose("health.max", json!(50));
    assert_eq!(game.max(&stronger), 50);
    assert!(game.generate(&stronger));
    assert_eq!(game.max(ROCK), 50);
    // Setting it back to what was last generated gives it back to the prefab.
    game.choose("health.max", json!(9));
    assert_eq!(game.max(ROCK), 3);
}

#[test]
fn what_designers_put_in_the_file_stays_and_what_is_no_longer_generated_goes() {
    let game = Game::new();
    let theirs = json!({ "id": 7, "name": "Mood", "type": "enum", "values": ["calm"] });
    let rock = json!({ "id": 2, "name": "rock", "type": "class", "color": "#ff112233", "useAs": ["layer"], "members": [
        { "name": "todo", "type": "string", "value": "" }, { "name": "health.max", "type": "int", "value": 40 },
    ] });
    let file = json!({ "folders": ["maps"], "commands": [{ "name": "Play" }], "propertyTypes": [theirs, rock] });
    fs::write(game.project(), file.to_string()).unwrap();
    game.generate(&format!("{ROCK}score = 1\n[prefab.bat]"));
    game.generate(ROCK);

    let mut after = game.read();
    assert_eq!(
        [&after["folders"], &after["commands"]],
        [&file["folders"], &file["commands"]]
    );
    assert_eq!(after["propertyTypes"][0], theirs);
    let rock = &after["propertyTypes"][1];
    assert_eq!(
        json!([rock["id"], rock["color"], rock["useAs"]]),
        json!([2, "#ff112233", ["layer", "object", "tile"]])
    );
    assert_eq!(
        members(&mut after, "rock")[2..],
        ["health.max: int = 40", r#"todo: string = """#]
    );
    assert_eq!(game.max(ROCK), 40);
    assert!(!after.to_string().contains("bat"));
}

#[test]
fn a_file_that_is_no_project_is_left_as_it_is() {
    let game = Game::new();
    fs::write(game.project(), "<<<<<<< HEAD").unwrap();
    let problem = prefabs_of(ROCK)
        .write_tiled_project(game.project())
        .unwrap_err();
    assert!(
        problem
            .to_string()
            .contains("game.tiled-project:1: not valid JSON")
    );
    assert_eq!(fs::read(game.project()).unwrap(), b"<<<<<<< HEAD");
}

#[test]
fn a_prefab_lends_its_components_with_no_allocation() {
    let prefabs = prefabs_of(ROCK);
    let rock = prefabs.get("rock").unwrap();
    let (health, score) = kumiki_heap::assert_none(|| (rock.get::<Health>(), rock.get::<Score>()));
    assert_eq!((health.map(|health| health.max), score), (Some(3), None));
}
