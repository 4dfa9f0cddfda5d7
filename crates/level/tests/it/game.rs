//! The made-up game, and short ways to load data for it.

use std::path::PathBuf;
use std::sync::Arc;

use kumiki_level::{Catalog, Level, Loaded, Map, Path, PrefabName, Prefabs, Source};
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Body {
    pub(crate) size: glam::Vec2,
    pub(crate) shape: Option<Shape>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Dot,
    Circle(f32),
    Ring { inner: f32, outer: f32 },
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Health {
    pub(crate) max: u16,
    #[serde(skip_deserializing)]
    pub(crate) lost: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct FollowPath {
    pub(crate) path: Option<Path>,
    pub(crate) speed: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Obstacle;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Splits {
    pub(crate) into: PrefabName,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Weapon {
    pub(crate) aim: Aim,
    pub(crate) shots: Arc<[Shot]>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    Ahead,
    AtPlayer,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Shot {
    pub(crate) angle: f32,
    pub(crate) speed: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Score(pub(crate) u8);

pub(crate) fn catalog() -> Catalog {
    let mut catalog = Catalog::new();
    catalog
        .component::<Health>("health")
        .requires("body")
        .range("max", 1.0..=9999.0);
    catalog.component::<Body>("body").range("size", 0.1..=500.0);
    catalog.component::<FollowPath>("follow_path");
    catalog.component::<Obstacle>("obstacle");
    catalog.component::<Score>("score");
    catalog.component::<Splits>("splits");
    catalog
        .component::<Weapon>("weapon")
        .range("shots.angle", -180.0..=180.0);
    catalog
}

pub(crate) const STAGE: &str = "levels/stage.tmx";

pub(crate) fn fixture_folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures"]
        .iter()
        .collect()
}

pub(crate) fn fixtures() -> Vec<(&'static str, String)> {
    let names = [
        STAGE,
        "prefabs/mixins.toml",
        "prefabs/things.toml",
        "templates/boulder.tx",
        "templates/wingman.tx",
        "tilesets/things.tsx",
    ];
    read_fixtures(names)
}

#[cfg(feature = "tiles")]
pub(crate) const TILE_MAPS: [&str; 2] = ["levels/cave.tmx", "levels/endless.tmx"];

#[cfg(feature = "tiles")]
pub(crate) fn tile_fixtures() -> Vec<(&'static str, String)> {
    read_fixtures([TILE_MAPS[0], TILE_MAPS[1], "tilesets/ground.tsx"])
}

fn read_fixtures<const N: usize>(names: [&str; N]) -> Vec<(&str, String)> {
    names
        .map(|name| {
            (
                name,
                std::fs::read_to_string(fixture_folder().join(name)).unwrap(),
            )
        })
        .into()
}

pub(crate) fn embed(files: &[(&str, impl AsRef<[u8]>)]) -> Source {
    Source::embedded(
        files
            .iter()
            .map(|(name, text)| (name, text.as_ref().to_vec())),
    )
}

pub(crate) fn write(folder: &std::path::Path, files: &[(&str, impl AsRef<[u8]>)]) {
    for (name, text) in files {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
}

pub(crate) fn fixture_prefabs() -> Prefabs {
    Prefabs::load(&embed(&fixtures()), "prefabs", &catalog())
        .into_result()
        .unwrap()
}

pub(crate) fn prefabs(text: &str) -> Loaded<Prefabs> {
    Prefabs::load(&embed(&[("p.toml", text)]), "p.toml", &catalog())
}

/// A map that holds `content`, which starts on line 1.
pub(crate) fn tmx(content: &str) -> String {
    format!(r#"<map width="15" height="20" tilewidth="32" tileheight="32">{content}</map>"#)
}

pub(crate) fn layer(objects: &str) -> String {
    tmx(&format!("<objectgroup>{objects}</objectgroup>"))
}

/// An object on a line of its own, with properties given as name, type and value.
pub(crate) fn object(id: u32, class: &str, properties: &[(&str, &str, &str)]) -> String {
    let properties = properties.iter().map(|(name, kind, value)| {
        format!("<property name='{name}' type='{kind}' value='{value}'/>")
    });
    let properties: String = properties.collect();
    format!("<object id='{id}' type='{class}'><properties>{properties}</properties></object>\n")
}

pub(crate) fn map(text: &str) -> Loaded<Map> {
    Map::load(&embed(&[("m.tmx", text)]), "m.tmx")
}

pub(crate) fn level(objects: &str, prefabs: &Prefabs) -> Loaded<Level> {
    Level::load(&embed(&[("m.tmx", layer(objects))]), "m.tmx", prefabs)
}

/// Asserts that there are exactly these problems, each starting as given.
#[track_caller]
pub(crate) fn assert_problems<T>(loaded: &Loaded<T>, expected: &[&str]) {
    let found = loaded.problems().to_string().replace('\\', "/");
    let matches = found
        .lines()
        .zip(expected)
        .all(|(line, start)| line.starts_with(start));
    assert!(
        matches && found.lines().count() == expected.len(),
        "found:\n{found}"
    );
}

/// The attributes of a map, and the size of the picture that Tiled makes of it.
#[rustfmt::skip]
pub(crate) const GRIDS: [(&str, [f32; 2]); 7] = [
    ("orientation='orthogonal' width='7' height='3' tilewidth='15' tileheight='9'", [105.0, 27.0]),
    ("orientation='isometric' width='7' height='3' tilewidth='64' tileheight='32'", [320.0, 160.0]),
    ("orientation='staggered' width='7' height='3' tilewidth='64' tileheight='32'", [480.0, 64.0]),
    ("orientation='staggered' width='7' height='3' tilewidth='33' tileheight='17' staggeraxis='x'", [128.0, 56.0]),
    ("orientation='hexagonal' width='10' height='10' tilewidth='32' tileheight='32' hexsidelength='16'", [336.0, 248.0]),
    ("orientation='hexagonal' width='4' height='1' tilewidth='32' tileheight='32' hexsidelength='16'", [128.0, 32.0]),
    ("orientation='hexagonal' width='5' height='2' tilewidth='30' tileheight='20' hexsidelength='11' staggeraxis='x'", [109.0, 50.0]),
];
