//! Each way of depending on a crate, against each sort of rule.

use crate::fixture::Fixture;

/// Gives `rules` the manifest `tables` under each of the three rules that keep `window` from it.
#[track_caller]
fn check(tables: &str, chain: &str) {
    for rule in [
        "rules = {}",
        "rules = { uses = ['window'], never-reaches = ['window'] }",
        "rules = { uses = ['window'] }\n[B.restricted]\nwindow.reached-only-by = []",
    ] {
        Fixture::new(&format!("[B.members]\nwindow = {{}}\n{rule}"))
            .member("window", "")
            .member("rules", tables)
            .outside("glue", "[dependencies]\nwindow.path = '@window'")
            .outside("codegen", "[build-dependencies]\nglue.path = '~glue'")
            .outside(
                "extras",
                "[dependencies]
                 window = { path = '@window', optional = true }
                 [features]
                 draw = ['dep:window']",
            )
            .assert_chains(&[chain]);
    }
}

#[test]
fn a_direct_dependency() {
    check("[dependencies]\nwindow.path = '@window'", "rules -> window");
}

#[test]
fn a_renamed_dependency() {
    check(
        "[dependencies]\nplain-maths = { package = 'window', path = '@window' }",
        "rules -> window [as `plain-maths`]",
    );
}

#[test]
fn a_transitive_dependency() {
    check(
        "[dependencies]\nglue.path = '~glue'",
        "rules -> glue v1.0.0 -> window",
    );
}

#[test]
fn an_optional_dependency_that_is_off_by_default() {
    check(
        "[dependencies]\nwindow = { path = '@window', optional = true }",
        "rules -> window [optional]",
    );
}

#[test]
fn a_renamed_optional_dependency_behind_a_feature() {
    check(
        "[dependencies]
         my-ui = { package = 'window', path = '@window', optional = true }
         [features]
         debug = ['dep:my-ui']",
        "rules -> window [optional, as `my-ui`]",
    );
}

#[test]
fn a_dependency_that_a_feature_of_another_crate_brings() {
    check(
        "[dependencies]\nextras.path = '~extras'\n[features]\ndebug = ['extras/draw']",
        "rules -> extras v1.0.0 -> window [optional]",
    );
}

#[test]
fn a_build_dependency() {
    check(
        "[build-dependencies]\nwindow.path = '@window'",
        "rules -> window [build]",
    );
}

#[test]
fn a_build_dependency_of_a_dependency() {
    check(
        "[dependencies]\ncodegen.path = '~codegen'",
        "rules -> codegen v1.0.0 -> glue v1.0.0 [build] -> window",
    );
}

#[test]
fn a_dev_dependency() {
    check(
        "[dev-dependencies]\nwindow.path = '@window'",
        "rules -> window [dev]",
    );
}

#[test]
fn what_a_dev_dependency_brings() {
    check(
        "[dev-dependencies]\nglue.path = '~glue'",
        "rules -> glue v1.0.0 [dev] -> window",
    );
}

#[test]
fn a_dependency_for_another_target() {
    check(
        "[target.'cfg(target_os = \"haiku\")'.dependencies]\nwindow.path = '@window'",
        "rules -> window [on cfg(target_os = \"haiku\")]",
    );
}

#[test]
fn an_optional_dependency_turned_on_by_naming_its_feature() {
    Fixture::new("[B.members]\nrules.never-reaches = ['window']")
        .member("rules", "[dependencies]\nextras.path = '~extras'")
        .outside(
            "extras",
            "[dependencies]
             window = { path = '~window', optional = true }
             [features]
             default = ['window/std']
             other = ['dep:window']",
        )
        .outside("window", "[features]\nstd = []")
        .assert_chains(&["rules -> extras v1.0.0 -> window v1.0.0 [optional]"]);
}

#[test]
fn every_version_of_a_banned_crate() {
    Fixture::new("[B.members]\nrules.never-reaches = ['window']")
        .member(
            "rules",
            "[dependencies]
             window.path = '~window2'
             old = { package = 'window', path = '~window', optional = true }",
        )
        .outside("window", "")
        .outside_v2("window", "")
        .assert_chains(&[
            "rules -> window v1.0.0 [optional, as `old`]",
            "rules -> window v2.0.0",
        ]);
}

#[test]
fn an_optional_dependency_of_a_member_that_cargo_would_not_build_by_default() {
    Fixture::new("[B.members]\ngame = {}\nrules.never-reaches = ['window']")
        .root_package("game")
        .member(
            "rules",
            "[dependencies]\nwindow = { path = '~window', optional = true }",
        )
        .outside("window", "")
        .assert_chains(&["rules -> window v1.0.0 [optional]"]);
}
