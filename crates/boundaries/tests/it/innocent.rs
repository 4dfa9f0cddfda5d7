//! What must not raise an alarm. Where the crate is banned, one guilty member shows that the ban
//! is in force.

use crate::fixture::Fixture;

#[test]
fn a_dependencys_own_dev_dependencies() {
    Fixture::new(
        "[B.members]
         rules = { uses = ['services'] }
         services = {}
         [B.restricted]
         window.reached-only-by = []",
    )
    .member(
        "rules",
        "[dependencies]\nservices.path = '@services'\nmaths.path = '~maths'",
    )
    .member("services", "[dev-dependencies]\nwindow.path = '~window'")
    .outside("maths", "[dev-dependencies]\nwindow.path = '~window'")
    .outside("window", "")
    .assert_chains(&["services -> window v1.0.0 [dev]"]);
}

#[test]
fn what_another_version_of_a_crate_depends_on() {
    Fixture::new("[B.members]\nold = {}\nnew = {}\n[B.restricted]\nwindow.reached-only-by = []")
        .member("old", "[dependencies]\nmaths.path = '~maths'")
        .member("new", "[dependencies]\nmaths.path = '~maths2'")
        .outside("maths", "[dependencies]\nwindow.path = '~window'")
        .outside_v2("maths", "")
        .outside("window", "")
        .assert_chains(&["old -> maths v1.0.0 -> window v1.0.0"]);
}

#[test]
fn an_outside_crate_with_the_name_of_a_member() {
    Fixture::new("[B.members]\nrules = {}\nmaths = {}")
        .member("rules", "[dependencies]\nmaths.path = '~maths2'")
        .member("maths", "")
        .outside_v2("maths", "")
        .assert_chains(&[]);
}

#[test]
fn a_cycle_of_dev_dependencies() {
    Fixture::new(
        "[B.members]
         core = { dev-uses = ['doubles'] }
         doubles = { uses = ['core'] }
         [B.restricted]
         core.reached-only-by = ['doubles']",
    )
    .member("core", "[dev-dependencies]\ndoubles.path = '@doubles'")
    .member("doubles", "[dependencies]\ncore.path = '@core'")
    .assert_chains(&[]);
}

#[test]
fn a_member_that_is_its_own_dev_dependency() {
    Fixture::new("[B.members]\ncore = {}")
        .member(
            "core",
            "[features]
             doubles = []
             [dev-dependencies]
             core = { path = '.', features = ['doubles'] }",
        )
        .assert_chains(&[]);
}

#[test]
fn an_optional_dependency_that_nothing_turns_on() {
    for features in ["", "default = ['window?/std']"] {
        Fixture::new(
            "[B.members]\nrules = {}\ngame = {}\n[B.restricted.window]\nreached-only-by = []",
        )
        .member("rules", "[dependencies]\nmaths.path = '~maths'")
        .member("game", "[dependencies]\nwindow.path = '~window'")
        .outside(
            "maths",
            &format!(
                "[dependencies]
                     window = {{ path = '~window', optional = true }}
                     [features]
                     {features}"
            ),
        )
        .outside("window", "[features]\nstd = []")
        .assert_chains(&["game -> window v1.0.0"]);
    }
}
