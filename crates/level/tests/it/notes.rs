use kumiki_level::{Level, Loaded, Prefabs};
use serde::Deserialize;

use crate::game::*;

#[derive(Clone, Deserialize)]
struct Part;

#[derive(Clone, Deserialize)]
struct Spread;

#[derive(Clone, Deserialize)]
#[expect(dead_code)]
struct Label {
    name: String,
    team: Option<Aim>,
}

fn named_prefabs() -> Prefabs {
    let mut catalog = catalog();
    catalog.component::<Part>("part");
    catalog.component::<Spread>("spread");
    catalog.component::<Label>("label");
    let source = embed(&[("p.toml", "[prefab.rock]\n[prefab.sign]\nlabel.name = 'a'")]);
    Prefabs::load(&source, "p.toml", &catalog)
        .into_result()
        .unwrap()
}

fn load(class: &str, property: (&str, &str, &str)) -> Loaded<Level> {
    level(&object(1, class, &[property]), &named_prefabs())
}

#[test]
fn a_remark_is_a_note_however_close_its_name_is_to_a_known_one() {
    for name in [
        "todo", "name", "team", "art", "start", "time", "party", "speed", "Body", "scores",
    ] {
        for text in ["make it bigger", "", "[draft] too big"] {
            assert_problems(&load("rock", (name, "string", text)), &[]);
        }
    }
    assert_problems(&load("rock", ("art", "string", "2")), &[]);
}

#[test]
fn text_that_would_do_as_the_value_of_what_its_name_resembles_is_a_slip() {
    const MISSING: &str = "the component is missing from the name; choose from";
    for (class, name, text, expected) in [
        ("rock", "aim", "ahead", format!("{MISSING} `weapon.aim`")),
        ("rock", "into", "sign", format!("{MISSING} `splits.into`")),
        ("rock", "size", "[1, 2]", format!("{MISSING} `body.size`")),
        ("sign", "name", "Exit", format!("{MISSING} `label.name`")),
        (
            "rock",
            "obstacel",
            "true",
            "unknown property; did you mean `obstacle`?".to_owned(),
        ),
        (
            "rock",
            "label_name",
            "Exit",
            "unknown property; did you mean `label.name`?".to_owned(),
        ),
    ] {
        assert_problems(
            &load(class, (name, "string", text)),
            &[&format!("m.tmx:1: object 1: {name}: {expected}")],
        );
    }
}

#[test]
fn a_field_without_its_component_is_not_taken_for_another_component() {
    for (property, meant) in [
        (("speed", "float", "90"), "follow_path.speed"),
        (("sped", "float", "90"), "follow_path.speed"),
        (("path", "object", "1"), "follow_path.path"),
    ] {
        let problems = load("rock", property).problems().to_string();
        assert!(
            problems.ends_with(&format!("choose from `{meant}`")),
            "{problems}"
        );
    }
}

/// A search among the known names allocates for each one that it weighs.
#[test]
fn a_notes_name_is_looked_up_once_however_many_objects_have_it() {
    let prefabs = named_prefabs();
    let allocations = |name: &str| {
        let objects: String = (1..=500)
            .map(|id| object(id, "rock", &[(name, "string", "a")]))
            .collect();
        let (level, counts) = kumiki_heap::count(|| level(&objects, &prefabs));
        assert_problems(&level, &[]);
        counts.allocations
    };
    let unlike_any = allocations(&"z".repeat(60));
    assert!(allocations("author") < unlike_any + 100);
}
