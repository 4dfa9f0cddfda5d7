//! Keeps the code that the manual quotes, and the files that games share, true to their sources.

const BREAKOUT: [&str; 9] = [
    include_str!("../../Cargo.toml"),
    include_str!("../../examples/breakout/assets/prefabs.toml"),
    include_str!("../../examples/breakout/rules/src/ball.rs"),
    include_str!("../../examples/breakout/rules/src/bricks.rs"),
    include_str!("../../examples/breakout/rules/src/lib.rs"),
    include_str!("../../examples/breakout/rules/src/paddle.rs"),
    include_str!("../../examples/breakout/rules/src/score.rs"),
    include_str!("../../examples/breakout/rules/tests/play.rs"),
    include_str!("../../examples/breakout/src/main.rs"),
];

/// Checks that each block of the page, commands aside, is in one of the files.
fn check(page: &str, files: &[&str]) {
    let fenced = page.split("```").skip(1).step_by(2);
    let blocks = fenced.map(|block| block.split_once('\n').unwrap());
    let code = Vec::from_iter(blocks.filter(|(language, _)| *language != "sh"));
    assert!(!code.is_empty(), "the page has no code blocks");
    for (_, text) in code {
        let found = files.iter().any(|file| file.contains(text));
        assert!(found, "this block of the page is in no file:\n{text}");
    }
}

/// A file of the breakout as the tutorial leaves it: in one crate, and with no score.
fn as_in_the_tutorial(file: &str) -> String {
    let comes_later = ["score", "worth", "popups", "#[serde(skip)]"];
    let lines = file.split_inclusive('\n');
    String::from_iter(lines.filter(|line| !comes_later.iter().any(|word| line.contains(word))))
        .replace("/../assets", "/assets")
        .replace("breakout_rules::", "")
        .replace("= drive()", "= kumiki::drive(crate::breakout)")
}

#[test]
fn the_tutorial_quotes_the_breakout() {
    let files = BREAKOUT.map(as_in_the_tutorial);
    let files = files.each_ref().map(String::as_str);
    check(include_str!("../tutorial.md"), &files);
}

#[test]
fn the_page_on_teams_quotes_the_breakout() {
    check(include_str!("../teamwork.md"), &BREAKOUT);
}

#[test]
fn both_readmes_quote_the_starter() {
    let starter = include_str!("../../examples/starter/src/main.rs");
    check(include_str!("../../README.md"), &[starter]);
    check(include_str!("../../README.ja.md"), &[starter]);
}

#[test]
fn every_game_has_the_starters_lints() {
    for lints in [
        include_str!("../../examples/breakout/rules/clippy.toml"),
        include_str!("../../examples/dungeon/rules/clippy.toml"),
        include_str!("../../examples/platformer/rules/clippy.toml"),
        include_str!("../../game/rules/clippy.toml"),
    ] {
        assert_eq!(lints, include_str!("../../examples/starter/clippy.toml"));
    }
}
