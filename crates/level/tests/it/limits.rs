use kumiki_level::{Loaded, Map, Prefabs, Source};

use crate::game::*;

#[track_caller]
fn assert_refused<T>(loaded: &Loaded<T>, limit: &str) {
    let problems = loaded.problems().to_string();
    assert!(
        loaded.problems().len() == 1 && problems.contains(limit),
        "found:\n{problems}"
    );
}

#[test]
fn a_huge_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    let (map, peak) = kumiki_heap::peak_bytes(|| Map::load(&Source::disk(), file.path()));
    assert_refused(&map, "limit of 64 MiB");
    assert!(peak < 10_000);
    assert_refused(
        &Prefabs::load(&Source::disk(), file.path(), &catalog()),
        "limit of 8 MiB",
    );
}

#[test]
fn declared_tiles_take_no_memory_and_have_a_limit() {
    let tileset = |count: u64| tmx(&format!("<tileset tilecount='{count}'><image/></tileset>"));
    let (loaded, peak) = kumiki_heap::peak_bytes(|| map(&tileset(100_000_000)));
    assert_problems(&loaded, &[]);
    assert!(peak < 100_000);
    assert_refused(&map(&tileset(100_000_001)), "100000000 tiles");
    assert_refused(
        &map(&tmx("<layer width='100000' height='100000'/>")),
        "100000000 tiles",
    );
    assert_refused(
        &map(&tmx(&"<tileset tilecount='1'/>".repeat(1025))),
        "1024 tilesets",
    );
}

#[test]
fn nesting_works_up_to_its_limit() {
    let groups = |depth: usize| {
        let (open, close) = (
            "<group offsetx='1'>".repeat(depth),
            "</group>".repeat(depth),
        );
        map(&tmx(&format!(
            "{open}<objectgroup><object id='1'/></objectgroup>{close}"
        )))
    };
    assert_eq!(
        groups(61).into_result().unwrap().objects[0].center,
        [61.0, 0.0]
    );
    assert_refused(&groups(62), "64 levels");
    assert_refused(&groups(10_000), "64 levels");

    let name = format!("body{}", ".size".repeat(10_000));
    assert_refused(
        &level(
            &object(1, "rock", &[(&name, "int", "1")]),
            &fixture_prefabs(),
        ),
        "64 levels",
    );
    let lists = format!(
        "[prefab.a]\nscore = {}{}",
        "[".repeat(10_000),
        "]".repeat(10_000)
    );
    assert_refused(&prefabs(&lists), "p.toml:2: not valid TOML");
}

#[test]
fn counts_and_sizes_have_limits() {
    let objects: String = (1..=250_001)
        .map(|id| format!("<object id='{id}'/>"))
        .collect();
    assert_refused(&map(&layer(&objects)), "250000 objects");
    let attributes: String = (0..65).map(|n| format!(" a{n}=''")).collect();
    assert_refused(
        &map(&tmx(&format!("<group{attributes}/>"))),
        "64 attributes",
    );
    assert_refused(
        &map(&tmx("").replace("15", "4000000000")),
        "10000000 pixels",
    );
}

#[test]
fn a_small_file_cannot_ask_for_endless_copies() {
    let text = "x".repeat(1 << 20);
    let template = format!("<template><object name='{text}'/></template>");
    let objects: String = (1..300)
        .map(|id| format!("<object id='{id}' template='t'/>"))
        .collect();
    let source = embed(&[("m.tmx", layer(&objects)), ("t", template)]);
    assert_refused(&Map::load(&source, "m.tmx"), "256 MiB");

    #[derive(Clone, serde::Deserialize)]
    struct Sign {
        #[expect(dead_code)]
        text: serde::de::IgnoredAny,
    }
    let mut catalog = kumiki_level::Catalog::new();
    catalog.component::<Sign>("sign");
    let load = |users: usize| {
        let users: String = (0..users)
            .map(|n| format!("[prefab.p{n}]\nmixins = ['m']\n"))
            .collect();
        let source = embed(&[(
            "p.toml",
            format!("[mixin.m]\nsign.text = '{text}'\n{users}"),
        )]);
        Prefabs::load(&source, "p.toml", &catalog)
    };
    assert_refused(&load(300), "256 MiB");
    let objects: String = (1..300)
        .map(|id| object(id, "p0", &[("sign", "bool", "true")]))
        .collect();
    assert_refused(&level(&objects, &load(1).into_result().unwrap()), "256 MiB");
}

#[test]
fn a_list_of_problems_says_when_it_stops() {
    let objects: String = (1..1100).map(|id| object(id, "dragon", &[])).collect();
    let problems = level(&objects, &fixture_prefabs())
        .into_result()
        .unwrap_err();
    assert_eq!(problems.len(), 1000);
    assert!(
        problems
            .to_string()
            .ends_with("stopped after 1000 problems; there may be more")
    );
}

#[test]
fn a_load_may_read_exactly_as_many_files_as_the_limit() {
    let folder = |count: usize| {
        let files =
            (0..count).map(|n| (format!("p/{n}.toml"), format!("[prefab.p{n}]").into_bytes()));
        Prefabs::load(&Source::embedded(files), "p", &catalog())
    };
    assert_eq!(folder(4096).into_result().unwrap().len(), 4096);
    assert_refused(&folder(4097), "4096 files");
    assert_refused(&folder(5000), "4096 files");

    let with_templates = |count: usize| {
        let objects: String = (0..count)
            .map(|n| format!("<object template='{n}'/>"))
            .collect();
        let templates =
            (0..count).map(|n| (n.to_string(), b"<template><object/></template>".to_vec()));
        let files = templates.chain([("m.tmx".to_owned(), layer(&objects).into_bytes())]);
        Map::load(&Source::embedded(files), "m.tmx")
    };
    assert_problems(&with_templates(4095), &[]);
    assert_refused(&with_templates(4096), "4096 files");
}
