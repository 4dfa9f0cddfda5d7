//! What the person who broke a rule gets to read.

use kumiki_boundaries::ViolationKind::{ForbiddenDependency, MalformedRule, MissingRule};
use kumiki_boundaries::{CheckError, assert_held, check};

use crate::fixture::Fixture;

fn readme_block(language: &str) -> String {
    let fence = format!("```{language}");
    let lines = include_str!("../../README.md").lines();
    let block = lines.skip_while(|line| *line != fence).skip(1);
    Vec::from_iter(block.take_while(|line| *line != "```")).join("\n")
}

fn readme_workspace(more_for_rules: &str) -> Fixture {
    let services = "[dependencies]\nservices.path = '@services'";
    let macroquad = "[dependencies]\nmacroquad.path = '~macroquad'";
    let dev = "[dev-dependencies]\nphysics.path = '@physics'";
    Fixture::new(&readme_block("toml"))
        .member("services", "")
        .member("physics", services)
        .member("rules", &[services, dev, more_for_rules].join("\n"))
        .member("game", &format!("{macroquad}\nrules.path = '@rules'"))
        .outside("debug-draw", macroquad)
        .outside("macroquad", "")
}

#[test]
fn the_readmes_rules_hold_from_a_members_folder() {
    assert_held(readme_workspace("").root().join("crates/game"));
}

#[test]
fn the_readmes_report_is_what_its_rules_give() {
    let stray = "[target.'cfg(windows)'.dev-dependencies]\ndebug-draw.path = '~debug-draw'";
    let violations = readme_workspace(stray).violations();
    assert_eq!(violations.len(), 1);
    assert_eq!(violations[0].to_string(), readme_block("text"));
    assert_eq!(violations[0].chain(), ["rules", "debug-draw", "macroquad"]);
}

#[test]
#[should_panic(expected = "chain:  rules -> macroquad v1.0.0 [build]")]
fn a_failing_test_prints_the_chain() {
    assert_held(readme_workspace("[build-dependencies]\nmacroquad.path = '~macroquad'").root());
}

#[test]
fn one_run_finds_every_mistake_and_every_line_to_mend() {
    let fixture =
        Fixture::new("[B.members]\nrules.typo = 1\n[B.restricted]\nwindow.reached-only-by = []")
            .member(
                "rules",
                "[dependencies]\nwindow.path = '~window'\nglue.path = '~glue'",
            )
            .member("tools", "[dependencies]\nrules.path = '@rules'")
            .outside("glue", "[dependencies]\nwindow.path = '~window'")
            .outside("window", "");

    let violations = fixture.violations();
    let found = violations.iter().map(|v| (v.kind(), v.chain().join(" ")));
    let expected = [
        (MalformedRule, ""),
        (MissingRule, ""),
        (ForbiddenDependency, "rules glue window"),
        (ForbiddenDependency, "rules window"),
        (ForbiddenDependency, "tools rules window"),
    ];
    assert_eq!(Vec::from_iter(found), expected.map(|(k, c)| (k, c.into())));

    let report = check(fixture.root()).unwrap_err().to_string();
    assert!(report.starts_with("5 violations of [workspace.metadata.boundaries] in "));
    assert!(violations.iter().all(|v| report.contains(&v.to_string())));
}

#[test]
fn a_chain_that_breaks_several_rules_is_printed_once() {
    let violations = Fixture::new(
        "[B.members]
         window = {}
         rules = { never-reaches = ['window'], reason = 'Runs headless.' }
         [B.restricted]
         window = { reached-only-by = [], reason = 'Unfinished.' }",
    )
    .member("rules", "[dev-dependencies]\nwindow.path = '@window'")
    .member("window", "")
    .violations();
    assert_eq!(violations.len(), 1);
    assert_eq!(
        violations[0].to_string(),
        r#"`rules` may not depend on `window` like this
  chain:  rules -> window [dev]
  rule:   members.rules.dev-uses = []
  rule:   members.rules.never-reaches = ["window"]
  reason: Runs headless.
  rule:   restricted.window.reached-only-by = []
  reason: Unfinished."#
    );
}

#[test]
fn a_graph_that_cargo_cannot_resolve_fails_with_cargos_words() {
    let fixture = Fixture::new("[B.members]\ngame = {}")
        .member("game", "[dependencies]\nmislaid.path = '~mislaid'");
    let error = check(fixture.root()).unwrap_err();
    assert!(matches!(error, CheckError::Cargo { .. }));
    assert!(error.to_string().contains("mislaid"), "{error}");
}

#[test]
fn a_folder_that_is_not_there_is_named() {
    let fixture = Fixture::new("");
    let error = check(fixture.root().join("mislaid")).unwrap_err();
    assert!(error.to_string().contains("mislaid"), "{error}");
}
