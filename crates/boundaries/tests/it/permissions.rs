//! What each key allows, and where that ends.

use crate::fixture::Fixture;

const NORMAL: &str = "[dependencies]\nphysics.path = '@physics'";
const BUILD: &str = "[build-dependencies]\nphysics.path = '@physics'";
const DEV: &str = "[dev-dependencies]\nphysics.path = '@physics'";

fn pair(rule: &str, tables: &str) -> Fixture {
    Fixture::new(&format!("[B.members]\nphysics = {{}}\n{rule}"))
        .member("physics", "")
        .member("rules", tables)
}

#[test]
fn uses_permits_every_kind_of_dependency() {
    let all = [NORMAL, BUILD, DEV].join("\n");
    pair("rules.uses = ['physics']", &all).assert_chains(&[]);
}

#[test]
fn only_dev_dependencies_pass_the_keys_that_set_them_apart() {
    for rule in [
        "rules.dev-uses = ['physics']",
        "rules = { uses = ['physics'], never-reaches-except-dev = ['physics'] }",
        "rules = {}\n[B.every-member]\ndev-uses = ['physics']",
        "rules.uses = ['physics']\n[B.every-member]\nnever-reaches-except-dev = ['physics']",
    ] {
        pair(rule, &[NORMAL, BUILD, DEV].join("\n"))
            .assert_chains(&["rules -> physics", "rules -> physics [build]"]);
    }
}

fn layers(rule: &str) -> Fixture {
    Fixture::new(&format!(
        "[B.members]\nphysics = {{}}\nlevel.uses = ['physics']\n{rule}"
    ))
    .member("physics", "")
    .member("level", NORMAL)
    .member("rules", "[dependencies]\nlevel.path = '@level'")
}

#[test]
fn what_a_used_member_uses_need_not_be_listed() {
    layers("rules.uses = ['level']").assert_chains(&[]);
}

#[test]
fn a_ban_reaches_through_permitted_members() {
    layers("rules = { uses = ['level'], never-reaches-except-dev = ['physics'] }")
        .assert_chains(&["rules -> level -> physics"]);
}

#[test]
fn a_member_that_may_reach_a_crate_does_not_pass_that_on() {
    layers("rules.uses = ['level']\n[B.restricted]\nphysics.reached-only-by = ['level']")
        .assert_chains(&["rules -> level -> physics"]);
}

#[test]
fn an_absent_crate_can_be_kept_out_of_the_workspace() {
    pair(
        "rules = {}\n[B.restricted]\nwindow.reached-only-by = []",
        "",
    )
    .assert_chains(&[]);
}
