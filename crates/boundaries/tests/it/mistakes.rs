//! Rules that are missing, stale or mistyped fail rather than check nothing.

use kumiki_boundaries::ViolationKind::{self, MalformedRule, MissingRule, UnknownName};

use crate::fixture::Fixture;

/// Compares the kind and first line of each violation in a workspace of one member, `game`.
#[track_caller]
fn check(rules: &str, expected: &[(ViolationKind, &str)]) {
    let violations = Fixture::new(rules).member("game", "").violations();
    let texts: Vec<_> = violations.iter().map(|v| v.to_string()).collect();
    let headlines = texts.iter().map(|text| text.lines().next().unwrap());
    let found: Vec<_> = violations.iter().map(|v| v.kind()).zip(headlines).collect();
    assert_eq!(found, expected);
}

#[test]
fn a_workspace_with_no_rules_is_given_some_that_work() {
    let violations = Fixture::new("[workspace.metadata.boundries.members]\ngame = {}")
        .member("game", "")
        .violations();
    assert_eq!(violations.len(), 1);
    assert_eq!(violations[0].kind(), MissingRule);
    let text = violations[0].to_string();
    check(text.split_once("\n\n").unwrap().1, &[]);
}

#[test]
fn a_member_with_no_rule() {
    check(
        "[B.members]",
        &[(MissingRule, "the member `game` has no rule")],
    );
}

#[test]
fn a_name_that_is_no_member() {
    check(
        "[B.members]
         game = { uses = ['a'], dev-uses = ['b'] }
         gone = {}
         [B.every-member]
         uses = ['c']
         [B.restricted]
         game.reached-only-by = ['d']",
        &[
            "`members.game.uses` names `a`, which is not a member",
            "`members.game.dev-uses` names `b`, which is not a member",
            "`members` names `gone`, which is not a member",
            "`every-member.uses` names `c`, which is not a member",
            "`restricted.game.reached-only-by` names `d`, which is not a member",
        ]
        .map(|text| (UnknownName, text)),
    );
}

#[test]
fn a_ban_on_a_name_that_is_not_in_the_graph() {
    check(
        "[B.members]
         game = { never-reaches = ['a'], never-reaches-except-dev = ['b'] }
         [B.restricted]
         c.reached-only-by = ['game']",
        &[
            "`members.game.never-reaches` names `a`, which is nowhere in the dependency graph",
            "`members.game.never-reaches-except-dev` names `b`, which is nowhere in the \
             dependency graph",
            "`restricted` names `c`, which is nowhere in the dependency graph",
        ]
        .map(|text| (UnknownName, text)),
    );
}

#[test]
fn a_misspelt_key_at_any_depth() {
    check(
        "[B]
         restrict = {}
         members.game.never_reaches = []
         every-member.use = []
         restricted.window.only = []",
        &[
            "`workspace.metadata.boundaries` has the unknown key `restrict`",
            "`members.game` has the unknown key `never_reaches`",
            "`every-member` has the unknown key `use`",
            "`restricted.window` has the unknown key `only`",
            "`restricted.window` lacks `reached-only-by`",
        ]
        .map(|text| (MalformedRule, text)),
    );
}

#[test]
fn a_value_of_the_wrong_type() {
    check(
        "[B]
         members.game = { uses = 'game', dev-uses = [1], reason = true }
         restricted.window = ['game']",
        &[
            "`members.game.reason` must be a string, not true",
            "`members.game.uses` must be a list of package names, not \"game\"",
            "`members.game.dev-uses[0]` must be a string, not 1",
            "`restricted.window` must be a table, not [\"game\"]",
        ]
        .map(|text| (MalformedRule, text)),
    );
    check(
        "[workspace.metadata]\nboundaries = 1",
        &[(
            MalformedRule,
            "`workspace.metadata.boundaries` must be a table, not 1",
        )],
    );
}

#[test]
fn a_rule_in_a_members_own_manifest() {
    let violations = Fixture::new("[B.members]\ngame = {}")
        .member("game", "[package.metadata.boundaries]\nuses = []")
        .violations();
    let kinds: Vec<_> = violations.iter().map(|v| v.kind()).collect();
    assert_eq!(kinds, [MalformedRule]);
}
