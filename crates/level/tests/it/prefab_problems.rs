use kumiki_level::{Catalog, Prefabs};

use crate::game::*;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_problems(&prefabs(text), expected);
}

/// Checks one line in a prefab that is otherwise empty.
#[track_caller]
fn check_line(line: &str, expected: &str) {
    check(
        &format!("[prefab.rock]\n{line}"),
        &[&format!("p.toml:2: {expected}")],
    );
}

#[test]
fn a_typo_gets_the_nearest_name_and_nothing_else() {
    check_line(
        "helth.max = 1",
        "unknown component `helth`; did you mean `health`?",
    );
    check_line(
        "mixin = []",
        "unknown component `mixin`; did you mean `mixins`?",
    );
    check_line(
        "body.szie = [1, 1]",
        "body.szie: unknown field `szie`; did you mean `size`?",
    );
    check_line(
        "splits.into = 'Rock'",
        "splits.into: unknown prefab `Rock`; did you mean `rock`?",
    );
    check_line(
        "weapon = { aim = 'at-player', shots = [] }",
        "weapon.aim: unknown value `at-player`; did you mean `at_player`?",
    );
    check(
        "[mixin.solid]\nbody.size = [1, 1]\n[prefab.rock]\nmixins = ['soild']\nhealth.max = 1",
        &["p.toml:4: unknown mixin `soild`; did you mean `solid`?"],
    );
    check(
        "[prefabs.rock]\n[prefab.big]\nsplits.into = 'rock'",
        &["p.toml:1: unknown key `prefabs`; did you mean `prefab`?"],
    );
}

#[test]
fn a_name_like_no_other_gets_the_choices() {
    check_line(
        "follow_path.loops = 1",
        "follow_path.loops: unknown field `loops`; choose from `path`, `speed`",
    );
    check_line(
        "obstacle.hard = true",
        "obstacle.hard: unknown field `hard`; there are none",
    );
}

#[test]
fn wrong_types_are_named() {
    check_line(
        "follow_path.speed = 'fast'",
        "follow_path.speed: expected a number, found the text \"fast\"",
    );
    check_line("score = 1.5", "score: expected a whole number, found 1.5");
    check_line(
        "splits = 3",
        "splits: expected fields, such as `splits.into`, found 3",
    );
    check_line("body.size = [1, 2, 3]", "body.size: expected a list of 2");
    check_line("body.size = [1, true]", "body.size[1]: expected a number");
    check_line(
        "follow_path.path = 3",
        "follow_path.path: expected a polyline",
    );
    check_line(
        "follow_path.path = []",
        "follow_path.path: a path needs at least one point",
    );
    check_line(
        "follow_path.path = [[1, 'a']]",
        "follow_path.path[0][1]: expected a number",
    );
    check_line("score = 2020-01-01", "score: put a date or time in quotes");
    check_line("mixins = 'solid'", "`mixins` must be a list");
}

#[test]
fn numbers_must_be_finite_and_in_range() {
    check_line(
        "follow_path.speed = nan",
        "follow_path.speed: nan is not a finite number",
    );
    check_line(
        "follow_path.speed = -inf",
        "follow_path.speed: -inf is not a finite number",
    );
    check_line(
        "follow_path.speed = 1e39",
        "follow_path.speed: 1e39 is out of range",
    );
    check_line(
        "score = -1",
        "score: -1 is out of range; it must be from 0 to 255",
    );
    check_line(
        "score = 99999999999999999999",
        "score: 99999999999999999999 is out of range",
    );
    check_line(
        "body.size = [0.1, 0]",
        "body.size[1]: 0 is out of range; it must be from 0.1 to 500",
    );
}

#[test]
fn every_problem_is_found_in_one_run_even_within_a_component() {
    let text = "[prefab.a]
        health.max = 0
        health.lost = 1
        weapon.shots = [
            { angle = 999, speed = 'x' },
            { angle = 0, speed = 1 },
            { },
        ]
        [prefab.b]
        body.shape = 'square'";
    check(
        text,
        &[
            "p.toml:1: prefab `a`: `health` needs `body` beside it",
            "p.toml:2: health.max: 0 is out of range; it must be from 1 to 9999",
            "p.toml:3: health.lost: unknown field `lost`",
            "p.toml:4: weapon: the field `aim` must be given",
            "p.toml:5: weapon.shots[0].angle: 999 is out of range",
            "p.toml:5: weapon.shots[0].speed: expected a number",
            "p.toml:7: weapon.shots[2]: the field `angle` must be given",
            "p.toml:7: weapon.shots[2]: the field `speed` must be given",
            "p.toml:10: body.shape: unknown value `square`; choose from `dot`, `circle`, `ring`",
            "p.toml:10: body: the field `size` must be given",
        ],
    );
}

#[test]
fn a_mixins_mistake_is_reported_once_however_often_it_is_used() {
    for users in ["", "[prefab.a]\nmixins = ['m']\n[prefab.b]\nmixins = ['m']"] {
        check(
            &format!("[mixin.m]\nscore = 'x'\n{users}"),
            &["p.toml:2: score: expected a whole"],
        );
    }
}

#[test]
fn a_field_that_a_mixin_leaves_open_is_for_the_prefab_to_give() {
    check(
        "[mixin.m]\nweapon.aim = 'ahead'\n[prefab.a]\nmixins = ['m']",
        &["p.toml:3: prefab `a`: weapon: the field `shots` must be given"],
    );
}

#[test]
fn reuse_is_flat() {
    check(
        "[mixin.a]\n[mixin.b]\nmixins = ['a']",
        &["p.toml:3: a mixin cannot have mixins"],
    );
    check("[prefab.a]\nmixins = ['a']", &["p.toml:2: `a` is a prefab"]);
}

#[test]
fn mixins_that_disagree_must_be_settled() {
    check(
        "[mixin.a]\nfollow_path.speed = 1\n[mixin.b]\nfollow_path.speed = 2\n\
         [prefab.p]\nmixins = ['b', 'a']\nfollow_path.path = [[0, 0]]",
        &["p.toml:5: prefab `p`: mixins `a` and `b` disagree on `follow_path.speed` (1 and 2)"],
    );
    check(
        "[mixin.a]\nbody = { size = [1, 1], shape.circle = 1 }\n\
         [mixin.b]\nbody.shape.ring = { inner = 1, outer = 2 }\n[prefab.p]\nmixins = ['a', 'b']",
        &["p.toml:4: body.shape: it cannot be both `circle` and `ring`"],
    );
}

#[test]
fn a_name_is_defined_once_across_files() {
    let source = embed(&[
        ("p/a.toml", "[prefab.rock]"),
        ("p/b.toml", "\n[prefab.rock]"),
    ]);
    assert_problems(
        &Prefabs::load(&source, "p", &catalog()),
        &["p/b.toml:2: prefab `rock` is already defined at p/a.toml:1"],
    );
}

#[test]
fn a_newer_format_is_refused_whatever_is_in_it() {
    check(
        "format = 2\n[things.rock]",
        &["p.toml:1: the file is in format 2, and this game reads"],
    );
    check("format = 'one'", &["p.toml:1: `format` must be 1"]);
}

#[test]
fn a_syntax_error_does_not_make_its_files_names_unknown() {
    let source = embed(&[
        (
            "p/a.toml",
            "[mixin.solid]\nbody.size = [1, 1]\n[prefab.pebble]\nscore = = 1",
        ),
        (
            "p/b.toml",
            "[prefab.rock]\nmixins = ['solid', 'soft']\nhealth.max = 1\nsplits.into = 'pebble'",
        ),
    ]);
    let loaded = Prefabs::load(&source, "p", &catalog()).check(|_, _| panic!("it is half read"));
    assert_problems(
        &loaded,
        &[
            "p/a.toml:4: not valid TOML",
            "p/b.toml:2: unknown mixin `soft`",
        ],
    );
}

#[test]
fn a_requirement_that_is_not_registered_is_reported() {
    let mut catalog = Catalog::new();
    catalog.component::<Health>("health").requires("body");
    assert_problems(
        &Prefabs::load(&embed(&[("p.toml", "")]), "p.toml", &catalog),
        &["p.toml: in the game's code, `health` requires an unknown component `body`"],
    );
}

#[test]
fn a_game_adds_problems_of_its_own() {
    let loaded = prefabs("\n[prefab.rock]").check(|prefabs, problems| {
        problems.extend(
            prefabs
                .iter()
                .map(|prefab| prefab.problem("it has no sprite")),
        );
    });
    assert_problems(&loaded, &["p.toml:2: prefab `rock`: it has no sprite"]);
    assert!(loaded.into_result().is_err());
}
