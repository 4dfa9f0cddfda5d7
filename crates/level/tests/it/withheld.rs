//! `not_for_designers` is held against `skip_deserializing`, which it must look just like.

use kumiki_level::{Catalog, Prefabs};

use crate::game::*;

macro_rules! components {
    ($module:ident, field: #[$field:meta], variant: #[$variant:meta]) => {
        mod $module {
            use serde::{Deserialize, Serialize};

            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            pub(super) struct Gun {
                #[$field]
                pub(super) heat: u32,
                pub(super) shot: Shot,
                pub(super) every: f32,
            }

            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            pub(super) struct Boss {
                pub(super) phases: Vec<Gun>,
                pub(super) last: Gun,
                pub(super) title: String,
            }

            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            #[serde(rename_all = "snake_case")]
            pub(super) enum Shot {
                Orb,
                Beam {
                    width: f32,
                    #[$field]
                    age: u32,
                },
                #[$variant]
                #[allow(dead_code)]
                Bolt,
            }

            pub(super) fn register(catalog: &mut kumiki_level::Catalog) {
                catalog.component::<Gun>("gun");
                catalog.component::<Boss>("boss");
            }
        }
    };
}
components!(skipped, field: #[serde(skip_deserializing)], variant: #[serde(skip_deserializing)]);
components!(saved, field: #[serde(default)], variant: #[serde()]);

/// One type is withheld before it is registered, and one after.
fn withholding() -> Catalog {
    let mut catalog = Catalog::new();
    catalog.not_for_designers::<saved::Shot>(&["bolt", "beam.age"]);
    saved::register(&mut catalog);
    catalog.not_for_designers::<saved::Gun>(&["heat"]);
    catalog
}

fn load(catalog: &Catalog, body: &str) -> kumiki_level::Loaded<Prefabs> {
    let source = embed(&[("p.toml", format!("[prefab.a]\n{body}"))]);
    Prefabs::load(&source, "p.toml", catalog)
}

#[test]
fn designers_get_the_same_messages_as_for_what_serde_skips() {
    let (ours, mut theirs) = (withholding(), Catalog::new());
    skipped::register(&mut theirs);
    assert_eq!(ours.get("gun").unwrap().fields(), ["shot", "every"]);
    for body in [
        "gun = { shot = 'orb', every = 1, heat = 3 }",
        "gun = { shot = 'orb', every = 1, heet = 3 }",
        "gun = { shot = 'bolt', every = 1 }",
        "gun = { shot = 'blot', every = 1 }",
        "gun = { shot = 7, every = 1 }",
        "gun = { shot.bolt = true, every = 1 }",
        "gun = { shot.beam = { width = 1, age = 2 }, every = 1 }",
        "gun = 3",
        "boss = true",
        "boss.phases = [{ shot = 'bolt', every = 1, heat = 3 }]",
    ] {
        let problems = load(&ours, body).into_result().unwrap_err();
        assert_eq!(&problems, load(&theirs, body).problems(), "{body}");
    }
    for property in [
        ("gun.heat", "int", "1"),
        ("heat", "int", "1"),
        ("gun.shot", "string", "bolt"),
    ] {
        let [ours, theirs] = [&ours, &theirs].map(|catalog| {
            let prefabs = load(catalog, "gun = { shot = 'orb', every = 1 }");
            level(&object(1, "a", &[property]), prefabs.partial())
                .into_result()
                .unwrap_err()
        });
        assert_eq!(ours, theirs);
    }
}

#[test]
fn a_prefab_gives_the_default_and_a_save_gives_what_was_saved() {
    let prefabs = load(&withholding(), "gun = { shot.beam.width = 2, every = 1 }")
        .into_result()
        .unwrap();
    let mut gun = prefabs
        .get("a")
        .unwrap()
        .builder()
        .get::<&saved::Gun>()
        .unwrap()
        .clone();
    assert_eq!(
        (gun.heat, &gun.shot),
        (0, &saved::Shot::Beam { width: 2.0, age: 0 })
    );

    (gun.heat, gun.shot) = (9, saved::Shot::Bolt);
    let mut bytes = Vec::new();
    ciborium::into_writer(&gun, &mut bytes).unwrap();
    assert_eq!(
        ciborium::from_reader::<saved::Gun, _>(&bytes[..]).unwrap(),
        gun
    );
}

#[test]
fn a_field_with_no_default_is_blamed_on_the_game() {
    let mut catalog = withholding();
    catalog.not_for_designers::<saved::Gun>(&["every"]);
    assert_problems(
        &load(&catalog, "gun.shot = 'orb'"),
        &[
            "p.toml:2: gun: in the game's code, `every` is not for designers, so it needs `#[serde(default)]`",
        ],
    );
}

#[test]
#[should_panic(expected = "Gun: unknown field or variant `heet`; did you mean `heat`?")]
fn a_name_that_the_type_lacks_is_a_mistake_in_the_game() {
    Catalog::new().not_for_designers::<saved::Gun>(&["heet"]);
}
